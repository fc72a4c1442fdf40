"""Putting the host's questions to a person, and checking what they pick."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from holotable_core.bots.moves import completed
from holotable_core.bots.playout import any_state
from holotable_core.engine.events import Event, Rolled
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, plural, verbatim
from holotable_core.engine.state import View
from holotable_core.engine.story import Passage
from holotable_play.host.protocol import RefusedError, ThrowQuestion
from holotable_play.scene import Option, Prompt
from holotable_play.words.game_words import GameWords


def choice_prompt(
    words: GameWords, view: View, events: Sequence[Event], hints: bool, is_collector: bool = False
) -> Prompt:
    """With hints its default is what the padawan would do, and without them the game's own."""
    seat, count = view.rule.seat, view.rule.choices_in_run(view)
    order, kind = words.order(view, count)
    sentence = Message("{player}, {order}", player=view.names[seat], order=order)
    options = tuple(words.options(view, events, is_collector))
    prompt = Prompt("", kind, seat, sentence, options=options, count=count, is_suggestion=hints)
    return with_picks(words.game, view, prompt, ())


def with_picks(game: Game, view: View, prompt: Prompt, picked: tuple[int, ...]) -> Prompt:
    """The same choice, with these picked so far and a default for the rest."""
    choose = game.padawan if prompt.is_suggestion else game.default_choice
    move = completed(any_state(view), prompt.events(picked), choose)
    return replace(prompt, picked=picked, default=prompt.indexes(move[len(picked) :]))


def throw_prompt(words: GameWords, view: Any, question: ThrowQuestion) -> Prompt:
    """A real throw has no default, so that an empty answer never invents one."""
    seat, name, is_a_roll = question.seat, view.names[question.seat], question.kind is Rolled
    detail, chance = words.throw(view)
    if question.typed:
        sentence = (
            Message("Roll the die for {player}, and type the result.", player=name)
            if is_a_roll
            else Message("Spin the spinner for {player}, and type the result.", player=name)
        )
        faces = [Option(question.kind(seat, face), face, verbatim(str(face))) for face in question.kind.faces]
        return Prompt("", "real_throw", seat, sentence, detail, options=tuple(faces))
    order = Message("roll the die.") if is_a_roll else Message("spin the spinner.")
    sentence = Message("{player}, {order}", player=name, order=order)
    option = Option(None, 1, Message("Roll") if is_a_roll else Message("Spin"), chance=chance)
    return Prompt(
        "", "roll" if is_a_roll else "spin", seat, sentence, detail, options=(option,), default=(0,)
    )


def cover_prompt(view: View, choice: Prompt) -> Prompt:
    """It stands in for a choice, and only `ToggleCover` answers it."""
    sentence = Message("{player}, it is your turn.", player=view.names[choice.seat])
    return Prompt(
        "cover", "cover", choice.seat, sentence, Message("Lift the cover when the others look away.")
    )


def pause_prompt(seat: int, story: Sequence[Passage]) -> Prompt:
    option = Option(None, 1, Message("Go on"))
    return Prompt("", "pause", seat, story[-1].line.text, options=(option,), default=(0,))


def checked_picks(prompt: Prompt, options: tuple[int, ...]) -> tuple[int, ...]:
    """All that is picked once these are, or else the default. Raises `RefusedError`."""
    options, lacking = options or prompt.default, prompt.count - len(prompt.picked)
    if not options or not all(0 <= index < len(prompt.options) for index in options):
        least, most = prompt.options[0].number, prompt.options[-1].number
        if most - least > 1 and len(prompt.options) == 2:
            raise RefusedError(Message("The numbers here are {least} and {most}.", least=least, most=most))
        raise RefusedError(Message("The numbers here go from {least} to {most}.", least=least, most=most))
    if len(options) > lacking:
        raise RefusedError(plural("Give one number at most.", "Give {count} numbers at most.", lacking))
    picked = prompt.picked + options
    for index in options:
        if picked.count(index) > (option := prompt.options[index]).most:
            raise RefusedError(
                plural(
                    "Number {number} can be picked only once.",
                    "Number {number} can be picked only {count} times.",
                    option.most,
                    number=option.number,
                )
            )
    return picked
