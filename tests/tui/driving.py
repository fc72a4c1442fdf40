"""Driving the app as a person would, and reading what it shows."""

import asyncio
from contextlib import asynccontextmanager
from time import monotonic

from rich.cells import cell_len
from textual.events import Key
from textual.keys import key_to_character
from textual.widgets import OptionList, Static

from holotable_core import BOTS, new_table
from holotable_core.games import GAMES
from holotable_play.network.guest_side.joining import Joining
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.host_side.room import plan_room
from holotable_saves.log.reader import read_log
from holotable_tui.app import HolotableApp
from holotable_tui.screens.friends.lobby import LobbyScreen
from holotable_tui.screens.friends.table import RemoteTableScreen
from holotable_tui.screens.page import Page
from holotable_tui.screens.table.play import PlayScreen
from holotable_tui.screens.waiting import WaitingPage
from tests.games import saved
from tests.remote import ANYWHERE_LOCAL

ODD_NAMES = ("Abcdefghijklmnopqrstuvwxyzabcd", "李小龍", "Zoe\u0301", "[/]", "[@click=app.quit]x", "[b]Bo")


def stopped(game, when, players=("Ana", "bot:random"), seed="hoth", **setup):
    """The first moment at which `when(table)` holds, in random games from this seed on."""
    for attempt in range(200):
        table = new_table(game, players, seed=f"{seed}{attempt or ''}", **setup)
        while not when(table) and table.winner is None:
            table.play(table.due() or BOTS["random"](table.turn()))
        if when(table):
            return table
    raise AssertionError("It never happened.")


def under(rule, seat=0):
    return lambda table: type(table.state.rule).__name__ == rule and table.state.rule.seat == seat


def events_in(path):
    return [record.event for record in read_log(path).records[1:]]


def resuming(table, speed="instant"):
    path = saved(table)
    return HolotableApp(lambda app: app.resume(path), speed), path


def hosting(game="defi", players=("Ana", "guest:Ben"), **setup):
    session = Hosting(plan_room(GAMES[game], players, listen=ANYWHERE_LOCAL, **setup))
    return HolotableApp(lambda app: app.open_remote(session), "instant"), session


def joining(host, seat=1):
    return HolotableApp(lambda app: app.open_remote(Joining(host.session.invitations[seat])), "instant")


async def until(pilot, condition):
    deadline = monotonic() + 60
    while not condition():
        assert monotonic() < deadline, shown(pilot.app)
        await asyncio.sleep(0.005)


async def at_rest(pilot):
    """Until no widget has anything left to do. Textual's own way is to sleep until the processor is quiet."""
    app, quiet, deadline = pilot.app, 0, monotonic() + 60
    while quiet < 2:
        assert monotonic() < deadline, shown(app)
        await pilot.pause(0)
        screen = app.screen
        waiting = any(each.message_queue_size for each in (app, screen, *screen.walk_children()))
        waiting |= any(
            each.group in ("album", "dailies", "judging", "explaining", "reviewing", "score")
            and not each.is_finished
            for each in app.workers
        )
        quiet = (
            0
            if waiting or not screen.is_mounted or screen._callbacks or screen._layout_required
            else quiet + 1
        )


async def settle(pilot):
    """Until the app waits for the person, and has drawn itself."""

    def waits():
        screen = pilot.app.screen
        if isinstance(screen, PlayScreen) and not isinstance(screen, RemoteTableScreen):
            return screen.prompt is not None and not screen.seat._actions
        return not isinstance(screen, WaitingPage) or screen.progress is None

    await at_rest(pilot)
    if any(isinstance(each, PlayScreen | LobbyScreen) for each in pilot.app.screen_stack):
        await pilot.pause()  # A live game has threads and sockets too.
    elif waits():
        return
    await until(pilot, waits)
    await at_rest(pilot)


async def press(pilot, *keys):
    for key in keys:
        await hammer(pilot, key)


async def hammer(pilot, *keys):
    """Keys that all arrive before the app has dealt with the first, as in a paste or a held key."""
    for key in keys:
        pilot.app.post_message(Key(key, key_to_character(key)))
    await settle(pilot)


async def answer(pilot, text):
    """Type a line into the question that is open."""
    pilot.app.screen.query_one("Input").value = str(text)
    await press(pilot, "enter")


async def click(pilot, text, times=1):
    """On the last place where the text is shown."""
    lines = on_screen(pilot.app).splitlines()
    y = max(y for y, line in enumerate(lines) if text in line)
    await pilot.click(offset=(cell_len(lines[y][: lines[y].index(text)]), y), times=times)
    await settle(pilot)


@asynccontextmanager
async def running(app=None, size=(80, 24)):
    async with (app or HolotableApp(speed="instant")).run_test(size=size, notifications=True) as pilot:
        await settle(pilot)
        yield pilot


def on_screen(app):
    """A dialog's lines come with the screen behind it."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def shown(app):
    """The text on the screen. Under a dialog, only the dialog's."""
    screen = app.screen
    if isinstance(screen, Page):
        return "\n".join(strip.text.rstrip() for strip in screen._compositor.render_strips())
    parts = [str(text.content) for text in screen.query(Static)]
    parts += [str(option.prompt) for menu in screen.query(OptionList) for option in menu.options]
    return "\n".join(parts)
