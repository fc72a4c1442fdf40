"""A message for the player, under the title."""

from textual.widgets import Static

from holotable_tui.widgets.text import plain


class Notice(Static):
    """It has rows of its own, so that it covers nothing."""

    def show(self, text: str) -> None:
        if text or self.has_class("shown"):
            self.update(plain(text))
            self.set_class(bool(text), "shown")
