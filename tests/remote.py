"""Hosts and guests in the tests' own process, on 127.0.0.1, and shared dice played out in memory."""

import asyncio
from contextlib import asynccontextmanager, suppress
from random import Random

from holotable_core import BOTS, Table
from holotable_core.bots.players import guest_named, read_players
from holotable_core.engine.events import LinksReleased, Player
from holotable_core.engine.setup import set_up
from holotable_core.engine.steps import Chance
from holotable_core.games import GAMES
from holotable_play.host.protocol import ChoiceQuestion, Choose, MakeThrow, RefusedError
from holotable_play.network.guest_side.joining import Joining
from holotable_play.network.hash_chains import Chain
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.host_side.room import plan_room
from holotable_play.network.session import Listener
from holotable_play.seat.feeds import Feeds
from holotable_tui.sessions import run_session

ANYWHERE_LOCAL = "127.0.0.1:0"
THREE = ("Ana", "guest:Ben", "guest:Cy")


# In memory


class SharedGame:
    """A table with shared dice, and the chains of its guests."""

    def __init__(self, game="defi", players=("Ana", "guest:Ben", "guest:Cy"), seed="0" * 32, **setup):
        self.chains = {seat: Chain(f"{seed}{seat}") for seat, each in enumerate(players) if guest_named(each)}
        seated = [
            Player(guest_named(each), chain=self.chains[seat].claim.chain) if seat in self.chains else each
            for seat, each in enumerate(players)
        ]
        setup |= {"dice": "shared", "take_backs": False, "hints": False, "seed_chosen": False}
        self.table = Table(GAMES[game], set_up(GAMES[game], read_players(seated), seed, **setup))

    def links(self):
        table = self.table
        first, count = len(table.source.draws), table.state.rule.draws_ahead(table.state)
        return LinksReleased(
            tuple(
                tuple(self.chains[seat].links[first : first + count]) if seat in table.source.awaited else ()
                for seat in range(len(table.bots))
            )
        )

    def next_event(self):
        table = self.table
        if isinstance(table.step, Chance) and table.source.awaited:
            return self.links()
        return table.due() or BOTS["random"](table.turn())

    def play(self, until=lambda table: False):
        while self.table.winner is None and not until(self.table):
            self.table.play(self.next_event())
        return self.table


# Over a socket


class Side(Listener):
    """A running session, and all that it was told."""

    def __init__(self, session, speed="instant"):
        self.session, self.news, self.chat, self.rings = session, [], [], 0
        self._client = None
        session.listener = self
        self.task = asyncio.create_task(run_session(session, speed))

    def tell(self, news):
        self.news.append(str(news))

    def hear(self, remark):
        self.chat.append((str(remark.name), remark.text))

    def ring(self):
        self.rings += 1

    async def until(self, condition):
        """Raises whatever stops the session meanwhile."""
        await self.unless_stopped(self.session.until(condition))

    async def unless_stopped(self, job):
        task = asyncio.ensure_future(job)
        try:
            await asyncio.wait([task, self.task], timeout=30, return_when=asyncio.FIRST_COMPLETED)
            assert task.done() or self.task.done(), f"Stuck. {self.session.delay()} {self.news}"
            return (task if task.done() else self.task).result()
        finally:
            task.cancel()

    async def client(self):
        await self.until(lambda: self.session.connections)
        if not self._client or self._client[None].connection is not self.session.connections[0]:
            self._client = Feeds(self.session.connections)
        return self._client

    async def play(self, until=lambda client: False):
        """At random. Unless it stops early, it also waits for the log."""
        client, random = await self.client(), Random(0)
        while client.public.winner is None:
            if until(client):
                return
            n, question = client.public.n, client.question
            with suppress(RefusedError):
                if isinstance(question, ChoiceQuestion):
                    await client[client.answering].connection.send(
                        Choose(n, (random.choice(question.options),))
                    )
                elif question:
                    await client[client.answering].connection.send(MakeThrow(n))
            await self.unless_stopped(client[None].connection.ready())
            client.take_in_news()
        await self.until(lambda: self.session.has_log)

    async def stop(self):
        self.task.cancel()
        await asyncio.gather(self.task, return_exceptions=True)
        self.session.close()


class Party:
    """Whatever it starts is stopped when the test ends."""

    def __init__(self):
        self.sides = []

    def run(self, session, speed="instant"):
        self.sides.append(side := Side(session, speed))
        return side

    def host(self, game="defi", players=("Ana", "guest:Ben"), speed="instant", **setup):
        return self.run(Hosting(plan_room(GAMES[game], players, listen=ANYWHERE_LOCAL, **setup)), speed)

    def join(self, host, seat=1):
        return self.run(Joining(host.session.invitations[seat]))


@asynccontextmanager
async def party():
    gathered = Party()
    try:
        yield gathered
    finally:
        for side in gathered.sides:
            await side.stop()


async def play_together(*sides, until=lambda client: False):
    await asyncio.gather(*[side.play(until) for side in sides])


def after(records):
    return lambda client: client.public.n >= records


def at_a_choice(client):
    return client.public.chooser is not None


def log_of(side):
    return side.session.file.finished_log()


async def begun(party, game="defi", players=("Ana", "guest:Ben"), until=at_a_choice):
    host = party.host(game, players)
    sides = [host, *[party.join(host, seat) for seat in host.session.invitations if seat is not None]]
    await play_together(*sides, until=until)
    return sides


async def gone(guest, host):
    await guest.stop()
    await host.until(lambda: host.session.attendance.seats[guest.session.seats[0]] == "away")
