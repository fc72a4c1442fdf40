import random

import pytest

from holotable_core import BOTS, new_table
from holotable_core.engine.events import Rolled, Spun, Throw
from holotable_play.host.play_on import play_on
from holotable_replays.auditing.dice import DiceCount, Thrown, chi_square_tail, dice_of, thrown_at
from holotable_replays.playback.timeline import Timeline
from tests.games import played, saved


def thrown(kind, *values_by_seat):
    """The dice of a make-believe game in which these values came up."""
    throws = [kind(seat, value) for seat, values in enumerate(values_by_seat) for value in values]
    names = tuple(f"P{seat}" for seat in range(len(values_by_seat)))
    count = DiceCount()
    count.add(Thrown(names, None, [("", number, throw) for number, throw in enumerate(throws)], []))
    return count.dice()


def values(entries, seat=None):
    return [event.value for _, event in entries if isinstance(event, Throw) and seat in (None, event.seat)]


@pytest.mark.parametrize(("game", "noun", "faces"), [("defi", "roll", 6), ("path", "spin", 10)])
def test_each_player_has_the_throws_of_the_log(game, noun, faces):
    table = played(game)
    dice = dice_of(table)
    assert [throws.name for throws in dice.players] == ["Ana", "Padawan"]
    for seat, throws in enumerate(dice.players):
        own = values(table.history, seat)
        assert throws.counts == tuple(own.count(face) for face in range(1, faces + 1))
        assert (throws.noun, throws.total, throws.expected) == (noun, len(own), len(own) / faces)
        assert throws.mean == pytest.approx(sum(own) / len(own))
    assert dice.everyone[0].total == len(values(table.history))


def test_a_game_with_no_throw_yet():
    assert dice_of(new_table("defi", ["Ana", "Ben"], seed="hoth")).verdict == "Nobody has thrown yet."


def test_twelve_bad_rolls_are_too_few_to_tell():
    dice = thrown(Rolled, [1] * 12, [6] * 12)
    assert dice.players[0].verdict == "12 rolls, averaging 1.00 against a fair 3.5: too few to tell."
    assert "too small to tell: 24 rolls" in dice.verdict


@pytest.mark.parametrize(
    ("rolls", "finding"),
    [
        ([1, 2, 3, 4, 5, 6], "ordinary"),
        ([1, 1, 2, 3, 4, 5], "low"),
        ([2, 3, 4, 5, 6, 6], "high"),
        ([3, 4], "uneven"),
    ],
)
def test_a_large_sample_is_judged(rolls, finding):
    dice = thrown(Rolled, rolls * 30)
    assert dice.players[0].finding == finding
    assert ("P0's rolls" in dice.verdict) == (finding != "ordinary")


@pytest.mark.parametrize(("kind", "throws"), [(Rolled, 30), (Spun, 60)])
def test_fair_dice_seldom_raise_an_alarm_however_many_play(kind, throws):
    stream = random.Random(1)
    faces = len(kind.faces)

    def table():
        return thrown(kind, *([1 + int(stream.random() * faces) for _ in range(throws)] for _ in range(12)))

    # Judged one by one at 1%, about 40 of these tables would have someone stand out.
    assert sum("stand out" in table().verdict for _ in range(200)) <= 6


@pytest.mark.parametrize(
    ("value", "freedom", "tail"), [(11.070, 5, 0.05), (21.666, 9, 0.01), (9.488, 4, 0.05), (0, 5, 1)]
)
def test_the_chi_square_tail_matches_the_tables(value, freedom, tail):
    assert chi_square_tail(value, freedom) == pytest.approx(tail, rel=1e-3)


def test_a_throw_taken_back_and_met_again_counts_once():
    table = new_table("path", ["Ana", "bot:padawan"], seed="hoth")
    while len(table.history) < 60 or not isinstance(table.history[-1][1], Throw):
        table.play(table.due() or BOTS["random"](table.turn()))
    table.play(table.event_to_take_back([0]))
    table.run([BOTS["random"]] * 2)
    assert len(values(table.history)) > len(values(played("path").history))
    assert dice_of(table) == dice_of(played("path"))


@pytest.mark.parametrize("fresh_dice", [False, True])
def test_a_game_played_on_adds_only_the_throws_that_are_new(fresh_dice):
    parent = played("path")
    open_game = play_on(Timeline.open(saved(parent)), 100, [0], fresh_dice=fresh_dice)
    open_game.close()
    child = open_game.table
    child.run([BOTS["random"]] * 2)
    count = DiceCount()
    count.add(thrown_at(parent))
    count.add(thrown_at(child))
    new = values(child.history[101:]) if fresh_dice else []
    assert count.dice().everyone[0].total == len(values(parent.history)) + len(new)
