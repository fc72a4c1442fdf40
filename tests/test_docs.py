"""The docs say what the code does, their links lead somewhere, and the manual stays short."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from hashlib import sha256
from pathlib import Path
from typing import get_args

import msgspec
import pytest
import tomli_w
from msgspec import inspect as types
from msgspec.structs import replace

import holotable_replays
import holotable_saves
from holotable_core import BOTS, new_table
from holotable_core.albums.events import AlbumEvent
from holotable_core.albums.rarity import Rarity, rarities
from holotable_core.defi.pack import DefiPack, Fighter
from holotable_core.engine.chance import seed_fingerprint
from holotable_core.engine.events import TABLE_EVENTS, Started
from holotable_core.engine.text import normalized
from holotable_core.games import GAMES
from holotable_core.path import PATH
from holotable_core.path.board import ONE_WORD, Lane, Stage
from holotable_core.path.pack import Card, Gift, Numbers, PathPack, Way
from holotable_saves.albums.changes import swap_with_rival
from holotable_saves.log.records import chain, unseal
from holotable_saves.packs.pack_files import export_pack
from tests.albums import PACK, album, play_games, stored, with_an_offer
from tests.games import file_with, records_of, whole_log

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
FORMAT, ALBUMS, PACKS, API, AUDIT = (
    (DOCS / "reference" / f"{name}.md").read_text("utf-8")
    for name in ("log-format", "album-format", "pack-format", "python-api", "audit")
)
OWN_CARDS = (DOCS / "your-own-cards.md").read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def commands(page):
    """Each command of a page, with the output shown under it."""
    return re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks(page, "console")), re.MULTILINE)


def rows(heading):
    section = FORMAT.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [line.split(" | ") for line in section.splitlines() if line.startswith("| `")]


def keys(cell):
    return re.findall(r"`(\w+)`", cell)


def prose(path):
    """A page without its blocks of code, in which a # is no heading."""
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


def links(path):
    """The file and the anchor of each relative link or picture."""
    for target in re.findall(r"\]\((?!\w+:)([^)]*)\)", prose(path)):
        file, _, anchor = target.partition("#")
        yield (path.parent / file).resolve() if file else path, anchor


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_manual_is_at_most_14000_words():
    manual = [ROOT / "README.md", *DOCS.glob("*.md")]
    assert sum(len(path.read_text("utf-8").split()) for path in manual) <= 14_000


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_and_anchor_resolves(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file), file


def test_every_page_is_linked_from_another():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert {page.resolve() for page in PAGES} <= linked


@pytest.mark.parametrize("game", GAMES)
def test_every_event_is_listed_with_its_fields_and_who_makes_it(game):
    listed = {keys(row[0])[0]: row for row in rows("Events of any game") + rows(f"Events of `{game}`")}
    events = (*GAMES[game].events, *TABLE_EVENTS)
    assert {tag: tuple(keys(row[2])) for tag, row in listed.items()} == {
        event.__struct_config__.tag: event.__struct_fields__ for event in events
    }
    for seed in range(30):
        table = new_table(game, ["bot:random"] * 4, seed=str(seed))
        table.run([BOTS["random"]] * 4)
        for by, event in table.history[1:]:
            assert by in listed[event.__struct_config__.tag][1], event


def test_every_field_of_record_0_is_listed():
    assert {key for row in rows("Record 0") for key in keys(row[0])} == set(Started.__struct_fields__)


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="needs sha256sum")
@pytest.mark.parametrize(("command", "output"), commands(FORMAT), ids=range(len(commands(FORMAT))))
def test_the_checks_by_hand_give_what_the_page_shows(command, output):
    command = command.replace("python3", shlex.quote(sys.executable))
    assert subprocess.check_output(command, shell=True, text=True) == output


def test_the_checks_by_hand_are_those_that_we_make():
    (_, draw), (sum_, roll), (_, seed), (_, record) = commands(FORMAT)
    table = new_table("defi", ["Ana", "Bo"], seed="hoth")
    table.run()
    assert f"0x{draw[:16]}" in sum_
    assert (
        table.history[1][1].card == table.started.pack.deck[int(draw[:16], 16) % len(table.started.pack.deck)]
    )
    assert roll == "4\n"
    assert seed[:16] == seed_fingerprint("hoth")
    example = blocks(FORMAT, "json")[0].encode()
    before, after = records_of(example)
    assert record[:16] == after["hash"] == chain(before["hash"], unseal(example.splitlines()[1]))


def test_every_option_is_listed():
    listed = next(row for row in rows("Record 0") if keys(row[0]) == ["options"])
    assert {option.key for game in GAMES.values() for option in game.options} <= set(keys(listed[1]))


def test_every_event_of_an_album_is_listed_with_its_fields():
    listed = [line.split(" | ") for line in ALBUMS.splitlines() if line.startswith("| `")]
    assert {keys(row[0])[0]: tuple(keys(row[1])) for row in listed} == {
        event.__struct_config__.tag: event.__struct_fields__ for event in get_args(AlbumEvent)
    }


def test_a_packet_is_drawn_as_the_page_says():
    brought = len(holotable_saves.read_log(play_games(2, "Zoé")[1]).started.players[0].collection)
    zoe = album("Zoé")
    seed = sha256(b"album:zoe:game 0").hexdigest()[:32]
    cards = [card for card in zoe.pack.collectable() for _ in range((12, 2, 1)[zoe.rarities[card]])]
    for place, card in enumerate(zoe.unopened[1].cards):
        among = cards if place else [each for each in cards if each in zoe.pack.cards]
        number = int(sha256(f"packet:{brought}:game 1:owner:{place}:{seed}".encode()).hexdigest()[:16], 16)
        assert card == among[number % len(among)]


