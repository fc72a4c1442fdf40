"""Remakes the pictures in the README from the real app.

python docs/screenshots.py
"""

import asyncio
import os
import re
import sys
from base64 import b64encode
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"  # Textual reads it as it is imported.
os.environ.pop("NO_COLOR", None)
sys.path.append(str(Path(__file__).parents[1]))  # For the tests' phones.

from holotable_core import BOTS, new_table
from holotable_core.albums.album import Album
from holotable_core.albums.results import seat_for
from holotable_core.defi import DEFI
from holotable_core.engine.events import Player
from holotable_core.games import GAMES
from holotable_play.host.daily import open_daily
from holotable_play.host.new_game import begin_game
from holotable_play.host.open_game import OpenGame
from holotable_play.network.host_side import hosting
from holotable_play.network.host_side.room import plan_room
from holotable_replays.analysis.costs import costs_of
from holotable_replays.examples import example_games
from holotable_replays.playback.timeline import Timeline
from holotable_saves.albums.changes import see_news
from holotable_saves.albums.stored import Albums
from holotable_saves.library import dailies
from holotable_tui import screens
from holotable_tui.app import HolotableApp
from tests.clubs import running_club
from tests.harness.phones import NAME, PHONE, chromium, open_page, reach, sit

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


def play_some_dailies():
    """Ana gets more careful as the days go by. She has played the board game too."""
    random = Random(1).random
    for number, day in enumerate([*range(8, 13), *range(15, 29)]):
        dailies.today = lambda day=day: date(2026, 5, day)

        def ana(turn, care=0.45 + number / 45):
            return BOTS["padawan" if random() < care else "random"](turn)

        games = [open_daily(dailies.today(), "Ana")]
        if number % 2:
            games.append(
                begin_game(GAMES["path"], ["Ana", "bot:padawan"], seed=f"picture {day}", hints=False)
            )
        for game in games:
            with closing(game):
                while (table := game.table).winner is None:
                    game.play(
                        table.due() or (BOTS["padawan"] if table.state.rule.seat else ana)(table.turn())
                    )
            costs_of(Timeline.open(game.path))


async def take(name, opening, size, *keys, later=()):
    app = HolotableApp(opening, "instant")
    async with app.run_test(size=size) as pilot:
        await pilot.pause(0.5)
        await pilot.press(*keys)
        while getattr(app.screen, "progress", None) is not None:
            await pilot.pause(0.2)
        await pilot.press(*later)
        await pilot.pause(0.2)
        (PICTURES / f"{name}.svg").write_text(picture_of(app), encoding="utf-8")


def picture_of(app):
    """It needs no font from the network."""
    svg = re.sub(r"@font-face \{.*?\}\s*", "", app.export_screenshot(simplify=True), flags=re.S)
    return svg.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")


async def take_with_a_phone(browser, game, seed, when, size):
    """The terminal and Ana's page, at the first such moment of her game against three padawans."""
    hosting.fresh_seed = lambda: seed
    players = ["browser:Ana", *[Player(name, "padawan") for name in ("Ben", "Cy", "Dee")]]
    session = hosting.Hosting(plan_room(GAMES[game], players, listen="127.0.0.1:0"))
    app = HolotableApp(lambda app: app.open_remote(session), "instant")
    async with app.run_test(size=(110, 32)) as pilot:
        await pilot.pause(1)
        page = await sit(browser, session.link, "Ana", size, device_scale_factor=1.5, reduced_motion="reduce")
        while await reach(page, "asking") and not when(session.file.table.state):
            await page.locator("[data-default]").dispatch_event("click")
        await pilot.pause(1)
        app.notice = ""
        await pilot.pause(0.2)
        return picture_of(app), await page.screenshot()


