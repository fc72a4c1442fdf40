import re
from functools import partial

import pytest
from babel.messages.catalog import Catalog
from msgspec.structs import replace

import translations
from holotable_core.engine.messages import Message, listed, plural
from holotable_core.games import GAMES
from holotable_core.language import translation
from holotable_core.language.catalogues import catalogue, languages, name_of_language
from holotable_core.language.french import join
from holotable_core.path.short_pack import short_pack

translated = partial(translation.translated, language="fr")
translated_parts = partial(translation.translated_parts, language="fr")
every_language = pytest.mark.parametrize("code", [path.stem for path in translations.CATALOGUES.glob("*.po")])


def source_of(code):
    return translations.read(translations.CATALOGUES / f"{code}.po")


@every_language
def test_a_catalogue_is_complete_and_has_been_compiled(code):
    source = source_of(code)
    assert list(translations.problems(source, translations.wanted())) == []
    singular = [message for message in source if message.id and not message.pluralizable]
    assert [catalogue(code).gettext(message.id) for message in singular] == [each.string for each in singular]
    assert code in languages()


def test_each_kind_of_fault_in_a_catalogue_is_found():
    wanted, faulty = Catalog(), Catalog()
    for template in ("missing", "empty", "fuzzy", "{one}", "{two}", "fine {x}"):
        wanted.add(template)
    for template, text in {
        "empty": "",
        "{one}": "{un}",
        "{two}": "{two",
        "old": "vieux",
        "fine {x}": "{x}",
    }.items():
        faulty.add(template, text)
    faulty.add("fuzzy", "flou", flags=["fuzzy"])
    kinds = [problem.partition(":")[0] for problem in translations.problems(faulty, wanted)]
    assert kinds == ["untranslated", "untranslated", "fuzzy", "other slots", "other slots", "stale"]


@every_language
@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_rule_page_has_the_same_sections_in_every_language(game, code):
    ours, theirs = game.rule_sections(), game.rule_sections(code)
    assert [section.id for section in theirs] == [section.id for section in ours]
    assert all(one.text != other.text for one, other in zip(ours, theirs, strict=True))


def test_french_punctuation_is_never_alone_at_the_start_of_a_line():
    forms = [
        form for message in source_of("fr") if message.id for form in translations.forms_of(message.string)
    ]
    texts = [*forms, *[game.rules_text("fr") for game in GAMES.values()]]
    assert [found[0] for text in texts for found in re.finditer(r"\w+ [:;!%»]|« ", text)] == []


@pytest.fixture
def french(monkeypatch):
    """The real catalogue, and a few templates more."""
    more = {"{player}'s hand": "la main de {player}", "to {space}": "à {space}", "the Council": "le Conseil"}
    more |= {"{chance:.1%} of {count}": "{chance:.1%} de {count}", "against {card}": "contre {card}"}
    real = catalogue("fr")
    monkeypatch.setattr(real, "gettext", lambda text, known=real.gettext: more.get(text) or known(text))


@pytest.mark.usefixtures("french")
def test_french_grammar_and_numbers():
    hands = [
        translated(Message("{player}'s hand", player=name)) for name in ("Ana", "Émile", "Han", "le Gall")
    ]
    assert hands == ["la main d'Ana", "la main d'Émile", "la main de Han", "la main de le Gall"]
    assert translated(Message("to {space}", space=Message("the Council"))) == "au Conseil"
    assert translated(Message("against {card}", card=Message("The Emperor"))) == "contre l'Empereur"
    assert translated(Message("{chance:.1%} of {count}", chance=0.125, count=1200)) == "12,5\xa0% de 1\xa0200"
    tiles = [translated(plural("{count} tile", "{count} tiles", count)) for count in (0, 1, 2)]
    assert tiles == ["0 tuile", "1 tuile", "2 tuiles"]
    assert translated(listed("abc")) == "a, b et c"
    assert [join(words, "Endor", is_ours=True)[0] for words in ("il manque ", "plus que ")] == [
        "il manque ",
        "plus qu'",
    ]
    assert [name_of_language(code) for code in ("en", "fr")] == ["English", "Français"]


@pytest.mark.usefixtures("french")
def test_default_names_and_our_packs_are_translated_and_what_people_wrote_is_not():
    assert list(translated_parts(Message("{player}'s hand", player="Master 2")))[1:] == [
        ("player", "Maître"),
        ("player", " "),
        ("player", "2"),
    ]
    assert translated("Player") == "Player"
    ours = GAMES["defi"].pack
    assert translated(ours.shown("Darth Vader")) == "Dark Vador"
    assert translated(replace(ours, name="Mine").shown("Darth Vader")) == "Darth Vader"
    assert ours.shown("Darth Vader") == "Darth Vader"
    assert all(isinstance(pack.shown(pack.name), Message) for pack in (GAMES["path"].pack, short_pack()))
