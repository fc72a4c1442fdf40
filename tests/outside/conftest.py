"""These tests know only the command, its screen in a pseudo-terminal, and its files."""

import json
import subprocess
from contextlib import ExitStack

import pytest

pytest.importorskip("termios")
from tests.harness.terminal import HOLOTABLE, Terminal


@pytest.fixture
def start(tmp_path):
    """Opens `holotable` in a terminal, and waits for some text."""
    with ExitStack() as stack:

        def start(*arguments, until="Quit", through=(), size=(80, 24), **variables):
            call = [*through, *HOLOTABLE, *map(str, arguments)]
            terminal = Terminal(*call, size=size, cwd=tmp_path, HOME=str(tmp_path), **variables)
            stack.enter_context(terminal).wait_for(until)
            return terminal

        yield start


@pytest.fixture
def ask(tmp_path):
    """What a command prints with --json."""

    def ask(*arguments):
        return json.loads(subprocess.check_output([*HOLOTABLE, *arguments, "--json"], cwd=tmp_path))

    return ask
