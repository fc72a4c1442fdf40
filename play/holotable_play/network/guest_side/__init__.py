"""A guest's side of a game across machines."""
