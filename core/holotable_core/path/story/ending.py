"""The lines for The Trials, the finish and the duel."""

from holotable_core.engine.events import Ended, Event, Spun
from holotable_core.engine.lines import Line
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_core.path import events
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.spaces import SeekRedemption, Waver, redemption_spin
from holotable_core.path.rules.turn import arrival_reward
from holotable_core.path.state import PathView
from holotable_core.path.words import SIDE_NAMES, SKILL_NAMES, dark_tiles, rank, skill_points, tiles


def tell(before: PathView, event: Event, after: PathView) -> Line | None:
    seat = before.rule.seat
    match event:
        case events.SideTaken():
            return Line(_side_taken(before, event), "moment", seat)
        case events.Arrived():
            return Line(_arrived(after, event), "moment", seat)
        case events.ChampionNamed(_, side):
            text = Message(
                "{player} will duel for the {side}, with {points}.",
                player=after.names[seat],
                side=SIDE_NAMES[side],
                points=skill_points(after.points(seat)),
            )
            return Line(text, "moment", seat, Message("The duel") if side == "sith" else NO_MESSAGE)
        case Ended(winner):
            return Line(_won(after, winner), "moment", winner)
    move = _move(before, event)
    return Line(move, "move", seat) if move else None


def _move(view: PathView, event: Event) -> Message | None:
    player = view.names[view.rule.seat]
    match event, view.rule:
        case events.RedemptionSought(), _:
            return Message("{player} seeks redemption.", player=player)
        case Spun(seat, value), SeekRedemption():
            least = redemption_spin(view, seat)
            return Message(
                "{player} spins {number}, needing {least}.", player=player, number=value, least=least
            )
        case events.SkillChosen(_, skill), NameSkill():
            return Message(
                "{player} names {skill} for round {round}.",
                player=player,
                skill=SKILL_NAMES[skill],
                round=len(view.duel) + 1,
            )
        case events.RoundWon(_, skill), _:
            return Message("{player} wins the round of {skill}.", player=player, skill=SKILL_NAMES[skill])
    return None


def _side_taken(view: PathView, taken: events.SideTaken) -> Message:
    player, dark = view.names[taken.seat], view.pawns[taken.seat].dark_tiles
    if not dark:
        return Message("{player} has no dark tile, and becomes a Jedi.", player=player)
    if taken.side == "jedi":
        return Message(
            "{player} is redeemed, gives up {tiles}, and becomes a Jedi.",
            player=player,
            tiles=dark_tiles(dark),
        )
    if isinstance(view.rule, Waver):
        return Message("{player} turns to the dark side, and becomes a Sith.", player=player)
    if dark >= view.pack.numbers.dark_tiles_for_sith:
        return Message(
            "{player} has {tiles}, and falls to the dark side.", player=player, tiles=dark_tiles(dark)
        )
    return Message("{player} is not redeemed, and falls to the dark side.", player=player)


def _arrived(view: PathView, arrival: events.Arrived) -> Message:
    side = view.pawns[arrival.seat].side
    assert side
    facts = {"player": view.names[arrival.seat], "rank": rank(side, arrival.place)}
    if reward := arrival_reward(view, arrival.seat, arrival.place):
        return Message("{player} is the {rank} to finish, and earns {tiles}.", tiles=tiles(reward), **facts)
    return Message("{player} is the {rank} to finish, and earns no tile.", **facts)


def _won(view: PathView, winner: int) -> Message:
    player, side, points = view.names[winner], view.pawns[winner].side, view.points(winner)
    assert side
    if view.rounds and side == "sith":
        return Message("{player} wins the duel for the Sith, taking every round.", player=player)
    if view.rounds:
        skill = SKILL_NAMES[view.rounds[-1].skill]
        return Message(
            "{player} wins the duel for the Jedi, in the round of {skill}.", player=player, skill=skill
        )
    facts = {"player": player, "side": SIDE_NAMES[side], "points": skill_points(points)}
    if any(view.points(seat) == points for seat in view.order(winner)[1:]):
        return Message("{player} wins as the greatest {side}, with {points} and the highest spin.", **facts)
    return Message("{player} wins as the greatest {side}, with {points}.", **facts)
