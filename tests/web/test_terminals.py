"""Terminals that come by a link."""

import asyncio

import pytest
from starlette.websockets import WebSocketDisconnect

from holotable_core.engine.errors import HolotableError
from holotable_play.club.files import ClubFile
from holotable_play.club.operator import give
from holotable_play.network.guest_side.calls import ask, with_turns
from holotable_play.network.requests import Done, Look, Order, Seated, Sights
from holotable_play.network.resuming import resume_remote
from holotable_saves.errors import AbandonedError, CheatError, SaveError
from holotable_saves.library.saved_games import all_saves, remote_files
from holotable_web.line import Line
from tests.clubs import eventually, joined
from tests.remote import at_a_choice, log_of, play_together


async def with_a_phone(club, party, game="defi"):
    ana = party.run(await club.terminal(game))
    return ana, await (await club.page(ana.session.link.partition("#")[2])).take(1)


@pytest.mark.parametrize("game", ["defi", "path"])
async def test_a_terminal_and_a_page_finish_a_game_and_the_terminal_checks_the_log(club, party, game):
    ana, ben = await with_a_phone(club, party, game)
    await asyncio.gather(ana.play(), ben.play())
    log = log_of(ana)
    assert (log.clean(), log.started.dice) == (club.rooms[0].log_path.read_bytes(), "seed")
    assert (remote_files(), ana.session.file.take_notices(), club.reports) == ([], "", [])


async def test_it_is_sent_no_hidden_card_or_seed(club, party):
    ana, ben = await with_a_phone(club, party)
    await ana.play(until=at_a_choice)
    table, stored = club.table(ben).file.table, ana.session.file.path.read_text("utf-8")
    heard = stored.split("\n", 3)[3]  # After its head, and the pack.
    hidden = {*table.state.collections[1]} - {*table.state.collections[0]}
    assert (bool(hidden), [card for card in hidden if card in heard]) == (True, [])
    assert (table.state.collections[0][0] in heard, table.started.seed in stored) == (True, False)


async def test_it_comes_back_to_a_game_that_began_without_it_and_hears_the_chat(club, party):
    ana = party.run(session := await club.terminal())
    await ana.until(lambda: session.is_connected)
    assert session.delay() == "Waiting for Ben to arrive."
    await ana.stop()
    await club.restart()
    ben = await (await club.page(session.link.partition("#")[2])).take(1)
    await ben.send("say", text="Your move")
    ana = party.run(resume_remote(*remote_files()))
    await asyncio.gather(ana.play(), ben.play())
    assert (ana.chat, remote_files()) == ([("Ben", "Your move")], [])


async def test_two_terminals_play_through_a_restart_and_then_a_rematch(club, party):
    ana = party.run(await club.terminal())
    ben = party.run(await joined(f"Come and play: <{ana.session.link}>.", "BEN"))
    await play_together(ana, ben, until=at_a_choice)
    await club.restart()
    await play_together(ana, ben)
    await ana.session.rematch()
    await ana.until(lambda: "agree on the next game" in str(ana.session.delay()))
    await ana.stop()
    await ben.session.rematch()
    await ben.client()
    ana = party.run(resume_remote(next(path for path in remote_files() if "next" in path.name)))
    await play_together(ana, ben)
    assert (log_of(ana).started.id[8:], log_of(ben).clean(), remote_files()) == (
        "0002",
        log_of(ana).clean(),
        [],
    )


async def test_it_takes_a_phones_seat_at_a_game_that_someone_hosts(party):
    host = party.host("defi", ["Ana", "browser:Ben", "guest:Cy"])
    ben = party.run(await joined(host.session.link, "Ben"))
    await play_together(host, ben, party.join(host, 2))
    assert log_of(ben).started.guests == (2,)


@pytest.mark.parametrize(
    ("name", "problem"), [(None, "Say who you are with --seat: Ben or Cy"), ("Dee", "No free seat is called")]
)
async def test_a_wrong_seat_is_explained(club, name, problem):
    ana = await club.open(seat2="friend", name2="Cy")
    with pytest.raises(HolotableError, match=problem):
        await joined(club.table(ana).link, name)
    assert (club.table(ana).room.free_seats, remote_files()) == ([1, 2], [])


async def test_a_seat_that_is_taken_is_refused_and_its_own_link_moves_it_here(club, party):
    asked, other = await club.two()
    with pytest.raises(HolotableError, match="If yours is taken"):
        await joined(club.table(asked).link, "Ben")
    side = party.run(await joined(f"{club.club.url}#{other.code}"))
    await asyncio.gather(side.play(), asked.play())
    assert "another window" in other.farewell


async def test_a_watcher_checks_the_log_too(club, party):
    asked, other = await club.two()
    watcher = party.run(await joined(club.table(asked).link))
    await watcher.client()
    await asyncio.gather(watcher.play(), asked.play(), other.play())
    assert (watcher.session.seats, watcher.session.has_log) == ((), True)


@pytest.mark.parametrize(
    ("link", "problem"),
    [
        ("http://203.0.113.9/#" + "x" * 22, "plain http to a public address"),
        ("http://127.0.0.1:9/#" + "x" * 21, "cut short"),
        ("see you at eight", "not a link"),
    ],
)
async def test_no_code_is_sent_where_it_could_be_read(monkeypatch, link, problem):
    monkeypatch.delattr("holotable_play.network.guest_side.calls.call")
    with pytest.raises(HolotableError, match=problem):
        await joined(link, "Ben")


