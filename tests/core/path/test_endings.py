import pytest

from holotable_core.path.state import chance_to_sweep
from tests.core.path.scenes import ANA, BEN, CY, DEE, last_move

NAMING = ["Duel in Energy", "Duel in Logic", "Duel in Fighting"]


def test_among_jedi_the_most_skill_points_win():
    scene = (
        last_move("jedi", "jedi", "jedi").give(ANA, logic=4).give(BEN, logic=2, energy=3).give(CY, energy=4)
    )
    assert scene.play(1)[-1] == "Ben wins as the greatest Jedi, with 5 skill points."
    assert scene.winner == BEN


def test_among_sith_the_most_skill_points_win_and_dark_tiles_count():
    scene = last_move("sith", "sith").give(ANA, dark={"logic": 3}).give(BEN, logic=5)
    assert scene.play(1)[-1] == "Ana wins as the greatest Sith, with 6 skill points."
    assert scene.winner == ANA


def test_the_last_tiles_for_arriving_count():
    scene = last_move("jedi", "jedi", jedi_arrival=(6, 3)).give(BEN, logic=2)
    scene.play(1, *["Take Energy"] * 3)
    assert scene.winner == ANA


def test_a_tie_is_settled_by_spinning_among_the_tied():
    scene = last_move("jedi", "jedi", "jedi").give(ANA, logic=2).give(CY, energy=2)
    assert scene.play(1, 3, 4)[-3:] == [
        "Ana spins 3.",
        "Cy spins 4. Cy is highest.",
        "Cy wins as the greatest Jedi, with 2 skill points and the highest spin.",
    ]


def duel():
    """Ben fights for the Sith, and Cy for the Jedi."""
    scene = last_move("jedi", "sith", "jedi", "sith")
    return scene.give(BEN, energy=4, logic=1).give(CY, logic=3).give(DEE, fighting=4)


def test_the_strongest_of_each_side_fight_and_the_sith_names_three_different_skills():
    scene = duel()
    assert scene.play(1)[-2:] == [
        "Ben will duel for the Sith, with 5 skill points.",
        "Cy will duel for the Jedi, with 3 skill points.",
    ]
    assert scene.play("Duel in Energy", "Duel in Logic")[-1] == "Ben names Logic for round 2."
    assert list(scene.options) == ["Duel in Intuition", "Duel in Fighting"]


def test_a_tie_for_champion_is_settled_by_spinning():
    scene = last_move("jedi", "sith", "jedi", "sith")
    scene.play(1, 2, 9, 7, 1)
    assert scene.state.champions == (DEE, ANA)


def test_the_sith_wins_the_duel_with_all_three_rounds_and_a_tied_round_is_spun_again():
    scene = duel()
    scene.play(1, *NAMING)
    assert scene.play(1, 5, 2, 5) == [
        "Ben spins 1 + 4 = 5.",
        "Cy spins 5 + 0 = 5. It is a tie, so they go again.",
        "Ben spins 2 + 4 = 6.",
        "Cy spins 5 + 0 = 5. Ben is highest.",
        "Ben wins the round of Energy.",
    ]
    scene.play(9, 6)
    assert scene.winner is None
    assert scene.play(2, 1)[-1] == "Ben wins the duel for the Sith, taking every round."
    assert scene.winner == BEN


@pytest.mark.parametrize(("rounds_lost", "skill"), list(enumerate(["Energy", "Logic", "Fighting"])))
def test_the_jedi_wins_the_duel_with_any_one_round(rounds_lost, skill):
    scene = duel()
    story = scene.play(1, *NAMING, *[10, 1] * rounds_lost, 1, 10)
    assert story[-1] == f"Cy wins the duel for the Jedi, in the round of {skill}."
    assert scene.winner == CY


def test_the_number_of_rounds_comes_from_the_pack():
    scene = last_move("sith", "jedi", duel_rounds=1)
    scene.play(1, "Duel in Logic", 2, 1)
    assert scene.winner == ANA


def test_a_sith_wins_one_even_duel_in_eight_and_nearly_half_with_a_lead_of_three():
    assert chance_to_sweep([5, 5, 5, 5], [5, 5, 5, 5], 3) == 0.125
    assert chance_to_sweep([8, 0, 8, 8], [5, 5, 5, 5], 3) == pytest.approx((72 / 93) ** 3)
    assert f"{chance_to_sweep([3] * 4, [0] * 4, 3):.1%}" == "46.4%"
