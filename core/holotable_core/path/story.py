"""A Jedi's Path in words."""

from holotable_core.engine.events import Ended, Event, Spun
from holotable_core.engine.lines import Line, Weight, tell_roll_off
from holotable_core.engine.messages import listed
from holotable_core.engine.rules import RollOff
from holotable_core.engine.text import counted
from holotable_core.path import events
from holotable_core.path.board import Kind, Space
from holotable_core.path.pack import Gift
from holotable_core.path.rules.encounters import ChooseWay, Face, Fail, LoseMaster
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.spaces import Atone, Challenge, SeekRedemption, Waver, redemption_spin
from holotable_core.path.rules.tiles import LoseTile
from holotable_core.path.rules.turn import ChooseLane, Walk, arrival_reward
from holotable_core.path.state import PathView

SPACE_NAMES: dict[Kind, str] = {
    "start": "the start",
    "blank": "a quiet space",
    "lesson": "a Lesson",
    "mission": "a Mission",
    "training": "Training",
    "challenge": "a Jedi Challenge",
    "dark": "a dark space",
    "atonement": "Atonement",
    "trial": "a trial",
    "jedi_trial": "the Jedi Trial",
    "dark_path": "the gate of a Dark Path",
    "lightsaber": "Build Lightsaber",
    "trials": "The Trials",
    "final_trial": "the Final Trial",
}
PLACES = ("first", "second", "third", "fourth")

Deed = tuple[str, Weight]
"""What follows a player's name in a line, and how much it matters."""


def tell(before: PathView, event: Event, after: PathView) -> Line | None:
    seat = before.rule.seat
    name = before.names[seat]
    match event:
        case Spun() if isinstance(before.rule, RollOff):
            return tell_roll_off(before, event, after)
        case events.TurnBegan(_, turn):
            again = f"{name} faces the Jedi Trial again." if after.encounter else ""
            return Line(again, "aside", seat, f"Turn {turn}: {name}")
        case events.ChampionNamed(_, side):
            text = f"{name} stands for the {side.title()}, with {counted(after.points(seat), 'skill point')}."
            return Line(text, "moment", seat, "The duel" if side == "sith" else "")
        case Ended(winner):
            return Line(f"{name} wins {why_won(after, winner)}.", "moment", winner)
    deed = _journey(before, event, after) or _encounter(before, event, after) or _holding(event, after)
    deed = deed or _destiny(before, event, after)
    return Line(f"{name} {deed[0]}.", deed[1], seat) if deed else None


def _journey(before: PathView, event: Event, after: PathView) -> Deed | None:
    board = after.pack.board
    match event, before.rule:
        case events.WentFirst(), _:
            return "goes first", "aside"
        case events.ClanChosen(_, clan), _:
            return f"joins clan {clan}", "move"
        case Spun(_, value), Face() as rule:
            return f"spins {_total(value, rule)}, against {rule.attempt.way.threshold}", "move"
        case Spun(seat, value), SeekRedemption():
            return f"spins {value}, needing {redemption_spin(before, seat)}", "move"
        case Spun(_, value), _:
            return f"spins {value}", "move"
        case events.LaneChosen(_, lane), ChooseLane() as fork:
            dark = board.is_dark_path(fork.lane(before, event))
            return (f"takes {lane}, a Dark Path", "moment") if dark else (f"takes {lane}", "move")
        case events.Moved(_, spaces, _), _ if isinstance(after.rule, ChooseLane | Walk):
            return f"moves {spaces} to a fork", "move"
        case events.Moved(seat, spaces, to), Walk(steps=steps):
            space = board.spaces[to]
            idle = space.kind == "atonement" and not after.pawns[seat].dark_tiles
            remark = ", and must stop" if spaces < steps else ", with no dark tile to give up" if idle else ""
            return f"moves {spaces} to {space_name(space)}{remark}", "move"
    return None


def _total(spin: int, rule: Face) -> str:
    attempt, bonus = rule.attempt, rule.encounter.bonus
    again = f" + {bonus} for trying again" if bonus else ""
    return f"{spin} + {attempt.way.skill.title()} {attempt.level - bonus}{again} = {spin + attempt.level}"


def _encounter(before: PathView, event: Event, after: PathView) -> Deed | None:
    encounter = after.encounter
    what = SPACE_NAMES[encounter.kind].replace("a ", "the ", 1) if encounter else ""
    match event, before.rule:
        case events.LessonDrawn(_, card) | events.MissionDrawn(_, card), _:
            return f"draws {what} “{card}”", "move"
        case events.SkillChosen(_, skill), ChooseWay():
            return f"relies on {skill.title()}", "move"
        case events.EncounterWon(), _:
            return f"passes {what}", "move"
        case events.EncounterLost(), Fail(encounter=lost):
            if lost.kind == "jedi_trial":
                return f"fails {what}, and must try again", "move"
            spared = lost.penalty and not isinstance(after.rule, LoseTile | LoseMaster)
            stake = "Master" if lost.penalty == "master" else "skill tile"
            return f"fails {what}{f', but has no {stake} to lose' if spared else ''}", "move"
        case events.OpponentChosen(_, opponent), Challenge(skill=skill):
            return f"challenges {after.names[opponent]} in {skill.title()}", "move"
        case events.ChallengeWon(_, skill), _:
            prize = counted(after.pack.numbers.challenge_reward, f"{skill.title()} tile")
            return f"wins the challenge, and {prize}", "move"
        case events.Declined(), Atone():
            return "holds on to the dark side", "move"
        case events.MasterLost(seat), _:
            return f"loses their Master, {before.pawns[seat].master}", "moment"
    return None


