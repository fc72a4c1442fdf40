"""Pictures as data, for any front end to draw."""
