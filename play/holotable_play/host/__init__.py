"""A game that is being played: its open log, its host, and what the host and the seats send each other."""
