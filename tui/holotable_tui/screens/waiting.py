"""A screen that has work to do before it has anything to show."""

from collections.abc import Iterator

from textual.containers import Container, VerticalGroup
from textual.widget import Widget
from textual.widgets import ProgressBar, Static

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_tui.drawing.sky import stars
from holotable_tui.screens.list_page import ListPage
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import plain


class WaitingPage(ListPage):
    """It shows a progress bar until `prepare` returns. Leaving the screen cancels the work."""

    waiting_for = ""
    progress: float | None = 0.0

    async def prepare(self) -> None:
        raise NotImplementedError

    def results(self) -> Iterator[Widget]:
        """The widgets that take the bar's place."""
        raise NotImplementedError

    def backdrop(self) -> Widget:
        """What there is to look at meanwhile."""
        return Picture(stars, classes="backdrop")

    def body(self) -> Iterator[Widget]:
        with Container(id="body", classes="centred"):
            yield self.backdrop()
            with VerticalGroup(id="progress", classes="panel") as box:
                box.border_title = plain(self.waiting_for)
                yield ProgressBar(total=1, show_eta=False)
                yield Static(plain(Message("Press {key} to cancel.", key=self.app.key_names["back"])))

    def on_mount(self) -> None:
        async def work() -> None:
            try:
                await self.prepare()
            except HolotableError as error:
                self.app.menu(self.heading(), error.message, [(Message("Go back"), self.action_back)])
                return
            body = self.query_one("#body")
            async with body.batch():
                await body.remove_children()
                await body.remove_class("centred").mount_all(self.results())
            self.progress = None
            self.redraw()

        self.start("preparing", work)

    def show_progress(self, share: float) -> None:
        self.progress = share
        for bar in self.query(ProgressBar):
            bar.progress = share
