import shutil
from collections import Counter

import pytest
from msgspec.structs import replace

from holotable_core import SetupError
from holotable_core.engine.events import Player
from holotable_play.host.open_game import OpenGame
from holotable_play.host.play_on import play_on
from holotable_replays.playback.timeline import Timeline
from holotable_saves import read_log
from holotable_saves.albums.stored import Albums
from holotable_saves.errors import BusyError
from holotable_saves.files.locked_file import LockedFile
from holotable_saves.library import saved_games
from holotable_saves.library.importing import import_log
from tests.albums import PACK, album, begin_with, finish, play_games, stored
from tests.games import begin, file_with, play, saved_game


def for_keeps(records=None, seed="hoth", **setup):
    return saved_game(records, seed=seed, albums=["Zoé"], **setup)


def albums():
    return [each.album for each in Albums()]


def recorded():
    return [each.events for each in albums()]


def test_an_album_starts_with_a_deal_and_gains_and_loses_prisoners():
    assert albums() == []
    cards, fingerprint, outcomes = Counter(), None, set()
    for number, seed in enumerate(["hoth", "endor", "bespin", "yavin"], 1):
        log = read_log(finish(begin(seed=seed, albums=["Zoé"]), loser=number % 2))
        table, player = log.valid_table(), log.started.players[0]
        assert (player.album.name, player.album.after, Counter(player.collection)) == (
            "Zoé",
            fingerprint,
            cards,
        )
        assert not log.started.take_backs
        outcomes.add(won := table.winner == 0)
        [zoe] = albums()
        packet = zoe.unopened[-1].cards
        cards, fingerprint = Counter([*table.state.kept(0), *packet]), log.fingerprint
        assert (zoe.cards, zoe.games, zoe.fingerprint, len(packet)) == (cards, number, fingerprint, 2 + won)
        assert sorted([*zoe.cards, *zoe.missing]) == sorted(PACK.collectable())
    assert outcomes == {True, False}


def test_a_rival_brings_what_they_took_and_it_can_be_won_back():
    taken = won_back = None
    for seed in range(60):
        before = stored() and album().rivals["turbo"].cards
        log = read_log(finish(begin_with("turbo", seed=str(seed)), loser=0 if taken is None else 1))
        assert log.started.players[1].bot == "turbo"
        assert not before or Counter(log.started.players[1].collection) == before
        [(card, move)] = [
            (card, move)
            for card, moves in album().history.items()
            for move in moves
            if move.game == log.started.id and move.other == "Turbo"
        ]
        if move.way == "lost":
            assert card in album().rivals["turbo"].known
            taken = taken or card
        if won_back := move.way == "won" and card == taken:
            break
    assert won_back


def test_each_album_has_rivals_of_its_own_and_a_table_has_the_first_ones():
    play_games(1, "Ben")
    bens = {key: each.cards for key, each in album("Ben").rivals.items()}
    log = read_log(finish(begin_with("turbo", "pixel", names=["Ana", "Ben"])))
    assert [player.name for player in log.started.players] == ["Ana", "Ben", "Turbo", "Pixel"]
    assert [album(name).rivals["turbo"].games for name in ("Ana", "Ben")] == [1, 0]
    assert {key: each.cards for key, each in album("Ben").rivals.items()} == bens
    assert album().rivals["nova"].cards != bens["nova"]


def test_a_campaign_moves_every_prisoner_to_the_right_album():
    names = ["Ana", "Ben", "Cy"]
    table = read_log(finish(begin_with(names=names, options={"battles": 12, "cards": 4}))).valid_table()
    assert len(table.state.seats) < 3
    for seat, name in enumerate(names):
        assert album(name).cards == Counter([*table.state.kept(seat), *album(name).unopened[0].cards])
        assert album(name).fighters(album(name).cards) >= 4


def test_real_cards_start_an_album_and_only_start_one():
    cards = ["Yoda", "Yoda", "Jawa", "Wicket", "Hoth"]
    open_game = begin_with("turbo", collections={"Ana": cards})
    assert (open_game.table.started.players[0].collection, album().cards) == (tuple(cards), Counter(cards))
    finish(open_game)
    assert album().history["Hoth"][0].way == "brought"
    with pytest.raises(SetupError, match="already has an album"):
        begin_with("turbo", collections={"Ana": cards})


