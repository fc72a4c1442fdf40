from holotable_core import new_table
from holotable_core.bots.moves import completed
from holotable_core.defi import DEFI
from holotable_core.defi.rules import Enlist

HOTH = DEFI.pack.force_on["Hoth"]


def army_on_hoth(collection, size):
    state = new_table("defi", ["Ana", "Ben"], seed="hoth").state
    state.collections[0], state.planet, state.force, state.size, state.rule = (
        collection,
        "Hoth",
        HOTH,
        size,
        Enlist(0),
    )
    return [event.card for event in completed(state, [], DEFI.default_choice)]


def test_the_default_army_has_the_most_force_on_this_planet():
    everywhere = sorted(HOTH, key=lambda card: -sum(DEFI.pack.cards[card].force.values()))
    army = army_on_hoth(everywhere, 4)
    assert [HOTH[card] for card in army] == sorted(HOTH.values(), reverse=True)[:4]
    assert army != everywhere[:4]


def test_among_equals_a_double_goes_before_an_only_copy():
    only, double = [card for card in HOTH if HOTH[card] == 3][:2]
    stronger = max(HOTH, key=HOTH.get)
    assert army_on_hoth([only, double, double, stronger], 3) == [stronger, double, double]
