"""Where each line of the home screen leads. Imports wait until then, for a quick first frame."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Player
from holotable_core.engine.pack import Pack
from holotable_saves.shelf import log_files
from holotable_tui.table.look import Look
from holotable_tui.tables import LOOKS

if TYPE_CHECKING:
    from holotable_tui.app import HolotableApp
    from holotable_tui.screens.dialogs import Item


def new_game(app: "HolotableApp", look: Look) -> None:
    from holotable_tui.screens.new_game import NewGameScreen

    app.push_screen(NewGameScreen(look, app.settings.name))


def learn(app: "HolotableApp") -> None:
    items: list[Item] = [
        (f"{look.game.title}: a guided game", partial(guided_game, app, look)) for look in LOOKS.values()
    ]
    items += [
        (f"{look.game.title}: the rules", partial(app.open_rules, look.game)) for look in LOOKS.values()
    ]
    app.menu("How to play", "A guided game takes a few minutes, and Enter alone will see you through.", items)


def guided_game(app: "HolotableApp", look: Look) -> None:
    from holotable_saves.new_game import begin_game

    guide, players = look.guide, (Player(app.settings.name), "bot:padawan")
    with app.reporting("The game can't begin"):
        app.open_table(
            begin_game(look.game, players, seed=guide.seed, options=guide.options, pack=guide.pack())
        )


def saved_games(app: "HolotableApp") -> None:
    from holotable_tui.screens.saves import SavesScreen

    app.push_screen(SavesScreen())


def examples(app: "HolotableApp") -> None:
    from holotable_replays.examples import example_games

    items: list[Item] = [(example.title, partial(app.watch_log, example.path)) for example in example_games()]
    app.menu(
        "Example games",
        "{play_pause} plays one. Press {review} for its review, and {audit} for its audit.".format_map(
            app.key_names
        ),
        items,
    )


def statistics(app: "HolotableApp") -> None:
    from holotable_tui.screens.statistics import StatisticsScreen

    app.push_screen(StatisticsScreen())


def cards(app: "HolotableApp") -> None:
    from holotable_saves.album import Album, albums
    from holotable_saves.packs import game_of, read_pack
    from holotable_tui.screens.cards import AlbumScreen, CardsScreen

    def leaf_through(album: Album) -> None:
        app.push_screen(AlbumScreen(LOOKS[game_of(album.pack).name], album))

    def browse(pack: Pack) -> None:
        app.push_screen(CardsScreen(LOOKS[game_of(pack).name], pack))

    items: list[Item] = [
        (f"{album.name}'s album: {album.pack.name}", partial(leaf_through, album)) for album in albums()
    ]
    text = (
        "An album has the cards that someone has won by playing for keeps."
        if items
        else "To begin an album, choose your seat in a new game and play for keeps."
    )
    items += [
        (f"{look.game.title}: the built-in pack", partial(browse, look.game.pack)) for look in LOOKS.values()
    ]
    ask = partial(
        app.question, "A pack", "Which TOML file?", lambda name: read_pack(Path(name)), then=browse, path=True
    )
    app.menu("Cards and albums", text, [*items, ("A pack from a file…", ask)])


def audit(app: "HolotableApp") -> None:
    from holotable_replays.examples import example_games
    from holotable_replays.folders import logs_in

    def logs_at(name: str) -> list[Path]:
        if not (found := logs_in(Path(name)) if os.path.isdir(name) else [Path(name)]):  # noqa: PTH112
            raise HolotableError("That folder holds no .jsonl file. Name another.")
        return found

    saved = [path for _, path in log_files("games", "games/imported")]
    items: list[Item] = [
        ("All saved games", partial(app.open_audit, saved)),
        (
            "A file or a folder…",
            partial(
                app.question,
                "Audit",
                "Which log, or folder of logs?",
                logs_at,
                then=app.open_audit,
                path=True,
            ),
        ),
        ("The example games", partial(app.open_audit, [example.path for example in example_games()])),
    ]
    app.menu("Audit", "An audit checks every record against the rules and the seed.", items[not saved :])


def settings(app: "HolotableApp") -> None:
    from holotable_tui.screens.settings import SettingsScreen

    app.push_screen(SettingsScreen())
