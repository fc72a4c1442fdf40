"""What the engine relies on, checked for every game, every number of players and every option."""

import inspect
import re
from copy import deepcopy
from functools import cache
from random import Random
from typing import NamedTuple, Union

import msgspec
import pytest

from holotable_core import BOTS, IllegalMoveError, Table, Turn
from holotable_core.bots.playout import Playouts
from holotable_core.bots.search import Budget, hint
from holotable_core.engine.events import Ended, Player
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.rules import BaseRule
from holotable_core.engine.setup import set_up
from holotable_core.engine.steps import Chance, Choice
from holotable_core.games import GAMES
from tests.third_game import KESSEL

ALL_GAMES = [*GAMES.values(), KESSEL]
LONGEST_REASON = 60  # It has to fit on the prompt's line.
SPOTS = 12  # A costly check looks at about this many positions of each game.


class Setup(NamedTuple):
    game: Game
    seats: int
    options: tuple

    def __str__(self):
        return "-".join([self.game.name, str(self.seats), *(f"{key}={value}" for key, value in self.options)])


def setups(game):
    """The defaults, and all options changed at once, at every size of table.

    Both ends of each option are also tried alone, at the smallest table and the largest.
    """
    ends = [
        (o.key, value) for o in game.options for value in (o.values[0], o.values[-1]) if value != o.default
    ]
    together = tuple((option.key, option.values[1]) for option in game.options)
    for options in dict.fromkeys([(), *((end,) for end in ends), together]):
        alone = len(options) == 1 and len(game.options) > 1
        for seats in (game.seats[0], game.seats[-1]) if alone else game.seats:
            yield Setup(game, seats, options)


every_game = pytest.mark.parametrize("game", ALL_GAMES, ids=lambda game: game.name)
every_setup = pytest.mark.parametrize("setup", [each for game in ALL_GAMES for each in setups(game)], ids=str)


def begin(setup, seed=""):
    players = [Player(f"Player {seat}") for seat in range(setup.seats)]
    return Table(setup.game, set_up(setup.game, players, f"{setup}{seed}", options=dict(setup.options)))


def finish(table):
    table.run([BOTS["random"]] * len(table.bots))
    return table


@cache
def finished(setup):
    return finish(begin(setup))


def events_of(table):
    return [event for _, event in table.history[1:]]


def positions(setup, spots=SPOTS):
    """A table that replays the game, here and there on the way, with the event that comes next."""
    table, events = begin(setup), events_of(finished(setup))
    chosen = set(Random(str(setup)).sample(range(len(events)), min(spots, len(events))))
    for index, event in enumerate(events):
        if index in chosen:
            yield table, event
        table.play(event)


def is_a_sentence(text):
    return isinstance(text, Message) and text.isprintable() and re.fullmatch(r"[A-Z0-9]\S* .+[.!]", text)


def possible(step):
    if isinstance(step, Chance):
        return [step.kind(step.seat, value) for value in step.among]
    return list(step.options) if isinstance(step, Choice) else [step.event]


@every_setup
def test_seeded_games_end_and_name_their_winner(setup):
    for seed, bot in enumerate(["random", "random", "padawan"]):
        table = begin(setup, seed)
        table.run([BOTS[bot]] * setup.seats)
        assert table.history[-1] == ("rules", Ended(table.winner))
        assert table.winner in range(setup.seats)


@every_setup
def test_the_fold_of_the_encoded_events_is_the_live_state(setup):
    live, normalized = finished(setup), begin(setup)
    decoder = msgspec.json.Decoder(Union[setup.game.events])  # noqa: UP007
    for by, event in live.history[1:]:
        normalized.play(decoder.decode(msgspec.json.encode(event)), by)
    assert normalized.state == live.state == live.state_at(len(live.in_effect) - 1)


@every_setup
def test_resuming_changes_nothing(setup):
    unbroken = finished(setup)
    plainest = setup.seats == setup.game.seats[0] and not setup.options
    for table, _ in positions(setup, spots=len(unbroken.history) if plainest else 3):
        resumed = Table(setup.game, table.started)
        for event in events_of(table):
            resumed.play(event)
        assert finish(resumed).history == unbroken.history


@every_setup
def test_an_illegal_event_changes_nothing(setup):
    one_of_each = {
        (type(event), getattr(event, "seat", 0) > 0): event for event in events_of(finished(setup))
    }
    for table, _ in positions(setup):
        before = table.copy()
        legal = table.step.options if isinstance(table.step, Choice) else [table.due()]
        for event in [*one_of_each.values(), *possible(table.step)[:3]]:
            if event not in legal:
                with pytest.raises(IllegalMoveError):
                    table.play(event)
        assert (table.state, table.history) == (before.state, before.history)
        assert table.source.draws == before.source.draws


