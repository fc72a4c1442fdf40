"""Fuzzing what each side decodes, and what it then does with it."""

import json
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Raw

from holotable_core import HolotableError
from holotable_core.engine.steps import Choice
from holotable_core.games import GAMES
from holotable_play.host.commands import events_for
from holotable_play.host.protocol import Choose, HandOver, MakeThrow, TakeBack
from holotable_play.network import messages
from holotable_play.network.addresses import Address
from holotable_play.network.guest_side.game_copy import GameCopy
from holotable_play.network.guest_side.journal import Journal
from holotable_play.network.invitation import Invitation
from holotable_play.network.messages import Begun, GarbageError, Records, Welcome, decode, encode
from tests.remote import SharedGame

ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    10**30,
    1.5,
    "",
    "x",
    "\x1b[2J",
    "{0}",
    "f" * 64,
    "x" * 9_999,
    [],
    [[]],
    {},
]


def mutated(message, random):
    """With one value anywhere in it replaced, or removed."""
    tree = json.loads(encode(message))

    def places(node):
        for key in range(len(node)) if isinstance(node, list) else node:
            yield node, key
            if isinstance(node[key], list | dict):
                yield from places(node[key])

    node, key = random.choice(everywhere := list(places(tree)))
    if random.random() < 0.1:
        del node[key]
    else:
        other, other_key = random.choice(everywhere)
        node[key] = json.loads(json.dumps(random.choice([random.choice(ODD), other[other_key]])))
    return json.dumps(tree)


@cache
def kinds(game):
    first = [messages.Version, messages.Hello, messages.Claim, Welcome | messages.Farewell]
    return [*first, messages.from_guest(GAMES[game]), messages.from_host(GAMES[game])]


_TYPES = "hello claim links say checked again choose throw welcome company begun records said refused log"
_KEYS = "type protocol token n first links events text seats started records speaker content names seat"
_JSON = st.recursive(
    st.sampled_from(ODD[:-3]) | st.sampled_from(_TYPES.split()) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_KEYS.split()), inner),
    max_leaves=8,
)


@settings(max_examples=200)
@given(st.binary() | st.text(st.characters()) | _JSON.map(json.dumps), st.sampled_from(list(GAMES)))
def test_any_bytes_are_a_message_or_garbage(data, game):
    for kind in kinds(game):
        with suppress(GarbageError):
            message = decode(data, kind)
            assert decode(encode(message), kind) == message


@pytest.mark.parametrize("game", GAMES)
def test_deep_nesting_is_garbage(game):
    for kind in kinds(game):
        with pytest.raises(GarbageError):
            decode('{"type":"begun","records":1,"started":' + "[" * 100_000, kind)


@pytest.mark.parametrize("name", GAMES)
def test_a_mangled_command_is_garbage_or_refused_or_legal(name):
    game, random, outcomes = SharedGame(name), Random(0), set()
    table, kind = game.table, messages.from_guest(GAMES[name])
    while table.winner is None and len(table.history) < 150:
        n = table.latest
        commands = [MakeThrow(n), TakeBack(n), HandOver(n, "random")]
        commands += [Choose(n, tuple(table.step.options[:2]))] * 3 if isinstance(table.step, Choice) else []
        for command in commands:
            try:
                events = events_for(
                    table, random.choice([None, 1, 2]), decode(mutated(command, random), kind)
                )
            except (GarbageError, HolotableError) as error:
                outcomes.add(type(error).__name__)
            else:
                trial = table.copy()
                outcomes.update(trial.play(event) and "legal" for event in events)
        table.play(game.next_event())
    assert outcomes == {"GarbageError", "RefusedError", "legal"}


@pytest.mark.parametrize("name", GAMES)
async def test_a_mangled_game_from_the_host_is_refused_or_can_be_shown(name, monkeypatch):
    monkeypatch.setattr(Journal, "add", lambda *_: None)
    table = SharedGame(name).play(lambda table: len(table.history) > 70)
    started, kind, random, outcomes = table.started, messages.from_host(table.game), Random(0), set()
    welcome = Welcome(1, "0" * 12, name, started.names, 0, None, started.commitment, "playing")
    journal = Journal.create(Invitation(Address("127.0.0.1"), "0" * 32, "0" * 32), welcome)
    begun = Begun(Raw(messages.seedless(table)), 1)
    records = Records(1, tuple(messages.as_sent(table, n, None) for n in range(1, len(table.history))))
    for attempt in range(240):
        game_copy, spoils_the_start = GameCopy(journal, print), attempt % 3 == 0
        try:
            await game_copy.begin(decode(mutated(begun, random), Begun) if spoils_the_start else begun)
            connection = game_copy.connect(None)
            sent = decode(encode(records) if spoils_the_start else mutated(records, random), kind)
            await game_copy.follow(sent)
        except (GarbageError, HolotableError) as error:
            outcomes.add(type(error).__name__)
        else:
            outcomes.add("shown")
            assert connection.updater.everything().n == game_copy.table.latest
    assert outcomes == {"GarbageError", "CheatError", "RemoteError", "shown"}
