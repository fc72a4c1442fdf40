"""The pictures, as any front end gets them."""

import sys
from pkgutil import iter_modules
from subprocess import check_output

from holotable_core.defi import DEFI
from holotable_play import art
from holotable_play.art.dice import wheel
from holotable_play.art.duellists import duellist, hood
from holotable_play.art.holotable import beam, round_table, sitter
from holotable_play.art.lettering import lettering
from holotable_play.art.planets import banded_globe, hills, planet_colour
from holotable_play.art.portraits import portrait
from holotable_tui.widgets.themes import THEMES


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
