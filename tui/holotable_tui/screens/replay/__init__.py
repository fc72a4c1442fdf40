"""Looking back at a game: its replay, its review, and puzzles."""
