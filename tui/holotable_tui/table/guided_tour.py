"""The guide's tips in a first game."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from holotable_core.engine.events import Event, Throw
from holotable_core.engine.messages import Message
from holotable_core.engine.rules import Rule
from holotable_core.engine.story import Seen
from holotable_tui.table.frame import Note
from holotable_tui.table.game_ui import Guide


class GuidedTour:
    """In a resumed game it passes over the tips that were shown at these seats' earlier moves."""

    def __init__(
        self, guide: Guide, seen: Sequence[Seen[Event]], seats: Sequence[int], keys: Mapping[str, str]
    ) -> None:
        self._left, self._keys = list(guide.tips), keys
        # It keeps its rows between tips, so that the table doesn't jump.
        self.between_tips = _note(
            Message("Any key skips a pause, and {skip_guide} turns the guide off.", **keys), "muted"
        )
        for last, record in pairwise(seen):
            is_a_move = record.by == "player" or isinstance(record.event, Throw)
            was_asked = is_a_move and not (
                record.forced or record.rule.is_chosen_throw or _same_run(last, record)
            )
            if was_asked and record.rule.seat in seats:
                self.tip(record.rule)

    def has_tip(self, rule: Rule) -> bool:
        return any(tip.when(rule) for tip in self._left)

    def tip(self, rule: Rule) -> Note | None:
        """The first tip that fits the rule in force, and hasn't been shown."""
        tip = next((tip for tip in self._left if tip.when(rule)), None)
        if tip is None:
            return None
        self._left.remove(tip)
        return _note(tip.text(self._keys), "foreground")


def _same_run(last: Seen[Event], record: Seen[Event]) -> bool:
    return last.by == "player" and bool(last.event and record.event and last.event.is_like(record.event))


def _note(text: Message, ink: str) -> Note:
    return Note(Message("Guide"), [[(text, ink)]], "green")
