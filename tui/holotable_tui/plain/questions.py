"""A prompt as lines of text, and a line as the answer to it."""

import re
from collections.abc import Iterator, Sequence

from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_play.host.protocol import RefusedError
from holotable_play.scene import Advice, Prompt
from holotable_play.seat.actions import Pick
from holotable_play.words.phrases import with_key
from holotable_tui.plain.commands import UNCOVER

NOTHING_TO_CHOOSE = Message("There is nothing to choose now. Type ? for the commands.")


def question(prompt: Prompt) -> Iterator[Message]:
    """All but its last line."""
    if not prompt.is_choice:
        return
    yield prompt.sentence
    for index, option in enumerate(prompt.options):
        if prompt.picked.count(index) < option.most:
            times = prompt.default.count(index) * prompt.is_suggestion
            line = Message("{number}. {option}", number=option.number, option=option.facts)
            yield sentences(line, plural("Suggested.", "Suggested {count} times.", times) if times else None)


def instruction(prompt: Prompt) -> Message:
    """The last."""
    if prompt.kind == "cover":
        return sentences(prompt.sentence, Message("Type {key} when the others look away.", key=UNCOVER))
    if not prompt.is_choice:
        return sentences(with_key(prompt, Message("Enter")), prompt.detail)
    numbers, lacking = _numbers(prompt, prompt.default), prompt.count - len(prompt.picked)
    if prompt.picked:
        return plural(
            "Type {count} more number, or press Enter for {numbers}.",
            "Type {count} more numbers, or press Enter for {numbers}.",
            lacking,
            numbers=numbers,
        )
    if lacking > 1 and any(option.most > 1 for option in prompt.options):
        return Message(
            "Type {count} numbers with spaces between, repeating any, or press Enter for {numbers}.",
            count=lacking,
            numbers=numbers,
        )
    return plural(
        "Type a number, or press Enter for {numbers}.",
        "Type {count} numbers with spaces between, or press Enter for {numbers}.",
        lacking,
        numbers=numbers,
    )


def advice_lines(advice: Advice, prompt: Prompt) -> Iterator[Message]:
    numbers = _numbers(prompt, advice.options)
    if advice.kind == "doubt":
        yield sentences(
            Message("The tutor would pick {numbers}.", numbers=numbers), advice.best, *advice.others
        )
        yield advice.reason
        yield Message("Type another answer, or press Enter to keep your move.")
        return
    yield sentences(Message("The master would pick {numbers}.", numbers=numbers), advice.best, advice.reason)
    if advice.others:
        yield Message("Next best: {moves}.", moves=advice.others)
    yield instruction(prompt)


def answer(prompt: Prompt, line: str) -> Pick:
    """A word that is no option's number stands for one that doesn't exist, which the seat refuses."""
    if prompt.kind == "cover" or (line and prompt.kind in ("roll", "spin")):
        raise RefusedError(NOTHING_TO_CHOOSE)
    indexes = {str(option.number): index for index, option in enumerate(prompt.options)}
    words = re.findall(r"[^ ,;]+", line) or [line] * bool(line)
    return Pick(prompt.id, tuple([indexes.get(word.removesuffix(".").lstrip("0"), -1) for word in words]))


def _numbers(prompt: Prompt, indexes: Sequence[int]) -> Message:
    return listed([str(prompt.options[index].number) for index in sorted(indexes)])
