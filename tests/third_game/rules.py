"""The events, pack, state and rules of Kessel Run."""

from msgspec.structs import asdict, replace

from holotable_core.engine.events import Ended, Event, OpenEvent, Rolled
from holotable_core.engine.pack import Pack
from holotable_core.engine.rules import WINNER, BaseRule, Win, highest, roll_off
from holotable_core.engine.state import Position, State, View
from holotable_core.engine.steps import Chance, Choice, Consequence


class Dealt(Event, frozen=True):
    seat: int
    card: int


class Jumped(OpenEvent, frozen=True):
    seat: int


class Stopped(OpenEvent, frozen=True):
    seat: int


class Shown(OpenEvent, frozen=True):
    seat: int
    card: int


EVENTS = (Dealt, Jumped, Rolled, Stopped, Shown, Ended)


class KesselPack(Pack, frozen=True):
    cards: tuple[int, ...]

    def largest_table(self, options):
        return len(self.cards)


class KesselPosition(Position, kw_only=True):
    pack: KesselPack
    limit: int
    jumps: list[int]
    cards: list[int | None]  # None for one that is secret.
    shown: int = 0

    def deck(self):
        return [card for card in self.pack.cards if card not in self.cards]


class KesselView(KesselPosition, View, kw_only=True):
    def sample(self, random):
        state = KesselState(**asdict(self)).clone()
        for seat, card in enumerate(state.cards):
            if card is None:
                deck = state.deck()
                state.cards[seat] = deck[int(random() * len(deck))]
        return state


class KesselState(KesselPosition, State, kw_only=True):
    def clone(self):
        return replace(self, jumps=self.jumps[:], cards=self.cards[:])

    def view(self, viewers):
        cards = [
            card if seat in viewers or seat < self.shown else None for seat, card in enumerate(self.cards)
        ]
        return KesselView(**asdict(self.clone()) | {"cards": cards})


def start(started):
    names, limit = started.names, started.options["limit"]
    return KesselState(
        names=names, rule=Deal(0), pack=started.pack, limit=limit, jumps=[0] * len(names), cards=[]
    )


class Deal(BaseRule, frozen=True):
    """Each pilot is dealt a secret head start."""

    topic = "the_deal"

    def step(self, state):
        return Chance(Dealt, self.seat, state.deck())

    def apply(self, state, event):
        state.cards.append(event.card)
        return Deal(self.seat + 1) if self.seat + 1 < len(state.names) else Dare(0)


class Dare(BaseRule, frozen=True):
    """A pilot jumps again, or stops."""

    topic = "the_run"

    def step(self, state):
        return Choice(self.seat, [Jumped(self.seat), Stopped(self.seat)])

    def apply(self, state, event):
        return Jump(self.seat) if isinstance(event, Jumped) else next_pilot(state, self.seat)


class Jump(BaseRule, frozen=True):
    """A jump is as long as a roll of the die."""

    topic = "the_run"

    def step(self, state):
        return Chance(Rolled, self.seat, Rolled.faces)

    def apply(self, state, event):
        state.jumps[self.seat] += event.value
        return Dare(self.seat) if state.jumps[self.seat] < state.limit else next_pilot(state, self.seat)


def next_pilot(state, seat):
    return Dare(seat + 1) if seat + 1 < len(state.names) else Show(0)


class Show(BaseRule, frozen=True):
    """The head starts are shown, and the longest run within the limit wins."""

    topic = "the_end"

    def step(self, state):
        return Consequence(Shown(self.seat, state.cards[self.seat]))

    def apply(self, state, event):
        state.shown += 1
        if state.shown < len(state.names):
            return Show(state.shown)
        runs = [card + jumps for card, jumps in zip(state.cards, state.jumps, strict=True)]
        scores = {seat: run if run <= state.limit else 0 for seat, run in enumerate(runs)}
        return roll_off(highest(scores), Rolled, Win(WINNER))
