"""Games whose throws were typed in: nothing may claim that those came from the seed."""

import csv
import json
import shutil
from contextlib import closing
from itertools import permutations

import msgspec
import pytest

from holotable_core.engine.chance import Seeded
from holotable_core.engine.events import Throw
from holotable_core.engine.steps import Chance
from holotable_core.games import GAMES
from holotable_play.host.open_game import OpenGame
from holotable_play.host.play_on import play_on
from holotable_replays import audit
from holotable_replays.analysis.statistics import Archive
from holotable_replays.auditing.dice import DiceCount, dice_of, thrown_at
from holotable_replays.exports import exported
from holotable_replays.playback.timeline import Timeline
from tests.games import begin, play, saved_game, type_throws


def real_game(game="path", records=None, **typing):
    with closing(begin(game, dice="real")) as open_game:
        return Timeline.open(type_throws(open_game, records, **typing).path, reveal=True)


def played_on(parent, position):
    with closing(play_on(parent, position, [0], fresh_dice=False)) as open_game:
        return Timeline.open(play(open_game).path)


def throws(timeline, positions=slice(None)):
    records = map(timeline.record, range(timeline.end + 1)[positions])
    return sum(isinstance(record.event, Throw) for record in records)


def counted(*timelines):
    count = DiceCount()
    for timeline in timelines:
        count.add(thrown_at(timeline.table))
    [everyone] = count.dice().everyone
    return everyone.total, everyone.typed


def test_a_seeded_game_has_no_typed_throws():
    report = audit(saved_game())
    assert (report.dice, report.typed_throws) == ("seed", 0)
    assert "Dice" not in dict(report.facts())


@pytest.mark.parametrize("game", GAMES)
def test_the_audit_passes_and_says_what_it_could_not_check(game):
    timeline = real_game(game)
    report, typed = audit(timeline.log.path), throws(timeline)
    assert (report.ok, report.dice, report.typed_throws) == (True, "real", typed)
    assert json.loads(msgspec.json.encode(report))["dice"] == "real"
    assert f"{typed} throws were typed in from real dice, and can't be checked." in report.verdict()
    assert f"The other {report.draws - typed} draws came from the seed." in report.verdict()
    assert dict(report.facts())["Dice"] == f"real; {typed} typed throws can't be checked"


@pytest.mark.parametrize("format", ["csv", "md", "html"])
def test_every_export_says_so(format):
    text = exported(real_game(), format).decode()
    assert "typed in from real dice, and can't be checked" in text
    assert "rolls and draws came from the seed" not in text


def test_a_sheet_marks_each_typed_throw():
    child = played_on(real_game(), 100)
    rows = csv.DictReader(exported(child, "csv").decode("utf-8-sig").splitlines())
    spins = [(int(row["n"]), row["details"]) for row in rows if row["type"] == "spun"]
    assert spins == [(n, '{"typed":true}' if n <= 100 else "") for n, _ in spins]
    assert spins[0][0] < 100 < spins[-1][0]


def test_odd_dice_are_not_blamed_on_the_seed():
    verdict = dice_of(real_game(among=(1, 2)).table).verdict
    assert "stand out" in verdict
    assert "can't be checked" in verdict
    assert "seed" not in verdict


def test_a_typed_throw_that_was_taken_back_is_reported_but_not_counted():
    with closing(type_throws(begin("path", dice="real"), 60)) as open_game:
        while not isinstance(open_game.table.history[-1][1], Throw):
            type_throws(open_game, 1)
        open_game.play(open_game.table.event_to_take_back([0]))
        timeline = Timeline.open(type_throws(open_game).path)
    assert audit(timeline.log.path).typed_throws > throws(timeline) == counted(timeline)[0]


@pytest.mark.parametrize("position", [0, 100])
def test_playing_on_always_takes_a_fresh_seed(position):
    parent = real_game()
    child = played_on(parent, position)
    report = audit(child.log.path)
    assert (report.ok, report.finished, report.dice, report.reseeds) == (True, True, "real", 1)
    assert report.typed_throws == throws(parent, slice(position + 1))
    source = Seeded(child.record(position + 1).event.seed)
    for later in range(position + 2, child.end + 1):
        if isinstance(step := child.state_at(later - 1).step(), Chance):
            assert child.record(later).event == source.outcome(step)
            source.draws.append(later)
    assert source.draws


def test_different_games_with_one_seed_all_count_even_if_their_throws_are_the_same():
    first, same, other = real_game(), real_game(), real_game(luck=2)
    total = 2 * throws(first) + throws(other)
    assert counted(first, same, other) == (total, total)


def test_typed_throws_do_not_hide_those_of_a_seeded_game_with_the_same_seed():
    real, seeded = real_game(), Timeline.open(saved_game(game="path"))
    assert counted(real, seeded) == (throws(real) + throws(seeded), throws(real))


def test_copies_count_what_they_share_once(tmp_path):
    start = real_game(records=100)
    paths = [shutil.copy(start.log.path, tmp_path / f"{name}.jsonl") for name in "abc"]
    for luck, path in enumerate(paths[:2], 2):
        with closing(OpenGame.resume(path)) as open_game:
            type_throws(open_game, luck=luck)
    one, other = (Timeline.open(path) for path in paths[:2])
    shared = next(at for at in range(one.end) if one.record(at) != other.record(at))
    [everyone] = Archive(paths).statistics().dice.everyone
    assert everyone.total == throws(one) + throws(other, slice(shared, None))


def test_inherited_throws_count_once_whichever_relatives_are_there_and_in_any_order():
    parent = real_game()
    child = played_on(parent, 100)
    grandchild = played_on(child, 80)
    new = throws(grandchild, slice(81, None))
    for games in permutations([parent, grandchild]):
        assert counted(*games) == (throws(parent) + new, throws(parent))
    for games in permutations([child, grandchild]):
        assert counted(*games) == (throws(child) + new, throws(parent, slice(101)))
