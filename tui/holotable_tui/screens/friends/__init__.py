"""The screens of a game across machines."""
