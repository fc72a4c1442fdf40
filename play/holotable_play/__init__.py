"""The live game: its host, its seats, its words and art, and the network. It has no screen."""
