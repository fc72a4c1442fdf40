"""Whose place the screen shows, and whether their hand is covered while others share the keyboard."""

from holotable_tui.table.client import Client


class Cover:
    def __init__(self, client: Client, *, secrets: bool) -> None:
        self._client = client
        self._needed = secrets and len(client.seats) > 1
        self.seat = next(iter(client.playing or client.seats), None)
        self.is_down = self._needed
        self.just_passed = False  # From an open hand to the next person, while that move is still shown.

    def toggle(self) -> None:
        """With several people, a hand that a bot has taken over stays covered."""
        self.is_down = not self.is_down or (self._needed and self.seat not in self._client.playing)

    def turn_to(self, seat: int | None) -> None:
        if seat not in (None, self.seat):
            self.seat, self.is_down = seat, self._needed

    def follow_the_turn(self) -> None:
        """After a move the others will want to watch, so it drops unless its owner must choose again."""
        next_here = self._client.answering
        if self._needed and not (next_here == self.seat == self._client.public_update.chooser):
            self.just_passed = not self.is_down and next_here not in (None, self.seat)
            self.is_down = True
            self.turn_to(next_here)
