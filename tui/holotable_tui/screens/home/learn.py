"""The menus for learning the games: guided games, the rules, and example games."""

from functools import partial

from holotable_core.engine.events import Player
from holotable_core.engine.messages import Message
from holotable_play.host.new_game import begin_game
from holotable_replays.examples import example_games
from holotable_tui import screens
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.home.places import WITH_THE_LESSONS
from holotable_tui.table.game_ui import GameUI


def offer_lessons(app: BaseApp) -> None:
    uis = GAME_UIS.values()
    items: list[Item] = [
        *[
            (Message("{game}: a guided game", game=ui.game.title), partial(_guided_game, app, ui))
            for ui in uis
        ],
        *[(Message("{game}: the rules", game=ui.game.title), partial(_rules, app, ui)) for ui in uis],
        *[(place.label, partial(place.go, app)) for place in WITH_THE_LESSONS],
    ]
    text = Message(
        "A guided game takes a few minutes. You can play it with {key} alone.", key=app.key_names["choose"]
    )
    app.menu(Message("Learn to play"), text, items)


def _rules(app: BaseApp, ui: GameUI) -> None:
    app.push_screen(screens.RulesScreen(ui.game))


def _guided_game(app: BaseApp, ui: GameUI) -> None:
    guide, players = ui.guide, (Player(app.settings.name), "bot:padawan")
    with app.reporting(Message("The game can't begin")):
        open_game = begin_game(ui.game, players, seed=guide.seed, options=guide.options, pack=guide.pack())
        app.open_table(open_game)


def offer_examples(app: BaseApp) -> None:
    items: list[Item] = [(example.title, partial(app.watch_log, example.path)) for example in example_games()]
    text = Message(
        "Open one, and press {play_pause} to play it, {review} for its review or {audit} for its audit.",
        **app.key_names,
    )
    app.menu(Message("Example games"), text, items)
