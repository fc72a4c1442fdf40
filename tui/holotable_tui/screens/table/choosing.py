"""A table on which a person picks among options: in a live game, in a puzzle, or in a second try."""

from holotable_play.selection import Selection
from holotable_tui.screens.canvas_page import CanvasPage


class ChoosingPage(CanvasPage):
    @property
    def selection(self) -> Selection | None:
        """The choice that is open now."""
        raise NotImplementedError

    def count(self) -> int:
        return len(self.selection.options) if self.selection else 0

    def digits(self) -> str:
        return self.selection.digits if self.selection else ""

    def point(self, index: int) -> None:
        if self.selection:
            self.selection.cursor = index
        super().point(index)

    def action_pick(self, index: int) -> None:
        if self.selection and self.selection.wanted and index < self.count():
            self.point(index)
            self.action_tick()
        else:
            super().action_pick(index)

    def action_tick(self) -> None:
        if (selection := self.selection) and selection.wanted:
            selection.tick(selection.cursor)
            self.redraw()

    def action_left(self) -> None:
        self._sideways(-1)

    def action_right(self) -> None:
        self._sideways(1)

    def _sideways(self, by: int) -> None:
        if (selection := self.selection) and selection.is_a_lot:
            selection.adjust(selection.cursor, by)
            self.redraw()
        else:
            self.move(by)
