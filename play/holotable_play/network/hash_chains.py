"""The links of shared dice: a guest's chain, and those that have reached the host."""

from holotable_core.engine.events import LinksReleased
from holotable_core.engine.shared_dice import SharedDice, link_before
from holotable_core.engine.steps import Chance
from holotable_core.engine.table import Table
from holotable_play.network.messages import MOST_CHAIN_LINKS, ChainLinks, Claim

CHAIN_LENGTH = 2**17  # A draw and its link take over 128 bytes, so the largest log has fewer.


class WrongChainLinkError(Exception):
    """They are not the guest's next links, or no draw calls for them."""


def batch_size(table: Table) -> int:
    """How many links each guest releases now. With only part of a batch, a host could pick among outcomes."""
    is_due = isinstance(table.step, Chance)
    return min(MOST_CHAIN_LINKS, table.state.rule.draws_ahead(table.state)) if is_due else 0


class Chain:
    """A guest's links, in the order of their release. All follow from the secret, which is never sent."""

    def __init__(self, secret: str) -> None:
        links = [link_before(f"chain:{secret}")]
        for _ in range(CHAIN_LENGTH):
            links.append(link_before(links[-1]))
        self.claim = Claim(links.pop(), link_before(f"key:{secret}"))
        self.links = links[::-1]


class HeldChainLinks:
    """Links that wait at the host until every guest's have come, so that a draw needs one record of them."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._held: dict[int, tuple[str, ...]] = {}

    @property
    def _dice(self) -> SharedDice:
        assert isinstance(self._table.source, SharedDice), "Only a game with guests is sent any."
        return self._table.source

    def add(self, seat: int | None, message: ChainLinks) -> bool:
        """Whether any is new. Some may be on record already, or their seat may just have gone to a bot."""
        if seat is None or seat not in self._dice.guests:
            return False
        recorded, batch = len(self._dice.links[seat]), batch_size(self._table)
        links = message.links[max(0, recorded - message.first) :]
        is_uncalled_for = bool(links) and not (len(links) == batch and seat in self._dice.awaited)
        if message.first > recorded or is_uncalled_for or not self._dice.continues(seat, links):
            raise WrongChainLinkError
        if is_new := len(links) > len(self._held.get(seat, ())):
            self._held[seat] = links
        return is_new

    def lacks(self, seat: int) -> bool:
        return seat not in self._held

    @property
    def complete_a_draw(self) -> bool:
        return bool(self._dice.awaited) and not any(map(self.lacks, self._dice.awaited))

    def record(self) -> LinksReleased | None:
        held, seats = self._held, range(len(self._table.bots))
        return LinksReleased(tuple([held.get(seat, ()) for seat in seats])) if held else None

    def clear(self) -> None:
        self._held = {}
