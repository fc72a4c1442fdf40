"""Bots, search and simulation that work for any game."""
