"""Phones: real pages in the Chromium on PATH, and bare WebSockets that speak as a page does."""

import asyncio
import json
import re
import shutil
from contextlib import asynccontextmanager
from html import unescape

from playwright.async_api import async_playwright
from websockets.asyncio.client import connect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NO_CHROMIUM = "The tests of the page need Chromium on PATH. On Debian: sudo apt-get install chromium"
PHONE, SMALL_PHONE, LAPTOP = (390, 844), (360, 640), (1280, 800)
# A browser trusts 127.0.0.1 as if it were https, which would hide all that plain http lacks.
NAME = "holotable.test"
PATIENCE = 60  # Seconds.


@asynccontextmanager
async def chromium():
    arguments = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND", "--disable-gpu"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)
        try:
            yield browser
        finally:
            await browser.close()


async def open_page(browser, link, size=PHONE, **settings):
    """Each is a phone of its own. Its `problems` are what its console has complained of."""
    settings = {"locale": "en-GB", "color_scheme": "dark", "has_touch": size != LAPTOP} | settings
    page = await browser.new_page(viewport={"width": size[0], "height": size[1]}, **settings)
    page.set_default_timeout(PATIENCE * 1000)
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    page.on("console", lambda line: page.problems.append(line.text) if line.type == "error" else None)
    await page.goto(link.replace("127.0.0.1", NAME))
    return page


async def reach(page, *states):
    """Returns the one that it has."""
    script = "states => states.find(state => state === document.body.dataset.state)"
    return await (await page.wait_for_function(script, arg=states)).json_value()


async def sit(browser, link, name, size=PHONE, **settings):
    page = await open_page(browser, link, size, **settings)
    await page.get_by_role("button", name=name).click()
    await page.wait_for_url(lambda url: not url.endswith(link.partition("#")[2]))
    return page


async def play_to_the_end(page, each_question=None):
    while await reach(page, "asking", "over") == "asking":
        if each_question:
            await each_question(page)
        await page.locator("[data-default]").dispatch_event("click")


class Wire:
    """A page with no browser. It keeps all that it is sent."""

    def __init__(self, socket):
        self.socket, self.sent, self.parts, self.notices = socket, [], {}, []
        self.state, self.code, self.farewell, self.file, self.story = "offline", None, None, None, []
        self._changed = asyncio.Event()
        self.listening = asyncio.create_task(self._listen())

    @classmethod
    async def open(cls, link, connection=None, **hello):
        url, _, code = link.partition("#")
        wire = cls(await connect(f"ws{url.removeprefix('http')}table", proxy=None, **connection or {}))
        await wire.send("hello", **{"code": code, "window": str(id(wire))} | hello)
        await wire.until(lambda: wire.sent)
        return wire

    async def _listen(self):
        try:
            async for data in self.socket:
                self.sent.append(data)
                self._take_in(json.loads(data))
                self._changed.set()
        finally:
            self.state = "offline"
            self._changed.set()

    def _take_in(self, changes):
        self.state = changes.get("marks", {}).get("state", self.state)
        self.parts |= changes.get("parts", {})
        self.notices += changes.get("notices", [])
        self.code = changes.get("codes", [None, self.code])[1]
        self.farewell, self.file = changes.get("farewell"), changes.get("file", self.file)
        if "story" in changes:
            kept, items = changes["story"]
            self.story[kept:] = items.split("</li>")[:-1]

    def text(self, *parts):
        html = " ".join([self.parts[part] for part in parts or self.parts])
        return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())

    @property
    def prompt(self):
        return self.state == "asking" and re.search('data-prompt="([^"]+)"', self.parts["dock"])[1]

    async def send(self, do, **fields):
        await self.socket.send(json.dumps({"do": do, **fields}))

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                assert not self.listening.done(), self.farewell
                self._changed.clear()
                await self._changed.wait()

    async def answer(self, do, **fields):
        """The notice that a message gets."""
        known = len(self.notices)
        await self.send(do, **fields)
        await self.until(lambda: self.notices[known:])
        return self.notices[-1]

    async def take(self, seat, **fields):
        await self.send("take", seat=seat, **fields)
        await self.until(lambda: self.code)
        return self

    async def play(self, until=lambda: False, random=None):
        """Each default or, with `random`, any one option."""
        while True:
            await self.until(lambda: self.state in ("asking", "over") or until())
            if self.state == "over" or until():
                return
            prompt, buttons = self.prompt, self.parts["dock"] + self.parts["stage"]
            options = re.findall(r'data-option="(\d+)"', buttons)
            if random and "Confirm" not in buttons and "Valider" not in buttons and options:
                await self.send("tick", prompt=prompt, option=random.choice(options))
            await self.send("confirm", prompt=prompt)
            await self.until(lambda: self.prompt != prompt)  # noqa: B023

    async def close(self):
        await self.socket.close()
        await asyncio.gather(self.listening, return_exceptions=True)
