"""An edited pack changes an album only once its owner has seen what would change, and agreed."""

from collections import Counter

import pytest
from msgspec.structs import replace

from holotable_core.albums.pack_edits import pack_change
from holotable_replays.auditing.albums import audit_album
from holotable_saves.albums.seating import EditedPackError
from holotable_saves.albums.stored import Albums
from tests.albums import PACK, album, begin_with, finish, play_games, stored
from tests.games import contents, file_with, records_of, rehashed


def without(*cards):
    return replace(PACK, fighters=tuple(each for each in PACK.fighters if each.name not in cards))


def edited(card, pack=PACK, **values):
    fighters = [replace(each, **values) if each.name == card else each for each in pack.fighters]
    return replace(pack, fighters=tuple(fighters))


def with_planet_renamed(old, new):
    def renamed(planet):
        return new if planet == old else planet

    fighters = [replace(each, force={renamed(p): f for p, f in each.force.items()}) for each in PACK.fighters]
    return replace(PACK, planets=tuple(map(renamed, PACK.planets)), fighters=tuple(fighters))


LARGER = replace(PACK, fighters=(*PACK.fighters, replace(PACK.fighters[0], name="Ahsoka", bn=42)))


def refusal(pack):
    with pytest.raises(EditedPackError) as error:
        begin_with("nova", pack=pack)
    return str(error.value)


def passes_its_audit():
    albums = Albums()
    return audit_album(albums.get("Ana", PACK), albums).problems == ()


def rivals_cards():
    return sum((each.cards for each in album().rivals.values()), Counter())


@pytest.fixture(autouse=True)
def _one_game():
    play_games(1)


@pytest.fixture
def own():
    return next(card for card in album().cards if card in PACK.cards)


def test_nothing_changes_without_agreement_and_every_loss_is_named(home, own):
    files, held = contents(home / "albums") | contents(home / "games"), rivals_cards()
    text = refusal(edited("Yoda", without(own, "Jawa"), bn=1))
    assert "2 cards leave the album for good" in text
    assert f"Ana loses {album().cards[own] + album().cards['Jawa']} card" in text
    assert f"go from {held.total()} cards to {held.total() - held[own] - held['Jawa']}." in text
    assert "The values change for Yoda." in text
    assert contents(home / "albums") | contents(home / "games") == files


def test_with_agreement_the_cards_go_and_the_audit_passes(own):
    finish(begin_with("nova", pack=without(own), accept_pack=True))
    assert (own in album().cards + rivals_cards(), album().pack, passes_its_audit()) == (
        False,
        without(own),
        True,
    )


def test_the_built_in_pack_can_come_back_after_cards_were_added():
    assert "1 new card to collect: Ahsoka" in refusal(LARGER)
    finish(begin_with("nova", pack=LARGER, accept_pack=True))
    assert "leaves the album for good: Ahsoka" in refusal(PACK)
    finish(begin_with("nova", accept_pack=True))
    assert (album().pack, passes_its_audit()) == (PACK, True)


def test_a_renamed_card_is_carried_over_with_its_history_even_if_the_file_is_lost(own):
    pack, before = (
        edited(own, name="Someone Else"),
        (album().cards[own], rivals_cards()[own], album().history[own]),
    )
    text = refusal(pack)
    assert (f"{own} becomes Someone Else" in text, "loses" in text) == (True, False)
    game = begin_with("nova", pack=pack, accept_pack=True)
    new = "Someone Else"
    assert (album().cards[new], rivals_cards()[new], album().history[new]) == before
    finish(game)
    events = album().events
    assert passes_its_audit()
    stored().file.path.unlink()
    assert album().events == events


def test_which_cards_count_as_renamed():
    def renamed(pack):
        return dict(pack_change(PACK, pack).renamed)

    assert renamed(edited("Yoda", name="YODÀ", bn=1)) == {"Yoda": "YODÀ"}
    assert renamed(edited("Yoda", with_planet_renamed("Hoth", "Ilum"), name="Yaddle")) == {
        "Hoth": "Ilum",
        "Yoda": "Yaddle",
    }
    assert renamed(edited("Yoda", name="Yaddle", bn=1)) == {}
    twins = edited("Yoda", name="Yaddle")
    assert (
        renamed(replace(twins, fighters=(*twins.fighters, replace(PACK.cards["Yoda"], name="Grogu")))) == {}
    )


def test_a_rename_in_a_log_of_format_2_is_not_carried_over_since_its_album_did_not():
    card = next(
        card for card in album().rivals["pixel"].cards if card in PACK.cards and card not in album().cards
    )
    before = (path := stored().file.path).read_bytes()
    (
        game := begin_with(names=["Ana", "Ben"], pack=edited(card, name="Someone Else"), accept_pack=True)
    ).close()
    records = records_of(game.path.read_bytes())
    records[0]["event"]["format"] = 2
    file_with(game.path, rehashed(records))
    file_with(path, before)
    assert (rivals_cards()[card], rivals_cards()["Someone Else"], passes_its_audit()) == (0, 0, True)
