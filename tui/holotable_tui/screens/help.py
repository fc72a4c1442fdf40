"""The keys of the screen that it was opened from."""

from collections.abc import Iterator

from textual.containers import Container, Vertical
from textual.widget import Widget
from textual.widgets import Static

from holotable_core.engine.messages import Message
from holotable_tui.drawing.sky import stars
from holotable_tui.input.actions import MOVING
from holotable_tui.input.keys import bind
from holotable_tui.screens.list_page import ListPage
from holotable_tui.screens.page import Page
from holotable_tui.widgets.choice_table import ChoiceTable, Column
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import plain

_FOOTNOTE = Message(
    "Digits and clicks choose directly, and any key skips an animation. "
    "To give an action another key, use its name in the settings file."
)
_AROUND_THE_ROWS = 6  # The border, the headings and the footnote.


class HelpScreen(ListPage):
    TITLE = Message("Help")
    BINDINGS = bind("help", choose=Message("Do it"), up=Message("Choose"))

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.rows = ChoiceTable(self._columns)
        self._page = page
        self._keys = sorted(
            page.all_keys(),
            key=lambda each: each[1].action in MOVING and each[1].action not in page.MEANINGS,
        )

    def body(self) -> Iterator[Widget]:
        with Container(id="body", classes="centred"):
            yield Picture(stars, classes="backdrop")
            with Vertical(id="keys", classes="panel") as box:
                box.styles.height = len(self._keys) + _AROUND_THE_ROWS
                yield self.rows
                yield Static(plain(_FOOTNOTE))

    def _columns(self, width: int) -> list[Column]:
        keys, bindings = zip(*self._keys, strict=True)
        return [
            Column(Message("Key"), [[(each, "bold primary")] for each in keys]),
            Column(Message("Action"), [[(each.tooltip, "foreground")] for each in bindings], stretches=True),
            Column(Message("Name"), [[(each.action, "muted")] for each in bindings], "right"),
        ]

    def action_choose(self) -> None:
        self.action_back()
        if (action := self._keys[self.rows.cursor][1].action) != "quit":  # Only its own key does that.
            self.app.call_later(self.app.run_action, action, self._page)

    def action_help(self) -> None:
        self.action_back()
