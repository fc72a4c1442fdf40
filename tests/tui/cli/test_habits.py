"""What every command does alike: help, completion, failures, and other people's text."""

import errno
import os
import re
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click
import pytest

from holotable_saves.library import saved_games
from holotable_tui.cli.root import holotable
from tests.games import played, saved, written

unix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's pipes, locales and file names")


def commands(command=holotable, words=()):
    yield words, command
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), (*words, name))


COMMANDS = dict(commands())
NAMES = ("[/]", "[b]Zoé :smile:", "李小龍", "[@click=app.quit]")


def check_call(line):
    """Raises unless the command and its flags exist."""
    words = shlex.split(line)[1:]
    command = COMMANDS[max((key for key in COMMANDS if tuple(words[: len(key)]) == key), key=len)]
    flags = {flag for parameter in command.params for flag in parameter.opts + parameter.secondary_opts}
    assert {word for word in words if word.startswith("--")} <= flags | {"--help"}, line
    assert not isinstance(command, click.Group) or all(word.startswith("--") for word in words), line


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_every_command_has_help_with_examples_that_exist(run, words):
    result = run(*words, "--help")
    assert result.status == 0
    examples = result.out.split("Examples:\n")[1].splitlines()
    assert any(line.split()[1:][: len(words)] == list(words) for line in examples)
    for line in examples:
        check_call(line)


def test_the_docs_name_every_command_and_flag_and_no_other():
    docs = Path(__file__).parents[3] / "docs"
    page = (docs / "commands.md").read_text(encoding="utf-8")
    for words, command in COMMANDS.items():
        assert " ".join(["holotable", *words]) in page
        for option in command.params:
            assert not isinstance(option, click.Option) or option.opts[0] in page
    text = "".join(each.read_text(encoding="utf-8") for each in docs.glob("*.md"))
    for line in re.findall(r"^holotable .*", text, re.MULTILINE):
        check_call(re.sub(r"[\[\]|]|\.\.\.|#.*", " ", line))


def test_version(run):
    assert run("--version") == (0, f"holotable {version('holotable')}\n", "")


@pytest.mark.parametrize(("typed", "meant"), [("lsit", "holotable list"), ("defi", "holotable play defi")])
def test_a_mistyped_command_gets_the_one_that_was_meant(run, typed, meant):
    result = run(typed)
    assert result.status == 2
    assert meant in result.err


def test_the_shell_completes_commands_games_speeds_options_and_saves(run, monkeypatch):
    def offered(line):
        monkeypatch.setenv("_HOLOTABLE_COMPLETE", "bash_complete")
        monkeypatch.setenv("COMP_WORDS", f"holotable {line}")
        monkeypatch.setenv("COMP_CWORD", str(line.count(" ") + 1))
        return [each.removeprefix("plain,") for each in run().out.split()]

    save = saved(played()).stem
    assert offered("re") == ["resume", "replay", "review"]
    assert offered("play ") == offered("pack export ") == ["defi", "path"]
    assert offered("play defi --speed in") == offered("resume nothing --speed in") == ["instant"]
    assert offered("play defi --option ties=e") == ["ties=everyone"]
    assert offered(f"show {save[:3]}") == offered(f"audit {save[:3]}") == [save]
    assert offered("replay stolen") == ["stolen-trick"]
    assert offered("show ./") == ["file,./"]


def test_no_command_without_a_screen_imports_textual(tmp_path):
    path = saved(played(), 2)
    calls = [
        *(
            ["--help"],
            ["list"],
            ["stats"],
            ["rules", "defi"],
            ["pack", "export", "path"],
            ["play", "defi"],
            [],
        ),
        *([command, str(path)] for command in ("show", "audit", "import", "review", "resume", "replay")),
        ["export", str(path), "--format", "html", "-o", "-"],
        ["sim", "defi", "--players", "bot:random,bot:random", "--games", "1"],
    ]
    script = f"""
import sys
from holotable_tui.cli.root import holotable
statuses = [holotable(call, standalone_mode=False) or 0 for call in {calls!r}]
print("", statuses.count(0), [name for name in sys.modules if name.startswith("textual")], end="")
"""
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", script], capture_output=True, cwd=tmp_path)
    assert done.stdout.endswith(b" 10 []"), done.stderr


