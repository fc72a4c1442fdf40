"""A game across machines: the host's side, a guest's side, and the connection between them."""
