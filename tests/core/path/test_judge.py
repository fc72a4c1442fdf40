"""The forecast, and the judge that rests on it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holotable_core import BOTS, new_table
from holotable_core.engine.steps import Choice
from holotable_core.path import PATH
from holotable_core.path.board import START, Space
from holotable_core.path.events import TurnBegan
from holotable_core.path.forecast import forecast, with_rewards
from holotable_core.path.judge import judge
from holotable_core.path.roads import road
from holotable_core.path.rules.ending import NameChampion, WinRound
from holotable_core.path.rules.turn import BeginTurn
from tests.core.path.scenes import ANA, BEN, END, Scene, last_move, pack_with
from tests.core.path.strategies import packs


def between_turns(scene):
    scene.state.rule, scene.state.mover = BeginTurn(ANA), None
    return judge(scene.state)


def test_a_road_counts_where_moves_end():
    board = pack_with("lesson, training", "blank | dark_path", END).board
    light, dark = (road(board, side).ahead(START, "A") for side in ("jedi", "sith"))
    assert light[Space("lesson")] == pytest.approx(0.1)
    assert light[Space("training")] == pytest.approx(0.1 + 0.1 * 0.1)
    assert Space("dark_path") not in light
    assert dark[Space("dark_path")] == pytest.approx(1)


def test_a_forecast_counts_dark_tiles_for_a_sith_alone_and_the_turns_that_failing_costs():
    state = Scene("jedi_trial", END).give(ANA, logic=3, dark={"logic": 1}).state
    jedi, sith = forecast(state, ANA, "jedi"), forecast(state, ANA, "sith")
    assert (jedi.levels[0], sith.levels[0]) == (3, 5)
    assert jedi.gain == pytest.approx(1 + 3)
    assert jedi.turns == pytest.approx(3 + 0.3 + 0.3 * 0.1)


def test_the_reward_for_arriving_goes_to_whoever_is_ahead():
    state = Scene().place(BEN, "trials").state
    behind, ahead = with_rewards(state, [forecast(state, seat, "jedi") for seat in (ANA, BEN)])
    assert (behind.reward, ahead.reward) == pytest.approx((3, 6), abs=0.01)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_equals_start_about_level(players):
    assert between_turns(Scene(players=players)) == pytest.approx([1 / players] * players, abs=0.03)


def test_a_lead_counts_for_more_near_the_end():
    early = between_turns(Scene().give(ANA, logic=3))
    late = Scene().give(ANA, logic=3).place(ANA, "trials", side="jedi").place(BEN, "trials", side="jedi")
    assert 0.55 < early[ANA] < between_turns(late)[ANA]


def test_a_jedi_with_two_strong_skills_is_safer_than_one_with_one():
    def chance(**tiles):
        scene = last_move("jedi", "sith").give(BEN, logic=7, intuition=7, fighting=7, energy=7)
        return between_turns(scene.give(ANA, **tiles))[ANA]

    assert chance(logic=7, energy=7) > chance(logic=14) + 0.2


def test_the_duel_is_judged_exactly():
    scene = last_move("sith", "jedi", "jedi").give(ANA, logic=3, intuition=3, energy=3).give(BEN, fighting=1)
    scene.play(1)
    state, round_won = scene.state, 72 / 93
    state.rule = NameChampion(BEN, "jedi")
    assert judge(state) == pytest.approx([round_won**3, 1 - round_won**3, 0])
    state.duel, state.rule = ("logic", "intuition", "energy"), WinRound(ANA, "logic")
    assert judge(state) == pytest.approx([round_won**2, 1 - round_won**2, 0])
    state.rule = WinRound(BEN, "logic")
    assert judge(state) == [0, 1, 0]


def test_those_it_favours_half_way_mostly_win():
    ratings = []
    for seed in range(60):
        table = new_table("path", ["bot:padawan"] * 2, seed=str(seed))
        while table.winner is None:
            event = table.due() or PATH.padawan(table.state, table.step)
            if event == TurnBegan(table.state.first, 15):
                chances = judge(table.state)
            table.play(event)
        ratings.append(chances[table.winner])
    assert sum(ratings) / len(ratings) > 0.55


@settings(max_examples=15)
@given(packs(), st.integers(0, 999))
def test_on_any_pack_it_shares_out_one_win_and_every_option_has_a_reason(pack, seed):
    table = new_table("path", ["bot:random"] * pack.largest_table({}), seed=str(seed), pack=pack)
    while table.winner is None:
        if chances := judge(table.state):
            assert min(chances) >= 0
            assert sum(chances) == pytest.approx(1)
        if isinstance(table.step, Choice):
            assert all(PATH.reason(table.state, option) for option in table.step.options)
        table.play(table.due() or BOTS["random"](table.turn()))
