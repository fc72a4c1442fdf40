"""Where each line of the home screen leads. Imports wait until then, for a quick first frame."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Player
from holotable_core.engine.pack import Pack
from holotable_replays.auditing.folders import logs_in
from holotable_replays.examples import example_games
from holotable_saves.files.home import LIBRARY
from holotable_saves.library.saved_games import log_files
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.table.game_ui import GameUI

if TYPE_CHECKING:
    from holotable_tui.app import HolotableApp
    from holotable_tui.screens.dialogs import Item


def new_game(app: "HolotableApp", ui: GameUI) -> None:
    from holotable_tui.screens.new_game import NewGameScreen

    app.push_screen(NewGameScreen(ui, app.settings.name))


def learn(app: "HolotableApp") -> None:
    guided: list[Item] = []
    rules: list[Item] = []
    for ui in GAME_UIS.values():
        guided.append((f"{ui.game.title}: a guided game", partial(_guided_game, app, ui)))
        rules.append((f"{ui.game.title}: the rules", partial(app.open_rules, ui.game)))
    text = f"A guided game takes a few minutes, and {app.key_names['choose']} alone will see you through."
    app.menu("How to play", text, guided + rules)


def _guided_game(app: "HolotableApp", ui: GameUI) -> None:
    from holotable_saves.live.new_game import begin_game

    guide, players = ui.guide, (Player(app.settings.name), "bot:padawan")
    with app.reporting("The game can't begin"):
        open_game = begin_game(ui.game, players, seed=guide.seed, options=guide.options, pack=guide.pack())
        app.open_table(open_game)


def saved_games(app: "HolotableApp") -> None:
    from holotable_tui.screens.saves import SavesScreen

    app.push_screen(SavesScreen())


def examples(app: "HolotableApp") -> None:
    items: list[Item] = [(example.title, partial(app.watch_log, example.path)) for example in example_games()]
    text = "{play_pause} plays one. Press {review} for its review, and {audit} for its audit."
    app.menu("Example games", text.format_map(app.key_names), items)


def statistics(app: "HolotableApp") -> None:
    from holotable_tui.screens.statistics import StatisticsScreen

    app.push_screen(StatisticsScreen())


def cards(app: "HolotableApp") -> None:
    from holotable_saves.library.album import Album, albums
    from holotable_saves.packs.pack_files import game_of, read_pack_with_note
    from holotable_tui.screens.cards import AlbumScreen, CardsScreen

    def leaf_through(album: Album) -> None:
        app.push_screen(AlbumScreen(GAME_UIS[game_of(album.pack).name], album))

    def browse(pack: Pack) -> None:
        app.push_screen(CardsScreen(GAME_UIS[game_of(pack).name], pack))

    def read(file: str) -> Pack:
        pack, note = read_pack_with_note(Path(file))
        app.tell(note)
        return pack

    def ask() -> None:
        app.question("A pack", "Which TOML file or spreadsheet?", read, then=browse, path=True)

    items: list[Item] = [(f"{a.name}'s album: {a.pack.name}", partial(leaf_through, a)) for a in albums()]
    for ui in GAME_UIS.values():
        items.append((f"{ui.game.title}: the built-in pack", partial(browse, ui.game.pack)))
    text = "An album has the cards won by playing for keeps. To begin one, choose your seat in a new game."
    app.menu("Cards and albums", text, [*items, ("A pack from a file…", ask)])


def audit(app: "HolotableApp") -> None:
    def ask() -> None:
        app.question("Audit", "Which log, or folder of logs?", _logs_at, then=app.open_audit, path=True)

    saved = [path for _, path in log_files(*LIBRARY)]
    items: list[Item] = [("All saved games", partial(app.open_audit, saved))] if saved else []
    items.append(("A file or a folder…", ask))
    items.append(("The example games", partial(app.open_audit, [each.path for each in example_games()])))
    app.menu("Audit", "An audit checks every record against the rules and the seed.", items)


def _logs_at(name: str) -> list[Path]:
    if not os.path.isdir(name):  # noqa: PTH112 - Path's raises on a name that is too long
        return [Path(name)]
    if logs := logs_in(Path(name)):
        return logs
    raise HolotableError("That folder holds no .jsonl file. Name another.")


def settings(app: "HolotableApp") -> None:
    from holotable_tui.screens.settings import SettingsScreen

    app.push_screen(SettingsScreen())
