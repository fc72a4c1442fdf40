"""The forms that begin a game."""
