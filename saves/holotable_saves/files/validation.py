"""Fitting what a person typed to a struct. msgspec stops at the first mistake; this finds them all."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from msgspec import inspect as types

from holotable_core.engine.errors import Problem
from holotable_core.engine.messages import Argument, Message, either, listed, sentences
from holotable_core.engine.text import nearest, normalized, printable, quoted
from holotable_saves.errors import Reading

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:\.0{1,2}|(?:\.[0-9]{1,20})?e[+-]?[0-9]{1,3})?")
_ABSENT = object()
# What one item of a list is called, by the list's key.
_ITEMS = {
    "fighters": Message("fighter"),
    "planets": Message("planet"),
    "stages": Message("stage"),
    "lanes": Message("lane"),
    "spaces": Message("space"),
    "lessons": Message("lesson"),
    "missions": Message("mission"),
    "ways": Message("way"),
    "masters": Message("master"),
    "lightsabers": Message("lightsaber"),
}

_Place = tuple[str, ...]  # The keys and items that lead to a value.


class Validator:
    """A wrong value gets a placeholder, so that the checks of the whole can still run."""

    def __init__(self) -> None:
        self._places: set[Message] = set()  # Those that have a placeholder.
        self._names: set[str] = set()  # Placeholders for missing names.
        self.whole = True  # False once a list or a table is lost, since nothing can take its place.

    def read(self, value: Any, kind: types.Type, place: _Place = ()) -> Reading[Any]:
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
        if value is _ABSENT:
            advice = Message("it is missing. Add {wanted}.", wanted=_wanted(kind))
        else:
            advice = Message(
                "it can't be {value}. Make it {wanted}.", value=_shown(value), wanted=_wanted(kind)
            )
        yield Problem(where := _named(place), advice)
        self._places.add(where)
        self.whole &= not isinstance(kind, types.StructType | types.VarTupleType)
        return self._placeholder(value, kind)

    def caused(self, problem: Problem) -> bool:
        """Whether a problem of the whole is only about a placeholder."""
        return problem.place in self._places or not self._names.isdisjoint(_arguments(problem.message))

    def _struct(self, typed: dict[str, Any], kind: types.StructType, place: _Place) -> Reading[Any]:
        given = yield from _by_key(typed, [field.name for field in kind.fields], place)
        values = {}
        for field in kind.fields:
            if field.required or field.name in given:
                value = given.get(field.name, _ABSENT)
                values[field.name] = yield from self.read(value, field.type, (*place, field.name))
        return kind.cls(**values)

    def _table(self, typed: dict[str, Any], kind: types.DictType, place: _Place) -> Reading[dict[str, Any]]:
        if isinstance(kind.key_type, types.LiteralType):
            typed = yield from _by_key(typed, list(map(str, kind.key_type.values)), place)
        values = {}
        for key, value in typed.items():
            if _plain(key, kind.key_type) is None:
                advice = Message(
                    "a key can't be {key}. Make it {wanted}.", key=quoted(key), wanted=_wanted(kind.key_type)
                )
                yield Problem(_named(place), advice)
            else:
                values[key] = yield from self.read(value, kind.value_type, (*place, quoted(key)))
        return values

    def _list(self, typed: list[Any], kind: types.VarTupleType, place: _Place) -> Reading[tuple[Any, ...]]:
        size, least, most = len(typed), kind.min_length or 0, kind.max_length
        if size < least:
            advice = Message("the list has {size}. Give it at least {least}.", size=size, least=least)
            yield Problem(_named(place), advice)
            self.whole &= bool(typed)
        elif most is not None and size > most:
            advice = Message("the list has {size:,}. Keep {most} at most.", size=size, most=most)
            yield Problem(_named(place), advice)
            self.whole, typed = False, typed[:most]
        values, noun = [], _ITEMS.get(place[-1], place[-1])
        for number, value in enumerate(typed, 1):
            name = value.get("name", value.get("title")) if isinstance(value, dict) else None
            item = quoted(name) if isinstance(name, str) and name else number
            step = Message("{kind} {item}", kind=noun, item=item)
            values.append((yield from self.read(value, kind.item_type, (*place[:-1], step))))
        return tuple(values)

    def _placeholder(self, value: Any, kind: types.Type) -> Any:
        match kind:
            case types.IntType():
                return kind.ge
            case types.LiteralType():
                return kind.values[0]
            case types.StrType() if isinstance(value, str) and value.strip():
                return value
            case types.StrType():
                name = f"\N{OBJECT REPLACEMENT CHARACTER}{len(self._names)}"
                self._names.add(name)
                return name
            case types.DictType():
                return {}
            case _:
                return None


def keyword(text: str) -> str:
    """A key or a fixed word, whatever its case, accents and separators."""
    return re.sub(r"[ _-]+", "_", normalized(text))


def whole_number(text: str) -> int | None:
    """`3`, `3.0`, `3,0` or `3E+00`. Not `3,000`, which may be thousands."""
    if not _NUMBER.fullmatch(text := normalized(text).replace(",", ".")):
        return None
    number = Decimal(text)
    return int(number) if number == int(number) else None


def whole_numbers(numbers: range) -> Message:
    return Message("a whole number from {least} to {most}", least=numbers[0], most=numbers[-1])


def _by_key(typed: dict[str, Any], known: list[str], place: _Place) -> Reading[dict[str, Any]]:
    """Values by their right keys. A misspelt key counts as what was meant, so one typo is one problem."""
    by_keyword = {keyword(key): key for key in known}
    given: dict[str, Any] = {}
    unknown = []
    for key, value in typed.items():
        if (right := by_keyword.get(keyword(key))) is None:
            unknown.append(key)
        elif right in given:
            advice = Message("it appears twice, spelled in two ways. Remove one.")
            yield Problem(_named((*place, right)), advice)
        else:
            given[right] = value
    for key in unknown:
        advice = Message("Remove it; the keys here are {keys}.", keys=listed(known))
        if meant := nearest(key, [each for each in known if each not in given]) or nearest(key, known, 0.7):
            given.setdefault(meant, typed[key])
            advice = Message("Did you mean {name}?", name=quoted(meant))
        yield Problem(_named(place), sentences(Message("there is no key {key}.", key=quoted(key)), advice))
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
        return text if 0 < len(text) <= (kind.max_length or len(text)) and printable(text) == text else None
    return None


def _numbers(kind: types.IntType) -> range:
    assert kind.ge is not None, "every number that a person types has its limits"
    assert kind.le is not None
    return range(kind.ge, kind.le + 1)


def _wanted(kind: types.Type) -> Message:
    match kind:
        case types.BoolType():
            return Message("true or false")
        case types.IntType():
            return whole_numbers(_numbers(kind))
        case types.LiteralType():
            return either([quoted(str(word)) for word in kind.values])
        case types.StrType(max_length=int(most)):
            return Message("one line of text in quotes, of 1 to {most} characters", most=most)
        case types.StrType():
            return Message("one line of text in quotes")
        case types.VarTupleType(item_type=types.StructType()):
            return Message("blocks with headings in [[double brackets]]")
        case types.VarTupleType():
            return Message("a list in [square brackets]")
        case _:
            # Translators: the slots are a pair of braces.
            return Message("a table, as in {open} key = value {close}", open="{", close="}")


def _shown(value: Any) -> str:
    match value:
        case str():
            return quoted(value)
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return Message("such a large number")
        case list():
            return Message("a list")
        case dict():
            return Message("a table")
        case _:
            return str(value)


def _named(place: _Place) -> Message:
    return Message("{steps}", steps=place) if place else Message("top of the file")


def _arguments(value: Argument) -> Iterator[Argument]:
    """All that fills a message's slots, however deep."""
    if isinstance(value, Message | tuple):
        for each in value.arguments.values() if isinstance(value, Message) else value:
            yield from _arguments(each)
    else:
        yield value
