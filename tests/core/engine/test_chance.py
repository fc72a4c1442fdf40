from hashlib import sha256

import pytest

from holotable_core import BOTS, IllegalMoveError, Table, new_table
from holotable_core.defi import DEFI
from holotable_core.engine.chance import draw, seed_fingerprint
from holotable_core.engine.events import Player, Rolled, Spun
from holotable_core.engine.setup import set_up
from holotable_core.games import GAMES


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


def real_dice(game="defi"):
    players = [Player("Ana"), Player("Ben")]
    return Table(GAMES[game], set_up(GAMES[game], players, "hoth", dice="real"))


def test_real_dice_leave_the_cards_to_the_seed_and_wait_at_a_throw():
    real, seeded = real_dice(), new_table("defi", ["Ana", "Ben"], seed="hoth")
    real.run()
    seeded.run()
    assert real.history[1:] == seeded.history[1 : len(real.history)]
    assert real.due() is None
    for wrong in (Rolled(0, 0), Rolled(0, 7), Rolled(1, 3), Spun(0, 3)):
        with pytest.raises(IllegalMoveError):
            real.play(wrong)
    assert [real.copy().play(Rolled(0, face)) for face in Rolled.faces] == ["chance"] * 6


def test_a_typed_throw_counts_as_a_draw():
    real, seeded = real_dice("path"), new_table("path", ["Ana", "Ben"], seed="hoth")
    seeded.run([BOTS["random"]] * 2)
    for by, event in seeded.history[1:]:
        real.play(event, by)  # Each card is checked against its draw of the seed.
    assert real.source.draws == [n for n, (by, _) in enumerate(seeded.history) if by == "chance"]
