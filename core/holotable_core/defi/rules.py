"""The rules of Le défi du Jedi, in the order of play."""

from holotable_core.defi.events import (
    BattleBegan,
    BattleWon,
    CardPlayed,
    Enlisted,
    FighterDealt,
    KnockedOut,
    Means,
    PlanetChosen,
    PlanetDealt,
    PrisonerDrawn,
    RollAccepted,
    RollDeclined,
    SizeChosen,
    TrickWon,
)
from holotable_core.defi.pack import FEWEST_FIGHTERS, LARGEST_ARMY, DefiPack
from holotable_core.defi.state import DefiPosition, DefiState, Options, Prisoner, without
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Rolled, Started
from holotable_core.engine.messages import Message
from holotable_core.engine.rules import WINNER, BaseRule, Rule, Win, highest, roll_off
from holotable_core.engine.steps import Chance, Choice, Consequence, Step

PLANETS_EACH = 2

# Set-up


def start(started: Started) -> DefiState:
    """Players bring their cards. Anyone with too few fighters is dealt a packet."""
    pack: DefiPack = started.pack
    chosen = started.options
    options = Options(
        int(chosen["battles"]),
        int(chosen["cards"]),
        int(chosen.get("smallest", FEWEST_FIGHTERS)),
        chosen["ties"] == "everyone",
        chosen["prisoners"] == "fight",
    )
    brought = [player.collection for player in started.players]
    seats = tuple(range(len(brought)))
    collections = [[card for card in cards if card in pack.cards] for cards in brought]
    packets = tuple([seat for seat in seats if len(collections[seat]) < FEWEST_FIGHTERS]) * options.cards
    if len(packets) > len(pack.deck):
        raise SetupError(
            Message(
                "The pack has {fighters} fighters, and this deal needs {needed}. "
                "Play with fewer players, or deal fewer with the option cards.",
                fighters=len(pack.deck),
                needed=len(packets),
            )
        )
    newcomers = tuple([seat for seat in seats if not brought[seat]])
    return DefiState(
        names=started.names,
        rule=deal_fighters(packets, deal_planets(newcomers * PLANETS_EACH, pack.planets)),
        pack=pack,
        options=options,
        deck=list(pack.deck),
        collections=collections,
        planets=[tuple([card for card in cards if card in pack.planets]) for cards in brought],
        seats=seats,
        hands=[[] for _ in seats],
        known=[()] * len(seats),
        shown=[()] * len(seats),
        pressed=[None] * len(seats),
        gains=[0] * len(seats),
        totals=[0] * len(seats),
        points=[0] * len(seats),
    )


def deal_fighters(queue: tuple[int, ...], then: Rule) -> Rule:
    return DealFighter(queue[0], queue[1:], then) if queue else then


class DealFighter(BaseRule, frozen=True):
    """Fighters are dealt blind, one at a time, round the table."""

    topic = "set_up"
    queue: tuple[int, ...]
    then: Rule

    def step(self, state: DefiState) -> Step:
        return Chance(FighterDealt, self.seat, state.deck)

    def draws_ahead(self, state: DefiState) -> int:
        return 1 + len(self.queue) + self.then.draws_ahead(state)

    def apply(self, state: DefiState, event: FighterDealt) -> Rule:
        state.deck.remove(event.card)
        state.collections[self.seat].append(event.card)
        return deal_fighters(self.queue, self.then)


def deal_planets(queue: tuple[int, ...], left: tuple[str, ...]) -> Rule:
    return DealPlanet(queue[0], queue[1:], left) if queue and left else BeginBattle(0)


