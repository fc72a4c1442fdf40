"""The rules in the order of play, each with the lines that tell it."""

from itertools import product

import pytest
from msgspec.structs import replace

from holotable_core import SetupError, new_table
from holotable_core.path.events import SKILLS
from holotable_core.path.state import chance_to_outspin, chance_to_spin
from tests.core.path.scenes import ANA, BEN, CY, END, PLAIN, QUIET, Scene

TAKE_ANY = ["Take Logic", "Take Intuition", "Take Fighting", "Take Energy"]
FORK = ("blank", "blank, blank, training, blank | dark_path, dark, blank")


def test_a_level_adds_tiles_dark_tiles_master_and_lightsaber():
    scene = Scene(END).give(ANA, logic=1, energy=1, dark={"energy": 2})
    scene.pawns[ANA].master, scene.pawns[ANA].lightsaber = "Master W", "Blade W"
    assert scene.state.skills(ANA) == [1 + 1, 0, 5, 1 + 4 + 2]
    assert scene.state.points(ANA) == 14


def test_what_tiles_are_worth_comes_from_the_pack():
    scene = Scene(END, tile_worth=3, dark_tile_worth=7).give(ANA, logic=2, dark={"logic": 1})
    assert scene.state.points(ANA) == 13


def test_the_highest_spin_goes_first_and_only_the_tied_spin_again():
    scene = Scene(players=3, set_up=True)
    assert scene.play(3, 8, 8, 2, 5)[2:] == [
        "Cy spins 8. It is a tie, so they go again.",
        "Ben spins 2.",
        "Cy spins 5. Cy is highest.",
        "Cy goes first.",
    ]


def test_in_turn_order_each_takes_two_tiles_and_a_clan_that_may_be_shared():
    scene = Scene(set_up=True)
    scene.play(1, 2, "Take Logic", "Take Logic")
    assert list(scene.options) == ["Join clan Bantha", "Join clan Kaadu", "Join clan Gundark"]
    assert scene.play("Join clan Kaadu", "Take Energy", "Take Fighting", "Join clan Kaadu") == [
        "Ben joins clan Kaadu.",
        "Ana takes a tile: Energy is now 1.",
        "Ana takes a tile: Fighting is now 1.",
        "Ana joins clan Kaadu.",
    ]
    assert scene.state.skills(BEN) == [2, 0, 0, 0]
    assert scene.lines[-1].chapter == "Turn 1: Ben"
    scene.play(2)
    assert scene.state.pack.board.tracks[scene.pawns[BEN].space].name == "Kaadu"


def test_a_table_needs_a_master_and_a_lightsaber_for_each_player():
    with pytest.raises(SetupError, match="for 2 players"):
        new_table("path", ["Ana", "Ben", "Cy"], seed="s", pack=replace(PLAIN, masters=PLAIN.masters[:2]))


def test_turns_go_clockwise_and_pawns_may_share_a_space():
    scene = Scene(QUIET, END, players=3)
    assert scene.play(4, 4, 4)[:2] == ["Ana spins 4.", "Ana moves 4 spaces to an empty space."]
    assert [pawn.space for pawn in scene.pawns] == [4, 4, 4]
    chapters = [line.chapter for line in scene.lines if line.chapter]
    assert chapters == ["Turn 1: Ana", "Turn 1: Ben", "Turn 1: Cy", "Turn 2: Ana"]


def test_a_red_space_stops_a_spin_of_nine_after_three_and_a_lesson_passed_is_not_drawn():
    scene = Scene("lesson, blank, lightsaber", QUIET, END)
    assert scene.play(9)[1] == "Ana moves 3 spaces to Build Lightsaber, and must stop."
    assert scene.state.lessons == ("Stones", "Door")
    assert (scene.pawns[ANA].space, scene.state.mover) == (3, BEN)


def test_at_a_fork_the_move_goes_on_along_the_chosen_lane():
    scene = Scene(*FORK, END)
    assert scene.play(4, "Take A", "Take Logic") == [
        "Ana spins 4.",
        "Ana moves 1 space to a fork.",
        "Ana takes A.",
        "Ana moves 3 spaces to Training.",
        "Ana takes a tile: Logic is now 1.",
    ]
    assert scene.state.mover == BEN


