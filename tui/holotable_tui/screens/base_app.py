"""What a screen may ask of the application. It imports no screen, so that every screen can import it."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.reactive import var
from textual.widget import AwaitMount

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, sentences, verbatim
from holotable_core.engine.names import shown_name
from holotable_core.engine.setup import check_name
from holotable_saves.errors import BusyError, DamagedError
from holotable_saves.library.last_played import seats_taken
from holotable_saves.library.remote_files import is_remote
from holotable_saves.log.reader import read_log
from holotable_saves.preferences.language import preferred_language
from holotable_saves.preferences.settings import Speed, change_settings, load_settings, settings_path
from holotable_tui import screens
from holotable_tui.input.actions import KEY_LABELS, key_names
from holotable_tui.input.keyboards import other_readings
from holotable_tui.input.keys import read_keymap
from holotable_tui.language import translated, use_language
from holotable_tui.widgets.palette import FewColours
from holotable_tui.widgets.themes import THEMES

if TYPE_CHECKING:
    from holotable_play.host.open_game import OpenGame
    from holotable_play.network.session import Session

T = TypeVar("T")
Item = tuple[str, Callable[[], object]]
"""A line of a menu, and what it does."""

_DOUBLE_CLICK = 0.6  # Seconds.


class BaseApp(App[None]):
    """`speed` overrides that of the settings."""

    notice = var("", always_update=True)

    def __init__(self, speed: Speed | None = None) -> None:
        super().__init__()
        self.settings, self._complaint = load_settings()
        self.speed = speed
        self.remapped, self._bad_keys = read_keymap(self.settings.keys)
        self.key_names = key_names(self.remapped)
        self.announced: list[str] = []
        self.failure: HolotableError | None = None  # Why the command that opened the app has failed.
        # Unlike Textual's own count of clicks, this allows for a mouse that slips, and a screen that changes.
        self.in_double_click = False
        self._clicked_at = self._no_clicks_until = -inf
        self._last_key_at = self._typed_ahead_until = -inf
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = self._styled_for = self.settings.theme
        self.stylesheet.set_variables(self.get_css_variables())
        self.animation_level = "none"
        self._few_colours = FewColours(self.console.color_system)

    def refresh_css(self, animate: bool = True) -> None:
        """Only for another theme. Textual would parse every style sheet twice before the first frame."""
        if self._styled_for != self.settings.theme:
            self._styled_for = self.settings.theme
            super().refresh_css(animate)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._few_colours] if self._few_colours.enabled and not self.no_color else filters

    def on_mount(self) -> None:
        self.set_keymap(self.remapped)
        if self._bad_keys:
            advice = Message("The usual keys apply until you change {path}", path=str(settings_path()))
            self._bad_keys.append(advice)
        if problems := [*filter(None, [self._complaint]), *self._bad_keys]:
            self.tell(sentences(*map(verbatim, [self.notice, *problems])))

    async def on_event(self, event: events.Event) -> None:
        while isinstance(event, events.InputEvent) and self.screen_stack and not self.screen.is_mounted:
            await AwaitMount(self.screen, [self.screen])  # It is for widgets that don't exist yet.
        if isinstance(event, events.Key) and event.is_forwarded and event.time <= self._typed_ahead_until:
            event = events.Key(event.key, event.character)  # It was typed for a box that has only now opened.
        if isinstance(event, events.Key) and not event.is_forwarded:
            self.in_double_click, self._last_key_at = False, event.time
            event = self._as_meant(event)
        elif isinstance(event, events.MouseUp) and not event.is_forwarded:
            self.in_double_click, self._clicked_at = event.time < self._clicked_at + _DOUBLE_CLICK, event.time
            if event.time < self._no_clicks_until:
                return
        await super().on_event(event)

    def ignore_second_click(self) -> None:
        """For an action that puts something else under the mouse."""
        self._no_clicks_until = self._clicked_at + _DOUBLE_CLICK

    def _as_meant(self, event: events.Key) -> events.Key:
        if self.focused and self.focused.check_consume_key(event.key, event.character):
            return event
        readings = [key for key in other_readings(event) if key != event.key]
        if readings and event.key not in (bound := self.screen.active_bindings):
            for key in readings:
                if key in bound:
                    return events.Key(key, None)
        return event

    def get_key_display(self, binding: Binding) -> str:
        return translated(KEY_LABELS.get(binding.key) or super().get_key_display(binding))

    def change_settings(self, **changes: Any) -> None:
        """They apply to this run even if they can't be saved."""
        self.settings = replace(self.settings, **changes)
        self.theme = self.settings.theme
        self.speed = None if "speed" in changes else self.speed
        if "language" in changes:
            use_language(preferred_language(self.settings))
            self.notice = self.notice  # Each screen shows it again.
        try:
            change_settings(**changes)
        except HolotableError as error:
            self.tell(error.message)

    # Talking to the person

    def tell(self, text: str) -> None:
        """Show a notice for as long as it takes to read."""
        if text:
            self.notice = text
            self.set_timer(4 + len(text) / 20, partial(self._forget, text))

    def _forget(self, text: str) -> None:
        if self.notice is text:
            self.notice = ""

    def announce(self, text: str) -> None:
        """News of a saved game. It is printed again on quitting, since it may say where the game now is."""
        if text:
            self.announced.append(text)
            self.tell(text)

    def menu(self, title: str, text: str, items: Sequence[Item] = (), cursor: int = 0) -> None:
        """With no `items`, it only has something to say."""
        items = items or [(Message("OK"), lambda: None)]

        def closed(index: int | None) -> None:
            if index is not None:
                items[index][1]()

        self.push_screen(screens.Menu(title, text, [label for label, _ in items], cursor), closed)

    def confirm(self, title: str, text: str, no: str, yes: str, act: Callable[[], object]) -> None:
        """No comes first, so that a second Enter agrees to nothing."""
        self.menu(title, text, [(no, lambda: None), (yes, act)])

    def question(
        self,
        title: str,
        text: str,
        accept: Callable[[str], T],
        value: str = "",
        *,
        path: bool = False,
        then: Callable[[T], object] = lambda answer: None,
    ) -> None:
        """`accept` reads the answer, or refuses it. `then` gets what it read, once the box has closed."""

        def closed(answer: T | None) -> None:
            if answer is not None:
                then(answer)

        self._typed_ahead_until = self._last_key_at
        self.push_screen(screens.Question(title, text, accept, value, path=path), closed)

    def ask_name(self, title: str, text: str, name: str, then: Callable[[str], object]) -> None:
        """An empty answer leaves the `name` as it is."""

        def read(typed: str) -> str:
            check_name(Message("The name"), typed or name)
            return typed or name

        self.question(title, text, read, shown_name(name), then=then)

    def ask_own_name(self, text: str, then: Callable[[], object]) -> None:
        def keep(name: str) -> None:
            self.change_settings(name=name)
            then()

        self.ask_name(Message("Your name"), text, self.settings.name, keep)

    @contextmanager
    def reporting(self, title: str) -> Iterator[None]:
        """An error that is meant for the player is shown to them."""
        try:
            yield
        except HolotableError as error:
            self.menu(title, error.message)

    # The ways to a game: calls, not messages, so that the next key reaches the new screen.

    def go_home(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def resume(self, path: Path, seat: int | None = None) -> None:
        """Where people take turns on one file, it opens in the seat that was played here."""
        from holotable_play.host.open_game import OpenGame

        with self.reporting(Message("This game can't be opened")):
            try:
                if is_remote(path):
                    from holotable_play.network.resuming import resume_remote

                    self.open_remote(resume_remote(path))
                    return
                started = read_log(path).started
                seats = seats_taken(started) if seat is None else [seat]
                if len(seats) <= 1:
                    self.open_table(OpenGame.resume(path), *seats)
                    return
                people: list[Item] = [
                    (shown_name(started.names[each]), partial(self.resume, path, each)) for each in seats
                ]
                self.menu(Message("Who is playing?"), Message("Only that person's hand is shown."), people)
            except (BusyError, DamagedError) as error:
                items: list[Item] = [
                    (Message("Watch the replay"), partial(self.watch_log, path)),
                    (Message("Go back"), lambda: None),
                ]
                self.menu(Message("This game can't be played here"), error.message, items)

    def watch_log(self, path: Path) -> None:
        from holotable_replays.playback.timeline import Timeline

        with self.reporting(Message("This game can't be opened")):
            timeline = Timeline.open(path)
            self.push_screen(screens.ReplayScreen(timeline, timeline.end if timeline.fault else 0))

    @abstractmethod
    def open_table(self, open_game: "OpenGame", seat: int | None = None) -> None:
        """The only way to a live game at one keyboard."""

    @abstractmethod
    def open_remote(self, session: "Session") -> None:
        """The only way to one across machines. It lasts until the home screen is back."""
