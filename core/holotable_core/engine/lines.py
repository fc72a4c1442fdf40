"""A game told in words: the kinds of line, and the lines that all games share."""

from typing import Literal, NamedTuple

from holotable_core.engine.events import Rolled, Throw
from holotable_core.engine.rules import RollOff
from holotable_core.engine.state import View

Weight = Literal["aside", "move", "moment"]


class Line(NamedTuple):
    """One event in words. A `moment` is marked on the timeline; a `chapter` opens a trick or a turn."""

    text: str
    weight: Weight = "move"
    seat: int | None = None
    chapter: str = ""
    is_take_back: bool = False


def tell_roll_off(before: View, throw: Throw, after: View) -> Line:
    rule = before.rule
    assert isinstance(rule, RollOff)
    text = f"{before.names[throw.seat]} {'rolls' if isinstance(throw, Rolled) else 'spins'} {throw.value}"
    if rule.bonus:
        text += f" + {rule.bonus[throw.seat]} = {rule.total(throw)}"
    if throw.seat == rule.seats[-1]:
        totals = [rule.total(each) for each in after.throws]
        if totals.count(max(totals)) > 1:
            text += ". A tie: again"
        else:
            text += f". {before.names[after.throws[totals.index(max(totals))].seat]} is highest"
    return Line(f"{text}.", "move", throw.seat)
