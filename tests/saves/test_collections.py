import pytest

from holotable_core import HolotableError, PackError
from holotable_core.games import GAMES
from holotable_saves.packs.collections import read_collection, read_collection_with_note
from holotable_saves.packs.sheets import read_sheet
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
        "# Ma liste, cartes\n#Jawa\n#\n" + LIST.replace("Hoth", "\tHoth"),
        "".join(f"#{number} {card}\n" for number, card in enumerate(CARDS, 1)),
        "".join(f"{number}. {card}\n" for number, card in enumerate(CARDS, 1)),
        "".join(f"- {card}\n" for card in CARDS),
        "".join(f",{card},\n" for card in CARDS),
        "".join(f"{number or '#'};{card};3\n" for number, card in enumerate(["Nom", *CARDS])).replace(
            "3", "Prix", 1
        ),
        "Nom;Qté\nYoda;2\nJawa;0\nSpock;0\nHan Solo;1\nObi-Wan;1,0\nBossk;\nHoth;x\nTotal;5",
        "Qty owned,Card,Spares\nx2,Yoda,1\nyes,Han,0\nno,Jawa,0\n1,Obi-Wan,0\n1,Hoth,0\n5,,1",
        "Nom;Exemplaires\nRebelles\nYoda;2\nHan Solo\nObi-Wan\nPlanètes\nHoth;1",
        "Nom;État\n" + LIST + "Jawa;manquante",
        "N°;Nom\n" + "".join(f"#A{number};{card}\n" for number, card in enumerate(CARDS)),
        "Nom;Statut\nYoda;possédée\nYoda;oui\nJawa;manquante\nHan;✓\nObi-Wan;✔️\nHoth;VRAI",
    ],
    ids=range(21),
)
def test_a_list_is_the_same_however_it_was_typed(tmp_path, data):
    assert read_collection(file_with(tmp_path / "mine.txt", data), PACK) == CARDS


def test_the_note_says_all_that_was_read(tmp_path):
    path = file_with(tmp_path / "#1.csv", "Nom;Qté;État\nLuke Skywalker;2\nDark Vador;2\nYoda;0")
    assert read_collection_with_note(path, PACK) == (
        ("Luke Skywalker", "Luke Skywalker", "Darth Vader", "Darth Vader"),
        '#1.csv has 4 cards. Columns read: "Nom" and "Qté". Column ignored: "État". Row skipped: 4 ("Yoda").',
    )


@pytest.mark.parametrize(
    ("heading", "cards"),
    [("Qté", ("Luke",) * 3 + ("Vador, le père", "Hoth")), ("Prix", ("Luke", "Vador, le père", "Jawa") * 2)],
)
def test_the_sheet_that_makes_a_pack_is_also_a_collection(tmp_path, heading, cards):
    path = file_with(
        tmp_path / "cartes.csv",
        f"""Mes cartes
        Nom;Famille;BN;Dé;Exemplaires;Hoth;Zorg;{heading}
        Luke;rebelle;8;;2;5;1;3
        Vador, le père;empire;9;x;2;6;2;1
        Jawa;empire;1;;2;1;3;0
        Yoda
        {"Hoth;planète;;;;;;1" * (heading == "Qté")}
        Naboo;planète;;;;;;1
        Total;;18;;6;;;4""",
    )
    assert sorted(read_collection(path, read_sheet(path, ["Hoth", "Zorg"]).pack)) == sorted(cards)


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
        ("Yoda\n" * 5001, "defi", "over 5,000 rows"),
        ("Spock\n" * 5000, "defi", "and more"),
        ("Yoda x2", "defi", 'Did you mean "Yoda". Give each copy a line of its own'),
        ("Ma collection\n" + LIST, "defi", "start the line with #"),
        (LIST, "path", "no cards to collect"),
        ("Nom;Qté\nYoda;999999999", "defi", "over 5,000 cards"),
        (LIST + "#6 Lukke", "defi", 'line 6: "#6 Lukke" is not a card'),
        ("Nom;Qté\nYoda;4\nEmpire;2", "defi", '"Empire" is not a card'),
        (LIST + "Missing\nJawa", "defi", '"Missing" is not a card'),
        (LIST + "#N/A", "defi", '"#N/A" is not a card'),
        (LIST + "2 Jawa", "defi", '"2 Jawa" is not a card'),
        (LIST + ";Jawa", "defi", 'row 6, column B: "Jawa" is outside the column of names'),
        (LIST + ",Jawa", "defi", 'row 6, column B: "Jawa" is outside'),
        (LIST.replace("\n", "\t\n") + "\tJawa", "defi", '"Jawa" is outside'),
        ("Nom;Manquantes\n" + LIST + ";Jawa", "defi", '"Jawa" is outside'),
        ("Nom\n" + LIST + "Bossk;Jawa", "defi", '"Jawa" is outside'),
        ("Yoda;2\nJawa;2", "defi", 'the headings "name" and "owned"'),
        ("Jawa\nNom\n" + LIST, "defi", '"Jawa" is above the header'),
        ("Nom;Qté\nYoda;4\nJawa;", "defi", r"row 3, column B .Qté.: it is empty"),
        ("Nom;Qté\nYoda;4\nJawa;-1", "defi", 'it has "-1"'),
        ("Nom;Qté\nYoda;4\nJawa;1,5", "defi", 'it has "1,5"'),
        ("Nom;Qté;Owned\nYoda;4;4", "defi", '"Owned" repeats the column "Qté"'),
        ("Nom;Manque\n" + LIST + "Jawa;x", "defi", '"Manque" could say which cards you own'),
        ("Nom;Qté (manquantes)\nYoda;4", "defi", "could say which cards you own"),
        ("Nom;Doubles\n" + LIST + "Jawa;2", "defi", "could say which cards you own"),
        ("Nom;Boîte à chaussures\n" + LIST + "Jawa;2", "defi", "could say which cards you own"),
    ],
    ids=range(28),
)
def test_a_list_that_cannot_be_played(tmp_path, text, game, words):
    with pytest.raises(HolotableError, match=words):
        read_collection(file_with(tmp_path / "mine.txt", text), GAMES[game].pack)
