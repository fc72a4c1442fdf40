"""A screen that has work to do before it has anything to show."""

from holotable_core.engine.errors import HolotableError
from holotable_tui.drawing.bars import meter
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sky import stars
from holotable_tui.screens.canvas_page import CanvasPage


class WaitingPage(CanvasPage):
    """It shows a progress bar until `prepare` returns. Leaving the screen cancels the work."""

    waiting_for = ""
    progress: float | None = 0.0

    async def prepare(self) -> None:
        raise NotImplementedError

    def draw_ready(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        async def work() -> None:
            try:
                await self.prepare()
            except HolotableError as error:
                self.app.menu(self.heading(), str(error), [("Go back", self.action_back)])
            else:
                self.show_progress(None)

        self.start("preparing", work)

    def show_progress(self, share: float | None) -> None:
        self.progress = share
        self.redraw()

    def digits(self) -> str:
        return ""

    def draw(self, canvas: Canvas) -> None:
        if self.progress is None:
            self.draw_ready(canvas)
            return
        stars(canvas)
        box = canvas.middle(60, 7)
        box.fill("surface")
        inside = box.panel(self.waiting_for, "primary")
        meter(inside.row(1), self.progress, "primary")
        inside.centre(3, f"{self.progress:.0%} done. Esc cancels.", "muted")
