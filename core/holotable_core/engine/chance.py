"""Where rolls and draws come from. A seed's come by SHA-256, so anyone can check one with `sha256sum`."""

import copy
from collections.abc import Callable
from hashlib import sha256
from struct import Struct
from typing import Self

from holotable_core.engine.events import Event, Throw
from holotable_core.engine.messages import Message
from holotable_core.engine.steps import Chance

Random = Callable[[], float]
"""A stream of numbers from 0 up to 1, for bots and search. It never decides a roll."""

_FIRST_EIGHT = Struct(">Q").unpack_from


def digest(text: str) -> int:
    """The first 8 bytes of the text's SHA-256, big-endian."""
    number: int = _FIRST_EIGHT(sha256(text.encode()).digest())[0]
    return number


def draw(seed: str, number: int, outcomes: int) -> int:
    """Which of so many equally likely outcomes the seed's draw of this number picks."""
    # `digest(source.text(number))`, written out: this runs for every roll and card.
    picked: int = _FIRST_EIGHT(sha256(f"chance:{number}:{seed}".encode()).digest())[0] % outcomes
    return picked


def seed_commitment(seed: str) -> str:
    return sha256(f"seed:{seed}".encode()).hexdigest()


def seed_fingerprint(seed: str) -> str:
    """Shown during play in place of the seed, which can be checked against it at the end."""
    return seed_commitment(seed)[:16]


class Seeded:
    """The plain source of chance, in which every roll, spin and card comes from the seed. Others build on it.

    A source gives the outcome of each draw, checks one from a log, and is the one place that counts draws.
    `draws` has the number of each draw's record, so draw k is record `draws[k]`.
    """

    def __init__(self, seed: str) -> None:
        self.seed = seed
        self.draws: list[int] = []

    def outcome(self, chance: Chance) -> Event | None:
        """What the next draw makes happen, or None if a person has to say."""
        among = chance.among
        return chance.kind(chance.seat, among[draw(self.seed, len(self.draws), len(among))])

    def allows(self, chance: Chance, event: Event) -> bool:
        """Whether the next draw can be this event."""
        return event == self.outcome(chance)

    def rule(self, chance: Chance) -> Message:
        """What an event that it doesn't allow goes against."""
        return Message(
            "Every roll and draw comes from the seed, and this is draw {draw}.", draw=len(self.draws)
        )

    @property
    def fingerprint(self) -> str:
        return seed_fingerprint(self.seed)

    def text(self, number: int) -> str:
        """What is hashed for the draw of this number."""
        return f"chance:{number}:{self.seed}"

    def is_typed(self, kind: object) -> bool:
        """Whether people type in the events of this class, so that no audit can check their values."""
        return False

    def bot_number(self, count: int, seat: int, events: int) -> float:
        """A bot's random number from 0 up to 1. It is no draw, and tells nothing about any."""
        text = f"bot:{count}:{seat}:{events}:{self.seed}"
        number: int = _FIRST_EIGHT(sha256(text.encode()).digest())[0]
        return (number >> 11) * 2**-53

    def copy(self) -> Self:
        other = copy.copy(self)
        other.draws = self.draws[:]
        return other


class RealDice(Seeded):
    """People roll a real die or spin a real spinner, and type the result. Cards still come from the seed."""

    def outcome(self, chance: Chance) -> Event | None:
        return None if self.is_typed(chance.kind) else super().outcome(chance)

    def allows(self, chance: Chance, event: Event) -> bool:
        return chance.can_give(event) if self.is_typed(chance.kind) else super().allows(chance, event)

    def rule(self, chance: Chance) -> Message:
        if self.is_typed(chance.kind):
            return Message(
                "A roll or spin is a number from {least} to {most}, thrown for the right player.",
                least=chance.among[0],
                most=chance.among[-1],
            )
        return Message("Every card comes from the seed, and this is draw {draw}.", draw=len(self.draws))

    def is_typed(self, kind: object) -> bool:
        return isinstance(kind, type) and issubclass(kind, Throw)