def _holding(event: Event, after: PathView) -> Deed | None:
    gifts = after.pack.gifts
    match event:
        case events.TileTaken(seat, skill):
            return f"takes a tile: {skill.title()} {after.level(seat, skill)}", "move"
        case events.TileLost(seat, skill):
            return f"gives up a tile: {skill.title()} {after.level(seat, skill)}", "move"
        case events.DarkTileTaken(seat, skill):
            return f"takes a dark tile: {skill.title()} {after.level(seat, skill)}", "move"
        case events.Atoned(_, skill):
            return f"atones, and gives up a dark tile of {skill.title()}", "move"
        case events.MasterDrawn(_, card):
            return f"is taken as an apprentice by {card}: {bonuses(gifts[card])}", "moment"
        case events.LightsaberPaid(_, tiles):
            return f"pays {price(tiles)} for a lightsaber", "move"
        case events.LightsaberDrawn(_, card):
            return f"builds {card}: {bonuses(gifts[card])}", "moment"
        case events.Declined(seat):
            poor = all(map(after.pawns[seat].lacks, after.pack.numbers.lightsaber_prices()))
            return f"{'has too few tiles for' if poor else 'goes on without'} a lightsaber", "move"
    return None


def _destiny(before: PathView, event: Event, after: PathView) -> Deed | None:
    match event:
        case events.RedemptionSought():
            return "seeks redemption", "move"
        case events.SideTaken(seat, side):
            return _side_taken(before, seat, side), "moment"
        case events.Arrived(seat, place):
            tiles = arrival_reward(after, seat, place)
            reward = counted(tiles, "tile") if tiles else "no tile"
            rank = f"{PLACES[place - 1]} {str(after.pawns[seat].side).title()}"
            return f"is the {rank} to finish, and earns {reward}", "moment"
        case events.SkillChosen(_, skill):
            return f"names {skill.title()} for round {len(after.duel)}", "move"
        case events.RoundWon(_, skill):
            return f"wins the round of {skill.title()}", "move"
    return None


def _side_taken(before: PathView, seat: int, side: events.Side) -> str:
    dark = before.pawns[seat].dark_tiles
    tiles = counted(dark, "dark tile")
    if side == "jedi":
        cause = f"is redeemed, gives up {tiles}" if dark else "has no dark tile"
        return f"{cause}, and becomes a Jedi"
    if isinstance(before.rule, Waver):
        return "turns to the dark side, and becomes a Sith"
    cause = f"holds {tiles}" if dark >= before.pack.numbers.dark_tiles_for_sith else "is not redeemed"
    return f"{cause}, and falls to the dark side"


def why_won(view: PathView, winner: int) -> str:
    """What follows "wins" in the last line of the story."""
    side = str(view.pawns[winner].side).title()
    if view.rounds and side == "Sith":
        return "the duel for the Sith, taking every round"
    if view.rounds:
        return f"the duel for the Jedi, in the round of {view.rounds[-1].skill.title()}"
    points = view.points(winner)
    tied = any(view.points(seat) == points for seat in view.order(winner)[1:])
    return f"as the greatest {side}, with {counted(points, 'skill point')}{' and a spin' if tied else ''}"


def label(view: PathView, event: Event) -> str:
    match event, view.rule:
        case events.ClanChosen(_, clan), _:
            return f"Join clan {clan}"
        case events.LaneChosen(_, lane), _:
            return f"Take {lane}"
        case events.SkillChosen(_, skill), NameSkill():
            return f"Duel in {skill.title()}"
        case events.SkillChosen(_, skill), _:
            return f"Rely on {skill.title()}"
        case events.OpponentChosen(_, opponent), _:
            return f"Challenge {view.names[opponent]}"
        case events.LightsaberPaid(_, tiles), _:
            return f"Pay {price(tiles)}"
        case events.Declined(), rule:
            return "Keep the dark tiles" if isinstance(rule, Atone) else "Go on without one"
        case events.RedemptionSought(), _:
            return "Seek redemption"
        case events.SideTaken(), _:
            return "Turn Sith"
    assert isinstance(event, events.TileTaken | events.TileLost | events.DarkTileTaken | events.Atoned)
    verb = "Take" if isinstance(event, events.TileTaken | events.DarkTileTaken) else "Give up"
    dark = "dark " if isinstance(event, events.DarkTileTaken | events.Atoned) else ""
    return f"{verb} {dark}{event.skill.title()}"


def space_name(space: Space) -> str:
    name = SPACE_NAMES[space.kind]
    return f"{name} of {space.skill.title()}" if space.kind in ("challenge", "trial") else name


def bonuses(gift: Gift) -> str:
    given = [f"{skill.title()} +{gift.bonus[skill]}" for skill in events.SKILLS if gift.bonus.get(skill)]
    return listed(given) or "no bonus"


def price(tiles: tuple[events.Skill, ...]) -> str:
    if len(set(tiles)) == 1:
        return f"{len(tiles)} {tiles[0].title()}"
    return f"{tiles.count(tiles[0])} of each skill"
