import pytest
from hypothesis import given, settings

from holotable_core import BOTS, SetupError, new_table
from holotable_core.defi.events import RollAccepted
from holotable_core.defi.pack import SEATS
from tests.core.defi.strategies import options, packs

MOST_RECORDS = 5_000


@settings(max_examples=60)
@given(packs(), options)
def test_a_valid_pack_plays_to_its_end_at_every_table_that_it_claims(pack, options):
    assert list(pack.problems()) == []
    for players in SEATS:
        names = [f"Player {seat}" for seat in range(players)]
        if players > pack.largest_table(options):
            with pytest.raises(SetupError, match="Play with fewer"):
                new_table("defi", names, seed="hoth", options=options, pack=pack)
            continue
        table = new_table("defi", names, seed="hoth", options=options, pack=pack)
        table.run()
        while table.winner is None:
            assert len(table.history) < MOST_RECORDS
            turn, state = table.turn(), table.state
            if RollAccepted(turn.seat) in turn.options:
                others = [pack.cards[play.card] for play in state.trick if play.seat != turn.seat]
                assert max(card.force[state.planet] for card in others) <= 6
            table.play(BOTS["padawan" if turn.seat == 0 else "random"](turn))
            table.run()