@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize("command", ["list", "show", "audit", "review", "stats"])
def test_names_show_as_typed(run, monkeypatch, command, terminal):
    monkeypatch.setenv("COLUMNS", "200")
    path = saved(played(players=NAMES))
    result = run(command, *[path] * (command not in ("list", "stats")), terminal=terminal)
    assert all(name in result.shown for name in NAMES)
    assert ("\x1b" in result.out) == terminal


@pytest.mark.parametrize("encoding", ["ascii", "latin-1"])
def test_a_pipe_gets_utf8_and_a_narrow_terminal_gets_escapes(run, encoding):
    path = saved(played(players=("Zoe", "李小龍")))
    assert "李小龍" in run("show", path, encoding=encoding).out
    assert "李小龍" in run("show", "李小龍", encoding=encoding).err
    assert run("list", "--json", encoding=encoding).json[0]["players"][1] == "李小龍"
    assert "\\u674e" in run("stats", terminal=True, encoding=encoding).out


@unix
def test_names_work_in_the_c_locale(process, tmp_path):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    path = saved(played(players=("Zoé", "李小龍")))
    shown = process("show", "zoé vs 李", **locale)
    assert (shown.status, shown.err) == (0, "")
    assert "李小龍" in shown.out
    assert process("list", "--json", **locale).json[0]["path"] == str(path)
    assert "needs a terminal" in process("play", "defi", "--players", "Zoé,李小龍", **locale).err


@unix
@pytest.mark.parametrize("terminal", [False, True])
def test_no_control_code_in_a_file_or_its_name_is_printed(run, home, terminal):
    name = "a\x1b]0;x\x07\x9b\u202e" + os.fsdecode(b"\xff")
    good = written(home / "games" / f"{name}.jsonl", played())
    bad = good.with_stem(f"bad{name}")
    bad.write_bytes(
        good.read_bytes().splitlines()[0] + b'\n{"by":"rules","event":{"type":"\\u001b]0;x\\u0007"}}\n'
    )
    (home / "titles").mkdir()
    (home / "titles" / f"{name}.txt").write_text("\x1b]0;x\x07")
    calls = [("list",), ("list", "--json"), ("stats",), ("audit", home), ("audit", home, "--json"), (name,)]
    calls += [(command, file) for command in ("show", "audit", "import", "resume") for file in (good, bad)]
    calls += [("list", name), ("list", f"--{name}"), ("export", good, "--format", "md", "-o", f"{name}.md")]
    for call in calls:
        shown = run(*call, terminal=terminal).shown
        assert shown
        assert shown.replace("\n", "").isprintable(), call


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (KeyboardInterrupt(), 130, "Stopped"),
        (PermissionError(errno.EACCES, "Permission denied", "games"), 2, "games: permission denied"),
    ],
)
def test_an_interruption_or_a_refusal_is_no_traceback(run, monkeypatch, error, status, words):
    def fail(*_):
        raise error

    monkeypatch.setattr(saved_games, "log_files", fail)
    result = run("list")
    assert result.status == status
    assert words in result.err


@unix
@pytest.mark.parametrize("call", [("rules", "defi"), ("--help",)])
def test_a_closed_pipe_ends_the_command_quietly(process, call):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        assert process(*call, stdout=closed, PYTHONUNBUFFERED="") == (141, "", "")


@unix
def test_a_full_disk_under_standard_output_is_named(process):
    with Path("/dev/full").open("wb") as full:
        result = process("pack", "export", "defi", stdout=full, PYTHONUNBUFFERED="")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "no space left" in result.err
