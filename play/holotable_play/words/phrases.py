"""Small pieces of wording. Unlike an f-string, they keep what is inside translatable."""

from collections import Counter
from collections.abc import Iterable

from holotable_core.engine.messages import Message, listed
from holotable_core.engine.pack import Pack
from holotable_play.scene import Prompt


def padded(text: str) -> Message:
    return Message(" {text} ", text=text)


def dotted(*parts: str | None) -> Message:
    """`a · b · c`. Empty parts are left out."""
    return Message("{parts: · }", parts=tuple(filter(None, parts)))


def percent(chance: float) -> Message:
    """Never rounded to a certainty that it isn't."""
    return Message("{chance:.0%}", chance=min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance)


def with_chance(move: Message, chance: float) -> Message:
    return Message("{move}: {chance} to win.", move=move, chance=percent(chance))


def with_copies(pack: Pack, card: str, copies: int) -> str:
    return (
        Message("{card} ×{copies}", card=pack.shown(card), copies=copies) if copies > 1 else pack.shown(card)
    )


def counted(pack: Pack, cards: Iterable[str]) -> Message:
    """`Yoda and Jawa ×2`."""
    return listed([with_copies(pack, card, copies) for card, copies in Counter(cards).items()])


def with_key(prompt: Prompt, key: str) -> Message:
    """Its sentence, for someone who throws by pressing a key."""
    orders = {"roll": Message("roll with {key}.", key=key), "spin": Message("spin with {key}.", key=key)}
    if order := orders.get(prompt.kind):
        return Message("{player}, {order}", player=prompt.sentence.arguments["player"], order=order)
    return prompt.sentence