class DealPlanet(BaseRule, frozen=True):
    """Each is dealt two planets, round the table, while they last."""

    topic = "set_up"
    queue: tuple[int, ...]
    left: tuple[str, ...]

    def step(self, state: DefiState) -> Step:
        return Chance(PlanetDealt, self.seat, self.left)

    def draws_ahead(self, state: DefiState) -> int:
        return min(1 + len(self.queue), len(self.left)) + len(state.seats)  # Everyone rolls next.

    def apply(self, state: DefiState, event: PlanetDealt) -> Rule:
        state.planets[self.seat] += (event.planet,)
        dealt = self.left.index(event.planet)
        return deal_planets(self.queue, self.left[:dealt] + self.left[dealt + 1 :])


# The challenge


class BeginBattle(BaseRule, frozen=True):
    """A battle begins with the planets in the middle, and everyone rolls."""

    topic = "challenge"

    def step(self, state: DefiState) -> Step:
        return Consequence(BattleBegan(state.battle + 1))

    def apply(self, state: DefiState, event: BattleBegan) -> Rule:
        state.battle, state.deck = event.battle, []  # What wasn't dealt is never used again.
        state.planet, state.force, state.size = "", {}, 0
        state.prisoners, state.tricks, state.victor = (), 0, None
        state.points = [0] * len(state.names)
        state.shown = [()] * len(state.names)
        state.seats = tuple(sorted(state.seats))
        clear_the_table(state)
        return roll_off(state.seats, Rolled, ChoosePlanet(WINNER))


def middle(view: DefiPosition) -> list[str]:
    """The planets that may be fought on: those of the players still in, or else any."""
    laid = [planet for seat in view.seats for planet in view.planets[seat]]
    return [planet for planet in view.pack.planets if planet in laid or not laid]


class ChoosePlanet(BaseRule, frozen=True):
    """The highest roll chooses a planet from the middle."""

    topic = "challenge"

    def step(self, state: DefiState) -> Step:
        return Choice(self.seat, [PlanetChosen(self.seat, planet) for planet in middle(state)])

    def apply(self, state: DefiState, event: PlanetChosen) -> Rule:
        state.planet, state.force = event.planet, state.pack.force_on[event.planet]
        state.seats = state.clockwise(self.seat)
        return ChooseSize(self.seat)


class ChooseSize(BaseRule, frozen=True):
    """The chooser names an army size from the smallest allowed to 10, and no more than anyone owns."""

    topic = "challenge"

    def step(self, state: DefiState) -> Step:
        most = min(LARGEST_ARMY, *[len(state.collections[seat]) for seat in state.seats])
        sizes = range(state.options.smallest, most + 1)
        return Choice(self.seat, [SizeChosen(self.seat, size) for size in sizes])

    def apply(self, state: DefiState, event: SizeChosen) -> Rule:
        state.size = event.cards
        state.throws = ()
        return Enlist(self.seat)


# Armies and prisoners


class Enlist(BaseRule, frozen=True):
    """Each in turn picks an army from their own fighters, in secret."""

    topic = "army"

    def step(self, state: DefiState) -> Step:
        seat = self.seat
        return Choice(seat, [Enlisted(seat, card) for card in dict.fromkeys(state.reserve(seat))])

    def choices_in_run(self, state: DefiPosition) -> int:
        return state.size - len(state.hands[self.seat])

    def is_forced(self, state: DefiPosition, *, in_public: bool) -> bool:
        all_must_go = len(state.collections[self.seat]) == state.size
        return all_must_go or (not in_public and len(set(state.reserve(self.seat))) == 1)

    def why_forced(self, state: DefiPosition) -> Message:
        return Message(
            "{player} has only one possible army of {size}, so it goes straight to battle.",
            player=state.names[self.seat],
            size=state.size,
        )

    def apply(self, state: DefiState, event: Enlisted) -> Rule:
        army = state.hands[self.seat]
        army.append(event.card)
        if len(army) < state.size:
            return self
        if self.seat != state.seats[-1]:
            return Enlist(state.after(self.seat))
        return DrawPrisoner(state.seats[0])


