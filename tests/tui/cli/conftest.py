import io
import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from holotable_replays.analysis import costs
from holotable_tui.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def shown(self):
        """Both streams, less the colours and the cursor moves of a progress bar."""
        return re.sub(r"\x1b\[(?:[\d;]*m|\?25[hl]|2K|1A)|\r", "", self.out + self.err)


class Stream(io.TextIOWrapper):
    def __init__(self, terminal, encoding, content=b""):
        super().__init__(io.BytesIO(content), encoding=encoding, newline="", write_through=True)
        self.terminal = terminal

    def isatty(self):
        return self.terminal


@pytest.fixture(params=["defi", "path"])
def game(request):
    return request.param


@pytest.fixture(autouse=True)
def _quick_review(monkeypatch):
    """These tests are about what a review prints, and not how well it judges."""
    monkeypatch.setattr(costs, "STEPS", 2_000)
    monkeypatch.setattr(costs, "_STEPS_A_RECORD", 1)
    monkeypatch.setattr("holotable_core.bots.hindsight.FUTURES", 1)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Calls `holotable` in this process, in a pipe unless told."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments, terminal=False, encoding="utf-8", typed=b""):
        streams = {name: Stream(terminal, encoding) for name in ("stdin", "stdout", "stderr")}
        streams["stdin"] = Stream(terminal, encoding, typed.encode() if isinstance(typed, str) else typed)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["holotable", *map(str, arguments)])
            for name, stream in streams.items():
                patch.setattr(sys, name, stream)
            with pytest.raises(SystemExit) as ended:
                main()
        out, err = (
            streams[name].buffer.getvalue().decode(encoding if terminal else "utf-8")
            for name in ("stdout", "stderr")
        )
        return Result(ended.value.code, out, err)

    return run


@pytest.fixture
def process(tmp_path):
    """Calls `python -m holotable` as a process of its own, with these variables set."""

    def process(*arguments, stdout=subprocess.PIPE, **variables):
        call = [sys.executable, "-m", "holotable", *map(str, arguments)]
        streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": subprocess.PIPE}
        done = subprocess.run(call, cwd=tmp_path, env=os.environ | variables, timeout=120, **streams)
        return Result(done.returncode, (done.stdout or b"").decode(), done.stderr.decode())

    return process


@pytest.fixture
def opened(monkeypatch):
    """Stands in for the screens, and keeps what each was opened with."""
    calls = []

    def screen(*arguments):
        calls.append(arguments)
        return 0

    launch = SimpleNamespace(open_home=screen, open_table=screen, open_replay=screen, open_calendar=screen)
    monkeypatch.setitem(sys.modules, "holotable_tui.launch", launch)
    return calls
