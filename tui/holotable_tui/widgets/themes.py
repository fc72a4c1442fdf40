"""The three themes. Each gives every colour that the drawings name."""

from textual.theme import Theme

from holotable_core.engine.messages import Message
from holotable_play.art.themes import COLOURS

THEME_LABELS = {
    "dark-side": Message("dark side"),
    "light-side": Message("light side"),
    "high-contrast": Message("high contrast"),
}

_NAMES = tuple(THEME_LABELS)


def _theme(name: str) -> Theme:
    colours = {key: values[_NAMES.index(name)] for key, values in COLOURS.items()}
    return Theme(
        name=name,
        dark=name != "light-side",
        primary=colours["primary"],
        secondary=colours["blue"],
        accent=colours["teal"],
        success=colours["green"],
        warning=colours["orange"],
        error=colours["red"],
        foreground=colours["foreground"],
        background=colours["background"],
        surface=colours["surface"],
        panel=colours["surface"],
        variables=colours,
    )


THEMES = {name: _theme(name) for name in _NAMES}
