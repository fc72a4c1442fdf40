"""Hosts and guests as real processes on 127.0.0.1, each with a home folder of its own."""

import re
import signal
import socket
from contextlib import ExitStack
from subprocess import PIPE, Popen

import pytest

from tests.harness.network import HERE, Plain, Relay, port_of
from tests.harness.terminal import HOLOTABLE

ENTERS = "\n" * 900
HOST = ("host", "defi", "--players=Ana,guest:Ben", f"--listen={HERE}:0")


@pytest.fixture
def plain(tmp_path):
    with ExitStack() as stack:
        yield lambda name, *arguments: stack.enter_context(Plain(tmp_path / name, *arguments))


@pytest.fixture
def begun(plain):
    """A card game, at Ben's first roll."""
    host = plain("Ana", *HOST)
    guest = plain("Ben", "join", host.invitation("Ben"))
    host.type("\n")
    guest.wait_for("Ben, roll")
    return host, guest


def log_of(side):
    (path,) = side.home.glob("games/**/*.jsonl")
    return path.read_bytes()


def play_to_the_end(*sides):
    for side in sides:
        side.type(ENTERS)
        side.end_the_input()
    assert [side.finish() for side in sides] == [0] * len(sides), [side.text for side in sides]
    assert len({log_of(side) for side in sides}) == 1
    assert b'"ended"' in log_of(sides[0])


def test_a_whole_game_in_plain_mode_with_a_spectator_in_french(plain):
    host = plain("Ana", "host", "defi", "--players=Ana,guest:Ben,bot:random", f"--listen={HERE}:0")
    spectator = plain("Cy", "--lang=fr", "join", host.invitation("Spectators"))
    spectator.wait_for("On attend l'arrivée de Ben")
    guest = plain("Ben", "join", f"Ben: {host.invitation('Ben')}")
    play_to_the_end(host, guest, spectator)
    assert guest.wait_for("is unchecked") < guest.wait_for("^Checked: ")
    assert "Every guest has received the log." in host.lines
    assert "Suggested" not in host.text + guest.text
    assert "\x1b" not in host.text + guest.text + spectator.text


def test_a_pasted_greeting_joins(plain):
    host, guest = plain("Ana", *HOST), plain("Ben", "join")
    guest.type(f"Hello Ben, see https://example.org\n\nHere it is: {host.invitation('Ben')} !\n")
    host.wait_for("Ben is here")
    assert "not an invitation" not in guest.text


def test_chat_and_the_other_commands_work_out_of_turn(begun):
    host, guest = begun
    guest.type("> [b]Hi\x1b[2J there\n")
    assert "\x1b" not in host.lines[host.wait_for(r"Ben says: \[b\]Hi.* there")]
    host.type("p\n?\nb Ben\n")
    for answer in ("Ben: connected", "starts with >", "Only the seat of an absent guest"):
        host.wait_for(answer)
    guest.type("h\nu\nb Ana\n")
    for answer in ("Hints are off", "(?i)take-backs", "Only the host can"):
        guest.wait_for(answer)
    play_to_the_end(host, guest)
    assert b"there" not in log_of(host)


def test_after_a_kill_a_quit_and_a_cut_resume_is_enough(plain):
    host = plain("Ana", *HOST)
    with Relay(host.invitation("Ben"), 0) as relay:
        guest = plain("Ben", "join", relay.invitation)
        guest.wait_for("It is Ana's turn")
        host.kill()
        guest.wait_for("Waiting for Ana, the host, to come back")
        guest.type("q\n")
        assert (guest.finish(), "holotable resume" in guest.lines[-1]) == (0, True)
        host, guest = plain("Ana", "resume"), plain("Ben", "resume")
        host.type("\n")
        guest.wait_for("Ben, roll")
        guest.kill()
        (guest := plain("Ben", "resume")).type("> I am back.\n")
        host.wait_for("Ben says: I am back.")
        assert "Waiting for Ana" not in guest.text
        relay.cut()
        guest.wait_for("The connection to the host is lost")
        play_to_the_end(host, guest)


