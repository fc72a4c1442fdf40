"""A game as a guest follows it: by the same rules, with no seed, and with others' secrets face down."""

from holotable_core.engine.errors import IllegalMoveError
from holotable_core.engine.events import Event, Started
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.shared_dice import SharedDice
from holotable_core.engine.state import Viewers
from holotable_core.engine.steps import Chance, Choice
from holotable_core.engine.table import Table


class _UnknownDice(SharedDice):
    """Without the seed, a draw may be any of its outcomes. Which it had to be is checked at the end."""

    def outcome(self, chance: Chance) -> Event | None:
        return None

    def allows(self, chance: Chance, event: Event) -> bool:
        return not self.awaited and chance.can_give(event)


class GuestTable(Table):
    """It decides nothing. It checks what the host reports, as far as these viewers can."""

    source: SharedDice

    def __init__(self, game: Game, started: Started, viewers: Viewers) -> None:
        super().__init__(game, started)
        self.source = _UnknownDice(started)
        self._viewers = viewers

    def follow(self, event: Event | None) -> None:
        """The next record's event, or None for a secret. After `IllegalMoveError` the table is useless."""
        if event is None:
            self._follow_a_secret()
        elif self.is_abandoned:
            self.check(event)
        elif not event.seen_by(self._viewers) or not self.state.turn_up(event):
            raise IllegalMoveError(self.state.rule.sentence, self._expected(), str(event))
        else:
            self.step = self.state.step()
            self.play(event)

    def _follow_a_secret(self) -> None:
        step, example = self.step, None
        if isinstance(step, Choice):
            example = step.options[0]
        elif isinstance(step, Chance) and not self.source.awaited:
            example = step.kind(step.seat, step.among[0])
        if example is None or example.seen_by(self._viewers):
            raise IllegalMoveError(self.state.rule.sentence, self._expected(), Message("a hidden move"))
        self.state.turn_up(stand_in := self.state.face_down())
        self._advance("player" if isinstance(step, Choice) else "chance", stand_in)
