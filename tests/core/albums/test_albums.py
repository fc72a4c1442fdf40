from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holotable_core import BOTS, new_table, play_match
from holotable_core.albums import events, swaps
from holotable_core.albums.album import Album, AlbumError, Standing
from holotable_core.albums.packets import WEIGHTS
from holotable_core.albums.rarity import Rarity, rarities
from holotable_core.albums.rivals import RIVALS, bot_or_rival
from holotable_core.albums.swaps import Swap
from holotable_core.bots.search import Budget
from holotable_core.defi import DEFI
from holotable_core.defi.events import CardPlayed, Enlisted, SizeChosen
from holotable_core.defi.pack import DefiPack, Fighter
from holotable_core.engine.events import MAX_COLLECTION
from holotable_core.path import PATH
from tests.harness.albums import play_one, take_offers

PACK, TURBO = DEFI.pack, RIVALS["turbo"]


@pytest.fixture
def quick_nova(monkeypatch):
    monkeypatch.setitem(RIVALS, "nova", RIVALS["nova"]._replace(style=BOTS["padawan"]))


def pack_of(values):
    fighters = [
        Fighter(f"F{n}", "rebel", bn, {"Hoth": force}, die, 8) for n, (bn, force, die) in enumerate(values)
    ]
    return DefiPack("Mine", ("Hoth",), tuple(fighters))


PACKS = st.lists(st.tuples(st.integers(0, 99), st.integers(0, 9), st.booleans()), min_size=1, max_size=14)


def test_the_built_in_packs_rare_cards():
    found = rarities(PACK)
    assert Counter(found.values()) == {Rarity.COMMON: 18, Rarity.UNCOMMON: 18, Rarity.RARE: 6}
    assert [found[card] for card in ("Jawa", "Hoth", "Darth Vader")] == list(Rarity)


@settings(max_examples=50)
@given(PACKS)
def test_a_card_that_is_no_worse_in_any_value_is_no_less_rare(values):
    found = rarities(pack_of(values))
    for n, one in enumerate(values):
        for m, other in enumerate(values):
            if all(ours >= theirs for ours, theirs in zip(one, other, strict=True)):
                assert found[f"F{n}"] >= found[f"F{m}"]


def test_packets_follow_the_weights_and_always_have_a_fighter():
    album = Album.start("Ana", PACK, "hoth")
    packets = [album.drawer.packet(str(number), None, won=True) for number in range(3_000)]
    assert all(packet[0] in PACK.cards for packet in packets)
    assert album.drawer.packet("7", None, won=False) == packets[7][:2]
    later = [card for packet in packets for card in packet[1:]]
    assert set(later) == set(PACK.collectable())
    weights = Counter([rarity for rarity in album.rarities.values() for _ in range(WEIGHTS[rarity])])
    for rarity, count in Counter(map(album.rarities.get, later)).items():
        assert count / len(later) == pytest.approx(weights[rarity] / weights.total(), rel=0.2)


def test_every_rarer_card_starts_with_some_rival():
    album = Album.start("Ana", PACK, "hoth")
    held = {card for each in album.rivals.values() for card in each.cards}
    assert held >= {card for card, rarity in album.rarities.items() if rarity}
    assert not any(each.known for each in album.rivals.values())


@settings(max_examples=10)
@given(PACKS)
def test_with_any_pack_nobody_is_left_unable_to_play(values):
    album = Album.start("Ana", pack_of(values), "hoth")
    for number in range(6):
        play_one(album, "random", str(number), Budget(1))
        take_offers(album)
        assert all(album.fighters(album.cards_of(rival)) >= 4 for rival in (None, *RIVALS))


def test_an_album_is_completed_once_and_play_goes_on(quick_nova):
    album = Album.start("Ana", PACK, "hoth")
    while album.missing:
        play_one(album, "padawan", str(album.games), Budget(1))
        assert album.games < 200
        assert album.is_newly_complete == (not album.missing)
        take_offers(album)
    assert (games := album.games, album.is_newly_complete) == (album.completed_after, True)
    assert all(each.games for each in album.rivals.values())
    album.add(events.NewsSeen(album.fingerprint))
    for number in range(5):
        play_one(album, "random", f"after {number}", Budget(1))
    assert (album.completed_after, album.is_newly_complete, album.games) == (games, False, games + 5)


def test_a_bad_run_brings_back_the_first_rival_until_it_is_over():
    album = Album.start("Ana", PACK, "hoth")

    def next_after(results):
        for result in results:
            rival, game, none = album.next_rival, f"{album.games:08x}", ((), ())
            players = (events.Seat("Ana"), events.Seat(rival.name, rival.key))
            album.add(events.GameBegun(game, album.fingerprint, None, players, 0, 1))
            album.add(events.GameEnded(game, game, "", int(result == "L"), none, (), none, False))
        return album.next_rival.name

    assert next_after("WWWWWW") == "Moustique"  # He has waited longest.
    assert next_after("LLLLL") == "Nova"
    assert [next_after(result) for result in "LWWWWW"] == ["Moustique"] * 5 + ["Turbo"]


def test_an_album_too_large_for_a_log_still_plays():
    album = Album.start("Ana", PACK, "hoth")
    album.cards.update(dict.fromkeys(PACK.collectable(), 150))
    assert set(album.collection()) == set(album.cards)
    assert len(album.collection()) <= MAX_COLLECTION < album.cards.total()
    play_one(album, "padawan", "hoth", Budget(1))
    assert album.cards.total() > 150 * len(album.cards)


