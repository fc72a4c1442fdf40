"""What French does where a template's words meet the text of a slot. No catalogue could say it."""

import re

# Not h or y: "de Han", "de Yoda".
_VOWEL = re.compile("[aeiouàâäéèêëîïôöùûüœæ]", re.IGNORECASE)
_ELIDED = re.compile(r"\b([Dd]|[Qq]u|[Ll]orsqu|[Pp]uisqu|[Jj]usqu)e $")
_ARTICLE = re.compile("L(?:'|e |a |es )")
_PREPOSITION = re.compile(r"\b(de|à) $")
_CONTRACTED = {("de", "le"): "du ", ("de", "les"): "des ", ("à", "le"): "au ", ("à", "les"): "aux "}


def join(words: str, value: str, *, is_ours: bool) -> tuple[str, str]:
    """`la main d'Ana`, `au Conseil`, `contre l'Empereur`. Text that a person typed is never changed."""
    if is_ours:
        if _ARTICLE.match(value) and re.search(r"\w $", words):
            value = f"l{value[1:]}"
        article, _, rest = value.partition(" ")
        if (found := _PREPOSITION.search(words)) and (contracted := _CONTRACTED.get((found[1], article))):
            return words[: found.start()] + contracted, rest
    return _ELIDED.sub(r"\1'", words) if _VOWEL.match(value) else words, value
