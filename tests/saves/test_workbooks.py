"""Workbooks. LibreOffice saved the samples. Each `cartes` has a tab of remarks, a hidden draft, and the cards
under a title, with formulas, numbers stored as text, a collector's own columns and a sum. Each `fusions`
has a tab with merged cells, and one with an error."""

import re
import zipfile
from functools import cache, partial
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape

import pytest

from holotable_core import HolotableError, PackError
from holotable_core.defi import DEFI
from holotable_saves import FileError, read_pack
from holotable_saves.packs import workbooks
from holotable_saves.packs.collections import read_collection
from holotable_saves.packs.grids import WhichTabError
from holotable_saves.packs.sheets import read_sheet
from tests.games import file_with
from tests.saves.test_sheets import FRENCH, PACK

SAMPLES = sorted((Path(__file__).parent / "workbooks").glob("cartes.*"))
TRICKY = sorted((Path(__file__).parent / "workbooks").glob("fusions.*"))
HEADER, WICKET = ["name", "family", "bn", "die", "copies", "Hoth"], ["Wicket", "rebel", "3", "x", "8", "1"]

every_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.suffix)
every_tricky_sample = pytest.mark.parametrize("sample", TRICKY, ids=lambda path: path.suffix)


def cell(place, text):
    """Text that begins with a space stands for the cell's own XML."""
    inside = text if text[:1] == " " else f' t="inlineStr"><is><t>{escape(text)}</t></is>'
    return f'<c r="{place}"{inside}</c>'


def tab(*rows, more=""):
    cells = [map(cell, [f"{x}{y}" for x in "ABCDEF"], row) for y, row in enumerate(rows, 1)]
    lines = [f'<row r="{y}">{"".join(row)}</row>' for y, row in enumerate(cells, 1)]
    return f"<worksheet><sheetData>{''.join(lines)}{more}</sheetData></worksheet>"


def write_workbook(folder, **tabs):
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    names = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in tabs)
    links = "".join(
        f'<Relationship Id="{name}" Type="{kind}/worksheet" Target="worksheets/{name}.xml"/>' for name in tabs
    )
    book = f'<Relationship Id="book" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    with zipfile.ZipFile(path := folder / "cards.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", f"<Relationships>{book}</Relationships>")
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, content in tabs.items():
            archive.writestr(f"xl/worksheets/{name}.xml", content)
    return path


@pytest.fixture(autouse=True)
def _one_process_for_each_file(monkeypatch):
    monkeypatch.setattr(workbooks, "_read_apart", cache(workbooks._read_apart))


@pytest.fixture
def workbook(tmp_path):
    return partial(write_workbook, tmp_path)


@every_sample
def test_a_workbook_gives_the_same_pack_as_the_csv_whatever_its_name(sample, tmp_path):
    pack, note = read_sheet(sample)
    assert pack == PACK == read_pack(file_with(tmp_path / "cards.toml", sample.read_bytes()))
    assert '(tab "Cartes") has 3 fighters' in note
    assert 'Columns ignored: "Possédée", "Prix (€)" and "Date".' in note


@pytest.mark.parametrize("name", ["cards.csv", "cards.txt", "cards.xls"])
def test_a_csv_sheet_is_a_pack_whatever_its_name(tmp_path, name):
    assert read_pack(file_with(tmp_path / name, FRENCH)) == PACK


