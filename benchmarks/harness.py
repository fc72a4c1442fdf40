"""Lets the scripts here borrow the tests' harness, as in `from harness.terminal import Terminal`."""

from pathlib import Path

__path__ = [str(Path(__file__).parents[1] / "tests" / "harness")]
