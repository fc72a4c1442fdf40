"""Why one move of Le défi du Jedi may be better than another, in facts that their seat can see.

Each reason comes with a table where the cards are changed so that it doesn't hold.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from msgspec.structs import replace

from holotable_core.defi import events
from holotable_core.defi.pack import Fighter
from holotable_core.defi.padawan import strongest_forces
from holotable_core.defi.rules import may_roll, winning
from holotable_core.defi.state import DefiView, chance_to_reach, without
from holotable_core.defi.words import bn_points
from holotable_core.engine.events import Rolled
from holotable_core.engine.game import Reason
from holotable_core.engine.messages import Message, listed, plural, sentences

_NOTABLE = 0.1  # A smaller gap between two chances of taking a trick, or two averages of Force, is none.
_LAST_PICKS = 1 / 6  # About this share of the pack is weaker than the fighters that an opponent leaves out.


def why_better(view: DefiView, played: Sequence[Any], better: Sequence[Any]) -> Iterable[Reason]:
    match played[0]:
        case events.PlanetChosen(_, planet):
            return _planet(view, planet, better[0].planet)
        case events.SizeChosen(_, size):
            return [_size(view, size, better[0].cards)]
        case events.Enlisted():
            taken, wanted = [each.card for each in played], [each.card for each in better]
            worst = min(without(taken, wanted), key=view.worth)
            return _enlist(_Pair(view, worst, max(without(wanted, taken), key=view.worth)))
        case events.CardPlayed(_, card):
            return (_lead if view.taken or not view.trick else _follow)(_Pair(view, card, better[0].card))
    return [Reason(_roll(view, accepted=isinstance(played[0], events.RollAccepted)))]


def _changed(view: DefiView, fighters: Iterable[Fighter]) -> DefiView:
    cards = view.pack.cards | {fighter.name: fighter for fighter in fighters}
    pack = replace(view.pack, fighters=tuple(cards.values()))
    return replace(view, pack=pack, force=pack.force_on.get(view.planet, {}))


def _shown(view: DefiView, card: str) -> Message:
    return Message("{card} (Force {force})", card=view.pack.shown(card), force=view.force[card])


class _Pair:
    """The card that was played, and the better one."""

    def __init__(self, view: DefiView, played: str, better: str) -> None:
        self.view, self.played, self.better = view, view.pack.cards[played], view.pack.cards[better]
        self.stronger_by = view.force[better] - view.force[played]
        self.richer_by = self.better.bn - self.played.bn
        self.gains_a_die = self.better.die - self.played.die
        self.facts: dict[str, Any] = {
            "played": _shown(view, played),
            "card": view.pack.shown(played),
            "points": bn_points(self.played.bn),
            "share": _share_that_beats(view, played),
            "better": _shown(view, better),
            "fewer": self.better.bn,
            "more": bn_points(self.better.bn),
            "less": _share_that_beats(view, better),
        }

    def because(self, sentence: Message, *traits: str) -> Reason:
        """It wouldn't hold if the card that was played had these traits of the better one."""
        alike = replace(self.played, **{trait: getattr(self.better, trait) for trait in traits})
        return Reason(sentence, _changed(self.view, [alike]))


# Before the battle


def _planet(view: DefiView, played: str, better: str) -> Iterator[Reason]:
    pack, seat = view.pack, view.rule.seat
    own = [pack.cards[card] for card in sorted({*view.collections[seat]})]
    planets = {"better": pack.shown(better), "played": pack.shown(played)}

    def as_strong_on_both(fighters: Iterable[Fighter]) -> DefiView:
        return _changed(view, [replace(f, force=f.force | {played: f.force[better]}) for f in fighters])

    star = max(own, key=lambda each: each.bn * (each.force[better] - each.force[played]))
    if star.force[better] > star.force[played]:
        prize = Message(
            "{card}, with {points} to protect, has Force {high} on {better} and {low} on {played}.",
            card=pack.shown(star.name),
            points=bn_points(star.bn),
            high=star.force[better],
            low=star.force[played],
            **planets,
        )
        yield Reason(prize, as_strong_on_both([star]))
    worse, best = strongest_forces(view, seat, played), strongest_forces(view, seat, better)
    sizes = range(view.options.smallest, len(best) + 1)
    size = max(sizes, key=lambda n: (sum(best[:n]) - sum(worse[:n])) / n)
    if (high := sum(best[:size]) / size) > (low := sum(worse[:size]) / size) + _NOTABLE:
        army = Message(
            "The best {size} fighters average Force {high:.1f} on {better}, and {low:.1f} on {played}.",
            size=size,
            high=high,
            low=low,
            **planets,
        )
        yield Reason(army, as_strong_on_both(own))
    if pack.mean_force[played] > pack.mean_force[better] + _NOTABLE:
        others = Message(
            "An opponent's fighter averages Force {low:.1f} on {better}, and {high:.1f} on {played}.",
            low=pack.mean_force[better],
            high=pack.mean_force[played],
            **planets,
        )
        yield Reason(others, as_strong_on_both([each for each in pack.fighters if each not in own]))


