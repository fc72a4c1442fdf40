import dataclasses
import re
import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from msgspec.structs import replace

from holotable_core import PackError
from holotable_core.games import GAMES
from holotable_saves import FileError, read_log, read_pack
from holotable_saves.errors import MAX_PROBLEMS
from holotable_saves.files.text_files import MAX_TEXT
from holotable_saves.packs.pack_files import as_toml, export_pack, game_of, seating
from tests.core.defi import strategies as defi
from tests.core.path import strategies as path
from tests.games import file_with, saved_game

DEFI, PATH = GAMES["defi"], GAMES["path"]
SMALL = """\
name = "Dés"
planets = ["Hoth", "Endor"]

[[fighters]]
name = "Wicket"
family = "rebel"
bn = 3
die = true
copies = 16
force = { Hoth = 1, Endor = 6 }
"""


@pytest.fixture
def read(tmp_path):
    return lambda data, game=None: read_pack(file_with(tmp_path / "pack.toml", data), game)


@pytest.fixture
def problems(read):
    def problems(text):
        with pytest.raises(PackError) as error:
            read(text)
        return [str(problem) for problem in error.value.problems]

    return problems


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_exported_pack_is_commented_and_reads_back_as_the_built_in_one(read, game):
    assert export_pack(game).startswith("# ")
    assert game_of(pack := read(export_pack(game))) is game
    assert game.is_built_in(pack)


@settings(max_examples=20)
@given(pack=defi.packs() | path.packs())
def test_any_valid_pack_comes_back_from_its_toml(read, pack):
    assert read(as_toml(pack)) == pack


@pytest.mark.parametrize(
    "data",
    [
        SMALL.encode("utf-8-sig"),
        SMALL.replace("\n", "\r\n").encode("utf-16"),
        SMALL.replace("\n", "\r").encode("cp1252"),
        SMALL.replace("name", "Name")
        .replace("bn", "BN")
        .replace("fighters", "Fighters")
        .replace("rebel", "REBEL"),
        SMALL.replace("Hoth = 1", "HOTH = 1.0").replace("3", '"3"').replace('"Wicket"', '" Wicket "'),
        SMALL.replace("é", "e\u0301").replace(" ", "\xa0"),
    ],
    ids=range(6),
)
def test_a_pack_is_the_same_however_it_was_typed_and_saved(read, data):
    assert read(data) == read(SMALL)


def test_every_problem_is_listed_at_once_with_its_place_and_what_to_do(problems):
    text = SMALL.replace("copies = 16", "coppies = 2").replace("bn = 3", "bn = 100") + (
        '[[fighters]]\nname = "Yoda"\nfamily = "jedi"\nbn = 1\ndie = "maybe"\nforce = { Hot = 10 }\n'
        '[[fighters]]\nfamily = "rebel"\nbn = 1\n'
        '[[fighters]]\nname = "YODA"\nfamily = "rebel"\nbn = 1\nforce = { Hoth = 0, Endor = 9, Naboo = 1 }\n'
    )
    assert problems(text) == [
        'fighter "Wicket": there is no key "coppies". Did you mean "copies"?',
        'fighter "Wicket", bn: it can\'t be 100. Make it a whole number from 0 to 99.',
        'fighter "Yoda", family: it can\'t be "jedi". Make it "empire", "lightsaber" or "rebel".',
        'fighter "Yoda", force, "Hot": it can\'t be 10. Make it a whole number from 0 to 9.',
        'fighter "Yoda", die: it can\'t be "maybe". Make it true or false.',
        "fighter 3, name: it is missing. Add one line of text in quotes, of 1 to 40 characters.",
        "fighter 3, force: it is missing. Add a table, as in { key = value }.",
        'planets and fighters: "YODA" appears more than once. Give each its own name.',
        'fighter "Yoda", force: "Hot" is not one of the planets. Did you mean "Hoth"?',
        'fighter "Yoda", force: there is no Force on "Endor". Add one from 0 to 9.',
        'fighter "YODA", force: "Naboo" is not one of the planets. Remove it, or add it to planets.',
        "fighters: 5 cards can't be dealt to two players, who need 8. Add fighters, or copies of them.",
    ]


