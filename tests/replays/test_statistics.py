import pytest

from holotable_core import BOTS, new_table
from holotable_play.words.statistics import figures, summary
from holotable_replays.analysis.statistics import Score, statistics
from holotable_replays.auditing.dice import dice_of
from holotable_replays.auditing.folders import saved_logs
from holotable_saves.library import saved_games
from tests.games import played, saved, tampered, written


def won_by(winner, game, players, number):
    """A game that this seat wins."""
    tables = (played(game, players, seed=f"{number}-{attempt}") for attempt in range(99))
    return next(table for table in tables if table.winner == winner)


def test_wins_by_player_game_and_opponent_and_streaks(tmp_path):
    games = [
        (0, "defi", ["Zoé", "Ben"]),
        (1, "path", ["Ben", "ZOE"]),
        (0, "defi", ["Zoé", "Ben", "Cal"]),
        (0, "defi", ["Cal", "Zoé"]),
        (1, "defi", ["Zoé", "Ben"]),
    ]
    paths = [written(tmp_path / f"{n}.jsonl", won_by(*game, n)) for n, game in enumerate(games)]
    paths.append(written(tmp_path / "unfinished.jsonl", played("path", ["Zoé", "Dex"]), 30))
    counted = statistics(paths[::-1])
    assert summary(counted) == "6 games, 5 finished: 4 of Le défi du Jedi and 2 of A Jedi's Path."
    zoe, ben, cal = counted.players
    assert (zoe.name, zoe.games, zoe.wins, zoe.best_streak) == ("Zoé", 5, 3, 3)
    assert (figures(zoe), figures(ben)) == (["5", "3", "lost 2", "3"], ["4", "1", "won 1", "1"])
    assert zoe.by_game == (Score("defi", 4, 2), Score("path", 1, 1))
    assert zoe.by_opponent == (Score("Ben", 4, 3), Score("Cal", 2, 1))
    assert [(each.wins, each.streak) for each in (ben, cal)] == [(1, 1), (1, 1)]


@pytest.mark.parametrize("lengths", [(None, None, 30), (30, None, None), (20, 30, None)])
def test_copies_count_once(tmp_path, lengths):
    table = played("path")
    counted = statistics(
        [written(tmp_path / f"{n}.jsonl", table, records) for n, records in enumerate(lengths)]
    )
    assert (counted.games, counted.finished, counted.duplicates) == (1, 1, 2)
    assert counted.dice == dice_of(table)


def test_copies_that_went_different_ways_both_count(tmp_path):
    other = new_table("defi", ["Ana", "bot:padawan"], seed="hoth")
    other.run([BOTS["padawan"]] * 2)
    counted = statistics([written(tmp_path / "a.jsonl", played()), written(tmp_path / "b.jsonl", other)])
    assert (counted.games, counted.duplicates) == (2, 0)


def test_damaged_files_are_counted_apart_and_the_bin_is_not_counted():
    saved(played(seed="binned"))
    saved_games.delete(saved_games.all_saves()[0])
    good, altered = saved(played()), saved(played(seed="other"))
    line = tampered(altered)
    good.with_name("junk.jsonl").write_text("junk")
    counted = statistics(saved_logs())
    assert summary(counted) == "1 game, 1 finished: 1 of Le défi du Jedi. Not counted: 2 damaged files."
    assert {file.path: file.problem for file in counted.damaged}[str(altered)].startswith(
        f"Line {line} is not valid."
    )
    assert counted.dice == dice_of(played())


def test_progress_is_reported_to_the_end():
    heard = []
    statistics([saved(played()), saved(played())], lambda *step: heard.append(step))
    assert heard == [(0, 2), (1, 2), (2, 2)]
