"""Kills hosts and guests with SIGKILL, and cuts their connections, at random moments. Nothing may be lost.

python benchmarks/remote_kills.py [MISHAPS]
"""

import json
import random
import re
import sys
from collections import Counter
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from harness.network import HERE, Plain, Relay

from holotable_replays import audit
from holotable_replays.playback.timeline import Timeline

HOST, GUESTS = "Ana", ("Ben", "Cy")
MOVE = re.compile(r"(Ana|Ben|Cy|Padawan) (rolls|spins|leads|plays) ")
DELAY = 0.015  # Seconds each way, so that a mishap can catch a message on its way.


class Game:
    """Everyone presses Enter at every question."""

    def __init__(self, folder, game, stack):
        self.folder, self.stack, self.sides, self.runs = folder, stack, {}, []
        self.start(HOST, "host", game, "--players=Ana,guest:Ben,guest:Cy,bot:padawan", f"--listen={HERE}:0")
        host = self.sides[HOST]
        self.relays = {name: stack.enter_context(Relay(host.invitation(name), DELAY)) for name in GUESTS}
        for name in GUESTS:
            self.come_back(name)

    def start(self, name, *arguments):
        side = self.sides[name] = self.stack.enter_context(Plain(self.folder / name, *arguments))
        side.type("\n" * 900)
        self.runs.append(side)

    def come_back(self, name):
        if self.files(name, "remote/[!.]*"):
            self.start(name, "resume")
        elif not self.files(name, "**/*.jsonl"):  # It never reached the host.
            self.start(name, "join", self.relays[name].invitation)

    def files(self, name, pattern):
        return list((self.folder / name).glob(pattern))

    def records(self, name, pattern):
        lines = b"".join(map(_content, self.files(name, pattern))).splitlines()
        return [json.loads(line) for line in lines if line.endswith(b"}")]

    def is_over(self):
        """It also brings back any guest who called for the first time while the host was down."""
        for name, side in list(self.sides.items()):
            if side.process.poll() not in (None, 0, -9):
                assert (side.finish(), "isn't a game of Holotable" in side.text) == (2, True), side.text
                self.come_back(name)
        return all(self.files(name, "**/*.jsonl") for name in GUESTS)

    def has_an_unused_link(self):
        """Whether a guest has released a link whose draw is not yet in the host's log."""
        released = [
            entry["links"]
            for name in GUESTS
            for entry in self.records(name, "remote/*.guest")
            if entry.get("type") == "released"
        ]
        return max(released, default=0) > sum(
            record["by"] == "chance" for record in self.records(HOST, "games/*.jsonl")
        )

    def wait(self, records, seconds):
        """Whether the game is still going, after so many more records and then that long."""
        wanted, deadline = len(self.records(HOST, "games/*.jsonl")) + records, monotonic() + 60
        while not self.is_over() and len(self.records(HOST, "games/*.jsonl")) < wanted:
            assert monotonic() < deadline, [side.lines[-5:] for side in self.sides.values()]
            sleep(0.01)
        sleep(seconds)
        return not self.is_over()

    def check(self):
        """Returns the number of moves that were printed."""
        (hosted,), *others = logs = [self.files(name, "**/*.jsonl") for name in self.sides]
        assert all(copy.read_bytes() == hosted.read_bytes() for (copy,) in others), logs
        report = audit(hosted)
        assert (report.ok, report.finished, report.shared_draws) == (True, True, report.draws), report
        story = [line.text for _, line in Timeline.open(hosted).story() if line.weight != "aside"]
        moves, printed = list(filter(MOVE.match, story)), 0
        for run in self.runs:
            seen = list(filter(MOVE.match, run.lines))
            starts = range(len(moves) - len(seen) + 1)
            assert any(all(map(str.startswith, seen, moves[at:])) for at in starts), run.text
            assert not re.search("Traceback|never used|cheated", run.text), run.text
            printed += len(seen)
        return printed


def _content(path):
    try:
        return path.read_bytes() + b"\n"
    except FileNotFoundError:  # A guest's file goes when its log comes.
        return b""


def main(folder, mishaps):
    chance, kinds, with_a_link, printed = random.Random(0), Counter(), Counter(), 0
    for number in count():
        with ExitStack() as stack:
            game = Game(folder / str(number), ("defi", "defi", "path")[number % 3], stack)
            # With no record to wait for, it strikes while the last victim may still be coming back.
            while game.wait(
                records := chance.choice((0, 1, 3, 6)), chance.uniform(0, 0.1 if records else 0.8)
            ):
                if kinds.total() == mishaps:
                    continue
                name, is_a_cut = chance.choice((HOST, HOST, *GUESTS)), chance.random() < 1 / 4
                if is_a_cut:
                    for guest in GUESTS if name == HOST else [name]:
                        game.relays[guest].cut()
                else:
                    game.sides[name].kill()
                kind = "cuts" if is_a_cut else "kills of the host" if name == HOST else "kills of a guest"
                kinds[kind] += 1
                with_a_link[kind] += game.has_an_unused_link()
                if not is_a_cut:
                    game.come_back(name)
            printed += game.check()
        if kinds.total() == mishaps:
            break
    for kind, total in sorted(kinds.items()):
        print(f"{total} {kind}, {with_a_link[kind]} of them between a released link and its draw")
    print(f"All {number + 1} games ended with the same valid log on three machines.")
    print(f"It had all {printed:,} throws and cards that were printed, in their order.")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 200)
