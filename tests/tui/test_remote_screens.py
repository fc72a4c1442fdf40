"""The screens of a game across machines. The other side runs beside the app, with no screen."""

import asyncio

import pytest
from textual.events import Key, Paste
from textual.keys import _character_to_key

from holotable_core.games import GAMES
from holotable_play.network.guest_side.joining import Joining
from holotable_saves.errors import AbandonedError
from holotable_saves.library.saved_games import all_saves
from holotable_saves.preferences.settings import settings_path
from holotable_tui import screens
from holotable_tui.app import HolotableApp
from holotable_tui.screens.friends.table import RemoteResultScreen, RemoteTableScreen
from holotable_tui.screens.home.home import HomeScreen
from tests.games import file_with, saved
from tests.remote import SharedGame, at_a_choice
from tests.tui.driving import answer, hosting, joining, press, running, shown, until


async def test_the_lobby_copies_the_highlighted_invitation(monkeypatch):
    monkeypatch.setattr("holotable_tui.screens.friends.clipboard.copy_with_a_tool", (copied := []).append)
    app, session = hosting("defi", ["Ana", "guest:Ben", "guest:Cy"])
    async with running(app) as pilot:
        await press(pilot, "c", "down", "enter", "down", "c", "home", "c")
        assert copied == [str(each) for each in session.invitations.values()]
        assert all(line in shown(app) for line in copied)
        assert "Only guests and spectators" in shown(app)


@pytest.mark.parametrize(("key", "saves"), [("1", 1), ("2", 0)])
async def test_leaving_the_lobby_keeps_the_game_or_cancels_it(key, saves):
    async with running(hosting()[0]) as pilot:
        await press(pilot, "escape", key)
        assert isinstance(pilot.app.screen, HomeScreen)
        assert (len(all_saves()), "Continue" in shown(pilot.app)) == (saves, bool(saves))


async def test_a_guest_plays_a_whole_game_with_enter_alone(party):
    host = party.host()
    playing = asyncio.create_task(host.play())
    async with running(joining(host)) as pilot:
        await until(pilot, lambda: "Ben (you)" in shown(pilot.app))
        while not isinstance(screen := pilot.app.screen, RemoteResultScreen):
            assert "Hint" not in shown(pilot.app)
            await (pilot.press("enter") if getattr(screen, "prompt", None) else asyncio.sleep(0.005))
        await playing
        await until(pilot, lambda: "Checked: the log matches" in shown(pilot.app))


async def test_the_host_is_told_whom_it_waits_for_and_seats_a_bot(party):
    app, session = hosting("path", ["guest:Ben", "Ana"])
    async with running(app) as pilot:
        guest = party.run(Joining(session.invitations[0]))
        await until(pilot, lambda: isinstance(app.screen, RemoteTableScreen) and guest.session.connections)
        guest.session.say("[b]Back soon")
        await until(pilot, lambda: "Ben » [b]Back soon" in shown(app))
        await guest.stop()
        await until(pilot, lambda: "Waiting for Ben to come back. Press b" in shown(app))
        await pilot.press("b", "1")
        await until(pilot, lambda: "Ana, spin" in shown(app))
        assert session.file.table.bots == ["padawan", None]


async def test_the_last_guest_arriving_closes_no_box_and_the_chat_keeps_every_character(party):
    app, session = hosting()
    async with running(app) as pilot:
        await pilot.press("m", "H", "i")
        guest = party.run(Joining(session.invitations[1]))
        await guest.client()
        await pilot.pause(0.1)
        for character in "\u00a0q\u200c!":
            app.post_message(Key(_character_to_key(character), character))
        await pilot.press("enter")
        await guest.until(lambda: guest.chat)
        assert guest.chat == [("Ana", "Hi\u00a0q\u200c!")]
        await until(pilot, lambda: "Ana, roll" in shown(app))


@pytest.mark.parametrize("key", ["colon", "escape"])
async def test_the_last_guest_arriving_closes_no_palette_or_menu(party, key):
    app, session = hosting()
    async with running(app) as pilot:
        await press(pilot, key)
        box = app.screen
        await party.run(Joining(session.invitations[1])).client()
        await pilot.pause(0.15)
        assert (app.screen, box.is_modal) == (box, True)
        await pilot.press("escape")
        await until(pilot, lambda: "Ana, roll" in shown(app))


