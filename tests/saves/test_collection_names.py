"""A collection may call a card by any of its character's names."""

import pytest
from msgspec.structs import replace

from holotable_core.defi import DEFI
from holotable_core.engine.errors import HolotableError
from holotable_saves.packs.collections import read_collection
from tests.games import file_with


def pack_of(*names):
    fighters = [replace(DEFI.pack.fighters[0], name=name) for name in names]
    return replace(DEFI.pack, name="Mine", fighters=tuple(fighters))


@pytest.fixture
def read(tmp_path):
    return lambda pack, *lines: read_collection(file_with(tmp_path / "ana.txt", "\n".join(lines)), pack)


def test_the_built_in_cards_in_french(read):
    cards = read(DEFI.pack, "Dark Vador", "l'Empereur", '"Yan Solo";', "sabre laser", "Hoth")
    assert cards == ("Darth Vader", "The Emperor", "Han Solo", "Lightsaber", "Hoth")


def test_an_own_card_by_another_name_of_its_character(read):
    cards = read(pack_of("Z-6PO", "Vador", "Ana"), "C-3PO", "Darth Vader", "Dark Vador", "ana")
    assert cards == ("Z-6PO", "Vador", "Vador", "Ana")


def test_two_cards_of_one_character_need_their_exact_names(read):
    pack, names = pack_of("Vador", "Darth Vader"), ("Darth Vader", "Vador") * 2
    assert read(pack, *names) == names
    with pytest.raises(HolotableError, match='"Dark Vador" is not a card'):
        read(pack, *names, "Dark Vador")


def test_a_mistyped_french_name_gets_a_french_suggestion(read):
    with pytest.raises(HolotableError, match='Did you mean "Sabre laser"'):
        read(DEFI.pack, "Sabre lazer")
