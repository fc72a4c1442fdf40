"""Stepping through a past game, and playing on from any point of it."""
