"""Where `--output` sends a command's result."""

from pathlib import Path

from holotable_core.engine.messages import Message, sentences
from holotable_replays.exports.destination import OccupiedError, write_export
from holotable_saves.errors import SaveError
from holotable_tui.cli.output import print_file, tell


def deliver(content: bytes, output: Path, source: Path | None = None, *, force: bool) -> None:
    """To standard output for `-`, or else to a file, which is never the `source` that it was made from."""
    if output == Path("-"):
        print_file(content)
        return
    try:
        write_export(output, content, source, replace=force)
    except OccupiedError as error:
        advice = Message("Nothing was written. Name another file, or add --force to replace this one.")
        raise SaveError(sentences(error.message, advice)) from None
    tell(Message("Wrote {path}", path=str(output)))
