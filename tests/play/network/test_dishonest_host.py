"""A host that speaks the protocol and cheats. A real guest must catch it, and say where."""

import asyncio
import io
from contextlib import asynccontextmanager

import pytest
from msgspec import Raw
from msgspec.structs import replace

from holotable_core import BOTS, Table
from holotable_core.defi.events import Enlisted, PlanetChosen
from holotable_core.engine.chance import seed_commitment
from holotable_core.engine.events import HandedOver, LinksReleased, Rolled
from holotable_core.engine.steps import Chance, Choice
from holotable_core.games import GAMES
from holotable_play.host.protocol import Choose
from holotable_play.host.updates import is_spared
from holotable_play.network import messages
from holotable_play.network.guest_side import game_copy
from holotable_play.network.guest_side.joining import Joining
from holotable_play.network.host_side.room import plan_room
from holotable_play.network.messages import PROTOCOL, Begun, ChainLinks, Claim, Records, Welcome, WholeLog
from holotable_play.network.sockets import GuestSocket
from holotable_play.network.tls import host_context
from holotable_play.people import Attendance
from holotable_saves.errors import CheatError, OlderCopyError, RemoteError
from holotable_saves.library import saved_games
from holotable_saves.log.records import seal
from holotable_tui.cli.playing import play_remote
from tests.harness.network import Plain
from tests.remote import ANYWHERE_LOCAL

SEED = "0" * 32


class Crook:
    """Ana's side of a game against Ben, one message at a time."""

    def __init__(self, room):
        self.room, self.table, self.calls = room, None, asyncio.Queue()

    async def send(self, message):
        await self.visitor.send(message if isinstance(message, bytes) else messages.encode(message))

    async def receive(self, kind):
        game = GAMES[self.room.game]
        while True:
            message = messages.decode(await self.visitor.recv(), messages.from_guest(game) | Claim)
            if isinstance(message, kind):
                return message

    async def greet(self, protocol=PROTOCOL, **changes):
        self.visitor = await asyncio.wait_for(self.calls.get(), 30)
        await self.visitor.recv()
        room = self.room
        await self.send(
            Welcome(protocol, room.id, room.game, room.names, 0, 1, seed_commitment(SEED), "lobby")
        )
        if protocol == PROTOCOL:
            started = replace(
                room.started(SEED, {1: (await self.receive(Claim)).chain}), id=room.id, **changes
            )
            self.table, self.told = self.table or Table(GAMES[room.game], started), 1
            await self.send(Attendance(("here", "here"), 0))
            await self.send(Begun(Raw(messages.seedless(self.table)), len(self.table.history)))

    async def tell(self):
        numbers = range(self.told, len(self.table.history))
        if numbers:
            await self.send(Records(self.told, tuple(messages.as_sent(self.table, n, 1) for n in numbers)))
        self.told = len(self.table.history)

    async def play(self, until=lambda table: False):
        """Honestly."""
        table = self.table
        while table.winner is None and not until(table):
            await self.tell()
            if isinstance(table.step, Chance) and table.source.awaited:
                table.play(LinksReleased(((), (await self.receive(ChainLinks)).links)))
            elif isinstance(table.step, Choice) and table.step.seat == 1 and not is_spared(table):
                table.play((await self.receive(Choose)).events[0])
            else:
                table.play(table.due() or BOTS["random"](table.turn()))
        await self.tell()

    async def rewind(self, records):
        """Drop the line, and come back with only so many records."""
        history, self.table = self.table.history[1:records], Table(self.table.game, self.table.started)
        for _, event in history:
            self.table.play(event)
        await self.visitor.close()


@asynccontextmanager
async def listening_crook(game="defi"):
    room = plan_room(GAMES[game], ["Ana", "guest:Ben"], listen=ANYWHERE_LOCAL)
    gate = GuestSocket(room.listen)
    crook = Crook(room := replace(room, listen=room.listen._replace(port=gate.getsockname()[1])))

    async def answer(visitor):
        gate.admit(visitor)
        crook.calls.put_nowait(visitor)
        await visitor.wait_closed()

    async with gate.serving(host_context(room.identity), answer):
        yield crook


