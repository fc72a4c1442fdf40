"""A first game of A Jedi's Path, on a short board, one idea at a time."""

from functools import cache

from msgspec.structs import replace

from holotable_core.engine.messages import Message
from holotable_core.path import PATH
from holotable_core.path.board import Lane, Stage
from holotable_core.path.events import Side
from holotable_core.path.pack import PathPack
from holotable_core.path.rules.encounters import ChooseWay, Face
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.setup import ChooseClan, GoFirst
from holotable_core.path.rules.spaces import BuildLightsaber, Challenge, Waver
from holotable_core.path.rules.tiles import TakeTile
from holotable_core.path.rules.turn import ChooseLane, Collect, Spin
from holotable_tui.table.game_ui import Guide, Tip, throwing_for, under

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


GUIDE = Guide(
    seed="first steps 40",
    pack=short_pack,
    tips=[
        Tip(
            throwing_for(GoFirst),
            lambda keys: Message(
                "You are pawn 1. Grow in four skills on the way to the ★. Press {choose} to spin.", **keys
            ),
        ),
        Tip(
            under(TakeTile),
            lambda keys: Message("Each tile adds 1 to a skill. What is highlighted is always a fair move."),
        ),
        Tip(
            under(ChooseClan),
            lambda keys: Message("Your clan is your first lane. The arrow keys show each one on the board."),
        ),
        Tip(
            under(Spin),
            lambda keys: Message("Only the space where you stop counts, but a red ■ always stops you."),
        ),
        Tip(
            under(ChooseWay, Face),
            lambda keys: Message(
                "An encounter: your spin plus your level must reach the number. The odds are exact."
            ),
        ),
        Tip(
            under(Spin),
            lambda keys: Message(
                "Unsure? {hint} asks for a hint, {take_back} takes a move back, and {rules} shows the rule.",
                **keys,
            ),
        ),
        Tip(
            under(Challenge),
            lambda keys: Message("In a Jedi Challenge you both spin, and add your level in its skill."),
        ),
        Tip(
            under(ChooseLane),
            lambda keys: Message("Dark tiles are worth more, but too many make you Sith at The Trials."),
        ),
        Tip(
            under(BuildLightsaber),
            lambda keys: Message("Pay tiles now for a lightsaber that gives back more."),
        ),
        Tip(
            under(Waver),
            lambda keys: Message("With only a little darkness in you, you may still spin for redemption."),
        ),
        Tip(
            under(Collect),
            lambda keys: Message(
                "If all end on one side, the most points win. If not, the best of each side duel."
            ),
        ),
        Tip(
            under(NameSkill),
            lambda keys: Message("As the Sith you need every round. Name the skills where you lead."),
        ),
    ],
)
