"""Saying why one move is better than another."""

import re
from dataclasses import replace
from itertools import permutations

import pytest

from holotable_core.bots.hindsight import events_of
from holotable_core.bots.moves import different_moves
from holotable_core.bots.playout import never
from holotable_core.bots.reasons import NO_SHORT_REASON, explained, weighed
from holotable_core.defi import DEFI
from holotable_core.defi.events import PlanetChosen, RollAccepted, RollDeclined
from holotable_core.engine.game import Reason
from holotable_core.engine.messages import Message
from holotable_core.engine.steps import Choice
from holotable_core.language.translation import translated
from holotable_core.path import PATH
from holotable_core.path.events import TileTaken
from holotable_core.path.rules.turn import Collect
from holotable_core.path.what_if import with_more_points
from holotable_replays.examples import example_games
from holotable_replays.playback.timeline import Timeline
from tests.core.bots.test_mistakes import answering, cards
from tests.core.defi.scenes import Scene
from tests.core.path import scenes
from tests.games import played


def offered(game, view, played, better):
    return " ".join(reason.sentence for reason in game.why_better(view, played, better))


def stated(game, view, played, better):
    finding = weighed(game, view, played, better, never)
    assert finding.loss > 0.02
    return explained(game, view, finding).reason


def on_the_board(scene, played, better):
    return PATH, scene.state.view((0,)), (scene.options[played],), (scene.options[better],)


@pytest.mark.parametrize(
    ("lead", "worse", "better", "reason"),
    [
        ("9", "8", "1", "8 (Force 8) can't beat 9 (Force 9). Losing the trick makes a gift of its 8 BN"),
        ("5", "1", "8", "8 (Force 8) beats 5 (Force 5). With it, the trick is worth 13 BN points."),
        ("5", "1", "2d", "2d (Force 2) beats 5 (Force 5) 33% of the time"),
        ("0", "8", "1", "8 (Force 8) is wasted here"),
    ],
)
def test_the_reason_for_a_card_has_the_facts_of_the_trick(lead, worse, better, reason):
    view = answering(f"0 {lead} 3 3", "0 1 2d 8", lead)
    assert reason in offered(DEFI, view, *cards(worse, better))


def test_the_reason_for_a_planet_leaves_out_an_average_that_speaks_against_it():
    timeline = Timeline.open(next(each.path for each in example_games() if each.name == "hard-lessons"))
    view = timeline.state_at(timeline.position_of(74) - 1).view((0,))
    tatooine, yavin = [PlanetChosen(0, "Tatooine")], [PlanetChosen(0, "Yavin 4")]
    assert "fighters average" in offered(DEFI, view, yavin, tatooine)
    assert "fighters average" not in offered(DEFI, view, tatooine, yavin)


def test_the_reason_for_a_roll_has_its_exact_chance():
    view = Scene("0 5 0 0", "0 2d 0 0").muster().trick("5 2d").state.view((1,))
    reason = offered(DEFI, view, [RollDeclined(1)], [RollAccepted(1)])
    assert "roll 5 or more is 33%, for a trick of 7 BN points" in reason


def test_the_reason_for_a_skill_has_both_chances():
    scene = scenes.Scene(f"lesson, {scenes.QUIET}, {scenes.END}").give(scenes.ANA, fighting=4)
    scene.play(1, "Door")
    pick, kick = scene.options.values()
    reason = offered(PATH, scene.state.view((0,)), [pick], [kick])
    assert "Fighting 4 reaches 8 on 70% of spins. Logic 0 reaches 7 on 40% of spins." in reason


def test_a_reason_never_praises_a_skill_and_then_says_that_it_does_not_count():
    scene = scenes.Scene(scenes.END).give(scenes.ANA, logic=3, intuition=3, fighting=3, energy=9)
    scene.place(scenes.ANA, "final_trial", side="jedi").place(scenes.BEN, "final_trial", side="sith")
    scene.state.rule = Collect(scenes.ANA, 2)
    reason = offered(PATH, scene.state.view((0,)), [TileTaken(0, "logic")], [TileTaken(0, "energy")])
    assert reason.startswith(
        "It leaves Energy 10 instead of 9, for the duel. Ben has Energy 0. The duel's skills are named"
    )


