"""A server's tables, from pages: opening, listing, sleeping, and all that can go wrong."""

import asyncio
import errno
import os
import re

import pytest

from holotable_core.bots.roster import master
from holotable_core.engine.table import Table
from holotable_play.club.club import Club
from holotable_play.club.files import TableFile
from holotable_replays import audit
from holotable_saves.errors import BusyError
from holotable_saves.library.saved_games import all_saves, last_unfinished
from holotable_saves.log.reader import read_log
from tests.clubs import eventually
from tests.web.test_protection import fetch

FORM = {"game": "defi", "name": "Ana", "seat1": "padawan"}


def listed(page):
    return re.findall(r'<a [^>]*href="#(\w+)"', page.parts["stage"])


@pytest.mark.parametrize(("game", "rule", "value"), [("defi", "cards", 5), ("path", "duel", "points")])
async def test_a_phone_plays_the_bots_by_house_rules_and_is_asked_no_throw(club, game, rule, value):
    ana = await club.open(game, seat1="padawan", seat2="random", **{f"{game}.{rule}": str(value)})
    await ana.play()
    (save,) = all_saves()
    started = read_log(save.path).started
    assert (started.names, started.options[rule]) == (("Ana", "Padawan", "Random"), value)
    assert (audit(save.path).ok, save.finished, started.hosted, started.hints) == (True, True, True, False)
    assert not re.search("roll the die|spin the spinner", "".join(ana.sent))
    assert club.reports == []


async def test_a_master_makes_the_same_moves_in_its_own_process(club):
    ana = await club.open(seat1="master", **{"defi.cards": "4"})
    await ana.play()
    log = read_log(all_saves()[0].path)
    table, checked = Table(log.game, log.started), 0
    for record in log.records[1:]:
        if record.by == "player" and table.step.seat == 1:
            assert record.event == master(table.turn())
            checked += 1
        table.play(record.event)
    assert checked > 3


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"game": "chess"}, "There is no game called"),
        ({"name": " "}, "Your name is empty"),
        ({"seat1": "friend", "name1": "ANA"}, "too alike"),
        ({"seat1": "yoda"}, "There is no bot called"),
        ({"seat1": ""}, "takes 2 to 6 players"),
        ({"defi.cards": "99"}, "The option cards can't be"),
    ],
)
async def test_a_wrong_form_is_explained_and_opens_nothing(club, fields, problem):
    form = await club.page(club.club.file.code)
    assert problem in await form.answer("open", fields=FORM | fields)
    assert club.rooms == []


async def test_a_name_stays_text_and_is_no_kind_of_seat(club):
    ana = await club.open(name="bot:master", name1="<b x>")
    tables = await club.page("", seats=[ana.code])
    assert [player.bot for player in club.rooms[0].players] == [None, None]
    assert ("<b x>" in tables.parts["stage"], "&lt;b x&gt;" in tables.parts["stage"]) == (False, True)


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("x" * 22, "not the club's link"),
        ("", "has no seat"),
        ("0" * 30, "doesn't work"),
        ("../../x", "club's link"),
    ],
)
async def test_a_wrong_code_is_refused_and_told_nothing(club, code, problem):
    await club.open(name="Zelda")
    stranger = await club.page(code)
    assert (problem in stranger.farewell, len(stranger.sent)) == (True, 1)


async def test_a_wrong_code_wakes_no_table_and_a_seat_opens_none(club):
    ana = await club.open()
    await ana.close()
    await club.asleep()
    assert "doesn't work" in (await club.page(ana.code[:8] + "x" * 22)).farewell
    assert not club.club.awake
    tables = await club.page("", seats=[ana.code], club=ana.code)
    assert "not the club's link" in await tables.answer("open", fields=FORM)


@pytest.mark.parametrize(
    ("limit", "value", "problem"),
    [("MOST_TABLES", 2, "as many tables"), ("_OPENINGS_FROM_ONE_ADDRESS", (2, 0), "Try again in a minute")],
)
async def test_tables_are_limited_and_those_that_are_open_go_on(club, monkeypatch, limit, value, problem):
    monkeypatch.setattr(f"holotable_play.club.club.{limit}", value)
    ana, _ = await club.open(seat1="random"), await club.open()
    assert problem in await (await club.page(club.club.file.code)).answer("open", fields=FORM)
    await ana.play()
    assert len(club.rooms) == 2


