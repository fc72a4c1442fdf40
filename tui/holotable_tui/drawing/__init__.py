"""Drawing in character cells. Nothing here knows Textual, or any one game."""