@pytest.mark.parametrize(("game", "players"), [("defi", 2), ("defi", 4), ("path", 2), ("path", 4)])
def test_any_two_moves_can_be_compared_in_whole_sentences(game, players):
    reasons = set()
    for seed in range(2):
        options = {"move": "choose"} if seed and game == "path" else {}
        table = played(game, ["bot:random"] * players, f"reasons {seed}", options=options)
        for _, state, _ in events_of(table):
            if isinstance(step := state.step(), Choice):
                view, moves = state.view((step.seat,)), different_moves(table.game, state, step.options[:3])
                for pair in permutations(moves, 2):
                    reasons |= {reason.sentence for reason in table.game.why_better(view, *pair)}
    assert len(reasons) > 100
    for reason in reasons:
        assert re.fullmatch(r"[A-Z\d][^{}]*\.", reason)
        assert "  " not in reason
        assert " ." not in reason
        assert translated(reason, "fr") != reason


def test_a_true_fact_that_does_not_account_for_the_gap_is_not_given_as_the_reason():
    view, moves = answering("0 9 1 1", "0 8 0 0", "9"), cards("8", "0")
    idle = Reason(Message("It is a fine day."), view)
    assert stated(replace(DEFI, why_better=lambda *_: [idle]), view, *moves) == NO_SHORT_REASON
    then_ours = replace(DEFI, why_better=lambda *given: [idle, *DEFI.why_better(*given)])
    assert "makes a gift of its 8 BN points" in stated(then_ours, view, *moves)


def test_a_tile_that_pays_for_the_lightsaber_is_explained_by_that_and_not_by_a_lesson():
    scene = scenes.Scene(f"training, lightsaber, lesson, lesson, {scenes.END}")
    scene.give(scenes.ANA, logic=1, intuition=1, fighting=1).give(scenes.BEN, logic=1, energy=1).play(1)
    reason = stated(*on_the_board(scene, "Take Logic", "Take Energy"))
    assert reason.startswith("It leaves enough to pay for a lightsaber, and the other is 1 tile short.")


@pytest.mark.parametrize(
    ("ana", "ben", "dark", "played", "better", "principle"),
    [
        (1, 8, {}, "Take A", "Take B", "Only the strongest Jedi can win, and Ana would end about"),
        (9, 2, {}, "Take B", "Take A", "As a Jedi, Ana would end about"),
        (3, 3, {"logic": 3}, "Take A", "Take B", "Ana has enough dark tiles to be a Sith"),
    ],
)
def test_each_fork_gets_the_principle_that_decides_it(ana, ben, dark, played, better, principle):
    dark_path = "dark_path, " + ", ".join(["dark"] * 15)
    stages = "blank", ", ".join(["blank"] * 16) + f" | {dark_path}", scenes.END
    scene = scenes.Scene(*stages, jedi_arrival=(), sith_arrival=())
    scene.give(scenes.ANA, dark, energy=ana).give(scenes.BEN, fighting=ben).place(
        scenes.BEN, "trials", side="jedi"
    )
    scene.play(2)
    assert stated(*on_the_board(scene, played, better)).startswith(principle)


def test_a_spin_is_explained_by_where_it_lands():
    scene = scenes.Scene(f"blank, training, blank, {scenes.END}", move="choose", jedi_arrival=())
    scene.play(2, 3)
    assert stated(*on_the_board(scene, "Move 3", "Move 2")) == (
        "Moving 2 ends on Training, and moving 3 on an empty space."
    )


def test_a_gap_is_not_closed_by_a_change_that_decides_the_game():
    scene = scenes.Scene(f"blank, training, blank, {scenes.END}", move="choose", jedi_arrival=())
    scene.play(2, 3)
    _, view, *moves = on_the_board(scene, "Move 3", "Move 2")
    hopeless = Reason(Message("It is a fine day."), with_more_points(view, scenes.BEN, 40))
    assert stated(replace(PATH, why_better=lambda *_: [hopeless]), view, *moves) == NO_SHORT_REASON
