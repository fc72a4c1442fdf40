"""Files that a release wrote. They are never regenerated: a new release adds a folder of its own."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from holotable_core import BOTS, new_table
from holotable_replays import audit
from holotable_replays.auditing.albums import audit_album
from holotable_replays.playback.timeline import Timeline
from holotable_saves import read_log, read_pack
from holotable_saves.albums.changes import open_albums
from holotable_saves.albums.stored import Albums
from holotable_saves.live.open_game import OpenGame
from holotable_saves.packs.sheets import read_sheet
from holotable_saves.preferences.settings import Settings, load_settings
from tests.albums import album, finish, play_games, stored

KEPT = Path(__file__).parent
LOGS = sorted(KEPT.glob("*/*.jsonl"))


@pytest.mark.parametrize("log", LOGS, ids=lambda log: f"{log.parent.name}-{log.stem}")
def test_a_kept_log_holds_opens_and_plays_on(log, tmp_path):
    expected = json.loads(log.with_name("expected.json").read_text())[log.name]
    report = audit(log)
    assert report.ok
    assert {key: getattr(report, key) for key in expected} == expected
    assert Timeline.open(log).story()

    open_game = OpenGame.resume(Path(shutil.copy(log, tmp_path)))
    while (table := open_game.table).winner is None:
        open_game.play(table.due() or BOTS["random"](table.turn()))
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


def test_kept_settings_open(home):
    home.mkdir()
    shutil.copy(KEPT / "1.0" / "settings.toml", home)
    assert load_settings() == (Settings("Zoé", "light-side", "fast", True, {"hint": "f1"}), "")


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
