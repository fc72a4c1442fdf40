"""Nothing of a person's is replaced, swapped or staked unless they have said so."""

import shutil

import pytest

from holotable_core.albums import swaps
from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.events import HandedOver
from holotable_saves import read_log
from holotable_saves.albums.changes import swap_with_friend
from holotable_saves.library.saved_games import all_saves
from tests.albums import PACK, album, begin_with, finish, play_games
from tests.games import file_with, play, played, written

ENTERS = "\n" * 300
FOR_KEEPS = ("play", "defi", "--rival", "Turbo", "--plain", "--album")


# Files


@pytest.mark.parametrize("call", ["pack export defi", "export dark-side --format md"])
def test_output_replaces_a_file_only_with_force(run, tmp_path, call):
    mine = file_with(tmp_path / "mine.toml", "")
    assert [run(*call.split(), "-o", mine).status for _ in range(2)] == [0, 0]
    exported = mine.read_bytes()
    file_with(mine, edited := exported + b"# My edit\n")
    refused = run(*call.split(), "-o", mine)
    assert (refused.status, "--force" in refused.err, mine.read_bytes()) == (2, True, edited)
    assert (run(*call.split(), "-o", mine, "--force").status, mine.read_bytes()) == (0, exported)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_force_replaces_no_other_log(run, tmp_path, encoding):
    log = written(tmp_path / "game.jsonl", played())
    file_with(log, before := log.read_text("utf-8").encode(encoding))
    assert run("export", "dark-side", "--format=jsonl", "-o", log, "--force").status == 2
    assert log.read_bytes() == before


# Albums


@pytest.mark.parametrize(
    ("flags", "terminal", "typed", "agreed"),
    [
        ((), False, "y\n", False),
        ((), True, "\n", False),
        ((), True, "Yes\n", True),
        (("--lang=fr",), True, "oui\n", True),
        (("--accept-pack",), False, "", True),
    ],
)
def test_an_edited_pack_is_agreed_to_in_a_terminal_or_with_a_flag(
    run, tmp_path, flags, terminal, typed, agreed
):
    play_games(1)
    pack = file_with(tmp_path / "mine.toml", run("pack", "export", "defi").out.replace('"Jawa"', '"Utinni"'))
    result = run(*FOR_KEEPS, "Ana", "--pack", pack, *flags, terminal=terminal, typed=typed)
    assert (result.status, album().pack != PACK, len(all_saves())) == (
        (0, True, 2) if agreed else (2, False, 1)
    )
    assert "Utinni" in result.err or "--accept-pack" in flags
    assert ("--accept-pack" in result.err) == (not terminal and not agreed)


def test_b_in_a_script_hands_over_a_game_for_keeps_unasked(run):
    assert "your cards at stake" not in run(*FOR_KEEPS, "Ana", typed="b\n").out
    assert HandedOver(0, "padawan") in [record.event for record in read_log(all_saves()[0].path).records]


@pytest.mark.parametrize(("terminal", "typed", "status"), [(True, "\n", 1), (True, "y\n", 0), (False, "", 0)])
def test_the_other_person_is_asked_about_a_swap_or_else_it_is_printed_in_full(run, terminal, typed, status):
    finish(begin_with(names=["Ana", "Ben"]))
    before = album("Ben").cards
    give, take = min(album().cards - before), max(before - album().cards)
    result = run("swap", "Ana", "--with=Ben", "--give", give, "--take", take, terminal=terminal, typed=typed)
    assert (result.status, album("Ben").cards == before) == (status, status == 1)
    assert ("Ben, do you agree?" in result.err, f"Ben gets {give} for {take}" in result.shown) == (
        terminal,
        True,
    )
    assert (f"Ana gets {take} for {give}" in result.shown) == (status == 0)


def test_swap_quotes_a_price_only_for_a_card_that_the_rival_would_sell(run):
    finish(begin_with("pixel"), loser=0)
    ana, pixel = album(), album().rivals["pixel"]
    lacking = [card for card in pixel.known if card not in ana.cards]
    quoted = [card for card in lacking if f"  {card} costs" in run("swap", "Ana").out]
    assert quoted == [card for card in lacking if pixel.cards[card] > 1] != lacking
    assert set(quoted) <= swaps.for_sale(ana, RIVALS["pixel"]).keys()


