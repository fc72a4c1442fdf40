"""Kills the host with SIGKILL, reloads pages and cuts their connections, at random moments.

No page may have shown anything that is then lost. It needs Chromium.

python benchmarks/phone_kills.py [MISHAPS]
"""

import asyncio
import random
import sys
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.network import HERE, Plain, Relay
from harness.phones import chromium, reach, sit
from playwright.async_api import Error

from holotable_core.engine.story import Story
from holotable_replays import audit
from holotable_saves.log.reader import read_log

NAMES = ("Ana", "Ben", "Cy")
DELAY = 0.015  # Seconds each way, so that a mishap can catch a message on its way.

# Reports each line of the story as it appears. It plays by itself, and where it can, at random.
PLAY = """() => {
    const story = document.getElementById("story");
    let told = 0;
    const report = () => {
        const lines = [...story.children].map(item => item.querySelector("p")?.textContent ?? "");
        shown(Math.min(told, lines.length), lines.slice(told));
        told = lines.length;
    };
    new MutationObserver(report).observe(story, {childList: true});
    report();
    setInterval(() => {
        if (document.body.dataset.state != "asking") return;
        const options = document.querySelectorAll("[data-do=tick]"), go = document.getElementById("go");
        if (go.textContent.trim() != "Confirm") options[Math.floor(Math.random() * options.length)]?.click();
        go.click();
    }, 60);
}"""


class Game:
    def __init__(self, home, game, stack):
        self.home, self.stack, self.shown = home, stack, [set() for _ in NAMES]
        players = ",".join([*[f"browser:{name}" for name in NAMES], "bot:padawan"])
        self.start("host", game, f"--players={players}", f"--listen={HERE}:0")
        self.relays = [stack.enter_context(Relay(self.host.link(), DELAY)) for _ in NAMES]

    def start(self, *arguments):
        self.host = self.stack.enter_context(Plain(self.home, *arguments, "--speed=instant"))

    async def seat_the_phones(self, browser):
        self.phones = []
        for name, relay, shown in zip(NAMES, self.relays, self.shown, strict=True):
            self.phones.append(phone := await sit(browser, relay.invitation, name))
            await phone.expose_function("shown", lambda at, lines, to=shown: to.update(enumerate(lines, at)))
            await phone.add_init_script(f"addEventListener('DOMContentLoaded', {PLAY})")
            await phone.evaluate(PLAY)

    @property
    def log(self):
        return next(self.home.glob("games/*.jsonl"), None)

    async def is_still_going(self, records):
        """After so many more records."""
        wanted = None
        async with asyncio.timeout(60):
            while True:
                content = self.log.read_bytes() if self.log else b""
                wanted = wanted or content.count(b"\n") + records
                if b'"ended"' in content or (content and content.count(b"\n") >= wanted):
                    return b'"ended"' not in content
                await asyncio.sleep(0.005)

    async def reload(self, phone):
        while True:
            with suppress(Error):  # A page can't load while its host is down, so its reader tries again.
                return await phone.reload()
            await asyncio.sleep(0.2)

    def check(self):
        """Against the log as it is on disk. Returns the number of lines that were shown."""
        table = read_log(self.log).valid_table()
        for seat, shown in enumerate(self.shown):
            story = [line for _, line in Story(table, (seat,), live=True).passages]
            kept = set(enumerate(["" if line.weight == "aside" else line.text for line in story]))
            assert shown <= kept, sorted(shown - kept)
        assert "Traceback" not in self.host.text, self.host.text
        return sum(map(len, self.shown))


async def main(folder, mishaps):
    chance, kinds, shown = random.Random(0), Counter(), 0
    for number in count():
        with ExitStack() as stack:
            game = Game(folder / str(number), ("defi", "defi", "path")[number % 3], stack)
            async with chromium() as browser:
                await game.seat_the_phones(browser)
                # With no record to wait for, it strikes while the last victim may still be coming back.
                while await game.is_still_going(records := chance.choice((0, 2, 5, 12))):
                    await asyncio.sleep(chance.uniform(0, 0.1 if records else 0.8))
                    if kinds.total() == mishaps:
                        continue
                    kinds[kind := chance.choice(("kills", "kills", "reloads", "cuts"))] += 1
                    if kind == "kills":
                        game.host.kill()
                        await asyncio.sleep(0.1)  # For what is still on its way.
                        game.check()
                        game.start("resume")
                    elif kind == "reloads":
                        await game.reload(chance.choice(game.phones))
                    else:
                        chance.choice(game.relays).cut()
                for phone in game.phones:
                    await reach(phone, "over")
                shown += game.check()
            assert audit(game.log).ok
        if kinds.total() == mishaps:
            break
    print(", ".join(f"{total} {kind}" for kind, total in sorted(kinds.items())))
    print(f"All {number + 1} games ended on every phone, with a valid log.")
    print(f"After each kill and at the end, it had all that the pages had shown: {shown:,} lines in all.")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 200))
