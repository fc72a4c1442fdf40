"""Remakes the pictures in the README from the real app.

python docs/screenshots.py
"""

import asyncio
import os
import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"  # Textual reads it as it is imported.
os.environ.pop("NO_COLOR", None)

from holotable_core import BOTS, new_table
from holotable_core.albums.album import Album
from holotable_core.albums.results import seat_for
from holotable_core.defi import DEFI
from holotable_core.engine.events import Player
from holotable_play.host.new_game import begin_game
from holotable_play.host.open_game import OpenGame
from holotable_replays.examples import example_games
from holotable_saves.albums.changes import see_news
from holotable_saves.albums.stored import Albums
from holotable_tui import screens
from holotable_tui.app import HolotableApp

PICTURES = Path(__file__).with_name("pictures")
EXAMPLES = {example.name: example.path for example in example_games()}


def table_at(game, players, when):
    """Opens the first game between padawans that comes to such a moment on Ana's turn."""
    for seed in range(1_000):
        table = new_table(game, players, seed=f"picture {seed}")
        while table.winner is None:
            if table.state.rule.seat == 0 and when(type(table.state.rule).__name__, table.state):
                events = [event for _, event in table.history[1:]]
                return lambda app, t=table, e=events: app.open_table(OpenGame.begin(t.game, t.started, e))
            table.play(table.due() or BOTS["padawan"](table.turn()))
    raise LookupError("No game came to that moment.")


def fill_an_album():
    """The padawan plays for Ana."""
    album = Album.start("Ana", DEFI.pack, "")
    for number in range(9):
        players = [Player("Ana"), seat_for(album.next_rival)]
        bots = [BOTS["padawan"], album.next_rival.style or BOTS["master"]]
        with closing(begin_game(DEFI, players, albums=["Ana"], seed=f"picture {number}")) as game:
            while game.table.winner is None:
                table = game.table
                game.play(table.due() or bots[table.state.rule.seat](table.turn()))
        album = Albums().get("Ana", DEFI.pack).album
    see_news(album)


async def take(name, opening, size, *keys):
    app = HolotableApp(opening, "instant")
    async with app.run_test(size=size) as pilot:
        await pilot.pause(0.5)
        await pilot.press(*keys)
        while getattr(app.screen, "progress", None) is not None:
            await pilot.pause(0.2)
        await pilot.pause(0.2)
        # The picture needs no font from the network.
        svg = re.sub(r"@font-face \{.*?\}\s*", "", app.export_screenshot(simplify=True), flags=re.S)
        svg = svg.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")
        (PICTURES / f"{name}.svg").write_text(svg, encoding="utf-8")


async def main():
    def steal(rule, state):
        return rule == "OfferRoll" and state.rolls and state.planet == "Hoth" and len(state.hands[0]) >= 4

    def mission(rule, state):
        return rule == "ChooseWay" and state.encounter.kind == "mission" and state.turn > 12

    fill_an_album()
    await take("home", None, (100, 30), "down", "down")
    await take("binder", lambda app: app.push_screen(screens.BinderScreen()), (140, 42), "home", "right")
    await take(
        "rivals",
        lambda app: app.push_screen(screens.BinderScreen()),
        (140, 42),
        "r",
        "home",
        "down",
        "down",
        "down",
    )
    await take("defi", table_at("defi", ["Ana", "bot:padawan", "bot:padawan"], steal), (140, 42))
    await take("path", table_at("path", ["Ana", *["bot:padawan"] * 3], mission), (140, 42))
    await take("duel", lambda app: app.watch_log(EXAMPLES["close-duel"]), (100, 30), "end", "left", "left")
    await take("review", lambda app: app.watch_log(EXAMPLES["stolen-trick"]), (100, 30), "g")
    await take("audit", lambda app: app.push_screen(screens.AuditScreen([EXAMPLES["dark-side"]])), (100, 30))


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["HOLOTABLE_HOME"] = home
        PICTURES.mkdir(exist_ok=True)
        asyncio.run(main())
