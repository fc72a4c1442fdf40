"""Saving a move, however many tries it takes."""

from collections.abc import Sequence
from pathlib import Path

from holotable_core.engine.events import Event
from holotable_saves.errors import SaveError
from holotable_saves.live.open_game import OpenGame
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Menu, Question

_WAYS_ON = ("Try again", "Go on in another folder", "Quit")


async def save(app: BaseApp, open_game: OpenGame, events: Sequence[Event]) -> None:
    """Returns once the events are on disk, and on the table. Until then the game waits."""
    while True:
        try:
            open_game.play(*events)
            break
        except SaveError as error:
            await _find_a_way_on(app, open_game, error)
    app.announce(open_game.take_notices())


async def _find_a_way_on(app: BaseApp, open_game: OpenGame, error: SaveError) -> None:
    def go_on_in(folder: str) -> None:
        open_game.continue_in(Path(folder).absolute())

    text = f"{error}\n\nThe game waits. Every move so far is safe."
    match await app.push_screen_wait(Menu("This move can't be saved", text, _WAYS_ON)):
        case 1:
            await app.push_screen_wait(Question("Another folder", "Where to?", go_on_in, path=True))
        case 2:
            app.exit()
