"""Le défi du Jedi in lines of text."""

from collections.abc import Iterable, Iterator

from holotable_core.defi import DEFI, events
from holotable_core.defi.rules import ChoosePlanet, ChooseSize, PlayCard, middle
from holotable_core.defi.state import HIDDEN, DefiView, chance_to_reach
from holotable_core.defi.words import bn_points
from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.rules import RollOff
from holotable_core.engine.text import normalized
from holotable_tui.drawing.words import percent
from holotable_tui.games.defi.hand import held
from holotable_tui.language import translated
from holotable_tui.table.game_ui import PlainText
from holotable_tui.table.scene import Scene


def detail(view: DefiView, event: Event) -> Message:
    return sentences(_facts(view, event), _tie(view, event))


def _tie(view: DefiView, event: Event) -> Message | None:
    """The story tells of a tie only within a roll-off, and not of the one that led to it."""
    rule = view.rule
    if isinstance(rule, RollOff) and view.planet and view.throws[-1:] != (event,):
        return Message(
            "It is a tie, so {players} roll off.",
            players=listed([shown_name(view.names[s]) for s in rule.seats]),
        )
    return None


def _facts(view: DefiView, event: Event) -> Message | None:
    match event:
        case events.PrisonerDrawn(_, card) | events.CardPlayed(_, card):
            return Message("It has {worth}.", worth=_worth(view, card))
        case events.TrickWon():
            return _score(view)
        case events.BattleWon() if view.options.battles > 1:
            return _gains(view)
    return None


def context(scene: Scene[DefiView]) -> Iterator[Message]:
    view, seat = scene.view, scene.view.rule.seat
    match view.rule:
        case ChoosePlanet():
            yield Message("Your fighters are {cards}.", cards=_listed(view, held(view, seat)))
            yield Message("Type t for their Force on each planet.")
        case ChooseSize():
            forces = [str(view.force[card]) for card in held(view, seat)]
            yield Message("Your fighters have Force {forces} here.", forces=listed(forces))
        case PlayCard() if view.taken or not view.trick:
            yield Message("{chapter}.", chapter=Message("Trick {trick}", trick=view.tricks + 1))
        case PlayCard() if len(view.trick) > 1 and not view.taken:
            yield Message("The highest Force so far is {force}.", force=view.mark(seat))


def option(view: DefiView, event: Event) -> Message:
    match event:
        case events.CardPlayed(seat, card) if view.pack.cards[card].die and view.trick and not view.taken:
            chance = percent(chance_to_reach(mark := view.mark(seat)))
            odds = Message("The die has {chance} to reach {force}.", chance=chance, force=max(1, mark))
            return sentences(_fighter(view, card), odds if view.force[card] <= mark else None)
        case events.Enlisted(_, card) | events.CardPlayed(_, card):
            return _fighter(view, card)
    return Message("{move}. {reason}", move=DEFI.label(view, event), reason=DEFI.reason(view, event))


def table(view: DefiView, seat: int | None) -> Iterator[Message]:
    if view.options.battles > 1 and view.battle:
        yield Message(
            "This is battle {battle} of {battles}.", battle=view.battle, battles=view.options.battles
        )
        yield _gains(view)
    if not view.planet:
        yield Message("The planets in the middle are {cards}.", cards=_listed(view, middle(view)))
    elif not view.size:
        yield Message("The planet is {planet}.", planet=view.pack.shown(view.planet))
    else:
        yield Message(
            "The planet is {planet}, with armies of {size}.",
            planet=view.pack.shown(view.planet),
            size=view.size,
        )
    if view.prisoners and view.victor is None:
        yield from _battle(view)
    for each, name in enumerate(view.names):
        yield from _holdings(view, each, name, own=each == seat)


def _battle(view: DefiView) -> Iterator[Message]:
    prisoners = [
        Message("{card} from {player}", card=view.pack.shown(card), player=view.names[owner])
        for card, owner, _ in view.prisoners
    ]
    yield Message("The prisoners at stake are {prisoners}.", prisoners=listed(prisoners))
    yield Message("Tricks played: {done} of {total}.", done=view.tricks, total=view.tricks_in_all)
    yield _score(view)
    for play in () if view.taken else view.trick:
        yield Message(
            "{player} has played {fighter}", player=view.names[play.seat], fighter=_fighter(view, play.card)
        )
    for roll in () if view.taken else view.rolls:
        yield Message("{player} has rolled {value}.", player=view.names[roll.seat], value=roll.value)


def _holdings(view: DefiView, seat: int, name: str, *, own: bool) -> Iterator[Message]:
    cards = held(view, seat)
    if seat not in view.seats:
        yield Message("{player} is out.", player=name)
        return
    yield plural("{player} holds {count} card.", "{player} holds {count} cards.", len(cards), player=name)
    if own:
        yield from (_fighter(view, card) for card in cards)
    elif known := [card for card in view.collections[seat] if card != HIDDEN]:
        known.sort(key=lambda card: normalized(translated(view.pack.shown(card))))
        yield Message("{player} is known to own {cards}.", player=name, cards=_listed(view, known))


def _fighter(view: DefiView, card: str) -> Message:
    """With its Force here, or before a planet is chosen, on each that could be."""
    if view.planet:
        force = str(view.force[card])
    else:
        forces = view.pack.cards[card].force
        force = listed(
            [
                Message("{force} on {planet}", force=forces[each], planet=view.pack.shown(each))
                for each in middle(view)
            ]
        )
    return Message(
        "{card}: Force {force}, {worth}.", card=view.pack.shown(card), force=force, worth=_worth(view, card)
    )


def _listed(view: DefiView, cards: Iterable[str]) -> Message:
    return listed(map(view.pack.shown, cards))


def _worth(view: DefiView, card: str) -> Message:
    fighter = view.pack.cards[card]
    points = bn_points(fighter.bn)
    return Message("{points} and the die symbol", points=points) if fighter.die else points


def _score(view: DefiView) -> Message:
    return Message("The score is {scores}.", scores=_by_player(view, [str(each) for each in view.points]))


def _gains(view: DefiView) -> Message:
    return Message(
        "Fighters won so far: {scores}.", scores=_by_player(view, [str(each) for each in view.gains])
    )


def _by_player(view: DefiView, figures: list[str]) -> tuple[Message, ...]:
    return tuple(
        [
            Message("{player} {figure}", player=view.names[seat], figure=figures[seat])
            for seat in sorted(view.seats)
        ]
    )


PLAIN = PlainText(detail=detail, context=context, option=option, table=table)