class DrawPrisoner(BaseRule, frozen=True):
    """Each draws a prisoner, blind, from the army of the next seat."""

    topic = "prisoner"

    def step(self, state: DefiState) -> Step:
        return Chance(PrisonerDrawn, self.seat, state.hands[state.after(self.seat)])

    def draws_ahead(self, state: DefiState) -> int:
        return len(state.seats) - state.seats.index(self.seat)

    def apply(self, state: DefiState, event: PrisonerDrawn) -> Rule:
        owner = state.after(self.seat)
        state.hands[owner].remove(event.card)
        state.prisoners += (Prisoner(event.card, owner, self.seat),)
        turn_face_up(state, owner, event.card)
        if self.seat != state.seats[-1]:
            return DrawPrisoner(owner)
        if state.options.prisoners_fight:
            for card, _, captor in state.prisoners:
                state.hands[captor].append(card)
                state.pressed[captor] = card
        return PlayCard(state.seats[0])


def turn_face_up(state: DefiState, owner: int, card: str) -> None:
    """Everyone remembers a card. Copies look the same, so a second is known only once both have shown."""
    state.shown[owner] += (card,)
    known = state.known[owner]
    if card not in known or known.count(card) < state.shown[owner].count(card):
        state.known[owner] += (card,)


# Tricks


class PlayCard(BaseRule, frozen=True):
    """The leader plays any card from their hand, then each opponent in turn."""

    topic = "tricks"

    def step(self, state: DefiState) -> Step:
        seat = self.seat
        return Choice(seat, [CardPlayed(seat, card) for card in dict.fromkeys(state.hands[seat])])

    def is_forced(self, state: DefiPosition, *, in_public: bool) -> bool:
        hand = state.hands[self.seat]
        return len(hand if in_public else set(hand)) == 1

    def apply(self, state: DefiState, event: CardPlayed) -> Rule:
        seat = self.seat
        if state.taken:
            clear_the_table(state)
        state.hands[seat].remove(event.card)
        state.trick += (event,)
        if state.pressed[seat] == event.card:  # A prisoner, whom all have seen already.
            state.pressed[seat] = None
        else:
            turn_face_up(state, seat, event.card)
        if len(state.trick) < len(state.seats):
            return PlayCard(state.after(seat))
        return offer_rolls(state, may_roll(state))


def clear_the_table(state: DefiState) -> None:
    state.trick, state.rolls, state.throws, state.taken = (), (), (), None


def may_roll(view: DefiPosition) -> tuple[int, ...]:
    """Whose die symbol counts, from the leader on: not one that can't succeed, or can't matter."""
    able: tuple[int, ...] = ()
    for play in view.trick:
        if view.pack.cards[play.card].die and (mark := view.mark(play.seat)) <= Rolled.faces[-1]:
            able += (play.seat,)
            highest_anyway = view.force[play.card] > mark
    return () if len(able) == 1 and highest_anyway else able


def offer_rolls(state: DefiState, queue: tuple[int, ...]) -> Rule:
    return OfferRoll(queue[0], queue[1:]) if queue else settle_trick(state)


class OfferRoll(BaseRule, frozen=True):
    """Once all have played, a card with the die symbol gives its player the right to roll."""

    topic = "die_symbol"
    queue: tuple[int, ...]

    def step(self, state: DefiState) -> Step:
        return Choice(self.seat, [RollAccepted(self.seat), RollDeclined(self.seat)])

    def is_forced(self, state: DefiPosition, *, in_public: bool) -> bool:
        return state.mark(self.seat) <= Rolled.faces[0]

    def why_forced(self, state: DefiPosition) -> Message:
        return Message("It can't miss, so there was no need to ask.")

    def apply(self, state: DefiState, event: RollAccepted | RollDeclined) -> Rule:
        if type(event) is RollAccepted:
            return RollForTrick(self.seat, self.queue)
        return offer_rolls(state, self.queue)


