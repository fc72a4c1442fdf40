"""The screens ask about whatever a sheet leaves in doubt, and show what was read."""

import pytest

from holotable_core.defi import DEFI
from holotable_saves import read_log
from holotable_tui import screens
from tests.games import file_with
from tests.saves.test_workbooks import TRICKY, tab, write_workbook
from tests.tui.driving import answer, click, press, running, shown, until

HEADER = ["Nom", "Famille", "BN", "Dé", "Zorg", "Vitesse"]


@pytest.fixture
def cards(tmp_path):
    rows = [[f"Pilote {number}", "rebelle", "1", "", "2", "3"] for number in range(16)]
    return write_workbook(tmp_path, Draft=tab(HEADER, rows[0]), Cards=tab(HEADER, *rows))


@pytest.fixture
def collection(tmp_path):
    return write_workbook(tmp_path, Lacking=tab(["Nom"], ["Jawa"]), Mine=tab(["Nom", "Qté"], ["Yoda", "4"]))


def started(pilot):
    return read_log(pilot.app.screen.file.path).started


async def test_a_new_game_asks_for_the_tab_and_the_planets_and_remembers_them(cards):
    async with running() as pilot:
        await press(pilot, "2")
        await click(pilot, "Pack")
        await answer(pilot, cards)
        assert "2 Cards" in shown(pilot.app)
        await press(pilot, "2")
        assert 'Is the column "Zorg" a planet' in shown(pilot.app)
        await press(pilot, "1", "2")
        await until(pilot, lambda: "1 planet: Zorg" in shown(pilot.app) and "My cards" in shown(pilot.app))
        await press(pilot, "home", "enter")
        pack = started(pilot).pack
        assert (pack.planets, len(pack.deck)) == (("Zorg",), 16)
        await press(pilot, "escape")
        pilot.app.push_screen(screens.NewGameScreen(DEFI))
        assert pilot.app.screen.pack == pack


async def test_a_problem_in_the_tab_that_was_chosen_is_shown():
    async with running() as pilot:
        await press(pilot, "1", "5", "3")
        await answer(pilot, TRICKY[0])
        await press(pilot, "2")
        assert "#N/A" in shown(pilot.app)


async def test_a_long_note_gets_a_box_so_that_it_is_not_cut_off(tmp_path):
    lacking = "".join(f"\nA card that is lacking, {number}" for number in range(9))
    sheet = file_with(tmp_path / "cards.csv", f"name,family,bn,die,copies,Hoth\nYoda,rebel,1,,8,1{lacking}")
    async with running() as pilot:
        await press(pilot, "1", "5", "3")
        await answer(pilot, sheet)
        assert 'and 11 ("A card that is lacking").' in shown(pilot.app)
        await press(pilot, "enter")
        assert "Cards · My cards" in shown(pilot.app)


async def test_a_new_game_asks_for_the_tab_of_a_collection(collection):
    async with running() as pilot:
        await press(pilot, "2")
        await click(pilot, "Seat 1")
        await press(pilot, "3")
        await answer(pilot, collection)
        await press(pilot, "2")
        await until(pilot, lambda: "has 4 cards" in shown(pilot.app) and "own cards" in shown(pilot.app))
        await press(pilot, "home", "enter")
        assert started(pilot).players[0].collection == ("Yoda",) * 4


async def test_so_does_a_new_album(collection):
    async with running() as pilot:
        await press(pilot, "4", "o", "2")
        for text in "Zoé", "", collection:
            await answer(pilot, text)
        await press(pilot, "2")
        await until(pilot, lambda: "has 4 cards" in shown(pilot.app))
        assert started(pilot).players[0].collection == ("Yoda",) * 4
