"""Taking a seat, keeping it, and going on to another game. The pages here are bare WebSockets."""

import asyncio
import stat
import threading

import pytest

from holotable_core.engine.errors import HolotableError
from holotable_core.games import GAMES
from holotable_play.host.open_game import OpenGame
from holotable_play.network.host_side.ports import doubts_about_the_address
from holotable_play.network.host_side.room import plan_room
from holotable_play.network.resuming import resume_remote
from holotable_replays.auditing.report import audit
from holotable_saves.errors import SaveError
from holotable_saves.library.saved_games import all_saves, last_unfinished, lock_log

TWO = ("browser:Ana", "browser:Ben")


def own_link(host, page):
    return f"{host.session.link.partition('#')[0]}#{page.code}"


async def seated(host, wire):
    return [await (await wire(host.session.link)).take(seat) for seat in host.session.room.browsers]


async def test_opening_the_link_takes_nothing_and_a_tap_takes_one_seat_for_good(party, wire):
    host = party.host("defi", TWO)
    ana, rival = await wire(host.session.link), await wire(host.session.link)
    assert (ana.state, host.session.room.free_seats) == ("seats", [0, 1])
    await ana.take(0)
    assert (ana.state, await ana.answer("take", seat=1)) == ("waiting", "You have a seat already.")
    await ana.close()
    for seat in (0, -1, 7):
        assert await rival.answer("take", seat=seat) == "That seat is taken."
    assert "Ana" not in rival.text("dock")
    assert stat.S_IMODE(host.session.room.path.stat().st_mode) == 0o600
    assert not host.session.connections


async def test_of_two_who_tap_one_name_together_only_one_gets_it(party, wire):
    host = party.host("defi", TWO)
    pages = [await wire(host.session.link) for _ in range(2)]
    await asyncio.gather(*[page.send("take", seat=0) for page in pages])
    for page in pages:
        await page.until(lambda page=page: page.code or page.notices)
    assert sorted(bool(page.code) for page in pages) == [False, True]


async def test_the_newest_window_wins_but_one_that_wakes_up_does_not(party, wire):
    host = party.host("defi", TWO)
    first = await (await wire(host.session.link, window="phone")).take(0)
    second = await wire(own_link(host, first), window="laptop")
    await first.until(lambda: first.farewell)
    woken = await wire(own_link(host, first), window="phone", is_returning=True)
    assert first.farewell == woken.farewell == "Your seat is open in another window."
    assert second.state == "waiting"
    assert (await wire(own_link(host, first), window="laptop", is_returning=True)).state == "waiting"


async def test_a_seat_whose_code_was_lost_on_the_way_is_given_to_the_same_window(party, wire):
    host = party.host("defi", TWO)
    ana = await (await wire(host.session.link, window="phone")).take(0)
    await ana.close()
    assert (await wire(host.session.link, window="other", is_returning=True)).code is None
    assert (await wire(host.session.link, window="phone", is_returning=True)).code == ana.code
    await host.session.revoke(0)
    assert (await wire(host.session.link, window="phone", is_returning=True)).farewell


async def test_someone_who_tapped_the_wrong_seat_is_moved_by_giving_their_name(party, wire):
    host = party.host("defi", TWO)
    ben = await (await wire(host.session.link)).take(0)
    await ben.send("rename", name="ben")
    await ben.until(lambda: "Ben, you have your seat." in ben.text("dock"))
    assert (host.session.names, host.session.room.free_seats) == (("Ana", "Ben"), [0])


async def test_a_pick_outlasts_a_lost_connection(party, wire):
    host = party.host("defi", ["browser:Ana", "bot:padawan"])
    (ana,) = await seated(host, wire)
    await ana.play(until=lambda: ana.prompt and "pick an army" in ana.text("dock"))
    before = ana.parts["dock"]
    await ana.send("tick", prompt=ana.prompt, option=0)
    await ana.until(lambda: ana.parts["dock"] != before)
    await ana.close()
    assert (await wire(own_link(host, ana))).text("dock") == ana.text("dock")


async def test_a_lost_link_is_replaced_and_everyone_is_told(party, wire):
    host = party.host("defi", [*TWO, "guest:Cy"])
    guest = party.join(host, 2)
    ana, ben = await seated(host, wire)
    await guest.until(lambda: guest.session.connections)
    link = await host.session.revoke(0)
    news = "I have replaced the link to Ana's seat."
    await guest.until(lambda: ("The host", news) in guest.chat)
    await ben.close()
    ben = await wire(own_link(host, ben))  # As a phone that had been asleep.
    await ben.send("show", panel="chat")
    await ben.until(lambda: news in ben.text("sheet"))
    await ana.until(lambda: ana.farewell)
    assert "doesn't work" in (await wire(own_link(host, ana))).farewell
    assert await (await wire(host.session.link)).answer("take", seat=0) == "That seat is taken."
    assert link.partition("#")[2] not in "".join(ana.sent + ben.sent)
    again = await wire(link)
    await again.until(lambda: "Ana's collection" in again.text() or again.state == "asking")