def test_a_problem_names_its_tab_row_and_column(workbook):
    with pytest.raises(PackError, match=r'tab "Cards". has 1 problem:\n  row 4, column F'):
        read_pack(workbook(Blank=tab(HEADER), Cards=tab(["Title"], [], HEADER, [*WICKET[:5], "12"])))


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (' t="e"><v>#N/A</v>', "#N/A"),
        (" ><f>4+4</f><v/>", "=4+4"),
        (' s="0" t="n"><f t="shared" ref="E2:E3" si="0">4+4</f>', "=4+4"),
        (' ><f t="shared" si="0"/><v></v>', "="),
        (' t="str"><f>4+4</f>', "=4+4"),
    ],
)
def test_a_formula_without_a_result_is_not_taken_for_an_empty_cell(workbook, xml, text):
    sheet = tab(HEADER, [*WICKET[:4], xml, "1"]).replace('" >', '">')
    with pytest.raises(PackError) as error:
        read_sheet(workbook(Cards=sheet))
    assert f'column E (copies): it has "{text}"' in str(error.value)


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (
            b'office:value-type="string" office:string-value="" calcext:value-type="error">'
            b"<text:p>#REF!</text:p></table:table-cell>",
            "#REF!",
        ),
        (b'table:formula="of:=A1"/>', "="),
    ],
)
def test_nor_is_one_in_an_ods_file(tmp_path, xml, text):
    wicket = rb"office:value-type=[^<]*<text:p>Wicket</text:p></table:table-cell>"
    with zipfile.ZipFile(SAMPLES[0]) as old, zipfile.ZipFile(path := tmp_path / "cards.ods", "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(wicket, xml, old.read(name)))
    with pytest.raises(PackError, match=f'it has "{text}"'):
        read_sheet(path)


def test_a_formula_may_give_an_empty_text(workbook):
    sheet = tab(HEADER, [*WICKET[:3], ' t="str"><f>IF(1,"")</f><v></v>', "8", "1"])
    assert read_sheet(workbook(Cards=sheet)).pack.fighters[0].die is False


@every_tricky_sample
def test_a_merged_cell_counts_in_each_of_its_rows(sample):
    pack, note = read_sheet(sample, tab="fusions")
    assert [(each.name, each.family, each.die, each.copies, each.force) for each in pack.fighters] == [
        ("Luke", "rebel", True, 4, {"Endor": 2, "Hoth": 5}),
        ("Leia", "rebel", True, 4, {"Endor": 3, "Hoth": 3}),
        ("Vador", "empire", False, 1, {"Endor": 4, "Hoth": 6}),
    ]
    assert 'Rows skipped: 1 ("Mes cartes"), 3 ("Nom") and 7 ("Les méchants").' in note


@every_tricky_sample
def test_an_error_is_named_in_every_format(sample):
    with pytest.raises(PackError, match=r'row 2, column D .Dé.: it has "#N/A"'):
        read_sheet(sample, tab="Erreurs")


def test_a_tab_with_a_mistake_is_not_passed_over_for_another(workbook):
    path = workbook(Mine=tab(HEADER[1:], WICKET[1:]), Draft=tab(HEADER, WICKET), Notes=tab(["Name"], ["Ana"]))
    with pytest.raises(WhichTabError) as error:
        read_sheet(path)
    assert error.value.tabs == ["Mine", "Draft"]
    assert read_sheet(path, tab="Draft").pack.deck == ("Wicket",) * 8
    with pytest.raises(FileError, match='Name one of these: "Mine", "Draft", "Notes"'):
        read_sheet(path, tab="Cards")


def test_only_a_workbook_has_tabs(tmp_path):
    with pytest.raises(FileError, match="no tabs"):
        read_sheet(file_with(tmp_path / "cards.csv", FRENCH), tab="Cartes")


@pytest.mark.parametrize(
    ("tabs", "words"),
    [
        (
            {"Rebels": tab(HEADER, WICKET), "Empire": tab(HEADER, WICKET)},
            'several tabs: "Rebels" and "Empire"',
        ),
        ({"One": tab(WICKET), "Two": tab()}, 'tab "One".: This sheet has no header row'),
        ({"One": tab()}, "nothing in its visible tabs"),
        ({"One": tab(HEADER, *[["x"]] * 5_000)}, "over 5,000 rows"),
        ({"One": tab(HEADER, WICKET) + " " * 17_000_000}, "unpacks to over 16 MB"),
        ({"One": tab(HEADER, more=f'<row r="1048576">{cell("XFD1048576", "x")}</row>')}, "too far apart"),
        ({"One": tab(HEADER, more=f'<row r="1048576">{cell("Z1048576", "x")}</row>')}, "too far apart"),
    ],
    ids=range(7),
)
def test_what_is_ambiguous_or_too_large_is_named(workbook, tabs, words):
    with pytest.raises(FileError, match=words):
        read_pack(workbook(**tabs))


@every_sample
def test_a_damaged_workbook_gets_a_message(sample, tmp_path):
    data, random = sample.read_bytes(), Random(0)
    with pytest.raises(FileError, match="damaged"):
        read_pack(file_with(tmp_path / sample.name, data[: len(data) // 2]))
    refused = 0
    # An archive's checksums catch any damage alike, but .xls has none.
    for at in random.sample(range(len(data)), 8 if sample.suffix == ".xls" else 1):
        try:
            read_pack(file_with(tmp_path / sample.name, data[:at] + random.randbytes(400) + data[at + 400 :]))
        except HolotableError:
            refused += 1
    assert refused


def test_a_part_that_is_larger_than_it_claims_is_damage(workbook):
    path = workbook(Cards=tab(HEADER, WICKET) + " " * 100_000)
    size = len(tab(HEADER, WICKET))
    file_with(
        path, path.read_bytes().replace((size + 100_000).to_bytes(4, "little"), size.to_bytes(4, "little"))
    )
    with pytest.raises(FileError, match="damaged"):
        read_pack(path)


def test_a_collection_may_be_a_workbook(workbook):
    cards = tab(["Name"], ["yoda"], [], ["Wicket"], ["Jawa"], ["Jawa"])
    assert read_collection(workbook(Notes=tab(["Mine"]), Cards=cards), DEFI.pack) == (
        "Yoda",
        "Wicket",
        "Jawa",
        "Jawa",
    )


@pytest.mark.parametrize("lacking", [["Nom", "Yoda", "Jawa", "Bossk", "Lobot"], ["Yoda"], ["Nom", "Spock"]])
def test_a_collection_is_not_taken_from_the_tab_of_cards_that_are_lacking(workbook, lacking):
    path = workbook(Mine=tab(["Nom", "Qté"], ["Wampa", "4"]), Manquantes=tab(*zip(lacking)))
    with pytest.raises(WhichTabError, match=r'"Mine" and "Manquantes".*cards\.xlsx#Mine'):
        read_collection(path, DEFI.pack)
    assert read_collection(f"{path}#Mine", DEFI.pack) == ("Wampa",) * 4


def test_a_reader_that_cannot_start_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    file_with(tmp_path / "python_calamine.py", "raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(FileError, match=r"can't start .*DLL load failed"):
        read_pack(SAMPLES[0])
