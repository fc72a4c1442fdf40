"""A Jedi's Path: a spin-and-move game of training and temptation."""

from holotable_core.engine.game import Foresight, Game, Option
from holotable_core.engine.messages import Message
from holotable_core.path.events import EVENTS
from holotable_core.path.judge import judge
from holotable_core.path.labels import kind_of_choice, label
from holotable_core.path.pack import SEATS, PathPack
from holotable_core.path.padawan import padawan
from holotable_core.path.reason import reason
from holotable_core.path.rules.setup import start
from holotable_core.path.rules.turn import BeginTurn
from holotable_core.path.state import PathView
from holotable_core.path.story import tell
from holotable_core.path.why_better import why_better

PATH = Game(
    name="path",
    title="A Jedi's Path",
    package=__name__,
    seats=SEATS,
    events=EVENTS,
    pack_type=PathPack,
    view_type=PathView,
    options=(
        Option(
            "move",
            ("spin", "choose"),
            "spin",
            Message("Move by one spin, as printed, or spin twice and choose which number to move."),
            label=Message("Moving"),
            value_labels=(Message("spin once"), Message("spin twice")),
        ),
        Option(
            "duel",
            ("level", "points"),
            "level",
            Message("In the duel, each side adds its level in one skill, or all its skill points."),
            label=Message("Duel"),
            value_labels=(Message("by level"), Message("by points")),
        ),
    ),
    start=start,
    tell=tell,
    label=label,
    kind_of_choice=kind_of_choice,
    padawan=padawan,
    reason=reason,
    why_better=why_better,
    judge=judge,
    option_steps=30,
    verdict_steps=150,
    foresight=Foresight(BeginTurn, turns=6, share=0.25),
)
