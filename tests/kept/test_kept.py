"""Files that a release wrote. They are never regenerated: a new release adds a folder of its own.

The keys, codes and invitations in `machines` were made for these tests, on 127.0.0.1, and protect nothing.
"""

import asyncio
import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from holotable_core import BOTS, new_table
from holotable_core.albums import orders
from holotable_core.engine.events import HandedOver
from holotable_core.engine.steps import Chance
from holotable_play.host.open_game import OpenGame
from holotable_play.network.guest_side.journal import Journal
from holotable_play.network.hash_chains import CHAIN_LENGTH
from holotable_play.network.resuming import resume_remote
from holotable_play.seat.seat import Seat
from holotable_replays import audit
from holotable_replays.analysis.puzzles import Puzzle, Source, own_games, puzzles_in
from holotable_replays.auditing.albums import audit_album
from holotable_replays.playback.timeline import Timeline
from holotable_saves import read_log, read_pack
from holotable_saves.albums.changes import open_albums, send_order
from holotable_saves.albums.stored import Albums
from holotable_saves.library.importing import import_log
from holotable_saves.library.saved_games import all_saves
from holotable_saves.packs.sheets import read_sheet
from holotable_saves.preferences.last_setup import LastSetup, last_setups
from holotable_saves.preferences.puzzle_progress import PuzzleProgress, load_progress, save_answer
from holotable_saves.preferences.settings import Settings, load_settings
from tests.albums import album, finish, play_games, stored
from tests.games import tampered
from tests.play.seat.sitting import take_defaults
from tests.remote import ANYWHERE_LOCAL, at_a_choice, play_together

KEPT = Path(__file__).parent
LOGS = sorted(KEPT.glob("*/*.jsonl"))


def next_event(table):
    if event := table.due():
        return event
    if isinstance(step := table.step, Chance):  # Real dice, whose faces come up in turn.
        return step.kind(step.seat, step.among[len(table.history) % len(step.among)])
    return BOTS["random"](table.turn())


@pytest.mark.parametrize("log", LOGS, ids=lambda log: f"{log.parent.name}-{log.stem}")
def test_a_kept_log_holds_opens_and_plays_on(log, tmp_path):
    expected = json.loads(log.with_name("expected.json").read_text())[log.name]
    report = audit(log)
    assert report.ok
    assert {key: getattr(report, key) for key in expected} == expected
    assert Timeline.open(log).story()

    open_game = OpenGame.resume(Path(shutil.copy(log, tmp_path)))
    for seat in () if report.finished else open_game.table.started.guests:  # Their links are out of reach.
        open_game.play(HandedOver(seat, "random"))
    while (table := open_game.table).winner is None:
        open_game.play(next_event(table))
    open_game.close()
    assert audit(open_game.path).ok
    assert open_game.path.read_bytes().startswith(log.read_bytes())


def test_no_kept_log_has_gone_missing():
    for listing in KEPT.glob("*/expected.json"):
        assert set(json.loads(listing.read_text())) == {log.name for log in listing.parent.glob("*.jsonl")}


@pytest.mark.parametrize("game", ["defi", "path"])
def test_a_kept_pack_is_the_one_that_its_log_carries(game):
    pack = read_pack(KEPT / "1.0" / f"{game}-pack.toml")
    assert pack == Timeline.open(KEPT / "1.0" / f"{game}-own-pack.jsonl").started.pack
    assert new_table(game, ["Ana", "Ben"], seed="hoth", pack=pack).winner is None


def test_a_kept_sheet_gives_the_same_pack():
    assert read_sheet(KEPT / "1.0" / "sheet.csv").pack == read_pack(KEPT / "1.0" / "defi-pack.toml")


SETTINGS = {
    "1.0": Settings("Zoé", "light-side", "fast", True, {"hint": "f1"}),
    "2.0": Settings(
        "Zoé",
        "high-contrast",
        keys={"chat": "f2", "swap": "f3", "auto_throw": "f4"},
        language="fr",
        auto_throw=True,
        tutor=True,
    ),
}