def test_a_person_may_have_a_rivals_name():
    log = read_log(finish(begin_with("nova", names=["NOVA"])))
    assert (log.started.names, album("Nova").rivals["nova"].games) == (("NOVA", "Nova 2"), 1)


def test_albums_are_kept_by_person_and_pack():
    saved_game(players=["Zoé", "Bo"], albums=["Zoé", "Bo"])
    saved_game(players=["Bo", "ZOE"], albums=["zoe"])
    for_keeps(pack=replace(PACK, name="Mine"))
    assert [(each.name, each.pack.name, each.games) for each in albums()] == [
        ("Bo", PACK.name, 1),
        ("Zoé", "Mine", 1),
        ("Zoé", PACK.name, 2),
    ]


def test_only_one_game_of_an_album_is_open_even_in_the_bin():
    path = for_keeps(30)
    assert stored("Zoé").open_log == path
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
        pytest.raises(BusyError, match="changing an album"),
    ):
        for_keeps()


@pytest.mark.parametrize("change", [lambda data: data[:-20], lambda data: data + b"\n"])
def test_a_game_that_another_program_changes_still_counts(change):
    open_game = play(begin(albums=["Zoé"]), 30)
    path, changed = open_game.path, change(open_game.path.read_bytes())
    file_with(path, changed)
    play(open_game).close()
    assert (open_game.path, path.with_stem(f"{path.stem}-2").read_bytes()) == (path, changed)
    assert [(each.games, each.fingerprint) for each in albums()] == [(1, open_game.fingerprint)]


def test_a_game_gives_up_its_name_to_a_program_that_keeps_taking_it():
    open_game = begin(albums=["Zoé"])
    path = open_game.path
    for _ in range(10):
        file_with(path, "theirs")
        open_game.keep_safe()
    open_game.close()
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
    assert [(each.games, each.fingerprint) for each in albums()] == [(1, open_game.fingerprint)]
    assert [save.title for save in saved_games.all_saves()] == ["On a stick"]
    assert read_log(for_keeps()).started.players[0].album.after == open_game.fingerprint


def test_a_finished_game_in_the_bin_still_counts():
    for_keeps(), for_keeps(seed="endor")
    before = recorded()
    for save in saved_games.all_saves():
        saved_games.delete(save)
    assert recorded() == before


def test_copies_imports_and_games_played_on_never_count(tmp_path):
    path = for_keeps(30)
    before = recorded()
    play(OpenGame.resume(file_with(path.with_stem(f"{path.stem} - Copy"), path.read_bytes()))).close()
    play(play_on(Timeline.open(path, reveal=True), 30, [0], fresh_dice=True)).close()
    assert recorded() == before
    path.with_stem(f"{path.stem} - Copy").unlink()
    elsewhere = finish(OpenGame.resume(file_with(tmp_path / path.name, path.read_bytes())))
    assert import_log(read_log(elsewhere)).outcome == "uncounted"
    assert recorded() == before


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
    path = for_keeps(30)
    file_with(path, path.read_bytes().replace(b'"n":7}', b'"n":8}'))
    with pytest.raises(SetupError, match=r"damaged. Line 8.*move it away"):
        for_keeps()
    path.unlink()
    for_keeps()
    assert (album("Zoé").games, [path.name in each for each in stored("Zoé").problems()]) == (1, [True])


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"albums": ["Zoé"], "take_backs": True}, "no take-backs"),
        ({"albums": ["Random"]}, "only people"),
        ({"albums": ["Bo"]}, 'Nobody in this game is called "Bo"'),
        ({"albums": ["Zoé", "zoe"]}, "twice"),
        ({"players": ["Zoé", Player("Turbo", "turbo")]}, "only for keeps"),
        ({"players": ["Zo\udc80", "Bo"], "albums": ["Zo\udc80"]}, "control code"),
        ({"albums": ["Zoé"], "game": "path"}, "no cards to collect"),
    ],
)
def test_a_game_for_keeps_that_cannot_be(setup, words):
    with pytest.raises(SetupError, match=words):
        begin(**setup)
    assert saved_games.all_saves() == []
