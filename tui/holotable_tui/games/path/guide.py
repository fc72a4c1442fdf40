"""A first game of A Jedi's Path, on a short board, one idea at a time."""

from holotable_core.engine.messages import Message
from holotable_core.path.rules.encounters import ChooseWay, Face
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.setup import ChooseClan, GoFirst
from holotable_core.path.rules.spaces import BuildLightsaber, Challenge, Waver
from holotable_core.path.rules.tiles import TakeTile
from holotable_core.path.rules.turn import ChooseLane, Collect, Spin
from holotable_core.path.short_pack import short_pack
from holotable_tui.table.game_ui import Guide, Tip, throwing_for, under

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
