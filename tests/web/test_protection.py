"""What is never sent, who is refused, and what bad input gets."""

import asyncio
import json
import re
from html import unescape
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from holotable_core.defi import DEFI
from holotable_play.network.host_side import browsers
from holotable_saves.log.reader import read_log
from holotable_web.server import application
from tests.web.test_seats import TWO, seated


async def fetch(link, path="", **headers):
    request = Request(
        link.partition("#")[0] + path, headers={k.replace("_", "-"): v for k, v in headers.items()}
    )

    def get():
        try:
            response = build_opener(ProxyHandler({})).open(request)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read().decode()

    return await asyncio.to_thread(get)


@pytest.mark.parametrize("options", [{}, {"prisoners": "fight", "battles": 2}])
async def test_before_the_end_a_page_is_sent_no_hidden_card_seed_or_hash(party, wire, options):
    host = party.host("defi", [*TWO, "bot:padawan"], options=options)
    pages = dict(enumerate(await seated(host, wire))) | {None: await wire(host.session.link)}
    await host.until(lambda: host.session.connections)
    table, checked = host.session.file.table, 0

    async def check(seat, page):
        """Against all that the seat has been shown by now, which may be more than it has drawn."""
        for panel in ("scores", "cards"):
            await page.send("show", panel=panel)
        sent, viewers = (
            unescape(json.dumps([*map(json.loads, page.sent)], ensure_ascii=False)),
            (seat,) * (seat is not None),
        )
        known = {getattr(event, "card", "") for _, event in table.history if event.seen_by(viewers)}
        hidden = {card for cards in table.state.collections for card in cards} - known
        assert [card for card in hidden if card.lower() in sent.lower()] == []
        assert table.started.seed not in sent
        assert not {record.hash for record in read_log(host.session.file.path).records} & {
            *re.findall("[0-9a-f]{16}", sent)
        }
        assert all(other.code not in sent for other in pages.values() if other.code and other is not page)
        return len(hidden)

    while await host.until(lambda: host.session.asked is not None or table.is_over) or not table.is_over:
        page, n = pages[host.session.asked], table.latest
        await page.until(lambda page=page, n=n: str(page.prompt).startswith(f"{n}."))
        checked += sum([await check(*each) for each in pages.items()])
        await page.answer("download")
        assert page.file is None
        await page.send("confirm", prompt=page.prompt)
        await host.until(lambda n=n: table.latest > n)
    assert checked > 100
    await pages[None].until(lambda: pages[None].state == "over")
    assert table.started.seed in pages[None].text()


async def test_nothing_about_a_table_is_sent_without_its_code(party, wire):
    host = party.host("defi", ["browser:Anastasia", "browser:Ben"])
    url, _, code = host.session.link.partition("#")
    status, headers, page = await fetch(url)
    assert (status, "Anastasia" in page, DEFI.title in page, code in page) == (200, False, False, False)
    assert "script-src 'self';" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "no-referrer"
    for wrong in ("", code[:-1], code.swapcase(), "é" * 22):
        stranger = await wire(f"{url}#{wrong}", languages=["de", "fr-CA"])
        assert [*map(json.loads, stranger.sent)] == [{"farewell": stranger.farewell}]
        assert stranger.farewell.startswith("Ce lien ne marche pas.")
    assert (
        (await fetch(url, "static/../server.py"))[0]
        == (await fetch(url, "static/%2e%2e/server.py"))[0]
        == 404
    )


@pytest.mark.parametrize(
    ("client", "scheme", "is_served"),
    [
        *[
            (client, "http", True)
            for client in ("192.168.1.9", "10.1.2.3", "100.64.0.7", "fd00::1", "::ffff:10.0.0.1")
        ],
        *[
            (client, "http", False)
            for client in ("203.0.113.9", "8.8.8.8", "2001:db8::1", "::ffff:8.8.8.8", "unknown")
        ],
        ("10.0.0.1, 203.0.113.9", "http", False),
        ("203.0.113.9", "https", True),
    ],
)
async def test_plain_http_is_only_for_private_networks(party, wire, client, scheme, is_served):
    link, headers = (
        party.host("defi", TWO).session.link,
        {"X-Forwarded-For": client, "X-Forwarded-Proto": scheme},
    )
    status, _, text = await fetch(link, **headers)
    assert (status, "only to private networks" in text) == ((200, False) if is_served else (403, True))
    if is_served:
        assert (await wire(link, {"additional_headers": headers})).state == "seats"
    else:
        with pytest.raises(InvalidStatus, match="403"):
            await wire(link, {"additional_headers": headers})


