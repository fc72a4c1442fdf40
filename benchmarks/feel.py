"""How quick the screens feel, in a real pseudo-terminal. It needs an idle Linux machine.

python benchmarks/feel.py
"""

import os
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from growth import longest_log
from harness.terminal import HOLOTABLE, Terminal

from holotable_core import BOTS, new_table
from holotable_saves.log.records import seal

HELLO = """
from textual.app import App
from textual.widgets import Label
class Hello(App):
    def compose(self):
        yield Label("Hello, world")
Hello().run()
"""
# The table, with the master thinking beside it without a pause, so that every key meets a thinking bot.
THINKING = """
import threading
from holotable_core import BOTS, new_table
from holotable_tui.cli import main
table = new_table("defi", ["Ana", "Ben"], seed="hoth")
table.run()
def think():
    while True:
        BOTS["master"](table.turn(detached=True))
threading.Thread(target=think, daemon=True).start()
main()
"""
STARTS, KEYS, IDLE, SAVES = 25, 200, 10, 5_000
RIGHT_AND_LEFT, END_AND_HOME = ("\x1b[C", "\x1b[D"), ("\x1b[F", "\x1b[H")
DOWN_AND_UP = ("\x1b[B", "\x1b[A")


def seconds_until(terminal, marker, since):
    start = len(terminal.output)
    while marker not in terminal.output[start:]:
        assert monotonic() < since + 60, terminal.text
        terminal.read(0.001)
    return monotonic() - since


def first_frame(command, marker):
    start = monotonic()
    with Terminal(*command) as terminal:
        return seconds_until(terminal, marker, start)


def repaints(terminal, keys=RIGHT_AND_LEFT):
    """From each key to the last byte of what it changed."""
    times = []
    for press in range(KEYS):
        terminal.drain(0.02)
        start = monotonic()
        terminal.send(keys[press % 2])
        assert terminal.read(5), terminal.text
        last = monotonic()
        while terminal.read(0.06):
            last = monotonic()
        times.append(last - start)
    return spread(times)


def spread(times):
    usual, slow, worst = (1000 * each for each in (median(times), quantiles(times, n=20)[-1], max(times)))
    return f"median {usual:.0f} ms, 95th percentile {slow:.0f} ms, worst {worst:.0f} ms"


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def at_a_choice(home, game, rule):
    table = new_table(game, ["Ana", "bot:padawan"], seed="hoth")
    while type(table.state.rule).__name__ != rule or table.state.rule.seat:
        table.play(table.due() or BOTS["random"](table.turn()))
    (path := home / f"{game}.jsonl").write_bytes(seal(table.history)[0])
    return str(path)


def main(home):
    starts = [
        (
            first_frame((sys.executable, "-c", HELLO), b"Hello, world"),
            first_frame((*HOLOTABLE, "--lang", "en"), b"Settings"),
            first_frame((*HOLOTABLE, "--lang", "fr"), "Réglages".encode()),
        )
        for _ in range(STARTS)
    ]
    for column, language in ((1, "English"), (2, "French")):
        # Each start is compared with the one beside it, since the machine's speed drifts.
        time, ratio = (
            median(each[column] for each in starts),
            median(each[column] / each[0] for each in starts),
        )
        print(f"first frame, {language}: {time * 1000:.0f} ms, {ratio:.2f} times a hello-world app")

    for game, rule in (("defi", "PlayCard"), ("path", "ChooseLane")):
        log = at_a_choice(home, game, rule)
        for size in ((80, 24), (160, 48)):
            for state, command in (("quiet", HOLOTABLE), ("a bot thinks", (sys.executable, "-c", THINKING))):
                with Terminal(*command, "resume", log, size=size) as terminal:
                    terminal.wait_for("Ana, ")
                    terminal.drain(1)
                    print(f"key to repaint, {game}, {size[0]}x{size[1]}, {state}: {repaints(terminal)}")

    (home / "settings.toml").write_text('name = "Ana"')
    with Terminal(*HOLOTABLE) as terminal:
        terminal.wait_for("Settings")
        terminal.drain(1)
        start = monotonic()
        terminal.send("2")
        print(f"the card game's form opens in {seconds_until(terminal, b'Battles', start) * 1000:.0f} ms")
        print(f"key to repaint, in that form: {repaints(terminal, DOWN_AND_UP)}")

    for size in ((80, 24), (160, 48)):
        with Terminal(*HOLOTABLE, "replay", longest_log(home), size=size) as terminal:
            terminal.wait_for("replay")
            terminal.drain(1)
            print(f"end to end of 10,000 records, {size[0]}x{size[1]}: {repaints(terminal, END_AND_HOME)}")

    with Terminal(*HOLOTABLE, "resume", log) as terminal:
        terminal.wait_for("Ana, ")
        terminal.drain(1)
        before = cpu_seconds(terminal)
        sleep(IDLE)
        print(f"waiting for a person: {(cpu_seconds(terminal) - before) / IDLE:.1%} of a CPU")
    with Terminal(sys.executable, "-c", THINKING, "resume", log) as terminal:
        terminal.wait_for("Ana, ")
        start = monotonic()
        terminal.send("q")
        terminal.finish()
        print(f"quit while a bot thinks: {(monotonic() - start) * 1000:.0f} ms")

    (home / "games").mkdir()
    for number in range(SAVES):
        (home / "games" / f"{number}.jsonl").write_bytes(
            (home / f"{('defi', 'path')[number % 2]}.jsonl").read_bytes()
        )
    with Terminal(*HOLOTABLE) as terminal:
        terminal.wait_for("Settings")
        start = monotonic()
        terminal.send("7")
        print(
            f"the saved games, {SAVES:,} of them: {seconds_until(terminal, b'in play', start) * 1000:.0f} ms"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["HOLOTABLE_HOME"] = folder
        main(Path(folder))
