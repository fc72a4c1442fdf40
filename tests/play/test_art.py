"""The pictures, as any front end gets them."""

import sys
from pkgutil import iter_modules
from subprocess import check_output
from typing import get_args

import pytest
from hypothesis import given, settings

from holotable_core.defi import DEFI
from holotable_core.path.board import RED, Board, Kind, Lane, Stage
from holotable_play import art
from holotable_play.art.board import SYMBOLS, landmarks, regions, space_icon
from holotable_play.art.dice import wheel
from holotable_play.art.duellists import duellist, hood
from holotable_play.art.holotable import beam, round_table, sitter
from holotable_play.art.lettering import lettering
from holotable_play.art.planets import banded_globe, hills, planet_colour
from holotable_play.art.portraits import portrait
from holotable_tui.widgets.themes import THEMES
from tests.core.path.strategies import packs


def test_the_art_needs_no_terminal():
    modules = [f"{art.__name__}.{module.name}" for module in iter_modules(art.__path__)]
    code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    loaded = {name.split(".")[0] for name in check_output([sys.executable, "-c", code], text=True).split()}
    assert "holotable_play" in loaded
    assert not loaded & {"rich", "textual", "holotable_tui", "holotable_saves"}


def test_every_picture_is_a_rectangle_of_colours_that_the_themes_have():
    pictures = [
        *map(portrait, DEFI.pack.fighters),
        *[banded_globe(planet_colour(name), name, 5) for name in (*DEFI.pack.planets, "Kessel")],
        *lettering("Ça gèle à 0", "gold"),
        *[form for kind in ("start", *RED) for form in landmarks(kind)],
        *[space_icon(kind) for kind in get_args(Kind) if kind != "blank"],
        hills("red", "Hoth", 20, 8),
        wheel(6, 3, None),
        wheel(6, None, range(5, 11)),
        hood(eyes_lit=True),
        duellist("sith", armed=True, clashing=False),
        round_table(30, 12),
        beam(30, 10, 2),
        sitter("teal", is_droid=True, is_faint=True),
    ]
    for picture in pictures:
        assert len(set(map(len, picture))) == 1
        colours = {pixel.partition("/")[0] for row in picture for pixel in row if pixel}
        assert set() < colours <= set(THEMES["dark-side"].variables)


def test_each_kind_of_space_has_a_symbol_of_its_own():
    assert len({SYMBOLS[kind] for kind in get_args(Kind)}) == len(get_args(Kind))


@settings(max_examples=20)
@given(packs())
def test_the_regions_of_any_board_cover_its_spaces_in_order(pack):
    found = regions(pack.board)
    assert [space for region in found for space in region.spaces] == [*range(len(pack.board.spaces))]
    assert len({region.name for region in found}) == len({region.colour for region in found}) == len(found)


@pytest.mark.parametrize(
    ("stages", "ends"),
    [
        (["trials final_trial"], {"Ice Fields": 1, "Last Climb": 2}),
        (["trials final_trial | blank trials final_trial"], {"Last Climb": 5}),
        (
            ["lightsaber blank | lightsaber blank", "jedi_trial blank trials", "final_trial | final_trial"],
            {"Far Worlds": 4, "Gardens": 5, "Ice Fields": 7, "Last Climb": 9},
        ),
    ],
)
def test_a_region_ends_at_its_red_space_or_where_the_lanes_meet(stages, ends):
    board = Board(
        [Stage(tuple(Lane("A", tuple(lane.split())) for lane in each.split("|"))) for each in stages]
    )
    assert {region.name: region.spaces[-1] for region in regions(board)} == ends
