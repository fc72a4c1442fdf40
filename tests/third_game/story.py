"""Kessel Run in words, and a sensible way to play it."""

from holotable_core.engine.events import Ended, Rolled
from holotable_core.engine.lines import Line
from holotable_core.engine.messages import Message, plural
from tests.third_game.rules import Dealt, Jumped, Shown, Stopped


def tell(before, event, after):
    match event:
        case Dealt(seat, card) | Shown(seat, card):
            text = Message("{player} has a head start of {number}.", player=after.names[seat], number=card)
            return Line(text, seat=seat)
        case Rolled(seat, value):
            return Line(
                Message("{player} rolls {number}.", player=after.names[seat], number=value), seat=seat
            )
        case Ended(winner):
            return Line(Message("{player} wins.", player=after.names[winner]), "moment", winner)
    return None


def label(view, event):
    return Message("Jump") if isinstance(event, Jumped) else Message("Stop")


def reason(view, event):
    if isinstance(event, Stopped):
        return Message("Keeps your ship safe.")
    return plural(
        "You have {count} parsec to spare.", "You have {count} parsecs to spare.", _room(view, event.seat)
    )


def padawan(view, choice):
    return Jumped(choice.seat) if _room(view, choice.seat) > 3 else Stopped(choice.seat)


def _room(view, seat):
    return view.limit - view.cards[seat] - view.jumps[seat]
