"""The words of a collector's sheet, in English and in French. Case, accents and punctuation don't matter."""

import re
from functools import lru_cache

from holotable_core.engine.text import normalized
from holotable_saves.files.validation import whole_number

_OWNED = "qty|qte|quantity|quantities|quantites?|owned|own|have|possedee?s?|j ai"
_COUNT = "nb|nbre?|nombre|count|amount|(en |in )?stock"
# A field's later patterns count only in a sheet that has none of the earlier ones.
HEADINGS = (
    ("name", "(card |character )?names?|noms?( de (la )?carte| du personnage)?"),
    ("name", "cards?|cartes?|characters?|personnages?|fighters?|combattants?"),
    ("family", "family|famille"),
    ("family", "camp|side|faction"),
    ("bn", "(points |pts )?bn( points)?"),
    ("bn", "points"),
    ("die", "(symbole (de )?)?des?|die( symbol)?|dice"),
    ("copies", "copies|((nb|nombre) (d )?)?exemplaires?"),
    ("owned", f"(({_OWNED}|{_COUNT}|copies|exemplaires|cards|cartes) )?({_OWNED})"),
    ("owned", f"({_COUNT})( de cartes| cartes| of cards)?"),
    ("owned", "status|statut"),
)
_PLANETS = re.compile(
    "ahch to|alderaa?n|alderande|bespin|cantonica|corellia|coruscant|crait|dagobah?|dantooine|dathomir|eadu"
    "|(lune (forestiere )?d |(forest )?moon of )?endor|exegol|felucia|geonosis|hosnian prime|hoth|ilum|jakku"
    "|jedha|kamino|kashyyyk|kessel|kijimi|lothal|malachor|mandalore|mon cala|mustafar|mygeeto|naboo|nal hutta"
    "|nevarro|ord mantell|pasaana|rodia|ryloth|scarif|sullust|takodana|tatooine|utapau|yavin( ?4| iv)?"
    # These are no planets, but battles are fought there.
    "|(the )?death star( 2| ii)?|(l )?etoile (de la mort|noire)( 2| ii)?|cloud city|(la )?cite des nuages"
)
# Bookkeeping: facts about a card, and counts other than how many are owned.
_FACTS = (
    "(n|no|num|numero|number|id|ref|reference|index|page|serie|set|episode|ep|film|edition|year|annee|date"
    "|price|prix|cost|cote|value|valeur|eur|euro|usd|note|rating|score|rank|rang|rarity|rarete|condition|etat"
    "|tot|total|average|moyenne|foil|trilogy|trilogie|version|binder|classeur|pc"
    "|comment|commentaire|remark|remarque|observation)s?"
)
_OTHER_COUNTS = (
    "(wanted|missing|needed|spare|double|duplicate|trade|swap|sold|bought|purchased"
    "|manque|manquante?|recherchee?|doublon|echanger?|vendue?|achetee?|dispo)s?|cards|cartes"
)
_FILLERS = r"of|the|for|to|a|de|du|d|la|le|l|en|sur|card|carte|\d+|[ivx]+"
_FAMILIES = {
    "rebel": "rebels?|rebelles?|rebellion|alliance( rebelle)?|rebel alliance",
    "empire": "(galactic )?empire( galactique)?|imperial|imperiaux",
    "lightsaber": "light ?sab(er|re)s?|sabres?( lasers?)?",
    "planet": "planete?s?",
}
_YES = "yes y true oui o vrai x × 1 ✓ ✔ ✅ ☑ 🎲 de die owned possede possedee"
_MISSING = "missing wanted manque manquant manquante recherchee"
_NO = f"no n false non faux 0 - – — ☐ none aucun sans {_MISSING}"
_YES_OR_NO = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_SMALL_WORDS = ("of", "the", "de", "du", "des", "la", "le", "les", "d", "l", "s")
_ROMAN_NUMBER = re.compile("x{0,2}(ix|iv|v?i{0,3})")


@lru_cache(maxsize=1_000)
def words(text: str) -> str:
    """`Dé (oui/non) ?` is `de`, and `B.N.` is `bn`. Brackets stay if they matter, as in `Qty (wanted)`."""
    text = normalized(re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", text[:100])).replace(".", "")
    if not re.search(rf"\(({_OTHER_COUNTS}|qty|qte|quantity|quantite|price|prix)\b", text):
        text = re.sub(r"\([^()]*\)", "", text)
    return " ".join(re.findall(r"[^\W_]+", text))


def is_planet(heading: str) -> bool:
    return bool(_PLANETS.fullmatch(words(heading)))


def is_fact(heading: str) -> bool:
    """Whether a column is plainly for a card's number, price, series or the like."""
    return _has_only(_FACTS, heading)


def is_bookkeeping(heading: str) -> bool:
    return _has_only(f"{_FACTS}|{_OTHER_COUNTS}|{_OWNED}|{_COUNT}", heading)


def _has_only(pattern: str, heading: str) -> bool:
    if heading in ("#", "€", "$", "£", "%") or re.fullmatch("card|carte|(price|prix) .*", words(heading)):
        return True
    # Fillers alone, such as "1" or "A", could stand for a planet.
    found = [word for word in words(heading).split() if not re.fullmatch(_FILLERS, word)]
    return bool(found) and all(re.fullmatch(pattern, word) for word in found)


def is_total(label: str) -> bool:
    return bool(re.match(r"((sous|sub|grand) ?)?(totals?|totaux|sum|somme|average|moyenne)\b", words(label)))


def is_error(cell: str) -> bool:
    """Such as `#N/A`, `#VALEUR!` or `Err:502`, or a formula that has no saved result."""
    return bool(re.fullmatch(r"#N/A|#[A-Z/0_]+[!?]|Err ?:\d+|=.*", cell))


def is_blank(cell: str) -> bool:
    return not cell.strip("-–—?")


def says_missing(cell: str) -> bool:
    return normalized(cell) in _MISSING.split()


def is_comment(cell: str) -> bool:
    """`#` alone is a heading, and `#1` is a card's number."""
    return bool(re.match(r"#\D", cell)) and not is_error(cell)


def family_of(cell: str) -> str | None:
    """A fighter's family, or `planet`."""
    bare = re.sub(r"\b(heros|hero|heroes|du|de|l|le|la|les|camp|side|of|the)\b", "", words(cell))
    return next(
        (family for family, pattern in _FAMILIES.items() if re.fullmatch(pattern, bare.strip())), None
    )


def yes_or_no(cell: str) -> bool | None:
    return _YES_OR_NO.get(normalized(cell).rstrip("\N{VARIATION SELECTOR-16}"))


def number_of(cell: str) -> int | None:
    """In digits, or in stars: `★★★☆☆` is 3. An apostrophe tells a spreadsheet to keep a number as text."""
    cell = cell.replace("\N{VARIATION SELECTOR-16}", "")
    if stars := re.fullmatch("([★⭐*]+)☆*", cell.replace(" ", "")):
        return len(stars[1])
    return whole_number(re.sub("^'| ?[★⭐]$", "", cell))


def planet_name(heading: str) -> str:
    """The same name whatever the heading's case: `Hoth`, `Yavin IV`, `Étoile de la Mort`."""

    def cased(word: re.Match[str]) -> str:
        if word.start() and word[0] in _SMALL_WORDS:
            return word[0]
        return word[0].upper() if _ROMAN_NUMBER.fullmatch(word[0]) else word[0].capitalize()

    return re.sub(r"[^\W\d_]+", cased, heading.lower())
