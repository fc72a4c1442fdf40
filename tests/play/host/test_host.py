"""The host, as its clients meet it."""

import asyncio
import errno
import os
import threading
from itertools import count

import pytest

from holotable_core.bots.playout import SearchCancelledError
from holotable_core.bots.search import Budget, hint
from holotable_core.defi.events import CardPlayed, Enlisted
from holotable_core.engine.events import HandedOver, Reseeded, Rolled, TakenBack
from holotable_core.engine.story import Story, first_at
from holotable_play.host.host import Host
from holotable_play.host.protocol import (
    ChoiceQuestion,
    Choose,
    HandOver,
    MakeThrow,
    RefusedError,
    TakeBack,
    ThrowQuestion,
)
from holotable_saves import read_log
from holotable_saves.errors import SaveError
from tests.games import begin, refusing


class Client:
    """It takes the first option, and throws a 1, a 2, a 3… with real dice."""

    def __init__(self, host, seat):
        self.connection, self.faces = host.connect(seat), count()
        self.seen, self.story = [], []
        self.take(self.connection.first_update)

    def take(self, update):
        self.update = update
        self.seen[update.start :] = update.seen
        self.story[first_at(self.story, update.start) :] = update.story

    async def hear(self):
        await asyncio.wait_for(self.connection.ready(), 30)
        self.take(self.connection.take())

    async def answer(self):
        n, question = self.update.n, self.update.question
        if isinstance(question, ChoiceQuestion):
            await self.connection.send(Choose(n, question.options[:1]))
        elif question:
            await self.connection.send(MakeThrow(n, next(self.faces) % 6 + 1 if question.typed else None))

    async def play(self, until=lambda update: False):
        while self.update.winner is None and not until(self.update):
            await self.answer()
            await self.hear()
        return self


def asked(kind):
    return lambda update: (
        isinstance(update.question, ChoiceQuestion) and type(update.question.options[0]) is kind
    )


@pytest.fixture
def hosted():
    games = []

    def hosted(*arguments, **setup):
        games.append(game := begin(*arguments, **setup))
        return Host(game), game

    yield hosted
    for game in games:
        game.close()


@pytest.mark.parametrize("name", ["defi", "path"])
async def test_people_and_a_spectator_follow_a_whole_game_each_at_their_own_pace(hosted, name):
    host, game = hosted(name, ["Ana", "Ben", "bot:random"])
    seats = await asyncio.gather(*[Client(host, seat).play() for seat in (0, 1, None)])
    table = read_log(game.path).valid_table()
    for seat, viewers in zip(seats, [(0,), (1,), ()], strict=True):
        story = Story(table, viewers, live=True)
        assert (seat.seen, seat.story) == (story.seen, story.passages)
        assert (seat.update.view, seat.update.winner) == (table.state.view(viewers), table.winner)


async def test_a_move_is_on_disk_before_anyone_hears_of_it_and_a_failed_write_changes_nothing(
    hosted, monkeypatch
):
    host, game = hosted()
    seat = await Client(host, 0).play(asked(CardPlayed))
    assert len(read_log(game.path).records) == seat.update.n + 1
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refusing(errno.ENOSPC))
        with pytest.raises(SaveError):
            await seat.answer()
    assert host.connect(0).first_update.n == seat.update.n
    await seat.answer()
    await seat.hear()
    assert read_log(game.path).records[-1].event == seat.seen[-1].event


async def test_a_write_is_finished_even_if_whoever_waited_for_it_has_gone(hosted, monkeypatch):
    host, game = hosted()
    seat = await Client(host, 0).play(asked(CardPlayed))
    syncing, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: (syncing.set(), go_on.wait(30)))
    answering, n = asyncio.create_task(seat.answer()), seat.update.n
    assert await asyncio.to_thread(syncing.wait, 30)
    answering.cancel()
    again = asyncio.create_task(seat.answer())
    assert (game.table.latest, len(seat.connection.waiting)) == (n, 0)
    go_on.set()
    with pytest.raises(RefusedError, match="moved on"):
        await again
    assert len(read_log(game.path).records) == len(game.table.history) == n + 2


async def test_a_stale_or_repeated_command_changes_nothing(hosted):
    host, game = hosted()
    seat = await Client(host, 0).play(asked(Enlisted))
    first, second = (Choose(seat.update.n, (option,)) for option in seat.update.question.options[:2])
    await seat.connection.send(first)
    before = game.path.read_bytes()
    for command in (first, second, TakeBack(first.n), HandOver(first.n + 2, "padawan")):
        with pytest.raises(RefusedError, match="moved on"):
            await seat.connection.send(command)
    assert game.path.read_bytes() == before


