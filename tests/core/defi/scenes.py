"""Games of Le défi du Jedi with their cards and rolls laid on."""

from holotable_core import new_table
from holotable_core.defi import events
from holotable_core.defi.pack import DefiPack, Fighter
from holotable_core.defi.story import tell
from holotable_core.engine.events import Player, Rolled
from holotable_core.engine.steps import Choice, Consequence

NAMES = ["Ana", "Ben", "Cleo", "Dan", "Eve", "Finn"]

# A card is named for its Force, with `d` for the die symbol. It is worth as many BN points.
CARDS = [
    Fighter(f"{force}{mark}", "rebel", force, {"Hoth": force, "Endor": 0, "Bespin": 0}, die=bool(mark))
    for force in range(10)
    for mark in ("", "d")
]
PACK = DefiPack("Numbers", ("Hoth", "Endor", "Bespin"), tuple(CARDS))


class Scene:
    """A game whose chance is dictated. Each event must be one that the rules allow."""

    def __init__(self, *collections, **options):
        players = [
            Player(name, collection=tuple(cards.split()))
            for name, cards in zip(NAMES, collections, strict=False)
        ]
        self.state = new_table("defi", players, seed="any", options=options, pack=PACK).state
        self.events = []
        self.lines = []
        self.play()

    @property
    def step(self):
        return self.state.step()

    def play(self, *script):
        for event in script:
            step = self.step
            allowed = (
                step.options if isinstance(step, Choice) else [step.kind(step.seat, v) for v in step.among]
            )
            assert event in allowed
            self._apply(event)
        self._settle()
        return self

    def roll(self, *values):
        """Rolls by whoever is due, who accept any roll that is offered."""
        for value in values:
            if isinstance(self.step, Choice):
                self.play(events.RollAccepted(self.step.seat))
            self.play(Rolled(self.step.seat, value))
        return self

    def muster(self, size=4):
        """The first seat chooses. Each army is the front of its collection, and loses its first card."""
        seats = self.state.seats
        self.roll(6, *[1] * (len(seats) - 1))
        self.play(events.PlanetChosen(seats[0], "Hoth"), events.SizeChosen(seats[0], size))
        for seat in seats:
            self.play(*[events.Enlisted(seat, card) for card in self.state.collections[seat][:size]])
        for seat in seats:
            self.play(events.PrisonerDrawn(seat, self.step.among[0]))
        return self

    def trick(self, cards):
        for card in cards.split():
            self.play(events.CardPlayed(self.step.seat, card))
        return self

    def last(self, kind):
        return next((event for event in reversed(self.events) if type(event) is kind), None)

    def _apply(self, event):
        before = self.state.view(())
        self.state.apply(event)
        if event.seen_by(()):
            self.lines.append(tell(before, event, self.state.view(())))
        self.events.append(event)
        self._settle()

    def _settle(self):
        if isinstance(step := self.step, Consequence):
            self._apply(step.event)


def trick(cards, **options):
    return Scene(*[f"0 {card} 0 0" for card in cards.split()], **options).muster().trick(cards)


def sweep(scene):
    """The first seat takes every trick of a battle."""
    scene.muster()
    for _ in range(3):
        scene.trick(" ".join(scene.state.hands[seat][0] for seat in scene.state.seats))
    return scene
