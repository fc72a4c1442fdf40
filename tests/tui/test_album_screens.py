import re
import shutil

import pytest
from msgspec.structs import replace
from textual.containers import VerticalScroll

from holotable_core.albums.album import Album, Packet
from holotable_core.albums.orders import Order
from holotable_core.defi import DEFI
from holotable_saves import read_log
from holotable_saves.albums.changes import see_news, send_order
from holotable_saves.library.saved_games import all_saves
from holotable_saves.packs.pack_files import export_pack
from holotable_tui import screens
from holotable_tui.albums.binder import Binder
from holotable_tui.albums.ceremony import draw_packet
from holotable_tui.albums.pockets import draw_any_card
from holotable_tui.app import HolotableApp
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.screens.replay.replay import ReplayScreen
from holotable_tui.screens.table.result import ResultScreen
from tests.albums import PACK, album, begin_with, finish, play_games, stored, with_an_offer, with_doubles
from tests.games import file_with
from tests.tui.driving import answer, click, press, running, shown, until


def at_the_binder(*names):
    for name in names:
        see_news(album(name))
    return running(HolotableApp(lambda app: app.push_screen(screens.BinderScreen(names[:1])), "instant"))


async def skip_to_the_end(pilot):
    await press(pilot, "e", "3")
    await until(pilot, lambda: isinstance(pilot.app.screen, ResultScreen))
    await pilot.pause()


def last_start():
    return read_log(next(save for save in all_saves() if not save.finished).path).started


async def test_from_the_home_screen_through_a_game_and_its_packet_to_the_next():
    async with running() as pilot:
        await press(pilot, "4")
        assert "0 of 42 cards" in shown(pilot.app)
        await press(pilot, "n")
        await answer(pilot, "Zoé")
        assert "Moustique: “" in shown(pilot.app)
        await skip_to_the_end(pilot)
        assert "The score after 1 game together" in shown(pilot.app)
        [packet] = album("Zoé").unopened
        await press(pilot, "enter")
        assert "tear it open" in shown(pilot.app)
        await press(pilot, "enter")
        assert shown(pilot.app).count("New!") == packet.copies.count(1)
        await press(pilot, "enter")
        assert not album("Zoé").has_news
        await press(pilot, "n", "escape")
        owned = len(album("Zoé").cards)
        await until(pilot, lambda: f"Zoé's album: {owned} of 42" in shown(pilot.app))
        await press(pilot, "4", "n")
        assert len(all_saves()) == 2


async def test_the_form_seats_a_rival_and_remembers_it_and_a_rematch_brings_their_new_cards():
    async with running() as pilot:
        await press(pilot, "2", "down", "down", "right", "right", "right", "home", "enter")
        await skip_to_the_end(pilot)
        await press(pilot, "4")
        assert "tear it open" in shown(pilot.app)
        await press(pilot, "enter", "enter")
        assert last_start().players[1].collection == album("Player").collection("turbo")
        await press(pilot, "escape", "2")
        assert re.search(r"Player, for keeps.*Turbo \(rival\)", shown(pilot.app), re.DOTALL)


async def test_an_offer_is_refused_when_cut_and_taken_when_whole():
    before, rival, offer = with_an_offer()
    async with at_the_binder("Ana") as pilot:
        await press(pilot, "s", "1", "space", "enter")
        assert "from 1 to 6" in shown(pilot.app)
        await press(pilot, "space", "enter")
        assert re.search(r"deal.*\n.*Press n to play", shown(pilot.app))
    assert (before.cards[offer.take[0]], album().cards[offer.take[0]]) == (0, 1)
    assert not album().rivals[rival.key].will_swap


async def test_giving_away_an_only_copy_needs_a_yes():
    before, _, _ = with_an_offer()
    async with at_the_binder("Ana") as pilot:
        await press(pilot, "s", "1", "left", "end", "space", "enter")
        assert "That leaves you without" in shown(pilot.app)
        await press(pilot, "enter")
        assert album().cards == before.cards
        await press(pilot, "enter", "2")
    assert len(before.cards.keys() - album().cards.keys()) == 1


