"""The real program in a real pseudo-terminal."""

import signal
import sys
import time

import pytest

from holotable_replays import audit
from tests.games import saved
from tests.tui.driving import events_in, stopped, under

pytest.importorskip("termios")
from tests.harness.terminal import HOLOTABLE, Terminal


def play(home):
    call = ("play", "defi", "--players", "Ana,bot:padawan", "--seed", "hoth", "--speed", "instant")
    return Terminal(*HOLOTABLE, *call, HOLOTABLE_HOME=str(home))


def press_enter(terminal, home, until):
    """Returns the log."""
    terminal.wait_for("saved ✓")
    (log,) = (home / "games").iterdir()
    deadline = time.monotonic() + 120
    while not until(log.read_bytes()):
        assert time.monotonic() < deadline, terminal.text
        terminal.send("\r")
        terminal.read(0.5)
        terminal.drain(0.02)
    return log


def test_killed_and_resumed_is_the_unbroken_game(tmp_path):
    def ended(log):
        return b'"type":"ended"' in log

    unbroken, broken = tmp_path / "unbroken", tmp_path / "broken"
    with play(unbroken) as terminal:
        whole = press_enter(terminal, unbroken, ended)
    with play(broken) as terminal:
        log = press_enter(terminal, broken, lambda log: log.count(b"\n") > 45)
    assert not audit(log).finished
    with Terminal(*HOLOTABLE, "resume", "--speed", "instant", HOLOTABLE_HOME=str(broken)) as terminal:
        press_enter(terminal, broken, ended)
    assert audit(log).ok
    assert events_in(log) == events_in(whole)


@pytest.mark.parametrize("how", ["q", "\x03", signal.SIGTERM, signal.SIGHUP])
def test_any_way_of_stopping_leaves_the_game_safe_and_the_terminal_usable(how):
    path = saved(stopped("defi", under("PlayCard")))
    with Terminal(*HOLOTABLE, "resume") as terminal:
        terminal.wait_for("Ana's hand")
        assert not terminal.is_usable()
        terminal.send(how) if isinstance(how, str) else terminal.process.send_signal(how)
        assert terminal.finish() == (0 if isinstance(how, str) else 128 + how)
        assert terminal.is_usable()
    assert audit(path).ok


def test_quitting_as_a_screen_opens_is_no_crash():
    with Terminal(*HOLOTABLE) as terminal:
        terminal.wait_for("Settings")
        terminal.send("\x03\x10:\x10")
        assert terminal.finish() == 0


def test_a_closed_window_ends_the_program():
    path = saved(stopped("defi", under("PlayCard")))
    with Terminal(*HOLOTABLE, "resume") as terminal:
        terminal.wait_for("Ana's hand")
        terminal.hang_up()
        assert terminal.process.wait(20) is not None
    assert audit(path).ok


def patched(code):
    return Terminal(sys.executable, "-c", f"{code}\nfrom holotable_tui.cli import main\nmain()", "resume")


def test_quit_does_not_wait_for_a_bot_that_never_answers():
    saved(stopped("defi", under("PlayCard", seat=1)))
    with patched(
        "import time, holotable_core; holotable_core.BOTS['random'] = lambda turn: time.sleep(600)"
    ) as terminal:
        terminal.wait_for("Ana's hand")
        terminal.send("q")
        assert terminal.finish() == 0


def test_a_crash_restores_the_terminal_and_shows_no_secret():
    table = stopped("defi", under("PlayCard", seat=1), seed="a secret seed")
    saved(table)
    with patched(
        "import holotable_core; holotable_core.BOTS['random'] = lambda turn: {}[turn.options[0].card]"
    ) as terminal:
        assert terminal.finish() == 70
        assert terminal.is_usable()
        after = terminal.output.rpartition(b"?1049l")[2].decode()
    assert "KeyError" in after
    assert "Your game is safe" in after
    assert not any(secret in after for secret in ["Traceback", "a secret seed", *table.state.hands[1]])


@pytest.mark.parametrize(
    "variables", [{"NO_COLOR": "1"}, {"TERM": "xterm", "COLORTERM": ""}, {"LANG": "C", "LC_ALL": "C"}]
)
def test_a_plain_terminal_shows_the_same_table(variables):
    saved(stopped("defi", under("PlayCard"), ("Zoé 李", "bot:random")))
    with Terminal(*HOLOTABLE, "resume", **variables) as terminal:
        terminal.wait_for("┏━")
        terminal.wait_for("Zoé 李's hand")
        assert "TERM" not in variables or b"38;2;" not in terminal.output
