"""A language in which every letter of ours has a look-alike, so that English text was never translated."""

import re
from gettext import NullTranslations
from string import ascii_letters

import pytest

from holotable_core.language import catalogues, translation
from holotable_tui.language import use_language

CODE = "xx"
NAMES = ("Аня", "Боря", "Вера", "Гоша", "Даша", "Женя")  # For players, since no English word hides in them.

_LOOK_ALIKES = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")


class _Pseudo(NullTranslations):
    def gettext(self, message):
        return re.sub(
            r"\{[^}]*\}|[^{]+", lambda m: m[0] if m[0][0] == "{" else m[0].translate(_LOOK_ALIKES), message
        )

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


@pytest.fixture
def pseudo_language(monkeypatch):
    real, codes = catalogues.catalogue, [*catalogues.languages()[1:], CODE]
    for module in (catalogues, translation):
        monkeypatch.setattr(module, "catalogue", lambda code: _Pseudo() if code == CODE else real(code))
    monkeypatch.setenv("HOLOTABLE_LANG", CODE)
    monkeypatch.setattr(catalogues, "_codes", lambda: codes)
    use_language(CODE)


def english_in(text, allowed=()):
    """The words of two letters or more that weren't translated, apart from hashes and ids."""
    words = set(re.findall(r"(?<!\w)[A-Za-z]{2,}(?!\w)", text))
    return {word for word in words if word not in allowed and not re.fullmatch("[a-f]{8,}", word)}
