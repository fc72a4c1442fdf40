"""No order or card is lost or doubled, whatever happens to the album."""

import pytest
from msgspec.structs import replace

from holotable_core.albums import events, orders
from holotable_core.albums.album import AlbumError
from holotable_core.albums.orders import Order
from holotable_replays.auditing.albums import audit_album
from holotable_saves.albums import changes
from holotable_saves.albums.receipts import receipts_path
from holotable_saves.albums.seating import EditedPackError
from holotable_saves.albums.stored import Albums
from holotable_saves.errors import BusyError
from tests.albums import PACK, album, begin_with, finish, play_games, stored, with_doubles
from tests.games import file_with, records_of, rehashed

LUKE, JAWA, YODA = Order("Luke Skywalker", False), Order("Jawa", True), Order("Yoda", True)


def state():
    return album().cards, album().variations, events.only(events.Ordered, album().events)


def audited():
    return audit_album(stored(), Albums())


def test_cards_that_are_at_stake_cannot_be_sent_off():
    ana, open_game = with_doubles(), begin_with("turbo")
    with pytest.raises(AlbumError, match="at stake"):
        changes.send_order(ana, JAWA)
    finish(open_game)
    changes.send_order(ana, JAWA)
    assert (album().variations, audited().ok) == ({"Jawa"}, True)


def test_two_windows_neither_order_a_card_twice_nor_spend_the_same_doubles():
    one, other = with_doubles(), album()
    with changes.lock_albums(), pytest.raises(BusyError):
        changes.send_order(one, LUKE)
    paid = changes.send_order(one, LUKE)
    with pytest.raises(AlbumError, match="already has Luke"):
        changes.send_order(other, LUKE)
    paid += changes.send_order(other, YODA)
    assert (album().cards.total(), audited().ok) == (one.cards.total() - len(paid) + 1, True)


def test_no_damaged_line_and_no_lost_or_older_file_costs_an_order():
    ana, path = with_doubles(), stored().file.path
    older = path.read_bytes()
    changes.send_order(ana, LUKE)
    changes.send_order(ana, JAWA)
    play_games(1, swapping=False)
    changes.send_order(ana, YODA)
    before, lines = state(), path.read_bytes().splitlines(keepends=True)
    for number in [number for number, line in enumerate(lines) if b'"ordered"' in line]:
        for harmed in b"", lines[number][:40] + b"\n", lines[number] * 2:
            file_with(path, b"".join([*lines[:number], harmed, *lines[number + 1 :]]))
            assert (*state()[:2], set(state()[2])) == (*before[:2], set(before[2])), (number, harmed)
    file_with(path, older)
    assert (state(), audited().ok) == (before, True)
    path.unlink()
    changes.open_albums()
    assert (state(), audited().ok, path.exists()) == (before, True, True)


def test_damaged_receipts_cost_nothing_and_are_written_again():
    changes.send_order(with_doubles(), JAWA)
    before, receipts = state(), receipts_path(stored().file.path)
    whole = receipts.read_bytes()
    file_with(receipts, "junk")
    assert (state(), audited().ok) == (before, True)
    play_games(1)
    assert receipts.read_bytes() == whole


def test_orders_go_to_the_bin_with_their_album_and_come_back():
    changes.send_order(with_doubles(), JAWA)
    before = state()
    changes.bin_album(album())
    assert with_doubles().variations == set()
    changes.bin_album(album())
    changes.restore_album(next(each for each in Albums().binned if before[2][0] in each.file.events))
    assert state() == before


def test_a_variation_follows_a_renamed_card_and_its_loss_is_asked_about():
    ana = with_doubles()
    for order in JAWA, YODA:
        changes.send_order(ana, order)
    kept = [each for each in PACK.fighters if each.name != "Yoda"]
    edited = replace(PACK, fighters=tuple(replace(e, name=e.name.replace("Jawa", "Utinni")) for e in kept))
    with pytest.raises(EditedPackError, match="Ana loses 1 variation: Yoda"):
        begin_with("turbo", pack=edited)
    finish(begin_with("turbo", pack=edited, accept_pack=True))
    assert (album().variations, audited().ok) == ({"Utinni"}, True)
    stored().file.path.unlink()
    assert album().variations == {"Utinni"}


@pytest.mark.parametrize(
    "forged",
    [
        {"paid": []},
        {"paid": ["Lobot"] * 4},
        {"paid": ["Lobot"] * 4 + ["Greedo"] * 2},
        {"paid": ["Lobot"] * 5},
        {"paid": ["Nobody"]},
        {"card": "Yoda"},
        {"card": "Hoth", "paid": ["Yoda"] * 3},
        {"variation": False},
        {"after": None},
    ],
    ids=str,
)
def test_the_audit_finds_a_forged_order(forged):
    ana = with_doubles()
    assert (ana.cards["Lobot"], orders.price(ana, "Jawa")) == (5, 5)
    changes.send_order(ana, JAWA)
    records = records_of((path := stored().file.path).read_bytes())
    records[-1]["event"].update(forged)
    file_with(path, rehashed(records))
    assert "is an order that the rules don't allow" in " ".join(audited().problems)
