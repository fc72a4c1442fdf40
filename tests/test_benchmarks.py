"""The benchmarks are too slow to run here, but a rename in the source must not break them unseen."""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "benchmarks"


def test_every_benchmark_that_needs_no_extra_library_can_be_imported():
    names = [path.stem for path in FOLDER.glob("*.py") if "import numpy" not in path.read_text("utf-8")]
    command = [sys.executable, "-c", f"import {', '.join(names)}"]
    result = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")