def test_a_move_that_ends_at_a_fork_leaves_the_choice_until_after_the_next_spin():
    scene = Scene(*FORK, END)
    scene.play(1, 1, 5)
    assert (scene.state.mover, list(scene.options)) == (ANA, ["Take A", "Take B"])


@pytest.mark.parametrize(("spin", "outcome"), [(4, "Ana passes the Lesson."), (3, "Ana fails the Lesson.")])
def test_energy_five_against_nine_passes_on_four_and_fails_on_three(spin, outcome):
    scene = Scene("lesson", END).give(ANA, energy=5)
    assert scene.play(1, "Stones")[-1] == "Ana draws the Lesson “Stones”."
    assert scene.state.rule.attempt.chance == 0.7
    assert scene.play(spin) == [f"Ana spins {spin} + Energy 5 = {spin + 5}, against 9.", outcome]


def test_a_lesson_won_gives_one_tile_of_any_skill_and_a_lesson_lost_nothing():
    scene = Scene("lesson", END).give(BEN, logic=1)
    scene.play(1, "Stones", 9)
    assert list(scene.options) == TAKE_ANY
    scene.play("Take Intuition", 1, "Door")
    assert list(scene.options) == ["Rely on Logic", "Rely on Fighting"]
    assert scene.play("Rely on Logic", 5)[0] == "Ben relies on Logic."
    assert (scene.state.points(ANA), scene.state.points(BEN), scene.state.mover) == (1, 1, ANA)


def test_a_card_is_not_drawn_again_until_its_deck_has_run_out():
    scene = Scene("lesson, lesson", END)
    scene.play(1, "Stones", 1, 1)
    assert scene.state.step().among == ("Door",)
    scene.play("Door", "Rely on Logic", 1, 1)
    assert scene.state.step().among == ("Stones", "Door")


def mission(**holdings):
    scene = Scene("jedi_trial, mission", END).place(ANA, "jedi_trial").give(ANA, **holdings)
    scene.play(1, "Pirates")
    return scene


def test_a_mission_won_gives_two_tiles():
    scene = mission()
    scene.play(10, "Take Logic", "Take Energy")
    assert (scene.state.skills(ANA), scene.state.mover) == ([1, 0, 0, 1], BEN)


def test_a_mission_lost_costs_one_of_the_skill_tiles_held():
    scene = mission(logic=2, energy=1, dark={"intuition": 1})
    scene.play(9)
    assert list(scene.options) == ["Give up Logic", "Give up Energy"]
    assert scene.play("Give up Logic") == ["Ana gives up a tile: Logic is now 1."]
    assert scene.state.mover == BEN


def test_a_mission_lost_with_no_skill_tile_costs_nothing():
    scene = mission(dark={"logic": 1})
    assert scene.play(1)[-1] == "Ana fails the Mission, but has no skill tile to lose."
    assert (scene.state.points(ANA), scene.state.mover) == (2, BEN)


def test_a_challenge_is_against_anyone_else_and_its_winner_takes_a_tile_from_the_supply():
    scene = Scene("challenge energy", END, players=3).give(ANA, energy=3).give(CY, energy=1)
    scene.place(CY, "final_trial", side="jedi", place=1).play(1)
    assert list(scene.options) == ["Challenge Ben", "Challenge Cy"]
    assert scene.play("Challenge Cy", 4, 6, 1, 9) == [
        "Ana challenges Cy in Energy.",
        "Ana spins 4 + 3 = 7.",
        "Cy spins 6 + 1 = 7. It is a tie, so they go again.",
        "Ana spins 1 + 3 = 4.",
        "Cy spins 9 + 1 = 10. Cy is highest.",
        "Cy wins the challenge, and takes 1 Energy tile.",
    ]
    assert (scene.state.levels("energy"), scene.state.mover) == ((3, 0, 2), BEN)


def test_the_jedi_trial_is_in_any_skill_and_gives_a_tile_and_a_master_that_nobody_else_has():
    scene = Scene("jedi_trial", END).give(ANA, intuition=2)
    scene.play(6)
    assert list(scene.options) == [f"Rely on {skill.title()}" for skill in SKILLS]
    assert scene.play("Rely on Intuition", 7, "Take Logic", "Master X")[2:] == [
        "Ana passes the Jedi Trial.",
        "Ana takes a tile: Logic is now 1.",
        "Ana becomes the apprentice of Master X: Logic +1 and Energy +2.",
    ]
    scene.play(1, "Rely on Logic", 9, "Take Logic")
    assert scene.state.step().among == ("Master W", "Master Y", "Master Z")


