"""Reads positions from the server that started it, and answers each with the index of the master's move."""

import os
import pickle
import sys
from contextlib import suppress

from holotable_core.bots.search import search, usual_budget
from holotable_core.engine.pack import Pack
from holotable_core.games import GAMES

if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)  # A tap comes first.
    packs: dict[Pack, Pack] = {}
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        while True:
            game, view, choice, seed = pickle.load(sys.stdin.buffer)
            view.pack = packs.setdefault(
                view.pack, view.pack
            )  # So that what is cached for it is found again.
            best = search(GAMES[game], view, choice, seed, usual_budget())[0].event
            os.write(sys.stdout.fileno(), b"%d\n" % choice.options.index(best))
