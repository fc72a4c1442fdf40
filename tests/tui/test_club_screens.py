"""The screens at a server's table."""

from holotable_tui import screens
from holotable_tui.app import HolotableApp
from holotable_tui.screens.friends.table import RemoteTableScreen
from tests.tui.driving import answer, press, running, shown, until


async def test_a_link_is_pasted_a_seat_is_picked_and_notices_are_asked_for(club):
    ana = await club.open(seat2="friend", name2="Cy")
    table = club.table(ana)
    async with running() as pilot:
        await press(pilot, "5", "3")
        await answer(pilot, table.link)
        await until(pilot, lambda: "Who are you?" in shown(pilot.app))
        await press(pilot, "2")
        await until(pilot, lambda: "Waiting for Ben to arrive" in shown(pilot.app))
        assert table.link in shown(pilot.app)
        await press(pilot, "enter", "1")
        await until(pilot, lambda: "subscribe to this address" in shown(pilot.app))
        assert [*table.room.subscribers] == [table.room.code_of(2)]
        await press(pilot, "escape")
        await club.wait(7)
        await until(pilot, lambda: "Seat a bot" in shown(pilot.app))
        await press(pilot, "b", "1")
        await until(pilot, lambda: isinstance(pilot.app.screen, RemoteTableScreen))


async def test_the_saved_games_put_a_table_that_waits_for_this_player_first(club, party):
    waiting = party.run(await club.terminal("path", ["Zoé", "bot:random"]))
    await waiting.play(until=lambda client: client.question)
    await waiting.stop()
    (await club.terminal()).close()
    async with running(HolotableApp(lambda app: app.push_screen(screens.SavesScreen()))) as pilot:
        await until(pilot, lambda: "your turn" in shown(pilot.app))
        assert (pilot.app.screen.save.id, pilot.app.screen.rows.cursor) == (waiting.session.save_name, 0)
