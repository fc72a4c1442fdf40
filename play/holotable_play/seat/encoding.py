"""Scenes and actions as JSON, for a front end that is not in this process."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from holotable_core.engine.messages import Message
from holotable_core.engine.story import Passage
from holotable_core.language.translation import translated
from holotable_play.host.protocol import RefusedError
from holotable_play.scene import Scene
from holotable_play.seat.actions import Action


class SceneEncoder:
    """For one reader. Only the first scene has the pack, and each has the story from `story_start` on."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._told: Sequence[Passage] | None = None

    def encode(self, scene: Scene[Any]) -> bytes:
        start = min(len(self._told or ()), len(scene.story))
        while self._told and start and self._told[start - 1] is not scene.story[start - 1]:
            start -= 1
        view = scene.view if self._told is None else msgspec.structs.replace(scene.view, pack=None)
        self._told, news = scene.story, replace(scene, view=view, story=scene.story[start:])
        return msgspec.json.encode({**vars(news), "story_start": start}, enc_hook=self._plain)

    def _plain(self, value: Message | range | type) -> object:
        if isinstance(value, Message):
            return str.__str__(translated(value, self._language))
        return [*value] if isinstance(value, range) else value.__name__


def decode_action(data: bytes | str) -> Action:
    """Raises `RefusedError`."""
    try:
        action: Action = msgspec.json.decode(data, type=Action)
    except (ValueError, RecursionError):
        raise RefusedError(Message("It was not a valid message.")) from None
    return action
