"""Where `--output` sends a command's result."""

from pathlib import Path

from holotable_core.engine.messages import Message
from holotable_replays.exports.destination import write_export
from holotable_tui.cli.output import print_file, tell


def deliver(content: bytes, output: Path, source: Path | None = None) -> None:
    """To standard output for `-`, or else to a file, which is never the `source` that it was made from."""
    if output == Path("-"):
        print_file(content)
    else:
        write_export(output, content, source)
        tell(Message("Wrote {path}", path=str(output)))
