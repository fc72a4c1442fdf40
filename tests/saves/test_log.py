"""Reading a log: as we write it, as people pass it on, and when it is something else."""

import json
import os
from pathlib import Path

import pytest

from holotable_play.host.open_game import OpenGame
from holotable_saves import FileError, read_log
from holotable_saves.log.reader import MAX_LOG, parse_log
from holotable_saves.log.strict_json import MAX_DEPTH, MAX_RECORD
from tests.games import file_with, play, records_of, rehashed, spelled, whole_log

GAMES = ["defi", "path"]


def dumped(data, **style):
    return "".join(json.dumps(record, **style) + "\n" for record in records_of(data)).encode()


def backwards(value):
    return {key: backwards(value[key]) for key in reversed(value)} if isinstance(value, dict) else value


SPELLINGS = {
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n \t\n"),
    "no last newline": lambda data: data.rstrip(),
    "escapes and spaces": dumped,
    "keys reordered": lambda data: "".join(
        json.dumps(backwards(r)) + "\n" for r in records_of(data)
    ).encode(),
}
NOT_LINES_OF_UTF_8 = {
    "cr": lambda data: data.replace(b"\n", b"\r"),
    "utf-16": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no bom": lambda data: data.decode().encode("utf-16-le"),
    "utf-16, big-endian": lambda data: ("\ufeff" + data.decode()).encode("utf-16-be"),
    "utf-32": lambda data: data.decode().encode("utf-32"),
    "pretty-printed": lambda data: dumped(data, indent=2, ensure_ascii=False),
}
EVERY_SPELLING = SPELLINGS | NOT_LINES_OF_UTF_8


def first_lines(game, count):
    return b"".join(whole_log(game).splitlines(keepends=True)[:count])


def with_header(**changes):
    records = records_of(first_lines("defi", 3))
    records[0]["event"] |= changes
    return rehashed(records)


@pytest.mark.parametrize("game", GAMES)
def test_we_write_what_the_format_says(game):
    assert rehashed(records_of(whole_log(game))) == whole_log(game)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("spelling", EVERY_SPELLING)
def test_a_log_with_other_formatting_is_the_same_log(tmp_path, game, spelling):
    log = read_log(file_with(tmp_path / "game.jsonl", EVERY_SPELLING[spelling](whole_log(game))))
    assert (log.fault, log.torn) == (None, b"")
    assert log.clean() == whole_log(game)


@pytest.mark.parametrize("spelling", EVERY_SPELLING)
def test_a_log_with_other_formatting_can_be_played_on(tmp_path, spelling):
    data = EVERY_SPELLING[spelling](first_lines("defi", 30))
    path = file_with(tmp_path / "game.jsonl", data)
    play(open_game := OpenGame.resume(path)).close()
    assert read_log(open_game.path).clean() == whole_log()
    if spelling in SPELLINGS:
        assert open_game.path == path
        assert path.read_bytes().startswith(data)
    else:
        assert open_game.path.read_bytes() == whole_log()
        assert path.read_bytes() == data
        assert "clean copy" in open_game.take_notices()


def test_a_saved_game_that_an_editor_reformatted_is_kept_beside_its_clean_copy(home):
    data = NOT_LINES_OF_UTF_8["utf-16"](first_lines("defi", 30))
    path = file_with(home / "games" / "game.jsonl", data)
    play(OpenGame.resume(path)).close()
    assert path.read_bytes() == whole_log()
    assert path.with_suffix(".original").read_bytes() == data


def test_a_fault_is_placed_by_the_lines_of_the_file_as_it_is(tmp_path):
    records = records_of(whole_log())
    records[5]["hash"] = "0" * 16
    data = SPELLINGS["blank lines"](spelled(records))
    fault = read_log(file_with(tmp_path / "game.jsonl", data)).fault
    assert b"0" * 16 in data.splitlines()[fault.line - 1]