def test_who_fails_the_jedi_trial_stays_and_adds_two_for_each_failure():
    scene = Scene("jedi_trial", QUIET, END).place(BEN, "jedi_trial")
    assert scene.play(1, "Rely on Logic", 8)[-1] == "Ana fails the Jedi Trial, and must try again."
    assert scene.play(1, "Rely on Logic", 6)[2:] == [
        "Ana faces the Jedi Trial again.",
        "Ana relies on Logic.",
        "Ana spins 6 + Logic 0 + 2 for trying again = 8, against 9.",
        "Ana fails the Jedi Trial, and must try again.",
    ]
    assert scene.play(1, "Rely on Energy", 5)[-1] == "Ana passes the Jedi Trial."
    assert scene.pawns[ANA].space == 1
    assert scene.play("Take Logic", "Master W", 1, 3)[-1] == "Ana moves 3 spaces to an empty space."


def test_a_dark_path_stops_a_pawn_and_gives_a_dark_tile_as_does_a_dark_space():
    scene = Scene(*FORK, END)
    assert scene.play(9, "Take B", "Take dark Logic")[2:] == [
        "Ana takes B, a Dark Path.",
        "Ana moves 1 space to the start of a Dark Path, and must stop.",
        "Ana takes a dark tile: Logic is now 2.",
    ]
    scene.play(1, 1, "Take dark Energy")
    assert scene.state.skills(ANA) == [2, 0, 0, 2]


@pytest.mark.parametrize(
    ("choice", "line", "left"),
    [
        ("Give up dark Logic", "Ana atones, and gives up a dark tile of Logic.", 2),
        ("Keep the dark tiles", "Ana chooses not to atone.", 3),
    ],
)
def test_atonement_may_take_one_dark_tile(choice, line, left):
    scene = Scene("atonement", END).give(ANA, dark={"logic": 2, "energy": 1})
    scene.play(1)
    assert list(scene.options) == ["Give up dark Logic", "Give up dark Energy", "Keep the dark tiles"]
    assert scene.play(choice) == [line]
    assert scene.pawns[ANA].dark_tiles == left
    assert scene.play(1)[-1] == "Ben moves 1 space to Atonement, with no dark tile to give up."


@pytest.mark.parametrize(
    ("price", "levels"), [("1 tile of each skill", [2, 0, 0 + 5, 1]), ("3 Logic tiles", [0, 1, 1 + 5, 2])]
)
def test_a_lightsaber_costs_one_tile_of_each_skill_or_three_of_one(price, levels):
    scene = Scene("lightsaber", END).give(ANA, logic=3, intuition=1, fighting=1, energy=2)
    scene.play(1)
    assert list(scene.options) == ["Pay 1 tile of each skill", "Pay 3 Logic tiles", "Go on without one"]
    assert scene.play(f"Pay {price}", "Blade Y") == [
        f"Ana pays {price} for a lightsaber.",
        "Ana builds Blade Y: Fighting +5.",
    ]
    assert scene.state.skills(ANA) == levels
    assert "Blade Y" not in scene.state.lightsabers


def test_who_wont_or_cant_pay_goes_on_without_and_dark_tiles_pay_nothing():
    scene = Scene("lightsaber", END).give(ANA, logic=3).give(BEN, logic=2, dark={"logic": 3})
    assert scene.play(1, "Go on without one")[-1] == "Ana goes on without a lightsaber."
    assert scene.play(1)[-1] == "Ben has too few tiles for a lightsaber."
    assert (scene.state.points(ANA), scene.state.points(BEN)) == (3, 8)


