"""What a board must be like for every game on it to reach its end, by the rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holotable_core.engine.errors import Problem
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.pack import repeated_names
from holotable_core.engine.text import nearest, quoted
from holotable_core.path.board import ONE_WORD, Kind, Lane, Stage, read_space
from holotable_core.path.events import SIDES, SKILLS, Side

MAX_SPACES = 1_000

_WORDS = (*ONE_WORD, *SKILLS, "challenge", "trial", "lose", "master")
_FORMS = Message('Use {words}, "challenge SKILL" or "trial SKILL 0-99 lose 0-9|master".', words=ONE_WORD)
_NO_WAY_THROUGH: dict[Side, Message] = {
    "jedi": Message('a Jedi has no way through. Add a lane with side = "jedi".'),
    "sith": Message('a Sith has no way through. Add a lane with side = "sith".'),
}


class Met(NamedTuple):
    """The kinds of space behind a point of the board: on `some` route to it, and on `every` one."""

    some: frozenset[Kind] = frozenset()
    every: frozenset[Kind] = frozenset()

    def after(self, kind: Kind) -> "Met":
        return Met(self.some | {kind}, self.every | {kind})

    @staticmethod
    def joined(lanes: Sequence["Met"]) -> "Met":
        some, every = zip(*lanes, strict=True)
        return Met(frozenset.union(*some), frozenset.intersection(*every))


def board_problems(stages: Sequence[Stage]) -> Iterator[Problem]:
    size = sum(len(lane.spaces) for stage in stages for lane in stage.lanes)
    if size > MAX_SPACES:
        yield Problem(
            "stages",
            Message("the board has {size:,} spaces. Keep {most:,} at most.", size=size, most=MAX_SPACES),
        )
        return
    met = Met()
    for number, stage in enumerate(stages, 1):
        places = [
            Message("stage {number}, lane {name}", number=number, name=quoted(lane.name))
            for lane in stage.lanes
        ]
        lanes = [[_kind(text) for text in lane.spaces] for lane in stage.lanes]
        yield from _fork_problems(Message("stage {number}", number=number), stage, lanes, met)
        ends = []
        for place, lane, kinds in zip(places, stage.lanes, lanes, strict=True):
            yield from _lane_problems(place, lane, kinds, met, last=number == len(stages))
            ends.append(Met(met.some.union(kinds), met.every.union(kinds)))
        if "trials" not in met.some and any("trials" in kinds for kinds in lanes):
            for place in (place for place, kinds in zip(places, lanes, strict=True) if "trials" not in kinds):
                yield Problem(
                    place, Message('it goes round The Trials. Add "trials" to it, as on the lane beside it.')
                )
        met = Met.joined(ends)
    if "trials" not in met.some:
        yield Problem(
            "stages", Message('nobody can become Jedi or Sith. Add a "trials" space before the finish.')
        )


def _fork_problems(place: Message, stage: Stage, lanes: list[list[Kind]], met: Met) -> Iterator[Problem]:
    yield from repeated_names(Message("{stage}, lanes", stage=place), [lane.name for lane in stage.lanes])
    if all(kinds[0] == "dark_path" for kinds in lanes):
        yield Problem(place, Message('a Dark Path must be optional. Add a lane that has no "dark_path".'))
    for side in SIDES:
        if "trials" in met.every and all(lane.side not in (None, side) for lane in stage.lanes):
            yield Problem(place, _NO_WAY_THROUGH[side])


def _lane_problems(
    place: Message, lane: Lane, kinds: list[Kind], met: Met, *, last: bool
) -> Iterator[Problem]:
    if lane.side and "trials" not in met.every:
        yield Problem(place, Message('nobody has a side before The Trials. Remove "side", or move the lane.'))
    for number, (text, kind) in enumerate(zip(lane.spaces, kinds, strict=True), 1):
        here = Message("{place}, space {number}", place=place, number=number)
        if read_space(text) is None:
            advice = (
                Message("Did you mean {name}?", name=quoted(meant)) if (meant := _meant(text)) else _FORMS
            )
            yield Problem(
                here, sentences(Message("{text} is not a kind of space.", text=quoted(text)), advice)
            )
        if kind == "final_trial" and not (last and number == len(kinds)):
            yield Problem(
                here, Message('"final_trial" is the last space of the last stage. Move or remove it.')
            )
        elif kind == "dark_path" and number > 1:
            yield Problem(
                here, Message('"dark_path" is the first space of its lane. Move it, or use "dark".')
            )
        elif fault := _out_of_order(kind, met) or _wrong_lane(kind, kinds[0], lane.side, met):
            yield Problem(here, fault)
        met = met.after(kind)
    if last and kinds[-1] != "final_trial":
        yield Problem(place, Message('the board has no finish here. End the lane with "final_trial".'))


def _out_of_order(kind: Kind, met: Met) -> Message | None:
    # A second Jedi Trial or lightsaber could also empty a deck that is never shuffled again.
    if kind in ("jedi_trial", "lightsaber", "trials") and kind in met.some:
        return Message('a pawn could meet "{kind}" twice. Keep only one on any route.', kind=kind)
    if kind in ("jedi_trial", "lightsaber", "dark_path") and "trials" in met.some:
        return Message('"{kind}" must come before The Trials. Move it earlier.', kind=kind)
    if kind == "mission" and "jedi_trial" not in met.every:
        return Message(
            'Missions come after the Jedi Trial. Put "jedi_trial" on every route to it, or use "lesson".'
        )
    if kind == "trial" and "trials" not in met.every:
        return Message('a trial comes after The Trials. Put "trials" on every route to it, or use "lesson".')
    return None


def _wrong_lane(kind: Kind, entrance: Kind, side: Side | None, met: Met) -> Message | None:
    on_dark_path = entrance == "dark_path" and "trials" not in met.every
    if kind == "dark" and not on_dark_path and side != "sith":
        return Message(
            '"dark" belongs on a Dark Path or a Sith lane. Move it, or begin the lane with "dark_path".'
        )
    if kind == "atonement" and on_dark_path:
        return Message("nobody atones on a Dark Path. Move it to another lane.")
    return None


def _kind(text: str) -> Kind:
    """A misspelt space counts as what was meant, so that one typing mistake is one problem."""
    space = read_space(text) or read_space(_meant(text) or "")
    return space.kind if space else "blank"


def _meant(text: str) -> str | None:
    words = [word if word.isdigit() else nearest(word, _WORDS) or word for word in text.split(maxsplit=4)]
    corrected = " ".join(words)
    return corrected if read_space(corrected) else nearest(text, ONE_WORD, cutoff=0.7)
