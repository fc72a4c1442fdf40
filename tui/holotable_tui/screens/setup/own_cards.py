"""Asking for a pack or a collection, and then about whatever its sheet leaves in doubt."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import printable, quoted
from holotable_saves.packs.collections import read_collection_with_note
from holotable_saves.packs.grids import WhichTabError
from holotable_saves.packs.pack_files import read_pack_with_note
from holotable_saves.packs.sheets import WhichPlanetsError
from holotable_tui.language import translated
from holotable_tui.screens.base_app import BaseApp

_LONGEST_NOTICE = 220  # Characters. In the smallest window, more would crowd the screen or be cut off.

_Step = Callable[[], object]
"""What comes next, once the box that is open has closed."""


class PackFile(NamedTuple):
    """With the answers about its sheet. The built-in pack has no path."""

    path: str = ""
    tab: str = ""
    planets: tuple[str, ...] | None = None


def ask_pack(
    app: BaseApp,
    title: str,
    text: str,
    game: Game | None,
    then: Callable[[Pack, PackFile], None],
    value: str = "",
) -> None:
    """With a `game`, an empty answer is its built-in pack."""

    def read(file: PackFile) -> _Step:
        if game and not file.path:
            return partial(then, game.pack, file)
        try:
            pack, note = read_pack_with_note(Path(file.path), game, file.tab, file.planets)
        except WhichTabError as error:
            return partial(_ask_tab, app, title, error.tabs, lambda tab: read(file._replace(tab=tab)))
        except WhichPlanetsError as error:
            return partial(ask_planets, file, error.known, error.doubtful)
        return partial(_show, app, title, note, partial(then, pack, file))

    def ask_planets(file: PackFile, planets: list[str], doubtful: list[str]) -> None:
        if not doubtful:
            with app.reporting(title):
                read(file._replace(planets=tuple(planets)))()
            return
        heading, *rest = doubtful
        app.menu(
            title,
            Message(
                "Is the column {heading} a planet, with each fighter's Force there?", heading=quoted(heading)
            ),
            [
                (Message("Yes, it is a planet"), partial(ask_planets, file, [*planets, heading], rest)),
                (Message("No, ignore it"), partial(ask_planets, file, planets, rest)),
            ],
        )

    app.question(title, text, lambda path: read(PackFile(path)), value, path=True, then=lambda step: step())


def ask_collection(
    app: BaseApp,
    title: str,
    text: str,
    pack: Pack,
    then: Callable[[tuple[str, ...], str], None],
    value: str = "",
    *,
    optional: bool = False,
) -> None:
    """`then` gets the cards, and their file with any tab that was chosen."""

    def read(file: str) -> _Step:
        if optional and not file:
            return partial(then, (), file)
        try:
            cards, note = read_collection_with_note(file, pack)
        except WhichTabError as error:
            return partial(_ask_tab, app, title, error.tabs, lambda tab: read(f"{file}#{tab}"))
        return partial(_show, app, title, note, partial(then, cards, file))

    app.question(title, text, read, value, path=True, then=lambda step: step())


def _ask_tab(app: BaseApp, title: str, tabs: list[str], read: Callable[[str], _Step]) -> None:
    def choose(tab: str) -> None:
        with app.reporting(title):
            read(tab)()

    app.menu(
        title, Message("Which tab has the cards?"), [(printable(tab), partial(choose, tab)) for tab in tabs]
    )


def _show(app: BaseApp, title: str, note: Message, then: _Step) -> None:
    if len(translated(note)) > _LONGEST_NOTICE:
        app.menu(title, note, [(Message("OK"), then)])
    else:
        app.tell(note)
        then()
