import pytest

from holotable_core.defi import DEFI
from holotable_core.defi.characters import OTHER_NAMES, character_named
from holotable_core.language.catalogues import catalogue, languages


@pytest.mark.parametrize("code", languages())
def test_every_built_in_card_is_found_by_its_name_in_the_catalogue(code):
    cards = DEFI.pack.collectable()
    names = {catalogue(code).gettext(card): card for card in cards}
    assert len(names) == len(cards)
    assert {name: character_named(name) for name in names} == names


def test_no_name_belongs_to_two_characters():
    assert set(OTHER_NAMES) == set(DEFI.pack.collectable())
    assert all(character_named(name) == card for card, names in OTHER_NAMES.items() for name in names)


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("DARK  VADOR", "Darth Vader"),
        ("l’empereur", "The Emperor"),
        ("Jabba", "Jabba the Hutt"),
        ("Yan Solo", "Han Solo"),
        ("Z6PO", "C-3PO"),
        ("D2-R2", "R2-D2"),
        ("Chiktabba", "Chewbacca"),
        ("droide-sonde", "Probe Droid"),
        ("Dark", None),
        ("", None),
    ],
)
def test_other_names(name, card):
    assert character_named(name) == card
