"""What the engine asks of any game's cards and board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from hashlib import sha256
from typing import ClassVar, Self

import msgspec

from holotable_core.engine.errors import Problem
from holotable_core.engine.events import StrictStruct
from holotable_core.engine.messages import Message
from holotable_core.engine.text import Name, normalized, quoted, quoted_as_shown

_message = cache(Message)  # Only for the texts of our own packs, which every line of a story repeats.


class Pack(StrictStruct, frozen=True, dict=True):
    """A game's cards and numbers. Its types give the limits of each value; `problems` checks the whole."""

    OURS: ClassVar[frozenset[str]] = frozenset()  # The fingerprints of the packs that we translate.

    name: Name

    def shown(self, text: str) -> str:
        """One of the pack's names or stories, for a reader. Someone's own pack is shown as they wrote it."""
        return _message(text) if self._is_ours else text

    @property
    def quoted_name(self) -> Message:
        return quoted_as_shown(self.shown(self.name))

    def texts(self) -> Iterator[str]:
        """All that `shown` may be given."""
        yield self.name

    @cached_property
    def _is_ours(self) -> bool:
        return self.fingerprint() in self.OURS

    def tidied(self) -> Self:
        """The pack that a person meant, where they spelled one name in two ways."""
        return self

    def problems(self) -> Iterator[Problem]:
        """Every reason why no game could be played to its end with this pack."""
        return iter(())

    def largest_table(self, options: dict[str, int | str]) -> int:
        """How many players it can deal to."""
        raise NotImplementedError

    def collectable(self) -> tuple[str, ...]:
        """The names of the cards that a player may own and bring, if this game has such cards."""
        return ()

    def collection_problems(self, cards: Sequence[str]) -> Iterator[Problem]:
        """Every reason why these cards can't take the place of a deal."""
        return iter(())

    def fingerprint(self) -> str:
        return self._fingerprint

    def __hash__(self) -> int:
        return hash(self._fingerprint)

    @cached_property
    def _fingerprint(self) -> str:
        return sha256(msgspec.json.encode(self, order="sorted")).hexdigest()[:16]


def repeated_names(place: str, names: Iterable[str]) -> Iterator[Problem]:
    """Events name cards, so two cards can't have names that are alike."""
    seen: Counter[str] = Counter()
    for name in names:
        key = normalized(name)
        seen[key] += 1
        if not key:
            yield Problem(place, Message("a name is blank. Write one."))
        elif seen[key] == 2:
            advice = Message("{name} appears more than once. Give each its own name.", name=quoted(name))
            yield Problem(place, advice)
