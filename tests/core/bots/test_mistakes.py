"""Judging one move, and a whole game."""

import pytest
from msgspec.structs import replace

from holotable_core import BOTS, new_table
from holotable_core.bots.hindsight import chances, sketch
from holotable_core.bots.mistakes import Scrutiny, assess, only_best, own_choices
from holotable_core.bots.moves import completed
from holotable_core.defi import DEFI
from holotable_core.defi.events import CardPlayed
from holotable_core.engine.table import Table
from tests.core.defi.scenes import Scene
from tests.tui.driving import stopped, under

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


@pytest.mark.parametrize("game", ["defi", "path"])
def test_what_was_suggested_is_never_a_persons_mistake(game):
    def judged(**setup):
        usual = new_table(game, ["Ana", "bot:padawan"], seed="hoth")
        table = Table(usual.game, replace(usual.started, **setup))
        table.run([BOTS["padawan"]] * 2)
        return {choice.seat for _, _, choice, _ in own_choices(table)}

    assert (judged(), judged(hints=False)) == ({1}, {0, 1})


def test_a_suggested_army_is_no_mistake_in_any_order_but_a_change_to_it_is_judged():
    def judged(change):
        table = stopped("defi", lambda table: under("Enlist")(table) and table.state.size < 8)
        army = change(completed(table.state, [], DEFI.padawan), table.step.options)
        for pick in army:
            table.play(pick)
        return [event for *_, event in own_choices(table) if event in army]

    assert judged(lambda army, options: army[::-1]) == []
    assert len(judged(lambda army, options: (*army[1:], next(o for o in options if o not in army)))) == 1


def test_the_first_curve_is_whole_and_the_later_ones_sharpen():
    table = new_table("defi", ["Ana", "Ben"], seed="hoth")
    table.run([BOTS["padawan"]] * 2)
    curves = [sketch(table), *chances(table, 300_000, lambda share: None)]
    assert {len(curve) for curve in curves} == {len(table.history)}
    errors = [sum(abs(a[0] - b[0]) for a, b in zip(curve, curves[-1], strict=True)) for curve in curves]
    assert errors[0] > errors[-2] > 0
