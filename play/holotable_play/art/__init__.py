"""The pictures, as grids of named colours, for any front end to draw."""
