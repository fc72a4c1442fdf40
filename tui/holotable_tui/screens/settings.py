"""The settings."""

import os
from typing import ClassVar

from textual.binding import BindingType

from holotable_core.engine.setup import check_name
from holotable_core.engine.text import counted
from holotable_saves.preferences.settings import SPEEDS, THEMES, settings_path
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.dials import Dial, DialPage, turned


class SettingsScreen(DialPage):
    TITLE = "Settings"
    BINDINGS: ClassVar[list[BindingType]] = [*bind(up="Choose", left="Change", choose="Edit")]

    def dials(self) -> list[Dial]:
        now, change = self.app.settings, self.app.change_settings
        return [
            Dial("Name", now.name, "What you are called in a new game.", press=self._rename, section="You"),
            Dial(
                "Theme",
                now.theme,
                "Night, day, or the strongest contrast.",
                lambda by: change(theme=turned(THEMES, now.theme, by)),
                section="The table",
            ),
            Dial(
                "Speed",
                now.speed,
                "How long bots and dice take. At instant, nothing moves or pauses.",
                lambda by: change(speed=turned(SPEEDS, now.speed, by)),
            ),
            Dial(
                "Motion",
                "reduced" if now.reduced_motion else "full",
                "With reduced motion, dice, cards and pawns appear in place, at the same pace.",
                lambda by: change(reduced_motion=not now.reduced_motion),
            ),
            Dial(
                "Keys",
                f"{counted(len(now.keys), 'action')} remapped" if now.keys else "as usual",
                "Keys are remapped in the settings file. Enter shows where it is.",
                press=self._explain_keys,
                section="The keyboard",
            ),
        ]

    def draw_picture(self, canvas: Canvas) -> None:
        uis = list(GAME_UIS.values())[: max(1, canvas.height // 9)]
        for index, ui in enumerate(uis):
            height = canvas.height // len(uis)
            ui.poster(canvas.part(0, index * height, canvas.width, height))

    def _rename(self) -> None:
        def accept(name: str) -> None:
            check_name("The name", name)
            self.app.change_settings(name=name)

        self.app.question("Your name", "What should the table call you?", accept, self.app.settings.name)

    def _explain_keys(self) -> None:
        if not os.path.exists(settings_path()):  # noqa: PTH110 - Path's can raise
            self.app.change_settings()
        text = (
            f"Edit {settings_path()}\n\n"
            'Under [keys], write a line such as hint = "f1", and start Holotable again. '
            "Press ? on any screen for the names of its actions."
        )
        self.app.menu("Remapping keys", text, [("OK", lambda: None)])
