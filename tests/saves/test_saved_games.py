import os
import shutil

import pytest

from holotable_core import SetupError
from holotable_play.host.open_game import OpenGame
from holotable_saves import FileError, read_log
from holotable_saves.errors import BusyError
from holotable_saves.files.home import config_home, data_home
from holotable_saves.library import saved_games
from holotable_saves.library.importing import import_log
from holotable_saves.library.last_played import note_played
from tests.games import begin, contents, file_with, play, played, saved_game, tampered, whole_log, written


def played_at(path, seconds):
    note_played(path, seconds)
    return path


def test_with_no_home_there_are_no_games_and_none_is_made(home):
    assert (saved_games.all_saves(), saved_games.last_unfinished()) == ([], None)
    assert not home.exists()


def test_the_folders_are_the_usual_ones_unless_a_home_is_named(home, monkeypatch):
    assert data_home() == config_home() == home
    monkeypatch.setenv("HOLOTABLE_HOME", "")
    assert "holotable" in data_home().parts


def test_games_are_listed_from_the_one_played_last():
    paths = [played_at(saved_game(records), when) for records, when in [(3, 100), (None, 300), (5, 200)]]
    saves = saved_games.all_saves()
    assert [(save.path, save.finished) for save in saves] == [
        (paths[1], True),
        (paths[2], False),
        (paths[0], False),
    ]
    assert saves[0].title == "Zoé vs Random"
    assert saved_games.last_unfinished().path == paths[2]


def test_a_damaged_game_is_the_one_to_continue_only_if_it_had_not_ended():
    unfinished, finished = saved_game(40), saved_game()
    tampered(unfinished)
    tampered(finished)
    played_at(unfinished, 100)
    assert saved_games.last_unfinished().path == unfinished


def test_a_game_whose_end_is_torn_is_still_to_be_finished():
    path = saved_game()
    file_with(path, path.read_bytes()[:-9])
    assert saved_games.last_unfinished().path == path


@pytest.mark.parametrize("game", ["defi", "path"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data,
        lambda data: data[: data.index(b"\n", len(data) - 900) + 1],
        lambda data: data[:-9],
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.replace(b'"n":5}\n', b""),
        lambda data: data.replace(b'"winner":', b'"winner":7'),
        lambda data: b"",
    ],
)
def test_a_glance_at_an_old_game_says_what_a_full_reading_does(home, monkeypatch, game, spoil):
    file_with(home / "games" / "old.jsonl", spoil(whole_log(game)))
    in_full = saved_games.all_saves()
    monkeypatch.setattr(saved_games, "_READ_IN_FULL", 0)
    assert saved_games.all_saves() == in_full


def test_a_damaged_save_hides_no_other_and_listing_changes_nothing(home):
    path = saved_game(5)
    file_with(
        home / "games" / "junk\x1b.jsonl" if os.name == "posix" else home / "games" / "junk.jsonl",
        b"\x01\x02",
    )
    (home / "games" / "folder.jsonl").mkdir()
    before = contents(home)
    junk, valid = sorted(saved_games.all_saves(), key=lambda save: save.records)
    assert (valid.path, valid.problem) == (path, None)
    assert "binary data" in junk.problem
    assert junk.title.isprintable()
    assert contents(home) == before


def test_a_game_is_found_by_path_id_title_or_the_start_of_one():
    one, other = saved_game(1), saved_game(1)
    saved_games.rename(one, "Été sur Hoth")
    saved_games.rename(other, "Été sur Endor")
    for text in str(one), one.stem, one.stem[:10].upper(), "Été sur Hoth", "ete sur h":
        assert saved_games.find(text) == one
    with pytest.raises(FileError, match=f"matches 2 saved games.*{one.stem}"):
        saved_games.find("été")


@pytest.mark.parametrize("text", ["nothing", "", "x" * 5000, "a\0b"], ids=len)
def test_what_names_no_game_says_so(text):
    saved_game(1)
    with pytest.raises(FileError, match="no file or saved game"):
        saved_games.find(text)


@pytest.mark.parametrize("title", ["../../outside", "CON", 'a<b>:"c|?*', "[/] 李小龍"])
def test_any_title_stays_text_and_out_of_the_log(home, title):
    path = saved_game(1)
    log = path.read_bytes()
    saved_games.rename(path, title)
    assert saved_games.all_saves()[0].title == title
    assert path.read_bytes() == log
    assert {file.stem for file in home.parent.rglob("*.*") if file.suffix != ".lock"} == {path.stem}


@pytest.mark.parametrize(
    ("title", "words"), [(" ", "empty"), ("x" * 61, "60 at most"), ("\x1b", "control code")]
)
def test_a_title_that_cannot_be_shown_is_refused(title, words):
    with pytest.raises(SetupError, match=words):
        saved_games.rename(saved_game(1), title)


def test_a_deleted_game_waits_in_the_bin_with_its_title():
    saved_games.rename(saved_game(5), "Keep me")
    [save] = saved_games.all_saves()
    saved_games.delete(save)
    assert saved_games.all_saves() == []
    saved_games.restore(saved_games.all_saves(binned=True)[0])
    assert (saved_games.all_saves(), saved_games.all_saves(binned=True)) == ([save], [])


def test_a_game_in_play_cannot_be_deleted():
    open_game = begin()
    with pytest.raises(BusyError):
        saved_games.delete(saved_games.all_saves()[0])
    assert open_game.path.exists()
    open_game.close()


def copied_newest_first(paths, to, monkeypatch):
    for age, path in enumerate(paths):
        os.utime(file_with(to / "games" / path.name, path.read_bytes()), (1_000 + age, 1_000 + age))
    monkeypatch.setenv("HOLOTABLE_HOME", str(to))


@pytest.mark.parametrize("with_notes", [True, False])
def test_the_order_of_play_survives_a_copy(home, tmp_path, monkeypatch, with_notes):
    paths = []
    for day in (1, 2, 3):
        monkeypatch.setattr("holotable_play.host.open_game.now", lambda day=day: f"2026-01-0{day}T12:00:00Z")
        paths.append(saved_game(3))
    play(game := OpenGame.resume(paths[0]), 1)
    order = [paths[0], paths[2], paths[1]] if with_notes else paths[::-1]
    if with_notes:  # The game is still open, as after a kill.
        shutil.copytree(home / "played", tmp_path / "new" / "played")
    game.close()
    copied_newest_first(order, tmp_path / "new", monkeypatch)
    assert [save.id for save in saved_games.all_saves()] == [path.stem for path in order]


def test_a_game_that_was_just_imported_is_the_one_to_resume(tmp_path):
    saved_game(3)
    imported = import_log(read_log(written(tmp_path / "friend.jsonl", played(), 30)))
    assert saved_games.last_unfinished().path == imported.path


@pytest.mark.parametrize("note", [b"", b"[" * 900, b'{"time":1e300}', b'{"time":"noon"}'])
def test_a_damaged_note_of_the_time_costs_nothing_else(home, note):
    path = saved_game(3)
    file_with(home / "played" / f"{path.stem}.json", note)
    assert saved_games.last_unfinished().played == pytest.approx(path.stat().st_mtime, abs=60)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_with_no_note_goes_by_its_own_date_in_any_encoding(home, monkeypatch, encoding):
    monkeypatch.setattr("holotable_play.host.open_game.now", lambda: "1997-05-04T12:00:00Z")
    path = saved_game(3)
    file_with(path, path.read_text("utf-8").encode(encoding))
    shutil.rmtree(home / "played")
    assert saved_games.last_unfinished().played == 862_747_200
