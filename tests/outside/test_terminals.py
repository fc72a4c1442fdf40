"""Whatever the terminal or the keyboard sends."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.games import file_with, played, written
from tests.harness.noise import STARTS, endure, noise
from tests.harness.terminal import Terminal


def test_no_noise_closes_the_app_or_stops_its_keys(start, tmp_path):
    terminals = {name: start(*call, HOLOTABLE_HOME=str(tmp_path / name)) for name, call in STARTS.items()}

    def status(name):
        flood = noise("flood", 50_000) if name == "cards" else b""  # Most of it never reaches a screen.
        endure(terminals[name], paced=noise(name, 1_200), at_once=flood)
        return terminals[name].process.returncode

    with ThreadPoolExecutor() as pool:  # Most of the time goes in waiting.
        assert list(pool.map(status, terminals)) == [0] * len(STARTS)


def test_a_stray_byte_is_nothing_and_any_keyboard_picks(start, home):
    file_with(home / "settings.toml", 'name = "Ana"')
    terminal = start()
    terminal.press(b"\xe9")
    keys = {
        "é": "Le défi du Jedi · new game",
        '"': "A Jedi's Path · new game",
        "_": "as usual",
        "È": "No saved games yet",  # With Caps Lock
        "\x1b[40;129;40u": "You host the game here",  # ( with Num Lock, in the newer protocol
        "\n": "A guided game takes",
    }
    for key, text in keys.items():
        terminal.press(f"\x1b[H{key}", then=text)
        terminal.press("\x1b", gone=text)
    terminal.send("Q")
    assert terminal.finish() == 0


def test_a_key_keeps_the_meaning_that_it_has_and_text_stays_as_typed(start):
    terminal = start("replay", "stolen-trick")
    terminal.press("-", then="0.5×")
    terminal.press("\x1b[57413;129;43u", then="1×")  # The keypad's plus
    terminal.press("ц", then="The story")
    terminal = start()
    terminal.press("8", then="as usual")
    terminal.press("\r", then="Your name")
    terminal.press("Quéç&\r", then="Name         Quéç&")


@pytest.mark.parametrize(("query", "quits"), [("q", True), ("it", False)])
def test_the_search_for_a_command_quits_only_on_purpose(start, query, quits):
    terminal = start()
    terminal.press(":", then="Search for commands")
    terminal.press(query, then="already saved" if quits else "Audit")
    terminal.press("\r")
    assert (terminal.finish() == 0) if quits else (terminal.process.poll() is None)


def test_a_key_that_cannot_work_is_told_on_the_first_screen(start, home):
    file_with(home / "settings.toml", '[keys]\nhint = "?"\nquit = "return"')
    terminal = start(until="hint can't use ?")
    assert "quit can't use enter" in terminal.text


def test_a_dropped_file_is_found_and_tab_completes_a_path(start, ask, tmp_path):
    written(tmp_path / "from Ben.jsonl", played())
    written(tmp_path / "from Zoé" / "game.jsonl", played(seed="endor"))
    terminal = start()
    terminal.press("7", then="No saved games yet")
    terminal.press("i", then="Which log?")
    terminal.press("\x1b[200~from\\ Ben.jsonl \x1b[201~\r", then="1 of 1 game", gone="Which log?")
    terminal.press("i", then="Which log?")
    terminal.press("f", then="Tab: from Ben.jsonl  from Zoé")
    terminal.press("\t")
    terminal.press("Z\t", then="from Zoé/")
    terminal.press("\t", then="from Zoé/game.jsonl")
    terminal.press("\r", then="of 2 games")
    assert len(ask("list")) == 2


def test_a_terminal_in_another_encoding_gets_a_message_and_no_game(start, home):
    assert start("play", "defi", PYTHONIOENCODING="latin-1", until="UTF-8").finish() == 2
    assert not home.exists()


@pytest.mark.parametrize("redirection", ["2>errors.txt", "2>&-"])
def test_the_screen_needs_no_standard_error(start, redirection):
    terminal = start(through=("sh", "-c", f'exec "$@" {redirection}', "-"), until="Learn to play")
    terminal.send("q")
    assert terminal.finish() == 0


def test_a_closed_terminal_ends_a_program_that_hears_no_signal(start, tmp_path):
    # The shell takes the hang-up, ignores it, and passes nothing on.
    script = 'trap "" HUP; "$@" 2>errors.txt; echo $? >status'
    terminal = start("play", "path", through=("sh", "-c", script, "-"))
    terminal.hang_up()
    terminal.process.wait(20)
    assert [(tmp_path / name).read_text() for name in ("status", "errors.txt")] == ["129\n", ""]


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("bash"), reason="needs a recent bash")
def test_bash_completes_the_value_of_an_option():
    path = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"  # noqa: PTH120
    script = subprocess.check_output(
        ["holotable"], env={"PATH": path, "_HOLOTABLE_COMPLETE": "bash_source"}, text=True
    )
    with Terminal("bash", "--norc", size=(200, 24), PATH=path, SCRIPT=script, HISTFILE="", PS1="$ ") as bash:
        bash.press('eval "$SCRIPT"\r')
        bash.press("holotable play defi --players Ana,bot:random --option ti\t", then="--option ties=")
        bash.press("\t\t\t", then="everyone")
        bash.press("e\t", then="ties=everyone")
        bash.press("--option=prisoners=f\t--speed=in\t", then="=prisoners=fight --speed=instant")
