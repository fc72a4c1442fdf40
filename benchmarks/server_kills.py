"""Kills a server with SIGKILL while 40 tables play as fast as they can. Nothing that was shown may be lost.

python benchmarks/server_kills.py [KILLS]
"""

import asyncio
import random
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.club import Server, open_table
from websockets.exceptions import WebSocketException

from holotable_replays import audit

TABLES = 40
FORMS = [
    {"game": "defi"},
    {"game": "path"},
    {"game": "defi", "seat2": "padawan"},
    {"game": "path", "seat2": "master"},
]

counts = Counter()


async def play(page, game):
    """On each return, its story must begin with all that it had, unless it has asked for the next game."""
    with suppress(OSError, WebSocketException):
        await page.connect(is_returning=True)
        story, answered, page.state = [], None, None
        while True:
            before, changes = page.state, await page.changes()
            if "story" in changes:
                kept, items = changes["story"]
                story[kept:] = items.split("</li>")[:-1]
            if story:
                if story[: len(page.shown)] != page.shown:
                    counts["games" if page.has_wished else "lost"] += 1
                    page.shown, page.has_wished = [], False
                counts["shown"] += len(story) - len(page.shown)
                page.shown = story[:]
            if page.state == "over" != before:
                page.has_wished = True
                await page.send("wish", game=game)
            elif page.prompt and page.prompt != answered:
                await page.send("confirm", prompt=(answered := page.prompt))


async def main(kills=200):
    with TemporaryDirectory() as home:
        with Server(home) as server:
            forms = [FORMS[number % len(FORMS)] for number in range(TABLES)]
            pages = [
                (page, form["game"])
                for n, form in enumerate(forms)
                for page in await open_table(server.link, n, **form)
            ]
        for page, _ in pages:
            page.shown, page.has_wished = [], False
        for kill in range(kills + 1):
            with Server(home, "--speed", "instant") as server:
                playing = asyncio.gather(*[play(*each) for each in pages])
                await asyncio.sleep(random.uniform(0.3, 1.6) if kill < kills else 5)  # The last only checks.
            await playing
            counts["complaints"] += len(server.output.splitlines()) - 3
        reports = [*map(audit, Path(home, "games").glob("*.jsonl"))]
    print(f"{kills} kills: {counts['lost']} stories lost any of the {counts['shown']:,} lines shown.")
    print(f"{sum(each.ok for each in reports):,} of {len(reports):,} logs passed their audit.")
    print(f"The server reported {counts['complaints']} problems.")


if __name__ == "__main__":
    random.seed(0)
    asyncio.run(main(*map(int, sys.argv[1:])))