# Styles


def choices_of(key, kind):
    """Each choice of that kind in some games: the view, the options and what was chosen."""
    bot, found = RIVALS[key].style, []

    def watched(turn):
        event = bot(turn)
        if isinstance(event, kind):
            found.append((turn.view, turn.options, event))
        return event

    play_match("defi", [watched, BOTS["padawan"]], 6)
    return found


@pytest.mark.parametrize(
    ("key", "kind", "rank"),
    [
        ("moustique", CardPlayed, lambda view, each: PACK.cards[each.card].bn),
        ("turbo", CardPlayed, lambda view, each: view.force[each.card]),
        ("turbo", SizeChosen, lambda view, each: each.cards),
        ("biscotte", SizeChosen, lambda view, each: -each.cards),
        ("biscotte", Enlisted, lambda view, each: PACK.cards[each.card].bn < 9),
        ("domino", CardPlayed, lambda view, each: PACK.cards[each.card].die),
        (
            "pixel",
            CardPlayed,
            lambda view, each: len(view.trick) == 1 and view.force[each.card] > view.mark(each.seat),
        ),
    ],
)
def test_a_rival_has_the_habit_that_their_page_describes(key, kind, rank):
    choices = choices_of(key, kind)
    assert any(len({rank(view, each) for each in options}) > 1 for view, options, _ in choices)
    for view, options, chosen in choices:
        assert rank(view, chosen) == max(rank(view, each) for each in options)


@pytest.mark.parametrize("key", RIVALS)
def test_a_rival_plays_the_same_whatever_is_hidden(key):
    table = new_table("defi", ["Ana", "Ben"], seed="hoth")
    bot = bot_or_rival(DEFI, key, Budget(200))
    while table.winner is None:
        if not (event := table.due()):
            other, seat = table.copy(), table.step.seat
            other.state = table.view(seat).sample(lambda: 0.5)
            event = bot(table.turn())
            assert event == bot(other.turn())
        table.play(event)


def test_rivals_play_only_the_card_game():
    assert bot_or_rival(PATH, "turbo", Budget(1)) is BOTS["padawan"]


# Swaps


def after_a_game(ours, theirs, *, beaten=False, seen=()):
    album = Album.start("Ana", PACK, "hoth")
    album.cards = Counter(ours)
    album.rivals["turbo"] = Standing(Counter(theirs), set(seen), 1, beaten, 1, beaten, True)
    return album


OURS = {"Lobot": 5, "Jawa": 3, "Boba Fett": 3, "Hoth": 1}
THEIRS = {"Wicket": 2, "Han Solo": 1, "Yoda": 1, "Endor": 2}


@pytest.mark.parametrize(
    ("give", "take", "beaten", "accepted", "words"),
    [
        (["Lobot"] * 3, ["Wicket"], False, True, "another one"),
        (["Lobot"] * 2, ["Wicket"], False, False, "1 point short"),
        (["Lobot", "Jawa"], ["Wicket"], False, True, "Empire heroes"),
        (["Boba Fett"] * 2, ["Han Solo"], False, False, "only one. Beat me"),
        (["Boba Fett"] * 2, ["Han Solo"], True, True, "deal"),
        (["Boba Fett"] * 3, ["Yoda"], True, False, "haven't seen me with Yoda"),
        (["Boba Fett"] * 3, ["Greedo"], True, False, "haven't seen me with Greedo"),
        (["Boba Fett"] * 3, ["Wicket", "Endor"], True, False, "one card at a time"),
        (["Hoth"], ["Wicket"], True, False, "enough fighters"),
    ],
)
def test_a_rival_gives_a_reason(give, take, beaten, accepted, words):
    answer = swaps.answer(
        after_a_game(OURS, THEIRS, beaten=beaten, seen=["Han Solo"]), TURBO, Swap(give, take)
    )
    assert (answer.accepted, words in answer.reason) == (accepted, True), answer


@pytest.mark.parametrize(
    ("give", "words"),
    [([], "from 1 to 6"), (["Jawa"] * 4, "no copy of Jawa"), (["Jawa"] * 2, "fewer than 4 fighters")],
)
def test_a_swap_that_the_owner_cannot_make(give, words):
    with pytest.raises(AlbumError, match=words):
        swaps.answer(after_a_game({"Jawa": 3, "Lobot": 2}, THEIRS), TURBO, Swap(give, ["Endor"]))


def test_an_offer_asks_for_the_cheapest_doubles_and_comes_once():
    album = after_a_game(OURS | {"Wicket": 1}, THEIRS)
    offer = swaps.offer(album, TURBO)
    assert (Counter(offer.give), offer.take) == ({"Boba Fett": 1, "Jawa": 1, "Lobot": 1}, ("Endor",))
    album.add(events.Swapped("", None, "", events.Seat("Turbo", "turbo"), *offer))
    assert (album.cards["Endor"], album.rivals["turbo"].cards["Jawa"], swaps.offer(album, TURBO)) == (
        1,
        1,
        None,
    )
    assert "Play me first" in swaps.answer(album, TURBO, Swap(["Lobot"] * 3, ["Wicket"])).reason


def test_there_is_no_offer_without_doubles():
    assert swaps.offer(after_a_game(dict.fromkeys(list(PACK.cards)[:9], 1), THEIRS), TURBO) is None
