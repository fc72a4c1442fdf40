"""A game told in words: the kinds of line, and the lines that all games share."""

from typing import Literal, NamedTuple

from holotable_core.engine.events import Rolled, Throw
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_core.engine.names import shown_name
from holotable_core.engine.rules import RollOff, highest
from holotable_core.engine.state import View

Weight = Literal["aside", "move", "moment"]


class Line(NamedTuple):
    """One event in words. A `moment` is marked on the timeline; a `chapter` opens a trick or a turn."""

    text: Message
    weight: Weight = "move"
    seat: int | None = None
    chapter: Message = NO_MESSAGE
    is_take_back: bool = False


def tell_roll_off(before: View, throw: Throw, after: View) -> Line:
    """One throw of a roll-off. The last of a round also says how the round ended."""
    rule = before.rule
    assert isinstance(rule, RollOff)
    text = _thrown(before.names[throw.seat], throw, rule)
    if throw.seat == rule.seats[-1]:
        best, *tied = highest({each.seat: rule.total(each) for each in after.throws})
        if tied:
            text = Message("{throw} It is a tie, so they go again.", throw=text)
        else:
            text = Message("{throw} {winner} is highest.", throw=text, winner=shown_name(before.names[best]))
    return Line(text, "move", throw.seat)


def _thrown(player: str, throw: Throw, rule: RollOff) -> Message:
    number: str | int = throw.value
    if rule.bonus:
        number = f"{throw.value} + {rule.bonus[throw.seat]} = {rule.total(throw)}"
    if isinstance(throw, Rolled):
        return Message("{player} rolls {number}.", player=player, number=number)
    return Message("{player} spins {number}.", player=player, number=number)
