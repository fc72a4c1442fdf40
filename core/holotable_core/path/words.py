"""The names and counted things of A Jedi's Path, to fill the slots of its messages."""

from collections import Counter

from holotable_core.engine.messages import Message, listed, plural
from holotable_core.path.board import Board, Kind, Space, Track
from holotable_core.path.events import SKILLS, Side, Skill
from holotable_core.path.pack import Gift

SKILL_NAMES: dict[Skill, Message] = {
    "logic": Message("Logic"),
    "intuition": Message("Intuition"),
    "fighting": Message("Fighting"),
    "energy": Message("Energy"),
}
SIDE_NAMES: dict[Side, Message] = {"jedi": Message("Jedi"), "sith": Message("Sith")}
_PLACES = (Message("first"), Message("second"), Message("third"), Message("fourth"))
_SPACE_NAMES: dict[Kind, Message] = {
    "start": Message("the start"),
    "blank": Message("an empty space"),
    "lesson": Message("a Lesson"),
    "mission": Message("a Mission"),
    "training": Message("Training"),
    "dark": Message("a dark space"),
    "atonement": Message("Atonement"),
    "jedi_trial": Message("the Jedi Trial"),
    "dark_path": Message("the start of a Dark Path"),
    "lightsaber": Message("Build Lightsaber"),
    "trials": Message("The Trials"),
    "final_trial": Message("the Final Trial"),
}


def space_name(space: Space) -> Message:
    if space.kind == "challenge":
        return Message("a Jedi Challenge of {skill}", skill=SKILL_NAMES[space.skill])
    if space.kind == "trial":
        return Message("a trial of {skill}", skill=SKILL_NAMES[space.skill])
    return _SPACE_NAMES[space.kind]


def lane_contents(board: Board, lane: Track) -> dict[Kind, Message]:
    """`2 Lessons`, for each kind of space in a lane that isn't empty."""
    kinds = [board.spaces[space].kind for space in lane.spaces]
    counts: Counter[Kind] = Counter("dark" if kind == "dark_path" else kind for kind in kinds)
    return {kind: _so_many(kind, count) for kind, count in counts.items() if kind != "blank"}


def _so_many(kind: Kind, count: int) -> Message:
    counted = {
        "lesson": plural("{count} Lesson", "{count} Lessons", count),
        "mission": plural("{count} Mission", "{count} Missions", count),
        "challenge": plural("{count} Challenge", "{count} Challenges", count),
        "training": plural("{count} Training", "{count} Trainings", count),
        "dark": plural("{count} dark space", "{count} dark spaces", count),
        "atonement": plural("{count} Atonement", "{count} Atonements", count),
        "trial": plural("{count} trial", "{count} trials", count),
    }
    return counted.get(kind) or space_name(Space(kind))


def rank(side: Side, place: int) -> Message:
    """`first Jedi`, by the order of arrival."""
    return Message("{place} {side}", place=_PLACES[place - 1], side=SIDE_NAMES[side])


def spaces(count: int) -> Message:
    return plural("{count} space", "{count} spaces", count)


def tiles(count: int) -> Message:
    return plural("{count} tile", "{count} tiles", count)


def dark_tiles(count: int) -> Message:
    return plural("{count} dark tile", "{count} dark tiles", count)


def skill_points(count: int) -> Message:
    return plural("{count} skill point", "{count} skill points", count)


def tiles_of(skill: Skill, count: int) -> Message:
    return plural("{count} {skill} tile", "{count} {skill} tiles", count, skill=SKILL_NAMES[skill])


def price(paid: tuple[Skill, ...]) -> Message:
    """What a lightsaber costs: some tiles of one skill, or as many of each."""
    if len(set(paid)) == 1:
        return tiles_of(paid[0], len(paid))
    return plural("{count} tile of each skill", "{count} tiles of each skill", paid.count(paid[0]))


def bonus(skill: Skill, amount: int) -> Message:
    return Message("{skill} +{amount}", skill=SKILL_NAMES[skill], amount=amount)


def bonuses(gift: Gift) -> Message:
    given = [bonus(skill, gift.bonus[skill]) for skill in SKILLS if gift.bonus.get(skill)]
    return listed(given) or Message("no bonus")