NO_LOGS = {
    "empty": (b"", "is empty"),
    "blank": (b"\xef\xbb\xbf\r\n\r\n", "is empty"),
    "zeros": (b"\0" * 4096, "is empty"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary data"),
    "letter": (b"Dear Ana,\n", "text of another kind"),
    "other json": (b'{"name": "left-pad"}\n', "JSON from another program"),
    "array": (b"[1, 2]", "JSON array"),
    "headless": (whole_log().split(b"\n", 1)[1], "lost its first record"),
    "cut in record 0": (whole_log()[:500], "cut short"),
    "later format": (with_header(format=4), "later format 4, and this version reads up to format 3"),
    "option left out": (
        with_header(options={"battles": 1, "cards": 8, "ties": "tied", "prisoners": "aside"}),
        "smallest",
    ),
    "hosted too early": (with_header(format=2, hosted=True), "need format 3"),
    "newer option": (with_header(format=1), "need format 2"),
    "no format": (with_header(format="x"), "version numbers"),
    "later rules": (with_header(rules=9), "version 9 of the rules, and this version has rules up to 1"),
    "other game": (with_header(game="os.system"), 'the game "os.system"'),
    "added field": (with_header(run="rm"), "unknown field `run`"),
    "one player": (with_header(players=[{"name": "Ana"}]), "2 to 6 players"),
    "names alike": (with_header(players=[{"name": "Zoé"}, {"name": "ZOE"}]), "too alike"),
    "escape in a name": (with_header(players=[{"name": "\x1b[2J"}, {"name": "Bo"}]), "isn't allowed"),
    "escape in the seed": (with_header(seed="\x9b2J"), "isn't allowed"),
    "wrong option": (with_header(options={"battles": 10**6}), "battles"),
    "pack too small": (with_header(pack={"name": "x", "planets": ["Hoth"], "fighters": []}), "In its pack"),
    "id that is a path": (with_header(id="../../outside"), "isn't allowed"),
    "zero bytes": (bytes(4096), "is empty"),
    "zero bytes after the first": (b"{" + bytes(4095), "first line is damaged"),
    "ansi": (whole_log().decode().encode("cp1252"), "UTF-8"),
}


@pytest.mark.parametrize("case", NO_LOGS)
def test_what_is_no_log_is_named_for_what_it_is(tmp_path, case):
    data, words = NO_LOGS[case]
    with pytest.raises(FileError) as error:
        read_log(file_with(tmp_path / "game.jsonl", data))
    assert words in str(error.value)
    assert str(error.value).isprintable()


@pytest.mark.parametrize(
    ("name", "words"),
    [(".", "a folder"), ("gone", "no such file"), ("a\0b", "name of a file"), ("\x1b[2J", r"\\x1b")],
)
def test_a_path_that_is_no_file(tmp_path, name, words):
    with pytest.raises(FileError, match=words):
        read_log(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.jsonl")
    with pytest.raises(FileError, match="a pipe"):
        read_log(tmp_path / "pipe.jsonl")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"n":1}', b'"n":7,"n":1}', "twice"),
        (b'"seat":0', b'"s\\u0065at":1,"seat":0', "twice"),
        (b'"n":1}', b'"n":1.0}', "whole numbers"),
        (b'"n":1}', b'"n":1e0}', "whole numbers"),
        (b'"n":1}', b'"n":01}', "valid JSON"),
        (b'"n":1}', b'"n":NaN}', "whole numbers"),
        (b'"n":1}', b'"n":true}', "not a record of this game"),
        (b'"seat":0', b'"seat":-0', "whole numbers"),
        (b'"seat":0', b'"seat":' + b"9" * 5000, "whole numbers"),
        (b'"card":"', b'"card":"\\ud800', "UTF-8"),
        (b'"card":"', b'"card":"\xc0\xaf', "UTF-8"),
        (b'"card":"', b'"card":"\t', "valid JSON"),
        (b'"n":1}', b'"n":1,"note":"hi"}', "unknown field"),
        (b'"n":1}', b'"n":1} // fine', 'valid JSON: "Expecting value'),
        (b'"n":1}', b'"n":1} [7]', "JSON object"),
        (b'"seat":0', b'"seat":' + b"[" * 15 + b"]" * 15, f"more than {MAX_DEPTH} deep"),
        (b'"seat":0', b'"seat":' + b"[" * 14 + b"]" * 14, "not a record of this game"),
        (b'"n":1}\n', b'"n":1}', "line of its own"),
        (b'"seat":0', b'"seat":' + b"[" * 100_000, f"more than {MAX_DEPTH} deep"),
        (b'"card":"', b'"card":"' + b"x" * MAX_RECORD, "over 1 MB"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_line_that_readers_could_disagree_on_is_refused(tmp_path, old, new, words):
    header, rest = whole_log().split(b"\n", 1)
    fault = read_log(file_with(tmp_path / "game.jsonl", header + b"\n" + rest.replace(old, new, 1))).fault
    assert fault.line == 2
    assert words in fault.problem


@pytest.mark.parametrize("key", ["game", "format", "pack"])
def test_no_depth_of_nesting_in_record_0_overflows_the_stack(tmp_path, key):
    line = with_header(**{key: "@"}).split(b"\n")[0] + b"\n"
    for depth in [20, *range(880, 1000, 2), 1500, 100_000]:
        with pytest.raises(FileError):
            read_log(file_with(tmp_path / "game.jsonl", line.replace(b'"@"', b"[" * depth + b"]" * depth)))


def test_a_last_line_is_torn_wherever_it_is_cut_but_not_if_it_is_whole_and_wrong():
    start, line = first_lines("defi", 2), '{"a": [true, -12, "é}\\"\\u00e9}"], "b": {"c": null}}'.encode()
    for size in range(1, len(line)):
        log = parse_log(start + line[:size], Path("game.jsonl"))
        assert (log.fault, log.torn) == (None, line[:size])
    for wrong in b'{"a" "b"}', b'{"a":,"b":1}':
        assert parse_log(start + wrong, Path("game.jsonl")).fault.line == 3


def test_a_log_past_the_limit_is_refused(tmp_path):
    path = file_with(tmp_path / "game.jsonl", whole_log())
    os.truncate(path, MAX_LOG + 1)
    with pytest.raises(FileError, match="over 16 MB"):
        read_log(path)
