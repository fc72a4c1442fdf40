"""A server in the tests' own process, with a clock that they move and an ntfy server that only listens."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from holotable_core.games import GAMES
from holotable_play.club.club import Club
from holotable_play.club.files import DAY, TableFile, table_ids
from holotable_play.network.addresses import Address
from holotable_play.network.guest_side.calls import open_a_table, sit_down
from holotable_play.network.guest_side.linked import Linked
from holotable_play.network.links import read_link
from holotable_saves.library.remote_files import table_path
from holotable_tui.sessions import run_club
from tests.harness.phones import PATIENCE, Wire


class Ntfy(BaseHTTPRequestHandler):
    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.calls.append((self.path, text, str(self.headers)))
        self.server.may_answer.wait(PATIENCE)
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *line):
        pass


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


class RunningClub:
    def __init__(self, ntfy):
        self.ntfy, self.now, self.reports = ntfy, 1e9, []
        self._stack, self._wires = AsyncExitStack(), []

    async def start(self):
        ntfy = f"http://127.0.0.1:{self.ntfy.server_port}/"
        self.club = Club(
            self.reports.append, listen=Address("127.0.0.1", 0), ntfy=ntfy, clock=lambda: self.now
        )
        self._has_looked, look = False, self.club.timekeeper.look_over_the_tables

        async def look_and_say_so():  # So that the clock never moves during the look at its start.
            await look()
            self._has_looked = True

        self.club.timekeeper.look_over_the_tables = look_and_say_so
        await self._stack.enter_async_context(run_club(self.club))

    async def stop(self):
        await self._stack.aclose()
        for wire in self._wires:
            await wire.close()

    async def restart(self):
        await self.stop()
        await self.start()

    async def wait(self, days):
        await eventually(lambda: self._has_looked)
        self.now += days * DAY
        await self.club.timekeeper.look_over_the_tables()

    async def asleep(self):
        await eventually(lambda: not self.club.awake)

    @property
    def link(self):
        return self.club.file.link

    @property
    def notices(self):
        return [text for _, text, _ in self.ntfy.calls]

    @property
    def rooms(self):
        return [TableFile.read(table_path(each)) for each in table_ids()]

    def table(self, page):
        return self.club.awake.get(page.code[:8])

    async def page(self, code, **hello):
        self._wires.append(await Wire.open(f"{self.club.url}#{code}", **hello))
        return self._wires[-1]

    async def open(self, game="defi", **fields):
        """The opener's page, as Ana."""
        form = await self.page(self.club.file.code)
        await form.send(
            "open", fields={"game": game, "name": "Ana", "seat1": "friend", "name1": "Ben"} | fields
        )
        await form.until(lambda: "go_to" in form.sent[-1])
        return await self.page(json.loads(form.sent[-1])["go_to"])

    async def two(self, game="defi", **fields):
        """The pages of the person who is asked first, and of the other."""
        ana = await self.open(game, **fields)
        ben = await (await self.page(self.table(ana).room.pages.table_code)).take(1)
        await eventually(lambda: ana.prompt or ben.prompt)
        return (ana, ben) if ana.prompt else (ben, ana)

    async def terminal(self, game="defi", players=("Ana", "browser:Ben"), **options):
        return Linked(await open_a_table(read_link(self.link), GAMES[game], players, options))


async def joined(link, name=None):
    return Linked(await sit_down(read_link(link), name))


@asynccontextmanager
async def running_club():
    with ThreadingHTTPServer(("127.0.0.1", 0), Ntfy) as ntfy:
        ntfy.calls, ntfy.status, ntfy.may_answer = [], 200, Event()
        ntfy.may_answer.set()
        Thread(target=ntfy.serve_forever, args=(0.01,)).start()
        running = RunningClub(ntfy)
        try:
            await running.start()
            yield running
        finally:
            ntfy.may_answer.set()
            await running.stop()
            ntfy.shutdown()
