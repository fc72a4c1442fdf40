"""The saved games: listing, writing, importing, the bin, and running scores."""
