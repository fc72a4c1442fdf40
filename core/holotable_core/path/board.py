"""The board: a row of stages, each with one lane or several side by side."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, cast, get_args

from msgspec import Meta

from holotable_core.engine.events import StrictStruct
from holotable_core.engine.text import Name
from holotable_core.path.events import SKILLS, Side, Skill

Plain = Literal["blank", "lesson", "mission", "training", "dark", "atonement"]
Red = Literal["jedi_trial", "dark_path", "lightsaber", "trials", "final_trial"]
Kind = Literal["start", "challenge", "trial", Plain, Red]

RED: tuple[Red, ...] = get_args(Red)
ONE_WORD: tuple[Kind, ...] = (*get_args(Plain), *RED)
START = 0

_SKILL = "|".join(SKILLS)
_CHALLENGE = re.compile(f"challenge ({_SKILL})")
_TRIAL = re.compile(f"trial ({_SKILL}) ([0-9]{{1,2}}) lose ([0-9]|master)")


class Lane(StrictStruct, frozen=True, omit_defaults=True):
    name: Name
    spaces: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=60)]
    side: Side | None = None


class Stage(StrictStruct, frozen=True):
    lanes: Annotated[tuple[Lane, ...], Meta(min_length=1, max_length=4)]


class Space(NamedTuple):
    kind: Kind
    skill: Skill = "logic"  # Of a challenge or a trial.
    threshold: int = 0  # Of a trial, like the penalty.
    penalty: int | Literal["master"] = 0


def read_space(text: str) -> Space | None:
    """A space as a pack writes it: `lesson`, `challenge logic`, `trial energy 12 lose 2`."""
    words = " ".join(text.lower().split())
    if words in ONE_WORD:
        return Space(words)
    if found := _CHALLENGE.fullmatch(words):
        return Space("challenge", cast(Skill, found[1]))
    if found := _TRIAL.fullmatch(words):
        return Space(
            "trial", cast(Skill, found[1]), int(found[2]), "master" if found[3] == "master" else int(found[3])
        )
    return None


class Track(NamedTuple):
    """A lane as it lies on the board, with the numbers of its spaces."""

    name: str
    side: Side | None
    stage: int
    spaces: range


class Board:
    """Spaces are numbered from the start, 0, in the order in which the pack lists them."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.spaces = [Space("start")]
        self.stages: list[tuple[Track, ...]] = []
        for number, stage in enumerate(stages):
            self.stages.append(tuple([self._lay(number, lane) for lane in stage.lanes]))
        self.tracks = {space: track for stage in self.stages for track in stage for space in track.spaces}
        # The lanes that open after the start, and after the last space of each lane.
        self.exits = {START: self.stages[0]} | {
            track.spaces[-1]: ahead
            for stage, ahead in zip(self.stages, self.stages[1:], strict=False)
            for track in stage
        }

    def _lay(self, stage: int, lane: Lane) -> Track:
        first = len(self.spaces)
        for text in lane.spaces:
            space = read_space(text)
            assert space, "Only a pack that has been checked is laid out."
            self.spaces.append(space)
        return Track(lane.name, lane.side, stage, range(first, len(self.spaces)))

    def is_red(self, space: int) -> bool:
        return self.spaces[space].kind in RED

    def is_dark_path(self, lane: Track) -> bool:
        return self.spaces[lane.spaces[0]].kind == "dark_path"

    def walk(self, space: int, steps: int, lane: Track | None = None) -> list[int]:
        """The spaces stepped on, up to a red space or a fork. `lane` is the way out of the first space."""
        route: list[int] = []
        while len(route) < steps:
            ahead = self.exits.get(space)
            if ahead is None:
                space += 1
            elif lane and not route:
                space = lane.spaces[0]
            elif len(ahead) == 1:
                space = ahead[0].spaces[0]
            else:
                break
            route.append(space)
            if self.spaces[space].kind in RED:
                break
        return route
