"""What a person is asked in the card game, and how long each event takes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from holotable_core.albums.rarity import Rarity, rarities
from holotable_core.defi import DEFI, events
from holotable_core.defi.rules import (
    ChoosePlanet,
    ChooseSize,
    Enlist,
    PlayCard,
    TakeTrick,
)
from holotable_core.defi.state import DefiView, chance_to_reach
from holotable_core.engine.events import Event, Rolled
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.rules import RollOff
from holotable_play.scene import Option, Pace, PromptKind
from holotable_play.words.defi.table import fighter_line, strongest_first
from holotable_play.words.phrases import percent


def order(view: DefiView, count: int) -> tuple[Message, PromptKind]:
    match view.rule:
        case ChoosePlanet():
            return Message("choose the planet."), "one"
        case ChooseSize():
            return Message("choose the army size."), "one"
        case Enlist():
            return Message("pick an army of {size}.", size=view.size), "several"
        case PlayCard() if view.taken or not view.trick:
            return Message("lead a card."), "one"
        case PlayCard():
            return Message("play a card."), "one"
    return Message("will you roll?"), "one"


def options(view: DefiView, offered: Sequence[Event], is_collector: bool) -> Iterator[Option]:
    """Cards come in the order in which a hand is shown, and a size is its own number."""
    seat = view.rule.seat
    if isinstance(view.rule, Enlist | PlayCard):
        cards = view.reserve(seat) if isinstance(view.rule, Enlist) else view.hands[seat]
        rarity = rarities(view.pack) if is_collector and isinstance(view.rule, Enlist) else {}
        for number, (card, copies) in enumerate(
            Counter(strongest_first(view, cards, view.planet)).items(), 1
        ):
            yield _card(view, number, card, copies, rarity.get(card))
        return
    for number, event in enumerate(offered, 1):
        label, reason = DEFI.label(view, event), DEFI.reason(view, event)
        facts = Message("{move}. {reason}", move=label, reason=reason)
        chance = chance_to_reach(view.mark(seat)) if isinstance(event, events.RollAccepted) else None
        number = event.cards if isinstance(event, events.SizeChosen) else number
        yield Option(event, number, label, facts, reason, chance)


def _card(view: DefiView, number: int, card: str, copies: int, rarity: Rarity | None) -> Option:
    """A `rarity` is given where the card is its player's own to lose."""
    seat, facts = view.rule.seat, fighter_line(view, card, copies)
    if isinstance(view.rule, Enlist):
        event: Event = events.Enlisted(seat, card)
        is_only_copy = rarity is not None and view.collections[seat].count(card) == 1
        if rarity is not None:
            warning = Message("It is your only copy.") if is_only_copy else None
            facts = sentences(facts, Message("This card is {rarity}.", rarity=rarity.label), warning)
        return Option(event, number, DEFI.label(view, event), facts, most=copies, is_only_copy=is_only_copy)
    event, mark, chance = events.CardPlayed(seat, card), view.mark(seat), None
    if view.pack.cards[card].die and view.trick and not view.taken and view.force[card] <= mark:
        chance = chance_to_reach(mark)
        odds = Message("The die has {chance} to reach {force}.", chance=percent(chance), force=max(1, mark))
        facts = sentences(facts, odds)
    return Option(event, number, DEFI.label(view, event), facts, DEFI.reason(view, event), chance)


def throw(view: DefiView) -> tuple[Message, float | None]:
    match view.rule:
        case RollOff(then=ChoosePlanet()):
            return Message("The highest roll chooses the planet."), None
        case RollOff(then=TakeTrick()):
            return Message("It is a tie: the highest roll takes the trick."), None
        case RollOff():
            return Message("It is a tie: the highest roll wins."), None
    least = max(1, view.mark(view.rule.seat))
    chance = chance_to_reach(least)
    if least == Rolled.faces[-1]:
        return Message("{chance} for a {least}.", chance=percent(chance), least=least), chance
    return Message("{chance} for a {least} or more.", chance=percent(chance), least=least), chance


def pace(view: DefiView, event: Event) -> Pace:
    match event:
        case events.FighterDealt() | events.PlanetDealt() | events.Enlisted():
            return Pace(rest=0.06)
        case Rolled():
            return Pace(motion=0.7, rest=0.8)
        case events.CardPlayed():
            return Pace(motion=0.2)
        case events.TrickWon():
            return Pace(rest=1.5)
        case events.BattleWon():
            return Pace(rest=2, held=view.options.battles > 1)
    return Pace(rest=0.9)
