import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

import holotable_core
from holotable_core import BOTS, SetupError, Tally, new_table, play_match
from holotable_core.bots.playout import FUTURES, Playouts, Prospect
from holotable_core.bots.search import hint
from holotable_core.defi import DEFI
from holotable_core.defi.events import CardPlayed
from holotable_core.engine.events import Player
from tests.core.defi.scenes import Scene

both_games = pytest.mark.parametrize("game", ["defi", "path"])


@pytest.fixture(autouse=True)
def quick_thinking(monkeypatch):
    monkeypatch.setattr("holotable_core.bots.search.STEPS", 0)


def test_the_same_seed_gives_the_same_games_whatever_the_hash_seed():
    script = """if True:
        from holotable_core import BOTS, new_table
        from holotable_core.bots import search
        search.STEPS = 300
        for game, options in (("defi", {"battles": 2}), ("path", {})):
            table = new_table(game, ["A", "B", "C"], seed="hoth", options=options)
            table.run(list(BOTS.values()))
            print(ascii(table.history[1:]))
    """
    first, second = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert first == second
    assert first.count(b"Ended") == 2


def test_only_imagined_games_use_the_random_module():
    users = [
        path.name
        for path in Path(holotable_core.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if (isinstance(node, ast.ImportFrom) and node.module == "random")
        or (isinstance(node, ast.Import) and any(alias.name == "random" for alias in node.names))
    ]
    assert sorted(users) == ["daily_deal.py", "playout.py"]


@both_games
def test_a_game_with_hints_has_the_same_events_as_one_without(game):
    hints = []

    def curious(turn):
        if len(hints) < 12:
            hints.append(hint(table.turn()))
        return BOTS["random"](turn)

    plain, table = [new_table(game, ["Ana", "Ben"], seed="hoth") for _ in range(2)]
    plain.run([BOTS["random"]] * 2)
    table.run([curious] * 2)
    assert len(hints) == 12
    assert table.history == plain.history


@both_games
def test_a_hint_is_the_masters_move_with_the_best_first(game):
    table = new_table(game, ["Ana", "Ben"], seed="hoth")
    table.run()
    ratings = hint(table.turn())
    chances = [rating.chance for rating in ratings]
    assert ratings[0].event == BOTS["master"](table.turn())
    assert {rating.event for rating in ratings} == set(table.turn().options)
    assert chances == sorted(chances, reverse=True)
    assert 0 <= chances[-1] <= chances[0] <= 1


def test_the_master_sees_past_the_trick(monkeypatch):
    """The padawan saves its 9 for later, where only a 2 is left to catch."""
    monkeypatch.setattr("holotable_core.bots.search.STEPS", 5_000)
    state = Scene("0 2 3 9", "0 3 8 2").muster().trick("2 3").trick("8").state
    state.known[1] += ("2",)
    turn = holotable_core.Turn(DEFI, state.view, state.step(), lambda *_: 0.5, 0)
    assert BOTS["padawan"](turn) == CardPlayed(0, "3")
    assert [(rating.event.card, rating.chance) for rating in hint(turn)] == [("9", 1), ("3", 0)]


def test_a_large_collection_gets_a_short_list():
    players = [Player(name, collection=DEFI.pack.deck * 3) for name in ("Ana", "Ben")]
    table = new_table("defi", players, seed="hoth")
    table.run()
    while len(table.turn().options) < 30:
        table.play(BOTS["padawan"](table.turn()))
    assert len(hint(table.turn())) == 12


def test_imagined_dice_are_fair():
    numbers = Playouts(DEFI, 1).dice()["any source", 1]
    assert sorted(int(number * 6) for number in numbers) == sorted([*range(6)] * (FUTURES // 6))


def test_the_padawan_beats_random_play():
    assert play_match("defi", [BOTS["padawan"], BOTS["random"]], 300).interval(0)[0] > 0.65


def test_seats_rotate_while_wins_follow_the_list():
    seats = []

    def spy(turn):
        seats.append(turn.seat)
        return BOTS["padawan"](turn)

    tally = play_match("defi", [BOTS["random"], BOTS["random"], spy], 90)
    assert list(dict.fromkeys(seats)) == [2, 1, 0]
    assert sum(tally.wins) == tally.games == 90
    assert tally.wins[2] > max(tally.wins[:2])


def test_a_match_needs_a_game():
    with pytest.raises(SetupError, match="at least one"):
        play_match("defi", [BOTS["random"]] * 2, 0)


@pytest.mark.parametrize(("wins", "interval"), [(50, (0.4038, 0.5962)), (0, (0, 0.037)), (100, (0.963, 1))])
def test_intervals_are_wilsons(wins, interval):
    assert Tally(100, 0, (wins, 100 - wins)).interval(0) == pytest.approx(interval, abs=1e-4)


@both_games
def test_a_recalled_playout_is_the_one_that_would_be_played(game):
    table = new_table(game, ["Ana", "Ben"], seed="hoth")
    table.run([BOTS["random"]] * 2)
    state = table.state_at(len(table.in_effect) - 6)
    playouts, afresh = Playouts(table.game, 0), Playouts(table.game, 0)
    prospect, dice = Prospect(playouts, state), playouts.dice()
    for future in range(FUTURES):
        assert prospect.chances(dice, future) == afresh.play(state.clone(), dice, future)[0]
    assert playouts.steps < afresh.steps


def test_the_example_in_the_docs_runs_and_prints_what_it_says(capsys):
    page = (Path(__file__).parents[3] / "docs" / "reference" / "python-api.md").read_text(encoding="utf-8")
    exec(page.split("```python\n")[-1].split("```")[0], {})
    assert f"```text\n{capsys.readouterr().out}```" in page


def test_a_farsighted_playout_goes_on_through_some_turns_before_it_is_judged():
    table = new_table("path", ["Ana", "Ben"], seed="hoth")
    turns = []
    for farsighted in (False, True):
        playouts, state = Playouts(table.game, 0, farsighted=farsighted), table.state.clone()
        playouts.play(state, playouts.dice(), 0)
        turns.append(state.turn)
    assert turns == [0, table.game.foresight.turns // 2]
