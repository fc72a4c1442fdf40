"""Keys, as terminals send them and as the settings name them, and paths as terminals paste them."""

import sys

import pytest
from textual import events

from holotable_play import rate_limit
from holotable_tui.input.keys import read_keymap
from holotable_tui.input.typed_paths import completions, read_path
from holotable_tui.terminal import parser
from tests.games import file_with


@pytest.fixture
def read(monkeypatch):
    """What the parser makes of these pieces of text. A number among them is a pause in seconds."""

    def read(*pieces):
        now, found = 0, []
        for module in parser, rate_limit:
            monkeypatch.setattr(module, "monotonic", lambda: now)
        reader = parser.InputParser()
        for piece in pieces:
            now += 0 if isinstance(piece, str) else piece
            found += [*reader.feed(piece)] if isinstance(piece, str) else [*reader.tick()]
        return [
            each.key if isinstance(each, events.Key) else getattr(each, "text", type(each)) for each in found
        ]

    return read


def test_input_means_the_same_wherever_it_is_cut(read):
    text = "é\x1b[A\x1bOP\x1b[200~a \x1b[b\x1b[201~\x1b[<0;3;4M\x1b]11;q\x1b\\\x1b[97;1;97u\x1b\x1b[[A"
    expected = ["é", "up", "f1", "a [b", events.MouseDown, "a", "escape", "f1"]
    for cut in range(len(text)):
        assert read(text[:cut], 0.01, text[cut:]) == expected


@pytest.mark.parametrize(
    "sequence",
    [
        *("\x1b[0q", "\x1b[?1;2c", "\x1bP>|quick\x1b\\", "\x1b]52;q\x07", "\x1b[M qq", "\x1b[2$q", "\x1bq"),
        *("\x1b[99999999999u", "\x1b[97;1:2u", "\x1b[48;1;1;0;0t", "\x1b[?2048;1$y", f"\x1b[{'1;' * 99}q"),
        *("\x1b[", "\x1b[1;", "\x1b]q", "\x1bO", "\x1b[M", "\x1b[201~"),
    ],
)
def test_a_sequence_that_is_unknown_false_or_unfinished_is_no_key_and_stops_none(read, sequence):
    assert read(sequence, 0.2, "x") == ["x"]


def test_a_paste_that_never_ends_is_over_soon_even_if_someone_keeps_typing(read):
    assert read("\x1b[200~q", 0.3, "a", 0.3, "b") == ["qa", "b"]
    assert read("\x1b[200~q", "\x03", 0.6) == ["q", "ctrl+c"]
    assert read("\x1b[200~", *["q" * 4000, 0.3] * 4, "\x03\x1b[201~") == ["q" * parser.MAX_PASTE]


def test_a_flood_is_dropped_but_never_ctrl_c(read):
    assert read("a" * 9_999 + "\x03", 0.01, "b") == ["a"] * parser.MAX_AT_ONCE + ["ctrl+c", "b"]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("Z, ctrl+Z", "Z,ctrl+z"),
        ("Ctrl-T, ^t, control + t", "ctrl+t,ctrl+t,ctrl+t"),
        ("Shift+z, shift-Tab, F1", "Z,shift+tab,f1"),
        ("Del, suppr, plus, semicolon", "delete,delete,+,;"),
        (",", "comma"),
        ("Ctrl+], ctrl+right_square_bracket", "ctrl+right_square_bracket,ctrl+right_square_bracket"),
    ],
)
def test_common_names_of_keys_are_understood(typed, keys):
    assert read_keymap({"take-back": typed}) == ({"take_back": keys}, [])


@pytest.mark.parametrize(
    ("action", "key", "words"),
    [
        *(("hint", key, "key for help") for key in ("?", "question mark")),
        *(("hint", key, "key for commands") for key in (":", "colon")),
        ("quit", "return", "key for choose"),
        ("hint", "Page Up", "key for page_up"),
        ("hint", "Ctrl+Q", "always quits"),
        ("hint", "ctrl+p", "always searches"),
        ("hint", "ctrl+h", "as Backspace"),
        ("hint", "ctrl+i", "as Tab"),
        ("hint", "ctrl+1", "can't send"),
        ("hint", "3", "picks from a list"),
        *(("hint", key, "is not a key") for key in ("banana", " ", "<any>", "ctrl+é")),
    ],
)
def test_a_key_that_cannot_work_is_not_used_and_its_action_is_named(action, key, words):
    keymap, [problem] = read_keymap({action: key, "story": "y"})
    assert keymap == {"story": "y"}
    assert action in problem
    assert words in problem


def test_keys_can_be_swapped_and_a_clash_that_another_causes_is_told():
    assert read_keymap({"hint": "r", "rules": "t", "export": "t"})[1] == []
    keymap, problems = read_keymap({"hint": "r", "rules": "?"})
    assert (keymap, len(problems)) == ({}, 2)


def test_older_settings_may_use_the_keys_of_actions_that_came_later():
    assert read_keymap({"save_as": "m", "leave": "p", "uncover": "b"})[1] == []
    assert read_keymap({"replay": "r", "tick": "v"})[1] == []
    assert read_keymap({"save_as": "m", "chat": "m"})[1]


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize(
    "typed",
    [
        "{}/l'été (1).jsonl",
        r"{}/l\'été\ \(1\).jsonl",
        r"'{}/l'\''été (1).jsonl'",
        '"{}/l\'été (1).jsonl"',
        "& '{}/l''été (1).jsonl'",
        "file://{}/l'%C3%A9t%C3%A9%20(1).jsonl",
        "file://localhost{}/l'été (1).jsonl",
        r"~/l\'été\ \(1\).jsonl",
    ],
)
def test_a_path_is_read_however_it_was_pasted(tmp_path, monkeypatch, typed, exists):
    monkeypatch.setenv("HOME", str(tmp_path))
    path = tmp_path / "l'été (1).jsonl"
    assert read_path(typed.format(tmp_path)) == str(file_with(path, "") if exists else path)


def test_a_backslash_stays_where_it_is_part_of_the_path(tmp_path, monkeypatch):
    assert read_path(str(path := file_with(tmp_path / r"a\ b", ""))) == str(path)
    monkeypatch.setattr(sys, "platform", "win32")
    assert read_path(r'"C:\My games\a.jsonl"') == r"C:\My games\a.jsonl"
    assert read_path("file:///C:/My%20games/a.jsonl") == "C:/My games/a.jsonl"


def test_completions_mark_folders_and_forgive_case(tmp_path):
    for name in "Games/a", "gala.csv", ".hidden":
        file_with(tmp_path / name, "")
    assert (
        completions(f"{tmp_path}/")
        == completions(f"{tmp_path}/GA")
        == [f"{tmp_path}/Games/", f"{tmp_path}/gala.csv"]
    )
    assert completions(f"'{tmp_path}/gal") == [f"{tmp_path}/gala.csv"]
    assert completions(f"{tmp_path}/nowhere/a") == []
