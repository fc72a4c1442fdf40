"""A person's place at a live game, with no screen. A front end draws its scenes and sends it actions."""