@pytest.mark.parametrize(
    ("dark", "moves", "side", "line"),
    [
        (0, [], "jedi", "Ana has no dark tile, and becomes a Jedi."),
        (1, ["Seek redemption", 4], "jedi", "Ana is redeemed, gives up 1 dark tile, and becomes a Jedi."),
        (1, ["Seek redemption", 3], "sith", "Ana is not redeemed, and falls to the dark side."),
        (2, ["Seek redemption", 7], "jedi", "Ana is redeemed, gives up 2 dark tiles, and becomes a Jedi."),
        (2, ["Seek redemption", 6], "sith", "Ana is not redeemed, and falls to the dark side."),
        (2, ["Turn Sith"], "sith", "Ana turns to the dark side, and becomes a Sith."),
        (3, [], "sith", "Ana has 3 dark tiles, and falls to the dark side."),
    ],
)
def test_at_the_trials_the_dark_tiles_decide(dark, moves, side, line):
    scene = Scene(END).give(ANA, dark={"logic": dark})
    assert scene.play(1, *moves)[-1] == line
    assert scene.lines[-2].weight == "moment"
    assert (scene.pawns[ANA].side, scene.pawns[ANA].dark_tiles) == (side, dark if side == "sith" else 0)


def test_the_spin_for_redemption_says_what_it_needs():
    scene = Scene(END).give(ANA, dark={"logic": 2})
    assert scene.play(1, "Seek redemption", 5)[2:4] == ["Ana seeks redemption.", "Ana spins 5, needing 7."]


def last_lanes(side, **fields):
    lanes = "jedi: trial logic 12 lose 2 | sith: trial energy 13 lose master"
    return Scene("trials", lanes, "final_trial").place(ANA, "trials", side=side, **fields)


def test_each_side_takes_its_own_lane_and_a_trial_won_gives_a_tile():
    scene = last_lanes("jedi").give(ANA, logic=2)
    assert scene.play(1, 10, "Take Logic")[1:] == [
        "Ana moves 1 space to a trial of Logic.",
        "Ana spins 10 + Logic 2 = 12, against 12.",
        "Ana passes the trial.",
        "Ana takes a tile: Logic is now 3.",
    ]
    assert scene.state.mover == BEN


@pytest.mark.parametrize(("held", "lost"), [(3, 2), (1, 1)])
def test_a_trial_lost_costs_its_tiles_but_nobody_goes_below_none(held, lost):
    scene = last_lanes("jedi").give(ANA, energy=held)
    scene.play(1, 1, *["Give up Energy"] * lost)
    assert (scene.state.points(ANA), scene.state.mover) == (held - lost, BEN)


@pytest.mark.parametrize(
    ("master", "line"),
    [
        ("Master W", "Ana loses their Master, Master W."),
        (None, "Ana fails the trial, but has no Master to lose."),
    ],
)
def test_a_sith_can_lose_their_master(master, line):
    scene = last_lanes("sith", master=master)
    assert scene.play(1, 10)[-1] == line
    assert scene.state.points(ANA) == 0


@pytest.mark.parametrize(
    ("sides", "rewards"),
    [(["sith", "jedi", "sith", "jedi"], [4, 6, 0, 3]), (["jedi"] * 4, [6, 3, 1, 0])],
)
def test_each_side_has_its_own_order_of_arrival(sides, rewards):
    scene = Scene(END, players=4)
    for seat, side in enumerate(sides):
        scene.place(seat, "trials", side=side)
    for reward in rewards:
        scene.play(10, *["Take Logic"] * reward)
    assert list(scene.state.levels("logic")) == rewards


def test_who_has_finished_takes_no_more_turns():
    scene = Scene("trials", QUIET, "final_trial").place(BEN, "trials", side="sith")
    scene.pawns[ANA].space, scene.pawns[ANA].side = 31, "sith"
    story = scene.play(1, *["Take Logic"] * 4, 10, 10, 10, 10)
    assert story[2] == "Ana is the first Sith to finish, and earns 4 tiles."
    assert story[-2] == "Ben is the second Sith to finish, and earns no tile."
    chapters = [line.chapter for line in scene.lines if line.chapter]
    assert chapters == ["Turn 1: Ana", *[f"Turn {turn}: Ben" for turn in range(1, 5)]]


def test_the_chances_shown_are_those_of_the_spinner():
    spins = range(1, 11)
    for least in range(-3, 15):
        assert chance_to_spin(least) == sum(spin >= least for spin in spins) / 10
    assert sum(mine + 3 > theirs for mine, theirs in product(spins, spins)) == 72
    assert chance_to_outspin(3) == 72 / 93
    assert (chance_to_outspin(-9), chance_to_outspin(0), chance_to_outspin(9)) == (0, 0.5, 1)