async def test_names_are_corrected_in_the_lobby_even_with_a_guest_waiting(party, wire):
    host = party.host("defi", [*TWO, "browser:Cy", "guest:Dee"])
    guest = party.join(host, 3)
    await guest.until(lambda: guest.session.is_connected)
    ana = await (await wire(host.session.link)).take(0, name=" Anna ")
    assert "too alike" in await ana.answer("rename", name="DEE")
    assert "control code" in await ana.answer("rename", name="A\x1b[2J")
    await ana.send("rename", name="Hannah")
    await ana.until(lambda: "Hannah, you have your seat." in ana.text("dock"))
    await host.session.browsers.rename(1, "Benoît")
    for seat in (1, 2):
        await (await wire(host.session.link)).take(seat, name="Cyril" * (seat == 2))
    await guest.until(lambda: guest.session.connections)
    assert (
        guest.session.names == host.session.file.table.started.names == ("Hannah", "Benoît", "Cyril", "Dee")
    )
    assert "before the game" in await ana.answer("rename", name="Late")
    assert not any("lost" in news for news in guest.news)


@pytest.mark.parametrize("stop", ["in the lobby", "in the game"])
async def test_the_same_links_work_after_the_host_resumes(party, wire, stop):
    host = party.host("path", ["browser:Ana", "browser:Ben" if stop == "in the lobby" else "bot:padawan"])
    ana = await (await wire(host.session.link)).take(0)
    if stop == "in the game":
        await ana.play(until=lambda: len(ana.story) > 40 and ana.state == "asking")
    prompt, story = ana.prompt, ana.story
    await host.stop()
    await ana.until(lambda: ana.farewell)
    assert "The host has left" in ana.farewell
    again = party.run(resume_remote(last_unfinished().path))
    assert again.session.link == host.session.link
    back = await wire(own_link(host, ana), is_returning=True)
    assert (back.prompt, back.story, back.text("dock")) == (prompt, story, ana.text("dock"))
    assert ("Since your last choice" in back.text()) == (stop == "in the game")


async def test_a_missing_log_is_not_replaced_by_a_new_game(party, wire):
    host = party.host("defi", ["Ana", "browser:Ben"])
    await seated(host, wire)
    await host.until(lambda: host.session.connections)
    await host.stop()
    host.session.file.path.unlink()
    with pytest.raises(HolotableError, match="log of this game is missing"):
        resume_remote(host.session.room.path)


async def test_a_throw_waits_for_a_phone_that_is_away_until_a_bot_takes_over(party, wire):
    host = party.host("path", ["browser:Ana", "bot:padawan"])
    (ana,) = await seated(host, wire)
    await ana.until(lambda: ana.prompt)
    asked = host.session.latest
    await ana.close()
    await host.until(lambda: host.session.absent_guests() == [0])
    assert (host.session.latest, host.session.delay()) == (asked, "Waiting for Ana to come back.")
    await host.session.give_to_a_bot(0, "padawan")
    await host.until(lambda: host.session.is_over)
    started = host.session.file.table.started
    assert (started.hosted, started.dice, started.hints, started.take_backs) == (True, "seed", False, False)


async def test_with_nobody_at_the_terminal_the_phones_agree_on_the_next_game(party, wire):
    host = party.host("defi", [*TWO, *["bot:random"] * 3])
    pages = ana, ben = await seated(host, wire)
    await asyncio.gather(*[page.play() for page in pages])
    await ana.send("wish", game="path")
    await ben.send("wish", game="defi")
    await ana.until(lambda: "Rematch Ben" in ana.text("dock"))
    assert ana.state == "over"
    await ben.send("wish", game="path")
    for page in pages:
        await page.until(lambda page=page: "A Jedi's Path" in page.text("top") and page.state != "over")
    await asyncio.gather(*[page.play() for page in pages])
    assert host.session.names == ("Ana", "Ben", "Random", "Random 2")
    await host.stop()
    assert [audit(save.path).finished for save in all_saves()] == [True, True]
    assert last_unfinished() is None


async def test_the_next_game_waits_a_while_for_a_sleeping_phone_but_not_for_a_guest_who_left(
    party, wire, monkeypatch
):
    host = party.host("defi", [*TWO, "guest:Cy"])
    guest, (ana, ben) = party.join(host, 2), await seated(host, wire)
    await asyncio.gather(ana.play(), ben.play(), guest.play())
    await ben.close()
    await ana.send("wish", game="defi")
    await ana.until(lambda: "Waiting for Ben and Cy to choose." in ana.text("dock"))
    await guest.stop()
    await ana.until(lambda: "Waiting for Ben to choose." in ana.text("dock"))
    monkeypatch.setattr("holotable_play.network.host_side.next_game.PATIENCE", 0)
    await ana.until(lambda: ana.state != "over")
    assert host.session.names == ("Ana", "Padawan")
    ben = await wire(own_link(host, ben))
    await ben.until(lambda: "You have no seat in this game" in ben.text("dock"))
    await ana.play()
    await ana.send("wish", game="defi")
    await ana.until(lambda: ana.state != "over")
    assert host.session.names == ("Ana", "Padawan", "Ben")


