"""The host's side of a game across machines."""
