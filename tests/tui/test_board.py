"""The board of A Jedi's Path: where its spaces go, what it names, and its pawns."""

import re
from itertools import product

import pytest
from hypothesis import Phase, given, settings

from holotable_core.language.catalogues import languages
from holotable_core.path import PATH
from holotable_core.path.short_pack import short_pack
from holotable_play.art.board import SYMBOLS, regions
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.words import cells
from holotable_tui.games.path.board import draw_pawns
from holotable_tui.games.path.layout import lay_out
from holotable_tui.games.path.scenery import scenery
from holotable_tui.language import translated, use_language
from tests.core.path.strategies import packs

ROOMS = [(78, 10), (118, 19), (138, 23), (188, 33)]  # At 80x24, 120x36, 140x42 and 190x52.


@settings(max_examples=20, phases=[Phase.generate])  # Shrinking a pack takes minutes.
@given(packs(longest_lane=50))
def test_every_space_of_any_board_shows_its_symbol(pack):
    for room in ROOMS:
        layout, sheet = scenery(pack, *room)
        lines = str(sheet).split("\n")
        for number, space in enumerate(pack.board.spaces):
            spot = layout.spaces[number]
            symbol = "‹›"[spot.eastward] if space.kind == "blank" else SYMBOLS[space.kind]
            assert cells(lines[spot.y])[spot.middle] == symbol, str(sheet)


@pytest.mark.parametrize("code", languages())
def test_our_own_boards_fit_whole_and_name_their_regions_and_clans(code):
    use_language(code)
    for pack, room in product((PATH.pack, short_pack()), ROOMS):
        layout, sheet = scenery(pack, *room)
        assert (layout.width, layout.height) == room
        names = [translated(region.name).upper() for region in regions(pack.board)]
        names += [clan.name for clan in pack.board.stages[0]]
        assert all(name in str(sheet) for name in names), str(sheet)


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("spaces", [(0, 1, 2, 33), (78, 79, 80, 81), (84, 85, 97, 98)])
def test_no_pawn_hides_another(room, spaces):
    layout = lay_out(PATH.pack.board, *room)
    for places in product(spaces, repeat=4):
        draw_pawns(sheet := Canvas(*room), layout, places)
        lines = str(sheet).split("\n")
        assert all(str(seat) in lines[layout.spaces[space].y] for seat, space in enumerate(places, 1)), places


@pytest.mark.parametrize(
    ("places", "crowds"),
    [((3, 3, 3, 4), ["123", "4"]), ((3, 4, 4, 4), ["1", "234"]), ((3, 3, 4, 4), ["12", "34"])],
)
def test_a_crowd_stands_apart_from_the_next_space_at_80x24(places, crowds):
    draw_pawns(sheet := Canvas(78, 10), lay_out(PATH.pack.board, 78, 10), places)
    assert re.findall(r"\d+", str(sheet)) == crowds
