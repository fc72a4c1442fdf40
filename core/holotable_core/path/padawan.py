"""A sensible player of A Jedi's Path."""

from holotable_core.engine.events import Event
from holotable_core.engine.steps import Choice
from holotable_core.path.events import SkillChosen
from holotable_core.path.rules.encounters import ChooseWay
from holotable_core.path.state import PathState


def padawan(view: PathState, choice: Choice) -> Event:
    return max(choice.options, key=lambda option: _worth(view, option))


def _worth(view: PathState, option: Event) -> float:
    if isinstance(view.rule, ChooseWay) and isinstance(option, SkillChosen):
        return view.rule.attempt(view, option).chance
    return 0
