"""The padawan's choices, and the reasons given for an option."""

import pytest

from holotable_core import BOTS, new_table, play_match
from holotable_core.engine.steps import Choice
from holotable_core.path import PATH
from tests.core.path.scenes import ANA, BEN, CY, END, Scene, last_move


def test_it_takes_the_way_with_the_better_chance():
    scene = Scene("lesson", END).give(ANA, fighting=2)
    scene.play(1, "Door")
    assert scene.suggestion == "Rely on Fighting"
    assert scene.reasons == {
        "Rely on Logic": "40% to reach 7, adding 0 to the spin.",
        "Rely on Fighting": "50% to reach 8, adding 2 to the spin.",
    }


def test_it_challenges_the_weakest_in_the_skill():
    scene = Scene("challenge logic", END, players=3).give(ANA, logic=3).give(BEN, logic=2).give(CY, energy=9)
    scene.play(1)
    assert scene.suggestion == "Challenge Cy"
    assert scene.reasons["Challenge Cy"] == "77% to win the challenge: Logic 3 against 0."


def test_it_trains_for_what_lies_ahead():
    scene = Scene("training, jedi_trial", END).give(ANA, energy=2)
    scene.play(1)
    assert scene.suggestion == "Take Energy"
    assert scene.reasons["Take Energy"] == "Your chance in the Jedi Trial goes from 40% to 50%."


def test_it_takes_the_lane_on_which_the_move_ends_well():
    scene = Scene("blank", "training, blank | blank, training", END)
    scene.play(3)
    assert scene.suggestion == "Take B"
    assert scene.reasons["Take B"] == "This move would end on Training."


def test_it_builds_a_lightsaber_at_the_lower_price_unless_the_blade_is_worth_less():
    scene = Scene("lightsaber", END).give(ANA, logic=1, intuition=1, fighting=1, energy=3)
    scene.play(1)
    assert scene.suggestion == "Pay 3 Energy tiles"
    assert scene.reasons["Pay 3 Energy tiles"] == "Costs 3 skill points; a lightsaber gives about 5."
    dear = Scene("lightsaber", END, lightsaber_price_of_one=6).give(ANA, energy=6)
    dear.play(1)
    assert dear.suggestion == "Go on without one"


@pytest.mark.parametrize(("leader", "lane"), [(ANA, "Take the Skylanes"), (BEN, "Take the Undercity")])
def test_the_dark_side_tempts_it_when_it_is_behind(leader, lane):
    scene = Scene().place(ANA, "jedi_trial").place(BEN, "jedi_trial").give(leader, logic=3, energy=3)
    scene.play(10)
    assert scene.suggestion == lane
    assert scene.reasons["Take the Undercity"] == "This move leaves you 1 dark tile; at 3 you are Sith."


@pytest.mark.parametrize(("dark", "choice"), [(1, "Give up dark Logic"), (6, "Keep the dark tiles")])
def test_it_atones_for_a_slip_but_not_once_it_is_deep_in_the_dark(dark, choice):
    scene = Scene("atonement", END).give(ANA, energy=4, dark={"logic": dark}).give(BEN, energy=3)
    scene.play(1)
    assert scene.suggestion == choice


@pytest.mark.parametrize(("rival", "choice"), [("jedi", "Turn Sith"), ("sith", "Seek redemption")])
def test_at_the_trials_it_keeps_clear_of_a_stronger_rival(rival, choice):
    scene = Scene(END).give(ANA, logic=12, dark={"energy": 2}).give(BEN, logic=20)
    scene.place(BEN, "final_trial", side=rival, place=1).play(1)
    assert scene.suggestion == choice
    assert scene.reasons["Seek redemption"] == "40% to be a Jedi, giving up 4 skill points."


def test_as_a_jedi_it_builds_a_second_skill_since_the_sith_would_avoid_the_first():
    scene = last_move("jedi", "sith", jedi_arrival=(1,)).give(ANA, logic=8, energy=4)
    scene.give(BEN, logic=5, intuition=5, fighting=5, energy=5).play(1)
    assert scene.suggestion == "Take Energy"


def test_as_a_sith_it_duels_where_its_lead_is_greatest():
    scene = last_move("sith", "jedi").give(ANA, logic=9, energy=3).give(BEN, logic=8)
    scene.play(1)
    assert scene.suggestion == "Duel in Energy"
    assert scene.reasons["Duel in Energy"] == "77% to win the round: Energy 3 against 0."


def test_it_beats_a_random_player():
    assert play_match("path", [BOTS["padawan"], BOTS["random"]], 100).share(0) >= 0.62


def test_between_padawans_every_clan_and_both_sides_are_played():
    pawns = []
    for seed in range(12):
        table = new_table("path", ["bot:padawan"] * 2, seed=str(seed))
        table.run([BOTS["padawan"]] * 2)
        pawns += table.state.pawns
    assert {pawn.clan for pawn in pawns} == {"Bantha", "Kaadu", "Gundark"}
    assert {pawn.side for pawn in pawns} == {"jedi", "sith"}


@pytest.mark.parametrize("seed", "abcdef")
def test_every_option_has_a_short_reason_and_asking_changes_nothing(seed):
    table = new_table("path", ["bot:random"] * 4, seed=seed)
    table.run()
    while isinstance(table.step, Choice):
        view = table.state.view(())
        PATH.padawan(view, table.step)
        assert all(0 < len(PATH.reason(view, option)) <= 60 for option in table.step.options)
        assert view == table.state.view(())
        table.play(BOTS["random"](table.turn()))
        table.run()