async def test_watchers_and_tables_in_play_are_limited(club, monkeypatch):
    ana, idle = await club.open(seat1="random"), await club.open()
    await idle.close()
    await eventually(lambda: len(club.club.awake) == 1)
    monkeypatch.setattr("holotable_play.club.club.MOST_WATCHERS", 1)
    monkeypatch.setattr("holotable_play.club.awake.MOST_AWAKE", 1)
    watchers = [await club.page(club.table(ana).room.pages.table_code) for _ in range(2)]
    assert (watchers[0].farewell, "Too many people" in watchers[1].farewell) == (None, True)
    assert "as many tables in play" in (await club.page(idle.code)).farewell
    assert (await club.page(ana.code)).farewell is None


async def test_the_list_has_the_tables_that_wait_for_this_browser_first(club):
    finished = await club.open(seat1="random")
    await finished.play()
    asked, _ = await club.two()
    club.now += 3600
    _, waiting = await club.two("path")
    codes = [finished.code, "x" * 30, waiting.code, asked.code]
    for _ in "awake", "asleep":
        tables = await club.page("", seats=codes)
        assert listed(tables) == [asked.code, waiting.code, finished.code]
        assert re.search("1 hour ago.*Your turn.*Waiting for.* won", tables.text("stage"))
        await club.restart()


async def test_a_table_sleeps_and_comes_back_with_its_question_its_chat_and_all_that_was_missed(club):
    asked, other = await club.two("path")
    await other.send("say", text="Back tomorrow")
    await asked.until(lambda: asked.notices)
    await other.close()
    await asked.play(until=lambda: "Tell " in asked.text("dock"))
    assert f'data-share="{club.table(asked).link}"' in asked.parts["dock"]
    await asked.close()
    await club.asleep()
    await club.restart()
    other = await club.page(other.code)
    await other.send("show", panel="chat")
    await other.until(lambda: "Back tomorrow" in other.text("sheet"))
    assert (other.state, "Since your last choice" in other.text("missed")) == ("asking", True)
    assert last_unfinished() is None  # It is not the operator's to resume.


async def test_a_bot_that_was_interrupted_goes_on_with_nobody_there(club, monkeypatch):
    with monkeypatch.context() as slow:
        slow.setattr("holotable_play.club.masters.think_in_a_thread", lambda *turn: asyncio.Future())
        ana = await club.open(seat1="random")
        await ana.play(until=lambda: "Random is thinking" in ana.text())
        await club.stop()
    assert club.rooms[0].wait.asked is None
    await club.start()
    await eventually(lambda: club.rooms[0].wait.asked == 0)


async def test_the_next_game_waits_for_everyone_however_long_they_are_away(club):
    ana, ben = await club.two()
    await asyncio.gather(ana.play(), ben.play())
    await ben.close()
    await ana.send("wish", game="path")
    await ana.until(lambda: "to choose" in ana.text("dock"))
    await club.restart()
    await club.wait(days=30)
    ben = await club.page(ben.code)
    await ben.until(lambda: ben.state == "over")
    await ben.send("wish", game="path")
    await eventually(lambda: len(all_saves()) == 2)
    assert sorted((save.id[8:], save.game) for save in all_saves()) == [("0001", "defi"), ("0002", "path")]


async def test_a_full_disk_opens_no_table_loses_no_move_and_names_no_folder(club, monkeypatch, home):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    ana = await club.open(seat1="random")
    await ana.until(lambda: ana.prompt)
    await club.restart()
    log = all_saves()[0].path
    before = log.read_bytes()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        await club.restart()
        ana, form = await club.page(ana.code), await club.page(club.club.file.code)
        assert "disk may be full" in await form.answer("open", fields=FORM)
        assert "disk may be full" in await ana.answer("confirm", prompt=ana.prompt)
        await club.stop()
    assert (len(club.rooms), log.read_bytes()) == (1, before)
    assert home.name not in "".join(ana.sent + form.sent)
    assert all("no space left" in report for report in club.reports)
    await club.start()
    await (await club.page(ana.code)).play()
    assert (audit(log).finished, bool(club.reports)) == (True, True)


