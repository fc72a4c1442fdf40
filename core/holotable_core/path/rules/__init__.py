"""The rules of A Jedi's Path, in the order of play: `setup`, `turn`, `spaces`, `encounters`, `ending`.

A turn is a chain of rules. Each holds the one to follow it, as `then`, back to the end of the turn.
"""
