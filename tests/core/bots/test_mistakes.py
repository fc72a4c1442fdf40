"""Judging one move, and saying why another is better."""

import re
from itertools import permutations

import pytest

from holotable_core import BOTS, new_table
from holotable_core.bots.hindsight import chances, events_of, sketch
from holotable_core.bots.mistakes import Scrutiny, assess, only_best
from holotable_core.bots.moves import different_moves
from holotable_core.defi import DEFI
from holotable_core.defi.events import CardPlayed, PlanetChosen, RollAccepted, RollDeclined
from holotable_core.engine.steps import Choice
from holotable_core.language.translation import translated
from holotable_core.path import PATH
from holotable_core.path.events import TileTaken
from holotable_core.path.rules.turn import Collect
from holotable_replays.examples import example_games
from holotable_replays.playback.timeline import Timeline
from tests.core.defi.scenes import Scene
from tests.core.path import scenes
from tests.games import played

QUICKLY = Scrutiny(first=4_000, second=8_000)


def answering(ana, ben, lead):
    """Ben's view when Ana has led. Each has lost the first of these cards."""
    state = Scene(ana, ben).muster().state
    state.apply(CardPlayed(0, lead))
    return state.view((1,))


def cards(*names):
    return [(CardPlayed(1, name),) for name in names]


def test_a_gift_is_found_and_the_best_move_is_left_alone():
    view, (gift, cheap) = answering("0 9 1 1", "0 8 0 0", "9"), cards("8", "0")
    found = assess(DEFI, view, gift, QUICKLY)
    assert (found.played, found.better) == (gift, cheap)
    assert 0.02 < found.loss <= 1 - found.chance
    assert assess(DEFI, view, cheap, QUICKLY) is None


def test_what_the_seat_cannot_see_changes_nothing():
    weak, strong = (answering(hand, "0 8 0 0", "9") for hand in ("0 9 1 1", "0 9 9 9"))
    assert assess(DEFI, weak, *cards("8"), QUICKLY) == assess(DEFI, strong, *cards("8"), QUICKLY)


def test_a_puzzle_has_one_best_answer():
    gift = CardPlayed(1, "8")
    assert only_best(DEFI, answering("0 9 1 1", "0 8 0 0", "9"), gift, 8_000).better == cards("0")[0]
    assert only_best(DEFI, answering("0 9 1 1", "0 8 0 0d", "9"), gift, 8_000) is None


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
    assert reason in DEFI.why_better(view, *cards(worse, better))


def test_the_reason_for_a_planet_leaves_out_an_average_that_speaks_against_it():
    timeline = Timeline.open(next(each.path for each in example_games() if each.name == "hard-lessons"))
    view = timeline.state_at(timeline.position_of(74) - 1).view((0,))
    tatooine, yavin = [PlanetChosen(0, "Tatooine")], [PlanetChosen(0, "Yavin 4")]
    assert "fighters average" in DEFI.why_better(view, yavin, tatooine)
    assert "fighters average" not in DEFI.why_better(view, tatooine, yavin)


def test_the_reason_for_a_roll_has_its_exact_chance():
    view = Scene("0 5 0 0", "0 2d 0 0").muster().trick("5 2d").state.view((1,))
    reason = DEFI.why_better(view, [RollDeclined(1)], [RollAccepted(1)])
    assert "roll 5 or more is 33%, for a trick of 7 BN points" in reason


def test_the_reason_for_a_skill_has_both_chances():
    scene = scenes.Scene(f"lesson, {scenes.QUIET}, {scenes.END}").give(scenes.ANA, fighting=4)
    scene.play(1, "Door")
    pick, kick = scene.options.values()
    reason = PATH.why_better(scene.state.view((0,)), [pick], [kick])
    assert "Fighting 4 reaches 8 on 70% of spins. Logic 0 reaches 7 on 40% of spins." in reason


def test_a_reason_never_praises_a_skill_and_then_says_that_it_does_not_count():
    scene = scenes.Scene(scenes.END).give(scenes.ANA, logic=3, intuition=3, fighting=3, energy=9)
    scene.place(scenes.ANA, "final_trial", side="jedi").place(scenes.BEN, "final_trial", side="sith")
    scene.state.rule = Collect(scenes.ANA, 2)
    reason = PATH.why_better(scene.state.view((0,)), [TileTaken(0, "logic")], [TileTaken(0, "energy")])
    assert reason.startswith(
        "It leaves Energy 10 instead of 9. Ben has Energy 0. The duel's skills are named"
    )


@pytest.mark.parametrize(("game", "players"), [("defi", 2), ("defi", 4), ("path", 2), ("path", 4)])
def test_any_two_moves_can_be_compared_in_whole_sentences(game, players):
    reasons = set()
    for seed in range(3):
        table = played(game, ["bot:random"] * players, f"reasons {seed}")
        for _, state, _ in events_of(table):
            if isinstance(step := state.step(), Choice):
                view, moves = state.view((step.seat,)), different_moves(table.game, state, step.options[:3])
                reasons |= {table.game.why_better(view, *pair) for pair in permutations(moves, 2)}
    assert len(reasons) > 100
    for reason in reasons:
        assert re.fullmatch(r"[A-Z\d][^{}]*\.", reason)
        assert "  " not in reason
        assert " ." not in reason
        assert translated(reason, "fr") != reason


def test_the_first_curve_is_whole_and_the_later_ones_sharpen():
    table = new_table("defi", ["Ana", "Ben"], seed="hoth")
    table.run([BOTS["padawan"]] * 2)
    curves = [sketch(table), *chances(table, 300_000, lambda share: None)]
    assert {len(curve) for curve in curves} == {len(table.history)}
    errors = [sum(abs(a[0] - b[0]) for a, b in zip(curve, curves[-1], strict=True)) for curve in curves]
    assert errors[0] > errors[-2] > 0
