"""A live game, and its result."""