@pytest.mark.parametrize("release", SETTINGS)
def test_kept_settings_open(release, home):
    home.mkdir()
    shutil.copy(KEPT / release / "settings.toml", home)
    assert load_settings() == (SETTINGS[release], "")


def test_the_kept_answers_of_the_forms_open(home):
    home.mkdir()
    shutil.copy(KEPT / "2.0" / "answers.json", home)
    usual = {"battles": 1, "cards": 8, "ties": "tied", "prisoners": "aside"}
    assert last_setups() == {
        "defi": LastSetup(
            ("", "bot:padawan"), usual | {"smallest": 3}, dice="real", for_keeps=(0,), rivals={1: "turbo"}
        ),
        "path": LastSetup(("", "bot:padawan"), {"duel": "points"}),
        "host defi": LastSetup(("", "guest:Ben"), usual),
    }


SOLVED, MISSED = "b30d42a93a42db4d:48", "d97fe5a3269318fc:235"


def test_kept_progress_in_puzzles_opens_and_goes_on(home):
    home.mkdir()
    shutil.copy(KEPT / "2.0" / "puzzles.json", home)
    assert load_progress() == (PuzzleProgress(2, {SOLVED}, {MISSED: 5}), "")
    save_answer(MISSED, solved=True)
    assert load_progress() == (PuzzleProgress(3, {SOLVED, MISSED}), "")


def test_a_kept_cache_is_worked_out_again_and_the_progress_still_names_its_position(home):
    """That puzzle's move was the table's suggestion, which is no mistake."""
    shutil.copytree(KEPT / "2.0" / "cache", home / "cache")
    log = KEPT / "2.0" / "defi-real-dice.jsonl"
    assert SOLVED not in [puzzle.key for puzzle in puzzles_in([Source(log, (0,))])]
    assert Puzzle(log, "", read_log(log).fingerprint, 48, 0, None).key == SOLVED


MACHINES = KEPT / "2.0" / "machines"  # Each folder is one machine's home.


@pytest.mark.parametrize("machine", ["host", "guest", "spectator", "lobby"])
def test_a_kept_game_across_machines_is_among_the_saved_games(machine, home):
    shutil.copytree(MACHINES / machine, home)
    title = "Ana vs Ben vs Padawan" if machine == "lobby" else "Ana vs Zoé"
    assert [(save.title, save.problem) for save in all_saves() if not save.finished] == [(title, None)]


async def test_a_kept_host_guest_and_spectator_meet_again_and_finish_their_game(party, home, monkeypatch):
    monkeypatch.setattr(
        "holotable_play.network.hash_chains.CHAIN_LENGTH", CHAIN_LENGTH
    )  # Other tests shorten it.
    for machine in "host", "guest", "spectator":
        shutil.copytree(MACHINES / machine, home, dirs_exist_ok=True)
    (log,), journals = home.glob("games/*.jsonl"), sorted(home.glob("remote/*.guest"))
    before = log.read_bytes()
    assert [len(Journal(each).entries) for each in journals] == [
        each.read_bytes().count(b'\n{"type":') for each in journals
    ]

    host = party.run(resume_remote(log, listen=ANYWHERE_LOCAL))  # The port of that day may not be free.
    address = str(host.session.invitations[1].address)
    others = [party.run(resume_remote(each, address=address)) for each in journals]
    sides = [host, *others]
    await asyncio.gather(*[side.client() for side in sides])
    await asyncio.gather(*[take_defaults(Seat(side.session.connections, side.session)) for side in sides])

    report = audit(log)
    assert (report.ok, report.finished, report.shared_draws) == (True, True, report.draws)
    assert log.read_bytes().startswith(before)
    assert [each.session.file.log.fingerprint for each in others] == [report.fingerprint] * 2
    assert [each.session.file.take_notices() for each in others] == [""] * 2


async def test_a_kept_lobby_opens_and_its_game_begins(party, home):
    shutil.copytree(MACHINES / "lobby", home)
    (room,) = home.glob("remote/*.host")
    host = party.run(resume_remote(room, listen=ANYWHERE_LOCAL))
    await play_together(host, party.join(host), until=at_a_choice)
    started = host.session.file.table.started
    assert (started.id, started.names) == (room.stem, ("Ana", "Ben", "Padawan"))


