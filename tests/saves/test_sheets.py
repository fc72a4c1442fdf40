import re

import pytest

from holotable_core import PackError
from holotable_core.defi.pack import DefiPack, Fighter
from holotable_saves import FileError
from holotable_saves.packs.sheets import read_sheet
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
    "header repeated": SHEET.replace("Épée", SHEET.split("\n")[0] + "\nÉpée"),
    "commas after each row": SHEET.replace("\n", ",,\n").replace(",,\n", "\n", 1),
    "columns in another order": "Yavin IV,die,Hoth,bn,name,Étoile de la Mort,copies,family\n"
    '6,TRUE,1,3,Wicket,0,4,rebel\n2,FALSE,9,99,"Vador, le père",5,3,empire\n3,,3,0,Épée,3,1,lightsaber',
}


@pytest.fixture
def read(tmp_path):
    return lambda data: read_sheet(file_with(tmp_path / "cards.csv", data)).pack


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_sheet_gives_the_same_pack_however_it_was_saved(read, spelling, encoding):
    line_end = "\n" if encoding == "utf-8" else "\r\n"
    assert read(SPELLINGS[spelling].replace("\n", line_end).encode(encoding)) == PACK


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
        ("9,2,5", "9,0,2,5", "row 3, column I", '"3,0" needs its quotes'),
        ("Épée", "WICKET", "row 4, column A", "also in row 2"),
        ("Épée", "Hoth", "row 4, column A", "also a planet"),
        ("Épée", "", "row 4, column A (name)", "empty"),
        ("Épée", "\x1b[2J", "row 4, column A (name)", "\\x1b"),
        ("Yavin IV", "hoth", "row 1, column G", "repeats"),
        ("Yavin IV", "nom", "row 1, column G", "repeats"),
        ("copies", "copeis", "row 1, column E", 'a planet, or is it "copies"?'),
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


def test_a_bare_decimal_comma_never_shifts_a_row_in_silence(read):
    with pytest.raises(PackError, match="row 2: it has more cells"):
        read("name,family,bn,die,Hoth,Endor,copies\nWicket,rebel,3,yes,1,0,9,\n")


def test_all_problems_come_at_once_in_the_rows_that_a_spreadsheet_shows(read):
    with pytest.raises(PackError) as error:
        read('Title\n\nname,bn,die,Hoth,Artist\n"Han\nSolo",x,,1,mint\n\nYoda,1,,y,\n')
    places = [problem.place for problem in error.value.problems]
    assert places == ["row 3, column E", "row 3", "row 4, column B (bn)", "row 6, column D (Hoth)"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("\n", "is empty"),
        ("<html><table><tr><td>name", "web page"),
        (SHEET.split("\n", 1)[1], "no header row"),
        (SHEET.split("\n")[0], "no fighters"),
        (SHEET.encode("mac_roman"), "old Mac or DOS encoding"),
        (SHEET.encode("cp850"), "old Mac or DOS encoding"),
        (b"PK\x03\x04\x14\0", "damaged"),
        (SHEET.encode() + "Padmé".encode("cp1252"), "mixes UTF-8"),
        (SHEET + '"' + "x" * 200_000, "quote that isn't closed"),
        (SHEET + "x\n" * 600, "Keep 500 at most"),
        (SHEET + "x\n" * 6000, "over 5,000 rows"),
        ("name,bn" + ",x" * 200, "100 columns"),
    ],
    ids=range(12),
)
def test_what_is_no_sheet_is_named_for_what_it_is(read, data, words):
    with pytest.raises(FileError, match=words):
        read(data)


def with_column(heading):
    header, *rows = SHEET.splitlines()
    return "\n".join([f"{header},{heading}", *(f"{row},1" for row in rows)])


HALF_BOOKKEEPING = ["Mines of Kessel", "Trade Federation", "Côte de Scarif", "Hoth (Episode V)"]
BOOKKEEPING = """Owned|Foil|Episode|Série|Épisode IV|SET|qty_owned|NbCartes|Qté|N°|#|Card no.|Prix (€)|Cote
J'ai|Possédées|Doublons|Manquantes|Total|Moyenne|Force|Rareté|Année|Édition|For trade|Page
Dispo|Purchased|Pcs|Tot.|Trilogie|Ep. V|Cartes achetées|Prix Cardmarket"""


@pytest.mark.parametrize("heading", re.split(r"[|\n]", BOOKKEEPING))
def test_a_collectors_own_column_is_left_out_and_named(tmp_path, heading):
    pack, note = read_sheet(file_with(tmp_path / "cards.csv", with_column(heading)))
    assert pack == PACK
    assert f'Hoth and Yavin IV. The column "{heading}" is left out.' in note


@pytest.mark.parametrize(
    "heading",
    ["Naboo", "Ord Mantell", "Cloud City", "Base Écho", "Death Star II", "Kessel 2", *HALF_BOOKKEEPING],
)
def test_any_other_heading_is_a_planet_and_is_named(tmp_path, heading):
    pack, note = read_sheet(file_with(tmp_path / "cards.csv", with_column(heading)))
    assert set(pack.planets) == {*PLANETS, heading}
    assert heading in note
    assert "left out" not in note


@pytest.mark.parametrize("label", ["", "Total :"])
def test_a_sum_under_a_column_that_is_left_out_is_no_fighter(read, label):
    assert read(f"{with_column('Prix')}\n{label},,,,,,,,3") == PACK


def test_the_planets_can_be_named(tmp_path):
    path = file_with(tmp_path / "cards.csv", with_column("Foil"))
    pack, note = read_sheet(path, ["etoile de la mort", "FOIL"])
    assert pack.planets == ("Étoile de la Mort", "Foil")
    assert '"Hoth" and "Yavin IV" are left out' in note
    with pytest.raises(PackError, match=r'headed "Hotj"\. Did you mean "Hoth"'):
        read_sheet(path, ["Hotj"])
