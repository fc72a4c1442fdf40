"""The bots that a list of players can name."""

from holotable_core.engine.chance import pick
from holotable_core.engine.events import Event
from holotable_core.engine.turn import Bot, Turn


def random(turn: Turn) -> Event:
    """Any option, each as likely as the next."""
    return pick(turn.choice.options, turn.random)


def padawan(turn: Turn) -> Event:
    """The game's own rules of thumb."""
    return turn.game.padawan(turn.view, turn.choice)


BOTS: dict[str, Bot] = {"random": random, "padawan": padawan}
