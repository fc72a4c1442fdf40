"""The review of one game, and the statistics of many."""
