"""How long a tap takes to reach the other seat, with 200 tables at a person's pace and masters at ten.

    python benchmarks/server_delay.py [SECONDS]

Half of the tables play each game, at normal speed. A person takes 2 to 6 seconds over each answer.
The ten tables play the board game with two masters each. It needs Linux.
"""

import asyncio
import random
import sys
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import monotonic

from harness.club import Server, open_table
from usage import cpu_seconds, megabytes

TABLES, WITH_MASTERS = 200, 10
WARM_UP = 20  # Seconds.
MASTERS = {"game": "path", "seat2": "master", "seat3": "master"}


async def follow(page, game, delays):
    await page.connect()
    while True:
        before = page.state
        await page.changes()
        if page.tapped_elsewhere:
            delays.append(monotonic() - page.tapped_elsewhere)
            page.tapped_elsewhere = None
        if page.state == "over" != before:
            await page.send("wish", game=game)


async def play(page, other):
    """It taps only once the other page is waiting for it, so that the next change there is this move."""
    while True:
        await asyncio.sleep(0.1)
        if prompt := page.prompt:
            await asyncio.sleep(random.uniform(1.5, 5.5))
            if "Confirm" not in page.dock:
                await page.send("tick", prompt=prompt, option=0)
            await asyncio.sleep(0.5)
            while "is thinking" not in other.dock:
                await asyncio.sleep(0.1)
            other.tapped_elsewhere, page.prompt = monotonic(), None
            await page.send("confirm", prompt=prompt)


async def main(seconds=90):
    delays = []
    with TemporaryDirectory() as home, Server(home, "--speed", "normal") as server:
        forms = [MASTERS if n < WITH_MASTERS else {"game": ("defi", "path")[n % 2]} for n in range(TABLES)]
        tables = [await open_table(server.link, number, **form) for number, form in enumerate(forms)]
        async with asyncio.TaskGroup() as group:
            tasks = []
            for (ana, ben), form in zip(tables, forms, strict=True):
                for page, other in (ana, ben), (ben, ana):
                    page.tapped_elsewhere = page.prompt = None
                    tasks += map(group.create_task, [follow(page, form["game"], delays), play(page, other)])
                await asyncio.sleep(WARM_UP / 2 / TABLES)
            await asyncio.sleep(WARM_UP / 2)
            delays.clear()
            began = cpu_seconds(server.pid)
            await asyncio.sleep(seconds)
            used, memory = cpu_seconds(server.pid) - began, megabytes(server.pid)
            for task in tasks:
                task.cancel()
        server.stop()
    middle, p95 = median(delays) * 1000, quantiles(delays, n=20)[-1] * 1000
    print(f"{len(delays):,} taps: median {middle:.0f} ms, p95 {p95:.0f} ms")
    print(f"The server and its masters used {used / seconds:.0%} of a core, and {memory:.0f} MB.")


if __name__ == "__main__":
    random.seed(0)
    asyncio.run(main(*map(int, sys.argv[1:])))
