"""No run of Enter and no double click shows a hand or a seed that the player may not see."""

import time

import pytest

from tests.games import saved
from tests.tui.driving import stopped, under

WIDE = (140, 42)
PEOPLE = ("Ana", "Ben")


def hidden(table, seat):
    """The cards that only this seat can know of."""
    state = table.state
    return {*state.hands[seat]} - {*state.collections[1 - seat], *state.known[seat]}


def ana_leads():
    return stopped("defi", lambda table: under("PlayCard")(table) and not table.state.trick, PEOPLE)


def shows_any(terminal, cards):
    assert cards
    return any(card in terminal.text for card in cards)


@pytest.mark.parametrize("players", [PEOPLE, ("Ana", "bot:random")])
def test_playing_on_from_an_unfinished_game_needs_a_deliberate_reveal(start, ask, players):
    table = stopped("defi", under("PlayCard"), players, seed="a secret seed")
    terminal = start("replay", saved(table), size=WIDE)
    terminal.press("\x1b[Fp", then="Reveal the secrets?")
    terminal.press("\r" * 4, gone="Reveal the secrets?")
    assert not any(secret.encode() in terminal.output for secret in ["secret seed", *hidden(table, 1)])
    assert len(ask("list")) == 1
    terminal.press("p", then="Reveal them")
    terminal.click("This game is unfinished")
    terminal.click("Reveal them")
    terminal.drain(0.7)
    assert not shows_any(terminal, hidden(table, 1))
    terminal.click("Reveal them")
    terminal.wait_for("Play on from here")


@pytest.mark.parametrize("slip", [0, 1])
def test_a_double_click_on_a_card_never_lifts_the_next_cover(start, slip):
    table = ana_leads()
    terminal = start("resume", saved(table), "--speed", "instant", size=WIDE, until="eyes only")
    y = next(y for y, line in enumerate(terminal.text.splitlines()) if "eyes only" in line)
    terminal.press("c", then="Ana's hand")
    for x in 70, 70 + slip:  # On a card, just where the cover's button will be.
        terminal.click_at(x, y)
        time.sleep(0.15)
    terminal.wait_for("For Ben's eyes only")
    terminal.drain(0.7)
    terminal.click("░░░")
    terminal.drain(0.7)
    assert not shows_any(terminal, hidden(table, 1))
    terminal.click("For Ben's eyes only")
    terminal.wait_for("Ben's hand")


@pytest.mark.parametrize("place", ["c Lift the cover", "eyes only"])
def test_a_double_click_on_the_cover_plays_no_card(start, place):
    path = saved(ana_leads())
    before, terminal = path.read_bytes(), start("resume", path, size=WIDE, until=place)
    y, line = next((y, line) for y, line in enumerate(terminal.text.splitlines()) if place in line)
    for slip in 0, 1:
        terminal.click_at(line.index(place) + slip, y)
        time.sleep(0.2)
    terminal.drain(0.5)
    assert path.read_bytes() == before


def test_an_open_hand_can_be_covered_again_with_its_hint(start):
    path = saved(table := ana_leads())
    before = path.read_bytes()
    terminal = start("resume", path, size=WIDE, until="eyes only")
    terminal.press("ct", then="to win")
    assert shows_any(terminal, hidden(table, 0))
    terminal.press("c", then="eyes only")
    terminal.press("\r1 ")
    assert not shows_any(terminal, hidden(table, 0))
    assert path.read_bytes() == before
    terminal.press("c", then="Ana's hand")


def test_a_hand_is_covered_before_a_roll_that_all_will_watch(start):
    table = stopped("defi", lambda table: under("OfferRoll")(table) and hidden(table, 0), PEOPLE)
    terminal = start("resume", saved(table), size=WIDE, until="eyes only")
    terminal.press("c", then="Ana's hand")
    terminal.press("\r", then="eyes only")
    terminal.drain(0.2)
    assert not shows_any(terminal, hidden(table, 0))
