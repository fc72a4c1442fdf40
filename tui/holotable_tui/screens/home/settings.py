"""The settings."""

import os
from collections.abc import Mapping
from functools import partial
from typing import Any

from holotable_core.engine.messages import Message, plural
from holotable_core.engine.names import shown_name
from holotable_core.language.catalogues import language_named, languages, name_of_language
from holotable_saves.preferences.settings import settings_path
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.form_page import Field, FormPage
from holotable_tui.widgets.themes import THEME_LABELS

_CHOICES: dict[str, tuple[str, str, Mapping[Any, str]]] = {  # Each with its label, meaning and values.
    "theme": (
        Message("Theme"),
        Message("Choose dark colours, light colours or the strongest contrast."),
        THEME_LABELS,
    ),
    "speed": (
        Message("Speed"),
        Message("This is how long bots and dice take. At instant, nothing moves or pauses."),
        {
            "slow": Message("slow"),
            "normal": Message("normal"),
            "fast": Message("fast"),
            "instant": Message("instant"),
        },
    ),
    "reduced_motion": (
        Message("Motion"),
        Message("With reduced motion, dice, cards and pawns appear in place, at the same pace."),
        {False: Message("full"), True: Message("reduced")},
    ),
    "auto_throw": (
        Message("Throws"),
        Message("Your rolls and spins can wait for a key, or be made for you."),
        {False: Message("wait for a key"), True: Message("automatic")},
    ),
    "tutor": (
        Message("Tutor"),
        Message("Before a clear mistake, the tutor says why and lets you change it. It needs hints on."),
        {False: Message("silent"), True: Message("warns you")},
    ),
}


class SettingsScreen(FormPage):
    TITLE = Message("Settings")
    BINDINGS = bind(up=Message("Choose"), left=Message("Change"), choose=Message("Edit"))

    def form(self) -> list[Field | str]:
        settings, changed = self.app.settings, len(self.app.settings.keys)
        rename = partial(self.app.ask_own_name, Message("What is your name?"), self.redraw)
        return [
            Message("You"),
            Field(
                Message("Name"),
                Message("This is your name in a new game."),
                rename,
                shown_name(settings.name),
            ),
            self.choice(
                Message("Language"),
                Message("The screens change at once. A saved game reads in any language."),
                # Translators: the language of the computer. 19 characters fit.
                {None: Message("the system's"), **{code: name_of_language(code) for code in languages()}},
                language_named(settings.language),
                partial(self._change, "language"),
            ),
            Message("The table"),
            *[
                self.choice(*choice, getattr(settings, name), partial(self._change, name))
                for name, choice in _CHOICES.items()
            ],
            Message("The keyboard"),
            Field(
                Message("Keys"),
                Message("You can change the keys in the settings file."),
                self._explain_keys,
                plural("{count} key changed", "{count} keys changed", changed)
                if changed
                else Message("as usual"),
            ),
        ]

    def _change(self, name: str, value: object) -> None:
        self.app.change_settings(**{name: value})

    def draw_picture(self, canvas: Canvas) -> None:
        uis = list(GAME_UIS.values())[: max(1, canvas.height // 9)]
        for index, ui in enumerate(uis):
            height = canvas.height // len(uis)
            ui.poster(canvas.part(0, index * height, canvas.width, height))

    def _explain_keys(self) -> None:
        if not os.path.exists(settings_path()):  # noqa: PTH110 - Path's can raise
            self.app.change_settings()
        text = Message(
            "Edit {path}\n\n"
            'Under [keys], write a line such as hint = "f1", and start Holotable again. '
            "Press {key} on any screen for the names of its actions.",
            path=str(settings_path()),
            key=self.app.key_names["help"],
        )
        self.app.menu(Message("Changing the keys"), text)
