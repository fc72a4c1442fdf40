import shutil

from holotable_saves import read_log
from holotable_saves.library import saved_games
from holotable_saves.library.scores import running_score
from tests.albums import begin_with, finish
from tests.games import file_with, played, saved


def score_after(path):
    log = read_log(path)
    return running_score(log.started, log.valid_table().winner)


def test_it_counts_finished_games_of_one_kind_between_the_same_players(home):
    tables = [played("path", ["Zoé", "Ben"], seed=seed) for seed in "abcd"]
    paths = [saved(table) for table in tables]
    shutil.copy(paths[0], paths[0].with_stem("copy"))
    file_with(paths[1], paths[1].read_text("utf-8").encode("utf-16"))
    file_with(home / "games" / "junk.jsonl", "junk")
    saved(tables[0], 20), saved(played("defi", ["Zoé", "Ben"])), saved(played("path", ["Zoé", "Ben", "Cy"]))
    last = played("path", ["BEN", "zoe"])
    zoe = [table.winner for table in tables].count(0) + (last.winner == 1)
    assert 0 < zoe < 5
    assert score_after(saved(last)) == [5 - zoe, zoe]


def test_the_bin_takes_away_only_games_that_were_not_for_keeps():
    saved(played("defi", ["Ana", "Ben"]))
    finish(begin_with(names=["Ana", "Ben"]))
    for save in saved_games.all_saves():
        saved_games.delete(save)
    assert sum(score_after(saved(played("defi", ["Ana", "Ben"])))) == 2
