"""The option `smallest`, which allows armies of 2 or 3."""

import pytest

from holotable_core import new_table
from holotable_core.defi import DEFI, events
from holotable_core.engine.events import Ended, Player
from tests.core.defi.scenes import PACK, Scene


def choosing_the_size(ana, ben="1 1 1 1 1", **options):
    return Scene(ana, ben, **options).roll(6, 1).play(events.PlanetChosen(0, "Hoth"))


@pytest.mark.parametrize(("smallest", "sizes"), [(2, [2, 3, 4, 5]), (3, [3, 4, 5]), (4, [4, 5])])
def test_the_sizes_run_from_the_smallest_to_the_fewest_fighters_owned(smallest, sizes):
    scene = choosing_the_size("9 9 9 9 9 9", smallest=smallest)
    assert [option.cards for option in scene.step.options] == sizes


def test_armies_of_two_play_one_trick_when_prisoners_are_set_aside():
    scene = Scene("1 5 0 0", "2 3 0 0", smallest=2).muster(2)
    assert scene.state.tricks_in_all == 1
    scene.trick("5 3")
    assert scene.events[-3:] == [events.TrickWon(0, 8, "force"), events.BattleWon(0, 8), Ended(0)]
    assert scene.state.collections == [["1", "5", "0", "0", "2"], ["3", "0", "0"]]


def test_armies_of_two_play_two_tricks_when_prisoners_fight():
    scene = Scene("1 5 0 0", "2 3 0 0", smallest=2, prisoners="fight").muster(2).trick("5 3")
    assert scene.last(events.BattleWon) is None
    assert scene.trick("2 1").last(events.BattleWon) == events.BattleWon(0, 11)


def test_three_fighters_still_put_a_player_out_of_a_campaign():
    scene = Scene("1 5 0 0", "2 3 0 0", smallest=2, battles=5).muster(2).trick("5 3")
    assert scene.events[-2:] == [events.KnockedOut(1), Ended(0)]


def test_a_player_who_brings_three_fighters_is_still_dealt_a_packet():
    players = [Player("Ana", collection=("9",) * 3), Player("Ben", collection=("1",) * 4)]
    table = new_table("defi", players, seed="hoth", options={"smallest": 2}, pack=PACK)
    table.run()
    assert [len(cards) for cards in table.state.collections] == [11, 4]


@pytest.mark.parametrize(("smallest", "size", "force"), [(2, 2, 8), (3, 3, 0), (4, 4, 0)])
def test_with_two_good_fighters_the_padawan_calls_the_smallest_army(smallest, size, force):
    scene = choosing_the_size("9 8 0 0 0", smallest=smallest)
    view = scene.state.view((0,))
    assert (choice := DEFI.padawan(view, scene.step)) == events.SizeChosen(0, size)
    assert DEFI.reason(view, choice) == f"Your best {size} fighters have Force {force} or more here."
