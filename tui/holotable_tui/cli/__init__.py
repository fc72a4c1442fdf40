"""The `holotable` command. `main` is its entry point; every module below is private."""

from holotable_tui.cli.root import holotable
from holotable_tui.cli.streams import prepare_streams

__all__ = ["main"]


def main() -> None:
    prepare_streams()
    holotable(prog_name="holotable")
