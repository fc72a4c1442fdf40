"""A screen whose keys move through a list or a table."""

from typing import TYPE_CHECKING

from holotable_tui.screens.page import STYLES, Page
from holotable_tui.widgets.choice_list import ChoiceList

if TYPE_CHECKING:
    from holotable_tui.widgets.choice_table import ChoiceTable


class ListKeys:
    """Passes the keys that move on to `rows`."""

    rows: "ChoiceList | ChoiceTable"

    def action_up(self) -> None:
        self.rows.action_cursor_up()

    def action_down(self) -> None:
        self.rows.action_cursor_down()

    action_left, action_right = action_up, action_down

    def action_page_up(self) -> None:
        self.rows.action_page_up()

    def action_page_down(self) -> None:
        self.rows.action_page_down()

    def action_first(self) -> None:
        self.rows.action_first()

    def action_last(self) -> None:
        self.rows.action_last()


class ListPage(ListKeys, Page):
    CSS_PATH = STYLES

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_data_table_row_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self, event: ChoiceList.OptionSelected) -> None:
        self.action_pick(event.option_index)

    def on_data_table_row_selected(self, event: "ChoiceTable.RowSelected") -> None:
        self.action_pick(event.cursor_row)

    def action_pick(self, index: int) -> None:
        if index < self.rows.count and self.is_active:
            self.rows.cursor = index
            self.action_choose()
