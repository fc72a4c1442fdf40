"""The tables follow the options `smallest` and `duel`."""

import re

import pytest

from holotable_core.defi.events import SizeChosen
from tests.tui.driving import stopped, under
from tests.tui.test_drawing import drawn, scene_of


def choosing_the_size(**options):
    return stopped("defi", under("ChooseSize"), options={"cards": 10, **options})


@pytest.mark.parametrize("smallest", [2, 3, 4])
def test_the_key_for_an_army_size_is_its_last_digit(smallest):
    selection = scene_of(choosing_the_size(smallest=smallest)).selection
    keys = {option.cards: selection.digit(index) for index, option in enumerate(selection.options)}
    assert keys == {size: str(size % 10) for size in range(smallest, 11)}


@pytest.mark.parametrize(("prisoners", "tricks"), [("aside", "1 trick"), ("fight", "2 tricks")])
def test_armies_of_two_are_told_how_many_tricks_they_play(prisoners, tricks):
    table = choosing_the_size(smallest=2, prisoners=prisoners)
    table.play(SizeChosen(0, 2))
    assert re.search(rf"then {tricks}\b", str(drawn("defi", scene_of(table))))


@pytest.mark.parametrize("size", [(80, 18), (140, 40)])
def test_a_duel_by_points_shows_both_totals(size):
    table = stopped("path", under("NameSkill"), options={"duel": "points"})
    sith, jedi = map(table.state.points, table.state.champions)
    picture = str(drawn("path", scene_of(table), size))
    assert picture.count(f"{sith} against {jedi}") == 4
    assert re.findall(r"Points +(\d+)", picture) == [str(jedi), str(sith)]
