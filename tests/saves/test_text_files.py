import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from holotable_core.engine.messages import Message
from holotable_saves.files.text_files import read_text_with_note, tidied
from holotable_saves.packs.pack_files import read_pack_with_note
from tests.games import file_with
from tests.saves.test_packs import SMALL


@pytest.fixture
def read(tmp_path):
    return lambda data: read_text_with_note(file_with(tmp_path / "file", data), Message("a pack"))


@given(text=st.text(st.characters(codec="utf-8", exclude_characters="\0")))
@example(text="!!!!")
@example(text="# coding: cp1252\nZoé")
@example(text="★★★★★✓ÉÉ")
def test_utf_8_is_read_as_utf_8_however_short_or_odd(read, text):
    assert read(text.encode()) == (tidied(text), "")


@given(text=st.text("Lukeabc ;\nÉéèêàçîïôœ’€°×«»"))
@example(text="Épée")
def test_a_file_from_windows_is_never_taken_for_one_from_a_mac(read, text):
    assert read(f"Dé;{text}".encode("cp1252"))[0] == f"Dé;{text}"


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be"))]
)
@pytest.mark.parametrize("text", ['name = "Zoé"\n', "Yoda\nYoda\n", SMALL + "# 李 ★"], ids=range(3))
def test_every_form_of_unicode_is_read_with_no_note(read, text, encoding):
    assert read(text.encode(encoding)) == (text, "")


def test_a_toml_pack_that_is_not_unicode_shows_its_accented_names(tmp_path):
    _, note = read_pack_with_note(file_with(tmp_path / "pack.toml", SMALL.encode("cp1252")))
    assert note.endswith('save it in UTF-8: "Dés".')
