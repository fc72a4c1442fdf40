"""A real host, and what it sends to guests who speak the protocol by hand: dishonest ones, and strangers."""

import asyncio
import json
import ssl
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import Random

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from holotable_core.defi.events import CardPlayed, Enlisted
from holotable_core.engine.steps import Chance
from holotable_play.host.protocol import Choose, HandOver, MakeThrow, TakeBack
from holotable_play.network import listening, sockets
from holotable_play.network.addresses import listen_on, read_address
from holotable_play.network.guest_side.joining import Joining
from holotable_play.network.hash_chains import Chain, batch_size
from holotable_play.network.host_side import server
from holotable_play.network.messages import PROTOCOL, ChainLinks, Claim, Hello, Say, encode
from holotable_play.network.tls import guest_context
from holotable_saves.errors import RemoteError
from tests.remote import ANYWHERE_LOCAL, at_a_choice, play_together


class Caller:
    """`heard` has every message that has come, as it came."""

    def __init__(self, socket):
        self.socket, self.heard, self.chain = socket, [], Chain("a secret")

    async def send(self, message):
        await self.socket.send(encode(message))

    async def expect(self, kind):
        async with asyncio.timeout(30):
            while True:
                self.heard.append(await self.socket.recv())
                if (message := json.loads(self.heard[-1]))["type"] == kind:
                    return message


@asynccontextmanager
async def calling(host, seat=1, *, greet=True):
    invitation = host.session.invitations[seat]
    async with sockets.calling(invitation) as socket:
        caller = Caller(socket)
        if greet:
            await caller.send(Hello(PROTOCOL, invitation.token, None))
            await caller.expect("welcome")
            if seat is not None:
                await caller.send(caller.chain.claim)
        yield caller


async def play_by_hand(caller, host, until=lambda table: False, meddle=None):
    """Ben plays fair, though it reads the host's own table to know what to send."""
    await host.until(lambda: host.session.connections)
    table, random = host.session.file.table, Random(0)
    while table.winner is None and not until(table):
        records = len(table.history)
        if meddle and 1 in host.session.awaited:
            await meddle(table)
        if isinstance(table.step, Chance) and table.source.awaited:
            first = len(table.source.draws)
            await caller.send(ChainLinks(first, tuple(caller.chain.links[first : first + batch_size(table)])))
        elif host.session.asked == 1:
            is_a_throw = isinstance(table.step, Chance)
            n = table.latest
            await caller.send(MakeThrow(n) if is_a_throw else Choose(n, (random.choice(table.step.options),)))
        await host.until(lambda records=records: len(table.history) > records)
    return table


def under(rule, seat):
    return lambda table: type(table.state.rule).__name__ == rule and table.state.rule.seat == seat


@pytest.fixture
def _no_throttle(monkeypatch):
    monkeypatch.setattr(server, "RateLimit", lambda *_: sockets.RateLimit(10**6, 1))


@pytest.mark.usefixtures("_no_throttle")
@pytest.mark.parametrize("options", [{"battles": 2}, {"prisoners": "fight"}], ids=str)
async def test_no_hidden_card_seed_or_hash_is_sent_before_the_end(party, options):
    host = party.host(players=("Ana", "guest:Ben", "bot:random"), options=options)
    playing = asyncio.create_task(host.play())

    async def meddle(table):
        n, card = table.latest, next(iter(table.state.pack.cards))
        for command in (
            Choose(n - 1, (Enlisted(1, card),)),
            Choose(n, (Enlisted(0, card),)),
            Choose(n, (CardPlayed(1, "Nobody"),)),
            MakeThrow(n, 6),
            TakeBack(n),
            HandOver(n, "nobody"),
        ):
            for caller in ben, watcher:
                await caller.send(command)
                await caller.expect("refused")

    async with calling(host, None) as watcher, calling(host) as ben:
        table = await play_by_hand(ben, host, meddle=meddle)
        await playing
        log = host.session.file.finished_log()
        for caller, viewers in (ben, (1,)), (watcher, ()):
            await caller.expect("log")
            *before_the_end, _ = caller.heard
            text = "".join(before_the_end)
            assert table.started.seed not in text
            assert not any(record.hash in text for record in log.records)
            assert text.count('"refused"') > 50
            sent = []
            for message in map(json.loads, before_the_end):
                sent += message.pop("events", [])
                message.get("started", {}).pop("pack", None)  # It lists every card, whoever holds it.
                assert not any(
                    card in json.dumps(message, ensure_ascii=False) for card in table.state.pack.cards
                )
            hidden = [not event.seen_by(viewers) for _, event in table.history[1:]]
            assert [isinstance(each, str) for each in sent] == hidden
            commitments = [each for each in sent if isinstance(each, str)]
            assert len(set(commitments)) == len(commitments) > 20
            assert all(len(bytes.fromhex(each)) == 32 for each in commitments)


