import re

import pytest

from holotable_core import PackError
from holotable_core.defi.pack import DefiPack, Fighter
from holotable_saves import FileError
from holotable_saves.packs.sheets import WhichPlanetsError, read_sheet
from tests.games import file_with

SHEET = """\
name,family,bn,die,copies,Hoth,Yavin IV,Étoile de la Mort
Wicket,rebel,3,yes,4,1,6,0
"Vador, le père",empire,99,no,3,9,2,5
Épée,lightsaber,0,,,3,3,3
"""
PLANETS = ("Étoile de la Mort", "Hoth", "Yavin IV")
PACK = DefiPack(
    "My cards",
    PLANETS,
    (
        Fighter("Wicket", "rebel", 3, dict(zip(PLANETS, (0, 1, 6), strict=True)), True, 4),
        Fighter("Vador, le père", "empire", 99, dict(zip(PLANETS, (5, 9, 2), strict=True)), False, 3),
        Fighter("Épée", "lightsaber", 0, dict.fromkeys(PLANETS, 3)),
    ),
)
FRENCH = """\
Mes cartes, 1997;;;
;;;
; NOM ;Famille;Points  BN;;Dé;Exemplaires;HOTH ;yavin iv;ÉTOILE DE LA MORT;
;Wicket;Rebelle;3,0;;x;4;1,00;6;0,0;
;;;;;;;;;;
;Vador, le père;EMPIRE;99;;Non;3;9;2;5;
;Épée;Sabre laser;0;;;;3;3;3;
"""


def separated(by):
    return re.sub(",(?! )", by, SHEET)


SPELLINGS = {
    "plain": SHEET,
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "spaces after commas": separated(", "),
    "excel's hint": "sep=;\n" + separated(";"),
    "french": FRENCH,
    "decimal commas in quotes": SHEET.replace(",3,yes", ',"3,0",oui').replace("99", "99.0"),
    "exponents": SHEET.replace("1,6,0", "1e0,6E+00,0E+00").replace("99", '"9,900E+01"'),
    "headings with trimmings": SHEET.replace(
        "name,family,bn,die,copies", "Nom de la carte,Famille :,B.N.,Dé (oui/non) ?,Nombre d’exemplaires"
    ),
    "a title that is a heading": "Name\nBN,1997\n\n" + SHEET,
    "a column of notes": SHEET.replace("Mort", "Mort,Remarques").replace(",0\n", ",0,2 coins pliés\n"),
    "numbers kept as text": SHEET.replace("1,6,0", "'1,'6,'0"),
    "the box's own words": SHEET.replace("rebel", "Héros du camp Rebelle")
    .replace("empire", "Héros de l’Empire")
    .replace("lightsaber", "Le sabre laser")
    .replace(",no,", ",-,"),
    "Personnage and Camp": SHEET.replace("name,family", "Personnage,Camp"),
    "Carte": SHEET.replace("name,", "Carte,"),
    "Carte for the number": re.sub("(?m)^(?=.)", "1,", SHEET).replace("1,name", "Carte,Personnage"),
    "rows numbered under no heading": "".join(
        f"{n or ''},{row}\n" for n, row in enumerate(SHEET.splitlines())
    ),
    "a planet that is left empty": SHEET.replace("Mort", "Mort,Naboo"),
    "planets on a second row": SHEET.replace("copies,", "copies,Force,,\n,,,,,"),
    "header repeated": SHEET.replace("Épée", SHEET.split("\n")[0] + "\nÉpée"),
    "commas after each row": SHEET.replace("\n", ",,\n").replace(",,\n", "\n", 1),
    "columns in another order": "Yavin IV,die,Hoth,bn,name,Étoile de la Mort,copies,family\n"
    '6,TRUE,1,3,Wicket,0,4,rebel\n2,FALSE,9,99,"Vador, le père",5,3,empire\n3,,3,0,Épée,3,1,lightsaber',
}


@pytest.fixture
def read(tmp_path):
    return lambda data: read_sheet(file_with(tmp_path / "cards.csv", data)).pack


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_sheet_gives_the_same_pack_however_it_was_saved(read, spelling):
    assert read(SPELLINGS[spelling]) == PACK
    for encoding in "utf-8-sig", "utf-16", "utf-16-le", "cp1252":
        assert read(SPELLINGS[spelling].replace("\n", "\r\n").encode(encoding)) == PACK, encoding


def test_force_may_be_in_stars(read):
    assert read(SHEET.replace("9,2,5", "9★,★★☆☆,⭐️⭐️⭐️⭐️⭐️").replace("1,6,0", "*,★★★★★★,0")) == PACK


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_a_sheet_that_is_not_unicode_shows_its_accented_names(tmp_path, encoding):
    pack, note = read_sheet(file_with(tmp_path / "cards.csv", SHEET.encode(encoding)))
    assert pack == PACK
    assert note.endswith('UTF-8: "Étoile de la Mort", "le père" and "Épée".')


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_a_short_sheet_that_is_also_valid_for_windows_keeps_its_accents(read, encoding):
    pack = read("Nom;Famille;BN;Dé;Hoth\nGarde impérial;empire;8;;5".encode(encoding))
    assert list(pack.cards) == ["Garde impérial"]


