"""Updates as JSON, and back, to show that they are plain data and to search their bytes for secrets."""

from functools import cache
from typing import Any, Union, get_origin

import msgspec

from holotable_core.engine.events import HandedOver, Rolled, Spun, Throw
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Argument, Message
from holotable_core.engine.rules import BaseRule, Rule
from holotable_play.host.protocol import AnyUpdate, Update

_THROWS: dict[str, type[Throw]] = {"rolled": Rolled, "spun": Spun}


class _PlainMessage(msgspec.Struct, array_like=True, tag="message"):
    template: str
    plural: str | None
    arguments: "dict[str, str | int | float | _PlainMessage | _PlainList]"


class _PlainList(msgspec.Struct, array_like=True, tag="list"):
    items: "list[str | _PlainMessage]"


def encode(value: AnyUpdate) -> bytes:
    return msgspec.json.encode(value, enc_hook=_to_plain)


def decode_update(data: bytes, game: Game) -> AnyUpdate:
    """Raises `msgspec.DecodeError` if it is no update of this game."""
    update: AnyUpdate = _decoder(game).decode(data)
    return update


@cache
def _decoder(game: Game) -> msgspec.json.Decoder[Any]:
    packages = ("holotable_core.engine.", f"{game.package}.")
    rules: Any = Union[
        (*[rule for rule in BaseRule.__subclasses__() if rule.__module__.startswith(packages)],)
    ]
    events: Any = Union[(*game.events, HandedOver)]
    view: Any = game.view_type

    def from_plain(kind: Any, plain: Any) -> Any:
        if kind is Rule:
            return msgspec.convert(plain, rules, dec_hook=from_plain)
        if kind is Message:
            return _message(msgspec.convert(plain, _PlainMessage))
        if kind is range:
            return range(*msgspec.convert(plain, tuple[int, int]))
        if get_origin(kind) is type and plain in _THROWS:
            return _THROWS[plain]
        raise ValueError(f"Expected {kind}")

    return msgspec.json.Decoder(Update[view, events], dec_hook=from_plain)


def _to_plain(value: Any) -> Any:
    if isinstance(value, Message):
        arguments = value.arguments.items()
        plain: Any = {
            slot: _PlainList([*each]) if isinstance(each, tuple) else each for slot, each in arguments
        }
        return _PlainMessage(value.template, value.plural, plain)
    if isinstance(value, range):
        return value.start, value.stop
    return next(name for name, kind in _THROWS.items() if kind is value)


def _argument(plain: Any) -> Argument:
    if isinstance(plain, _PlainList):
        return tuple([each if isinstance(each, str) else _message(each) for each in plain.items])
    return _message(plain) if isinstance(plain, _PlainMessage) else plain


def _message(plain: _PlainMessage) -> Message:
    arguments = {slot: _argument(each) for slot, each in plain.arguments.items()}
    try:
        return Message(plain.template, plain.plural, **arguments)
    except KeyError as error:
        raise ValueError(f"A message lacks its argument {error}") from None
