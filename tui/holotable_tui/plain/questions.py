"""The host's questions in words, and reading a line as the answer to one."""

import re
from dataclasses import replace
from typing import Any

from holotable_core.bots.moves import Move
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Event, Rolled
from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_play.host.protocol import Choose, Command, MakeThrow, ThrowQuestion
from holotable_tui.table.advice import suggested_places
from holotable_tui.table.game_ui import GameUI
from holotable_tui.table.scene import Scene, Selection


class WrongAnswerError(HolotableError):
    """A line that answers nothing. The question stays as it was."""


class PlainChoice:
    """Numbered options. Where several are wanted, they can be picked over several lines."""

    def __init__(self, ui: GameUI, scene: Scene[Any], selection: Selection, n: int) -> None:
        self.selection, self.scene = selection, replace(scene, selection=selection)
        self._ui, self._n = ui, n
        self.picked: list[int] = []
        self.doubted: Move = ()  # The move that the tutor has just warned against.

    def lines(self) -> list[Message]:
        view, suggested = self.scene.view, [] if self.selection.neutral else self._suggested()
        order = self._ui.prompt(self.scene)[0]
        lines = [Message("{player}, {order}", player=view.names[self.selection.seat], order=order)]
        for place, option in enumerate(self.selection.options):
            if self.picked.count(place) < self.selection.most(place):
                line = Message(
                    "{number}. {option}", number=place + 1, option=self._ui.plain.option(view, option)
                )
                lines.append(sentences(line, _suggestion(suggested.count(place))))
        return [*lines, self.instruction()]

    def instruction(self) -> Message:
        numbers = listed([str(place + 1) for place in sorted(self._suggested())])
        if self.doubted and not self.picked:
            return Message("Type another answer, or press Enter to keep your move.")
        if self.picked:
            return plural(
                "Type {count} more number, or press Enter for {numbers}.",
                "Type {count} more numbers, or press Enter for {numbers}.",
                self._lacking,
                numbers=numbers,
            )
        if self.selection.stock:
            return Message(
                "Type {count} numbers with spaces between, repeating any, or press Enter for {numbers}.",
                count=self._lacking,
                numbers=numbers,
            )
        return plural(
            "Type a number, or press Enter for {numbers}.",
            "Type {count} numbers with spaces between, or press Enter for {numbers}.",
            self._lacking,
            numbers=numbers,
        )

    def answer(self, line: str) -> Choose[Event] | None:
        """None while more are wanted."""
        if self.doubted and not (line or self.picked):
            return Choose(self._n, self.doubted)
        self.picked += self._places_in(line) if line else self._suggested()
        if self._lacking:
            return None
        return Choose(self._n, tuple([self.selection.options[place] for place in self.picked]))

    @property
    def _lacking(self) -> int:
        return (self.selection.wanted or 1) - len(self.picked)

    def _suggested(self) -> list[int]:
        return suggested_places(self._ui.game, self.scene.view, self.selection, self.picked)

    def _places_in(self, line: str) -> list[int]:
        numbers = _numbers_in(line, len(self.selection.options))
        places = [number - 1 for number in numbers]
        if len(places) > self._lacking:
            raise WrongAnswerError(
                plural("Give one number at most.", "Give {count} numbers at most.", self._lacking)
            )
        for place in places:
            if (self.picked + places).count(place) > (most := self.selection.most(place)):
                raise WrongAnswerError(
                    plural(
                        "Number {number} can be picked only once.",
                        "Number {number} can be picked only {count} times.",
                        most,
                        number=place + 1,
                    )
                )
        return places


def _suggestion(times: int) -> Message | None:
    return plural("Suggested.", "Suggested {count} times.", times) if times else None


class PlainThrow:
    """An empty line throws, except that with real dice the line is the result."""

    def __init__(self, ui: GameUI, scene: Scene[Any], question: ThrowQuestion, n: int) -> None:
        self.scene = replace(scene, throwing=True)
        self._ui, self._question, self._n = ui, question, n

    @property
    def is_typed(self) -> bool:
        return self._question.typed

    def lines(self) -> list[Message]:
        name, (order, detail) = self.scene.view.names[self._question.seat], self._ui.prompt(self.scene)
        if not self._question.typed:
            order = Message("{player}, {order}", player=name, order=order)
        elif self._question.kind is Rolled:
            order = Message("Roll the die for {player}, and type the result.", player=name)
        else:
            order = Message("Spin the spinner for {player}, and type the result.", player=name)
        return [sentences(order, detail)]

    def instruction(self) -> Message:
        return self.lines()[0]

    def answer(self, line: str) -> Command:
        if not self._question.typed:
            if line:
                raise WrongAnswerError(Message("There is nothing to choose now. Type ? for the commands."))
            return MakeThrow(self._n)
        most = self._question.kind.faces[-1]
        value, *others = _numbers_in(line, most)
        if others:
            raise WrongAnswerError(Message("Give only one number."))
        return MakeThrow(self._n, value)


def _numbers_in(line: str, most: int) -> list[int]:
    """At least one, each from 1 to `most`."""
    words = re.findall(r"[^ ,;]+", line)
    numbers = [
        int(word) for word in (each.removesuffix(".") for each in words) if word.isascii() and word.isdigit()
    ]
    if not numbers or len(numbers) < len(words) or not all(1 <= number <= most for number in numbers):
        raise WrongAnswerError(
            Message("The numbers here go from 1 to {most}. Type ? for the other commands.", most=most)
        )
    return numbers
