"""Plain mode in a real terminal."""

import signal

import pytest

from holotable_saves import read_log
from holotable_saves.preferences.settings import settings_path
from tests.games import file_with, saved
from tests.tui.driving import events_in, stopped, under

ERASE = b"\x1b[H\x1b[2J\x1b[3J"


def test_each_hand_is_erased_and_the_next_waits_for_its_owner(start):
    table = stopped("defi", lambda t: under("PlayCard")(t) and not t.state.trick, ("Ana", "Ben"))
    path = saved(table)
    ana, ben = (
        {*table.state.hands[s]} - {*table.state.collections[1 - s], *table.state.known[s]} for s in (0, 1)
    )

    def since_erased(cards):
        return {card for card in cards if card.encode() in terminal.output.rpartition(ERASE)[2]}

    terminal = start("resume", "--plain", until="Ana, it is your turn. Type c", size=(200, 60))
    terminal.press("\n1\n", then="nothing to choose")
    assert not since_erased(ana | ben)
    terminal.press("c\n", then="Type a number")
    assert since_erased(ana | ben) == ana != set()
    terminal.press("1\n", then="Ben, it is your turn. Type c")
    assert since_erased(ana | ben) <= {events_in(path)[-1].card}
    assert "Ana leads" in terminal.text
    terminal.press("c\n", then="Ben, play a card")
    terminal.send("q\n")
    assert (terminal.finish(), terminal.is_usable(), since_erased(ben)) == (0, True, set())


def test_lines_typed_ahead_are_dropped_and_a_line_can_be_edited(start):
    pytest.importorskip("readline")
    path = saved(table := stopped("defi", under("ChoosePlanet")))
    terminal = start("resume", "--plain", until="Type a number")
    terminal.press("\n\n\n\nt\n", then="The planet is")
    assert len(events_in(path)) == len(table.history)
    terminal.press("9\x1b[D5\x1b[3~\n", then="pick an army of 5")
    assert "^[" not in terminal.text
    terminal.send("\x03")
    assert (terminal.finish(), terminal.is_usable()) == (130, True)


def test_b_in_a_game_for_keeps_asks_first(start, home):
    terminal = start(
        "play", "defi", "--plain", "--players=Ana,bot:random", "--album=Ana", until="roll with Enter"
    )
    (path,) = (home / "games").iterdir()
    terminal.press("b\n", then="your cards at stake")
    terminal.press("\n")
    assert read_log(path).valid_table().bots[0] is None
    terminal.send("b\ny\n")
    assert (terminal.finish(), read_log(path).valid_table().bots[0]) == (0, "padawan")


def test_an_enter_typed_before_the_tutor_speaks_does_not_overrule_it(start):
    path = saved(table := stopped("defi", under("ChoosePlanet"), seed="s1"))
    file_with(settings_path(), "tutor = true")
    terminal = start("resume", "--plain", until="Type a number")
    terminal.press("1\n\n", then="keep your move")
    terminal.send("q\n")
    assert (terminal.finish(), len(events_in(path))) == (0, len(table.history) - 1)


def test_in_french_a_letter_typed_early_lifts_no_cover(start):
    saved(stopped("defi", lambda t: under("PlayCard")(t) and not t.state.trick, ("Ana", "Ben")))
    terminal = start("--lang=fr", "resume", "--plain", until="Tape v", size=(200, 60))
    terminal.press("v\n", then="1. ")
    terminal.press("1\n" + "v\nc\n" * 3, then="Lève d'abord")
    assert "1. " not in terminal.text


def test_being_told_to_end_gives_the_terminal_back(start):
    saved(stopped("defi", under("ChoosePlanet")))
    terminal = start("resume", "--plain", until="Type a number")
    terminal.process.terminate()
    assert (terminal.finish(), terminal.is_usable()) == (-signal.SIGTERM, True)


def test_join_stops_asking_at_the_end_of_the_input(start):
    terminal = start("join", "--plain", until="Paste the invitation")
    terminal.send("\x04")
    assert (terminal.finish(), "That is not an invitation" in terminal.text) == (2, True)
