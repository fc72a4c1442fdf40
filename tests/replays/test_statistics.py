import pytest

from holotable_core import BOTS, new_table
from holotable_core.engine.events import HandedOver
from holotable_play.host.play_on import play_on
from holotable_play.words.statistics import figures, summary, trends
from holotable_replays.analysis.review import review
from holotable_replays.analysis.statistics import Archive, Career, Reviewed, Score
from holotable_replays.auditing.dice import dice_of
from holotable_replays.auditing.folders import logs_in, saved_logs
from holotable_replays.playback.timeline import Timeline
from holotable_saves.library import saved_games
from tests.games import file_with, play, played, saved, tampered, written
from tests.lessons import after_the_gift, before_the_gift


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
    counted = Archive(paths[::-1]).statistics()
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
    counted = Archive(
        [written(tmp_path / f"{n}.jsonl", table, records) for n, records in enumerate(lengths)]
    ).statistics()
    assert (counted.games, counted.finished, counted.duplicates) == (1, 1, 2)
    assert counted.dice == dice_of(table)


def test_copies_that_went_different_ways_both_count(tmp_path):
    other = new_table("defi", ["Ana", "bot:padawan"], seed="hoth")
    other.run([BOTS["padawan"]] * 2)
    counted = Archive(
        [written(tmp_path / "a.jsonl", played()), written(tmp_path / "b.jsonl", other)]
    ).statistics()
    assert (counted.games, counted.duplicates) == (2, 0)


def test_damaged_files_are_counted_apart_and_the_bin_is_not_counted():
    saved(played(seed="binned"))
    saved_games.delete(saved_games.all_saves()[0])
    good, altered = saved(played()), saved(played(seed="other"))
    line = tampered(altered)
    good.with_name("junk.jsonl").write_text("junk")
    counted = Archive(saved_logs()).statistics()
    assert summary(counted) == "1 game, 1 finished: 1 of Le défi du Jedi. Not counted: 2 damaged files."
    assert {file.path: file.problem for file in counted.damaged}[str(altered)].startswith(
        f"Line {line} is not valid."
    )
    assert counted.dice == dice_of(played())


def test_progress_is_reported_to_the_end():
    heard = []
    Archive([saved(played()), saved(played())], lambda *step: heard.append(step)).statistics()
    assert heard == [(0, 2), (1, 2), (2, 2)]


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr("holotable_replays.analysis.costs.STEPS", 30_000)
    monkeypatch.setattr("holotable_replays.analysis.costs._STEPS_A_RECORD", 0)
    monkeypatch.setattr("holotable_core.bots.hindsight.FUTURES", 2)


def test_progress_has_the_reviewed_games_in_order_with_the_reviews_loss(tmp_path, quick):
    tables = after_the_gift()[0], played(), after_the_gift(1)[0]
    paths = [written(tmp_path / f"{n}.jsonl", table) for n, table in enumerate(tables)]
    written(tmp_path / "bots.jsonl", played(players=["bot:random"] * 2))
    assert Archive(logs_in(tmp_path)).unreviewed == paths[::-1]
    losses = [review(Timeline.open(paths[n])).players[0].loss for n in (2, 0)]
    counted = Archive(logs_in(tmp_path)).statistics()
    ana, *bots = counted.players
    assert [(each.game, each.loss) for each in ana.progress] == [("0", losses[1]), ("2", losses[0])]
    assert (counted.unreviewed, {bot.progress for bot in bots}, min(losses) > 0) == (1, {()}, True)
    [trend] = trends(ana)
    assert trend.sentence.endswith("over 2 games. The costliest kind of choice is answering a card.")


@pytest.mark.parametrize(
    "damage",
    [(b"{", b"["), (b'"analysis":', b'"analysis":9'), (b"answering", b"{0}"), (b'"loss":', b'"loss":-')],
)
def test_a_damaged_or_outdated_cache_is_made_again(home, quick, damage):
    path = saved(after_the_gift()[0])
    Archive([path]).review(path)
    [cached] = (home / "cache" / "reviews").iterdir()
    whole = cached.read_bytes()
    cached.write_bytes(whole.replace(*damage))
    archive = Archive([path])
    assert archive.unreviewed == [path]
    archive.review(path)
    assert (archive.unreviewed, cached.read_bytes()) == ([], whole)


def test_reviews_count_even_where_no_cache_can_be_written(home, quick):
    path = saved(after_the_gift()[0])
    file_with(home / "cache", "This is in the way.")
    (archive := Archive([path])).review(path)
    assert [each.loss > 0 for player in archive.statistics().players for each in player.progress] == [True]


def test_the_trend_compares_the_latest_games_with_those_before():
    games = [
        Reviewed("", "path", loss, {"choosing tiles": loss}) for loss in [0.9] * 5 + [0.3] * 10 + [0.1] * 10
    ]
    [trend] = trends(Career("Ana", 0, 0, 0, 0, (), (), tuple(games), person=True))
    assert trend.sentence.startswith("Mistakes cost 10% a game over the last 10 games, and 30% over")


def test_a_game_that_was_played_on_or_handed_to_a_bot_is_no_measure_of_progress():
    table, n = after_the_gift()
    path = saved(table)
    play(play_on(Timeline.open(path), n + 1, [0], fresh_dice=False)).close()
    (handed := before_the_gift()).play(HandedOver(0, "padawan"))
    handed.run([BOTS["padawan"]] * 2)
    saved(handed)
    archive = Archive(saved_logs())
    assert (archive.statistics().finished, archive.unreviewed) == (3, [path])
