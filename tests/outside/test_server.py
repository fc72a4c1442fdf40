"""`holotable serve` as a real process, and with the real parts around it."""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from holotable_replays import audit
from tests.clubs import eventually
from tests.harness.club import Server
from tests.harness.network import HERE, Plain
from tests.harness.phones import NAME, PATIENCE

MANUAL = (Path(__file__).parents[2] / "docs" / "server.md").read_text("utf-8")


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {' and '.join(programs)}")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def holotable(home, *arguments, typed=""):
    command, environment = [sys.executable, "-m", "holotable", *arguments], {"HOLOTABLE_HOME": str(home)}
    return subprocess.run(command, input=typed, capture_output=True, text=True, env=os.environ | environment)


def free_port():
    with socket.create_server((HERE, 0)) as listening:
        return listening.getsockname()[1]


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex((HERE, port)) == 0


@contextmanager
def running(folder, *command):
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with subprocess.Popen(command, cwd=folder, env=os.environ | homes, stdout=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


def test_the_commands_of_a_server_and_of_its_terminals(tmp_path):
    home, ana = tmp_path / "server", tmp_path / "ana"
    assert "No server has run" in holotable(home, "club", "link").stderr
    with Server(home) as server:
        opening = ["host", "defi", "--players", "Ana,bot:random", "--plain", "--server"]
        wrong = holotable(ana, *opening, server.link[:-4] + "xxxx")
        assert (wrong.returncode, "not the club's link" in wrong.stderr) == (2, True)
        opened = holotable(ana, *opening, "-", typed=f"{server.link}\n")
        table = re.search(r"^Link: \S+#(\w{8})", opened.stdout, re.MULTILINE)[1]
        assert [each["your_turn"] for each in json.loads(holotable(ana, "list", "--json").stdout)] == [True]
        assert table in holotable(home, "club", "tables").stdout
        assert "no unfinished game" in holotable(home, "resume", "--plain").stderr
        assert "holotable serve" in holotable(home, "resume", table, "--plain").stderr
        assert "running on this folder" in holotable(home, "serve").stderr

        assert holotable(home, "club", "link").stdout == f"Link: {server.link}\n"
        new = holotable(home, "club", "revoke", table, "ana").stdout.split()[-1]
        assert "doesn't work" in holotable(ana, "resume", "--plain").stderr
        played = holotable(ana, "join", new, "--plain", typed="\n" * 99)
        assert (played.returncode, "Checked: the log matches" in played.stdout) == (0, True)
        assert (holotable(ana, "resume", "--plain").stderr.count("no unfinished game"), server.stop()) == (
            1,
            0,
        )
    assert new.partition("#")[2] not in server.output
    assert [holotable(home, *each).returncode for each in (["audit", home], ["stats"])] == [0, 0]
    assert holotable(home, "club", "remove", table).returncode == 0
    assert "No table is open" in holotable(home, "club", "tables").stdout


def test_a_quiet_server_prints_no_link(tmp_path):
    command = [sys.executable, "-m", "holotable", "serve", "--listen", "0", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        first = server.stdout.readline()
        server.terminate()
        assert ("listening on 127.0.0.1:" in first, "#" in first + server.stdout.read()) == (True, False)
    assert server.returncode == 0


@needs("systemd-analyze")
def test_the_manuals_unit_is_valid(tmp_path):
    unit = tmp_path / "holotable.service"
    unit.write_text(block("systemd").replace("/opt/holotable/bin", str(Path(sys.executable).parent)))
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (result.returncode, "holotable" in result.stdout + result.stderr) == (0, False)


class Apart:
    """Ana in a terminal and Ben on a phone, who each leave before the other comes."""

    def __init__(self, home, phone):
        self.home, self.phone, self.seat, self.topics = home, phone, None, {}

    async def ana(self, *arguments, subscribe=False):
        """Whether the game is over."""
        with Plain(self.home, *arguments) as ana:
            if subscribe:
                self.seat = ana.link()
                ana.type("notify\n")
                self.topics["Ana"] = ana.lines[ana.wait_for("subscribe to this address")].split()[-1]
            else:
                ana.type("\n" * 99)
            await asyncio.to_thread(ana.wait_for, "Waiting for Ben|Checked: ")
            ana.process.terminate()
            ana.finish()
            return "Checked: the log matches" in ana.text

    async def ben(self, *, sit=False):
        page = await self.phone.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        await page.goto(self.seat.replace("localhost", NAME))
        if sit:
            await page.get_by_role("button", name="Ben").click()
            await page.wait_for_url(lambda url: url[-22:] != self.seat[-22:])
            await page.click("#to-chat")
            await page.click("summary:text('Notices')")
            await page.click("#sheet [data-do=subscribe]")
            self.topics["Ben"], self.seat = await page.inner_text(".topic"), page.url
        waits = "[data-state=asking] #go, [data-text], [data-do=download]"
        while await (await page.wait_for_selector(waits)).get_attribute("id"):
            await page.dispatch_event("#go", "click")
        is_over = await page.locator("[data-do=download]").count()
        await page.close()
        return bool(is_over)

    def notices(self, name):
        with build_opener(ProxyHandler({})).open(f"{self.topics[name]}/json?poll=1") as answer:
            return [json.loads(line)["message"] for line in answer]


@needs("caddy", "ntfy")
@pytest.mark.parametrize(("game", "title"), [("defi", "Le défi du Jedi"), ("path", "A Jedi's Path")])
async def test_two_who_never_meet_finish_a_game_through_caddy_with_a_notice_for_each_turn(
    tmp_path, monkeypatch, browser, game, title
):
    ports = https, inner, ntfy = free_port(), free_port(), free_port()
    site = block("caddyfile").replace("games.example.org", f"localhost:{https}, {NAME}:{https}")
    here = f"admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind {HERE}"
    (tmp_path / "Caddyfile").write_text(f"{{\n{here}\n}}\n{site.replace('7797', str(inner))}")
    flags = ["--listen", str(inner), "--url", f"https://localhost:{https}", "--ntfy", f"http://{HERE}:{ntfy}"]
    with ExitStack() as stack:
        stack.enter_context(running(tmp_path, "caddy", "run"))
        limit = "--visitor-request-limit-exempt-hosts", HERE
        stack.enter_context(running(tmp_path, "ntfy", "serve", "--listen-http", f"{HERE}:{ntfy}", *limit))
        server = stack.enter_context(Server(tmp_path / "server", *flags, "--speed", "instant"))
        await eventually(
            lambda: all(map(answers, ports)) and len([*tmp_path.glob("caddy/certificates/*/*/*.json")]) == 2
        )
        opening = "host", game, "--players", "Ana,browser:Ben", "--server", server.link
        assert "can't be trusted" in holotable(tmp_path / "ana", *opening, "--plain").stderr
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "caddy/pki/authorities/local/root.crt"))
        phone = await browser.new_context(
            ignore_https_errors=True, locale="en", viewport={"width": 390, "height": 844}
        )
        friends = Apart(tmp_path / "ana", phone)
        await friends.ana(*opening, subscribe=True)
        is_over, turns = await friends.ben(sit=True), {"Ana": 0, "Ben": 0}
        while not is_over:
            name = ("Ana", "Ben")[sum(turns.values()) % 2]
            turns[name] += 1
            await eventually(lambda name=name: len(friends.notices(name)) >= turns[name])
            if turns == {"Ana": 2, "Ben": 1}:
                assert server.stop() == 0
                server = stack.enter_context(Server(tmp_path / "server", *flags, "--speed", "instant"))
            is_over = await (friends.ana("resume") if name == "Ana" else friends.ben())
        assert await (friends.ben() if name == "Ana" else friends.ana("resume"))
        assert {name: friends.notices(name) for name in turns} == {
            name: [f"It is your turn in {title}."] * count for name, count in turns.items()
        }
    (kept,), (original,) = (tmp_path / "ana").glob("games/imported/*"), (tmp_path / "server").glob("games/*")
    assert (kept.read_bytes(), audit(kept).finished, turns["Ana"] > 1) == (original.read_bytes(), True, True)
