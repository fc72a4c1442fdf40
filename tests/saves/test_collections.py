import pytest

from holotable_core import HolotableError, PackError
from holotable_core.games import GAMES
from holotable_saves.packs.collections import read_collection
from tests.games import file_with

PACK = GAMES["defi"].pack
CARDS = ("Yoda", "Yoda", "Han Solo", "Obi-Wan Kenobi", "Hoth")
LIST = "\n".join(CARDS) + "\n"


@pytest.mark.parametrize(
    "data",
    [
        LIST,
        LIST.upper().replace("YODA", "yodà").rstrip(),
        "\n  " + LIST.replace(" ", " \xa0").replace("\n", " \r\n\r\n"),
        LIST.replace("Yoda", "Yodà").encode("cp1252"),
        LIST.encode("utf-8-sig"),
        LIST.encode("utf-16"),
        "# In the shoebox\n" + LIST,
        "Ma collection\n\nCartes\n" + LIST,
        "Nom;\n;\n" + "".join(f'"{card}";\n' for card in CARDS),
    ],
    ids=range(9),
)
def test_a_list_is_the_same_however_it_was_typed(tmp_path, data):
    assert read_collection(file_with(tmp_path / "mine.txt", data), PACK) == CARDS


def test_every_unknown_name_gets_its_line_and_the_nearest_match(tmp_path):
    with pytest.raises(PackError) as error:
        read_collection(file_with(tmp_path / "mine.txt", "Yodda\n\nHoth\nChewbaka\n"), PACK)
    assert [(place, advice.split(". ")[-1]) for place, advice in error.value.problems] == [
        ("line 1", 'Did you mean "Yoda"?'),
        ("line 4", 'Did you mean "Chewbacca"?'),
    ]


@pytest.mark.parametrize(
    ("text", "game", "words"),
    [
        ("", "defi", "needs 4, and the list has 0"),
        ("Yoda\nWampa\nJawa\nHoth", "defi", "needs 4, and the list has 3"),
        ("Yoda\n" * 5001, "defi", "over 5,000 lines"),
        ("Spock\n" * 5000, "defi", "and more"),
        ("Yoda x2", "defi", 'each copy a line of its own. Did you mean "Yoda"'),
        ("Ma collection\n" + LIST, "defi", "start the line with #"),
        (LIST, "path", "no cards to collect"),
    ],
    ids=range(7),
)
def test_a_list_that_cannot_be_played(tmp_path, text, game, words):
    with pytest.raises(HolotableError, match=words):
        read_collection(file_with(tmp_path / "mine.txt", text), GAMES[game].pack)
