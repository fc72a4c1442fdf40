import pytest

from holotable_core import new_table
from holotable_play.host.open_game import OpenGame
from holotable_saves import read_log
from holotable_saves.errors import BusyError, DamagedError
from holotable_saves.library import saved_games
from holotable_saves.library.importing import import_log
from holotable_saves.log.records import seal
from tests.games import PLAYERS, file_with, next_event, play, saved_game, whole_log

LINES = whole_log().splitlines(keepends=True)


@pytest.fixture
def receive(tmp_path):
    return lambda data: import_log(read_log(file_with(tmp_path / "mail" / "game.jsonl", data)))


def gone_another_way():
    table = new_table("defi", PLAYERS, seed="hoth")
    table.run()
    table.play(next(option for option in table.step.options if option != next_event(table)))
    return seal(table.history)[0]


def test_a_log_imported_twice_is_added_once_as_a_clean_copy(receive):
    added = receive(whole_log().decode().encode("utf-16"))
    assert (added.outcome, added.path.read_bytes()) == ("added", whole_log())
    assert receive(whole_log()) == receive(b"".join(LINES[:9])) == (added.path, "known")
    assert [(save.path, save.imported) for save in saved_games.all_saves()] == [(added.path, True)]


def test_a_longer_copy_brings_a_game_up_to_date(receive):
    path = receive(b"".join(LINES[:9]) + LINES[9][:20]).path
    assert receive(whole_log()) == (path, "updated")
    assert path.read_bytes() == whole_log()


def test_a_game_sent_to_a_friend_comes_back_with_their_moves(receive, tmp_path):
    path = saved_game(9)
    play(OpenGame.resume(copy := file_with(tmp_path / "theirs.jsonl", path.read_bytes()))).close()
    theirs = copy.read_bytes()
    assert receive(theirs) == (path, "updated")
    assert path.read_bytes() == theirs


def test_a_copy_that_went_another_way_is_kept_beside_the_first(receive):
    first, second = receive(whole_log()), receive(gone_another_way())
    assert second.outcome == "beside"
    assert (first.path.read_bytes(), second.path.read_bytes()) == (whole_log(), gone_another_way())
    assert receive(gone_another_way()) == (second.path, "known")


def test_a_valid_copy_is_added_beside_a_damaged_one(receive):
    path = receive(whole_log()).path
    file_with(path, damaged := whole_log().replace(b'"n":7}', b'"n":8}'))
    assert receive(whole_log()).path.read_bytes() == whole_log()
    assert path.read_bytes() == damaged


def test_a_log_that_fails_its_audit_is_not_imported(receive):
    with pytest.raises(DamagedError, match="Line 8"):
        receive(whole_log().replace(b'"n":7}', b'"n":8}'))
    assert saved_games.all_saves() == []


def test_a_game_in_play_is_not_changed_under_its_player(receive):
    open_game = OpenGame.resume(receive(b"".join(LINES[:9])).path)
    with pytest.raises(BusyError):
        receive(whole_log())
    play(open_game).close()
    assert open_game.path.read_bytes() == whole_log()
