"""The server beside boardgame.io: moves for each CPU-second, and memory, with 200 tables.

    python benchmarks/server_speed.py [SECONDS]

It needs Linux, Node and npm. Each table has two people, who play 8 cards each as fast as they are asked, and
then a rematch. A move is an answer that a person sends, so deals, rolls and forced moves aren't counted.
"""

import asyncio
import re
import sys
from tempfile import TemporaryDirectory

import boardgame
from harness.club import Server, open_table
from usage import cpu_seconds, megabytes

TABLES = 200
WARM_UP = 10  # Seconds.


async def play(page, moved):
    """Each default, but for the largest army, so that the whole hand is played."""
    await page.connect()
    answered = None
    while True:
        before = page.state
        await page.changes()
        if answered and page.prompt != answered:
            answered = None
            moved()
        if page.state == "over" != before:
            await page.send("wish", game="defi")
        elif page.prompt and not answered:
            answered = page.prompt
            if "options numbers" in page.dock:
                await page.send(
                    "tick", prompt=answered, option=re.findall(r'data-option="(\d+)"', page.dock)[-1]
                )
            await page.send("confirm", prompt=answered)


async def measure(pid, players, seconds):
    """`players` is given a function to call for each move. Returns the moves a CPU-second, and the memory."""
    moves = []
    async with asyncio.TaskGroup() as group:
        tasks = [*map(group.create_task, players(lambda: moves.append(1)))]
        await asyncio.sleep(WARM_UP)
        first, began, memory = len(moves), cpu_seconds(pid), 0
        for _ in range(seconds):
            await asyncio.sleep(1)
            memory = max(memory, megabytes(pid))
        rate = (len(moves) - first) / (cpu_seconds(pid) - began)
        for task in tasks:
            task.cancel()
    return rate, memory


async def ours(seconds, through=()):
    with TemporaryDirectory() as home, Server(home, "--speed", "instant", through=through) as server:
        pages = [page for number in range(TABLES) for page in await open_table(server.link, number)]
        figures = await measure(server.pid, lambda moved: [play(page, moved) for page in pages], seconds)
        server.stop()
        return figures


async def theirs(folder, store, seconds):
    with boardgame.server(folder, store) as server:
        return await measure(
            server.pid,
            lambda moved: [boardgame.play_table(server.url, moved) for _ in range(TABLES)],
            seconds,
        )


def main(seconds=60):
    with TemporaryDirectory() as folder:
        boardgame.install(folder)
        figures = {
            "boardgame.io, on files": asyncio.run(theirs(folder, "files", seconds)),
            "boardgame.io, in memory": asyncio.run(theirs(folder, "memory", seconds)),
            "Holotable": asyncio.run(ours(seconds)),
        }
    base_rate, base_memory = figures["boardgame.io, on files"]
    for name, (rate, memory) in figures.items():
        print(
            f"{name:24}{rate:7,.0f} moves a CPU-second ({rate / base_rate:.2f}x)"
            f"{memory:6.0f} MB at most ({memory / base_memory:.2f}x)"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
