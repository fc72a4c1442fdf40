"""How quick a game across machines feels, between real processes. It needs an idle Linux machine.

python benchmarks/remote_speed.py
"""

import os
import random
import re
import socket
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import monotonic, sleep

from feel import cpu_seconds, spread
from harness.network import HERE, Plain, Relay, port_of
from harness.terminal import FRAME_END, HOLOTABLE, Terminal

MOVES, DEALS, IDLE, STRANGERS = 200, 10, 30, 200
DELAY = 0.1  # Seconds each way.
SIX = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo")

_homes = count()


def home():
    return f"{os.environ['HOLOTABLE_HOME']}/{next(_homes)}"


@contextmanager
def two_screens(game):
    def opened(folder, *arguments):
        return Terminal(*HOLOTABLE, *arguments, "--speed=instant", HOLOTABLE_HOME=folder)

    with opened(folder := home(), "host", game, "--players=Ana,guest:Ben", f"--listen={HERE}:0") as host:
        host.wait_for("holotable://")
        invitation = re.search(r"holotable://[\w.:/]+", host.text)[0]
        with opened(home(), "join", invitation) as guest:
            for screen in (host, guest):
                screen.wait_for("saved ✓")
                screen.drain(0.5)
            yield host, guest, port_of(invitation), next(Path(folder).glob("games/*.jsonl"))


def after_enter(mover, other):
    """Seconds to the end of the other screen's first new frame, and to the end of its last."""
    start, known, frames = monotonic(), len(other.output), []
    mover.send("\r")
    while monotonic() < (frames[-1] if frames else start) + 0.15:
        mover.read(0)
        if other.read(0.001) and FRAME_END in other.output[known:]:
            frames.append(monotonic())
            known = len(other.output)
    mover.drain(0.02)
    return (frames[0] - start, frames[-1] - start) if frames else None


@contextmanager
def pestered(port):
    """Idle connections, and a new one with garbage in it 20 times a second."""
    stop, noise = Event(), random.Random(0)
    idle = [socket.create_connection((HERE, port)) for _ in range(STRANGERS)]
    sleep(0.5)  # For the host to take them in.

    def pester():
        while not stop.wait(0.05):
            idle.pop(0).close()
            idle.append(socket.create_connection((HERE, port)))
            with suppress(OSError), socket.create_connection((HERE, port)) as stranger:
                stranger.sendall(noise.randbytes(2_000))

    (thread := Thread(target=pester)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def moves(game, *, with_strangers):
    times = []
    while len(times) < MOVES:
        with two_screens(game) as (host, guest, port, log), ExitStack() as stack:
            if with_strangers:
                stack.enter_context(pestered(port))
            mover, other = host, guest
            while len(times) < MOVES and b'"ended"' not in (before := log.read_bytes()):
                taken = after_enter(mover, other)
                if log.read_bytes() == before:  # It was the other's turn, or Enter only ended a pause.
                    mover, other = other, mover
                elif taken:
                    times.append(taken)
    return zip(*times, strict=True)


def through_a_relay():
    """From the last guest's call until all six have seen the deal; and from each Enter to its throw."""
    with ExitStack() as stack:
        players = ",".join([SIX[0], *[f"guest:{name}" for name in SIX[1:]]])
        sides = [
            stack.enter_context(Plain(home(), "host", "defi", "--players", players, f"--listen={HERE}:0"))
        ]
        for name in SIX[1:]:
            relay = stack.enter_context(Relay(sides[0].invitation(name), DELAY))
            sides.append(stack.enter_context(Plain(home(), "join", relay.invitation)))
            sides[0].wait_for(f"{name} is here")
        deal = max(side.times[side.wait_for("Everyone rolls")] for side in sides) - relay.called_at
        throws = []
        for name, thrower in zip(SIX, sides, strict=True):
            thrower.wait_for(f"{name}, roll")
            sleep(2 * DELAY)
            start = monotonic()
            thrower.type("\n")
            throws.append(max(side.times[side.wait_for(f"{name} rolls")] for side in sides) - start)
        return deal, throws


def main():
    for game, with_strangers in (("defi", False), ("path", False), ("defi", True), ("path", True)):
        first, last = moves(game, with_strangers=with_strangers)
        print(f"{game}{', among strangers' * with_strangers}: from Enter to the other screen")
        print(f"  its first frame: {spread(first)}\n  the last of all that follows: {spread(last)}")

    deals, throws = zip(*[through_a_relay() for _ in range(DEALS)], strict=True)
    print(f"through the relay, a deal for six: median {median(deals):.2f} s, worst {max(deals):.2f} s")
    print(f"through the relay, a throw: {spread([each for game in throws for each in game])}")

    with two_screens("defi") as (host, guest, _, _):
        before = [cpu_seconds(host), cpu_seconds(guest)]
        sleep(IDLE)
        for name, screen, used in zip(("host", "guest"), (host, guest), before, strict=True):
            print(f"an idle {name}: {(cpu_seconds(screen) - used) / IDLE:.1%} of a CPU")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["HOLOTABLE_HOME"] = folder
        main()
