"""What version 3.0 was the first to store. `test_kept.py` covers its logs and its album's cards too."""

import asyncio
import shutil
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from holotable_play.club.files import ClubFile
from holotable_play.host.daily import open_daily
from holotable_play.network.guest_side.journal import Journal
from holotable_play.network.resuming import resume_remote
from holotable_replays import audit
from holotable_replays.analysis.statistics import Archive
from holotable_replays.auditing.folders import saved_logs
from holotable_saves.library.dailies import Dailies
from tests.albums import album
from tests.dailies import set_today
from tests.remote import ANYWHERE_LOCAL

KEPT = Path(__file__).with_name("3.0")


@pytest.mark.parametrize("loses_its_file", [False, True])
def test_the_album_has_its_orders(home, loses_its_file):
    shutil.copytree(KEPT / "home", home)
    cards = album("Zoé").cards
    if loses_its_file:
        next(home.glob("albums/*.album")).unlink()
    assert (album("Zoé").variations, album("Zoé").cards) == ({"Tauntaun"}, cards)


def test_the_streak_stands_and_a_paused_challenge_goes_on(home, monkeypatch):
    shutil.copytree(KEPT / "home", home)
    set_today(monkeypatch, date(2027, 1, 2))
    assert Dailies().streak == 1
    with closing(open_daily(date(2026, 12, 30), "Zoé")) as game:
        assert (KEPT / "home" / "games" / game.path.name).exists()


def test_every_finished_game_is_in_the_progress_or_waits_for_a_review(home):
    """A release may review them again."""
    shutil.copytree(KEPT / "home", home)
    counted = Archive(saved_logs()).statistics()
    assert sum(len(player.progress) for player in counted.players) + counted.unreviewed == 8


async def test_a_host_and_a_phone_meet_again_by_the_same_code_and_finish(party, wire, home):
    shutil.copytree(KEPT / "machines" / "phones", home)
    (log,) = home.glob("games/*.jsonl")
    before = log.read_bytes()
    host = party.run(resume_remote(log, listen=ANYWHERE_LOCAL))
    await host.client()
    page = await wire(f"{host.session.link.partition('#')[0]}#O3sF2Y9jFpxpE7KkikF0JF")
    await asyncio.gather(host.play(), page.play())
    assert (audit(log).ok, audit(log).finished, log.read_bytes().startswith(before)) == (True, True, True)


async def test_a_server_has_its_link_and_tables_and_a_terminal_and_a_page_finish_there(club, party, home):
    await club.stop()
    for machine in "server", "terminal":
        shutil.copytree(KEPT / "machines" / machine, home, dirs_exist_ok=True)
    code = ClubFile.read().code
    await club.start()
    assert (club.link.partition("#")[2], len(club.rooms)) == (code, 2)

    (room,) = [room for room in club.rooms if room.game == "path"]
    terminal = party.run(resume_remote(next(home.glob("remote/*.guest")), url=club.club.url))
    page = await club.page(room.pages.seat_codes["Ben"])
    await asyncio.gather(terminal.play(), page.play())
    report = audit(home / "games" / f"{room.id}.jsonl")
    assert (report.ok, report.fingerprint) == (True, terminal.session.file.log.fingerprint)


def test_a_seat_between_two_games_keeps_its_code(home):
    shutil.copytree(KEPT / "machines" / "terminal", home)
    head = Journal(next(home.glob("remote/*.seat"))).for_a_rematch().head
    assert (head.seat, head.code) == (0, "b7b64fecWZYegBicWvmLzORHlu3r9M")
