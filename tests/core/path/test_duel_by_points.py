"""The option `duel=points`, under which each side adds all its skill points in every round."""

import pytest

from holotable_core.path.judge import judge
from holotable_core.path.rules.ending import NameChampion, WinRound
from holotable_core.path.rules.turn import BeginTurn
from tests.core.path.scenes import ANA, BEN, END, Scene, last_move

ROUND_WON = 72 / 93  # With a lead of 3.


def duel(reading="points"):
    """Ana, the Sith, has 7 skill points against Ben's 4, but leads in only one skill."""
    scene = last_move("sith", "jedi", duel=reading).give(ANA, logic=5, dark={"logic": 1})
    return scene.give(BEN, intuition=1, fighting=1, energy=2)


def test_the_sith_still_names_three_skills_and_both_add_all_their_points():
    scene = duel()
    scene.play(1, "Duel in Energy", "Duel in Logic", "Duel in Fighting")
    assert scene.play(2, 5, 3, 5) == [
        "Ana spins 2 + 7 = 9.",
        "Ben spins 5 + 4 = 9. It is a tie, so they go again.",
        "Ana spins 3 + 7 = 10.",
        "Ben spins 5 + 4 = 9. Ana is highest.",
        "Ana wins the round of Energy.",
    ]
    assert scene.play(1, 5)[-1] == "Ben wins the duel for the Jedi, in the round of Logic."


def test_a_jedi_challenge_still_adds_the_level():
    scene = Scene("challenge logic", END, duel="points").give(ANA, logic=1, energy=5)
    assert scene.play(1, "Challenge Ben", 2)[-1] == "Ana spins 2 + 1 = 3."


def test_every_skill_gives_the_same_chance():
    scene = duel()
    scene.play(1)
    assert set(scene.reasons.values()) == {"77% in any skill: 7 skill points against 4."}


def test_the_duel_is_judged_exactly():
    scene = duel()
    scene.play(1)
    state = scene.state
    state.rule = NameChampion(BEN, "jedi")
    assert judge(state)[ANA] == pytest.approx(ROUND_WON**3)
    state.duel, state.rule = ("logic", "intuition", "energy"), WinRound(ANA, "logic")
    assert judge(state)[ANA] == pytest.approx(ROUND_WON**2)


def test_the_estimate_on_the_last_turn_is_near_the_exact_chance():
    def estimate(reading):
        state = duel(reading).state
        state.rule, state.mover = BeginTurn(ANA), None
        return judge(state)[ANA]

    assert estimate("points") == pytest.approx(ROUND_WON**3, abs=0.05)
    assert estimate("level") < 0.25


@pytest.mark.parametrize(("reading", "choice"), [("level", "Seek redemption"), ("points", "Turn Sith")])
def test_the_padawan_turns_sith_with_a_smaller_lead(reading, choice):
    scene = Scene(END, duel=reading, jedi_arrival=(), sith_arrival=()).give(BEN, logic=10)
    scene.give(ANA, logic=10, dark={"energy": 2})
    scene.place(BEN, "final_trial", side="jedi", place=1).play(1)
    assert scene.suggestion == choice