async def test_a_seats_code_goes_only_to_the_address_where_it_was_taken(club):
    (session := await club.terminal()).close()
    with pytest.raises(HolotableError, match="No free seat is called"):
        await joined(session.link.replace("127.0.0.1", "localhost"), "Ana")
    (again := await joined(session.link, "Ana")).close()
    assert again.save_name == session.save_name


async def test_a_log_with_another_seed_than_was_promised_is_a_cheat(club, party, monkeypatch):
    monkeypatch.setattr("holotable_play.network.host_side.hosted_game.seed_commitment", lambda seed: "0" * 64)
    with pytest.raises(CheatError, match="not the one that the host committed to"):
        await party.run(await club.terminal(players=["Ana", "bot:random"])).play()


async def test_a_full_disk_holds_its_move_until_there_is_room(club, party, monkeypatch):
    ana = party.run(await club.terminal(players=["Ana", "bot:random"]))
    await ana.play(until=lambda client: client.question)

    def full(*events):
        raise SaveError("Can't write to /home/server")

    with monkeypatch.context() as disk:
        disk.setattr(club.club.awake.get(club.rooms[0].table_id).file, "save", full)
        playing = asyncio.create_task(ana.play())
        await eventually(lambda: "disk may be full" in "".join(ana.news))
    await playing
    assert "/home/server" not in "".join(ana.news)


async def test_the_saved_games_know_whose_turn_it_is_and_do_without_a_server_that_is_down(club, party):
    (await club.terminal()).close()
    ana = party.run(await club.terminal(players=["Ana", "bot:random"]))
    await ana.play(until=lambda client: client.question)
    await ana.stop()
    assert [save.id for save in await with_turns(all_saves()) if save.is_awaited] == [ana.session.save_name]
    await club.stop()
    assert await with_turns(all_saves()) == all_saves()


async def test_it_subscribes_seats_a_bot_after_a_week_and_hears_of_a_closing(club, party):
    ana, ben = await with_a_phone(club, party)
    table = club.table(ben)
    await ben.close()
    await ana.play(until=lambda client: client.public.chooser == 1)
    await ana.session.subscribe(0, "en")
    assert ana.session.topic_of(0) == table.topic_of(0) is not None
    with pytest.raises(HolotableError, match="waited a week"):
        await ana.session.give_to_a_bot(1, "random")
    await club.wait(7)
    await ana.until(ana.session.absent_guests)
    await ana.session.give_to_a_bot(1, "random")
    await ana.play(until=lambda client: client.question)
    await ana.stop()
    await club.wait(90)
    with pytest.raises(AbandonedError, match="has been closed"):
        await party.run(resume_remote(*remote_files())).play()


async def test_another_version_is_named(club):
    with pytest.raises(HolotableError, match="not a valid message"):
        await ask(club.club.url, Look((), protocol=99), Sights)


@pytest.mark.parametrize("is_running", [True, False])
async def test_the_operator_replaces_links_and_removes_a_table(club, is_running):
    async def order(*what):
        if not is_running:
            await club.stop()
        done = await give(Order(ClubFile.read().operators_code, *what), print)
        if not is_running:
            await club.start()
        return done.link

    asked, other = await club.two()
    old, table_id, seat = club.club.file.code, asked.code[:8], club.table(asked).asked
    assert await order("replace") == club.link
    assert "not the club's link" in (await club.page(old)).farewell

    new = await club.page((await order("revoke", table_id, seat)).partition("#")[2])
    assert (new.state, "doesn't work" in (await club.page(asked.code)).farewell) == ("asking", True)
    other = await club.page(other.code)
    await other.send("show", panel="chat")
    await other.until(lambda: "I have replaced the link" in other.text("sheet"))

    await order("remove", table_id)
    assert (club.rooms, [save.is_abandoned for save in all_saves()]) == ([], [True])


async def test_the_clubs_code_gives_no_orders(club):
    ana = await club.open()
    with pytest.raises(HolotableError, match="doesn't work"):
        await ask(club.club.url, Order(club.club.file.code, "remove", ana.code[:8]), Done)
    assert len(club.rooms) == 1


async def test_after_the_end_joining_again_agrees_to_whichever_game_the_others_pick(club, party):
    ana, ben = await with_a_phone(club, party)
    await asyncio.gather(ana.play(), ben.play())
    await ana.stop()
    ana = party.run(await joined(ana.session.link, "Ana"))
    await ana.until(lambda: "agree on the next game" in str(ana.session.delay()))
    await ben.send("wish", game="path")
    assert (await ana.client()).public.info.game == "path"


async def test_it_fetches_the_log_of_a_game_whose_end_it_missed_and_goes_on_to_the_next(party):
    host = party.host("defi", ["Ana", "browser:Ben"])
    ben = party.run(await joined(host.session.link, "Ben"))
    await play_together(host, ben, until=at_a_choice)
    await ben.stop()
    await host.until(host.session.absent_guests)
    await host.session.give_to_a_bot(1, "random")
    await host.play()
    await host.session.rematch()
    ben = party.run(resume_remote(ben.session.file.path))
    await play_together(host, ben)
    assert ("The game that you left is over" in "".join(ben.news), remote_files()) == (True, [])


async def test_a_seat_is_not_lost_with_the_answer_that_gave_it(club, monkeypatch):
    async def cut_once(line, message):
        if isinstance(message, Seated):
            monkeypatch.setattr(Line, "send", send)
            raise WebSocketDisconnect
        await send(line, message)

    ana, send = await club.open(), Line.send
    monkeypatch.setattr(Line, "send", cut_once)
    (ben := await joined(club.table(ana).link, "Ben")).close()
    assert (ben.seats, ben.file.head.code) == ((1,), club.table(ana).room.code_of(1))
