"""Whatever a file holds, its reader returns something valid or refuses in words that are safe to print."""

import copy
import tomllib

import msgspec
import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from holotable_core import HolotableError
from holotable_core.games import GAMES
from holotable_replays.auditing.report import report
from holotable_replays.playback.timeline import Timeline
from holotable_saves import read_log, read_pack
from holotable_saves.packs.collections import read_collection
from holotable_saves.packs.pack_files import as_toml, export_pack
from holotable_saves.packs.sheets import read_sheet
from holotable_saves.preferences.settings import load_settings, settings_path
from tests.games import file_with, records_of, rehashed, whole_log
from tests.saves.test_packs import SMALL
from tests.saves.test_sheets import FRENCH, SHEET

SPLINTERS = [
    *'{}[]",;:=\\\n\r\t\0\x1b\x9b\u202e\ufeffé.#',
    "\\u001b",
    "\\ud800",
    "-0",
    "1e9",
    "9" * 30,
    "null",
]

BOARD = tomllib.loads(export_pack(GAMES["path"]))
# Every key of a pack, with few cards, so that most changes reach something new.
SHORT_PACKS = {
    "defi": tomllib.loads(SMALL),
    "path": BOARD | {deck: BOARD[deck][:2] for deck in ("lessons", "missions", "masters", "lightsabers")},
}

fuzz = settings(max_examples=40)
splinters = st.sampled_from([each.encode() for each in SPLINTERS]) | st.binary(max_size=4)
values = st.recursive(
    st.sampled_from(
        [-1, 0, 1, 2, 7, 10**18, 1.5, True, "", " ", "\x1b[2J", "x" * 300, "dark", "trials", "Yoda"]
    ),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "\x1b"]), inner),
    max_leaves=3,
)


@st.composite
def spliced(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        at = len(data) - draw(st.integers(0, len(data)))
        data = data[:at] + draw(splinters) + data[at + draw(st.sampled_from([0, 1, 5, 200])) :]
    return data


@st.composite
def reshaped(draw, tree):
    """A copy with one part, at any depth, replaced or removed."""
    tree = parent = copy.copy(tree)
    while True:
        key = draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
        if not (isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 7)) < 7):
            break
        parent[key] = copy.copy(parent[key])
        parent = parent[key]
    if draw(st.integers(0, 3)) == 3:
        del parent[key]
    else:
        parent[key] = draw(values)
    return tree


def pack_of_sheet(path):
    return read_sheet(path).pack


def safely(read, *arguments):
    try:
        return read(*arguments)
    except HolotableError as error:
        assert_safe(str(error))


def assert_safe(text):
    assert not [c for c in text if c != "\n" and (c < " " or "\x7f" <= c <= "\x9f" or c == "\u202e")]
    assert max(map(len, text.split("\n"))) < 2_000


def assert_valid(pack, allowed=()):
    """What a reader lets through must get into a log, and out again."""
    assert list(msgspec.json.decode(msgspec.json.encode(pack), type=type(pack)).problems()) == list(allowed)
    assert tomllib.loads(as_toml(pack))


def look_at(path):
    if log := safely(read_log, path):
        found = report(log, *log.fold())
        told = [passage.line.text for passage in Timeline(log, reveal=True).story()]
        assert_safe("\n".join([found.verdict(), *(fact for _, fact in found.facts()), *told]))
        return found
    return None


@pytest.mark.parametrize("game", GAMES)
@fuzz
@given(data=st.data())
def test_a_log_with_bytes_changed_fails_or_is_a_part_of_the_same_game(tmp_path, game, data):
    lines = whole_log(game).splitlines(keepends=True)[:60]
    found = look_at(file_with(tmp_path / "file", data.draw(spliced(b"".join(lines)))))
    if found and found.ok:
        assert found.fingerprint == records_of(lines[found.records - 1])[0]["hash"]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=60)
@given(data=st.data())
def test_a_log_with_values_changed_and_its_hashes_redone(tmp_path, game, data):
    records = records_of(whole_log(game))[:60]
    record = records[data.draw(st.just(0) | st.integers(1, len(records) - 1))]
    record["event"] = data.draw(reshaped(record["event"]))
    look_at(file_with(tmp_path / "file", rehashed(records)))


@pytest.mark.parametrize("game", GAMES)
@fuzz
@given(data=st.data())
def test_a_pack_with_values_changed(tmp_path, game, data):
    text = tomli_w.dumps(data.draw(reshaped(SHORT_PACKS[game])))
    if pack := safely(read_pack, file_with(tmp_path / "file", text)):
        assert_valid(pack)


@pytest.mark.parametrize(
    ("read", "text"),
    [(read_pack, SMALL), (pack_of_sheet, SHEET), (pack_of_sheet, FRENCH), (read_pack, SHEET)],
    ids=range(4),
)
@fuzz
@given(data=st.data())
def test_a_pack_or_a_sheet_with_bytes_changed(tmp_path, read, text, data):
    if pack := safely(read, file_with(tmp_path / "file", data.draw(spliced(text.encode())))):
        # A sheet is converted even while it has too few cards to deal.
        assert_valid(pack, pack.deal_problems() if read is pack_of_sheet else ())


@fuzz
@given(data=spliced(b"Yoda\nYoda\nWampa\nJawa\nHan Solo\nHoth\n"))
def test_a_collection_with_bytes_changed(tmp_path, data):
    pack = GAMES["defi"].pack
    assert set(safely(read_collection, file_with(tmp_path / "file", data), pack) or ()) <= set(
        pack.collectable()
    )


SETTINGS = {"name": "Ana", "theme": "light-side", "reduced_motion": True, "keys": {"hint": "f1"}}


@fuzz
@given(spliced(tomli_w.dumps(SETTINGS).encode()) | reshaped(SETTINGS).map(tomli_w.dumps))
def test_settings_with_anything_changed(data):
    file_with(settings_path(), data)
    loaded, notice = load_settings()
    assert msgspec.convert(msgspec.to_builtins(loaded), type(loaded)) == loaded
    assert_safe(notice)