def test_a_kept_marker_says_which_seat_a_guest_played(home):
    shutil.copytree(MACHINES / "guest", home)
    assert [source.seats for source in own_games()] == [(1,)]


def test_a_kept_game_for_keeps_that_had_to_move_counts_once_it_is_imported(home):
    shutil.copytree(KEPT / "2.0" / "moved" / "games", home / "games")
    (log,) = (KEPT / "2.0" / "moved" / "usb").glob("*.jsonl")
    assert album("Zoé").games == 0
    assert import_log(read_log(log)).outcome == "updated"
    assert album("Zoé").games == 1


HOMES = sorted(path.parent for path in KEPT.glob("*/home/expected.json"))


def albums_now():
    return {each.album.name: {"cards": each.album.cards, "games": each.album.games} for each in open_albums()}


@pytest.mark.parametrize("kept", HOMES, ids=lambda kept: kept.parent.name)
def test_kept_albums_have_every_card_pass_their_audit_and_play_on(kept, home):
    shutil.copytree(kept, home)
    expected = json.loads((kept / "expected.json").read_text("utf-8"))
    assert albums_now() == albums_now() == expected
    for each in Albums():
        name, pack = each.album.name, each.album.pack
        path = finish(OpenGame.resume(each.open_log)) if each.open_log else play_games(1, name, pack)[0]
        assert Counter(read_log(path).started.players[0].collection) == expected[name]["cards"]
    albums = Albums()
    assert [audit_album(each, albums).problems for each in albums] == [()] * len(expected)
    assert all(albums_now()[name]["games"] == each["games"] + 1 for name, each in expected.items())


def test_an_album_of_2_0_takes_an_order_and_keeps_its_records(home):
    shutil.copytree(KEPT / "2.0" / "home", home)
    zoe = next(each for each in Albums() if each.album.name == "Zoé")
    before, pack = zoe.file.path.read_bytes(), zoe.album.pack
    if zoe.open_log:
        finish(OpenGame.resume(zoe.open_log))
    while not orders.can_order(album("Zoé", pack)):
        play_games(1, "Zoé", pack, swapping=False)
    send_order(zoe.album, next(iter(orders.catalogue(album("Zoé", pack)))))
    report = audit_album(stored("Zoé", pack), Albums())
    assert (report.ok, report.orders, zoe.file.path.read_bytes().startswith(before)) == (True, 1, True)


def test_an_open_game_of_1_0_earns_its_packet_even_if_the_album_was_never_opened(home):
    shutil.copytree(KEPT / "1.0" / "home", home)
    finish(OpenGame.resume(stored("Ana").open_log))
    assert (album().games, len(album().unopened)) == (2, 1)


def test_a_log_of_1_0_that_turns_up_late_takes_its_place(home, tmp_path):
    shutil.copytree(KEPT / "1.0" / "home", home)
    path = next(each for each in (home / "games").iterdir() if read_log(each).started.seed == "two")
    cards = album("Zoé").cards
    away = path.rename(tmp_path / "away")
    assert (albums_now()["Zoé"], len([*stored("Zoé").problems()]) > 0) == ({"cards": cards, "games": 2}, True)
    play_games(1, "Zoé")
    cards = album("Zoé").cards
    away.rename(path)
    assert (albums_now()["Zoé"], [*stored("Zoé").problems()]) == ({"cards": cards, "games": 4}, [])


def test_a_damaged_log_of_1_0_counts_again_once_it_is_mended(home):
    shutil.copytree(KEPT / "1.0" / "home", home)
    path = next(each for each in (home / "games").iterdir() if read_log(each).started.seed == "two")
    cards, whole = album("Zoé").cards, path.read_bytes()
    tampered(path)
    assert (albums_now()["Zoé"], stored("Zoé").open_log) == ({"cards": cards, "games": 2}, None)
    path.write_bytes(whole)
    assert (albums_now()["Zoé"], [*stored("Zoé").problems()]) == ({"cards": cards, "games": 3}, [])
