"""What one window shows. It is drawn in parts, and only those that have changed are sent."""

from collections.abc import Callable, Sequence
from functools import cache

from holotable_core.engine.messages import Message
from holotable_core.engine.story import Passage
from holotable_core.language.translation import translated
from holotable_play.network.host_side.browsers import Window
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.words.people import said
from holotable_play.words.phrases import dotted
from holotable_web.messages import Changes, Panel, State
from holotable_web.parts import SentParts
from holotable_web.rendering import macros
from holotable_web.sitting import Sitting

# Each is an element of `shell.html`, and a macro of the first template here that has one of that name.
_PARTS = ("top", "players", "scenery", "pawns", "stage", "missed", "dock", "sheet", "chat", "offline")
_MOST_NEWS = 30  # Lines at once.


class Page:
    """The templates are given it as `page`."""

    def __init__(self, hosting: Hosting, window: Window, language: str) -> None:
        self.hosting, self.window, self.language = hosting, window, language
        self.sitting: Sitting | None = None
        self.panel: Panel = "table"
        self.is_whole = False  # The board.
        self._sent = SentParts()
        self._story: Sequence[Passage] = ()
        self._code = ""
        self._remark = hosting.chat[-1] if hosting.chat else None

    @property
    def seat(self) -> int | None:
        return self.hosting.browsers.seat_of(self.window)

    @property
    def state(self) -> State:
        if not self.sitting:
            return "seats" if self.seat is None and self.hosting.room.free_seats else "waiting"
        return "over" if self.sitting.ending else "asking" if self.sitting.frame.prompt else "waiting"

    @property
    def is_between_games(self) -> bool:
        """Whether the next game's first scene is about to come."""
        return self.sitting is not None and self.sitting.is_past() and not self.hosting.awaits_a_player

    def speak(self, language: str) -> None:
        self.language = language
        self._story = [Passage(-1, passage.line) for passage in self._story[:1]]  # It is all told again.

    def changes(self) -> Changes:
        if self.sitting and self.sitting.is_past():
            self.sitting = None
        sitting = self.sitting
        frame, state = sitting.frame if sitting else None, self.state
        drawn = [(name, macro(self, frame)) for name, macro in _macros_for(self.language, self._showing)]
        parts, pictures = self._sent.changes(drawn)
        changes = Changes(
            marks={
                "state": state,
                "panel": self.panel,
                "board": "whole" if self.is_whole else "near",
                "language": self.language,
            },
            title=_title(self.language, self.hosting.game.title, state == "asking"),
            pictures=pictures,
            parts=parts,
            story=self._new_story(sitting.frame.story if sitting else ()),
            notices=[*map(self._said, dict.fromkeys([*self.window.notices, *self._new_remarks()]))],
        )
        self.window.notices.clear()
        if sitting:
            changes.news, changes.file = [*map(self._said, sitting.news[-_MOST_NEWS:])], sitting.file
            sitting.news, sitting.file = [], None
        if self.window.name and self.window.code != self._code:
            self._code = self.window.code
            changes.codes = self.hosting.browsers.pages.table_code, self._code
        return changes

    @property
    def _showing(self) -> str:
        """The template that draws the table."""
        if not self.sitting:
            return "lobby"
        return "result" if self.sitting.ending and self.sitting.position is None else self.hosting.game.name

    def _new_story(self, story: Sequence[Passage]) -> tuple[int, str] | None:
        told, self._story = self._story, story
        kept = min(len(told), len(story))
        if kept and (told[0] is not story[0] or told[kept - 1] is not story[kept - 1]):
            kept = 0
        return (
            None
            if kept == len(told) == len(story)
            else (kept, macros(self.language, "around").story(story[kept:]))
        )

    def _new_remarks(self) -> list[Message]:
        """The latest, for someone who isn't looking at the chat."""
        before, self._remark = self._remark, self.hosting.chat[-1] if self.hosting.chat else None
        return (
            [said(self._remark)]
            if self._remark and self._remark is not before and self.panel != "chat"
            else []
        )

    def _said(self, text: str) -> str:
        return translated(text, self.language)


@cache
def _macros_for(language: str, template: str) -> list[tuple[str, Callable[..., str]]]:
    own, usual = macros(language, template), macros(language, "around")
    return [(name, getattr(own if hasattr(own, name) else usual, name)) for name in _PARTS]


@cache
def _title(language: str, game: str, is_asking: bool) -> str:
    return translated(dotted(Message("Your turn") if is_asking else "", game, "Holotable"), language)
