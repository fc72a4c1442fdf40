"""Each theme's own colours are readable, and stay so in a terminal that has few."""

from dataclasses import replace
from functools import cache

import pytest
from rich.color import Color as RichColor
from textual.color import BLACK, WHITE, Color

from holotable_core import new_table
from holotable_saves.preferences.settings import change_settings
from holotable_tui.drawing.bars import HIGHLIGHT
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.widgets.palette import READABLE, Palette, contrast
from holotable_tui.widgets.themes import THEMES
from tests.tui.driving import ODD_NAMES, press, running
from tests.tui.readability import inks_on, unreadable_inks, unreadable_words, words_in_widgets
from tests.tui.test_drawing import drawn, scenes


@cache
def inks_at_the_tables():
    """Every ink and paper with some text, in each kind of moment of both games, and on every card."""
    found = {}
    for game, ui in GAME_UIS.items():
        kinds = set()
        for scene, event in scenes(new_table(game, ODD_NAMES[: ui.game.seats[-1]], seed="hoth")):
            if (kind := (type(scene.view.rule), type(event), scene.seat)) not in kinds:
                kinds.add(kind)
                found |= inks_on(drawn(game, scene, (140, 39)))
        for entry in ui.catalogue(ui.game.pack, None)[1]:
            entry.draw(card := Canvas(30, 24))
            found |= inks_on(card)
    return found


@pytest.mark.parametrize("name", THEMES)
def test_the_tables_are_readable_in_each_theme(name):
    assert unreadable_inks(THEMES[name], inks_at_the_tables()) == set()


async def test_a_theme_with_a_faint_colour_fails_both_checks(monkeypatch):
    good = THEMES["dark-side"]
    monkeypatch.setitem(
        THEMES, "dark-side", bad := replace(good, variables=good.variables | {"muted": "#303850"})
    )
    assert {ink for ink, _, _ in unreadable_inks(bad, inks_at_the_tables())} == {"muted"}
    async with running() as pilot:
        await press(pilot, "question_mark")
        assert "choose" in unreadable_words(pilot.app.screen)


# Terminals with few colours


@pytest.mark.parametrize("system", ["256", "standard"])
@pytest.mark.parametrize("name", THEMES)
def test_the_tables_are_still_readable_with_few_colours(name, system):
    palette = Palette(THEMES[name].variables, system)
    for ink, paper in inks_at_the_tables():
        style = palette.style(ink, paper, True)
        assert contrast(palette.as_shown(style.color), palette.as_shown(style.bgcolor)) >= READABLE, (
            ink,
            paper,
        )


def test_text_that_sixteen_colours_would_hide_turns_white_or_black_but_a_line_does_not():
    palette = Palette(
        {"background": "#000000", "dusk": "#202040", "snow": "#ffffff", "cream": "#f0f0e0"}, "standard"
    )
    assert palette.as_shown(palette.style("dusk", "background", False).color) == BLACK
    assert palette.as_shown(palette.style("dusk", "background", True).color) == WHITE
    assert palette.as_shown(palette.style("cream", "snow", True).color) == BLACK


def test_of_256_colours_a_dark_panel_becomes_a_grey_and_does_not_vanish_in_black():
    colours = THEMES["dark-side"].variables
    palette = Palette(colours, "256")
    assert palette.as_shown(RichColor.parse(colours["surface"])) == BLACK
    assert palette.as_shown(palette.style("foreground", "surface", True).bgcolor) == Color(28, 28, 28)


@pytest.mark.parametrize("system", ["256", "standard"])
@pytest.mark.parametrize("name", THEMES)
async def test_widgets_are_corrected_like_the_drawings_beside_them(monkeypatch, name, system):
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", system)
    change_settings(theme=name)
    palette = Palette(THEMES[name].variables, system)
    async with running() as pilot:
        await press(pilot, "1", "5", "1")
        words = {
            text: [*map(palette.as_shown, colours)] for text, *colours in words_in_widgets(pilot.app.screen)
        }
    assert words["Luke Skywalker"][1] == palette.as_shown(
        palette.style("foreground", HIGHLIGHT, True).bgcolor
    )
    assert min(contrast(*colours) for colours in words.values()) >= READABLE
