"""The two great moments in words: a fall to the dark side, and the duel."""

from collections.abc import Iterator
from typing import NamedTuple

from holotable_core.engine.messages import Message
from holotable_core.engine.rules import Finished
from holotable_core.path.events import SKILLS, RoundWon, Side, SideTaken
from holotable_core.path.state import PathView, chance_to_outspin
from holotable_core.path.words import SIDE_NAMES, SKILL_NAMES, dark_tiles
from holotable_play.art.colours import Span
from holotable_play.art.duellists import SIDE_COLOURS
from holotable_play.frame import Frame
from holotable_play.words.phrases import percent


class Champion(NamedTuple):
    seat: int
    side: Side
    title: Message
    is_armed: bool  # Until the next round, whoever has lost one is not.
    figures: list[tuple[Message, int, bool]]  # Each with whether it counts in the duel.


def fall(frame: Frame[PathView]) -> tuple[Message, Message, Message] | None:
    """If someone is becoming a Sith: a title, their fate and their future."""
    view, event = frame.view, frame.motion.event if frame.motion else frame.event
    if not isinstance(event, SideTaken) or event.side != "sith" or frame.selection or frame.throwing:
        return None
    future = Message(
        "They keep the power of {tiles}, and take the short, harsh road.",
        tiles=dark_tiles(view.pawns[event.seat].dark_tiles),
    )
    return Message("The dark side"), Message("{player} is now a Sith.", player=view.names[event.seat]), future


def champions(frame: Frame[PathView]) -> Iterator[Champion]:
    """The Jedi, and then the Sith."""
    view = frame.view
    lull = isinstance(frame.event, RoundWon) and not (frame.throwing or frame.motion)
    victor = view.rounds[-1].seat if lull or isinstance(view.rule, Finished) else None
    for seat, side in zip(reversed(view.champions), SIDE_NAMES, strict=True):
        figures = [
            (SKILL_NAMES[skill], view.level(seat, skill), skill in view.duel and not view.duel_by_points)
            for skill in SKILLS
        ]
        points = [(Message("Points"), view.points(seat), True)] * view.duel_by_points
        yield Champion(seat, side, SIDE_NAMES[side], victor in (None, seat), points + figures)


def rounds(view: PathView) -> Iterator[Span]:
    """Who won each, or else the Sith's chance once its skill is named."""
    for index in range(view.pack.numbers.duel_rounds):
        if index >= len(view.duel):
            yield Message("Round {round}", round=index + 1), "muted"
        elif index >= len(view.rounds):
            skill = view.duel[index]
            chance = percent(chance_to_outspin(view.sith_lead(skill)))
            yield Message("{skill}: Sith {chance}", skill=SKILL_NAMES[skill], chance=chance), "foreground"
        else:
            side: Side = "sith" if view.rounds[index].seat == view.champions[0] else "jedi"
            text = Message("{skill}: {side} ✓", skill=SKILL_NAMES[view.duel[index]], side=SIDE_NAMES[side])
            yield text, f"bold {SIDE_COLOURS[side]}"