def test_typos_in_cards_and_numbers_do_not_hide_a_board_that_cannot_be_finished(problems):
    data = tomllib.loads(export_pack(PATH))
    data["numbers"]["duel_round"] = data["numbers"].pop("duel_rounds")
    data["masters"][0]["bonus"] = {"logik": 1}
    data["lessons"][0]["ways"][0]["threshold"] = -1
    data["stages"][-1]["lanes"][0]["spaces"][-1] = "blank"
    found = problems(tomli_w.dumps(data))
    for problem, words in zip(
        found, ['mean "duel_rounds"?', "way 1, threshold", 'mean "logic"?', "no finish"], strict=True
    ):
        assert words in problem


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"Hoth", "Endor"', "", "planets: the list has 0. Give it at least 1."),
        ('"Hoth", "Endor"', '"P",' * 13, "planets: the list has 13. Keep 12 at most."),
        ("planets", "planet", 'top of the file: there is no key "planet". Did you mean "planets"?'),
        ("[[fighters]]", "[fighters]", "[[double brackets]]"),
        ("bn = 3", "bn = 3\nBN = 4", "appears twice"),
        ("bn = 3", "bn = 3.5", "can't be 3.5"),
        ("bn = 3", "bn = true", "can't be true"),
        ("bn = 3", "bn = 1997-01-01", "can't be 1997-01-01"),
        ("bn = 3", "bn = 3\ncolour = 1", "Remove it; the keys here are name, family"),
        ("Hoth = 1", "Hoth = 1, hoth = 2", '"hoth" is not one of the planets'),
        ("Wicket", "\\u001b[2J", 'can\'t be "\\x1b[2J"'),
        ("Wicket", "W" * 41, "1 to 40 characters"),
    ],
)
def test_one_typo_is_one_problem(problems, old, new, words):
    [problem] = problems(SMALL.replace(old, new))
    assert words in problem


def test_an_endless_list_of_problems_is_cut(problems):
    found = problems(SMALL + "".join(f"key{number} = 1\n" for number in range(5000)))
    assert (len(found), found[-1][:8]) == (MAX_PROBLEMS + 1, "and more")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("", "is empty"),
        ("[project]", "none of a pack's keys"),
        (SMALL.replace("true", "yes"), "line 8"),
        ('{"name": "x"}', "looks like JSON"),
        (b"PK\x03\x04", "workbook"),
        (export_pack(PATH), "a pack for A Jedi's Path, not Le défi du Jedi"),
        ("#" * (MAX_TEXT + 1), "over 512 KB"),
        ("a = " + "[" * 100_000, "nested more than 16"),
        ("a = " + "{a = " * 17, "nested more than 16"),
        ("a." * 100_000 + "a = 1", "nested more than 16"),
        ("[" + '"a" . ' * 50_000 + "a]", "nested more than 16"),
        ("a = " + "9" * 5000, "isn't valid TOML"),
    ],
    ids=range(12),
)
def test_what_is_no_pack_is_named_for_what_it_is(read, data, words):
    with pytest.raises(FileError, match=re.escape(words)):
        read(data, DEFI)


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_text_and_comments_are_no_nesting(read, quotes):
    name = ".[" * 20
    assert read(f"# {name} it's\n" + SMALL.replace('"Dés"', quotes + name + quotes)).name == name


@pytest.mark.parametrize(
    ("copies", "words"),
    [
        (16, "at most 2 players, or 4 with --option cards=4."),
        (10, "at most 2 players, and only with --option cards=5"),
    ],
)
def test_a_small_pack_says_the_largest_table_that_it_can_deal(read, copies, words):
    assert words in seating(read(SMALL.replace("16", str(copies))))


def test_the_built_in_packs_deal_to_a_full_table():
    assert seating(DEFI.pack).endswith("at most 6 players.")
    assert seating(PATH.pack).endswith("at most 4 players.")


def test_the_log_carries_the_pack(read, tmp_path):
    log = saved_game(pack=(pack := read(SMALL)))
    (tmp_path / "pack.toml").unlink()
    assert read_log(log).started.pack == pack


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_retired_pack_still_counts_as_built_in(game):
    retuned = replace(game.pack, name="Earlier")
    from_a_log = read_log(saved_game(0, game=game.name, pack=retuned)).started.pack
    assert not game.is_built_in(from_a_log)
    assert dataclasses.replace(game, retired_packs=frozenset([retuned.fingerprint()])).is_built_in(from_a_log)