def test_a_game_says_which_album_it_is_for_and_whether_that_is_new(run):
    play_games(1, "Zoé")
    assert f"is for Zoé's album, which has {len(album('Zoé').cards)} different" in run(*FOR_KEEPS, "zoe").out
    assert "starts a new album for Zoey. There are albums for Zoé already." in run(*FOR_KEEPS, "Zoey").out


def test_an_album_started_by_mistake_goes_to_the_bin_and_can_come_back(run):
    play_games(1, "Anna")
    run(*FOR_KEEPS, "Anna")
    before = run("album", "--json").json
    assert "holotable album Anna --restore" in run("album", "anna", "--delete").out
    assert (run("album", "--json").json, run("resume", "--plain").status) == ([], 2)
    assert run("album", "Anna", "--restore").status == 0
    assert (run("album", "--json").json, run("resume", "--plain", typed=ENTERS).status) == (before, 0)
    assert (album("Anna").games, run("audit", "--album=Anna").status) == (2, 0)


def test_an_album_in_the_bin_harms_neither_a_friends_nor_a_new_one_of_its_name(run):
    finish(begin_with(names=["Anna", "Ben"]))
    swap_with_friend(
        album("Anna"), album("Ben"), swaps.Swap((min(album("Anna").cards),), (max(album("Ben").cards),))
    )
    run("album", "Anna", "--delete")
    play_games(1, "Anna")
    assert [run("audit", "--album", name).status for name in ("Anna", "Ben")] == [0, 0]
    assert (album("Anna").games, "another album" in run("album", "Anna", "--restore").err) == (1, True)


def test_of_two_albums_in_the_bin_the_one_with_more_games_comes_back(run):
    for games in 2, 1:
        play_games(games)
        run("album", "Ana", "--delete")
    assert ("with its 2 games" in run("album", "Ana", "--restore").out, album().games) == (True, 2)


@pytest.mark.parametrize("call", ["--delete", "Ana --delete --restore", "Ana --pack x", "Ben --restore"])
def test_a_wrong_call_moves_no_album(run, call):
    play_games(1)
    assert (run("album", *call.split()).status, album().games) == (2, 1)


def test_games_from_a_second_copy_of_the_home_are_named_and_can_be_set_aside(
    run, home, tmp_path, monkeypatch
):
    play_games(1)
    shutil.copytree(home, other := tmp_path / "other")
    with monkeypatch.context() as patch:
        patch.setenv("HOLOTABLE_HOME", str(other))
        strays = [finish(begin_with("pixel", seed=seed)) for seed in "ab"]
    play_games(1)
    cards = album().cards
    for path in strays:
        shutil.copy(path, home / "games")
    status, out, _ = run("audit", "--album=Ana")
    assert (status, [path.stem in out for path in strays]) == (1, [True, True])
    assert "holotable album Ana --set-aside" in out
    assert "2 games are set aside" in run("album", "Ana", "--set-aside").out
    assert (run("audit", "--album=Ana").status, album().cards, len(all_saves())) == (0, cards, 4)
    play_games(1)
    assert run("audit", "--album=Ana").status == 0


@pytest.mark.parametrize("place", ["in its place", "elsewhere"])
def test_an_old_copy_of_a_finished_game_says_at_the_start_that_it_does_not_count(run, tmp_path, place):
    game = play(begin_with("pixel"), 14)
    older = game.path.read_bytes()
    path = finish(game, loser=0)
    copy = file_with(path if place == "in its place" else tmp_path / path.name, older)
    out = run("resume", copy, "--plain", typed=ENTERS).out
    assert "doesn't count for any album" in out.partition("Ana, ")[0]
    assert ("This game is for keeps" in out, "opens a packet" in out) == (False, False)


def test_the_real_unfinished_game_says_no_such_thing(run):
    play(begin_with("pixel"), 14).close()
    out = run("resume", "--plain").out
    assert ("doesn't count" in out, "This game is for keeps" in out) == (False, True)
