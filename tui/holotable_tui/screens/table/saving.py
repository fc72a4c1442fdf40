"""Saving a move, however many tries it takes."""

from pathlib import Path
from typing import Any

from holotable_core.engine.messages import Message
from holotable_play.host.open_game import SaveFile
from holotable_play.scene import Scene
from holotable_play.seat.seat import Seat
from holotable_saves.errors import SaveError
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Menu, Question


async def next_scene(app: BaseApp, seat: Seat, file: SaveFile) -> Scene[Any]:
    """The game waits until its next move is on disk."""
    while True:
        try:
            scene = await seat.next_scene()
        except SaveError as error:
            await _find_a_way_on(app, file, error)
        else:
            app.announce(file.take_notices())
            return scene


async def _find_a_way_on(app: BaseApp, file: SaveFile, error: SaveError) -> None:
    def go_on_in(folder: str) -> None:
        file.continue_in(Path(folder).absolute())

    text = Message("{error}\n\nThe game waits. Every move so far is safe.", error=error.message)
    ways = [Message("Try again"), Message("Go on in another folder"), Message("Quit")]
    match await app.push_screen_wait(Menu(Message("This move can't be saved"), text, ways)):
        case 1:
            await app.push_screen_wait(
                Question(Message("Another folder"), Message("Where to?"), go_on_in, path=True)
            )
        case 2:
            app.exit()