async def take_the_pages():
    def last_to_play(state):
        return type(state.rule).__name__ == "PlayCard" and len(state.trick) == 3 and not state.taken

    def at_a_fork(state):
        return type(state.rule).__name__ == "ChooseLane"

    async with chromium() as browser:
        terminal, phone = await take_with_a_phone(browser, "defi", f"{35:032x}", last_to_play, PHONE)
        both = await browser.new_page(viewport={"width": 1500, "height": 740})
        await both.set_content(
            '<body style="display: flex; gap: 24px; align-items: center; height: 740px; margin: 0 8px">'
            f'<div style="flex: 1">{terminal}</div>'
            f'<img src="data:image/png;base64,{b64encode(phone).decode()}" '
            'style="height: 696px; border: 12px solid #2b2b2b; border-radius: 36px">'
        )
        await both.screenshot(path=PICTURES / "phones.png", omit_background=True)
        _, laptop = await take_with_a_phone(browser, "path", f"{3:032x}", at_a_fork, (1100, 690))
        (PICTURES / "board-page.png").write_bytes(laptop)


async def take_the_club():
    """Three pages of one phone."""

    async def open_a_table(game, rival, friend=""):
        await page.goto("about:blank")
        await page.goto(club.link.replace("127.0.0.1", NAME))
        await page.click("#dock button")
        await page.check(f"[value={game}]")
        await page.fill("#own-name", "Ana")
        await page.select_option("[name=seat1]", rival)
        if friend:
            await page.fill("#name1", friend)
            await page.select_option("[name=seat2]", "padawan")
        form = await page.screenshot()
        await page.click("#chat button")
        await page.wait_for_selector("#to-club")
        if friend:
            link = await page.get_attribute("#dock [data-share]", "data-share")
            await (await (await club.page(link.partition("#")[2])).take(1)).close()
        return form

    async def hand_over():
        while await (await page.wait_for_selector("[data-text], [data-state=asking] #go")).get_attribute(
            "id"
        ):
            await page.click("#go")

    hosting.fresh_seed = lambda: f"{35:032x}"
    async with chromium() as browser, running_club() as club:
        page = await open_page(
            browser, club.link, (390, 760), device_scale_factor=1.5, reduced_motion="reduce"
        )
        await open_a_table("path", "friend", "Cy")
        await hand_over()
        club.now += 2 * 24 * 3600
        await open_a_table("path", "master")
        await reach(page, "asking")
        club.now += 3 * 3600
        form = await open_a_table("defi", "friend", "Ben")
        await hand_over()
        waiting = await page.screenshot()
        await page.click("#to-club")
        await page.wait_for_selector(".tables")
        pages = [await page.screenshot(), form, waiting]
        sheet = await browser.new_page(viewport={"width": 1290, "height": 790})
        frame = "height: 760px; border: 12px solid #2b2b2b; border-radius: 36px"
        images = [
            f'<img src="data:image/png;base64,{b64encode(each).decode()}" style="{frame}">' for each in pages
        ]
        await sheet.set_content(f'<body style="display: flex; gap: 22px; margin: 2px">{"".join(images)}')
        await sheet.screenshot(path=PICTURES / "club.png", omit_background=True)


async def main():
    def steal(rule, state):
        return rule == "OfferRoll" and state.rolls and state.planet == "Hoth" and len(state.hands[0]) >= 4

    def mission(rule, state):
        return rule == "ChooseWay" and state.encounter.kind == "mission" and state.turn > 12

    play_some_dailies()
    await take("daily", lambda app: app.push_screen(screens.CalendarScreen()), (100, 30))
    await take("progress", lambda app: app.push_screen(screens.StatisticsScreen()), (100, 30))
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
    await take("review", lambda app: app.watch_log(EXAMPLES["stolen-trick"]), (100, 30), "g", later=("down",))
    await take("audit", lambda app: app.push_screen(screens.AuditScreen([EXAMPLES["dark-side"]])), (100, 30))
    await take_the_pages()
    await take_the_club()


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["HOLOTABLE_HOME"] = home
        PICTURES.mkdir(exist_ok=True)
        asyncio.run(main())
