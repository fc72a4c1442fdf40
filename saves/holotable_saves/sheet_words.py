"""The words of a collector's sheet, in English and in French."""

import re

from holotable_core.engine.text import folded, nearest
from holotable_saves.proofreading import keyword


def _by_word(**meanings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


REQUIRED = ("name", "family", "bn", "die")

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
# Collectors head columns of small numbers with these, which would pass for Force: the first only alone.
_BARE_LABELS = {"force", "id", "n", "no", "x", "card", "carte", "ref", "code", "index", "level", "niveau"}
_BOOKKEEPING = {
    word + ending
    for words in (
        # How many
        "copy copies count number qty qte quantity quantities quantite amount nb nbr nbre nombre num",
        "numero ex exemplaire own owned have got held want wanted wish wishlist need needed missing stock",
        "spare extra dupe duplicate double doublon swap trade traded sold sale sell bought buy collected",
        "collection inventory inventaire ai possede possession acquis obtenu manque manquant recherche",
        "cherche voulu echange echanger vendu vente vendre achat achete",
        # How much
        "price prix cost cout paid paye value valeur worth cote estimate estimation tarif montant eur",
        "euro usd dollar gbp chf franc",
        # Sums and marks
        "total totaux subtotal sum somme average avg mean moy moyen moyenne min max minimum maximum bn",
        "point pt score rank rang ranking classement rating grade psa quality qualite condition etat mint",
        "neuf rare rarity rarete",
        # Which printing, and where it is kept
        "episode ep film movie serie set season saison edition version variant variante wave vague print",
        "printing tirage release volume vol year annee date foil holo holographic holographique shiny",
        "brillant promo language langue page binder classeur album box boite pack packet paquet pochette",
        "slot lot position order ordre reference",
    )
    for word in words.split()
    for ending in ("", "e", "s", "es")
}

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


def is_bookkeeping(heading: str) -> bool:
    """Whether it heads counts, prices, series, totals or the like."""
    words = set(re.findall(r"[^\W\d_]+", folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading))))
    bare = words <= _BARE_LABELS and not heading.isdigit()
    return bare or not words.isdisjoint(_BOOKKEEPING) or re.search("[%€$£]", heading) is not None


def planet_name(heading: str) -> str:
    """The same name whatever the heading's case: `Hoth`, `Yavin IV`, `Étoile de la Mort`."""

    def cased(word: re.Match[str]) -> str:
        if word.start() and word[0] in _SMALL_WORDS:
            return word[0]
        return word[0].upper() if _ROMAN_NUMBER.fullmatch(word[0]) else word[0].capitalize()

    return re.sub(r"[^\W\d_]+", cased, heading.lower())
