import pytest

from holotable_core.bots import search
from holotable_replays import review


@pytest.fixture(params=["defi", "path"])
def game(request):
    return request.param


@pytest.fixture(autouse=True)
def _quick_thinking(monkeypatch):
    """These tests are about what is shown, and not how well it is judged."""
    monkeypatch.setattr(review, "STEPS", 30_000)
    monkeypatch.setattr(review, "_STEPS_A_RECORD", 1)
    monkeypatch.setattr(search, "STEPS", 3_000)
