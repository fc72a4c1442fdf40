"""A person's way through a choice on screen: the cursor, and what they have ticked so far."""

from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message
from holotable_play.scene import Prompt


class Selection:
    """It starts on the default. Where several options are `wanted`, they are ticked and sent together."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt, self.options = prompt, prompt.events(range(len(prompt.options)))
        self.wanted = 0 if prompt.kind == "one" else prompt.count
        self.is_a_lot = prompt.kind == "amounts"
        self.digits = "".join([str(option.number % 10) for option in prompt.options if option.number <= 10])
        self.hinted: tuple[int, ...] = ()
        self.highlight(prompt.default)
        # What is filled in without hints is nobody's choice, so a person ticks their own from the top.
        self.is_filled_in = prompt.kind == "several" and not prompt.is_suggestion
        if self.is_filled_in:
            self.cursor = 0

    def highlight(self, indexes: tuple[int, ...]) -> None:
        self.cursor, self.ticked = indexes[0], [*indexes] if self.wanted else []

    @property
    def highlighted(self) -> Event:
        return self.options[self.cursor]

    @property
    def answer(self) -> tuple[int, ...]:
        """Empty until as many are ticked as are wanted."""
        if not self.wanted:
            return (self.cursor,)
        return tuple(self.ticked) if len(self.ticked) == self.wanted else ()

    def digit(self, index: int) -> str:
        return self.digits[index : index + 1]

    def label(self, index: int, text: str) -> Message:
        """An option's text, with its key and the mark of a hint."""
        words = (self.digit(index), text, "◆" * (index in self.hinted))
        return Message("{words: }", words=tuple(filter(None, words)))

    def tick(self, index: int) -> None:
        """One more copy while there is room for it, and then none. In a full lot, it begins a new one."""
        if self.is_filled_in or (self.is_a_lot and self.answer):
            self.ticked, self.is_filled_in = [], False
        count, most = self.ticked.count(index), self.prompt.options[index].most
        if not count or (count < most and len(self.ticked) < self.wanted):
            self.ticked.append(index)
        elif not self.is_a_lot:
            self.ticked = [each for each in self.ticked if each != index]
        if not (self.is_a_lot or self.prompt.is_suggestion or 0 < self.ticked.count(index) < most):
            self.cursor = min(index + 1, len(self.options) - 1)

    def adjust(self, index: int, by: int) -> None:
        """One more or one fewer in a lot. In a full one, one more takes the place of another."""
        count = self.ticked.count(index)
        if by < 0 < count:
            self.ticked.remove(index)
        elif by > 0 and count < self.prompt.options[index].most:
            if self.answer:
                self.ticked.remove(max({*self.ticked} - {index}, key=self.ticked.count))
            self.ticked.append(index)
