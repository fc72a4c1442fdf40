"""The card table in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from holotable_core.defi import events
from holotable_core.defi.pack import DefiPack
from holotable_core.defi.rules import ChoosePlanet, ChooseSize, Enlist, PlayCard, middle
from holotable_core.defi.state import HIDDEN, DefiView
from holotable_core.defi.words import bn_points
from holotable_core.engine.events import Event
from holotable_core.engine.messages import NO_MESSAGE, Message, listed, plural, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.rules import RollOff
from holotable_play.scene import Scene
from holotable_play.words.phrases import counted, dotted, with_copies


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
            return Message("It has {worth}.", worth=_worth(view.pack, card))
        case events.TrickWon():
            return _score(view)
        case events.BattleWon() if view.options.battles > 1:
            return _gains(view)
    return None


def context(scene: Scene[DefiView]) -> Iterator[Message]:
    view, seat = scene.view, scene.view.rule.seat
    match view.rule:
        case ChoosePlanet():
            yield Message("Your fighters are {cards}.", cards=counted(view.pack, held(view, seat)))
        case ChooseSize():
            forces = [str(view.force[card]) for card in held(view, seat)]
            yield Message("Your fighters have Force {forces} here.", forces=listed(forces))
        case PlayCard() if view.taken or not view.trick:
            yield Message("{chapter}.", chapter=Message("Trick {trick}", trick=view.tricks + 1))
        case PlayCard() if len(view.trick) > 1 and not view.taken:
            yield Message("The highest Force so far is {force}.", force=view.mark(seat))


def table(view: DefiView, seat: int | None) -> Iterator[Message]:
    if view.options.battles > 1 and view.battle:
        yield Message(
            "This is battle {battle} of {battles}.", battle=view.battle, battles=view.options.battles
        )
        yield _gains(view)
    if not view.planet:
        yield Message("The planets in the middle are {cards}.", cards=counted(view.pack, middle(view)))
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
            "{player} has played {fighter}",
            player=view.names[play.seat],
            fighter=fighter_line(view, play.card),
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
        yield from (fighter_line(view, card, copies) for card, copies in Counter(cards).items())
    elif known := sorted([card for card in view.collections[seat] if card != HIDDEN]):
        yield Message("{player} is known to own {cards}.", player=name, cards=counted(view.pack, known))


def fighter_line(view: DefiView, card: str, copies: int = 1) -> Message:
    """With its Force here, or before a planet is chosen, on each that could be."""
    return line_about(view.pack, card, planets_in_play(view), copies)


def planets_in_play(view: DefiView) -> str | tuple[str, ...]:
    """The one that was chosen, or else all that could be."""
    return view.planet or tuple(middle(view))


@lru_cache(maxsize=2_000)
def line_about(pack: DefiPack, card: str, in_play: str | tuple[str, ...], copies: int = 1) -> Message:
    forces = pack.cards[card].force
    if isinstance(in_play, str):
        force = str(forces[in_play])
    else:
        force = listed(
            [Message("{force} on {planet}", force=forces[p], planet=pack.shown(p)) for p in in_play]
        )
    name = with_copies(pack, card, copies)
    return Message("{card}: Force {force}, {worth}.", card=name, force=force, worth=_worth(pack, card))


def _worth(pack: DefiPack, card: str) -> Message:
    fighter = pack.cards[card]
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


def strongest_first(view: DefiView, cards: list[str], planet: str) -> list[str]:
    """Equals go by the pack's own names, so that each key makes the same move in every language."""

    def rank(card: str) -> tuple[int, int, str]:
        if card == HIDDEN:
            return 1, 0, card
        fighter = view.pack.cards[card]
        return -fighter.force.get(planet, 0), -fighter.bn, card

    return sorted(cards, key=rank)


def has_army(view: DefiView, seat: int) -> bool:
    choosing = isinstance(view.rule, Enlist) and not view.hands[seat]
    return bool(view.size) and view.victor is None and seat in view.seats and not choosing


def held(view: DefiView, seat: int) -> list[str]:
    return strongest_first(
        view, (view.hands if has_army(view, seat) else view.collections)[seat], view.planet
    )


def count_held(view: DefiView, seat: int) -> int:
    return len((view.hands if has_army(view, seat) else view.collections)[seat])


def stage(view: DefiView) -> Message:
    battle = trick = None
    if view.battle and view.options.battles > 1:
        battle = Message("battle {battle} of {battles}", battle=view.battle, battles=view.options.battles)
    if view.trick and view.victor is None:
        trick = Message(
            "trick {trick} of {tricks}", trick=view.tricks + (not view.taken), tricks=view.tricks_in_all
        )
    return dotted(battle, trick)


def totals(view: DefiView) -> tuple[Sequence[Message], Sequence[Sequence[str]]]:
    figures = zip(view.totals, view.gains, view.collections, strict=True)
    rows = [[str(points), f"{gain:+}", str(len(cards))] for points, gain, cards in figures]
    return [Message("BN points"), Message("Fighters won"), Message("Collection")], rows


def spoils(view: DefiView) -> Message:
    """The prisoners of the last battle."""
    if view.victor is None:
        return NO_MESSAGE
    player = view.names[view.victor]
    won = listed([view.pack.shown(card) for card, owner, _ in view.prisoners if owner != view.victor])
    if view.options.battles > 1:
        return Message("{player} keeps {cards} from the last battle.", player=player, cards=won)
    return Message("{player} keeps {cards}.", player=player, cards=won)
