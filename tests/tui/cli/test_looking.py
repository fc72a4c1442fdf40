"""The commands that only read: `list`, `show`, `review`, `stats` and `rules`."""

import re

import pytest
from rich.cells import cell_len

from holotable_core.games import GAMES
from holotable_replays.examples import Example
from holotable_saves.library import saved_games
from tests.games import contents, first_choice, played, saved, tampered, written


def test_having_no_saved_games_is_no_error_and_makes_no_folder(run, home):
    assert run("list", "--json") == (0, "[]\n", "")
    assert "holotable play" in run("list").out
    assert run("stats", "--json").json["games"] == 0
    assert run("stats") == (0, "No games yet.\n", "")
    assert not home.exists()


def test_list_has_every_game_and_a_damaged_one_hides_none(run):
    table = played("path")
    finished, unfinished = saved(table), saved(played("defi"), 9)
    saved_games.rename(finished, "The big one")
    (junk := finished.with_name("junk.jsonl")).write_text("hello")
    listed = {
        each["id"]: (each["path"], each["game"], each["finished"]) for each in run("list", "--json").json
    }
    assert listed == {
        finished.stem: (str(finished), "path", True),
        unfinished.stem: (str(unfinished), "defi", False),
        "junk": (str(junk), None, False),
    }
    text = run("list").out
    for words in (
        "The big one",
        f"{table.started.names[table.winner]} won",
        "unfinished",
        "junk: This file is",
    ):
        assert words in text


def test_long_titles_are_cut_to_fit_a_terminal_and_never_in_a_pipe(run):
    names = ("李小龍" * 10, "x" * 40)
    saved(played(players=names))
    assert " vs ".join(names) in run("list").out
    assert max(map(cell_len, run("list", terminal=True).shown.splitlines())) <= 80


def test_a_save_is_named_by_its_path_id_title_or_their_start(run):
    path, _ = saved(played()), saved(played())
    assert "matches 2 saved games" in run("show", "").err
    saved_games.rename(path, "Échec à Hoth")
    told = {run("show", name) for name in (path, path.stem, path.stem[:9], "Échec à Hoth", "echec")}
    [(status, out, _)] = told
    assert status == 0
    assert "Échec à Hoth" in out


def test_an_example_is_found_by_its_name_when_nothing_else_is(run, tmp_path, monkeypatch):
    example = Example("close-duel", "A close duel", written(tmp_path / "a" / "b.jsonl", played("path")))
    monkeypatch.setattr("holotable_tui.cli.saves.example_games", lambda: [example])
    assert run("show", "close-duel") == run("show", example.path)
    assert "holotable replay close-duel" in run("resume", "close-duel").err
    saved_games.rename(mine := saved(played()), "Close-duel")
    assert run("show", "close-duel") == run("show", mine)


def test_show_tells_a_game_to_its_end(run, game):
    table = played(game)
    result = run("show", saved(table))
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith(GAMES[game].title)
    assert f"\n{table.started.names[table.winner]} wins.\n" in result.out
    assert "hoth (chosen" in result.out


def test_show_keeps_the_secrets_of_an_unfinished_game(run):
    table = played(seed="tatooine-7")
    path = saved(table, first_choice(table))
    hidden = next(event.card for _, event in table.history[1:] if event.seat == 1)
    for secret in (f"Padawan is dealt {hidden}", "tatooine-7"):
        assert secret not in run("show", path).out
        assert secret in run("show", path, "--reveal").out


def test_show_tells_a_damaged_game_as_far_as_it_is_valid(run, game):
    line = tampered(path := saved(played(game)))
    result = run("show", path)
    assert result.status == 1
    assert f"only before line {line}" in result.out
    assert f"Line {line}" in result.err


