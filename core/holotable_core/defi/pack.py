"""The cards of Le défi du Jedi."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from holotable_core.engine.errors import Problem
from holotable_core.engine.events import Fixed
from holotable_core.engine.pack import Pack, repeated_names
from holotable_core.engine.text import Name, counted, nearest, quoted

SEATS = range(2, 7)
SMALLEST_ARMY = 4
LARGEST_ARMY = 10

Family = Literal["rebel", "empire", "lightsaber"]


class Fighter(Fixed, frozen=True):
    name: Name
    family: Family
    bn: Annotated[int, Meta(ge=0, le=99)]
    force: dict[Name, Annotated[int, Meta(ge=0, le=9)]]
    die: bool = False
    copies: Annotated[int, Meta(ge=1, le=20)] = 1


class DefiPack(Pack, frozen=True):
    planets: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=12)]
    fighters: Annotated[tuple[Fighter, ...], Meta(max_length=500)]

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

    def collectable(self) -> tuple[str, ...]:
        return (*self.cards, *self.planets)

    def largest_table(self, options: dict[str, int | str]) -> int:
        return min(SEATS[-1], len(self.deck) // int(options["cards"]))

    def problems(self) -> Iterator[Problem]:
        yield from repeated_names("planets and fighters", [*self.planets, *(f.name for f in self.fighters)])
        for fighter in self.fighters:
            yield from self._force_problems(fighter)
        if len(self.deck) < (needed := SEATS[0] * SMALLEST_ARMY):
            advice = f"{counted(len(self.deck), 'card')} can't be dealt to two players, who need {needed}."
            yield Problem("fighters", f"{advice} Add fighters, or copies of them.")

    def _force_problems(self, fighter: Fighter) -> Iterator[Problem]:
        place = f"fighter {quoted(fighter.name)}, force"
        for planet in fighter.force:
            if planet not in self.planets:
                meant = nearest(planet, self.planets)
                advice = f"Did you mean {quoted(meant)}?" if meant else "Remove it, or add it to planets."
                yield Problem(place, f"{quoted(planet)} is not one of the planets. {advice}")
        for planet in self.planets:
            if planet not in fighter.force:
                yield Problem(place, f"there is no Force on {quoted(planet)}. Add one from 0 to 9.")
