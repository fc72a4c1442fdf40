"""Every draw comes from the seed by SHA-256, so that anyone can check one with `sha256sum`."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

Random = Callable[[], float]
"""A stream of numbers from 0 up to 1, for bots and search. It never decides a roll."""


def draw_text(seed: str, number: int) -> str:
    return f"chance:{number}:{seed}"


def digest(text: str) -> int:
    """The first 8 bytes of the text's SHA-256, big-endian."""
    return int.from_bytes(sha256(text.encode()).digest()[:8])


def draw(seed: str, number: int, outcomes: int) -> int:
    """Which of so many equally likely outcomes the seed's draw of this number picks."""
    return digest(draw_text(seed, number)) % outcomes


def seed_fingerprint(seed: str) -> str:
    """Shown during play in place of the seed, which can be checked against it at the end."""
    return f"{digest(f'seed:{seed}'):016x}"


def pick(among: Sequence[T], random: Random) -> T:
    return among[int(random() * len(among))]
