"""Files that a release wrote. They are never regenerated: a new release adds a folder of its own."""

import json
import shutil
from pathlib import Path

import pytest

from holotable_core import BOTS, new_table
from holotable_replays import audit
from holotable_replays.playback.timeline import Timeline
from holotable_saves import read_pack
from holotable_saves.live.open_game import OpenGame
from holotable_saves.packs.sheets import read_sheet
from holotable_saves.preferences.settings import Settings, load_settings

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