async def test_a_host_that_stops_just_as_the_game_begins_lets_go_of_its_log(party, wire, monkeypatch):
    begin, begun, has_begun, may_go_on = OpenGame.begin, [], threading.Event(), threading.Event()

    def begin_slowly(*arguments, **named):
        begun.append(begin(*arguments, **named))
        has_begun.set()
        may_go_on.wait(60)
        return begun[0]

    monkeypatch.setattr(OpenGame, "begin", begin_slowly)
    host = party.host("defi", ["browser:Ana", "bot:padawan"])
    await (await wire(host.session.link)).send("take", seat=0)
    await asyncio.to_thread(has_begun.wait, 60)
    asyncio.get_running_loop().call_later(0.1, may_go_on.set)
    await host.stop()
    may_go_on.set()
    lock_log(begun[0].path).close()


async def test_five_people_are_told_that_the_board_has_four_seats(party, wire):
    host = party.host("defi", [f"browser:{name}" for name in "ABCDE"])
    pages = await seated(host, wire)
    await asyncio.gather(*[page.play() for page in pages])
    assert "It has 4 seats, so the host chooses who plays." in pages[0].text("dock")
    for page in pages:
        await page.send("wish", game="path")
    await host.until(lambda: "A Jedi's Path takes 2 to 4 players, not 5." in host.news)
    assert host.session.is_over


async def test_someone_who_sits_a_game_out_watches_it_and_gets_their_seat_back(party, wire):
    host = party.host("defi", TWO)
    ana, ben = await seated(host, wire)
    await asyncio.gather(ana.play(), ben.play())
    await host.session.next_game(GAMES["defi"], ["bot:random", "browser:Ben"])
    await ben.until(lambda: ben.state == "asking")
    assert (ana.state, 'class="card' in ana.parts["dock"]) == ("waiting", False)
    await ben.play()
    await host.session.next_game(GAMES["defi"], ["browser:Ana", "bot:random"])
    await ana.until(lambda: ana.state == "asking")


async def test_a_full_disk_loses_nothing_and_names_no_folder(party, wire, monkeypatch):
    host = party.host("defi", ["browser:Ana", "bot:random"])
    (ana,) = await seated(host, wire)
    await ana.until(lambda: ana.prompt)

    def refuse(*events):
        raise SaveError("Can't write to /home/ana")

    with monkeypatch.context() as full:
        full.setattr(host.session.file, "save", refuse)
        prompt = ana.prompt
        assert "Nothing is lost" in await ana.answer("confirm", prompt=prompt)
        assert ana.prompt == prompt
    await ana.until(lambda: ana.prompt != prompt)
    assert "/home/ana" not in "".join(ana.sent)


async def test_the_pages_hear_that_a_game_is_abandoned(party, wire):
    host = party.host("defi", TWO)
    ana, _ = await seated(host, wire)
    await ana.until(lambda: ana.story)
    await host.session.abandon()
    await ana.until(lambda: ana.farewell)
    assert (ana.farewell, "may_return" in ana.sent[-1]) == ("The game is abandoned, with no winner.", False)


@pytest.mark.parametrize(
    ("players", "where", "url"),
    [
        (TWO, {"listen": "127.0.0.1"}, "http://127.0.0.1:7797/"),
        ((*TWO, "guest:Cy"), {"listen": "127.0.0.1:9000"}, "http://127.0.0.1:9001/"),
        ((*TWO, "guest:Cy"), {"address": "100.64.0.7"}, "http://100.64.0.7:7798/"),
        (TWO, {"address": "[fd00::1]:80"}, "http://[fd00::1]:80/"),
        (TWO, {"url": " https://example.org/cards "}, "https://example.org/cards/"),
    ],
)
def test_what_a_link_begins_with(players, where, url):
    assert plan_room(GAMES["defi"], players, **where).pages_url() == url


@pytest.mark.parametrize(
    "url", ["example.org", "ftp://example.org", "https://", "https://a/#b", "http://a:b"]
)
def test_a_wrong_url_is_refused(url):
    with pytest.raises(HolotableError, match="is not a web address"):
        plan_room(GAMES["defi"], TWO, url=url)


def test_a_host_whose_address_is_public_is_told_that_browsers_need_https(monkeypatch):
    monkeypatch.setattr("holotable_play.network.host_side.ports.own_hosts", lambda: [("203.0.113.9", "eth0")])
    (doubt,) = doubts_about_the_address(plan_room(GAMES["defi"], TWO))
    assert "need https" in doubt
    assert not [*doubts_about_the_address(plan_room(GAMES["defi"], TWO, url="https://example.org"))]
