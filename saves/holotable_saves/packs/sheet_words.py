"""The words of a collector's sheet, in English and in French."""

import re

from holotable_core.engine.text import nearest, normalized
from holotable_saves.files.validation import keyword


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


def _with_plurals(*lines: str) -> set[str]:
    return {word + ending for line in lines for word in line.split() for ending in ("", "s")}


# Collectors put these above columns of small numbers, which would be mistaken for Force.
_BOOKKEEPING = _with_plurals(
    "copy copies count number qty qte quantity quantities quantite amount nb nbr nbre nombre num numero ex",
    "exemplaire owned wanted wishlist needed stock duplicate double doublon purchased bought inventory",
    "possede possedee manquant manquante achete achetee vendu vendue inventaire disponible",
    "price prix cost cout paid value valeur montant eur euro usd gbp",
    "total totale totaux subtotal average avg moyenne bn point pt score rank rang rating rarity rarete",
    "episode serie edition year annee date foil",
)
# These count only where the heading has nothing else, so that "Trade Federation" can be a planet.
_BOOKKEEPING_ALONE = _with_plurals(
    "force id n no nr ref reference code index card carte piece pc unit unite qt quant tally",
    "own have got held want wish need missing spare extra dup dupe swap trade traded sold sale sell buy",
    "available ordered collected collection ai possession acquis acquise obtenu obtenue dispo manque",
    "recherche recherchee cherche voulu voulue echange echanger echangee vente vendre achat",
    "paye worth cote argus estimate estimated estimation tarif dollar chf franc market",
    "tot sum somme cumul mean moy moyen min max minimum maximum level niveau ranking classement",
    "grade graded psa quality qualite condition etat mint neuf neuve rare",
    "ep film movie set season saison version variant variante wave vague print printing tirage release",
    "volume vol tome chapter chapitre saga trilogy trilogie extension expansion",
    "holo holographic holographique shiny brillant brillante promo language langue",
    "page binder classeur album box boite pack packet paquet pochette slot lot position order ordre",
    "a of the for in to per my de du la le en par pour j je d l ma mon me star war",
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
    return normalized(heading).removesuffix("s") in _REMARKS


def is_bookkeeping(heading: str) -> bool:
    """Whether it is a heading for counts, prices, series, totals or the like."""
    spaced = normalized(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading))
    words = re.findall(r"[^\W\d_]+", _TRIMMINGS.sub(" ", spaced))  # Such as "Hoth (Episode V)".
    if re.search("[%€$£]", heading) or not _BOOKKEEPING.isdisjoint(words):
        return True
    alone = all(word in _BOOKKEEPING_ALONE or _ROMAN_NUMBER.fullmatch(word) for word in words)
    return alone and not heading.isdigit()


def planet_name(heading: str) -> str:
    """The same name whatever the heading's case: `Hoth`, `Yavin IV`, `Étoile de la Mort`."""

    def cased(word: re.Match[str]) -> str:
        if word.start() and word[0] in _SMALL_WORDS:
            return word[0]
        return word[0].upper() if _ROMAN_NUMBER.fullmatch(word[0]) else word[0].capitalize()

    return re.sub(r"[^\W\d_]+", cased, heading.lower())
