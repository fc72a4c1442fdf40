"""Charts drawn in text: with blocks and lines on a terminal that has them, and otherwise in ASCII."""

import sys
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from math import fsum

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.names import shown_name
from holotable_play.words.audit import counts
from holotable_replays.auditing.dice import Dice, Throws
from holotable_tui.cli.output import (
    ACCENT,
    FAINT,
    STRONG,
    Part,
    columns,
    heading,
    number,
    percent,
    say,
    say_about,
    seat_style,
    width,
)
from holotable_tui.drawing.words import shorten
from holotable_tui.language import translated

_BAR = 14


def _glyphs(drawn: str, plain: str) -> str:
    return drawn if sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf") else plain


def bar(share: float, length: int) -> str:
    return _glyphs("━", "=") * round(share * length)


def print_dice(title: Message, dice: Dice, *, together: bool, plain: bool) -> None:
    """A chart for each player, or for all of them together, and every verdict. `plain` has no charts."""
    heading(title)
    say(dice.verdict, indent=2)
    names = dict.fromkeys(throws.name for throws in dice.players)
    styles = {name: f"{STRONG} {seat_style(seat)}" for seat, name in enumerate(names)}
    charted = () if plain else dice.everyone if together else dice.players
    abreast = max(1, (width() - 4) // (_BAR + 10))
    for first in range(0, len(charted), abreast):
        say()
        _print_faces(charted[first : first + abreast], {} if together else styles)
    if charted:
        legend = Message("{mark} marks the count that is expected for each face.", mark=_glyphs("│", "|"))
        say((legend, FAINT), indent=6)
        say()
    for throws in dice.players:
        verdict = sentences(throws.verdict, counts(throws) if plain else None)
        say_about(shown_name(throws.name), styles[throws.name], verdict)


def _print_faces(charted: Sequence[Throws], styles: dict[str, str]) -> None:
    header: list[Part] = [""]
    faces = max(len(throws.counts) for throws in charted)
    rows: list[list[Part]] = [[(f"{face:2}", FAINT)] for face in range(1, faces + 1)]
    for throws in charted:
        name = shorten(shown_name(throws.name), _BAR) if styles else throws.label
        style = styles.get(throws.name, "")
        header += [(name, style or STRONG), "", ""]
        for row, count in zip_longest(rows, throws.counts):
            row += ["", "", ""] if count is None else [(_face_bar(throws, count), style), number(count), ""]
    columns([header, *rows], right=range(2, len(header), 3), indent=2)


def _face_bar(throws: Throws, count: int) -> str:
    line, crossed, clear = list(_glyphs("━┿│", "=+|"))
    scale = _BAR / max(throws.counts)
    length, mark = round(count * scale), max(1, round(throws.expected * scale))
    drawn = (line * length).ljust(_BAR)
    return drawn[: mark - 1] + (crossed if length >= mark else clear) + drawn[mark:]


def print_chances(chances: Sequence[float], records: Sequence[int], style: str, height: int) -> None:
    """A chance through a game, as an area over the numbers of its records."""
    length = max(10, width() - len(translated(percent(1))) - 6)
    starts = [column * len(chances) // length for column in range(length + 1)]
    spans = [chances[start : max(end, start + 1)] for start, end in pairwise(starts)]
    ticks = "".join(f"{records[starts[column]]:<10}" for column in range(0, length - 5, 10))
    rows = _area([fsum(span) / len(span) for span in spans], 1, style, height)
    columns([*rows, ["", (ticks.rstrip(), FAINT)]], indent=2, gap="")


def print_losses(losses: Sequence[float], *, plain: bool) -> None:
    """A bar for each of the latest games that fit. `plain` gives the last few figures."""
    if plain:
        say(
            Message("The latest, oldest first: {losses}.", losses=tuple(map(percent, losses[-10:]))), indent=4
        )
    elif top := max(shown := losses[-max(1, (width() - 12) // 3) :]):
        columns(_area([each for loss in shown for each in (loss, loss, 0)], top, ACCENT, 3), indent=4, gap="")


def _area(values: Sequence[float], top: float, style: str, height: int) -> list[list[Part]]:
    levels, edge = _glyphs(" ▁▂▃▄▅▆▇█", " ..::::##"), _glyphs("│", "|")
    labels = {height - 1: translated(percent(top)), 0: translated(percent(0))}
    axis = len(labels[height - 1])
    rows: list[list[Part]] = []
    for row in reversed(range(height)):
        area = "".join(levels[round(8 * min(1, max(0, height * each / top - row)))] for each in values)
        rows.append([(f"{labels.get(row, ''):>{axis}} {edge}", FAINT), (area.rstrip(), style)])
    return rows
