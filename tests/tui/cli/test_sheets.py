"""Sheets on the command line, going in and coming out."""

import csv
import io

import pytest

from holotable_saves import read_pack
from tests.games import file_with, played, saved
from tests.saves.test_sheets import PACK, SHEET
from tests.saves.test_workbooks import SAMPLES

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
    assert run("pack", "export", "path", "--output", "mine.toml")[:2] == (0, "")
    assert (tmp_path / "mine.toml").read_bytes() == run("pack", "export", "path").out.encode()
    for target in sheet, log:
        before = target.read_bytes()
        assert run("pack", "from-csv", sheet, "--output", target).status == 2
        assert target.read_bytes() == before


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
