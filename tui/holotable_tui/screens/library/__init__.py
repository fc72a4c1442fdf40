"""The saved games, with their audits and statistics."""
