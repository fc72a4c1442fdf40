"""How the rivals play. Each is the padawan with a habit, and like any bot it sees only its own view."""

from collections.abc import Callable, Mapping
from typing import Any

from holotable_core.defi.events import CardPlayed, Enlisted, SizeChosen
from holotable_core.defi.padawan import padawan
from holotable_core.defi.state import DefiView
from holotable_core.engine.events import Event
from holotable_core.engine.steps import Choice
from holotable_core.engine.turn import Bot, Turn, borrow

Habit = Callable[[DefiView, Any], Any]
"""Ranks an option. The highest is taken, and the padawan chooses among equals."""


def with_habits(habits: Mapping[type[Event], Habit]) -> Bot:
    def choose(turn: Turn) -> Event:
        _, view, choice = borrow(turn)
        assert isinstance(view, DefiView)
        if habit := habits.get(type(choice.options[0])):
            ranks = [habit(view, option) for option in choice.options]
            best = max(ranks)
            liked = [each for each, rank in zip(choice.options, ranks, strict=True) if rank == best]
            choice = Choice(choice.seat, liked)
        return padawan(view, choice)

    return choose


def _most_points(view: DefiView, option: Enlisted | CardPlayed) -> int:
    return view.pack.cards[option.card].bn


def _is_no_treasure(view: DefiView, option: Enlisted) -> bool:
    return _most_points(view, option) < 0.85 * view.pack.most_points


def _most_force(view: DefiView, option: Enlisted | CardPlayed) -> int:
    return view.force[option.card]


def _has_a_die(view: DefiView, option: Enlisted | CardPlayed) -> bool:
    return view.pack.cards[option.card].die


def _largest(view: DefiView, option: SizeChosen) -> int:
    return option.cards


def _smallest(view: DefiView, option: SizeChosen) -> int:
    return -option.cards


def _wins_the_trick(view: DefiView, option: CardPlayed) -> bool:
    is_leading = bool(view.taken or not view.trick)
    return not is_leading and view.force[option.card] > view.mark(option.seat)


show_off = with_habits({Enlisted: _most_points, CardPlayed: _most_points})
charger = with_habits({SizeChosen: _largest, CardPlayed: _most_force})
gambler = with_habits({Enlisted: _has_a_die, CardPlayed: _has_a_die})
hoarder = with_habits({SizeChosen: _smallest, Enlisted: _is_no_treasure})
grabber = with_habits({CardPlayed: _wins_the_trick})
