"""Each theme's own colours are readable, and stay so in a terminal that has few."""

from dataclasses import replace
from functools import cache

import pytest
from rich.color import Color as RichColor
from textual.color import BLACK, WHITE, Color

from holotable_core import new_table
from holotable_saves.preferences.settings import change_settings
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.widgets.palette import READABLE, Palette, contrast, is_text
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.themes import THEMES
from tests.games import played, saved
from tests.tui.driving import ODD_NAMES, press, running
from tests.tui.test_drawing import drawn, scenes

# From home, with one finished game saved. Each key is followed by a look at the screen.
TOUR = """
    down question_mark escape  1 3 escape  2 down enter escape end enter escape up up enter escape escape
    4 slash escape a escape enter end w escape g escape escape escape  6 escape  7 1 escape
    9 down enter escape escape  colon escape  b r s escape escape  2 enter e 3 right
"""


def inks_on(canvas):
    runs = [run for y in range(canvas.height) for run in canvas.runs(y)]
    return {(ink.split()[-1], paper): text.strip() for text, ink, paper in runs if is_text(text)}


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


def unreadable_inks(theme, inks):
    colour = Palette(
        theme.variables, "truecolor"
    ).colour  # Only the names are looked up: nothing is corrected.
    ratios = {(ink, paper, text): contrast(colour(ink), colour(paper)) for (ink, paper), text in inks.items()}
    return {pair: round(ratio, 2) for pair, ratio in ratios.items() if ratio < READABLE}


def words_in_widgets(screen):
    """Each piece of text that Textual's own widgets show, with its two colours."""
    for widget in screen.query("*"):
        if widget.is_on_screen and widget.visible and not isinstance(widget, Picture):
            for line in widget.render_lines(widget.outer_size.region):
                for text, style, _ in line:
                    if is_text(text):
                        paper = style.bgcolor or widget.background_colors[1].rich_color
                        yield text.strip(), style.color, paper


async def unreadable_on_the_screens(name, keys=TOUR):
    change_settings(theme=name)
    saved(played(players=ODD_NAMES))
    found, words = {}, 0
    async with running(size=(140, 42)) as pilot:
        pilot.app.tell("A notice")
        for key in keys.split():
            await press(pilot, key)
            await pilot.pause()
            for picture in pilot.app.screen.query(Picture):
                found |= unreadable_inks(THEMES[name], inks_on(picture.canvas))
            for text, *colours in words_in_widgets(pilot.app.screen):
                words += 1
                if (ratio := contrast(*map(Color.from_rich_color, colours))) < READABLE:
                    found[(*[colour.name for colour in colours], text)] = round(ratio, 2)
    assert words > 20
    return found


@pytest.mark.parametrize("name", THEMES)
def test_the_tables_are_readable_in_each_theme(name):
    assert unreadable_inks(THEMES[name], inks_at_the_tables()) == {}


@pytest.mark.parametrize("name", THEMES)
async def test_the_other_screens_are_readable_in_each_theme(name):
    assert await unreadable_on_the_screens(name) == {}


async def test_a_theme_with_a_faint_colour_fails_both_checks(monkeypatch):
    good = THEMES["dark-side"]
    monkeypatch.setitem(
        THEMES, "dark-side", bad := replace(good, variables=good.variables | {"muted": "#303850"})
    )
    assert {ink for ink, _, _ in unreadable_inks(bad, inks_at_the_tables())} == {"muted"}
    assert ("#303850", "#151b2e", "Seed") in await unreadable_on_the_screens("dark-side", "2")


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
        await press(pilot, "2", "down")
        words = {
            text: [*map(palette.as_shown, colours)] for text, *colours in words_in_widgets(pilot.app.screen)
        }
    assert words["Seed"][1] == palette.as_shown(palette.style("muted", "surface", True).bgcolor)
    assert min(contrast(*colours) for colours in words.values()) >= READABLE
