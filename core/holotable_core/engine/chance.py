"""Every draw comes from the seed by SHA-256, so that anyone can check one with `sha256sum`."""

from collections.abc import Callable
from hashlib import sha256
from struct import Struct

Random = Callable[[], float]
"""A stream of numbers from 0 up to 1, for bots and search. It never decides a roll."""

_FIRST_EIGHT = Struct(">Q").unpack_from


def draw_text(seed: str, number: int) -> str:
    return f"chance:{number}:{seed}"


def digest(text: str) -> int:
    """The first 8 bytes of the text's SHA-256, big-endian."""
    number: int = _FIRST_EIGHT(sha256(text.encode()).digest())[0]
    return number


def draw(seed: str, number: int, outcomes: int) -> int:
    """Which of so many equally likely outcomes the seed's draw of this number picks."""
    # `digest`, written out: this runs for every roll and card.
    picked: int = _FIRST_EIGHT(sha256(draw_text(seed, number).encode()).digest())[0] % outcomes
    return picked


def seed_fingerprint(seed: str) -> str:
    """Shown during play in place of the seed, which can be checked against it at the end."""
    return f"{digest(f'seed:{seed}'):016x}"
