"""A game at one moment: its whole `State`, or a `View` with the secrets taken out.

Neither is a subclass of the other, so passing a state where a view belongs is a type error.
"""

from collections.abc import Sequence
from typing import Self, TypeVar

from msgspec import Struct

from holotable_core.engine.chance import Random
from holotable_core.engine.events import AnyThrow, Event
from holotable_core.engine.pack import Pack
from holotable_core.engine.rules import Rule
from holotable_core.engine.steps import Step

T = TypeVar("T")

Viewers = tuple[int, ...]
"""The seats whose secrets may be shown. With none, it is a spectator who looks."""


class Position(Struct, kw_only=True):
    """What a state and a view have in common. Code that reads no secret can take either."""

    names: tuple[str, ...]
    rule: Rule
    pack: Pack
    throws: tuple[AnyThrow, ...] = ()  # The latest round of a roll-off.

    def narrowed(self, options: Sequence[Event], random: Random) -> Self:
        """For search: without the bulk that can't bear on these options, if the game can have any."""
        return self


class View(Position, kw_only=True):
    """What some seats may know of a game. Clients, stories and bots get nothing else."""

    def sample(self, random: Random) -> "State":
        """A whole state that this could be the view of."""
        raise NotImplementedError

    def search_share(self) -> float:
        """The share of its usual steps that a search gets, so that a large pack isn't far slower."""
        return 1


class State(Position, kw_only=True):
    """All of a game, secrets included. Only `apply` changes it."""

    def clone(self) -> Self:
        raise NotImplementedError

    def view(self, viewers: Viewers) -> View:
        """The one place where secrets are taken out."""
        raise NotImplementedError

    def kept(self, seat: int) -> tuple[str, ...]:
        """The cards that a seat takes home, in a game that can be played for keeps."""
        return ()

    def face_down(self) -> Event:
        """For a guest's state, which lacks other seats' secrets: a stand-in for the one that is due."""
        raise NotImplementedError

    def turn_up(self, event: Event) -> bool:
        """For a guest's state: put what the event names in a stand-in's place. False if it can't be so."""
        return True

    def step(self) -> Step:
        return self.rule.step(self)

    def apply(self, event: Event) -> None:
        """Trusts the event. `Table.play` is the way in for one that isn't known to be legal."""
        self.rule = self.rule.apply(self, event)


def unshared(value: T) -> T:
    """A deep copy, for code that isn't ours. A view, for one, shares its pack with the game."""
    import pickle  # Slow to import, and most commands copy nothing.

    copy: T = pickle.loads(pickle.dumps(value))  # Several times as fast as deepcopy.
    return copy