def _size(view: DefiView, played: int, better: int) -> Reason:
    """The fighters that only the larger army has are weak, or else stronger than an opponent's would be."""
    ranked = sorted(sorted(view.collections[view.rule.seat]), key=view.worth, reverse=True)
    extra = [view.pack.cards[card] for card in ranked[min(played, better) : max(played, better)]]
    cards = listed([_shown(view, each.name) for each in extra])
    facts = {"cards": cards, "played": str(played), "better": str(better)}
    if better < played:
        like = view.pack.cards[ranked[better - 1]]
        sentence = Message(
            "Armies of {played} bring in {cards}, with {points} to lose. "
            "Armies of {better} take only the best.",
            points=bn_points(sum(each.bn for each in extra)),
            **facts,
        )
    else:
        weakest_first = sorted(view.pack.fighters, key=lambda each: view.worth(each.name))
        like = weakest_first[int(len(weakest_first) * _LAST_PICKS)]
        sentence = Message(
            "Armies of {better} also bring in {cards}, on a planet where the average Force is {mean:.1f}. "
            "Armies of {played} let an opponent leave more weak fighters at home.",
            mean=view.pack.mean_force[view.planet],
            **facts,
        )
    stand_ins = [replace(each, force=like.force, bn=like.bn, die=like.die) for each in extra]
    return Reason(sentence, _changed(view, stand_ins))


def _enlist(pair: _Pair) -> Iterator[Reason]:
    view, facts = pair.view, pair.facts
    if pair.gains_a_die > 0:
        steals = Message(
            "{better} has the die symbol, which steals a trick from Force {force} on {chance:.0%} of rolls. "
            "{played} has no such chance.",
            force=(usual := min(Rolled.faces[-1], int(view.pack.mean_force[view.planet]) + 1)),
            chance=chance_to_reach(usual),
            **facts,
        )
        yield pair.because(steals, "die")
    if pair.stronger_by > 0:
        stronger = Message(
            "On {planet}, {better} is stronger than {played}, which {share:.0%} of the unseen fighters beat. "
            "A card that loses its trick hands over its {points}.",
            planet=view.pack.shown(view.planet),
            **facts,
        )
        yield pair.because(stronger, "force")
    yield from _points_at_stake(pair)
    if pair.stronger_by > 0 > pair.richer_by:
        both = Message(
            "{better} is stronger than {played}, and risks only {fewer} against its {points}.", **facts
        )
        yield pair.because(both, "force", "bn")


def _points_at_stake(pair: _Pair) -> Iterator[Reason]:
    if pair.richer_by < 0:
        risks = Message(
            "{played} risks {points}, and {share:.0%} of the unseen fighters beat it. "
            "{better} risks only {fewer}.",
            **pair.facts,
        )
        yield pair.because(risks, "bn")
    elif pair.richer_by:
        brings = Message(
            "{better} has {more} to bring home, and {less:.0%} of the unseen fighters beat it. "
            "{played} has only {points}.",
            **pair.facts,
        )
        yield pair.because(brings, "bn")


# Tricks