async def test_the_binder_points_to_mail_order_and_turns_to_what_it_brings():
    before = with_doubles()
    async with at_the_binder("Ana") as pilot:
        await press(pilot, "v")
        assert "By mail order: 30" in shown(pilot.app)
        await press(pilot, "m", "enter")
        assert re.search(r"Send off .*Jawa ×", shown(pilot.app))
        await press(pilot, "enter")
        assert album().cards == before.cards
        await press(pilot, "v", "right", "right", "m", "enter", "2")
        for words in "has come: Han Solo (variation)!", "▸ 1 of 36 variations", "You have its variation.":
            assert words in shown(pilot.app)
    assert album().variations == {"Han Solo"}


async def test_the_screens_spend_only_the_doubles_that_they_showed():
    ana = with_doubles()
    async with at_the_binder("Ana") as pilot:
        await press(pilot, "m", "enter")
        send_order(ana, Order("Yoda", True))
        await press(pilot, "2")
        assert "nothing was sent" in shown(pilot.app)
        assert "Luke Skywalker" in album().missing
        await press(pilot, "enter", "m", "enter", "2")
    assert "Luke Skywalker" in album().cards


async def test_the_binder_says_why_nothing_can_be_ordered():
    play_games(1)
    async with at_the_binder("Ana") as pilot:
        await press(pilot, "m", "end", "enter")
        assert "That costs 30 points" in shown(pilot.app)
        begin_with("turbo").close()
        await press(pilot, "enter", "m")
        assert "at stake in an unfinished game" in shown(pilot.app)


@pytest.mark.parametrize("name", ["Yoda", "A stranger"])
def test_a_variation_differs_in_its_shapes_and_not_in_its_values(name):
    ana = Album.start("Ana", replace(PACK, fighters=(replace(PACK.fighters[0], name=name),)), "hoth")
    draw_any_card(card := Canvas(13, 9), ana, name)
    draw_any_card(variation := Canvas(13, 9), ana, name, variation=True)
    assert str(card).splitlines()[2:5] != str(variation).splitlines()[2:5]
    assert re.findall(r"\d+", str(card)) == re.findall(r"\d+", str(variation))
    assert "Variation" in str(variation)


async def test_a_score_says_whose_wins_it_counts_and_a_holder_has_a_copy_of_their_own():
    finish(begin_with("turbo"))
    ana = album()
    shared = next(card for card in ana.rivals["turbo"].known if card in ana.cards)
    async with at_the_binder("Ana") as pilot:
        pilot.app.screen.point(Binder(ana, []).cards.index(shared))
        await press(pilot, "enter")
        assert "Turbo has one too." in shown(pilot.app)
        await press(pilot, "escape", "r")
        assert f"you won {ana.wins} of 1 game" in shown(pilot.app)


async def test_a_friend_must_agree_and_enter_alone_does_not():
    finish(begin_with(names=["Ana", "Ben"]))
    before = album("Ben").cards
    async with at_the_binder("Ana", "Ben") as pilot:
        await press(pilot, "s", "space", "left", "space", "enter", "enter")
        assert album("Ben").cards == before
        await press(pilot, "enter", "2")
    assert (album("Ben").cards - before).total() == 1


async def test_a_cards_history_opens_its_game_and_a_missing_one_is_named():
    paths = play_games(3)
    card, move = next(
        (card, moves[-1]) for card, moves in album().history.items() if moves[-1].way in ("won", "lost")
    )
    async with at_the_binder("Ana") as pilot:
        pilot.app.screen.point(Binder(album(), []).cards.index(card))
        await press(pilot, "enter")
        assert f"{move.other} on 20" in shown(pilot.app)
        await press(pilot, "1")
        assert isinstance(pilot.app.screen, ReplayScreen)
        next(path for path in paths if path.stem == move.game).unlink()
        await press(pilot, "escape", "enter", "1")
        assert f"{move.game}.jsonl is missing" in shown(pilot.app)
        await press(pilot, "enter", "o", "1")
        assert f"{move.game}.jsonl is missing" in shown(pilot.app)
        await click(pilot, "Planets")
        assert "Dagobah" in shown(pilot.app)


async def test_an_album_starts_from_real_cards(tmp_path):
    cards = file_with(tmp_path / "mine.txt", "Yoda\nyoda\nDark Vador\nJawa\nHoth\n")
    async with running() as pilot:
        await press(pilot, "b", "o", "2")
        for text in "[b]Zoé", "", cards:
            await answer(pilot, text)
        assert last_start().players[0].collection == ("Yoda", "Yoda", "Darth Vader", "Jawa", "Hoth")
        await press(pilot, "escape", "b")
        assert "[b]Zoé's album" in shown(pilot.app)


