"""SAVE on the command line: finding one, naming one in a command, and completing one."""

import os
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from holotable_replays.examples import example_games
from holotable_saves.errors import FileError
from holotable_saves.library import saved_games
from holotable_tui.cli.paths import expanded, one_path
from holotable_tui.cli.streams import as_typed
from holotable_tui.language import translated


def paths_or_title(text: str) -> list[str]:
    """A title may contain characters that a path would have expanded."""
    return [path for path in expanded(text) if os.path.lexists(path)] or [text]


def find_save(text: str) -> Path:
    """A file or a saved game, and failing those an example."""
    if paths_or_title(text) != [text]:
        text = one_path(text)
    try:
        return saved_games.find(text if os.path.exists(text) else as_typed(text))  # noqa: PTH110 - Path's can raise
    except FileError:
        for example in example_games():
            if example.name == text.lower():
                return example.path
        raise


def name_of(path: Path) -> str:
    """A save as it would be typed in a command."""
    examples = {example.path: example.name for example in example_games()}
    return examples.get(path) or saved_games.name_in_command(path)


def complete_save(context: click.Context, parameter: click.Parameter, start: str) -> list[CompletionItem]:
    """The ids and examples that start so, or else files."""
    titles: dict[str, str] = {example.name: example.title for example in example_games()}
    titles |= {save.id: save.title for save in saved_games.each_save() if save.id.isprintable()}
    found = [
        CompletionItem(name, help=translated(title))
        for name, title in titles.items()
        if name.startswith(start)
    ]
    return found or [CompletionItem(start, type="file")]
