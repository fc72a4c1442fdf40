"""A first game of A Jedi's Path, on a short board, one idea at a time."""

from collections.abc import Callable

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.rules import Rule
from holotable_core.path.rules.encounters import ChooseWay, Face
from holotable_core.path.rules.ending import NameSkill, WinRound
from holotable_core.path.rules.setup import ChooseClan, GoFirst
from holotable_core.path.rules.spaces import Atone, BuildLightsaber, Waver, WinChallenge
from holotable_core.path.rules.tiles import TakeDarkTile, TakeTile
from holotable_core.path.rules.turn import ChooseLane, Collect, Spin
from holotable_core.path.short_pack import short_pack
from holotable_play.words.path import PATH_WORDS
from holotable_tui.table.game_ui import Guide, Tip, throwing_for, under


def _facing(kind: str) -> Callable[[Rule], bool]:
    return lambda rule: isinstance(rule, ChooseWay | Face) and rule.encounter.kind == kind


GUIDE = Guide(
    seed="first steps 1076",
    pack=short_pack,
    tips=[
        Tip(throwing_for(GoFirst), lambda keys: sentences(PATH_WORDS.goal, Message("You are pawn 1."))),
        Tip(
            throwing_for(GoFirst),
            lambda keys: Message("That was a tie. In this game, those who tie always spin again."),
        ),
        Tip(
            under(TakeTile),
            lambda keys: Message("Each tile adds 1 to a skill. What is filled in is always a fair move."),
        ),
        Tip(
            under(ChooseClan),
            lambda keys: Message("Your clan is your first lane. The arrow keys show each one on the board."),
        ),
        Tip(
            under(Spin),
            lambda keys: Message("Only the space where you stop counts, but a red one always stops you."),
        ),
        Tip(
            _facing("lesson"),
            lambda keys: Message("In a Lesson, your spin plus your level must reach the number."),
        ),
        Tip(
            _facing("mission"),
            lambda keys: Message(
                "A Mission is harder than a Lesson. It pays more, and failing costs a tile."
            ),
        ),
        Tip(
            _facing("jedi_trial"),
            lambda keys: Message(
                "You stay at the Jedi Trial until you pass. Then a Master adds to your skills."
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
            under(Spin),
            lambda keys: Message(
                "If you would rather not press a key for every spin, press {auto_throw}.", **keys
            ),
        ),
        Tip(
            throwing_for(WinChallenge),
            lambda keys: Message("In a Jedi Challenge you both spin, and add your level in its skill."),
        ),
        Tip(
            under(ChooseLane),
            lambda keys: Message("Dark tiles are worth more, but too many make you Sith at The Trials."),
        ),
        Tip(
            under(TakeDarkTile, Atone),
            lambda keys: Message(
                "A dark tile stays until you give it up on an Atonement space, or are redeemed."
            ),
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
            _facing("trial"),
            lambda keys: Message(
                "Each side has its own last lane, with hard trials that cost you if you fail."
            ),
        ),
        Tip(
            under(Collect),
            lambda keys: Message("The first of each side to arrive takes the most tiles."),
        ),
        Tip(
            throwing_for(WinRound),
            lambda keys: Message("In the duel the Sith must win every round, and the Jedi needs only one."),
        ),
        Tip(
            under(NameSkill),
            lambda keys: Message("As the Sith, you name the skills of the duel. Tick those where you lead."),
        ),
    ],
)