async def test_without_hints_the_first_tick_starts_an_army_afresh():
    play_games(4)
    open_game = begin_with("turbo")
    async with running(HolotableApp(lambda app: app.open_table(open_game), "instant")) as pilot:
        while "pick an army" not in shown(pilot.app):
            await press(pilot, "enter")
        await press(pilot, "space", "space")
        assert pilot.app.screen.selection.ticked == [0, 1]


@pytest.mark.parametrize("size", [(80, 19), (80, 22), (140, 40), (300, 90)])
@pytest.mark.parametrize("count", [1, 200])
def test_every_card_of_any_pack_is_on_some_page(size, count):
    fighters = [replace(PACK.fighters[n % 36], name=f"Card {n}x") for n in range(count)]
    binder = Binder(Album.start("Ana", replace(PACK, fighters=tuple(fighters)), "hoth"), [])
    binder.draw(Canvas(*size), 0, [])
    pages = ""
    for sheet in binder.sheets:
        binder.draw(canvas := Canvas(*size), sheet.cards.start, [])
        pages += str(canvas)
    assert [card for card in binder.cards if card not in pages] == []


def test_a_packets_cards_turn_over_one_by_one():
    ana, packet = Album.start("Ana", PACK, "hoth"), Packet(("Jawa", "Endor", "Yoda"), (2, 1, 1))
    seen = []
    for tenth in range(41):
        draw_packet(canvas := Canvas(80, 20), ana, packet, tenth / 10)
        seen.append(str(canvas).count("common") + str(canvas).count("rare"))
    assert (seen[0], seen[-1], seen) == (0, 3, sorted(seen))


async def test_the_result_stops_offering_a_packet_that_has_been_opened():
    async with running(HolotableApp(lambda app: app.open_table(begin_with("turbo")), "instant")) as pilot:
        await skip_to_the_end(pilot)
        assert "Packet" in shown(pilot.app)
        await press(pilot, "enter", "enter", "enter", "escape")
        assert isinstance(pilot.app.screen, ResultScreen)
        assert ("Packet" in shown(pilot.app), "Album" in shown(pilot.app)) == (False, True)


async def test_the_form_shows_what_an_edited_pack_changes_and_enter_agrees_to_nothing(tmp_path):
    play_games(1, "Player")
    pack = file_with(tmp_path / "mine.toml", export_pack(DEFI).replace('"Jawa"', '"Utinni"'))
    async with running() as pilot:
        await press(pilot, "2", "down", "down", "right", "right", "right")
        await click(pilot, "Pack")
        await answer(pilot, pack)
        await press(pilot, "home", "enter")
        assert "Jawa becomes Utinni" in shown(pilot.app)
        await press(pilot, "enter")
        assert album("Player").pack == PACK
        await press(pilot, "enter", "2")
        assert ("Utinni" in album("Player").rarities, "is for Player's album" in shown(pilot.app)) == (
            True,
            True,
        )


async def test_an_album_goes_to_the_bin_and_comes_back():
    play_games(1, "Anna")
    cards = album("Anna").cards
    async with at_the_binder("Anna") as pilot:
        await press(pilot, "o", "4", "enter")
        assert stored("Anna")
        await press(pilot, "o", "4", "2")
        assert (stored("Anna"), "is in the bin" in shown(pilot.app)) == (None, True)
        await press(pilot, "o", "3")
        assert (album("Anna").cards, "Anna's album" in shown(pilot.app)) == (cards, True)


async def test_the_audit_offers_to_set_aside_a_game_that_does_not_count(home, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("HOLOTABLE_HOME", str(tmp_path / "other"))
        stray = finish(begin_with("pixel"))
    play_games(1)
    shutil.copy(stray, home / "games")
    async with at_the_binder("Ana") as pilot:
        await press(pilot, "a")
        assert stray.stem in shown(pilot.app)
        await press(pilot, "2", "a")
        assert "Audit passed" in shown(pilot.app)


async def test_a_text_that_is_too_long_for_its_box_scrolls_by_key():
    async with running() as pilot:
        pilot.app.menu("Long", "word " * 400, [("OK", lambda: None)])
        await press(pilot, "pagedown")
        await until(pilot, lambda: pilot.app.screen.query_one(VerticalScroll).scroll_y > 0)
        assert pilot.app.screen.is_active
