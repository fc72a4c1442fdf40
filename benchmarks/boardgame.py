"""Runs the game in boardgame_io/ on boardgame.io's server, and plays it. Needs Node and npm."""

import asyncio
import json
import os
import re
import shutil
import subprocess
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.asyncio.client import connect

SOURCE = Path(__file__).with_name("boardgame_io")
GAME = "tricks"
SEATS = "0", "1"
# What starts a frame: the first digit is engine.io's type of packet, and the second is socket.io's.
PING, PONG, CONNECT, EVENT = "2", "3", f"40/{GAME},", f"42/{GAME},"


class Server(NamedTuple):
    pid: int
    url: str


def install(folder):
    """Installs the server in `folder`, a temporary one, and returns it."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name in "package.json", "server.js":
        shutil.copy(SOURCE / name, folder)
    command = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return folder


@contextmanager
def server(installed_folder, store):
    """`store` is "files", which go in a new folder inside the installed one, or "memory"."""
    environment = {**os.environ, "NODE_ENV": "production"}
    environment.pop("FLATFILE_DIR", None)  # It would replace the in-memory store.
    with TemporaryDirectory(dir=installed_folder) as matches:
        command = ["node", "server.js", *{"files": [Path(matches).name], "memory": []}[store]]
        with subprocess.Popen(command, cwd=installed_folder, env=environment, stdout=subprocess.PIPE) as node:
            try:
                port = node.stdout.readline()
                if not port:
                    raise RuntimeError("boardgame.io's server did not start.")
                yield Server(node.pid, f"http://127.0.0.1:{int(port)}")
            finally:
                node.kill()


@asynccontextmanager
async def _lobby(url):
    """Gives a function that posts to the lobby API, on a connection kept alive as a browser's is."""
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)

    async def post(path, **fields):
        body = json.dumps(fields)
        writer.write(
            f"POST /games/{GAME}/{path} HTTP/1.1\r\nHost: {address.netloc}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        answer = await reader.readexactly(int(re.search(r"(?i)content-length: (\d+)", head)[1]))
        if head.split()[1] != "200":
            raise RuntimeError(f"The lobby refused {path}: {answer.decode()}")
        return json.loads(answer)

    with closing(writer):
        yield post


class _Client:
    def __init__(self, socket):
        self.socket, self.events = socket, asyncio.Queue()

    async def listen(self):
        """Runs beside the play, because pings also come while the table waits for the lobby."""
        while True:
            frame = await self.socket.recv()
            if frame == PING:
                await self.socket.send(PONG)
            elif frame.startswith(EVENT):
                self.events.put_nowait(json.loads(frame.removeprefix(EVENT)))
            elif frame.startswith(CONNECT):
                self.events.put_nowait(["connect", None, None])
            elif frame.startswith("0"):
                await self.socket.send(CONNECT)
            else:
                raise RuntimeError(f"Unexpected frame: {frame}")

    async def emit(self, *event):
        await self.socket.send(EVENT + json.dumps(event, separators=(",", ":")))

    async def receive(self, name, match=None):
        while True:
            event = await self.events.get()
            if event[:2] == [name, match]:
                return event[2]


async def _join(url, last_match, keys):
    """Seats both players at a new match, or at the one that follows their last. Gives its id and keys."""
    async with _lobby(url) as post:
        if last_match is None:
            match = (await post("create", numPlayers=2))["matchID"]
        else:
            for seat in SEATS:
                answer = await post(f"{last_match}/playAgain", playerID=seat, credentials=keys[seat])
            match = answer["nextMatchID"]
        # One after the other: two joins at once can overwrite each other in the file store.
        answers = [await post(f"{match}/join", playerID=seat, playerName=f"Player {seat}") for seat in SEATS]
    return match, {answer["playerID"]: answer["playerCredentials"] for answer in answers}


async def _play_match(clients, match, keys, moved):
    for seat, client in clients.items():
        await client.emit("sync", match, seat, keys[seat], len(SEATS))
    # A client that is still syncing could miss the first move, so both are waited for.
    states = {seat: (await client.receive("sync", match))["state"] for seat, client in clients.items()}
    while "gameover" not in states["0"]["ctx"]:
        seat = states["0"]["ctx"]["currentPlayer"]
        number = states[seat]["_stateID"]
        move = {"type": "play", "args": [0], "playerID": seat, "credentials": keys[seat]}
        await clients[seat].emit("update", {"type": "MAKE_MOVE", "payload": move}, number, match, seat)
        states = {seat: await client.receive("update", match) for seat, client in clients.items()}
        assert states[seat]["_stateID"] == number + 1, "The move was refused."
        moved()


async def play_table(url, moved):
    """Plays match after match until cancelled, and calls `moved()` when both players have seen a move."""
    address = f"ws://{urlsplit(url).netloc}/socket.io/?EIO=4&transport=websocket"
    # Like a browser, it offers compression, sends no pings of its own and waits for a busy server.
    options = {"proxy": None, "compression": "deflate", "ping_interval": None, "open_timeout": None}
    async with (
        connect(address, **options) as first,
        connect(address, **options) as second,
        asyncio.TaskGroup() as tasks,
    ):
        clients = dict(zip(SEATS, map(_Client, (first, second)), strict=True))
        for client in clients.values():
            tasks.create_task(client.listen())
            await client.receive("connect")
        match = keys = None
        while True:
            # The sockets stay open, as with updateMatchID() in boardgame.io's own client.
            match, keys = await _join(url, match, keys)
            await _play_match(clients, match, keys, moved)
