import shutil
from collections import Counter

import pytest
from msgspec.structs import replace

from holotable_core import SetupError
from holotable_core.games import GAMES
from holotable_replays.playback.play_on import play_on
from holotable_replays.playback.timeline import Timeline
from holotable_saves import read_log
from holotable_saves.errors import BusyError
from holotable_saves.files.locked_file import LockedFile
from holotable_saves.library import saved_games
from holotable_saves.library.album import album_of, albums
from holotable_saves.library.importing import import_log
from holotable_saves.live.open_game import OpenGame
from tests.games import begin, file_with, play, saved_game

PACK = GAMES["defi"].pack


def for_keeps(records=None, seed="hoth", **setup):
    return saved_game(records, seed=seed, albums=["Zoé"], **setup)


def fighters(cards):
    return sum(count for card, count in cards.items() if card in PACK.cards)


def test_an_album_starts_with_a_deal_and_gains_and_loses_prisoners():
    assert (albums(), album_of("Zoé", PACK).cards) == ([], {})
    expected, outcomes = 8, set()
    for number, seed in enumerate(["hoth", "endor", "bespin", "yavin"]):
        before = album_of("Zoé", PACK)
        log = read_log(for_keeps(seed=seed))
        player, won = log.started.players[0], log.fold()[0].winner == 0
        assert (player.album.name, player.album.after) == ("Zoé", before.fingerprint)
        assert Counter(player.collection) == before.cards
        assert not log.started.take_backs
        expected += 1 if won else -1
        outcomes.add(won)
        [album] = albums()
        assert (fighters(album.cards), album.games, album.open_game) == (expected, number + 1, None)
        assert album.fingerprint == log.fingerprint
        assert sorted([*album.cards, *album.missing]) == sorted(PACK.collectable())
    assert outcomes == {True, False}


def test_someone_left_with_too_few_fighters_opens_a_packet_by_recorded_draws():
    for seed in "abcdefgh":
        for_keeps(seed=seed, options={"cards": 4})
        if fighters(albums()[0].cards) < 4:
            break
    left = albums()[0].cards
    table, fault = read_log(for_keeps(40)).fold()
    drawn = [event.card for by, event in table.history[:17] if by == "chance" and event.seat == 0]
    assert (fighters(left), len(drawn), fault) == (3, 8, None)
    assert Counter(table.state.kept(0)) == Counter(left) + Counter(drawn)


def test_albums_are_kept_by_person_and_pack():
    saved_game(players=["Zoé", "Bo"], albums=["Zoé", "Bo"])
    saved_game(players=["Bo", "ZOE"], albums=["zoe"])
    for_keeps(pack=replace(PACK, name="Mine"))
    assert [(album.name, album.pack.name, album.games) for album in albums()] == [
        ("Bo", PACK.name, 1),
        ("Zoé", "Mine", 1),
        ("Zoé", PACK.name, 2),
    ]


def test_only_one_game_of_an_album_is_open_even_in_the_bin():
    path = for_keeps(30)
    assert albums()[0].open_game == path
    with pytest.raises(SetupError, match=f"holotable resume {path.stem}"):
        for_keeps()
    saved_games.delete(saved_games.all_saves()[0])
    with pytest.raises(SetupError, match="in the bin"):
        for_keeps()
    saved_games.restore(saved_games.all_saves(binned=True)[0])
    play(OpenGame.resume(path)).close()
    for_keeps()
    assert albums()[0].games == 2


def test_two_windows_cannot_begin_games_for_keeps_at_once(home):
    with (
        LockedFile(file_with(home / "locks" / "albums.lock", ""), ""),
        pytest.raises(BusyError, match="beginning a game for keeps"),
    ):
        for_keeps()


@pytest.mark.parametrize("change", [lambda data: data[:-20], lambda data: data + b"\n"])
def test_a_game_that_another_program_changes_still_counts(change):
    open_game = play(begin(albums=["Zoé"]), 30)
    path, changed = open_game.path, change(open_game.path.read_bytes())
    file_with(path, changed)
    play(open_game).close()
    assert (open_game.path, path.with_stem(f"{path.stem}-2").read_bytes()) == (path, changed)
    assert [(album.games, album.fingerprint) for album in albums()] == [(1, open_game.fingerprint)]


