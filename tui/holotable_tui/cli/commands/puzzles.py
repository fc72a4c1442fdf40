import sys
from pathlib import Path

from holotable_core.engine.messages import Message
from holotable_replays.analysis.puzzles import examples as example_sources
from holotable_replays.analysis.puzzles import own_games, puzzles_in
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import notice, print_json
from holotable_tui.cli.progress import progress_bar
from holotable_tui.cli.streams import need_terminal


@declare.command(
    "puzzles",
    help=Message("Solve puzzles made from your own mistakes."),
    epilog=examples("puzzles", "puzzles club/ --json"),
)
@parameters.folder
@parameters.as_json
def command(folder: Path | None, as_json: bool) -> None:
    if not as_json:
        need_terminal(Message("Add --json to list the puzzles."))
        from holotable_tui.launch import open_puzzles

        sys.exit(open_puzzles(folder))
    sources = own_games(folder)
    if folder and not sources:
        notice(Message("This folder has no finished game that a person played."))
    with progress_bar(Message("Looking for puzzles"), counted=False) as progress:
        found = list(puzzles_in(sources if sources or folder else example_sources(), progress))
    print_json([puzzle.as_json() for puzzle in found])
