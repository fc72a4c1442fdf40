"""Whose place the screen shows, and whether their hand is covered while others share the keyboard."""

from time import monotonic

from holotable_play.seat.feeds import Feeds

HANDING_ON = 0.9
"""Seconds in which a cover that has dropped by itself stays down. A key pressed then was meant to drop it."""


class Cover:
    """Where nobody is there to lift it, as in a script, it `lifts_itself` for each choice."""

    def __init__(self, feeds: Feeds, *, secrets: bool, lifts_itself: bool) -> None:
        self._feeds, self._lifts_itself = feeds, lifts_itself
        self.is_down = self._is_needed = secrets and len(feeds.seats) > 1
        self.seat = next(iter(feeds.playing or feeds.seats), None)
        self.follow_the_turn()
        self._held_until = 0.0

    @property
    def held_for(self) -> float:
        return max(0, self._held_until - monotonic()) if self.is_down else 0

    def toggle(self) -> None:
        """With several people, a hand that a bot has taken over stays covered."""
        if not self.held_for:
            self.is_down = not self.is_down or (self._is_needed and self.seat not in self._feeds.playing)

    def follow_the_turn(self) -> None:
        """After a move the others will want to watch, so it drops unless its owner must choose again."""
        next_here, chooser = self._feeds.answering, self._feeds.public.chooser
        if self._is_needed and self._lifts_itself:
            self.is_down = next_here is None or next_here != chooser
        elif self._is_needed and not next_here == self.seat == chooser:
            if not self.is_down or next_here not in (None, self.seat):
                self._held_until = monotonic() + HANDING_ON
            self.is_down = True
        if next_here is not None:
            self.seat = next_here
