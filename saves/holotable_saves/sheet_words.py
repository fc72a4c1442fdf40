"""The words of a collector's sheet, in English and in French."""

import re

from holotable_core.engine.text import folded, nearest
from holotable_saves.proofreading import keyword


def _by_word(**meanings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


_HEADINGS = _by_word(
    name="name names card_name nom noms nom_de_la_carte",
    family="family famille",
    bn="bn bn_points points_bn pts_bn points",
    die="die de des dice die_symbol symbole_de",
    copies="copies exemplaires exemplaire nb_exemplaires nb_d'exemplaires nombre_d'exemplaires",
)
WORDS = {
    "family": _by_word(
        rebel="rebel rebels rebelle rebelles rebellion heros_rebelle",
        empire="empire l'empire imperial imperiaux heros_de_l'empire",
        lightsaber="lightsaber lightsabers lightsabre light_saber sabre sabre_laser sabres_laser",
    ),
    "die": _by_word(yes="yes y true oui o vrai x × 1 ✓ ✔", no="no n false non faux 0"),
}

_TRIMMINGS = re.compile(r"\([^()]*\)|[.:?*]")  # As in "Dé (oui/non)", "B.N." and "Nom :".
_REMARKS = ("note", "remark", "comment", "description", "condition", "remarque", "commentaire", "etat")
# These head columns of small numbers, which would pass for Force: the first alone, the second among others.
_BARE_LABELS = {"force", "id", "n", "no"}
_TALLY = re.compile(
    r"\b(bn|copies|count|number|points?|price|pts|qty|quantity|rank|rarity|total|value|year"
    r"|annee|doubles?|ex|exemplaires?|nb|nbre|nombre|num|numero|prix|qte|quantite|rang|rarete|totale|valeur)\b"
)

_SMALL_WORDS = ("of", "the", "de", "du", "des", "la", "le", "les", "d", "l", "s")
_ROMAN_NUMBER = re.compile("x{0,2}(ix|iv|v?i{0,3})")


def field_of(heading: str) -> str | None:
    """Which of a fighter's fields a heading stands for."""
    return _HEADINGS.get(keyword(_TRIMMINGS.sub("", heading)))


def misspelt(heading: str, present: set[str | None]) -> str | None:
    """The heading that may have been meant, among those of the fields that aren't present."""
    return nearest(heading, [word for word, field in _HEADINGS.items() if field not in present], cutoff=0.75)


def is_remarks(heading: str) -> bool:
    return folded(heading).removesuffix("s") in _REMARKS


def could_be_a_planet(heading: str) -> bool:
    text = folded(heading)
    return not (set(re.findall(r"\w+", text)) <= _BARE_LABELS or _TALLY.search(text))


def planet_name(heading: str) -> str:
    """The same name whatever the heading's case: `Hoth`, `Yavin IV`, `Étoile de la Mort`."""

    def cased(word: re.Match[str]) -> str:
        if word.start() and word[0] in _SMALL_WORDS:
            return word[0]
        return word[0].upper() if _ROMAN_NUMBER.fullmatch(word[0]) else word[0].capitalize()

    return re.sub(r"[^\W\d_]+", cased, heading.lower())