@pytest.mark.parametrize("file", ["path", "log_path"])
@pytest.mark.parametrize(
    "spoil", [lambda data: data[:40], lambda data: data.replace(b'"Ana"', b'"Eve"', 1)[:-2] + b"!\n\n"]
)
async def test_a_damaged_table_says_so_stops_no_other_and_goes_on_once_mended(club, file, spoil):
    ana = await club.open(seat1="random")
    await ana.until(lambda: ana.prompt)
    await club.stop()
    path = getattr(club.rooms[0], file)
    good = path.read_bytes()
    path.write_bytes(spoil(good))
    await club.start()
    assert "damaged" in (await club.page(ana.code)).farewell
    await club.wait(days=100)
    await (await club.open(seat1="random")).play()
    assert (path.read_bytes(), path.name in club.reports[0]) == (spoil(good), True)
    assert ana.code not in "".join(club.reports)
    path.write_bytes(good)
    await (await club.page(ana.code)).play()


async def test_a_missing_log_is_not_taken_for_a_new_game(club):
    ana = await club.open(seat1="random")
    await ana.until(lambda: ana.prompt)
    await club.stop()
    club.rooms[0].log_path.unlink()
    await club.start()
    assert ("damaged" in (await club.page(ana.code)).farewell, all_saves()) == (True, [])


async def test_it_has_a_health_address_keeps_its_codes_private_and_shares_its_folder_with_no_other(
    club, home
):
    await club.open()
    assert (await fetch(club.link, "health"))[::2] == (200, "ok\n")
    assert {path.stat().st_mode & 0o077 for path in home.glob("club/**/*")} == {0}
    with pytest.raises(BusyError, match="running on this folder"):
        Club(print)


async def test_each_file_that_a_smaller_rematch_writes_can_be_read(club, monkeypatch):
    def read_back(room, **changes):
        written.append(TableFile.read((room := save(room, **changes)).path))
        return room

    ana, written, save = await club.open(seat2="friend", name2="Cy"), [], TableFile.saved
    code = club.table(ana).room.pages.table_code
    ben, cy = [await (await club.page(code)).take(seat) for seat in (1, 2)]
    await cy.until(lambda: cy.story)
    await cy.send("say", text="I must go")
    await cy.send("leave")
    await asyncio.gather(ana.play(), ben.play())
    monkeypatch.setattr(TableFile, "saved", read_back)
    await asyncio.gather(*[page.send("wish", game="defi") for page in (ana, ben)])
    await eventually(lambda: written and written[-1].has_begun and written[-1].names == ("Ana", "Ben"))
    assert club.reports == []


async def test_an_older_copy_of_a_tables_file_overwrites_no_later_game(club):
    ana = await club.open(seat1="random")
    await ana.play()
    await club.restart()
    path, older = club.rooms[0].path, club.rooms[0].path.read_bytes()
    for games in 2, 3:
        await (await club.page(ana.code)).send("wish", game="defi")
        await eventually(lambda games=games: len(all_saves()) == games)
        await club.stop()
        path.write_bytes(older)
        await club.start()
    assert sorted(save.id[8:] for save in all_saves()) == ["0001", "0002", "0003"]


async def test_with_two_spins_both_landings_are_lit_and_the_view_follows_the_highlighted_one(club):
    page = await club.open("path", seat1="padawan", **{"path.move": "choose"})
    await page.play(until=lambda: page.prompt and "pick a spin" in page.text("dock"))
    own, other = sorted(
        re.findall(r'<circle class="landing[^>]*>', page.parts["pawns"]), key=lambda tag: "other" in tag
    )
    assert ("data-follow" in own, "other" in other, "data-follow" in other) == (True, True, False)