@pytest.mark.parametrize(
    ("when", "event", "rule"),
    [
        (under("PlayCard", 0), lambda state: CardPlayed(1, state.hands[1][0]), "It is not your turn"),
        (under("PlayCard", 0), lambda state: CardPlayed(0, state.hands[0][0]), "only for their own seat"),
        (
            under("PlayCard", 1),
            lambda state: CardPlayed(1, min({*state.pack.cards} - {*state.hands[1]})),
            "any card from their hand",
        ),
    ],
    ids=["out of turn", "another's seat", "illegal card"],
)
async def test_a_guests_illegal_move_is_refused_and_named(party, when, event, rule):
    host = party.host()
    playing = asyncio.create_task(host.play(until=lambda client: when(host.session.file.table)))
    async with calling(host) as ben:
        table = await play_by_hand(ben, host, until=when)
        await playing
        before = host.session.file.path.read_bytes()
        await ben.send(Choose(table.latest, (event(table.state),)))
        assert rule in (await ben.expect("refused"))["rule"]
        assert host.news[-1].startswith("Ben sent something that was refused.")
        assert rule in host.news[-1]
        assert host.session.file.path.read_bytes() == before


@pytest.mark.parametrize(
    "links",
    [
        lambda own: ChainLinks(0, ("f" * 64,)),
        lambda own: ChainLinks(0, (own[1],)),
        lambda own: ChainLinks(1, (own[1],)),
    ],
)
async def test_a_wrong_link_is_refused_and_named(party, links):
    host = party.host()
    async with calling(host) as ben:
        await ben.expect("begun")
        await ben.send(links(ben.chain.links))
        assert (await ben.expect("farewell"))["reason"] == "wrong_link"
    assert (
        host.news[-1]
        == "Ben sent something that was refused. It was not the link that their chain called for."
    )
    assert len(host.session.file.table.history) == 1


