"""Play or test Holotable from a checkout, with nothing installed but Python 3.11 or later.

python3 run.py [COMMAND ...]    play, or run any holotable command
python3 run.py test [ARGS ...]  run the tests; ARGS go to pytest
python3 run.py check            run ruff, mypy and import-linter
python3 run.py translate [CODE] update the catalogues of translations, or start one

The first call makes a virtual environment in .venv, beside this file.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CHECKS = (
    ["-m", "ruff", "check", "."],
    ["-m", "ruff", "format", "--check", "."],
    ["-m", "mypy"],
    ["-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
)


def install(extra: str) -> None:
    """Make sure that .venv holds the project, as it now stands, and `extra`."""
    # An editable install remembers its folder and compiles the catalogues, so a change to either repeats it.
    inputs = [ROOT / "pyproject.toml", *sorted([*ROOT.glob("core/**/*.po"), *ROOT.glob("tui/**/*.po")])]
    wanted = hashlib.sha256(b"".join(map(Path.read_bytes, inputs)) + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'play'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up in .venv. This happens once and takes about a minute.", file=sys.stderr)
    if not PYTHON.exists() or not any(VENV.glob("installed-*")):
        step([sys.executable, "-m", "venv", "--clear", str(VENV)], "Install Python's venv module")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step([*pip, "--editable", f".[{extra}]" if extra else "."], "Check the network")
    stamp.write_text(wanted)


def step(command: list[str], advice: str) -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit(f"The set-up failed, for the reason above. {advice}, then run this again.")


def play(arguments: list[str]) -> int:
    command = [str(PYTHON), "-m", "holotable", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the game itself
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if sys.hexversion < 0x030B0000:
        sys.exit(f"Holotable needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("test")
        workers = str(min(8, os.cpu_count() or 1) + 1)  # Some tests spend their time waiting for a terminal.
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", workers, *arguments[1:]], cwd=ROOT)
    if arguments[:1] == ["translate"]:
        install("test")
        return subprocess.call([str(PYTHON), "translations.py", *arguments[1:]], cwd=ROOT)
    if arguments == ["check"]:
        install("checks")
        return max(subprocess.call([str(PYTHON), *check], cwd=ROOT) for check in CHECKS)
    install("")
    return play(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
