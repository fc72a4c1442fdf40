"""Sheets on the command line, going in and coming out."""

import csv
import io
import re
import shlex

import pytest

from holotable_saves import read_pack
from tests.games import file_with, played, saved
from tests.saves.test_sheets import PACK, SHEET, with_column
from tests.saves.test_workbooks import SAMPLES, TRICKY

PLANETS = "3 planets: Étoile de la Mort, Hoth and Yavin IV."


def test_a_workbook_works_wherever_a_pack_does_and_its_planets_are_named(run, opened):
    sim = ("sim", "defi", "--players", "bot:random,bot:random", "--games", 1, "--option", "cards=4", "--pack")
    for call in ("pack", "check"), ("pack", "from-csv"), sim:
        status, out, err = run(*call, SAMPLES[0])
        assert (status, PLANETS in err, PLANETS in out) == (0, True, False)
    assert PLANETS in run("play", "defi", "--option", "cards=4", "--pack", SAMPLES[0], terminal=True).err
    assert opened[0][0].table.started.pack == PACK
    assert "Play defi with it" in run("play", "path", "--pack", SAMPLES[0]).err


def test_a_pack_is_written_to_a_file_but_never_over_its_sheet_or_a_game(run, tmp_path):
    sheet, log = file_with(tmp_path / "cards.csv", SHEET), saved(played())
    assert run("pack", "from-csv", sheet, "--planets", "hoth, Yavin IV", "--output", "mine.toml")[:2] == (
        0,
        "",
    )
    assert read_pack(tmp_path / "mine.toml").planets == ("Hoth", "Yavin IV")
    assert run("pack", "export", "path", "--output", "mine.toml", "--force")[:2] == (0, "")
    assert (tmp_path / "mine.toml").read_bytes() == run("pack", "export", "path").out.encode()
    for target in sheet, log:
        before = target.read_bytes()
        assert run("pack", "from-csv", sheet, "--output", target).status == 2
        assert target.read_bytes() == before


def offered(error):
    return [shlex.split(call) for call in re.findall("holotable (pack from-csv .*)", error)]


@pytest.mark.parametrize(("choice", "more"), [(0, ["Zorg, le Nord"]), (1, [])])
def test_the_commands_that_a_doubtful_column_offers_work(run, tmp_path, choice, more):
    status, _, err = run(
        "pack", "check", file_with(tmp_path / "my cards.csv", with_column('"Zorg, le nord"'))
    )
    assert (status, run(*offered(err)[choice]).status) == (2, 0)
    assert read_pack(tmp_path / "my cards.toml").planets == (*PACK.planets, *more)


def test_the_command_that_several_tabs_offer_works(run, tmp_path):
    status, _, err = run("pack", "from-csv", TRICKY[0])
    assert (status, '"Fusions" and "Erreurs"' in err) == (2, True)
    run(*offered(err)[0])
    assert list(read_pack(tmp_path / "fusions.toml").cards) == ["Luke", "Leia", "Vador"]


@pytest.mark.parametrize(
    ("code", "heading", "name"), [("en", "Name", "My cards"), ("fr", "Nom", "Mes cartes")]
)
def test_the_template_is_a_pack_and_a_collection(run, opened, tmp_path, code, heading, name):
    run("--lang", code, "pack", "template", "--output", "cards.csv")
    assert (tmp_path / "cards.csv").read_text("utf-8").startswith(f"\ufeff{heading}")
    assert name in run("--lang", code, "pack", "check", "cards.csv").out
    call = ("play", "defi", "--players", "Ana,Ben", "--pack", "cards.csv", "--collection", "Ana=cards.csv")
    assert "cards.csv has 8 cards." in run("--lang", "en", *call, terminal=True).err
    started = opened[0][0].table.started
    assert (started.pack.name, len(started.pack.deck), len(started.players[0].collection)) == (
        "My cards",
        16,
        8,
    )


@pytest.mark.parametrize(
    ("flag", "text", "words"),
    [
        ("--pack=", "Famille;BN;Dé;Hoth\nrebelle;1;;1", "« nom »"),
        ("--pack=", "Nom;Famille;BN;Dé;Hoth\nYoda;jedi;1;;1", "rebelle, empire ou sabre laser"),
        ("--pack=", "Nom;Famille;BN;Dé;Hoth\nYoda;rebelle;1;?;1", "oui ou non"),
        ("--pack=", "Nom;Famille;BN;Dé;Hoth\nYoda;rebelle;1;;1", "combattants :"),
        ("--pack=", "Yoda;1", "« nom », « famille », « BN » et « dé »"),
        ("--collection=Ana=", "Yoda", "combattants :"),
        ("--collection=Ana=", "Spock", "« La trilogie originale »"),
        ("--collection=Ana=", "Yoda;4", "« nom » et « qté »"),
    ],
)
def test_french_errors_use_the_french_words(run, tmp_path, flag, text, words):
    file_with(tmp_path / "1.csv", text)
    err = run("--lang", "fr", "play", "defi", "--players", "Ana,Ben", f"{flag}1.csv").err
    assert words in " ".join(err.split())


@pytest.mark.parametrize(("typed", "separator"), [(";", ";"), ("tab", "\t")])
def test_an_exported_sheet_takes_another_separator(run, typed, separator):
    def rows(path, *flags, delimiter=","):
        text = run("export", path, "--format", "csv", "-o", "-", *flags).out
        return list(csv.reader(io.StringIO(text), delimiter=delimiter))

    path = saved(played(players=("Ana; Zoé", "Ben")))
    assert rows(path, "--separator", typed, delimiter=separator) == rows(path)
    misread = rows(saved(played(players=("x,=1+1", "Ben"))), "--separator", typed)
    assert not any(cell.startswith("=") for row in misread for cell in row)


@pytest.mark.parametrize(
    ("format", "typed"), [("csv", ""), ("csv", ";;"), ("csv", '"'), ("csv", "\n"), ("md", ";")]
)
def test_a_separator_that_cannot_work_is_refused(run, format, typed):
    status, out, err = run("export", "dark-side", "--format", format, "-o", "-", "--separator", typed)
    assert (status, out, "--separator" in err) == (2, "", True)