@asynccontextmanager
async def crook_and_guest(party, game="defi"):
    async with listening_crook(game) as crook:
        guest = party.run(Joining(crook.room.invitations()[1]))
        playing = asyncio.create_task(guest.play())
        try:
            async with asyncio.timeout(60):
                yield crook, playing
        finally:
            playing.cancel()


async def caught(playing, n, how):
    with pytest.raises(CheatError, match=f"The host has cheated at record {n}\\. .*{how}"):
        await playing
    assert not any(save.finished for save in saved_games.all_saves())


def asks(seat, kind=None):
    return lambda table: (
        isinstance(table.step, Choice)
        and table.step.seat == seat
        and kind in (None, type(table.step.options[0]))
    )


def draw_is_ready(kind):
    return lambda table: isinstance(table.due(), kind)


async def test_a_host_that_plays_fair_is_believed(party):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet()
        await crook.play()
        await crook.send(WholeLog(log := seal(crook.table.history)[0]))
        await playing
        assert [save.path.read_bytes() for save in saved_games.all_saves()] == [log]


async def test_changing_a_hidden_card(party):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet()
        await crook.play(asks(0, Enlisted))
        n, (shown, kept, *_) = len(crook.table.history), crook.table.step.options
        (pretence := crook.table.copy()).play(shown)
        await crook.send(Records(n, (messages.as_sent(pretence, n, 1),)))
        crook.table.play(kept)
        crook.told += 1
        await crook.play()
        await crook.send(WholeLog(seal(crook.table.history)[0]))
        await caught(playing, n, "hidden card is not the one")


async def test_rolling_again(party):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet()
        await crook.play(draw_is_ready(Rolled))
        n, due = len(crook.table.history), crook.table.due()
        crook.table._advance("chance", Rolled(due.seat, due.value % 6 + 1))
        await crook.play()
        await crook.send(WholeLog(seal(crook.table.history)[0]))
        await caught(playing, n, "comes from the seed and a chain link from each guest")


async def test_rewriting_an_earlier_move_in_the_log(party):
    async with crook_and_guest(party, "path") as (crook, playing):
        await crook.greet()
        await crook.play(asks(0))
        n = len(crook.table.history)
        await crook.play()
        history = crook.table.history[:]
        other = next(option for option in _options_at(crook.table, n) if option != history[n][1])
        history[n] = "player", other
        await crook.send(WholeLog(seal(history)[0]))
        await caught(playing, n, "not the record that the host sent before")


def _options_at(table, n):
    return table.state_at(table.in_effect.index(n) - 1).step().options


async def test_taking_a_link_and_then_moving_in_place_of_the_draw(party):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet()
        await crook.play(draw_is_ready(Rolled))
        n = len(crook.table.history)
        await crook.send(Records(n, (PlanetChosen(0, crook.table.state.planets[0][0]),)))
        await caught(playing, n, "It sent planet_chosen")


async def test_getting_a_link_early_with_a_move_that_is_then_changed(party):
    async with crook_and_guest(party, "path") as (crook, playing):
        await crook.greet()
        await crook.play(asks(0))
        n = len(crook.table.history)
        await crook.play(lambda table: table.state.turn and table.due() and isinstance(table.step, Chance))
        made = crook.table.history[n][1]
        history = crook.table.history[n + 1 :]
        await crook.rewind(n)
        crook.table.play(next(option for option in crook.table.step.options if option != made))
        for _, event in history:
            crook.table.play(event)
        await crook.greet()
        await crook.tell()
        await caught(playing, n, "not the record that the host sent before")


async def test_forgetting_records_stops_the_game_as_an_older_copy_does(party):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet()
        await crook.play(asks(0, Enlisted))
        await crook.rewind(5)
        await crook.greet()
        with pytest.raises(OlderCopyError):
            await playing


