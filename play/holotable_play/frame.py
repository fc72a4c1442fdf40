"""What a front end draws: a scene, with the pick that is being made and the move that is arriving."""

from bisect import bisect_right
from typing import Any, NamedTuple, Self

from msgspec.structs import astuple, replace

from holotable_core.engine.events import Event, Throw
from holotable_core.engine.rules import RollOff
from holotable_core.engine.state import Viewers
from holotable_play.scene import Scene, V, scene_at
from holotable_play.selection import Selection
from holotable_replays.playback.timeline import Timeline


class Motion(NamedTuple):
    """An event that is already in the log, on its way to the table. `progress` runs from 0 to 1."""

    event: Event
    progress: float


class Frame(Scene[V], frozen=True):
    """During a motion, everything else is as it was before that event."""

    selection: Selection | None = None
    motion: Motion | None = None
    replay: bool = False

    @classmethod
    def of(cls, scene: Scene[V], **more: Any) -> Self:
        return cls(*astuple(scene), **more)

    @property
    def thrown(self) -> tuple[Throw | None, float]:
        """The roll or spin to show, and how far it has come."""
        if self.motion and isinstance(self.motion.event, Throw):
            return self.motion.event, self.motion.progress
        return self.throw, 1.0

    @property
    def throws(self) -> dict[int, int]:
        rule = self.view.rule
        return (
            {} if self.motion and isinstance(rule, RollOff) and rule.seat == rule.seats[0] else super().throws
        )


def past_frame(timeline: Timeline, position: int, viewers: Viewers) -> Frame[Any]:
    """The table of a past game."""
    story = timeline.story(viewers)
    told = story[: bisect_right(story, position, key=lambda passage: passage.position)]
    scene = scene_at(timeline.state_at(position).view(viewers), timeline.seen(viewers), position, told)
    return Frame.of(replace(scene, seat=viewers[0] if len(viewers) == 1 else None))