class RollForTrick(BaseRule, frozen=True):
    """The die is rolled once, to reach the highest Force among the other cards."""

    topic = "die_symbol"
    is_chosen_throw = True
    queue: tuple[int, ...]

    def step(self, state: DefiState) -> Step:
        return Chance(Rolled, self.seat, Rolled.faces)

    def apply(self, state: DefiState, event: Rolled) -> Rule:
        state.rolls += (event,)
        return offer_rolls(state, self.queue)


def winning(view: DefiPosition) -> tuple[tuple[int, ...], Means]:
    """Who is ahead in the trick: the highest successful roll, or else the highest Force."""
    scores: dict[int, int] = {}
    for roll in view.rolls:
        if roll.value >= view.mark(roll.seat):
            scores[roll.seat] = roll.value
    if scores:
        return highest(scores), "die"
    for play in view.trick:
        scores[play.seat] = view.force[play.card]
    return highest(scores), "force"


def settle_trick(state: DefiState) -> Rule:
    """Those who are tied roll off."""
    tied, means = winning(state)
    if len(tied) == 1:
        return TakeTrick(tied[0], means)
    if means == "force" and state.options.everyone_rolls:
        tied = state.clockwise(state.trick[0].seat)
    return roll_off(tied, Rolled, TakeTrick(WINNER, "roll_off"))


class TakeTrick(BaseRule, frozen=True):
    """The best successful roll, or else the highest Force, takes the cards' BN points and leads next."""

    topic = "tricks"
    means: Means

    def step(self, state: DefiState) -> Step:
        cards, points = state.pack.cards, 0
        for play in state.trick:
            points += cards[play.card].bn
        return Consequence(TrickWon(self.seat, points, self.means))

    def apply(self, state: DefiState, event: TrickWon) -> Rule:
        state.points[self.seat] += event.points
        state.tricks += 1
        state.taken = event
        return PlayCard(self.seat) if state.hands[self.seat] else count_points(state)


# The count


def count_points(state: DefiState) -> Rule:
    """Each adds up their BN points, and those who are tied roll off."""
    tied = highest({seat: state.points[seat] for seat in state.seats})
    if len(tied) > 1 and state.options.everyone_rolls:
        tied = state.seats
    return roll_off(tied, Rolled, TakePrisoners(WINNER))


class TakePrisoners(BaseRule, frozen=True):
    """The most BN points win all the prisoners. Every other card goes back to its owner."""

    topic = "count"

    def step(self, state: DefiState) -> Step:
        return Consequence(BattleWon(self.seat, state.points[self.seat]))

    def apply(self, state: DefiState, event: BattleWon) -> Rule:
        victor = state.victor = self.seat
        for card, owner, _ in state.prisoners:
            state.totals[owner] += state.points[owner]
            if owner != victor:
                state.collections[owner].remove(card)
                state.known[owner] = tuple(without(state.known[owner], [card]))
                state.gains[owner] -= 1
                state.collections[victor].append(card)
                state.known[victor] += (card,)
                state.gains[victor] += 1
        return after_battle(state)


# Campaigns


def after_battle(state: DefiState) -> Rule:
    """The game goes on to its last battle, while two can fight. Then the greatest gain wins."""
    if state.options.battles > 1:
        for seat in state.seats:
            if len(state.collections[seat]) < FEWEST_FIGHTERS:
                return KnockOut(seat)
    if state.battle < state.options.battles and len(state.seats) > 1:
        return BeginBattle(0)
    standings = {seat: (state.gains[seat], state.totals[seat]) for seat in state.seats}
    return roll_off(highest(standings), Rolled, Win(WINNER))


class KnockOut(BaseRule, frozen=True):
    """In a campaign, a player with under 4 fighters is out, planets and all."""

    topic = "options"

    def step(self, state: DefiState) -> Step:
        return Consequence(KnockedOut(self.seat))

    def apply(self, state: DefiState, event: KnockedOut) -> Rule:
        state.seats = tuple([seat for seat in state.seats if seat != self.seat])
        return after_battle(state)
