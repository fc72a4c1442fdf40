"""The option move=choose."""

import pytest
from msgspec.structs import replace

from holotable_core import new_table
from holotable_core.engine.errors import SetupError
from holotable_core.engine.setup import check_setup
from holotable_core.path import PATH
from holotable_core.path.events import SpinChosen
from tests.core.path.scenes import ANA, END, QUIET, Scene
from tests.games import played


def test_a_player_spins_twice_and_moves_by_the_number_that_they_pick():
    scene = Scene(f"{QUIET}, {END}", move="choose")
    assert scene.play(8, 3) == ["Ana spins 8.", "Ana spins again: 3."]
    assert list(scene.options) == ["Move 3", "Move 8"]
    assert scene.play("Move 8") == ["Ana picks the 8.", "Ana moves 8 spaces to an empty space."]


def test_every_other_spin_is_as_usual():
    scene = Scene(f"lesson, {QUIET}, {END}", move="choose")
    assert scene.play(1, 5, "Move 1", "Stones", 3)[-1] == "Ana fails the Lesson."


@pytest.mark.parametrize(("spins", "is_forced"), [((2, 2), True), ((3, 9), True), ((2, 9), False)])
def test_the_pick_is_always_recorded_but_asked_only_if_it_matters(spins, is_forced):
    scene = Scene(f"blank, blank, {END}", move="choose")
    scene.play(*spins)
    assert list(scene.options.values()) == [SpinChosen(ANA, spin) for spin in sorted(set(spins))]
    assert scene.state.rule.is_forced(scene.state, in_public=True) == is_forced


def test_a_move_may_end_on_each_lane_of_every_fork_on_its_way():
    scene = Scene("blank", "lesson | dark_path", "blank, blank | training", f"blank, blank, {END}")
    assert [scene.state.ends(ANA, steps) for steps in (1, 2, 3, 4)] == [[1], [2, 3], [4, 6, 3], [5, 7, 3]]


@pytest.mark.parametrize("spins", [(2, 3), (1, 2)])
def test_the_padawan_picks_the_better_space(spins):
    scene = Scene(f"blank, training, {QUIET}, {END}", move="choose")
    scene.play(*spins)
    assert (scene.suggestion, scene.reasons["Move 2"]) == ("Move 2", "This move would end on Training.")


def test_the_printed_rule_is_the_default():
    def picks(**options):
        return [
            event for _, event in played("path", options=options).history if isinstance(event, SpinChosen)
        ]

    assert (bool(picks()), bool(picks(move="choose"))) == (False, True)


def test_only_format_3_has_the_option():
    started = new_table("path", ["Ana", "Ben"], seed="hoth").started
    check_setup(PATH, replace(started, format=2, options={"duel": "level"}))
    with pytest.raises(SetupError, match="need format 3"):
        check_setup(PATH, replace(started, format=2))
