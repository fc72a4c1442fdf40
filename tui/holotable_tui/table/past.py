"""The table of a past game, at any position."""

from bisect import bisect_right
from dataclasses import replace
from typing import Any

from holotable_core.engine.state import Viewers
from holotable_play.scene import scene_at
from holotable_replays.playback.timeline import Timeline
from holotable_tui.table.frame import Frame


def past_scene(timeline: Timeline, position: int, viewers: Viewers) -> Frame[Any]:
    story = timeline.story(viewers)
    told = story[: bisect_right(story, position, key=lambda passage: passage.position)]
    scene = scene_at(timeline.state_at(position).view(viewers), timeline.seen(viewers), position, told)
    return Frame(**vars(replace(scene, seat=viewers[0] if len(viewers) == 1 else None)))
