"""The lines for gaining and losing tiles, Masters and lightsabers."""

from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message
from holotable_core.path import events
from holotable_core.path.rules.spaces import Atone
from holotable_core.path.state import PathView
from holotable_core.path.words import SKILL_NAMES, bonuses, price


def tell(before: PathView, event: Event, after: PathView) -> Message | None:
    seat, pack = before.rule.seat, before.pack
    player, pawn = before.names[seat], before.pawns[seat]
    match event:
        case events.TileTaken() | events.TileLost() | events.DarkTileTaken():
            return _tile(after, event)
        case events.Atoned(_, skill):
            return Message(
                "{player} atones, and gives up a dark tile of {skill}.",
                player=player,
                skill=SKILL_NAMES[skill],
            )
        case events.Declined() if isinstance(before.rule, Atone):
            return Message("{player} chooses not to atone.", player=player)
        case events.MasterDrawn(_, card):
            return Message(
                "{player} becomes the apprentice of {card}: {bonuses}.",
                player=player,
                card=pack.shown(card),
                bonuses=bonuses(pack.gifts[card]),
            )
        case events.MasterLost():
            return Message(
                "{player} loses their Master, {card}.", player=player, card=pack.shown(pawn.master or "")
            )
        case events.LightsaberPaid(_, paid):
            return Message("{player} pays {price} for a lightsaber.", player=player, price=price(paid))
        case events.LightsaberDrawn(_, card):
            return Message(
                "{player} builds {card}: {bonuses}.",
                player=player,
                card=pack.shown(card),
                bonuses=bonuses(pack.gifts[card]),
            )
        case events.Declined() if all(map(pawn.lacks, pack.numbers.lightsaber_prices())):
            return Message("{player} has too few tiles for a lightsaber.", player=player)
        case events.Declined():
            return Message("{player} goes on without a lightsaber.", player=player)
    return None


def _tile(view: PathView, event: events.TileTaken | events.TileLost | events.DarkTileTaken) -> Message:
    facts: dict[str, str | int] = {
        "player": view.names[event.seat],
        "skill": SKILL_NAMES[event.skill],
        "level": view.level(event.seat, event.skill),
    }
    if isinstance(event, events.TileTaken):
        return Message("{player} takes a tile: {skill} is now {level}.", **facts)
    if isinstance(event, events.TileLost):
        return Message("{player} gives up a tile: {skill} is now {level}.", **facts)
    return Message("{player} takes a dark tile: {skill} is now {level}.", **facts)
