"""Dice that a host and its guests share, and a guest's table, which follows a game without its secrets."""

from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from holotable_core import IllegalMoveError, SetupError, new_table
from holotable_core.defi.events import CardPlayed, Enlisted, PrisonerDrawn
from holotable_core.engine.events import HandedOver, LinksReleased, Rolled, TakenBack
from holotable_core.engine.guest_table import GuestTable
from holotable_core.engine.setup import check_setup
from holotable_core.engine.steps import Chance, Choice
from holotable_play.host.updates import Updater
from tests.remote import SharedGame


def under(rule, seat=None):
    return lambda table: type(table.state.rule).__name__ == rule and seat in (None, table.state.rule.seat)


def followed(table, viewers):
    guest = GuestTable(table.game, replace(table.started, seed="unknown"), viewers)
    for _, event in table.history[1:]:
        guest.follow(event if event.seen_by(viewers) else None)
    return guest


def test_a_draw_comes_from_the_seed_its_number_and_each_guests_link():
    game = SharedGame("path")
    assert game.table.due() is None
    game.table.play(game.links())
    for number in range(3):
        text = f"chance:{number}:{'0' * 32}:{game.chains[1].links[number]}:{game.chains[2].links[number]}"
        assert game.table.due().value == int(sha256(text.encode()).hexdigest()[:16], 16) % 10 + 1
        game.table.play(game.table.due())


def test_no_draw_is_allowed_while_a_guests_link_is_missing():
    game = SharedGame("path")
    game.table.play(LinksReleased(((), game.links().links[1], ())))
    for value in range(1, 11):
        with pytest.raises(IllegalMoveError, match="a chain link from each guest"):
            game.table.play(game.table.step.kind(0, value))


@pytest.mark.parametrize(
    ("spoil", "rule"),
    [
        (lambda ben, cy: ((), cy, ben), "Ben's doesn't"),
        (lambda ben, cy: ((), ben, cy[1:]), "Cy's doesn't"),
        (lambda ben, cy: ((), ben, (cy[0], cy[2])), "Cy's doesn't"),
        (lambda ben, cy: (ben, ben, cy), "only guests"),
        (lambda ben, cy: ((), ben), "a list for each seat"),
        (lambda ben, cy: ((), (), ()), "only guests"),
    ],
)
def test_links_must_continue_their_own_chains(spoil, rule):
    game = SharedGame()
    with pytest.raises(IllegalMoveError, match=rule):
        game.table.play(LinksReleased(spoil(*game.links().links[1:])))


def test_links_come_only_where_a_draw_of_shared_dice_is_due():
    game = SharedGame()
    link = game.chains[1].links[len(game.play(under("ChoosePlanet")).source.draws)]
    for table in game.table, new_table("defi", ["Ana", "Ben", "Cy"], seed="hoth"):
        with pytest.raises(IllegalMoveError, match="only for a draw of shared dice"):
            table.play(LinksReleased(((), (link,), ())))


def test_a_guests_links_stop_at_a_hand_over_but_those_on_record_are_still_used():
    game = SharedGame("path")
    game.table.play(game.links())
    game.table.play(HandedOver(1, "random"))
    source = game.play(lambda table: len(table.source.draws) > 3).source
    assert [game.chains[1].links[number] in source.text(number) for number in range(4)] == [1, 1, 1, 0]
    game.play(lambda table: isinstance(table.step, Chance))
    with pytest.raises(IllegalMoveError, match="only guests who play"):
        game.table.play(LinksReleased(((), (game.chains[1].links[3],), ())))
    with pytest.raises(IllegalMoveError):
        game.table.play(TakenBack(1))


@pytest.mark.parametrize(
    "change", [{"commitment": None}, {"dice": "seed"}, {"take_backs": True}, {"format": 1}], ids=str
)
def test_record_0_has_all_of_shared_dice_or_none(change):
    table = SharedGame().table
    with pytest.raises(SetupError):
        check_setup(table.game, replace(table.started, **change))


_OPTIONS = st.fixed_dictionaries(
    {
        "prisoners": st.sampled_from(["aside", "fight"]),
        "ties": st.sampled_from(["tied", "everyone"]),
        "battles": st.integers(1, 4),
        "cards": st.integers(4, 8),
    }
)
_SETUPS = st.tuples(st.just("defi"), st.integers(2, 6), _OPTIONS) | st.tuples(
    st.just("path"), st.integers(2, 3), st.just({})
)


def shared_game(setup, seed):
    name, seats, options = setup
    return SharedGame(name, ["Ana", *[f"guest:G{n}" for n in range(1, seats)]], str(seed), options=options)


@settings(max_examples=30)
@given(_SETUPS, st.integers(0, 10**6))
def test_a_batch_of_links_never_reaches_past_a_choice(setup, seed):
    game = shared_game(setup, seed)
    while game.table.winner is None:
        if isinstance(game.table.step, Choice):
            assert len(game.table.source.links[1]) == len(game.table.source.draws)
        game.table.play(game.next_event())
    assert len(game.table.source.links[1]) == len(game.table.source.draws)


def test_the_whole_deal_and_the_first_rolls_are_one_batch():
    game = shared_game(("defi", 6, {}), 0)
    dealt = len(game.links().links[1])
    table = game.play(lambda table: len(table.source.draws) == dealt)
    assert [type(event) for _, event in table.history].count(LinksReleased) == 1
    assert [type(event) for _, event in table.history[-6:]] == [Rolled] * 6


@settings(max_examples=25)
@given(_SETUPS, st.sampled_from([1, None]), st.integers(0, 10**6))
def test_a_guest_works_out_the_very_updates_that_the_host_would_give_its_seat(setup, seat, seed):
    game, viewers = shared_game(setup, seed), () if seat is None else (seat,)
    guest = followed(game.table, viewers)
    theirs, ours = Updater(game.table, seat), Updater(guest, seat)
    while game.table.winner is None:
        game.table.play(event := game.next_event())
        guest.follow(event if event.seen_by(viewers) else None)
        assert ours.news() == theirs.news()


@pytest.mark.parametrize(
    ("rule", "lie"),
    [
        ("PlayCard", lambda table: None),
        ("PlayCard", lambda table: CardPlayed(0, "")),
        ("PlayCard", lambda table: CardPlayed(0, "Nobody")),
        ("PlayCard", lambda table: CardPlayed(2, table.state.hands[2][0])),
        ("Enlist", lambda table: table.step.options[0]),
        ("Enlist", lambda table: Enlisted(1, table.state.collections[1][0])),
        ("DealFighter", lambda table: None),
        (
            "DrawPrisoner",
            lambda table: PrisonerDrawn(0, min({*table.state.pack.cards} - {*table.state.hands[1]})),
        ),
    ],
)
def test_a_guest_refuses_what_cannot_have_happened(rule, lie):
    table = SharedGame().play(under(rule, 0))
    with pytest.raises(IllegalMoveError):
        followed(table, (1,)).follow(lie(table))
