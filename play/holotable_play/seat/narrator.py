"""A live game in words alone, for a front end that draws nothing or is read aloud."""

from typing import Any

from holotable_core.engine.lines import Line
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.story import first_at
from holotable_play.scene import Scene
from holotable_play.seat.feeds import Feeds
from holotable_play.words.game_words import GameWords

_RECAP = 30  # The most lines of story to go back over on resuming.


class Narrator:
    """Within a trick or a turn, it says nothing twice."""

    def __init__(self, feeds: Feeds, words: GameWords) -> None:
        self._feeds, self._words = feeds, words
        self._heard: set[str] = set()
        self._last_asked: int | None = None

    def recap(self) -> tuple[Message, ...]:
        """The story since the last choice that was made at this keyboard."""
        feed = self._feeds.shared
        chosen = ((at, seen) for at, seen in enumerate(feed.seen) if seen.by == "player" and not seen.forced)
        own = (at for at, seen in chosen if seen.rule.seat in self._feeds.seats)
        since = feed.story[first_at(feed.story, max(own, default=0)) :]
        lines = tuple([text for passage in since for text in _told(passage.line)])
        has_gone_on_without_them = self._feeds.seats and not feed.update.info.throws_wait
        return lines if has_gone_on_without_them else lines[-_RECAP:]

    def news(self) -> tuple[Message, ...]:
        """The latest update's story, closing with what the table shows of its last event."""
        update = self._feeds.shared.update
        story, last = [passage.line for passage in update.story], update.seen[-1].event
        detail = self._words.detail(update.view, last) if last else None
        if story and story[-1].is_take_back:  # What comes before that line has been told already.
            lines = _told(story[-1])
        else:
            *lines, closing = [text for line in story for text in _told(line)] or [sentences()]
            lines.append(sentences(closing, detail))
        if any(line.chapter or line.is_take_back for line in story):
            # A trick may have been announced already, before its leader was asked.
            lines, self._heard = [line for line in lines if line not in self._heard], set()
        self._heard.add(detail or "")
        return tuple(filter(None, lines))

    def context(self, scene: Scene[Any]) -> tuple[str, ...]:
        """What a person should know before their question."""
        new = tuple([line for line in self._words.context(scene) if line and line not in self._heard])
        self._heard.update(new)
        self._last_asked = None
        return new

    def whose_turn(self, seat: int | None) -> tuple[Message, ...]:
        """For a person on another machine."""
        if seat is None or seat == self._last_asked:
            return ()
        self._last_asked = seat
        return (Message("It is {player}'s turn.", player=self._feeds.public.view.names[seat]),)


def _told(line: Line) -> list[Message]:
    """Small talk, such as each card of a deal, is left out."""
    chapter = [Message("{chapter}.", chapter=line.chapter)] if line.chapter else []
    return chapter + [line.text] * bool(line.text and line.weight != "aside")
