"""The settings."""

import os
from typing import Any, ClassVar

from textual.binding import BindingType

from holotable_core.engine.messages import Message, plural
from holotable_core.engine.names import shown_name
from holotable_core.engine.setup import check_name
from holotable_core.language.catalogues import language_named, languages, name_of_language
from holotable_saves.preferences.settings import settings_path
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.form_page import FormPage
from holotable_tui.widgets.fields import ButtonField, Field, SelectField
from holotable_tui.widgets.themes import THEME_LABELS

_CHOICES: dict[str, tuple[str, str, list[tuple[str, Any]]]] = {  # Each with its label, meaning and values.
    "theme": (
        Message("Theme"),
        Message("Choose dark colours, light colours or the strongest contrast."),
        [(label, name) for name, label in THEME_LABELS.items()],
    ),
    "speed": (
        Message("Speed"),
        Message("This is how long bots and dice take. At instant, nothing moves or pauses."),
        [
            (Message("slow"), "slow"),
            (Message("normal"), "normal"),
            (Message("fast"), "fast"),
            (Message("instant"), "instant"),
        ],
    ),
    "reduced_motion": (
        Message("Motion"),
        Message("With reduced motion, dice, cards and pawns appear in place, at the same pace."),
        [(Message("full"), False), (Message("reduced"), True)],
    ),
    "auto_throw": (
        Message("Throws"),
        Message("Your rolls and spins can wait for a key, or be made for you."),
        [(Message("wait for a key"), False), (Message("automatic"), True)],
    ),
    "tutor": (
        Message("Tutor"),
        Message("Before a clear mistake, the tutor says why and lets you change it. It needs hints on."),
        [(Message("silent"), False), (Message("warns you"), True)],
    ),
}


class SettingsScreen(FormPage):
    TITLE = Message("Settings")
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(up=Message("Choose"), left=Message("Change"), choose=Message("Edit"))
    ]

    def __init__(self) -> None:
        super().__init__()
        self._own_name = ButtonField(
            Message("Name"), Message("This is your name in a new game."), self._rename
        )
        self._language = SelectField(
            Message("Language"),
            Message("The screens change at once. A saved game reads in any language."),
            # Translators: the language of the computer. 19 characters fit.
            [(Message("the system's"), ""), *[(name_of_language(code), code) for code in languages()]],
            self._change_language,
        )
        self._choices = {name: self._field_for(name) for name in _CHOICES}
        self._keys = ButtonField(
            Message("Keys"), Message("You can change the keys in the settings file."), self._explain_keys
        )

    def _field_for(self, name: str) -> SelectField[Any]:
        return SelectField(*_CHOICES[name], lambda value: self.app.change_settings(**{name: value}))

    def form(self) -> list[Field | str]:
        return [
            Message("You"),
            self._own_name,
            self._language,
            Message("The table"),
            *self._choices.values(),
            Message("The keyboard"),
            self._keys,
        ]

    def show_values(self) -> None:
        settings = self.app.settings
        self._own_name.show(shown_name(settings.name))
        self._language.show(language_named(settings.language) or "")
        for name, field in self._choices.items():
            field.show(getattr(settings, name))
        changed = plural("{count} key changed", "{count} keys changed", len(settings.keys))
        self._keys.show(changed if settings.keys else Message("as usual"))

    def draw_picture(self, canvas: Canvas) -> None:
        uis = list(GAME_UIS.values())[: max(1, canvas.height // 9)]
        for index, ui in enumerate(uis):
            height = canvas.height // len(uis)
            ui.poster(canvas.part(0, index * height, canvas.width, height))

    def _change_language(self, code: str) -> None:
        """Only the home screen is ever behind this one, and it catches up when it is shown."""
        self.app.change_settings(language=code or None)
        self.translate()

    def _rename(self) -> None:
        def accept(name: str) -> None:
            check_name(Message("The name"), name)
            self.app.change_settings(name=name)

        self.app.question(
            Message("Your name"), Message("What is your name?"), accept, shown_name(self.app.settings.name)
        )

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
        self.app.menu(Message("Changing the keys"), text, [(Message("OK"), lambda: None)])
