"""Whether the text of a drawing, or of a screen's widgets, stands out from its paper."""

from functools import cache

from textual.color import Color

from holotable_tui.widgets.palette import READABLE, Palette, contrast, is_text
from holotable_tui.widgets.picture import Picture


def inks_on(canvas):
    runs = [run for y in range(canvas.height) for run in canvas.runs(y)]
    return {(ink.split()[-1], paper): text.strip() for text, ink, paper in runs if is_text(text)}


@cache
def _ratio(colours, ink, paper):
    colour = Palette(dict(colours), "truecolor").colour  # Only the names are looked up: nothing is corrected.
    return contrast(colour(ink), colour(paper))


def unreadable_inks(theme, inks):
    colours = tuple(theme.variables.items())
    return {(*pair, text) for pair, text in inks.items() if _ratio(colours, *pair) < READABLE}


def words_in_widgets(screen):
    """Each piece of text that Textual's own widgets show, with its two colours."""
    for widget in screen.query("*"):
        if widget.is_on_screen and widget.visible and not isinstance(widget, Picture):
            for line in widget.render_lines(widget.outer_size.region):
                for text, style, _ in line:
                    if is_text(text):
                        paper = style.bgcolor or widget.background_colors[1].rich_color
                        yield text.strip(), style.color, paper


def unreadable_words(screen):
    """The list that the keys don't move in hides its pointer on purpose."""
    words = [each for each in words_in_widgets(screen) if each[0] != "▸" or not screen.query(".idle")]
    return {text for text, *colours in words if contrast(*map(Color.from_rich_color, colours)) < READABLE}
