import pytest

from holotable_core.defi import DEFI, events
from tests.core.defi.scenes import Scene, sweep, trick


@pytest.mark.parametrize(
    ("cards", "rolls", "text", "weight"),
    [
        ("3 5", [], "Ben takes the trick with 5, by the highest Force: 8 BN points.", "move"),
        ("5 1d", [5], "Ben steals the trick with 1d, by the die: 6 BN points.", "moment"),
        ("4 4", [6, 1], "Ana takes the trick with 4, by the roll-off: 8 BN points.", "move"),
    ],
)
def test_a_trick_says_which_card_won_and_by_which_rule(cards, rolls, text, weight):
    assert trick(cards).roll(*rolls).lines[-1][:2] == (text, weight)


def test_rolls_say_what_they_came_to():
    assert [line.text for line in trick("4 4d").roll(3, 2, 2).lines[-4:]] == [
        "Ben chooses to roll, and needs 4.",
        "Ben rolls 3 against Force 4: not enough.",
        "Ana rolls 2.",
        "Ben rolls 2. It is a tie, so they go again.",
    ]


@pytest.mark.parametrize(
    ("ben", "battles", "text"),
    [
        ("1 1 1 1", 1, "Ana wins the game by 30 BN points to 0."),
        ("1 1 1 1", 2, "Ana wins the campaign as the last one able to fight."),
        ("1 1 1 1 1 1", 2, "Ana wins the campaign with a net gain of 2 fighters."),
    ],
)
def test_the_last_line_says_why_the_winner_won(ben, battles, text):
    scene = Scene("9 9 9 9", ben, battles=battles)
    while not scene.lines[-1].text.startswith("Ana wins"):
        sweep(scene)
    assert scene.lines[-1].text == text


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("6", "Force 6 beats 5, for 11 BN points."),
        ("5", "Ties at Force 5, for a roll-off."),
        ("1d", "The die may take the trick: 33% to reach 5."),
        ("2", "Gives up the trick, and 2 BN points with it."),
    ],
)
def test_a_hint_has_a_true_reason(card, reason):
    view = Scene("0 5 5 5 5", "0 6 5 1d 2").muster(5).trick("5").state.view((1,))
    assert DEFI.reason(view, events.CardPlayed(1, card)) == reason
