"""How quick a game on phones feels, and what it costs them. It needs Chromium, and an idle machine.

python benchmarks/phone_speed.py
"""

import asyncio
from contextlib import ExitStack, asynccontextmanager
from statistics import mean, quantiles
from tempfile import TemporaryDirectory

from harness.network import HERE, Plain, Relay
from harness.phones import chromium, open_page, reach, sit

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo")
STILL = 0.4  # Seconds between a question and its tap, so that what moves next is the tap's doing.

# Notes when each change was painted: a task that is queued in an animation frame runs after that frame.
WATCH = """() => {
    window.painted = [];
    const note = () => requestAnimationFrame(() => setTimeout(() => painted.push(Date.now())));
    const everything = {subtree: true, childList: true, attributes: true, characterData: true};
    for (const id of ["players", "table", "notices"]) {
        new MutationObserver(note).observe(document.getElementById(id), everything);
    }
}"""
# Each acts a moment later, when the driver has stopped working, since it shares the processors.
TAP = """() => {
    setTimeout(() => { window.at = Date.now(); document.querySelector("[data-default]").click(); }, 50);
}"""
SAY = """text => {
    const line = Object.assign(document.getElementById("say"), {value: text});
    setTimeout(() => { window.at = Date.now(); line.form.requestSubmit(); }, 50);
}"""
THINKS = "() => document.querySelector('.status')?.textContent == 'Master is thinking…'"
PAINTED_AFTER = "at => painted.find(each => each >= at)"


@asynccontextmanager
async def table(game, people, *arguments, counting=False):
    """Six phones, of which any without a seat watch, and for `counting` their bytes, a relay for each."""
    with TemporaryDirectory() as home, ExitStack() as stack:
        players = ",".join([*[f"browser:{name}" for name in NAMES[:people]], *arguments[:1]])
        command = "host", game, f"--players={players}", f"--listen={HERE}:0", "--speed=fast", *arguments[1:]
        link = stack.enter_context(Plain(home, *command)).link()
        relays = [stack.enter_context(Relay(link, 0)) for _ in NAMES if counting]
        links = [relay.invitation for relay in relays] or [link] * len(NAMES)
        async with chromium() as browser:
            phones = [await open_page(browser, each) for each in links[people:]]
            phones += [await sit(browser, *each) for each in zip(links, NAMES[:people], strict=False)]
            for phone in phones:
                await phone.evaluate(WATCH)
            yield phones, relays


async def next_to_tap(phones, meanwhile=None):
    """None once the game is over."""
    while True:
        states = [await reach(phone, "waiting", "asking", "over") for phone in phones]
        if set(states) == {"over"}:
            return None
        if "asking" in states:
            await asyncio.sleep(STILL)
            return phones[states.index("asking")]
        await (meanwhile() if meanwhile else asyncio.sleep(0.05))


async def lags(phones, tapper, *action):
    await tapper.evaluate(*action)
    await asyncio.sleep(0.25)  # So that asking takes no time from the painting.
    at, others = await tapper.evaluate("at"), [phone for phone in phones if phone is not tapper]
    return [await (await each.wait_for_function(PAINTED_AFTER, arg=at)).json_value() - at for each in others]


async def repaints(bot):
    """In milliseconds: after a move, and after a line of chat that is sent while the master is thinking."""
    moves, lines = [], []
    async with table("defi", 5, f"bot:{bot}", "--option=battles=4") as (phones, _):

        async def chat():
            speaker = phones[len(lines) // 5 % len(phones)]
            if await speaker.evaluate(THINKS):
                lines.extend(await lags(phones, speaker, SAY, f"{len(lines)}"))
            await asyncio.sleep(0.1)

        while tapper := await next_to_tap(phones, chat):
            moves += await lags(phones, tapper, TAP)
    return moves, lines


async def costs(game, people):
    """The bytes that each phone is sent from one tap to the next, in a game with no bots."""
    sizes, before = [], None
    async with table(game, people, counting=True) as (phones, relays):
        while True:
            tapper = await next_to_tap(phones)
            now = [relay.from_the_host for relay in relays]
            sizes += [after - each for after, each in zip(now, before or (), strict=False)]
            if not tapper:
                return sizes
            before = now
            await lags(phones, tapper, TAP)


def p95(figures):
    return quantiles(figures, n=20)[-1]


def told(times):
    return f"median {quantiles(times, n=2)[0]:.0f} ms, p95 {p95(times):.0f} ms, over {len(times)} repaints"


async def main():
    (easy, _), (moves, lines) = await repaints("random"), await repaints("master")
    print(f"From a move to the other phones, with a bot that doesn't think: {told(easy)}")
    print(f"The same with a master: {told(moves)}; its p95 is {p95(moves) / p95(easy):.2f} times as long")
    print(f"From a line of chat, while the master is thinking: {told(lines)}")
    for game, people in ("defi", 6), ("path", 4):
        sizes = await costs(game, people)
        print(f"{game}: a move costs a phone {mean(sizes):,.0f} bytes on average, and {max(sizes):,} at most")


if __name__ == "__main__":
    asyncio.run(main())
