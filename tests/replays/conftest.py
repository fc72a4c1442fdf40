import sys

import pytest

from holotable_replays import workers


@pytest.fixture
def several_cores(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 3)


@pytest.fixture(params=["fork", "spawn"])
def start_method(request, monkeypatch, several_cores):
    """Workers are spawned on macOS and Windows, and beside a thread."""
    if request.param == "fork" and sys.platform != "linux":
        pytest.skip("Only Linux forks.")
    threads = 1 if request.param == "fork" else 2
    monkeypatch.setattr(workers.threading, "active_count", lambda: threads)