def test_a_game_gives_up_its_name_to_a_program_that_keeps_taking_it():
    open_game = begin(albums=["Zoé"])
    path = open_game.path
    for _ in range(10):
        file_with(path, "theirs")
        open_game.keep_safe()
    assert (len(saved_games.all_saves()), path.read_text()) == (5, "theirs")


def test_a_game_that_had_to_move_comes_back_to_its_album(tmp_path):
    open_game = play(begin(albums=["Zoé"]), 30)
    first = open_game.path
    open_game.continue_in(tmp_path / "stick")
    assert f"holotable import {open_game.path}" in open_game.take_notices()
    with pytest.raises(BusyError):
        OpenGame.resume(first)
    play(open_game, 3).close()
    with pytest.raises(SetupError, match="holotable import"):
        for_keeps()
    open_game = OpenGame.resume(open_game.path)
    open_game.rename("On a stick")
    play(open_game).close()
    assert import_log(read_log(open_game.path)) == (first, "updated")
    assert [(album.games, album.fingerprint) for album in albums()] == [(1, open_game.fingerprint)]
    assert [save.title for save in saved_games.all_saves()] == ["On a stick"]
    assert read_log(for_keeps()).started.players[0].album.after == open_game.fingerprint


def test_a_finished_game_in_the_bin_still_counts():
    for_keeps(), for_keeps(seed="endor")
    before = albums()
    for save in saved_games.all_saves():
        saved_games.delete(save)
    assert albums() == before


def test_copies_imports_and_games_played_on_never_count(tmp_path):
    path = for_keeps(30)
    before = albums()
    play(OpenGame.resume(file_with(path.with_stem(f"{path.stem} - Copy"), path.read_bytes()))).close()
    play(play_on(Timeline.open(path, reveal=True), 30, [0], fresh_dice=True)).close()
    assert albums() == before
    path.with_stem(f"{path.stem} - Copy").unlink()
    elsewhere = play(OpenGame.resume(file_with(tmp_path / path.name, path.read_bytes()))).path
    assert import_log(read_log(elsewhere)).outcome == "uncounted"
    assert albums() == before


def test_a_friends_album_is_not_imported_with_their_game(home, tmp_path):
    sent = shutil.copy(for_keeps(), tmp_path)
    shutil.rmtree(home)
    import_log(read_log(sent))
    assert albums() == []
    saved_games.delete(saved_games.all_saves()[0])
    assert albums() == []


def test_an_album_outlives_the_loss_of_an_early_log_and_the_respelling_of_its_last():
    first, last = for_keeps(), for_keeps(seed="endor")
    cards = albums()[0].cards
    first.unlink()
    file_with(last, last.read_text("utf-8").encode("utf-16"))
    assert albums()[0].cards == cards


def test_a_damaged_game_is_named_with_a_way_on():
    path = for_keeps()
    file_with(path, path.read_bytes().replace(b'"n":7}', b'"n":8}'))
    with pytest.raises(SetupError, match=r"damaged. Line 8.*move it away"):
        for_keeps()


def test_an_album_never_loses_cards_to_an_edited_pack():
    for_keeps()
    [album] = albums()
    pack = replace(PACK, fighters=tuple(each for each in PACK.fighters if each.name not in album.cards))
    with pytest.raises(SetupError, match="isn't in the pack"):
        for_keeps(pack=pack)
    assert albums() == [album]


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"albums": ["Zoé"], "take_backs": True}, "no take-backs"),
        ({"albums": ["Random"]}, "only people"),
        ({"albums": ["Bo"]}, 'Nobody in this game is called "Bo"'),
        ({"albums": ["Zoé"], "collections": {"Zoé": ["Yoda"] * 4}}, "twice"),
        ({"albums": ["Zoé"], "game": "path"}, "no cards to collect"),
    ],
)
def test_a_game_for_keeps_that_cannot_be(setup, words):
    with pytest.raises(SetupError, match=words):
        begin(**setup)
    assert saved_games.all_saves() == []
