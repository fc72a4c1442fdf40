import pytest
from msgspec.structs import replace

from holotable_core import PackError, SetupError, new_table
from holotable_core.defi import DEFI
from holotable_core.engine.events import Player, Stake
from holotable_core.engine.messages import listed
from holotable_core.engine.text import nearest, normalized, printable, quoted
from holotable_core.path import PATH

FOR_KEEPS = Player("Ana", album=Stake("Ana", None))


def started(game="defi", players=("Ana", "Ben"), seed="hoth", **more):
    return new_table(game, players, seed=seed, **more).started


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ({"game": "chess"}, 'no game called "chess". Use defi or path'),
        ({"players": ["Ana"]}, "takes 2 to 6 players, not 1"),
        ({"game": "path", "players": list("ABCDE")}, "takes 2 to 4 players, not 5"),
        ({"players": ["Zoé", "ZOE"]}, "too alike"),
        ({"players": ["Ana", " "]}, "name is empty"),
        ({"players": ["Ana", "\u200b"]}, "name is empty"),
        ({"players": ["Ana", "x" * 41]}, "has 41 characters. Use 40 at most"),
        ({"players": ["Ana", "B\x1b[2J"]}, r'"B\\x1b\[2J" contains a control code'),
        ({"players": ["Ana", "bot:yoda"]}, "Use bot:random, bot:padawan or bot:master"),
        ({"pack": PATH.pack}, "not for Le défi du Jedi"),
        ({"seed": ""}, "The seed is empty"),
        ({"options": {"battle": 2}}, "Its options are battles, cards, smallest, ties and prisoners"),
        ({"options": {"battles": 51}}, "Use a number from 1 to 50"),
        ({"options": {"ties": "all"}}, "Use tied or everyone"),
        ({"game": "path", "options": {"battles": 2}}, "has no option"),
        ({"players": [FOR_KEEPS, "Ben"], "take_backs": True}, "no take-backs"),
        ({"players": [Player("Ana", collection=("Jar Jar",)), "Ben"]}, "isn't in the pack"),
        ({"game": "path", "players": [FOR_KEEPS, "Ben"]}, "no cards to collect"),
    ],
)
def test_a_wrong_call_is_named(call, message):
    with pytest.raises(SetupError, match=message):
        started(**call)


def test_an_unsound_pack_is_refused():
    with pytest.raises(PackError, match='no Force on "Naboo"'):
        started(pack=replace(DEFI.pack, planets=(*DEFI.pack.planets, "Naboo")))


def test_games_bots_and_options_are_read_as_people_type_them():
    typed = started("Défi", " Ana ,BOT: Master", options={"Battles": " 3", "TIES": "Everyone"})
    assert typed.players == (Player("Ana"), Player("Master", "master"))
    assert typed.options == {
        "battles": 3,
        "cards": 8,
        "smallest": 4,
        "ties": "everyone",
        "prisoners": "aside",
    }


def test_bots_get_names_that_nobody_has():
    assert started(players=["bot:random", "random", "bot:random"]).names == ("Random 2", "random", "Random 3")


@pytest.mark.parametrize(
    ("players", "on"),
    [(["Ana", "bot:random"], True), (["Ana", "Ben"], False), ([FOR_KEEPS, "bot:random"], False)],
)
def test_take_backs_are_on_for_one_person_who_plays_for_fun(players, on):
    assert started(players=players).take_backs is on


def test_text_is_made_safe_and_compared_as_a_person_would():
    assert printable("a\x1b[0m\n\u202e李") == r"a\x1b[0m\n\u202e李"
    assert quoted("x" * 100, limit=3) == '"xxx…"'
    assert normalized("  L’Œil  NOIR é") == normalized("l'oeil noir e")
    assert normalized("a" * 10**6) == "a" * 200
    assert (nearest("tatoine", ["Hoth", "Tatooine"]), nearest("xyz", ["Hoth"])) == ("Tatooine", None)
    assert [listed(list(letters)) for letters in ("", "a", "abc")] == ["", "a", "a, b and c"]
