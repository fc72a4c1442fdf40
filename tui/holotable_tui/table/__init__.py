"""The table that every game is played and replayed on. A game's own folder draws what lies on it."""
