"""The built-in cards on a short board, for a first game."""

from functools import cache

from msgspec.structs import replace

from holotable_core.path import PATH
from holotable_core.path.board import Lane, Stage
from holotable_core.path.events import Side
from holotable_core.path.pack import PathPack

_STAGES = (
    {
        "Bantha": "lesson, training, blank, lesson, training, lesson, training, lesson, training",
        "Gundark": "lesson, blank, lesson, training",
    },
    {"the Council": "jedi_trial, mission, challenge fighting, mission"},
    {
        "the Long Road": "lesson, mission, training, mission, atonement, mission, training, lesson, mission",
        "the Shortcut": "dark_path, dark, dark",
    },
    {"Ilum": "lightsaber, mission, trials"},
    {
        "Jedi": "trial logic 9 lose 1, blank, trial energy 9 lose 1, blank, blank",
        "Sith": "dark, trial fighting 11 lose 1",
    },
    {"the Temple": "final_trial"},
)
_SIDES: dict[str, Side] = {"Jedi": "jedi", "Sith": "sith"}


@cache
def short_pack() -> PathPack:
    def lane(name: str, spaces: str) -> Lane:
        return Lane(name, tuple(spaces.split(", ")), _SIDES.get(name))

    assert isinstance(PATH.pack, PathPack)
    stages = tuple(Stage(tuple(lane(*each) for each in stage.items())) for stage in _STAGES)
    return replace(PATH.pack, name="A short path", stages=stages)
