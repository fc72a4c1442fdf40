"""The drawings and words of playing for keeps, for the screens, the commands and plain mode."""