def test_the_host_gives_an_absent_guests_seat_to_a_bot(begun, plain):
    host, guest = begun
    guest.process.send_signal(signal.SIGINT)
    assert (guest.finish(), "Traceback" in guest.text) == (130, False)
    host.wait_for("To give Ben's seat to the padawan, type: b Ben")
    host.type("b ben\n")
    play_to_the_end(host)
    assert b'"handed_over"' in log_of(host)
    save = re.search(r"To send the log to Ben later: holotable resume (\w+)", host.text)[1]
    (host := plain("Ana", "resume", save)).wait_for("Waiting 30 seconds for Ben")
    play_to_the_end(host, plain("Ben", "resume"))


@pytest.mark.parametrize("how", ["q", signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=str)
def test_the_guest_hears_that_the_host_has_left(begun, how):
    host, guest = begun
    host.type("q\n") if how == "q" else host.process.send_signal(how)
    guest.wait_for("Ana has left; the game is saved.")
    host.finish()
    assert ("connection" in guest.text, "Traceback" in host.text) == (False, False)


def test_a_host_whose_output_is_closed_stops_as_any_program_does(plain):
    with Popen([*HOLOTABLE, *HOST, "--plain"], stdin=PIPE, stdout=PIPE, text=True) as host:
        try:
            lines = [host.stdout.readline() for _ in range(4)]
            host.stdout.close()
            plain("Ben", "join", lines[1].strip())
            assert host.wait(60) == 141
        finally:
            host.kill()


def test_a_wrong_code_or_address_exits_with_2_and_names_the_cause(plain):
    invitation = plain("Ana", *HOST).invitation("Ben")
    with socket.socket() as silent:
        silent.bind((HERE, 0))
        wrong = {
            "Nobody is hosting": invitation.replace(
                f":{port_of(invitation)}/", f":{silent.getsockname()[1]}/"
            ),
            "didn't make this invitation": invitation[:-1] + "01"[invitation[-1] == "0"],
            "cut short or mistyped": invitation[:-3],
        }
        for cause, line in wrong.items():
            guest = plain("Ben", "join", line)
            assert (guest.finish(), cause in guest.text) == (2, True), guest.text
            assert not list(guest.home.glob("remote/*"))


def test_from_the_home_screen_to_a_rematch_in_two_terminals(start, tmp_path):
    host, guest = (start(HOLOTABLE_HOME=str(tmp_path / name), PATH="") for name in ("Ana", "Ben"))
    host.press("5", "What is your name?")
    host.press("\r", "Join a game")
    host.press("1", "Invite your friends")
    host.press("\x1b[B\x1b[B\x1b[D", "Player 2 (guest)")
    host.press("\x1b[F\r", "Type a name")
    host.press(f"{HERE}:0\r", gone="Type a name")
    host.press("\x1b[H\r", "Waiting for Player 2 to arrive")
    host.press("c", "Copied")
    assert b"\x1b]52;c;" in host.output
    guest.press("5", "What is your name?")
    guest.press("\r", "Join a game")
    guest.press("3", "Paste the invitation")
    guest.press(re.search(r"holotable://\S+", host.text)[0] + "\r", "Player 2 (you)")
    guest.press("m", "Everyone at the table")
    guest.press("Good luck!\r", gone="Everyone at the table")
    host.wait_for("Player 2 » Good luck!")
    host.wait_for("Player, roll")
    assert b"\a" in host.output.rpartition(b"Copied")[2]
    for screen in (host, guest):
        screen.press("e", "Leave the table")
        screen.press("3")
    guest.wait_for("Checked: the log matches")
    host.wait_for("Every guest has received the log")
    assert host.text.splitlines()[0] == guest.text.splitlines()[0]
    host.press("3", "Waiting for Player 2 to arrive")
    guest.wait_for("The host has started a rematch")
    guest.press("3", "Player 2 (you)")
    for screen in (host, guest):
        screen.wait_for("saved ✓")
        screen.send("q")
        assert (screen.finish(), screen.is_usable()) == (0, True)
