"""The cards of Le défi du Jedi."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from holotable_core.engine.errors import Problem
from holotable_core.engine.events import StrictStruct
from holotable_core.engine.messages import Message, either, plural, sentences
from holotable_core.engine.pack import Pack, repeated_names
from holotable_core.engine.text import Name, nearest, normalized, quoted

SEATS = range(2, 7)
FEWEST_FIGHTERS = 4  # That a player must own. By default it is also the smallest army.
LARGEST_ARMY = 10
MAX_PLANETS = 12
MAX_FIGHTERS = 500
# The name of every pack that is made from a sheet. It is stored in English, since albums go by it.
MY_CARDS = Message("My cards")

FORCE = range(10)
BN_POINTS = range(100)
COPIES = range(1, 21)

Family = Literal["rebel", "empire", "lightsaber"]


class Fighter(StrictStruct, frozen=True):
    name: Name
    family: Family
    bn: Annotated[int, Meta(ge=BN_POINTS[0], le=BN_POINTS[-1])]
    force: dict[Name, Annotated[int, Meta(ge=FORCE[0], le=FORCE[-1])]]
    die: bool = False
    copies: Annotated[int, Meta(ge=COPIES[0], le=COPIES[-1])] = 1

    def worth(self, planet: str) -> float:
        """Its use to an army there, in Force. BN points are a burden to one that may lose them."""
        force = self.force[planet]
        return force + 4 * self.die + 0.1 * self.bn * (force - 6)


class DefiPack(Pack, frozen=True):
    OURS = frozenset({"a796f4227afc9431"})

    planets: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_PLANETS)]
    fighters: Annotated[tuple[Fighter, ...], Meta(max_length=MAX_FIGHTERS)]

    @cached_property
    def cards(self) -> dict[str, Fighter]:
        return {fighter.name: fighter for fighter in self.fighters}

    @cached_property
    def deck(self) -> tuple[str, ...]:
        """Every copy of every fighter, in the order of the pack."""
        return tuple(fighter.name for fighter in self.fighters for _ in range(fighter.copies))

    @cached_property
    def force_on(self) -> dict[str, dict[str, int]]:
        """Force by planet, then by fighter."""
        return {planet: {each.name: each.force[planet] for each in self.fighters} for planet in self.planets}

    @cached_property
    def mean_force(self) -> dict[str, float]:
        return {planet: sum(force.values()) / len(force) for planet, force in self.force_on.items()}

    @cached_property
    def most_points(self) -> int:
        return max(fighter.bn for fighter in self.fighters)

    @cached_property
    def worth_on(self) -> dict[str, dict[str, float]]:
        """Each fighter's use to an army, by planet."""
        return {planet: {each.name: each.worth(planet) for each in self.fighters} for planet in self.planets}

    @cached_property
    def _places(self) -> dict[str, int]:
        """Where in the deck each fighter's first copy is."""
        starts = accumulate([fighter.copies for fighter in self.fighters], initial=0)
        return dict(zip(self.cards, starts, strict=False))

    def deck_without(self, cards: Iterable[str]) -> list[str]:
        """It goes by their places, since a deck may have thousands."""
        left = list(self.deck)
        for card in sorted(cards, key=self._places.__getitem__, reverse=True):
            if left[(place := self._places[card]) : place + 1] == [card]:
                del left[place]
        return left

    def shown(self, text: str) -> str:
        return MY_CARDS if text == self.name == MY_CARDS else super().shown(text)

    def texts(self) -> Iterator[str]:
        yield from (self.name, *self.collectable())

    def collectable(self) -> tuple[str, ...]:
        return (*self.cards, *self.planets)

    def collection_problems(self, cards: Sequence[str]) -> Iterator[Problem]:
        if (fighters := sum(card in self.cards for card in cards)) < FEWEST_FIGHTERS:
            yield Problem(
                Message("fighters"),
                Message(
                    "a player needs {least}, and the list has {number}. Add more.",
                    least=FEWEST_FIGHTERS,
                    number=fighters,
                ),
            )

    def largest_table(self, options: dict[str, int | str]) -> int:
        return min(SEATS[-1], len(self.deck) // int(options["cards"]))

    def tidied(self) -> Self:
        planets = {normalized(planet): planet for planet in self.planets}

        def tidy(fighter: Fighter) -> Fighter:
            force = {
                planets.get(normalized(planet), planet): stars for planet, stars in fighter.force.items()
            }
            return replace(fighter, force=force) if len(force) == len(fighter.force) else fighter

        return replace(self, fighters=tuple(map(tidy, self.fighters)))

    def problems(self) -> Iterator[Problem]:
        yield from repeated_names(
            Message("planets and fighters"), [*self.planets, *(f.name for f in self.fighters)]
        )
        for fighter in self.fighters:
            yield from self._force_problems(fighter)
        yield from self.deal_problems()

    def deal_problems(self) -> Iterator[Problem]:
        if len(self.deck) < (needed := SEATS[0] * FEWEST_FIGHTERS):
            advice = plural(
                "{count} card can't be dealt to two players, who need {needed}. "
                "Add fighters, or copies of them.",
                "{count} cards can't be dealt to two players, who need {needed}. "
                "Add fighters, or copies of them.",
                len(self.deck),
                needed=needed,
            )
            yield Problem(Message("fighters"), advice)

    def _force_problems(self, fighter: Fighter) -> Iterator[Problem]:
        place = Message("fighter {name}, force", name=quoted(fighter.name))
        missing = [planet for planet in self.planets if planet not in fighter.force]
        for planet in fighter.force:
            if planet not in self.planets:
                fault = Message("{name} is not one of the planets.", name=quoted(planet))
                advice = Message("Remove it, or add it to planets.")
                if meant := nearest(planet, missing):
                    missing.remove(meant)  # One typing mistake is one problem.
                    advice = Message("Did you mean {name}?", name=quoted(meant))
                yield Problem(place, sentences(fault, advice))
        if missing:
            advice = Message(
                "there is no Force on {planets}. Add one from {least} to {most}.",
                planets=either([quoted(planet) for planet in missing]),
                least=FORCE[0],
                most=FORCE[-1],
            )
            yield Problem(place, advice)
