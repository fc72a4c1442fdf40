"""`export`, `import` and `pack`."""

import tomllib

import pytest

from holotable_core.games import GAMES
from holotable_replays.exports import FORMATS
from holotable_saves.packs.pack_files import read_pack
from tests.games import played, saved, tampered, written


@pytest.mark.parametrize("format", FORMATS)
def test_export_writes_a_file_or_standard_output(run, tmp_path, game, format):
    path = saved(played(game, ("Zoé", "Ben")))
    assert run("export", path.stem, "--format", format, "--output", "new/game")[:2] == (0, "")
    content = (tmp_path / "new/game").read_bytes().decode()
    assert "Zoé" in content
    assert run("export", path, "--format", format, "--output", "-", encoding="ascii") == (0, content, "")


def test_export_says_what_becomes_of_the_secrets(run):
    call = ("export", saved(played(seed="tatooine-7"), 20), "-o", "-", "--format")
    assert "contains every hand" in run(*call, "jsonl").err
    assert "--reveal" in run(*call, "md").err
    assert "tatooine-7" in run(*call, "md", "--reveal").out


def test_export_refuses_to_replace_its_source_or_to_pass_on_a_damaged_game(run, tmp_path):
    path = written(tmp_path / "game.jsonl", played())
    assert run("export", path, "--format", "md", "--output", "game.jsonl").status == 2
    assert "is a folder" in run("export", path, "--format", "md", "--output", ".").err
    assert run("audit", path).status == 0
    tampered(path)
    assert run("export", path, "--format", "jsonl", "--output", "copy.jsonl").status == 1
    assert not (tmp_path / "copy.jsonl").exists()


def test_import_adds_a_game_once_and_then_brings_it_up_to_date(run, tmp_path, game):
    table = played(game)
    start, whole = written(tmp_path / "start.jsonl", table, 20), written(tmp_path / "whole.jsonl", table)
    first = run("import", start).out
    assert first.startswith("Added")
    assert "holotable resume" in first
    assert run("import", start).out.startswith("Already")
    assert "up to date" in run("import", whole).out
    assert [each["finished"] for each in run("list", "--json").json] == [True]


def test_import_refuses_a_log_that_is_not_valid(run, tmp_path):
    line = tampered(path := written(tmp_path / "game.jsonl", played()))
    result = run("import", path)
    assert (result.status, result.out) == (1, "")
    assert f"Line {line}" in result.err
    assert run("import", __file__).status == run("import", "nowhere").status == 2
    assert run("list", "--json").json == []


def test_an_exported_pack_is_the_built_in_one_and_passes_its_check(run, tmp_path, game):
    (file := tmp_path / "mine.toml").write_bytes(run("pack", "export", game, encoding="ascii").out.encode())
    assert read_pack(file) == GAMES[game].pack
    result = run("pack", "check", file)
    assert result.status == 0
    assert f"{GAMES[game].seats[-1]} players" in result.out


def test_check_play_and_sim_refuse_a_bad_pack_in_the_same_words(run, tmp_path):
    text = run("pack", "export", "defi").out.replace("\nbn =", "\nbnn =", 2)
    (tmp_path / "bad.toml").write_bytes(text.encode())
    sim = ("sim", "defi", "--players", "bot:random,bot:random", "--games", 1, "--pack")
    calls = [("pack", "check"), ("play", "defi", "--pack"), sim]
    [(status, out, err)] = {run(*call, "bad.toml") for call in calls}
    assert (status, out) == (2, "")
    assert sum("bnn" in line for line in err.splitlines()) == 2


def test_a_sheet_becomes_a_pack_that_plays(run, tmp_path):
    rows = [f"Écolier {n};rebelle;{n};{'oui' if n % 2 else ''};{n % 7};{n % 5}" for n in range(20)]
    (tmp_path / "cartes.csv").write_bytes(
        "\r\n".join(["Nom;Famille;BN;Dé;Hoth;Endor", *rows]).encode("cp1252")
    )
    made = run("pack", "from-csv", "cartes.csv", encoding="latin-1")
    (tmp_path / "mine.toml").write_bytes(made.out.encode())
    assert "Écolier 7" in read_pack(tmp_path / "mine.toml").collectable()
    run(
        "sim",
        "defi",
        "--players",
        "bot:random,bot:padawan",
        "--games",
        1,
        "--pack",
        "mine.toml",
        "--out",
        "logs",
    )
    [report] = run("audit", "logs", "--json").json
    assert (report["ok"], report["built_in_pack"]) == (True, False)


def test_a_sheet_with_too_few_cards_still_gives_its_pack_with_a_note(run, tmp_path):
    (tmp_path / "cards.csv").write_text("name,family,bn,die,Hoth,Endor\nWicket,rebel,3,yes,1,6\n")
    status, out, err = run("pack", "from-csv", "cards.csv")
    [wicket] = tomllib.loads(out)["fighters"]
    assert (status, wicket["force"], wicket["die"]) == (0, {"Hoth": 1, "Endor": 6}, True)
    assert "1 card can't be dealt" in err
