import re

import pytest

from holotable_core import SetupError
from holotable_core.games import GAMES
from holotable_play.host.new_game import plan_game
from holotable_saves import read_log
from tests.games import PLAYERS, begin, saved_game


def test_a_seed_that_nobody_chose_has_128_bits_and_each_game_its_own_id():
    one, other = (read_log(saved_game(0, seed=None)).started for _ in range(2))
    assert re.fullmatch("[0-9a-f]{32}", one.seed)
    assert not one.seed_chosen
    assert one.seed != other.seed
    assert one.id != other.id


def test_a_plan_writes_nothing(home):
    assert plan_game(GAMES["defi"], PLAYERS, seed="hoth", albums=["Zoé"]).seed_chosen
    assert not home.exists()


def test_a_collection_takes_the_place_of_the_deal():
    cards = ("Yoda", "Yoda", "Wampa", "Jawa", "Hoth")
    table, _ = read_log(saved_game(14, collections={"zoe": cards})).fold()
    assert table.state.kept(0) == cards
    assert len(table.state.collections[1]) == 8


@pytest.mark.parametrize("name", ["李小龍", "[/]", "=1+1", "../..", 'a"b\\c', "👩‍🚀", "محمد", "x" * 40])
def test_any_name_goes_into_the_log_and_never_into_the_name_of_its_file(name):
    path = saved_game(3, players=[name, "Bo"])
    assert read_log(path).started.names == (name, "Bo")
    assert re.fullmatch(r"[0-9a-f]{12}\.jsonl", path.name)


@pytest.mark.parametrize(
    ("name", "words"),
    [(" ", "empty"), ("bo", "alike"), ("x" * 41, "40 at most"), ("\udce9", "control code")],
    ids=ascii,
)
def test_a_name_that_cannot_be_used_is_refused_before_any_file_is_made(home, name, words):
    with pytest.raises(SetupError, match=words):
        begin(players=[name, "Bo"])
    assert not home.exists()
