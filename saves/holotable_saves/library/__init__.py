"""The saved games: listing, writing, importing, the bin, and the albums that they add up to."""
