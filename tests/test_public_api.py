"""What programs may rely on. Entries are only ever added here: to change one is to break a promise."""

import inspect
import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name

import click
import pytest

import holotable_core
from holotable_tui.cli.root import holotable

NAMES = {
    "holotable_core": "BOTS Bot Event HolotableError IllegalMoveError PackError SetupError Table Tally Turn "
    "new_table play_match",
    "holotable_saves": "FileError Log read_log read_pack",
    "holotable_replays": "Report audit",
}
SIGNATURES = {
    "holotable_core:new_table": "(game, players, *, seed, options=None, pack=None, take_backs=None)",
    "holotable_core:play_match": "(game, bots, games, *, seed='holotable', options=None, pack=None)",
    "holotable_core:Table.run": "(self, bots=())",
    "holotable_core:Table.play": "(self, event, claimed=None)",
    "holotable_core:Table.due": "(self)",
    "holotable_core:Table.turn": "(self, *, detached=False)",
    "holotable_core:Table.view": "(self, *seats)",
    "holotable_core:Turn.random": "(self)",
    "holotable_core:Tally.share": "(self, player)",
    "holotable_core:Tally.interval": "(self, player)",
    "holotable_saves:read_log": "(path)",
    "holotable_saves:read_pack": "(path, game=None)",
    "holotable_saves:Log.fold": "(self, *, reveal=False)",
    "holotable_replays:audit": "(path)",
    "holotable_replays:Report.verdict": "(self)",
}
ATTRIBUTES = {
    "holotable_core:Turn": "seat options view",
    "holotable_core:Tally": "games events wins",
    "holotable_replays:Report": "path ok finished records line problem expected found game players winner "
    "fingerprint built_in_pack own_cards seed_chosen take_backs draws reseeds parent torn dice typed_throws",
}
FLAGS = {
    "play": "--players --seed --option --pack --collection --album --take-backs --speed --dice --plain "
    "--rival",
    "album": "--json --history",
    "swap": "--with --accept --give --take --pack",
    "order": "--variation --pack",
    "resume": "--speed --seat --plain",
    "list": "--json",
    "replay": "--at --seat --reveal",
    "show": "--reveal",
    "audit": "--json --reveal --album",
    "review": "--reveal --json",
    "stats": "--json",
    "export": "--format --output --reveal --separator",
    "import": "",
    "sim": "--players --games --seed --option --pack --out --jobs --json",
    "pack": "",
    "rules": "",
}


@pytest.mark.parametrize("package", NAMES)
def test_names(package):
    module = import_module(package)
    assert sorted(module.__all__) == sorted(NAMES[package].split())
    assert all(hasattr(module, name) for name in module.__all__)


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    signature = inspect.signature(resolve_name(name))
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    assert str(inspect.Signature(bare)) == SIGNATURES[name]


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_attributes(name):
    assert set(ATTRIBUTES[name].split()) <= set(dir(resolve_name(name)))


def test_a_table_can_be_driven_by_hand():
    table = holotable_core.new_table("defi", ["Ana", "Ben"], seed="hoth")
    while table.winner is None:
        table.play(table.due() or table.turn().options[0])
    by, event = table.history[-1]
    assert (by, event.winner) == ("rules", table.winner)
    assert table.view(0).names == ("Ana", "Ben")
    assert set(holotable_core.BOTS) >= {"random", "padawan", "master"}


@pytest.mark.parametrize("name", FLAGS)
def test_commands_and_flags(name):
    command = holotable.get_command(click.Context(holotable), name)
    assert {"--lang", *FLAGS[name].split()} <= {
        flag for parameter in command.params for flag in parameter.opts
    }


def test_flags_before_the_command():
    assert {"--lang", "--version"} <= {flag for parameter in holotable.params for flag in parameter.opts}


def test_the_api_needs_no_screen():
    code = f"import sys, {', '.join(NAMES)}; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