async def test_a_refusal_names_the_rule_and_is_the_same_whatever_is_secret(hosted):
    host, game = hosted(players=["Ana", "Ben"])
    ana, ben, spectator = (Client(host, seat) for seat in (0, 1, None))
    table, refusals = game.table, set()
    while not asked(CardPlayed)(ana.update):
        for seat in (ana, ben):
            await seat.answer()
        for seat in (ana, ben, spectator):
            await seat.hear()
    n, before, legal = ana.update.n, game.path.read_bytes(), ana.update.question.options[0]
    guesses = [CardPlayed(seat, card) for card in table.state.pack.cards for seat in (0, 1)]
    guesses += [Rolled(0, 3), TakenBack(n - 1), Reseeded("mine"), HandedOver(1, "random")]
    for seat in (ana, ben, spectator):
        for event in guesses:
            if seat is not ana or event not in ana.update.question.options:
                with pytest.raises(RefusedError) as refused:
                    await seat.connection.send(Choose(n, (event,)))
                refusals.add(str(refused.value))
    assert refusals == {
        table.state.rule.sentence,
        "It is not your turn to choose.",
        "A player can choose only for their own seat.",
        "A spectator can only watch.",
    }
    for command in (
        Choose(n, ()),
        Choose(n, (legal, CardPlayed(1, table.state.hands[1][0]))),
        MakeThrow(n),
        TakeBack(n),
        HandOver(n, "yoda"),
    ):
        with pytest.raises(RefusedError):
            await ana.connection.send(command)
    assert game.path.read_bytes() == before


async def test_a_throw_waits_for_its_person_and_its_value_is_not_theirs_to_name(hosted):
    host, game = hosted("path", ["Ana", "Ben"])
    ana, ben = Client(host, 0), Client(host, 1)
    assert (ana.update.question.seat, ben.update.question) == (0, None)
    waiting = asyncio.ensure_future(ben.hear())
    for seat, value in [(ben, None), *[(ana, value) for value in range(1, 11)]]:
        with pytest.raises(RefusedError):
            await seat.connection.send(MakeThrow(0, value))
        await asyncio.sleep(0)
    assert not waiting.done()
    ana.connection.close()
    await waiting
    assert ben.seen[-1].event == game.table.history[1][1]


async def test_with_real_dice_every_throw_is_typed_and_a_take_back_asks_again(hosted):
    host, game = hosted("path", dice="real")
    seat = await Client(host, 0).play(
        lambda update: update.question == ThrowQuestion(1, update.question.kind, True)
    )
    for value in (None, 0, 11):
        with pytest.raises(RefusedError, match="from 1 to 10"):
            await seat.connection.send(MakeThrow(seat.update.n, value))
    await seat.play(lambda update: update.view.turn == 3)
    await seat.connection.send(TakeBack(seat.update.n))
    await seat.hear()
    assert seat.story[-1].line.is_take_back
    await seat.play()
    table = read_log(game.path).valid_table()
    throws = [event.value for _, event in table.history if hasattr(event, "value")]
    assert throws == [number % 6 + 1 for number in range(len(throws))]
    assert seat.story == Story(table, (0,), live=True).passages


async def test_a_seat_that_is_handed_over_is_played_to_the_end(hosted):
    host, game = hosted()
    seat = await Client(host, 0).play(asked(Enlisted))
    await seat.connection.send(HandOver(seat.update.n, "padawan"))
    await seat.hear()
    assert (seat.update.bots, seat.update.question) == (("padawan", "random"), None)
    assert (await seat.play()).update.winner == game.table.winner is not None


async def test_a_take_back_stops_the_master_thinking(hosted, monkeypatch):
    thinking, stopped = threading.Event(), threading.Event()

    def endless(turn, budget):
        thinking.set()
        try:
            while True:
                hint(turn, Budget(10**9, budget.cancelled))
        except SearchCancelledError:
            stopped.set()
            raise

    host, game = hosted(players=["Ana", "bot:master"])
    monkeypatch.setattr("holotable_core.bots.search.STEPS", 0)
    seat = await Client(host, 0).play(lambda update: asked(CardPlayed)(update) and not update.view.trick)
    monkeypatch.setattr("holotable_core.bots.roster.hint", endless)
    await seat.answer()
    await seat.hear()
    waiting = asyncio.ensure_future(seat.hear())
    assert await asyncio.to_thread(thinking.wait, 30)
    await seat.connection.send(TakeBack(seat.update.n))
    await waiting
    assert await asyncio.to_thread(stopped.wait, 30)
    assert isinstance(game.table.history[-1][1], TakenBack)