def test_accents_typed_as_two_characters_are_the_same(read):
    assert read(FRENCH.replace("é", "e\u0301").replace("É", "E\u0301")) == PACK


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ("3,yes", "3.5,yes", "row 2, column C (bn)", 'it has "3.5". Write a whole number from 0 to 99.'),
        ("3,yes", '"3,000",yes', "row 2, column C (bn)", '"3,000"'),
        ("yes", "?", "row 2, column D (die)", "Write yes or no."),
        ("rebel", "ewok", "row 2, column B (family)", "rebel, empire or lightsaber"),
        ("9,2,5", "9,,5", "row 3, column G (Yavin IV)", "it is empty"),
        ("9,2,5", "9,2", "row 3, column H (Étoile de la Mort)", "it is empty"),
        ("9,2,5", "10,2,5", "row 3, column F (Hoth)", "from 0 to 9"),
        ("9,2,5", "☆☆☆,2,5", "row 3, column F (Hoth)", "from 0 to 9"),
        ("9,2,5", "9,-,5", "row 3, column G (Yavin IV)", "from 0 to 9"),
        ("Épée", "#REF!", "row 4, column A (name)", '"#REF!"'),
        ("rebel", "", "row 2, column B (family)", "it is empty"),
        ("rebel", "rebel empire", "row 2, column B (family)", "rebel, empire or lightsaber"),
        ("name,", "Yoda,rebel,1,,,1,1,1\nname,", "row 1", "above the header"),
        ("Yavin IV", "", "row 1, column G", "numbers and no heading"),
        ("die", "dée", "row 1", 'no column headed "die"'),
        ("Épée", "WICKET", "row 4, column A", "also in row 2"),
        ("Épée", "Hoth", "row 4, column A", "also a planet"),
        ("Épée", "", "row 4, column A (name)", "empty"),
        ("Épée", "\x1b[2J", "row 4, column A (name)", "\\x1b"),
        ("Yavin IV", "hoth", "row 1, column G", "repeats"),
        ("copies", "famille", "row 1, column E", "repeats"),
        ("3,yes", "35E-01,yes", "row 2, column C (bn)", "a whole number"),
        ("3,yes", "9E999,yes", "row 2, column C (bn)", "from 0 to 99"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named_by_row_and_column(read, old, new, place, words):
    with pytest.raises(PackError) as error:
        read(SHEET.replace(old, new))
    [problem] = error.value.problems
    assert problem.place == place
    assert words in problem.advice


@pytest.mark.parametrize("last", ["copies", "notes"])
@pytest.mark.parametrize("cell", ["", "2"])
def test_a_bare_decimal_comma_never_shifts_a_row_in_silence(read, last, cell):
    with pytest.raises(PackError, match="row 2: it has more cells"):
        read(f"name,family,bn,die,Hoth,Endor,{last}\nWicket,rebel,3,yes,1,0,9,{cell}\n")


def test_a_row_typed_with_another_separator_is_not_skipped(read):
    with pytest.raises(PackError, match="row 8, column C"):
        read(FRENCH + ";Yoda,rebelle,7,,1,2,3,4")


def test_all_problems_come_at_once_in_the_rows_that_a_spreadsheet_shows(read):
    with pytest.raises(PackError) as error:
        read('Title\n\nname,bn,die,Hoth,family\n"Han\nSolo",x,,1,rebel\n\nYoda,1,,y,rebel\n')
    places = [problem.place for problem in error.value.problems]
    assert places == ["row 4, column B (bn)", "row 6, column D (Hoth)"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("\n", "is empty"),
        ("<html><table><tr><td>name", "web page"),
        (SHEET.split("\n", 1)[1], "no header row"),
        (SHEET.split("\n")[0], "0 rows of fighters"),
        (b"PK\x03\x04\x14\0", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "not text"),
        (SHEET + "\0", "not text"),
        (SHEET + "\0\0", "not text"),
        (SHEET + '"' + "x" * 200_000, "quote that isn't closed"),
        (
            SHEET.replace("Mort", "Mort,Notes").replace("2,5", '2,5,"mint'),
            "Row 3 has a quote that isn't closed",
        ),
        (SHEET + "x,rebel,1\n" * 600, "Give it 1 to 500"),
        (SHEET + "x\n" * 6000, "over 5,000 rows"),
        ("name,bn" + ",x" * 200, "100 columns"),
    ],
    ids=range(13),
)
def test_what_is_no_sheet_is_named_for_what_it_is(read, data, words):
    with pytest.raises(FileError, match=words):
        read(data)


def with_column(heading, cell=1):
    header, *rows = SHEET.splitlines()
    return "\n".join([f"{header},{heading}", *(f"{row},{cell}" for row in rows)])


