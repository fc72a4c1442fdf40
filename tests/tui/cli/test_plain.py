"""`--plain`, `--seat` and `--dice real` on the command line."""

import errno
import os
import re
import subprocess
import sys
from itertools import cycle, islice

import pytest

from holotable_core.engine.events import Throw
from holotable_replays import audit
from holotable_saves import read_log
from holotable_saves.library.saved_games import all_saves
from holotable_tui.plain.rule_text import rule_lines
from tests.games import played, refusing, saved, written
from tests.tui.driving import ODD_NAMES, events_in, stopped, under

ENTERS = "\n" * 2_000


def the_log():
    [save] = all_saves()
    return save.path


def an_army():
    return stopped("defi", lambda table: under("Enlist")(table) and table.state.size == 5)


def test_empty_lines_play_a_whole_game_in_words(run, game):
    players = ",".join(ODD_NAMES[1:4])
    result = run(
        "play", game, "--plain", "--players", f"{players},bot:padawan", "--seed", "hoth", typed=ENTERS
    )
    report = audit(the_log())
    assert (result.status, result.err, report.ok, report.finished) == (0, "", True, True)
    assert f"{report.players[report.winner]} wins" in result.out
    assert result.out.index("hoth") > result.out.rindex(" wins ")
    assert not re.search(
        "[\x00-\x09\x0b-\x1f\u2190-\u2bff]", result.out
    )  # No control code, arrow or drawing.


def test_it_needs_no_terminal_and_no_textual(tmp_path):
    code = (
        "import atexit, sys; from holotable_tui.cli import main;"
        "atexit.register(lambda: print('textual' in sys.modules)); main()"
    )
    call = [sys.executable, "-c", code, "play", "defi", "--plain"]
    done = subprocess.run(call, input=b"?\nt\nr\n" + ENTERS.encode(), capture_output=True, timeout=120)
    assert (done.returncode, done.stderr, done.stdout.split()[-1]) == (0, b"", b"False")
    assert audit(the_log()).finished


@pytest.mark.parametrize("typed", ["", "q\n\n\n", " QUIT \r\n"])
def test_quitting_or_the_end_of_the_input_leaves_a_saved_game(run, typed):
    path = saved(an_army())
    before = path.read_bytes()
    result = run("resume", "--plain", typed=typed)
    assert (result.status, path.read_bytes()) == (0, before)
    assert f"holotable resume {path.stem}" in result.out


def test_an_invalid_answer_or_a_call_for_help_changes_nothing(run):
    path = saved(an_army())
    before = path.read_bytes()
    wrong = [
        b"0",
        b"9",
        b"-1",
        b"1 1",
        b"1 x",
        b"1.5",
        b"1 2 3 4 5 6",
        b"\x1b[A",
        b"\xff\xfe",
        b"1" + b" " * 5_000 + b"2",
    ]
    result = run("resume", "--plain", typed=b"\n".join([*wrong, b"?", b"r", b"h"]))
    assert (result.status, path.read_bytes()) == (0, before)
    assert result.out.count("pick an army of 5") == 2 + len(wrong)  # At first, and after the rule.
    assert all(text in result.out for text in ("take back", "in secret", "The master would pick"))


@pytest.mark.parametrize("typed", ["8 1 2 3 4\n", "\ufeff8, 1,2\r\n8\r\n3;4", "8\n1\n2\n3\n4\n"])
def test_an_army_is_picked_on_one_line_or_on_several(run, typed):
    table = an_army()
    path = saved(table)
    offered = re.findall(r"^\d\. (.+?): Force", run("resume", "--plain", typed=typed).out, re.MULTILINE)
    army = [event.card for event in events_in(path)[len(table.history) - 1 :][:5]]
    assert army == [offered[7], *offered[:4]]


def test_half_an_army_is_not_saved_and_an_empty_line_completes_it(run):
    table = an_army()
    path = saved(table)
    assert "Type 3 more numbers" in run("resume", "--plain", typed="7 8\n").out
    assert len(events_in(path)) == len(table.history) - 1
    run("resume", "--plain", typed="7 8\n\n")
    assert len(read_log(path).valid_table().state.shown[0]) >= 1


def test_a_take_back_asks_again_and_a_bot_can_take_over(run):
    path = saved(stopped("path", under("ChooseLane")))
    result = run("resume", "--plain", typed="1\nu\nb\n")
    assert result.out.count("Taken back here") == 1
    assert (audit(path).take_backs, audit(path).finished) == (1, True)


def test_the_table_can_be_described_at_every_question(run, game):
    lines = run("play", game, "--plain", "--seed", "endor", typed="t\nr\n\n" * 500).out.splitlines()
    assert audit(the_log()).finished
    assert sum(line.startswith(("Padawan holds", "Padawan has ")) for line in lines) > 8
    assert not any(mark in line for line in lines for mark in ("**", "|", "<!--"))


