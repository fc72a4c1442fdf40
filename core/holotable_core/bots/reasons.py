"""Why a move is a mistake. A game offers reasons, and one is given only if it accounts for most of the gap.

To test a reason, both moves are played out again on a table where it doesn't hold.
"""

from collections.abc import Callable
from itertools import islice
from math import log
from typing import NamedTuple

from holotable_core.bots.moves import Move
from holotable_core.bots.playout import Playouts, never
from holotable_core.bots.search import compare
from holotable_core.engine.game import Game, Reason
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_core.engine.state import View

STEPS = 120_000
"""The most thinking that goes into the test of one reason."""

NO_SHORT_REASON = Message("There is no short reason. The better move just wins more often when played out.")

_MOST_TESTS = 4
_SLIM = 0.01  # A smaller chance counts as this.
_DECIDED, _OPEN = 0.03, 0.1  # Chances.


class Finding(NamedTuple):
    """A move with its `chance` of winning, and another that is better by `loss`."""

    played: Move
    better: Move
    chance: float
    loss: float
    noise: float = 0  # The standard error of the loss.
    reason: Message = NO_MESSAGE  # Until it is `explained`.

    @property
    def gap(self) -> float:
        """In log-odds, so that it doesn't seem to close merely because a change makes the game one-sided."""
        return _log_odds(self.chance + self.loss) - _log_odds(self.chance)

    def is_closed_in(self, changed: "Finding") -> bool:
        """Whether over half of the gap has gone, and not because the change alone has decided the game."""
        low, high = sorted([changed.chance, changed.chance + changed.loss])
        now_lost = high < _DECIDED and self.chance > _OPEN
        now_won = low > 1 - _DECIDED and self.chance + self.loss < 1 - _OPEN
        return max(0, changed.gap) < self.gap / 2 and not (now_lost or now_won)


def measured(
    playouts: Playouts,
    view: View,
    played: Move,
    better: Move,
    steps: int,
    is_settled: Callable[[float, float], bool] | None = None,
) -> Finding:
    steps *= 1 + playouts.foresight.turns // 2  # Longer playouts need more.
    own, best = compare(playouts, view, [played, better], steps, is_settled)
    return Finding(played, better, own.chance, best.chance - own.chance, best.noise)


def weighed(game: Game, view: View, played: Move, better: Move, cancelled: Callable[[], bool]) -> Finding:
    return measured(Playouts(game, seed=1, farsighted=True, cancelled=cancelled), view, played, better, STEPS)


def explained(game: Game, view: View, finding: Finding, cancelled: Callable[[], bool] = never) -> Finding:
    reason = main_reason(game, view, finding, cancelled)
    return finding._replace(reason=reason.sentence if reason else NO_SHORT_REASON)


def main_reason(
    game: Game, view: View, finding: Finding, cancelled: Callable[[], bool] = never
) -> Reason | None:
    """The first whose removal closes over half of the gap, by more than the noise."""

    def is_settled(lead: float, noise: float) -> bool:
        return lead + 3 * noise < finding.loss / 2 or lead - noise > finding.loss / 2

    for reason in islice(game.why_better(view, finding.played, finding.better), _MOST_TESTS):
        if reason.without is None:
            return reason
        playouts = Playouts(game, seed=2, farsighted=True, cancelled=cancelled)
        left = measured(playouts, reason.without, finding.played, finding.better, STEPS, is_settled)
        if finding.is_closed_in(left._replace(loss=left.loss + left.noise)):
            return reason
    return None


def _log_odds(chance: float) -> float:
    chance = min(1 - _SLIM, max(_SLIM, chance))
    return log(chance / (1 - chance))
