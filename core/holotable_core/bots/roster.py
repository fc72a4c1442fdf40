"""The bots that a list of players can name."""

from holotable_core.bots.search import hint
from holotable_core.engine.events import Event
from holotable_core.engine.turn import Bot, Turn, borrow


def random(turn: Turn) -> Event:
    """Any option, each as likely as the next."""
    options = turn.options
    return options[int(turn.random() * len(options))] if len(options) > 1 else options[0]


def padawan(turn: Turn) -> Event:
    """The game's own rules of thumb."""
    game, view, choice = borrow(turn)
    return game.padawan(view, choice)


def master(turn: Turn) -> Event:
    """Whatever wins most often in games played on from what the seat can see."""
    return hint(turn)[0].event if len(turn.options) > 1 else turn.options[0]


BOTS: dict[str, Bot] = {"random": random, "padawan": padawan, "master": master}
BOT_NAMES = tuple(f"bot:{name}" for name in BOTS)
"""As a list of players spells them."""
