"""A real host process, with pages that are bare WebSockets."""

import asyncio
import os
import re
import signal
import subprocess
import zipfile
from contextlib import suppress
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tests.harness.network import HERE, Plain
from tests.harness.terminal import HOLOTABLE
from tests.web.test_protection import fetch

HOST = ("host", "defi", f"--listen={HERE}:0", "--speed=instant")


async def test_a_plain_host_serves_until_it_is_told_to_quit(home, wire):
    with Plain(home, "--lang=fr", *HOST, "--players=Ana,browser:Ben,bot:random") as host:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[0-9A-Za-z]{22}", host.link())
        ben = await (await wire(host.link())).take(1)
        host.type("lien Ben\n" + "\n" * 60)
        await ben.until(lambda: ben.farewell)
        ben = await wire(host.lines[host.wait_for("nouveau lien à Ben")].rpartition(" ")[2])
        await ben.play()
        await ben.send("wish", game="path")
        await asyncio.to_thread(host.wait_for, "Ben propose pour la suite")
        await asyncio.to_thread(host.wait_for, "Le lien marche toujours")
        host.type("autre\n")
        await ben.until(lambda: "A Jedi's Path" in ben.text("top"))
        await asyncio.to_thread(host.wait_for, "Ana, tourne la roue")
        host.type("q\n")
        await ben.until(lambda: ben.farewell)
        assert (host.finish(), "holotable resume" in host.lines[-1]) == (0, True)


async def test_the_end_of_its_input_does_not_stop_it_and_a_kill_loses_no_seat(home, wire):
    with Plain(home, *HOST, "--players=browser:Ana,bot:random") as host:
        host.end_the_input()
        ana = await (await wire(link := host.link())).take(0)
        await ana.play(until=lambda: len(ana.story) > 20 and ana.prompt)
        prompt = ana.prompt
    with Plain(home, "resume", "--speed=instant") as host:
        host.end_the_input()
        assert host.link() == link
        ana = await wire(f"{link.partition('#')[0]}#{ana.code}")
        assert ana.prompt == prompt
        await ana.play()
        await (watcher := await wire(link)).play()
        assert ("Audit passed" in watcher.text(), host.process.poll()) == (True, None)
        host.process.send_signal(signal.SIGTERM)
        await ana.until(lambda: ana.farewell)
        assert (host.finish(), ana.farewell) == (-signal.SIGTERM, "The host has closed the table.")
        assert ana.code not in host.text


async def test_abandon_tells_a_page_that_is_waiting_for_the_host(home, wire):
    with Plain(home, *HOST, "--players=browser:Ana,bot:random") as host:
        ana = await (await wire(link := host.link())).take(0)
        await ana.until(lambda: ana.story)
    abandon = await asyncio.create_subprocess_exec(*HOLOTABLE, "abandon", "Ana", stdout=subprocess.DEVNULL)
    async with asyncio.timeout(60):
        while not ana.farewell:
            with suppress(OSError):
                ana = await wire(f"{link.partition('#')[0]}#{ana.code}")
                await ana.until(lambda ana=ana: ana.farewell)
            await asyncio.sleep(0.05)
    assert (ana.farewell, await abandon.wait()) == ("The game is abandoned, with no winner.", 0)


async def test_the_wheel_carries_the_page_and_serves_it_from_elsewhere(tmp_path, home, wire, monkeypatch):
    [wheel] = WheelBuilder(str(Path(__file__).parents[2])).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed := tmp_path / "installed")
    (installed / "holotable_web/static/only-here.txt").write_text("")
    assert (installed / "holotable_web/static/idiomorph.LICENSE").exists()
    monkeypatch.setenv("PYTHONPATH", os.fspath(installed))
    monkeypatch.chdir(tmp_path)
    with Plain(home, *HOST, "--players=browser:Ana,bot:random") as host:
        files = re.findall('(?:src|href)="([^"#]+)"', (await fetch(host.link()))[2])
        assert [(await fetch(host.link(), each))[0] for each in [*files, "static/only-here.txt"]] == [200] * 8
        await (await (await wire(host.link())).take(0)).play()
