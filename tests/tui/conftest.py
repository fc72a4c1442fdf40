import pytest
from textual.css.stylesheet import Stylesheet

from holotable_core.bots import search
from holotable_replays.analysis import costs

_PARSED = {}


@pytest.fixture(params=["defi", "path"])
def game(request):
    return request.param


@pytest.fixture(autouse=True)
def _all_colours(monkeypatch):
    """What is drawn must not depend on the terminal that runs the tests."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")


@pytest.fixture(autouse=True)
def _no_question_of_a_name(monkeypatch):
    """The tests of that question turn it on again."""
    monkeypatch.setattr("holotable_tui.screens.home.home.HomeScreen.has_asked_for_a_name", True)


@pytest.fixture(autouse=True)
def _styles_are_parsed_once(monkeypatch):
    """Textual would parse the same sheets again for each app, in a tenth of these tests' time."""

    parse = Stylesheet._parse_rules

    def remembered(sheet, *source, **how):
        key = (*source, *how.values(), *sheet._variables.items())
        if key not in _PARSED:
            _PARSED[key] = parse(sheet, *source, **how)
        return _PARSED[key]

    monkeypatch.setattr(Stylesheet, "_parse_rules", remembered)


@pytest.fixture(autouse=True)
def _quick_thinking(monkeypatch):
    """These tests are about what is shown, and not how well it is judged."""
    monkeypatch.setattr(costs, "STEPS", 30_000)
    monkeypatch.setattr(costs, "_STEPS_A_RECORD", 1)
    monkeypatch.setattr(search, "STEPS", 3_000)
