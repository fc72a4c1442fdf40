import pytest
from msgspec.structs import replace

from holotable_core import BOTS, IllegalMoveError, Table, new_table
from holotable_core.defi.events import CardPlayed, Enlisted, SizeChosen
from holotable_core.engine.events import Ended, HandedOver, Parent, Reseeded, Rolled, TakenBack
from holotable_core.engine.steps import Choice

RANDOM = BOTS["random"]
both_games = pytest.mark.parametrize("game", ["defi", "path"])


def against_a_bot(game="defi", **more):
    table = new_table(game, ["Ana", "bot:random"], seed="hoth", **more)
    table.run([None, RANDOM])
    return table


def move(table):
    table.play(RANDOM(table.turn()))
    table.run([None, RANDOM])


def in_effect(table):
    return [table.history[n] for n in table.in_effect]


def until(table, kind):
    while not isinstance(table.turn().options[0], kind):
        move(table)
    return table


def refused(table, event, claimed=None):
    before = table.history[:]
    with pytest.raises(IllegalMoveError) as caught:
        table.play(event, claimed)
    assert table.history == before
    return str(caught.value)


def test_a_refusal_names_the_rule_what_was_expected_and_what_was_found():
    message = refused(until(against_a_bot(), CardPlayed), CardPlayed(0, "Jar Jar"))
    assert message.startswith("The leader plays any card from their hand")
    assert "Expected one of card_played (seat 0, " in message
    assert message.endswith('found card_played (seat 0, card "Jar Jar").')


def test_a_roll_that_is_not_the_seeds_is_refused():
    table = new_table("defi", ["Ana", "Ben"], seed="hoth")
    while not isinstance(due := table.due(), Rolled):
        table.play(due)
    assert "comes from the seed, and this is draw 20" in refused(table, Rolled(due.seat, due.value % 6 + 1))
    assert "must name who made it" in refused(table, due, "player")


def test_nothing_follows_the_end():
    table = against_a_bot()
    table.run([RANDOM, RANDOM])
    for event in (Ended(table.winner), TakenBack(30), HandedOver(0, "random")):
        assert "Nothing follows the end" in refused(table, event)
    assert table.due() is table.event_to_take_back([0]) is None
    with pytest.raises(IllegalMoveError):
        table.turn()


@pytest.mark.parametrize("answer", [None, "Yoda", HandedOver(0, "random"), CardPlayed(0, "Yoda")])
def test_a_bot_may_only_take_an_option(answer):
    table = against_a_bot()
    before = table.history[:]
    with pytest.raises(IllegalMoveError, match="Expected one of"):
        table.run([lambda turn: answer])
    assert table.history == before


@both_games
def test_a_move_taken_back_and_made_again_meets_the_same_dice_and_the_same_bot(game):
    unbroken, table = against_a_bot(game), against_a_bot(game)
    unbroken.run([RANDOM, RANDOM])
    while table.winner is None:
        position = len(table.in_effect)
        table.play(table.turn().options[-1])
        table.run([None, RANDOM])
        if table.winner is not None:
            break
        table.play(table.event_to_take_back([0]))
        assert table.step.seat == 0
        while len(table.in_effect) <= position:
            move(table)
        assert in_effect(table) == unbroken.history[: len(table.in_effect)]
        assert table.state == unbroken.state_at(len(table.in_effect) - 1)
    assert len(table.history) > len(table.in_effect) > 40


def test_an_army_is_taken_back_as_one():
    table = until(against_a_bot(), SizeChosen)
    table.play(SizeChosen(0, 5))
    until(table, Enlisted)
    before, n = table.state.clone(), table.in_effect[-1]
    until(table, CardPlayed)
    assert table.event_to_take_back([0]) == TakenBack(n)
    table.play(TakenBack(n))
    assert table.state == before


def test_a_take_back_must_return_to_a_choice_that_stands():
    table = until(against_a_bot(), CardPlayed)
    undone = table.in_effect[-1]
    move(table)
    table.play(table.event_to_take_back([0]))
    table.play(table.event_to_take_back([0]))
    for n in (-1, 0, 3, undone, table.in_effect[-1], 10**9):
        assert "returns to an earlier choice" in refused(table, TakenBack(n))


def test_a_take_back_may_undo_a_hand_over_alone():
    table = against_a_bot()
    table.play(HandedOver(0, "random"))
    table.play(TakenBack(table.in_effect[-2]))
    assert table.people == (0,)


def test_take_backs_can_be_off():
    table = until(against_a_bot(take_backs=False), CardPlayed)
    assert table.event_to_take_back([0]) is None
    assert "Take-backs are off" in refused(table, TakenBack(table.in_effect[-4]))


def test_a_seat_handed_to_a_bot_changes_no_dice_and_can_be_taken_back():
    unbroken, table = against_a_bot(), against_a_bot()
    move(table)
    table.play(HandedOver(0, "random"))
    assert table.people == ()
    assert "Only a person's seat" in refused(table, HandedOver(0, "master"))
    back = table.copy()
    back.play(back.event_to_take_back([0]))
    assert back.people == (0,)
    for each in (unbroken, table):
        each.run([RANDOM, RANDOM])
    assert [entry for entry in table.history[1:] if entry[0] != "table"] == unbroken.history[1:]


def test_fresh_dice_come_only_after_a_parents_events_and_count_from_zero():
    parent = against_a_bot()
    assert "The seed changes only" in refused(parent, Reseeded("endor"))
    inherited = [event for _, event in parent.history[1:]]
    origin = Parent(None, "0" * 16, len(inherited), len(inherited))
    child = Table(parent.game, replace(parent.started, parent=origin))
    for event in [*inherited, Reseeded("endor")]:
        child.play(event)
    assert (child.source.seed, child.source.draws) == ("endor", [])
    assert child.event_to_take_back([0]) is None
    assert "The seed changes only" in refused(child, Reseeded("again"))


@both_games
def test_any_position_can_be_looked_at_in_any_order(game):
    table = against_a_bot(game)
    table.run([RANDOM, RANDOM])
    state, states = table.game.start(table.started), []
    for _, event in table.history[1:]:
        states.append(state.clone())
        state.apply(event)
    for position in [len(states) - 1, 0, 33, 32, 31, 1]:
        assert table.state_at(position) == states[position]


def test_a_detached_turn_and_a_copy_stay_put_while_the_table_moves_on():
    table = against_a_bot()
    turn, copy, view = table.turn(detached=True), table.copy(), table.view(0)
    table.run([RANDOM, RANDOM])
    assert turn.view == copy.view(0) == view
    assert isinstance(copy.step, Choice)
