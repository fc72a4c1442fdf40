"""The screens of playing for keeps."""
