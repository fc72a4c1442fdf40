"""Why one move of Le défi du Jedi is better than another, in facts that their seat can see.

A search says which is better. This finds what the two differ in, to the better one's credit.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace

from holotable_core.defi import events
from holotable_core.defi.padawan import strongest_forces
from holotable_core.defi.rules import may_roll, winning
from holotable_core.defi.state import DefiView, chance_to_reach, without
from holotable_core.defi.words import bn_points
from holotable_core.engine.events import Rolled
from holotable_core.engine.messages import Message, listed, plural, sentences

_NOTABLE = 0.1  # A smaller gap between two chances of taking a trick explains nothing.
_NOTABLE_FORCE = 0.25  # The same between two averages of Force.
_ENDGAME = 3  # With no more tricks than this to go, the score bears on every card.


Facts = dict[str, Any]


class _Card(NamedTuple):
    name: str
    force: int
    bn: int
    die: bool
    shown: Message  # With its Force.


def why_better(view: DefiView, played: Sequence[Any], better: Sequence[Any]) -> Message:
    match played[0]:
        case events.PlanetChosen(_, planet):
            return _planet(view, planet, better[0].planet)
        case events.SizeChosen(_, size):
            return _size(view, size, better[0].cards)
        case events.Enlisted():
            taken, wanted = [each.card for each in played], [each.card for each in better]
            worst = min(without(taken, wanted), key=view.worth)
            return _enlist(view, *_pair(view, worst, max(without(wanted, taken), key=view.worth)))
        case events.CardPlayed(_, card):
            explain = _lead if view.taken or not view.trick else _follow
            return sentences(explain(view, *_pair(view, card, better[0].card)), _score(view))
    return _roll(view, accepted=isinstance(played[0], events.RollAccepted))


def _card(view: DefiView, name: str) -> _Card:
    fighter, force = view.pack.cards[name], view.force[name]
    shown = Message("{card} (Force {force})", card=view.pack.shown(name), force=force)
    return _Card(name, force, fighter.bn, fighter.die, shown)


def _pair(view: DefiView, one: str, other: str) -> tuple[_Card, _Card, Facts]:
    """The card that was played, the better one, and the facts about them that most sentences use."""
    played, better = _card(view, one), _card(view, other)
    facts = {
        "played": played.shown,
        "card": view.pack.shown(played.name),
        "points": bn_points(played.bn),
        "share": _share_that_beats(view, played),
        "better": better.shown,
        "fewer": better.bn,
    }
    return played, better, facts


# Before the battle


def _planet(view: DefiView, played: str, better: str) -> Message:
    pack, seat = view.pack, view.rule.seat
    worse, best = strongest_forces(view, seat, played), strongest_forces(view, seat, better)
    size = max(
        range(view.options.smallest, len(best) + 1), key=lambda n: (sum(best[:n]) - sum(worse[:n])) / n
    )
    planets = {"better": pack.shown(better), "played": pack.shown(played)}
    army = Message(
        "The best {size} fighters average Force {high:.1f} on {better}, and {low:.1f} on {played}.",
        size=size,
        high=sum(best[:size]) / size,
        low=sum(worse[:size]) / size,
        **planets,
    )
    is_stronger = round(sum(best[:size]) / size, 1) > round(sum(worse[:size]) / size, 1)
    others = prize = None
    if pack.mean_force[played] - pack.mean_force[better] > (_NOTABLE_FORCE if is_stronger else 0.1):
        others = Message(
            "An opponent's fighter averages Force {low:.1f} on {better}, and {high:.1f} on {played}.",
            low=pack.mean_force[better],
            high=pack.mean_force[played],
            **planets,
        )
    fighters = [pack.cards[card] for card in sorted(view.collections[seat])]
    star = max(fighters, key=lambda each: each.bn * (each.force[better] - each.force[played]))
    if star.force[better] > star.force[played]:
        prize = Message(
            "{card}, with {points} to protect, has Force {high} on {better} and {low} on {played}.",
            card=pack.shown(star.name),
            points=bn_points(star.bn),
            high=star.force[better],
            low=star.force[played],
            **planets,
        )
    return sentences(army if is_stronger or not (others or prize) else None, others, prize)


def _size(view: DefiView, played: int, better: int) -> Message:
    ranked = sorted(sorted(view.collections[view.rule.seat]), key=view.worth, reverse=True)
    extra = [_card(view, card) for card in ranked[min(played, better) : max(played, better)]]
    facts = {"cards": listed([each.shown for each in extra]), "played": str(played), "better": str(better)}
    if better < played:
        return Message(
            "Armies of {played} bring in {cards}, with {points} to lose. "
            "Armies of {better} take only the best.",
            points=bn_points(sum(each.bn for each in extra)),
            **facts,
        )
    return Message(
        "Armies of {better} also bring in {cards}, on a planet where the average Force is {mean:.1f}. "
        "Armies of {played} let an opponent leave more weak fighters at home.",
        mean=view.pack.mean_force[view.planet],
        **facts,
    )


def _enlist(view: DefiView, played: _Card, better: _Card, facts: Facts) -> Message:
    if better.die and not played.die:
        return Message(
            "{better} has the die symbol, which steals a trick from Force {force} on {chance:.0%} of rolls. "
            "{played} has no such chance.",
            force=(usual := min(Rolled.faces[-1], int(view.pack.mean_force[view.planet]) + 1)),
            chance=chance_to_reach(usual),
            **facts,
        )
    if better.force > played.force:
        return Message(
            "On {planet}, {better} is stronger than {played}, which {share:.0%} of the unseen fighters beat. "
            "A card that loses its trick hands over its {points}.",
            planet=view.pack.shown(view.planet),
            **facts,
        )
    if better.bn < played.bn:
        return Message(
            "{played} risks {points}, and {share:.0%} of the unseen fighters beat it. "
            "{better} risks only {fewer}.",
            **facts,
        )
    return _richer(played, better, facts)


# Tricks


def _lead(view: DefiView, played: _Card, better: _Card, facts: Facts) -> Message:
    if played.die and not better.die:
        return Message(
            "{played} has the die symbol, which is best kept for a trick where you can see the prize and the "
            "number to reach. Lead {better} instead.",
            **facts,
        )
    if played.force > better.force and (facts["share"] < 0.3 or played.bn <= better.bn):
        return Message(
            "An opponent who can't beat {played} just throws away a cheap card. "
            "Leading {better} saves {card} to capture a valuable one.",
            **facts,
        )
    if played.bn > better.bn:
        return Message(
            "Leading {played} offers up {points}, and {share:.0%} of the unseen fighters beat it. "
            "{better} risks only {fewer}.",
            **facts,
        )
    if better.force > played.force:
        return Message(
            "Of the unseen fighters, {share:.0%} beat {played} and {less:.0%} beat {better}, "
            "which has {points} to bring home.",
            less=_share_that_beats(view, better),
            **facts | {"points": bn_points(better.bn)},
        )
    if better.die and not played.die:
        return Message("{better} can still win by the die if it is beaten, and {played} can't.", **facts)
    return _richer(played, better, facts)


def _follow(view: DefiView, played: _Card, better: _Card, facts: Facts) -> Message:
    low, high = _chance_to_take(view, played), _chance_to_take(view, better)
    rival = _card(view, max(view.trick, key=lambda play: view.force[play.card]).card).shown
    as_played, as_better = _against(played, low, rival), _against(better, high, rival)
    if high - low > _NOTABLE:
        stake = Message("With it, the trick is worth {points}.", points=bn_points(_pot(view) + better.bn))
        return sentences(as_played, as_better, stake, _to_come(view))
    if low - high > _NOTABLE:
        return Message(
            "{played} captures only {points} here. Playing {better} saves {card} for a richer trick.",
            **facts | {"points": bn_points(_pot(view))},
        )
    if high < 0.5 and better.bn < played.bn:
        gift = Message(
            "Losing the trick makes a gift of its {points}, where {better} gives away only {fewer}.",
            **facts,
        )
        return sentences(as_played, gift)
    if played.force > better.force or (played.die and not better.die):
        return sentences(as_better, Message("{played} is wasted here, and could win a later trick.", **facts))
    if better.force > played.force and (others := _to_come(view)):
        return sentences(others, Message("{better} is harder to beat than {played}.", **facts))
    if high >= 0.5 and better.bn > played.bn:
        safe = Message(
            "That brings its own {points} home. "
            "Later it may lose them: {share:.0%} of the unseen fighters beat it.",
            points=bn_points(better.bn),
            share=_share_that_beats(view, better),
        )
        return sentences(as_better, safe)
    return sentences(as_better, _richer(played, better, facts))


def _against(card: _Card, chance: float, rival: Message) -> Message:
    facts: Facts = {"fighter": card.shown, "other": rival, "chance": chance}
    if chance == 1:
        return Message("{fighter} beats {other}.", **facts)
    if chance == 0:
        return Message("{fighter} can't beat {other}.", **facts)
    return Message("{fighter} beats {other} {chance:.0%} of the time, as the dice fall.", **facts)


def _richer(played: _Card, better: _Card, facts: Facts) -> Message:
    """When nothing else tells two cards apart."""
    facts = facts | {"points": bn_points(better.bn), "other": played.bn}
    if better.bn == played.bn:
        return Message(
            "{better} and {played} are both worth {points}. "
            "No single fact decides it, but the first wins more often when the game is played out.",
            **facts,
        )
    return Message("{better} brings {points} to a trick, and {played} brings {other}.", **facts)


def _roll(view: DefiView, *, accepted: bool) -> Message:
    points, mark = bn_points(_pot(view)), view.mark(view.rule.seat)
    if accepted:
        return Message(
            "This trick is worth only {points}, and its winner must lead the next, which is easy to answer.",
            points=points,
        )
    return Message(
        "The chance to roll {least} or more is {chance:.0%}, for a trick of {points}. A miss costs nothing.",
        chance=chance_to_reach(mark),
        least=max(1, mark),
        points=points,
    )


def _to_come(view: DefiView) -> Message | None:
    left = len(view.seats) - len(view.trick) - 1
    if not left:
        return None
    return plural("{count} player is still to play.", "{count} players are still to play.", left)


def _score(view: DefiView) -> Message | None:
    seat, left = view.rule.seat, view.tricks_in_all - view.tricks
    if left > _ENDGAME:
        return None
    return plural(
        "The score is {mine} to {theirs}, with {count} trick to go.",
        "The score is {mine} to {theirs}, with {count} tricks to go.",
        left,
        mine=view.points[seat],
        theirs=max(view.points[other] for other in view.seats if other != seat),
    )


def _pot(view: DefiView) -> int:
    return sum(view.pack.cards[play.card].bn for play in view.trick)


def _chance_to_take(view: DefiView, card: _Card) -> float:
    """Exactly, against the cards on the table, if everyone rolls who may."""
    seat = view.rule.seat
    trial = replace(view, trick=(*view.trick, events.CardPlayed(seat, card.name)))
    rollers, shares = may_roll(trial), []
    for values in product(Rolled.faces, repeat=len(rollers)):
        trial.rolls = tuple(map(Rolled, rollers, values))
        tied, means = winning(trial)
        if len(tied) > 1 and means == "force" and view.options.everyone_rolls:
            tied = view.seats
        shares.append((seat in tied) / len(tied))
    return sum(shares) / len(shares)


def _share_that_beats(view: DefiView, card: _Card) -> float:
    """By Force, of the pack without the seat's own cards and those that have been face up in this battle."""
    seat = view.rule.seat
    seen = [each for other, shown in enumerate(view.shown) if other != seat for each in shown]
    unseen = (Counter(view.pack.deck) - Counter([*view.collections[seat], *seen])) or Counter(view.pack.deck)
    return sum(copies for name, copies in unseen.items() if view.force[name] > card.force) / unseen.total()
