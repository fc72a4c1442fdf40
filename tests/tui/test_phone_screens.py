"""The terminal's side of a game with phones."""

import asyncio

import pytest
import segno

from holotable_tui.screens.friends.lobby import LobbyScreen
from holotable_tui.screens.friends.table import RemoteResultScreen, RemoteTableScreen
from tests.tui.driving import answer, hosting, press, running, shown, until

TWO = ("browser:Ana", "browser:Ben")
TUNNEL = "https://seasonal-deck-organisms-sf.trycloudflare.com"


def is_drawn(link, app):
    """Whether the screen has every module of the link's QR code, dark on light."""
    canvas, rows = app.screen.query_one("#qr-code").canvas, []
    for y in range(canvas.height):
        cells = [(glyph, ink, paper) for text, ink, paper in canvas.runs(y) for glyph in text]
        for half in "▀▄":
            colours = [ink if glyph == half else paper for glyph, ink, paper in cells]
            rows.append("".join({"pupil": "1", "snow": "0"}.get(each, "") for each in colours))
    wanted = ["".join(map(str, row)) for row in segno.make_qr(link, "l").matrix]
    return [row.strip("0") for row in rows if "1" in row] == [row.strip("0") for row in wanted]


@pytest.mark.parametrize("where", [{"address": "192.168.100.200"}, {"url": TUNNEL}])
async def test_the_lobby_has_the_link_and_its_qr_code_at_the_smallest_size(monkeypatch, where):
    monkeypatch.setattr("holotable_tui.screens.friends.clipboard.copy_with_a_tool", (copied := []).append)
    app, session = hosting("defi", [*TWO, "browser:Cy", "guest:Dee", "Eli", "bot:master"], **where)
    async with running(app) as pilot:
        assert (session.link in shown(app), is_drawn(session.link, app)) == (True, True)
        await press(pilot, "c")
        assert copied == [session.link]


async def test_the_form_seats_a_phone_first():
    async with running() as pilot:
        await press(pilot, "5")
        assert "QR code" in shown(pilot.app)
        await press(pilot, "1", "end", "up", "enter")
        await answer(pilot, "127.0.0.1:0")
        await press(pilot, "end", "enter")
        await answer(pilot, TUNNEL)
        await press(pilot, "home", "enter")
        assert f"{TUNNEL}/#" in shown(pilot.app)


async def test_the_host_corrects_a_name_and_replaces_a_lost_link(wire):
    app, session = hosting("defi", TWO)
    async with running(app) as pilot:
        ana = await (await wire(session.link)).take(0)
        await press(pilot, "enter", "2")
        await answer(pilot, "Anna")
        await ana.until(lambda: "Anna, you have your seat" in ana.text())
        await press(pilot, "enter", "3")
        await until(pilot, lambda: "Send Anna their new link" in shown(app))
        await press(pilot, "2")
        await until(pilot, lambda: "This link is Anna's seat" in shown(app))
        link = f"{session.link.partition('#')[0]}#{session.browsers.pages.seat_codes['Anna']}"
        assert (link in shown(app), is_drawn(link, app), ana.code in link) == (True, True, False)
        await press(pilot, "down")
        assert (link in shown(app), is_drawn(session.link, app)) == (False, True)


async def test_with_nobody_there_it_shows_the_public_table_and_follows_the_phones(wire):
    app, session = hosting("defi", [*TWO, *["bot:random"] * 3])
    async with running(app) as pilot:
        pages = [await (await wire(session.link)).take(seat) for seat in (0, 1)]
        await until(pilot, lambda: "Everyone rolls" in shown(app))
        assert not [card for card in session.file.table.state.collections[0] if card in shown(app)]
        assert "hand" not in shown(app)
        await asyncio.gather(*[page.play() for page in pages])
        await until(pilot, lambda: isinstance(app.screen, RemoteResultScreen))
        await press(pilot, "m")
        for page in pages:
            await page.send("wish", game="defi")
        await until(pilot, lambda: not session.is_over)
        await press(pilot, "q")  # It is only a letter of the line that is being typed.
        assert app.screen.query_one("Input").value == "q"
        await press(pilot, "escape")
        await until(pilot, lambda: isinstance(app.screen, RemoteTableScreen))
        await asyncio.gather(*[page.until(lambda page=page: page.state != "over") for page in pages])
        await asyncio.gather(*[page.play() for page in pages])
        await until(pilot, lambda: isinstance(app.screen, RemoteResultScreen))

        await press(pilot, "4", "2")
        assert "Ben (phone)" in shown(app)
        await press(pilot, "enter")
        await until(
            pilot, lambda: isinstance(app.screen, RemoteTableScreen) and "A Jedi's Path" in shown(app)
        )
        await pages[1].until(lambda: "A Jedi's Path" in pages[1].text("top"))
        await press(pilot, "p")
        assert (isinstance(app.screen, LobbyScreen), session.link in shown(app)) == (True, True)