async def test_cancelling_a_game_that_has_just_begun_abandons_it(party):
    app, session = hosting()
    async with running(app) as pilot:
        await press(pilot, "escape")
        guest = party.run(Joining(session.invitations[1]))
        await guest.client()
        await pilot.press("2")
        with pytest.raises(AbandonedError):
            await guest.until(lambda: False)
        await until(pilot, lambda: "Every guest has been told" in shown(app))
        await press(pilot, "enter")
        assert isinstance(app.screen, HomeScreen)


async def test_a_key_from_older_settings_keeps_its_meaning(party):
    file_with(settings_path(), '[keys]\nsave_as = "m"')
    async with running(joining(party.host())) as pilot:
        await until(pilot, lambda: "Ben (you)" in shown(pilot.app))
        assert "> Message" in shown(pilot.app)
        await press(pilot, "m")
        assert "easier to find" in shown(pilot.app)
        await press(pilot, "escape", "greater_than_sign")
        assert "Everyone at the table" in shown(pilot.app)


async def test_a_spectator_sees_no_hand(party):
    host = party.host()
    await asyncio.gather(host.play(at_a_choice), party.join(host).play(at_a_choice))
    async with running(joining(host, None)) as pilot:
        await until(pilot, lambda: "1 spectator" in shown(pilot.app))
        assert not [card.name for card in GAMES["defi"].pack.fighters if card.name in shown(pilot.app)]


async def test_a_wrong_invitation_is_explained_where_it_was_typed(party):
    invitation = party.host().session.invitations[1]
    async with running() as pilot:
        await press(pilot, "f", "3")
        await answer(pilot, str(invitation)[:-2])
        assert "cut short or mistyped" in shown(pilot.app)
        await answer(pilot, invitation._replace(token="0" * 32))
        await until(pilot, lambda: "The host doesn't know this code" in shown(pilot.app))
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, HomeScreen)


async def test_a_pasted_greeting_joins(party):
    invitation = party.host().session.invitations[1]
    async with running(HolotableApp(screens.offer_friends)) as pilot:
        await press(pilot, "3")
        pilot.app.post_message(Paste(f"Hi Ben! {'Come and play. ' * 100}\n{invitation}\nSee you"))
        await pilot.pause()
        await pilot.press("enter")
        await until(pilot, lambda: "Ben (you)" in shown(pilot.app))


async def test_the_host_abandons_the_game_from_the_table(party):
    app, session = hosting()
    async with running(app) as pilot:
        guest = party.run(Joining(session.invitations[1]))
        await until(pilot, lambda: "Ana, roll" in shown(app))
        await press(pilot, "e", "4", "enter")
        assert not session.is_abandoned
        await pilot.press("e", "4", "2")
        with pytest.raises(AbandonedError, match="Ana has abandoned"):
            await guest.until(lambda: False)
        await until(pilot, lambda: "Every guest has been told" in shown(app))


async def test_a_guest_sees_that_the_host_has_left_when_she_quits_the_app(party):
    app, session = hosting()
    async with running(app) as pilot:
        guest = party.run(Joining(session.invitations[1]))
        await until(pilot, lambda: "Ana, roll" in shown(app))
        await pilot.press("q")
    await guest.until(lambda: not guest.session.is_connected)
    assert guest.news[-1] == "Ana has left; the game is saved."


@pytest.mark.parametrize("key", "fpgv")
async def test_no_key_of_the_replay_reveals_an_unfinished_hosted_game(key):
    path = saved(SharedGame().play(until=lambda table: table.state.battle))
    async with running(HolotableApp(lambda app: app.watch_log(path))) as pilot:
        await press(pilot, key)
        assert "holotable abandon" in shown(pilot.app)
        await press(pilot, "down", "enter")
        assert not pilot.app.screen.timeline.revealed


async def test_the_form_offers_the_machines_other_addresses(monkeypatch):
    found = [("10.0.0.5", "wlan0"), ("100.64.0.7", "tailscale0")]
    monkeypatch.setattr("holotable_tui.screens.friends.host_form.own_hosts", lambda: found)
    async with running() as pilot:
        await press(pilot, "5", "1")
        assert "10.0.0.5" in shown(pilot.app)
        await press(pilot, "end", "up", "up", "enter", "2")
        assert ("100.64.0.7" in shown(pilot.app), "10.0.0.5" in shown(pilot.app)) == (True, False)
