"""Someone's own bot may do what it likes with its turn, and may bring as many cards as it likes."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from holotable_core import BOTS, IllegalMoveError, new_table
from holotable_core.defi import DEFI
from holotable_core.defi.events import Enlisted
from holotable_core.defi.state import without
from holotable_core.engine.events import Player
from holotable_core.games import GAMES

both_games = pytest.mark.parametrize("game", GAMES)


def wreck(thing, seen):
    """Empty or overwrite everything that can be reached by a public name."""
    if id(thing) in seen or isinstance(thing, str | int | float | range | None) or callable(thing):
        return
    seen[id(thing)] = thing
    if isinstance(thing, dict | list | tuple):
        parts = list(thing.values() if isinstance(thing, dict) else thing)
    else:
        names = [name for name in dir(thing) if not name.startswith("_")]
        parts = [getattr(thing, name) for name in names]
        for name in names:
            with suppress(AttributeError):
                setattr(thing, name, 99)
    for part in parts:
        wreck(part, seen)
    if isinstance(thing, dict | list):
        thing.clear()


def history(game, bot):
    table = new_table(game, ["Ana", "Ben"], seed="hoth")
    table.run([bot, BOTS["padawan"]])
    return table.history[1:], table.started.pack.fingerprint()


@both_games
def test_nothing_that_a_bot_does_to_its_turn_changes_a_game(game):
    def vandal(turn):
        move = BOTS["padawan"](turn)
        wreck(turn, {})
        assert turn.options == 99
        return move

    expected = history(game, BOTS["padawan"])
    assert history(game, vandal) == expected == history(game, BOTS["padawan"])


@both_games
def test_nor_does_anything_that_a_program_does_to_a_view(game):
    expected, table = history(game, BOTS["padawan"]), new_table(game, ["Ana", "Ben"], seed="hoth")
    table.run()
    wreck(table.view(0), {})
    table.run([BOTS["padawan"]] * 2)
    assert table.history[1:] == expected[0]


@both_games
def test_a_bot_may_pop_and_sort_its_options(game):
    def from_the_end(turn):
        turn.options.reverse()
        return turn.options[0]

    expected = history(game, lambda turn: turn.options[-1])
    assert history(game, lambda turn: turn.options.pop()) == history(game, from_the_end) == expected


def test_a_bot_cannot_add_an_option_or_pass_off_a_likeness_of_one():
    def cheat(turn):
        turn.options.append(Enlisted(turn.seat, "Joker"))
        return turn.options[-1]

    with pytest.raises(IllegalMoveError, match="Joker"):
        history("defi", cheat)
    events, _ = history("defi", lambda turn: replace(turn.options[0], seat=float(turn.seat)))
    assert {type(event.seat) for by, event in events if by == "player"} == {int}


@pytest.mark.parametrize("copies", [1, 3])
def test_a_deck_loses_a_copy_for_each_card_seen_while_it_has_any(copies):
    pack = replace(DEFI.pack, fighters=tuple(replace(each, copies=copies) for each in DEFI.pack.fighters))
    seen = [*pack.deck[:2] * 2, pack.deck[-1], pack.deck[-1]]
    assert pack.deck_without(seen) == without(pack.deck, seen)


def test_a_guess_at_a_collection_takes_each_unseen_card_once_and_then_starts_again():
    deck = DEFI.pack.deck
    players = [Player("Ana", collection=deck[:4]), Player("Ben", collection=deck * 2)]
    guess = new_table("defi", players, seed="hoth").view(0).sample(Random(0).random).collections[1]
    assert Counter(guess[: 2 * len(deck) - 4]) == Counter(deck[4:] + deck)


def test_search_imagines_only_the_best_of_a_large_collection(monkeypatch):
    monkeypatch.setattr("holotable_core.bots.search.STEPS", 0)
    players = [Player(name, collection=DEFI.pack.deck * 50) for name in ("Ana", "Ben")]
    table = new_table("defi", players, seed="hoth", options={"battles": 2, "prisoners": "fight"})
    sizes = set()

    def master(turn):
        view = turn.view.narrowed(turn.options[:1], Random(0).random)
        sizes.update(map(len, view.collections))
        if isinstance(turn.options[0], Enlisted):
            assert BOTS["padawan"](turn) == DEFI.padawan(view, turn.choice)
        return BOTS["master"](turn)

    table.run([master] * 2)
    assert 10 <= min(sizes) <= max(sizes) <= 60
