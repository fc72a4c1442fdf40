"""Notices, reminders, the week after which a bot may sit in, and closing."""

import asyncio
import errno
import os

import pytest

from holotable_replays import audit
from holotable_saves.library.saved_games import all_saves
from tests.clubs import eventually

TURN, REMINDER = "It is your turn in Le défi du Jedi.", "Le défi du Jedi is still waiting for your move."


async def subscribe(page):
    await page.send("subscribe", is_wanted="true")
    await page.until(lambda: "/holotable-" in page.text("sheet"))


async def hand_over(club, page):
    """Until someone else is asked."""
    table = club.table(page)
    seat = table.asked
    while table.asked == seat:
        n = table.latest
        await page.until(lambda n=n: str(page.prompt).startswith(f"{n}."))
        await page.send("confirm", prompt=page.prompt)
        await table.until(lambda n=n: table.latest > n)


async def test_one_notice_and_one_reminder_come_across_restarts_and_give_nothing_away(club):
    asked, away = await club.two()
    await subscribe(away)
    await away.close()
    await hand_over(club, asked)
    await eventually(lambda: club.notices)
    await asked.close()
    await club.asleep()
    for days, notices in [(1.9, [TURN]), (0.2, [TURN, REMINDER]), (30, [TURN, REMINDER])]:
        await club.restart()
        await club.wait(days)
        await club.asleep()
        assert club.notices == notices
    topic, _, headers = club.ntfy.calls[0]
    assert topic in away.text("sheet")
    assert f"Click: {club.club.url}\n" in headers
    assert away.code[:8] not in str(club.ntfy.calls)


async def test_a_turn_that_was_seen_gets_only_the_reminder_in_the_seats_language(club):
    asked, other = await club.two()
    await other.send("speak", language="fr")
    await subscribe(other)
    await hand_over(club, asked)
    await asyncio.gather(asked.close(), other.close())
    await club.asleep()
    await club.wait(1)
    assert club.notices == []
    await club.wait(1)
    assert club.notices == ["Le défi du Jedi\u00a0: la partie attend toujours ton coup."]


async def test_a_page_that_is_out_of_sight_counts_as_away(club):
    asked, other = await club.two()
    await other.send("hide", is_hidden=True)
    await subscribe(other)
    await hand_over(club, asked)
    await eventually(lambda: club.notices == [TURN])


async def test_a_turn_that_went_down_a_broken_line_gets_its_notice(club):
    asked, other = await club.two()
    await subscribe(other)
    await hand_over(club, asked)
    other.socket.transport.abort()
    await eventually(lambda: club.notices == [TURN])


async def test_nobody_gets_a_notice_unasked(club):
    asked, other = await club.two()
    await subscribe(other)
    await other.send("subscribe", is_wanted="false")
    await other.until(lambda: "/holotable-" not in other.text("sheet"))
    await other.close()
    await hand_over(club, asked)
    await club.wait(3)
    assert club.notices == []


async def test_a_slow_ntfy_delays_no_move(club):
    asked, other = await club.two()
    await subscribe(other)
    await other.close()
    club.ntfy.may_answer.clear()
    await hand_over(club, asked)
    await eventually(lambda: club.notices)
    await asyncio.gather(asked.play(), (await club.page(other.code)).play())
    assert club.table(asked).is_sending


@pytest.mark.parametrize("status", [500, 307])
async def test_a_notice_that_is_not_taken_is_tried_again_and_goes_nowhere_else(club, status):
    asked, other = await club.two()
    await subscribe(other)
    await other.close()
    club.ntfy.status = status
    await hand_over(club, asked)
    await eventually(lambda: club.reports)
    await asked.close()
    await club.asleep()
    club.ntfy.status = 200
    await club.wait(0.01)
    await club.wait(0.01)
    assert (club.notices, len({path for path, *_ in club.ntfy.calls})) == ([TURN, TURN], 1)
    assert (f"HTTP {status}" in club.reports[0], "holotable-" in club.reports[0]) == (True, False)


async def test_after_a_week_and_no_sooner_a_player_may_give_the_absent_seat_to_a_bot(club):
    away, other = await club.two()
    seat, table_code = club.table(away).asked, club.table(away).room.pages.table_code
    await club.restart()
    await club.wait(6.9)
    other = await club.page(other.code)
    assert "waited a week" in await other.answer("seatabot", seat=seat)
    await club.wait(0.2)
    await other.until(lambda: "over a week" in other.text("dock"))
    assert "valid" in await (await club.page(table_code)).answer("seatabot", seat=seat)
    assert "waited a week" in await other.answer("seatabot", seat=1 - seat)
    await other.send("seatabot", seat=seat)
    await other.play()
    assert "goes to the padawan" in "".join(other.story)


async def test_a_seat_that_nobody_takes_can_go_to_a_bot_too(club):
    ana = await club.open()
    await club.wait(7)
    await ana.send("seatabot", seat=1)
    await ana.play()
    assert [player.bot for player in all_saves()[0].players] == [None, "padawan"]


@pytest.mark.parametrize("stays", [True, False])
async def test_after_90_idle_days_a_table_is_closed_with_no_winner_and_its_log_is_kept(club, stays):
    asked, other = await club.two()
    await club.wait(80)
    await hand_over(club, asked)
    if not stays:
        await club.restart()
    await club.wait(89)
    assert len(club.rooms) == 1
    await club.wait(1.1)
    report = audit(all_saves()[0].path)
    assert (club.rooms, report.ok, report.abandoned, report.winner) == ([], True, True, None)
    assert "has been closed" in (await club.page(other.code)).farewell
    assert "doesn't work" in (await club.page(other.code[:8] + "x" * 22)).farewell


async def test_a_full_disk_repeats_no_reminder_and_closes_no_table(club, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    asked, _ = await club.two()
    await subscribe(asked)
    await club.restart()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        for days in 2, 0.1, 0.1:
            await club.wait(days)
        assert club.notices == [REMINDER]
        await club.wait(90)
        assert (len(club.rooms), all_saves()[0].has_an_end) == (1, False)