def _lead(pair: _Pair) -> Iterator[Reason]:
    facts = pair.facts
    if pair.gains_a_die < 0:
        keep = Message(
            "{played} has the die symbol, which is best kept for a trick where you can see the prize and the "
            "number to reach. Lead {better} instead.",
            **facts,
        )
        yield pair.because(keep, "die")
    if pair.stronger_by < 0:
        save = Message(
            "An opponent who can't beat {played} just throws away a cheap card. "
            "Leading {better} saves {card} to capture a valuable one.",
            **facts,
        )
        yield pair.because(save, "force")
    if pair.stronger_by > 0:
        holds = Message(
            "Of the unseen fighters, {share:.0%} beat {played} and {less:.0%} beat {better}.", **facts
        )
        yield pair.because(holds, "force")
    yield from _points_at_stake(pair)
    if pair.gains_a_die > 0:
        steals = Message("{better} can still win by the die if it is beaten, and {played} can't.", **facts)
        yield pair.because(steals, "die")


def _follow(pair: _Pair) -> Iterator[Reason]:
    view, facts = pair.view, pair.facts
    low, high = _chance_to_take(view, pair.played.name), _chance_to_take(view, pair.better.name)
    rival = _shown(view, max(view.trick, key=lambda play: view.force[play.card]).card)
    as_played, as_better = _against(facts["played"], low, rival), _against(facts["better"], high, rival)
    if high - low > _NOTABLE:
        stake = Message(
            "With it, the trick is worth {points}.", points=bn_points(_pot(view) + pair.better.bn)
        )
        yield pair.because(sentences(as_played, as_better, stake), "force", "die")
    if low < 1 and pair.richer_by < 0:
        gift = Message(
            "Losing the trick makes a gift of its {points}, where {better} gives away only {fewer}.", **facts
        )
        yield pair.because(sentences(as_played, gift), "bn")
    if low - high > _NOTABLE:
        save = Message(
            "{played} captures only {points} here. Playing {better} saves {card} for a richer trick.",
            **facts | {"points": bn_points(_pot(view))},
        )
        yield pair.because(save, "force", "die")
    elif high - low <= _NOTABLE and min(pair.stronger_by, pair.gains_a_die) < 0:
        wasted = Message("{played} is wasted here, and could win a later trick.", **facts)
        yield pair.because(sentences(as_better, wasted), "force", "die")
    if pair.stronger_by > 0 and (left := len(view.seats) - len(view.trick) - 1):
        others = plural("{count} player is still to play.", "{count} players are still to play.", left)
        yield pair.because(
            sentences(others, Message("{better} is harder to beat than {played}.", **facts)), "force"
        )
    if high >= 0.5 and pair.richer_by > 0:
        safe = Message(
            "That brings its own {more} home. "
            "Later it may lose them: {less:.0%} of the unseen fighters beat it.",
            **facts,
        )
        yield pair.because(sentences(as_better, safe), "bn")
        if pair.stronger_by < 0:
            both = Message("That brings its own {more} home, and keeps {played} for later.", **facts)
            yield pair.because(sentences(as_better, both), "bn", "force")


def _against(card: Message, chance: float, rival: Message) -> Message:
    facts: dict[str, Any] = {"fighter": card, "other": rival, "chance": chance}
    if chance == 1:
        return Message("{fighter} beats {other}.", **facts)
    if chance == 0:
        return Message("{fighter} can't beat {other}.", **facts)
    return Message("{fighter} beats {other} {chance:.0%} of the time, as the dice fall.", **facts)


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


def _pot(view: DefiView) -> int:
    return sum(view.pack.cards[play.card].bn for play in view.trick)


def _chance_to_take(view: DefiView, card: str) -> float:
    """Exactly, against the cards on the table, if everyone rolls who may."""
    seat = view.rule.seat
    trial = replace(view, trick=(*view.trick, events.CardPlayed(seat, card)))
    rollers, shares = may_roll(trial), []
    for values in product(Rolled.faces, repeat=len(rollers)):
        trial.rolls = tuple(map(Rolled, rollers, values))
        tied, means = winning(trial)
        if len(tied) > 1 and means == "force" and view.options.everyone_rolls:
            tied = view.seats
        shares.append((seat in tied) / len(tied))
    return sum(shares) / len(shares)


def _share_that_beats(view: DefiView, card: str) -> float:
    """By Force, of the pack without the seat's own cards and those that have been face up in this battle."""
    seat = view.rule.seat
    seen = [each for other, shown in enumerate(view.shown) if other != seat for each in shown]
    unseen = (Counter(view.pack.deck) - Counter([*view.collections[seat], *seen])) or Counter(view.pack.deck)
    return (
        sum(copies for name, copies in unseen.items() if view.force[name] > view.force[card]) / unseen.total()
    )
