"""Kessel Run in words, and a sensible way to play it."""

from holotable_core.engine.events import Ended, Rolled
from holotable_core.engine.lines import Line
from tests.third_game.rules import Dealt, Jumped, Shown, Stopped


def tell(before, event, after):
    match event:
        case Dealt(seat, card) | Shown(seat, card):
            return Line(f"{after.names[seat]} has a head start of {card}.", seat=seat)
        case Rolled(seat, value):
            return Line(f"{after.names[seat]} rolls {value}.", seat=seat)
        case Ended(winner):
            return Line(f"{after.names[winner]} wins.", "moment", winner)
    return None


def label(view, event):
    return "Jump" if isinstance(event, Jumped) else "Stop"


def padawan(view, choice):
    room = view.limit - view.cards[choice.seat] - view.jumps[choice.seat]
    return Jumped(choice.seat) if room > 3 else Stopped(choice.seat)
