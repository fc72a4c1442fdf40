"""Fitting what a person typed to a struct. msgspec stops at the first mistake; this finds them all."""

import re
from decimal import Decimal
from typing import Any

from msgspec import inspect as types

from holotable_core.engine.errors import Problem
from holotable_core.engine.messages import either, listed
from holotable_core.engine.text import nearest, normalized, printable, quoted
from holotable_saves.errors import Reading

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:\.0{1,2}|(?:\.[0-9]{1,20})?e[+-]?[0-9]{1,3})?")
_ABSENT = object()
_NAMELESS = "\N{OBJECT REPLACEMENT CHARACTER}"


class Validator:
    """A wrong value gets a stand-in, so that the checks of the whole can still run."""

    def __init__(self) -> None:
        self._stood_in: set[str] = set()  # The places that hold a stand-in.
        self.whole = True  # False once a list or a table is lost, for which nothing can stand in.

    def read(self, value: Any, kind: types.Type, place: str = "") -> Reading[Any]:
        if isinstance(kind, types.UnionType):  # TOML has no null, so the other kind is meant.
            kind = kind.types[0]
        if isinstance(kind, types.StructType) and isinstance(value, dict):
            return (yield from self._struct(value, kind, place))
        if isinstance(kind, types.DictType) and isinstance(value, dict):
            return (yield from self._table(value, kind, place))
        if isinstance(kind, types.VarTupleType) and isinstance(value, list):
            return (yield from self._list(value, kind, place))
        if (plain := _plain(value, kind)) is not None:
            return plain
        mistake = "it is missing. Add" if value is _ABSENT else f"it can't be {_shown(value)}. Make it"
        yield Problem(place, f"{mistake} {_wanted(kind)}.")
        self._stood_in.add(place)
        self.whole &= not isinstance(kind, types.StructType | types.VarTupleType)
        return _stand_in(value, kind, place)

    def caused(self, problem: Problem) -> bool:
        """Whether a problem of the whole is only about a stand-in."""
        return problem.place in self._stood_in or _NAMELESS in str(problem)

    def _struct(self, typed: dict[str, Any], kind: types.StructType, place: str) -> Reading[Any]:
        given = yield from _by_key(typed, [field.name for field in kind.fields], place)
        values = {}
        for field in kind.fields:
            if field.required or field.name in given:
                value = given.get(field.name, _ABSENT)
                values[field.name] = yield from self.read(value, field.type, _within(place, field.name))
        return kind.cls(**values)

    def _table(self, typed: dict[str, Any], kind: types.DictType, place: str) -> Reading[dict[str, Any]]:
        if isinstance(kind.key_type, types.LiteralType):
            typed = yield from _by_key(typed, list(map(str, kind.key_type.values)), place)
        values = {}
        for key, value in typed.items():
            if _plain(key, kind.key_type) is None:
                yield Problem(place, f"a key can't be {quoted(key)}. Make it {_wanted(kind.key_type)}.")
            else:
                values[key] = yield from self.read(value, kind.value_type, _within(place, quoted(key)))
        return values

    def _list(self, typed: list[Any], kind: types.VarTupleType, place: str) -> Reading[tuple[Any, ...]]:
        if len(typed) < (kind.min_length or 0):
            yield Problem(place, f"the list has {len(typed)}. Give it at least {kind.min_length}.")
            self.whole &= bool(typed)
        elif kind.max_length is not None and len(typed) > kind.max_length:
            yield Problem(place, f"the list has {len(typed):,}. Keep {kind.max_length} at most.")
            self.whole, typed = False, typed[: kind.max_length]
        values = []
        for number, value in enumerate(typed, 1):
            name = value.get("name", value.get("title")) if isinstance(value, dict) else None
            label = quoted(name) if isinstance(name, str) and name else number
            values.append((yield from self.read(value, kind.item_type, f"{place.removesuffix('s')} {label}")))
        return tuple(values)


def keyword(text: str) -> str:
    """A key or a fixed word, whatever its case, accents and separators."""
    return re.sub(r"[ _-]+", "_", normalized(text))


def whole_number(text: str) -> int | None:
    """`3`, `3.0`, `3,0` or `3E+00`. Not `3,000`, which may be thousands."""
    if not _NUMBER.fullmatch(text := normalized(text).replace(",", ".")):
        return None
    number = Decimal(text)
    return int(number) if number == int(number) else None


def _by_key(typed: dict[str, Any], known: list[str], place: str) -> Reading[dict[str, Any]]:
    """Values by their right keys. A misspelt key counts as what was meant, so one slip is one problem."""
    spelled = {keyword(key): key for key in known}
    given: dict[str, Any] = {}
    strangers = []
    for key, value in typed.items():
        if (right := spelled.get(keyword(key))) is None:
            strangers.append(key)
        elif right in given:
            yield Problem(_within(place, right), "it is there twice, spelled in two ways. Remove one.")
        else:
            given[right] = value
    for key in strangers:
        advice = f"Remove it; the keys here are {listed(known)}."
        if meant := nearest(key, [each for each in known if each not in given]) or nearest(key, known, 0.7):
            given.setdefault(meant, typed[key])
            advice = f'Did you mean "{meant}"?'
        yield Problem(place or "top of the file", f"there is no key {quoted(key)}. {advice}")
    return given


def _plain(value: Any, kind: types.Type) -> int | str | None:
    """A number, a word or a text that fits its kind."""
    if isinstance(kind, types.BoolType) and type(value) in (bool, str):
        return {"true": True, "false": False}.get(normalized(str(value)))
    if isinstance(kind, types.IntType) and type(value) in (int, float, str):
        number = value if type(value) is int else whole_number(str(value))
        return number if number in _numbers(kind) else None
    if isinstance(kind, types.LiteralType) and type(value) is str:
        return {keyword(str(word)): str(word) for word in kind.values}.get(keyword(value))
    if isinstance(kind, types.StrType) and type(value) is str:
        text = value.strip()
        return (
            text if text and len(text) <= (kind.max_length or len(text)) and printable(text) == text else None
        )
    return None


def _numbers(kind: types.IntType) -> range:
    assert kind.ge is not None, "every number that a person types has its limits"
    assert kind.le is not None
    return range(kind.ge, kind.le + 1)


def _wanted(kind: types.Type) -> str:
    match kind:
        case types.BoolType():
            return "true or false"
        case types.IntType():
            return f"a whole number from {kind.ge} to {kind.le}"
        case types.LiteralType():
            return either([f'"{word}"' for word in kind.values])
        case types.StrType():
            length = f", of 1 to {kind.max_length} characters" if kind.max_length else ""
            return f"one line of text in quotes{length}"
        case types.VarTupleType(item_type=types.StructType()):
            return "blocks headed in [[double brackets]]"
        case types.VarTupleType():
            return "a list in [square brackets]"
        case _:
            return "a table, as in { key = value }"


def _shown(value: Any) -> str:
    match value:
        case str():
            return quoted(value)
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return "so large"
        case list() | dict():
            return "a list" if isinstance(value, list) else "a table"
        case _:
            return str(value)


def _stand_in(value: Any, kind: types.Type, place: str) -> Any:
    match kind:
        case types.IntType():
            return kind.ge
        case types.LiteralType():
            return kind.values[0]
        case types.StrType():
            return value if isinstance(value, str) and value.strip() else _NAMELESS + place
        case types.DictType():
            return {}
        case _:
            return None


def _within(place: str, part: str) -> str:
    return f"{place}, {part}" if place else part
