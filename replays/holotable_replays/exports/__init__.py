"""A game as a file to pass on. All but the log itself keep an unfinished game's secrets."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from holotable_core.language.catalogues import ENGLISH
from holotable_replays.exports.destination import write_export
from holotable_replays.exports.markdown import as_markdown
from holotable_replays.exports.page import as_page
from holotable_replays.exports.sheet import as_sheet
from holotable_replays.playback.timeline import Timeline

_WRITERS: dict[str, Callable[[Timeline, str, str], bytes]] = {
    "jsonl": lambda timeline, *_: timeline.log.clean(),
    # Excel needs the byte order mark to read accents.
    "csv": lambda timeline, language, separator: as_sheet(timeline, language, separator).encode("utf-8-sig"),
    "md": lambda timeline, language, _: as_markdown(timeline, language).encode(),
    "html": lambda timeline, language, _: as_page(timeline, language).encode(),
}
FORMATS = tuple(_WRITERS)


def exported(timeline: Timeline, format: str, separator: str = ",", language: str = ENGLISH) -> bytes:
    """A damaged log is refused: its valid part alone would look like the whole game."""
    timeline.check_valid()
    if format == "jsonl":
        timeline.log.check_not_sealed()
    return _WRITERS[format](timeline, language, separator)


def export(
    timeline: Timeline, format: str, path: str | PathLike[str], separator: str = ",", language: str = ENGLISH
) -> None:
    """Write the game in one of `FORMATS`. Raises `OccupiedError` if that would replace another file."""
    write_export(Path(path), exported(timeline, format, separator, language), timeline.log.path)