BOOKKEEPING = """Owned|Foil|Episode|Série|Épisode IV|SET|qty_owned|NbCartes|Qté|N°|#|Card no.|Prix (€)|Cote
J'ai|Possédées|Doublons|Manquantes|Total|Moyenne|Rareté|Année|Édition|For trade|Page|Note /10|Note sur 5
Dispo|Purchased|Pcs|Tot.|Trilogie|Ep. V|Cartes achetées|Prix Cardmarket"""


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *((heading, 1) for heading in re.split(r"[|\n]", BOOKKEEPING)),
        ("Observations", "2 coins pliés"),
        ("Illustrateur", "Drew"),
        ("Poids", 1997),
        ("Zorg", ""),
    ],
)
def test_a_column_that_cannot_be_a_planet_is_ignored_and_named(tmp_path, heading, cell):
    pack, note = read_sheet(file_with(tmp_path / "cards.csv", with_column(heading, cell)))
    assert pack == PACK
    assert f'Column ignored: "{heading}".' in note


@pytest.mark.parametrize("heading", ["Naboo", "Ord Mantell", "Cloud City", "Death Star II", "Lune d'Endor"])
def test_a_well_known_planet_needs_no_naming(tmp_path, heading):
    pack, note = read_sheet(file_with(tmp_path / "cards.csv", with_column(heading)))
    assert set(pack.planets) == {*PLANETS, heading}
    assert "ignored" not in note


@pytest.mark.parametrize(
    "heading", ["Zorg", "Hotj", "copeis", "Force", "Côte de Scarif", "Hoth (prix)", "Vitesse", "A", "2"]
)
@pytest.mark.parametrize("cell", [3, "★★★"])
def test_any_other_column_of_forces_is_asked_about(read, heading, cell):
    with pytest.raises(WhichPlanetsError) as error:
        read(with_column(heading, cell))
    assert (error.value.known, error.value.doubtful) == (["Hoth", "Yavin IV", "Étoile de la Mort"], [heading])


def test_one_slip_does_not_hide_a_column_of_forces(read):
    with pytest.raises(WhichPlanetsError):
        read(with_column("Zorg") + "1")


@pytest.mark.parametrize(
    "row",
    [
        "Total,,102,1,8,13,11,8,3",
        "Sous-total :,,,,,,,,3",
        ",,102,,,,,,3",
        ",Moyenne,34,,,4.3,3.6,2.6",
        "Hoth,planète,,,1",
        "Dagobah,Planet,0,,,0,0,0",
        "Endor,,0",
        "Yoda",
        "Yoda,rebel,?,,,-,-,-,3",
        "Héros du camp Empire",
    ],
)
def test_a_row_that_is_no_fighter_is_skipped_and_named(tmp_path, row):
    pack, note = read_sheet(file_with(tmp_path / "cards.csv", f"{with_column('Prix')}\n{row}"))
    assert pack == PACK
    assert f'Row skipped: 5 ("{row.strip(",").split(",")[0]}").' in note


def test_the_note_says_all_that_was_read(tmp_path):
    text = "1997\nNom;Famille;BN;Dé;Hoth;Qté;Note /10\nLuke;rebelle;8;;5;3;7;abîmée\nYoda"
    pack, note = read_sheet(file_with(tmp_path / "cartes.csv", text))
    assert (pack.planets, pack.deck) == (("Hoth",), ("Luke",))
    assert note == (
        'cartes.csv has 1 fighter (1 card) and 1 planet: Hoth. Columns read: "Nom", "Famille", "BN", "Dé" '
        'and "Hoth". Columns ignored: "Qté", "Note /10" and H. Rows skipped: 1 ("1997") and 4 ("Yoda"). '
        '"Qté" is how many you own, and doesn\'t change the deck.'
    )


def test_the_planets_can_be_named(tmp_path):
    path = file_with(tmp_path / "cards.csv", with_column("Foil"))
    pack, note = read_sheet(path, ["etoile de la mort", "FOIL"])
    assert pack.planets == ("Étoile de la Mort", "Foil")
    assert 'Columns ignored: "Hoth" and "Yavin IV".' in note
    with pytest.raises(PackError, match=r'headed "Hotj"\. Did you mean "Hoth"'):
        read_sheet(path, ["Hotj"])
    with pytest.raises(PackError, match="there are 0 planets"):
        read_sheet(path, [])


@pytest.mark.parametrize(("heading", "cells"), [("Tatouine", "4--"), ("Zorg", "??4"), ("Endor (qté)", "121")])
def test_a_column_that_may_be_a_planet_is_asked_about_however_few_numbers_it_has(read, heading, cells):
    rows = [f"{name};rebelle;8;;5;{cell}" for name, cell in zip(("Luke", "Leia", "Han"), cells, strict=True)]
    with pytest.raises(WhichPlanetsError):
        read("\n".join([f"Nom;Famille;BN;Dé;Hoth;{heading}", *rows]))


def test_a_row_with_no_name_is_skipped_only_if_it_cannot_be_a_fighter(read):
    sheet = "Nom;Famille;BN;Dé;Hoth\nLuke;rebelle;8;;5\nLeia;rebelle;7;;6\n"
    assert list(read(f"{sheet};;15;;11").cards) == ["Luke", "Leia"]
    with pytest.raises(PackError, match=r"row 4, column A \(Nom\): it is empty"):
        read(f"{sheet};;7;x;4")