def test_names_are_folded_as_the_page_says():
    examples = re.findall(r"`(\w+)` becomes `(\w+)`", ALBUMS)
    assert len(examples) == 4
    assert [normalized(name) for name, _ in examples] == [folded for _, folded in examples]


@pytest.mark.parametrize(("fighters", "rare"), [(5, 1), (11, 1), (12, 2)])
def test_a_sixth_rounds_as_the_page_says(fighters, rare):
    assert "a sixth is rounded down, but is at least 1" in ALBUMS
    cards = [replace(PACK.fighters[0], name=str(bn), bn=bn) for bn in range(fighters)]
    assert [*rarities(replace(PACK, fighters=tuple(cards))).values()].count(Rarity.RARE) == rare


def test_a_swap_with_a_rival_has_no_partner_after_as_the_page_says():
    assert "With a rival, `partner_after` is left out." in ALBUMS
    swap_with_rival(*with_an_offer())
    swapped = records_of(stored().file.path.read_bytes())[-1]["event"]
    assert (swapped["type"], "partner_after" in swapped) == ("swapped", False)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_board_games_rules_quote_their_source_on_rewards(language):
    assert "for any success" in " ".join(GAMES["path"].rules_text(language).split())


def test_the_audit_page_admits_what_a_lone_guest_can_foresee():
    assert "a lone guest who reads it knows every later draw" in AUDIT


PACK_TABLES = {
    DefiPack: "Top-level keys for the card game",
    Fighter: "Fighters",
    PathPack: "Top-level keys for the board game",
    Numbers: "Numbers",
    Card: "Lessons and Missions",
    Way: "Ways",
    Gift: "Masters and lightsabers",
    Stage: "Stages",
    Lane: "Lanes",
}


def pack_table(heading):
    section = PACKS.split(f"### {heading}\n")[1].split("\n#")[0]
    cells = [line.split(" | ") for line in section.splitlines() if line.startswith("| `")]
    return {first.strip("| `"): rest for first, *rest in cells}


def limits(kind):
    """The numbers and words that describe a type on the page."""
    match kind:
        case types.IntType():
            return [kind.ge, kind.le]
        case types.StrType():
            return [kind.min_length, kind.max_length]
        case types.BoolType():
            return ["true", "false"]
        case types.LiteralType():
            return list(kind.values)
        case types.UnionType():
            return limits(kind.types[0])
        case types.VarTupleType():
            return [*filter(None, [kind.min_length, kind.max_length]), *limits(kind.item_type)]
        case types.DictType():
            return limits(kind.value_type) + limits(kind.key_type)
    assert kind.cls in PACK_TABLES
    return []


@pytest.mark.parametrize("struct", PACK_TABLES, ids=PACK_TABLES.get)
def test_every_key_of_a_pack_is_listed_with_its_limits(struct):
    listed = {
        key: (sorted(re.findall(r"\d+|(?<=`)\w+(?=`)", cells[0])), "optional" not in cells[0])
        for key, cells in pack_table(PACK_TABLES[struct]).items()
    }
    fields = types.type_info(struct).fields
    assert listed == {each.name: (sorted(map(str, limits(each.type))), each.required) for each in fields}


def test_the_built_in_numbers_and_every_kind_of_space_are_listed():
    listed = {key: json.loads(cells[1]) for key, cells in pack_table("Numbers").items()}
    assert msgspec.convert(listed, Numbers) == PATH.pack.numbers
    assert {space.split()[0] for space in pack_table("Spaces")} == {*ONE_WORD, "challenge", "trial"}


def test_the_commands_on_packs_print_what_the_page_shows(tmp_path):
    for name, text in re.findall(r"Here is `([\w.]+)`.*?```\w+\n(.*?)```", OWN_CARDS, re.DOTALL):
        file_with(tmp_path / name, text)
    for command, output in commands(OWN_CARDS):
        call, _, file = command.partition(" > ")
        done = subprocess.run(
            [sys.executable, "-m", *shlex.split(call)], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        if file:
            file_with(tmp_path / file, done.stdout)
        elif " play " in call:  # All of its files are read before it looks for a terminal.
            assert "terminal" in done.stderr
        else:
            assert done.stdout + done.stderr == output


def test_the_short_board_can_be_played(tmp_path):
    data = tomllib.loads(export_pack(GAMES["path"])) | tomllib.loads(blocks(PACKS, "toml")[0])
    pack = holotable_saves.read_pack(file_with(tmp_path / "board.toml", tomli_w.dumps(data)))
    table = new_table("path", ["bot:padawan"] * 4, seed="hoth", pack=pack)
    table.run([BOTS["padawan"]] * 4)
    assert (len(pack.stages), table.winner in range(4)) == (5, True)


def test_the_public_names_are_listed_and_their_example_runs(tmp_path, monkeypatch, capsys):
    for package in holotable_saves, holotable_replays:
        assert sorted(re.findall(rf"\| `{package.__name__}\.(\w+)", API)) == sorted(package.__all__)
    monkeypatch.chdir(tmp_path)
    file_with(tmp_path / "game.jsonl", whole_log())
    exec(blocks(API, "python")[0], {})
    assert capsys.readouterr().out in ("Zoé won\n", "Random won\n")