async def test_knowing_the_end_of_a_chain_is_not_holding_it(party):
    host = party.host()
    await play_together(host, ben := party.join(host), until=at_a_choice)
    async with calling(host, greet=False) as thief:
        await thief.send(Hello(PROTOCOL, host.session.invitations[1].token, None))
        chain = host.session.file.table.started.players[1].chain
        await thief.send(Claim(chain, chain))
        assert (await thief.expect("farewell"))["reason"] == "taken"
        assert len(thief.heard) == 2
    assert ben.session.is_connected


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        (b'{"protocol":1,"anything":[]}', "version"),
        (encode(Hello(PROTOCOL, "0" * 32, None)), "unknown"),
        (b"[" * 5_000, "garbage"),
        (b"\xff", "garbage"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
async def test_a_stranger_is_told_why_and_nothing_else(party, first, reason):
    async with calling(party.host(), greet=False) as stranger:
        await stranger.socket.send(first)
        assert await stranger.expect("farewell") == {
            "type": "farewell",
            "protocol": PROTOCOL,
            "reason": reason,
        }
        assert len(stranger.heard) == 1


async def test_the_token_is_never_sent_to_a_machine_with_another_certificate(party, monkeypatch):
    host, other = party.host(), party.host()
    heard = []
    monkeypatch.setattr(server, "decode", lambda data, kind: heard.append(data))
    invitation = host.session.invitations[1]._replace(address=other.session.invitations[1].address)
    with pytest.raises(RemoteError, match="didn't make this invitation"):
        await party.run(Joining(invitation)).until(lambda: False)
    assert not heard


async def test_a_proxy_in_the_environment_is_not_used(party, monkeypatch):
    with listen_on(read_address(ANYWHERE_LOCAL)) as proxy:
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert await party.join(party.host()).client()


async def test_garbage_a_browser_and_200_idle_connections_do_not_stop_a_game(party, capfd):
    host = party.host()
    address = host.session.invitations[1].address
    async with AsyncExitStack() as stack:

        async def open_one(**how):
            reader, writer = await asyncio.open_connection(*address, **how)
            stack.callback(writer.close)
            stack.callback(writer.transport.abort)
            return reader, writer

        idle = [await open_one() for _ in range(200)]
        guest = party.join(host)
        await play_together(host, guest, until=at_a_choice)
        assert sum(not reader.at_eof() for reader, _ in idle) <= listening.MOST_STRANGERS
        idle += [await open_one(ssl=guest_context()) for _ in range(listening.MOST_STRANGERS + 1)]
        for how in ({}, {"ssl": guest_context()}):
            for garbage in (Random(0).randbytes(50_000), b"GET / HTTP/1.1\r\n\r\n" + b"x" * 99):
                reader, writer = await open_one(**how)
                writer.write(garbage)
                with suppress(OSError):
                    await asyncio.wait_for(reader.read(), 30)
        reader, writer = await open_one(ssl=guest_context())
        writer.write(b"GET / HTTP/1.1\r\nHost: x\r\nConnection: keep-alive\r\n\r\n")
        assert b"give your invitation to: holotable join" in await reader.read()
        with pytest.raises(InvalidStatus, match="403"):
            await connect(f"wss://{address}", ssl=guest_context(), origin="https://a.example", proxy=None)
        old = guest_context()
        old.minimum_version = old.maximum_version = ssl.TLSVersion.TLSv1_2
        with pytest.raises((ssl.SSLError, ConnectionError)):
            await open_one(ssl=old)
        await play_together(host, guest)
    assert not any("connection to the host is lost" in news for news in guest.news)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("flood", ["message", "pings"])
@pytest.mark.parametrize("greet", [False, True], ids=["stranger", "spectator"])
async def test_whoever_sends_too_much_is_cut_off(party, flood, greet, monkeypatch):
    monkeypatch.setattr("holotable_play.rate_limit.monotonic", lambda: 0)  # However slow this machine is.

    async def send_too_much(socket):
        for number in range(20_000):
            await (socket.send("x" * 20_000) if flood == "message" else socket.ping(b"%100d" % number))
            await asyncio.sleep(0)

    async with calling(party.host(), None, greet=greet) as caller:
        with pytest.raises(ConnectionClosed):
            await send_too_much(caller.socket)


async def test_a_flood_of_chat_comes_through_slowly_and_the_game_goes_on(party):
    host = party.host()
    async with calling(host, None) as watcher:
        for number in range(500):
            await watcher.send(Say(str(number)))
        await play_together(host, party.join(host))
        assert 20 <= len(host.chat) < 250


async def test_there_is_room_for_only_so_many_spectators(party, monkeypatch):
    monkeypatch.setattr(server, "MOST_SPECTATORS", 1)
    host = party.host()
    async with calling(host, None) as first:
        await first.expect("company")
        with pytest.raises(RemoteError, match="as many spectators"):
            await party.join(host, None).until(lambda: False)


async def test_a_silent_connection_is_dropped(party, monkeypatch):
    monkeypatch.setattr(server, "HANDSHAKE", 0.05)
    async with calling(party.host(), greet=False) as silent:
        with pytest.raises(ConnectionClosed):
            await silent.expect("welcome")