@every_setup
def test_clones_views_and_samples_share_nothing_that_changes(setup):
    random = Random(0).random
    for table, _ in positions(setup, spots=2):
        state, view = table.state.clone(), table.view(0)
        shared = {id(table.started.pack): table.started.pack}
        frozen = deepcopy((state, view), shared)
        playouts = Playouts(setup.game, 0)
        for copy in (state.clone(), view.sample(random)):
            playouts.play(copy, playouts.dice(), 0)
        later = table.copy()
        seen = later.view(0)
        finish(later)
        assert (state, view) == frozen == (table.state, seen)


@every_setup
def test_a_sampled_state_fits_the_view_it_came_from(setup):
    random = Random(0).random
    for table, _ in positions(setup):
        for viewers in [(), (table.state.rule.seat,), (0, setup.seats - 1)]:
            view = table.view(*viewers)
            assert view.sample(random).view(viewers) == view
        if isinstance(step := table.step, Choice):
            assert table.view(step.seat).sample(random).step() == step


def twins(setup, seat):
    """Pairs of states that a seat can't tell apart: the real one, and one whose secret events differ."""
    random, events = Random(seat), events_of(finished(setup))[:200]
    secrets = [index for index, event in enumerate(events) if not event.seen_by((seat,))]
    for changed in random.sample(secrets, min(4, len(secrets))):
        real, twin = begin(setup).state, begin(setup).state
        for index, event in enumerate(events):
            allowed = possible(twin.step())
            if index == changed or event not in allowed:
                if event.seen_by((seat,)):
                    break
                twin.apply(random.choice([each for each in allowed if type(each) is type(event)]))
            else:
                twin.apply(event)
            real.apply(event)
            if real != twin:
                yield real, twin


@every_setup
def test_secrets_reach_no_view_hint_or_move(setup):
    pairs = hints = 0
    for seat in (0, setup.seats - 1):
        for real, twin in twins(setup, seat):
            pairs += 1
            assert real.view((seat,)) == twin.view((seat,))
            if real.rule.seat == seat and isinstance(step := real.step(), Choice):
                assert twin.step() == step
                # Search hands the padawan whole states.
                assert setup.game.padawan(real, step) == setup.game.padawan(twin, step)
                if (hints := hints + 1) % 20 == 1:
                    one, other = [
                        Turn(setup.game, state.view, step, lambda *_: 0.5, 0) for state in (real, twin)
                    ]
                    assert hint(one, Budget(0)) == hint(other, Budget(0))
    has_secrets = not all(event.seen_by(()) for event in events_of(finished(setup)))
    assert (pairs > 0) == has_secrets


@every_setup
def test_every_bot_takes_an_option_and_each_option_has_words(setup):
    game = setup.game
    for table, _ in positions(setup):
        if isinstance(table.step, Choice):
            turn = table.turn()
            assert BOTS["padawan"](turn) == game.padawan(table.state, turn.choice) in turn.options
            labels = {game.label(turn.view, option) for option in turn.options}
            assert len(labels) == len(turn.options)
            assert all(isinstance(label, Message) and label for label in labels)
            for option in turn.options:
                assert is_a_sentence(reason := game.reason(turn.view, option))
                assert len(reason) <= LONGEST_REASON


@every_setup
def test_every_event_that_is_seen_can_be_told(setup):
    lines = []
    for table, event in positions(setup, spots=60):
        after = table.state.clone()
        after.apply(event)
        for viewers in [(), (0,)]:
            if event.seen_by(viewers):
                lines.append(setup.game.tell(table.view(*viewers), event, after.view(viewers)))
    assert any(lines)
    for line in filter(None, lines):
        assert isinstance(line.text, Message)
        assert isinstance(line.chapter, Message)
        assert is_a_sentence(line.text) or (line.chapter and not line.text)
        assert not any("Player " in words for slot, words in line.text.parts() if not slot)


@every_setup
def test_a_judge_shares_out_one_win(setup):
    for table, _ in positions(setup):
        playouts = Playouts(setup.game, 0)
        chances, _ = playouts.play(table.state.clone(), playouts.dice(), 0)
        assert len(chances) == setup.seats
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)


@every_game
def test_every_rule_has_a_sentence_and_a_heading_on_the_rule_page(game):
    rules = [rule for rule in BaseRule.__subclasses__() if rule.__module__.startswith(f"{game.package}.")]
    assert rules
    assert all(inspect.getdoc(rule) != inspect.getdoc(BaseRule) for rule in rules)
    assert {rule.topic for rule in rules} | {"the_end"} <= {section.id for section in game.rule_sections()}


@every_game
def test_every_option_is_explained(game):
    for option in game.options:
        assert is_a_sentence(option.meaning)
        assert option.default in option.values


@every_game
def test_every_new_game_has_the_latest_format_and_spells_out_its_options(game):
    started = set_up(game, [Player("Ana"), Player("Ben")], "hoth")
    assert (started.format, started.options, started.hosted) == (3, game.default_options, False)


@every_game
def test_the_built_in_pack_is_valid_and_seats_a_full_table(game):
    assert list(game.pack.problems()) == []
    assert game.pack.largest_table(game.default_options) >= game.seats[-1]
