"""A server as a real process, and crowds of pages that keep only what they need to play."""

import asyncio
import json
import os
import re
import subprocess
import sys
from time import monotonic

from websockets.asyncio.client import connect

_PROMPT = re.compile(r'data-do="confirm" data-prompt="([^"]+)"')


class Server:
    """It has started once this returns. On the same home, it gets the same port again."""

    def __init__(self, home, *arguments, through=()):
        began = monotonic()
        self.process = subprocess.Popen(
            [*through, sys.executable, "-m", "holotable", "serve", "--listen", "127.0.0.1:0", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | {"HOLOTABLE_HOME": str(home)},
        )
        self.pid, self.output = self.process.pid, ""
        for line in self.process.stdout:
            self.output += line
            if line.startswith("Link: "):
                self.link, self.seconds_to_start = line.split()[1], monotonic() - began
                return
        raise AssertionError(self.output)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def stop(self):
        """The exit status."""
        self.process.terminate()
        return self._wait()

    def kill(self):
        self.process.kill()
        self._wait()

    def _wait(self):
        status = self.process.wait(60)
        if not self.process.stdout.closed:
            with self.process.stdout as rest:
                self.output += rest.read()
        return status


class Page:
    """It offers compression as a browser does, and comes from an address of its own, as through a proxy."""

    def __init__(self, url, code, number):
        self.url, self.code, self.number = url, code, number
        self.table_code = self.prompt = self.state = self.dock = None

    async def connect(self, **hello):
        address = {"X-Forwarded-For": f"10.0.{self.number // 250}.{self.number % 250 + 1}"}
        self.socket = await connect(
            f"ws{self.url.removeprefix('http')}table",
            proxy=None,
            additional_headers=address,
            ping_interval=None,
            open_timeout=60,
        )
        await self.send("hello", code=self.code, window=f"window {self.number}", **hello)

    async def send(self, do, **fields):
        await self.socket.send(json.dumps({"do": do, **fields}))

    async def changes(self):
        """The next that isn't only a sign of life."""
        while not (changes := json.loads(await self.socket.recv())):
            pass
        if "farewell" in changes:
            raise ConnectionError(changes["farewell"])
        self.state = changes.get("marks", {}).get("state", self.state)
        self.dock = changes.get("parts", {}).get("dock", self.dock)
        self.prompt = self.state == "asking" and _PROMPT.search(self.dock)[1]
        self.table_code, self.code = changes.get("codes", (self.table_code, self.code))
        return changes

    async def until(self, field):
        while field not in (changes := await self.changes()):
            pass
        return changes[field]


async def open_table(club, number, game="defi", **fields):
    """The pages of Ana and Ben, who have sat down at a new table. Each has to `connect` again."""
    url, _, code = club.partition("#")
    ana = Page(url, code, 2 * number)
    await ana.connect()
    await ana.send("open", fields={"game": game, "name": "Ana", "seat1": "friend", "name1": "Ben"} | fields)
    ana.code = await ana.until("go_to")
    await ana.socket.close()
    await ana.connect()
    ben = Page(url, (await ana.until("codes"))[0], 2 * number + 1)
    await ben.connect()
    await ben.send("take", seat=1)
    await ben.until("codes")
    await asyncio.gather(ana.socket.close(), ben.socket.close())
    return ana, ben