def test_review_gives_the_values_of_the_contract(run, game):
    table = played(game)
    review = run("review", saved(table), "--json").json
    assert [player["name"] for player in review["players"]] == ["Ana", "Padawan"]
    assert {"luck", "loss"} <= review["players"][0].keys()
    assert review["curve"][-1] == {"n": len(table.history) - 1, "chances": [1 - table.winner, table.winner]}


def test_review_draws_each_chance_and_offers_the_replay(run):
    path = saved(played())
    drawn, plain = run("review", path, terminal=True), run("review", path)
    assert "█" in drawn.out
    assert "Reviewing" in drawn.err
    assert (plain.out.count("100% |"), plain.err) == (2, "")
    assert f"holotable replay {path.stem} --at" in plain.out


@pytest.mark.parametrize("records", [1, 20])
def test_review_of_an_unfinished_game_waits_for_reveal(run, game, records):
    path = saved(played(game), records)
    refused = run("review", path, "--json")
    assert (refused.status, refused.out) == (2, "")
    assert "--reveal" in refused.err
    assert run("review", path, "--reveal").status == 0


def test_review_refuses_a_damaged_game(run):
    tampered(path := saved(played()))
    assert run("review", path, "--reveal")[:2] == (1, "")


def test_stats_counts_the_saved_games_or_a_folder(run, tmp_path, game):
    saved(played(game))
    for seed in "abc":
        written(tmp_path / "club" / seed / "game.JSONL", played(game, seed=seed))
    (tmp_path / "club" / "notes.jsonl").write_text("notes")
    assert run("stats", "--json").json["games"] == 1
    result = run("stats", "club")
    assert "Player Games Wins Streak Best Share" in " ".join(result.out.split())
    assert result.status == 0
    for words in (
        f"3 of {GAMES[game].title}",
        "against Padawan",
        "notes.jsonl: This file is",
        "against a fair",
    ):
        assert words in result.out


@pytest.mark.parametrize("folder", ["nowhere", __file__])
def test_stats_needs_a_folder_that_is_there(run, folder):
    result = run("stats", folder, "--json")
    assert (result.status, result.out) == (2, "")
    assert folder in result.err


def test_rules_are_laid_out_on_a_terminal_and_left_as_written_in_a_pipe(run, game):
    assert run("rules", game.upper()) == (0, GAMES[game].rules_text(), "")
    assert "<!--" not in run("rules", game).out
    shown = run("rules", game, terminal=True).shown
    assert GAMES[game].title in shown
    assert "## " not in shown


@pytest.mark.parametrize("command", ["list", "replay", "show", "audit", "review", "stats", "export"])
def test_looking_writes_nothing_but_a_cache(run, opened, tmp_path, home, command):
    def all_else():
        return {
            path: each for path, each in contents(tmp_path).items() if not path.is_relative_to(home / "cache")
        }

    path = saved(played())
    (home / "cache").mkdir()
    path.write_bytes(path.read_bytes() + b'{"by":"cha')
    arguments = {"list": [], "stats": [], "export": [path, "--format", "md", "-o", "-"]}.get(command, [path])
    before = all_else()
    assert run(command, *arguments, terminal=True).status == 0
    assert all_else() == before


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("review stolen-trick", "Luck and mistakes"),
        ("audit dark-side", "10 came up"),
        ("audit dark-side stolen-trick", "dark-side.jsonl. Audit: Passed. Pack: built-in. Seed: chosen."),
        ("stats", "against Padawan. Games: 1. Wins: "),
    ],
)
def test_with_plain_there_are_only_words(run, call, words):
    saved(played())
    for terminal in True, False:
        shown = run(*call.split(), "--plain", terminal=terminal).shown
        assert (words in " ".join(shown.split()), re.findall(r"[━┿│▁-█|=#]|\S  +\S", shown)) == (True, [])


def test_a_file_may_be_named_by_its_address(run, tmp_path):
    address = written(tmp_path / "from Zoé.jsonl", played()).as_uri()
    assert [run(call, address).status for call in ("import", "audit", "show")] == [0, 0, 0]