def test_a_rule_page_is_read_without_its_marks():
    page = "**Printed**\n\n- One `two`\n  three.\n- Four.\n\n| A | B |\n| --- | --- |\n| 1 | 2 |\n"
    assert list(rule_lines(page)) == ["Printed", "One two three.", "Four.", "A: 1. B: 2."]


def test_two_people_take_turns_on_one_file_and_neither_hears_the_other_hand(run, tmp_path):
    table = stopped("defi", lambda table: True, ("Ana", "Ben"))
    path, heard = written(tmp_path / "shared" / "game.jsonl", table), {"Ana": "", "ben": ""}
    for name in islice(cycle(heard), 60):
        result = run("resume", path, "--seat", name, "--plain", typed="t\n\n" * 100)
        heard[name] += result.out
        assert result.status == 0
        table = read_log(path).valid_table()
        seat = list(heard).index(name)
        if table.winner is not None:
            break
        assert f"{table.started.names[1 - seat]} must choose now" in result.out
        shown = {
            event.card for _, event in table.history[1:] if hasattr(event, "card") and event.seen_by((seat,))
        }
        assert {card for card in table.state.pack.cards if card in heard[name]} <= shown
    alone = stopped("defi", lambda table: True, ("Ana", "Ben"))
    run("resume", together := saved(alone), "--plain", typed=ENTERS)
    assert events_in(path) == events_in(together)


@pytest.mark.parametrize("name", ["Random", "Zoé", ""])
def test_a_seat_must_be_a_person(run, name):
    saved(an_army())
    result = run("resume", "--seat", name, "--plain")
    assert (result.status, result.out) == (2, "")
    assert "Use Ana" in result.err


def test_real_dice_are_typed_for_everyone_and_never_invented(run, game):
    assert (
        run("play", game, "--plain", "--dice", "REAL", "--seed", "hoth", typed="\n\n0\n11\n1 2\n").status == 0
    )
    path = the_log()
    assert not any(isinstance(event, Throw) for event in events_in(path))
    run("resume", "--plain", typed="2\n5\n")
    assert [(event.seat, event.value) for event in events_in(path) if isinstance(event, Throw)] == [
        (0, 2),
        (1, 5),
    ]
    run("resume", "--plain", typed="\n6\n\n5\n\n4\n\n3\n\n6\n" * 300)
    assert (audit(path).ok, audit(path).finished) == (True, True)


def test_a_script_that_never_gives_a_valid_answer_is_stopped(run):
    result = run("play", "defi", "--plain", "--dice", "real", typed=ENTERS)
    assert (result.status, "100 invalid answers in a row" in result.err, audit(the_log()).ok) == (
        2,
        True,
        True,
    )


def test_an_army_size_is_its_own_number(run):
    path = saved(table := stopped("defi", under("ChooseSize")))
    assert "go from 4 to 8" in run("resume", "--plain", typed="1\n4\n").out
    assert events_in(path)[len(table.history) - 1].cards == 4


def test_a_full_disk_is_an_error_and_loses_nothing(run, monkeypatch):
    path = saved(an_army())
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", refusing(errno.ENOSPC))
    result = run("resume", "--plain", typed=ENTERS)
    assert (result.status, path.read_bytes()) == (2, before)
    assert "space" in result.err


def test_a_take_back_passes_over_the_choices_of_a_bot_that_took_a_seat(run):
    table = stopped("defi", under("PlayCard"), ("Ana", "Ben"), take_backs=True)
    path = saved(table)
    run("resume", "--plain", typed="b\nu\nu\nu\n")
    after = read_log(path).valid_table()
    assert after.people == (0, 1)
    assert len(after.in_effect) < len(table.in_effect)


def test_a_hint_completes_half_an_army_and_undo_starts_it_again(run):
    path = saved(an_army())
    before = path.read_bytes()
    out = run("resume", "--plain", typed="1 2 3\nh\nu\n").out
    advised = re.search(r"would pick (\d) and (\d)\.", out).groups()
    assert set(advised) <= set("45678")
    assert (out.count("Type 5 numbers"), path.read_bytes()) == (2, before)


def test_whoever_did_not_make_the_last_move_hears_the_result(run):
    table = played(players=("Ana", "Ben"))
    result = run("resume", saved(table), "--seat", "Ben", "--plain")
    assert (result.status, f"{table.started.names[table.winner]} wins" in result.out) == (0, True)


def test_a_tie_is_announced_before_the_rolls_that_settle_it(run):
    table = stopped(
        "defi", lambda t: t.state.trick and type(t.state.rule).__name__ == "RollOff", ("Ana", "Ben")
    )
    *_, (by, last) = table.history
    assert by == "player"
    path = saved(table, len(table.history) - 1)
    offered = re.findall(r"^\d\. (.+?): Force", run("resume", path, "--plain").out, re.MULTILINE)
    assert "It is a tie, so" in run("resume", path, "--plain", typed=f"{offered.index(last.card) + 1}\n").out