async def test_recording_only_part_of_a_batch_of_links(party):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet()
        crook.table.play(LinksReleased(((), (await crook.receive(ChainLinks)).links[:3])))
        await crook.tell()
        await caught(playing, 1, "only some of the chain links")


@pytest.mark.parametrize(
    ("until", "patience"), [(asks(1), 120), (asks(0), 0)], ids=["too soon", "not awaited"]
)
async def test_giving_a_connected_guests_seat_to_a_bot(party, monkeypatch, until, patience):
    monkeypatch.setattr(game_copy, "PATIENCE", patience)
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet()
        await crook.play(until)
        crook.table.play(HandedOver(1, "random"))
        await crook.tell()
        await caught(playing, crook.table.latest, "you were connected")


async def test_a_guest_releases_no_link_while_a_choice_is_due(party):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet()
        await crook.play(asks(0, Enlisted))
        released = [entry.links for entry in party.sides[0].session.file.entries if hasattr(entry, "links")]
        assert max(released) == len(crook.table.source.draws)
        await crook.send(b'{"type":"links","first":99}')
        with pytest.raises(RemoteError, match="can't read"):
            await playing


async def test_choosing_for_the_guest(party):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet()
        await crook.play(asks(1, Enlisted))
        (wanted,), n = (await crook.receive(Choose)).events, len(crook.table.history)
        crook.table.play(next(option for option in crook.table.step.options if option != wanted))
        await crook.tell()
        await caught(playing, n, "a choice for your seat that you didn't make")


async def test_showing_another_seed_at_the_end(party):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet()
        await crook.play()
        history = [("table", replace(crook.table.started, seed="1" * 32)), *crook.table.history[1:]]
        await crook.send(WholeLog(seal(history)[0]))
        await caught(playing, 0, "not the one that the host committed to")


@pytest.mark.parametrize(
    "change",
    [
        lambda started: {"commitment": "f" * 64},
        lambda started: {"hints": True},
        lambda started: {"players": (started.players[0], replace(started.players[1], chain="f" * 64))},
    ],
)
async def test_beginning_another_game_than_the_one_agreed(party, change):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet(**change(crook.room.started(SEED, {1: "0" * 64})))
        await caught(playing, 0, "")


async def test_a_pack_from_the_host_gets_the_checks_of_a_file(party):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet(pack=replace(GAMES["defi"].pack, name="\x1b[2J"))
        with pytest.raises(RemoteError, match="a character that isn't allowed"):
            await playing


@pytest.mark.parametrize(("step", "who"), [(1, "You must"), (-1, "The host must")])
async def test_another_version_of_the_protocol_says_who_must_upgrade(party, step, who):
    async with crook_and_guest(party) as (crook, playing):
        await crook.greet(PROTOCOL + step)
        with pytest.raises(RemoteError, match=f"{who} upgrade"):
            await playing


async def test_plain_mode_names_a_cheat_and_exits_with_1(home):
    async with listening_crook() as crook:
        with Plain(home, "join", str(crook.room.invitations()[1])) as guest:
            guest.type("\n" * 200)
            await crook.greet()
            await asyncio.wait_for(crook.play(), 60)
            await crook.send(WholeLog(seal(crook.table.history[:-1])[0]))
            assert await asyncio.to_thread(guest.finish) == 1
    assert "The host has cheated" in guest.text


async def test_plain_mode_exits_with_1_if_the_log_never_comes(monkeypatch, capsys):
    monkeypatch.setattr("holotable_tui.plain.friends.LOG_WAIT", 0.1)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\n" * 200)))
    async with listening_crook() as crook:
        session = Joining(crook.room.invitations()[1])
        guest = asyncio.create_task(asyncio.to_thread(play_remote, session, plain=True, speed=None))
        await crook.greet()
        await asyncio.wait_for(crook.play(), 60)
        assert await guest == 1
    assert "The host's log has not come" in capsys.readouterr().out
