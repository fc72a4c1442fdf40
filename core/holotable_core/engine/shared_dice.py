"""Dice for a game across machines: each draw mixes the host's seed with a link from every guest's hash chain.

The host can't foresee a link, and a guest can't choose one, since each must hash to the one before.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import Self

from holotable_core.engine.chance import Seeded, digest
from holotable_core.engine.events import Event, HandedOver, LinksReleased, Started
from holotable_core.engine.messages import Message
from holotable_core.engine.steps import Chance


def link_before(link: str) -> str:
    return sha256(link.encode()).hexdigest()


class SharedDice(Seeded):
    """`links` has each guest's links so far, by seat, and draw k uses link k of each guest who has one."""

    def __init__(self, started: Started) -> None:
        super().__init__(started.seed)
        self._started = started
        self.links: dict[int, list[str]] = {
            seat: [] for seat, player in enumerate(started.players) if player.chain
        }
        self.guests = started.guests  # Those who still play, and so must add to every draw.

    @property
    def fingerprint(self) -> str:
        return str(self._started.commitment)[:16]

    @property
    def awaited(self) -> list[int]:
        """The guests whose link the next draw still lacks."""
        return [seat for seat in self.guests if len(self.links[seat]) <= len(self.draws)]

    def text(self, number: int) -> str:
        links = [links[number] for links in self.links.values() if number < len(links)]
        return ":".join([super().text(number), *links])

    def outcome(self, chance: Chance) -> Event | None:
        if self.awaited:
            return None
        return chance.kind(chance.seat, chance.among[digest(self.text(len(self.draws))) % len(chance.among)])

    def rule(self, chance: Chance) -> Message:
        return Message(
            "Every roll and draw comes from the seed and a chain link from each guest, "
            "and this is draw {draw}.",
            draw=len(self.draws),
        )

    def continues(self, seat: int, links: Sequence[str]) -> bool:
        """Whether these are the next links of a guest's chain."""
        known = self.links[seat][-1:] or [str(self._started.players[seat].chain)]
        return [*map(link_before, links)] == [*known, *links][:-1]

    def objection(self, released: LinksReleased) -> Message | None:
        # A game that was played on doesn't copy the records that say where a guest left.
        givers = self.links if self._started.parent else self.guests
        given = {seat: links for seat, links in enumerate(released.links) if links}
        if len(released.links) != len(self._started.players) or not given or not set(given) <= set(givers):
            return Message(
                "A record of chain links has a list for each seat, and only guests who play give any."
            )
        for seat, links in given.items():
            if not self.continues(seat, links):
                return Message(
                    "A chain link must hash to the one before it, and {player}'s doesn't.",
                    player=self._started.names[seat],
                )
        return None

    def hear(self, event: Event) -> None:
        """A valid record of the table's."""
        if isinstance(event, LinksReleased):
            for seat, links in self.links.items():
                links += event.links[seat]
        elif isinstance(event, HandedOver):
            self.guests = tuple([seat for seat in self.guests if seat != event.seat])

    def copy(self) -> Self:
        other = super().copy()
        other.links = {seat: links[:] for seat, links in self.links.items()}
        return other
