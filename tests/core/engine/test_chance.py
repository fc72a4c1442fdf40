from hashlib import sha256

from holotable_core import BOTS, new_table
from holotable_core.defi import DEFI
from holotable_core.engine.chance import draw, seed_fingerprint


def test_the_draws_of_the_seed_hoth():
    assert [draw("hoth", number, 6) + 1 for number in range(8)] == [4, 1, 4, 6, 1, 3, 5, 6]
    assert [draw("hoth", number, 10) + 1 for number in range(8)] == [6, 7, 10, 6, 9, 1, 1, 2]


def by_hand(seed, number, outcomes):
    return int(sha256(f"chance:{number}:{seed}".encode()).hexdigest()[:16], 16) % outcomes


def test_each_chance_record_uses_one_draw_among_the_cards_left_or_the_faces():
    table = new_table("defi", ["Ana", "Ben"], seed="Zoé 李")
    table.run([BOTS["random"]] * 2)
    draws = [event for by, event in table.history if by == "chance"]
    deck = list(DEFI.pack.deck)
    for number, dealt in enumerate(draws[:16]):
        assert dealt.card == deck.pop(by_hand("Zoé 李", number, len(deck)))
    rolls = {number: event.value for number, event in enumerate(draws) if hasattr(event, "value")}
    assert rolls
    assert rolls == {number: by_hand("Zoé 李", number, 6) + 1 for number in rolls}


def test_a_seeds_fingerprint_can_be_checked_by_hand():
    assert seed_fingerprint("hoth") == sha256(b"seed:hoth").hexdigest()[:16]