@pytest.mark.parametrize(
    ("peer", "status"), [("127.0.0.1", 200), ("::ffff:127.0.0.1", 200), ("203.0.113.9", 403)]
)
async def test_only_this_machine_may_say_whom_it_forwards(party, peer, status):
    headers = [(b"x-forwarded-for", b"192.168.1.9"), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "method": "GET", "scheme": "http", "path": "/", "headers": headers}
    answers = asyncio.Queue()
    await application(party.host("defi", TWO).session, 0)(scope | {"client": (peer, 1)}, None, answers.put)
    assert answers.get_nowait()["status"] == status


async def test_an_origin_must_be_the_hosts_or_the_urls(party, wire):
    session = party.host("defi", TWO, url="https://games.example.org:443/cards").session
    url = f"http://127.0.0.1:{session.pages_socket.port}"
    link = f"{url}/#{session.link.partition('#')[2]}"
    for origin in (url, "https://games.example.org"):
        assert (await wire(link, {"origin": origin})).state == "seats"
    for origin in ("https://evil.example", "null", "http://games.example.org", f"{url}0"):
        with pytest.raises(InvalidStatus, match="403"):
            await wire(link, {"origin": origin})


async def test_bad_messages_are_answered_and_change_nothing(party, wire):
    host = party.host("defi", TWO)
    pages = await seated(host, wire)
    await host.until(lambda: host.session.asked is not None)
    asked, other = pages[host.session.asked], pages[1 - host.session.asked]
    await asked.until(lambda: asked.prompt)
    n, prompt = host.session.latest, asked.prompt
    assert await other.answer("confirm", prompt=prompt) == "The game has moved on since then."
    assert await asked.answer("confirm", prompt="0.0") == "The game has moved on since then."
    assert "200 characters" in await asked.answer("say", text="a" * 201)
    for data in ("", "[]", "{", '{"do": "win"}', "[" * 2_000, b"\xff", '{"do":"say","text":"\\ud800"}'):
        known = len(asked.notices)
        await asked.socket.send(data)
        await asked.until(lambda known=known: asked.notices[known:] == ["It was not a valid message."])
    for do, fields in [
        ("tick", {"prompt": prompt, "option": 99}),
        ("wish", {"game": "chess"}),
        ("replay", {"by": 1}),
    ]:
        assert await asked.answer(do, **fields) == "It was not a valid message."
    await other.socket.send("a" * 5_000)
    await other.socket.wait_closed()
    assert (other.socket.close_code, host.session.latest, asked.prompt) == (1009, n, prompt)


async def test_a_flood_is_cut_off_while_the_game_goes_on(party, wire):
    host = party.host("defi", ["browser:Ana", "bot:random"])
    talker, tapper, pinger = [await wire(host.session.link) for _ in range(3)]
    (ana,) = await seated(host, wire)

    async def flood(send):
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            while True:
                await send()
                await asyncio.sleep(0)

    floods = flood(lambda: tapper.send("zoom")), flood(lambda: pinger.socket.pong(b"x" * 125))
    await asyncio.gather(ana.play(), *floods, *[talker.send("say", text="spam") for _ in range(50)])
    await talker.until(lambda: "That was too much at once. Wait a moment." in talker.notices)
    await tapper.until(lambda: tapper.farewell)
    assert (tapper.farewell, ana.state) == ("That was too much at once. Wait a moment.", "over")
    assert 10 <= len(host.chat) < 50


async def test_however_many_watch_there_is_room_for_the_seats(party, wire, monkeypatch):
    monkeypatch.setattr(browsers, "MOST_WATCHERS", 3)
    monkeypatch.setattr("holotable_play.network.listening.MOST_STRANGERS", 4)
    host = party.host("defi", TWO)
    watchers = [await wire(host.session.link) for _ in range(3)]
    ana, _ = await seated(host, wire)
    await host.until(lambda: host.session.connections)
    await watchers[0].until(lambda: watchers[0].farewell)
    await wire(host.session.link)
    assert "Too many people" in (await wire(host.session.link)).farewell
    idle = [await asyncio.open_connection("127.0.0.1", host.session.pages_socket.port) for _ in range(20)]
    assert (await wire(f"{host.session.link.partition('#')[0]}#{ana.code}")).farewell is None
    assert (await idle[0][0].read(), watchers[2].farewell, watchers[2].listening.done()) == (b"", None, False)
    for _, writer in idle:
        writer.close()
