from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holotable_core.albums import events, orders, swaps
from holotable_core.albums.album import Album, AlbumError
from holotable_core.albums.orders import Order
from holotable_core.albums.rivals import RIVALS
from holotable_core.defi import DEFI

PACK = DEFI.pack
SINGLES = dict.fromkeys(["Wicket", "Bossk", "Greedo", "Wampa"], 1)


def holding(cards):
    album = Album.start("Ana", PACK, "hoth")
    album.add(events.CardsBrought("0" * 8, None, tuple(Counter(cards).elements())))
    return album


def test_every_card_costs_more_than_any_rival_asks():
    album = holding({})
    for card in PACK.collectable():
        assert all(orders.price(album, card) > swaps.price(album, rival, card) for rival in RIVALS.values())


def test_the_cheapest_doubles_pay():
    album = holding(SINGLES | {"Yoda": 3, "Hoth": 2, "Jawa": 3})
    assert orders.payment(album, Order("Lobot", False)) == ("Jawa", "Jawa", "Hoth")
    assert orders.payment(album, Order("Endor", False)) == ("Jawa", "Jawa", "Hoth", "Yoda", "Yoda")
    with pytest.raises(orders.TooFewDoublesError, match=r"costs 30 points.*worth 17 points"):
        orders.payment(album, Order("Yoda", True))


@settings(max_examples=60)
@given(st.dictionaries(st.sampled_from(["Jawa", "Lobot", "Han Solo", "Yoda", "Hoth"]), st.integers(1, 12)))
def test_no_run_of_orders_spends_an_only_copy_or_leaves_too_few_fighters(cards):
    album = holding(cards)
    fighters = album.fighters(album.cards)
    while orders.funds(album) >= 5 and len(album.variations) < 18:  # The common ones.
        order = next(each for each in orders.catalogue(album) if each.variation)
        paid = orders.payment(album, order)
        assert orders.is_allowed(album, order, paid)
        album.add(events.Ordered(None, "", *order, paid))
    assert album.cards.keys() == cards.keys()
    assert album.fighters(album.cards) >= min(4, fighters)


def test_a_variation_is_had_once_and_is_no_card_to_play():
    album, order = holding(SINGLES | {"Jawa": 11}), Order("Lobot", True)
    album.add(events.Ordered(None, "", *order, orders.payment(album, order)))
    assert (album.variations, "Lobot" in album.collection(), album.cards["Jawa"]) == ({"Lobot"}, False, 6)
    assert (order in orders.catalogue(album), Order("Lobot", False) in orders.catalogue(album)) == (
        False,
        True,
    )
    for again, words in (order, "has the variation of Lobot"), (Order("Jawa", False), "already has Jawa"):
        with pytest.raises(AlbumError, match=words):
            orders.payment(album, again)
