"""The bots that a list of players can name."""

from functools import partial

from holotable_core.bots.search import Budget, hint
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


def master(turn: Turn, budget: Budget | None = None) -> Event:
    """Whatever wins most often in games played on from what the seat can see."""
    return hint(turn, budget)[0].event if len(turn.options) > 1 else turn.options[0]


BOTS: dict[str, Bot] = {"random": random, "padawan": padawan, "master": master}
BOT_NAMES = tuple(f"bot:{name}" for name in BOTS)
"""As a list of players spells them."""


def bot_named(name: str, budget: Budget) -> Bot:
    """A log may name a bot that this version doesn't have. The padawan then plays in its place."""
    bot = BOTS.get(name, padawan)
    return partial(master, budget=budget) if bot is master else bot
