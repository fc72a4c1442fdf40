"""Hosts with the default address in one network namespace, and joins from another, through a cut link.

sudo python benchmarks/two_machines.py    on Linux, with iproute2

The host also has a container's bridge and a VPN, whose addresses the guest can't reach.
"""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from harness.network import Plain

from holotable_replays import audit

HOST, GUEST = (f"holotable-{os.getpid()}-{name}" for name in ("host", "guest"))
HOST_ADDRESS, GUEST_ADDRESS = "10.77.0.2", "10.77.0.3"
DECOYS = {"lxcbr0": "192.168.122.1", "wg0": "192.168.9.2"}


def ip(machine, command):
    subprocess.run(["ip", "-n", machine, *command.split()], check=True)


@contextmanager
def two_machines():
    with ExitStack() as stack:
        for machine in HOST, GUEST:
            subprocess.run(["ip", "netns", "add", machine], check=True)
            stack.callback(subprocess.run, ["ip", "netns", "delete", machine], check=True)
        ip(HOST, f"link add eth0 type veth peer name eth0 netns {GUEST}")
        adapters = [(HOST, "eth0", HOST_ADDRESS), (GUEST, "eth0", GUEST_ADDRESS)]
        for name, address in DECOYS.items():
            ip(HOST, f"link add {name} type veth peer name {name}-end")
            adapters.append((HOST, name, address))
        for machine, name, address in adapters:
            ip(machine, f"address add {address}/24 dev {name}")
            ip(machine, f"link set {name} up")
        ip(HOST, "route add default via 10.77.0.1")
        yield


def play(game, folder):
    def start(machine, *arguments):
        return Plain(folder / machine, *arguments, through=("ip", "netns", "exec", machine))

    with start(HOST, "host", game, "--players=Ana,guest:Ben") as host, start(GUEST, "join") as guest:
        invitation = host.invitation("Ben")
        assert invitation.startswith(f"holotable://{HOST_ADDRESS}:7797/"), invitation
        offer = host.lines[host.wait_for("This machine is also at")]
        assert all(address in offer for address in DECOYS.values()), offer
        guest.type(f"{invitation}\n")
        host.type("\n" * 900)
        guest.wait_for("Ben, (roll|spin)")

        ip(GUEST, "link set eth0 down")
        cut = monotonic()
        guest.type("\n" * 900)  # Its first throw is made while nothing gets through.
        noticed = guest.times[guest.wait_for("The connection to the host is lost")] - cut
        host.wait_for("Ben is no longer connected")
        ip(GUEST, "link set eth0 up")
        mended, heard = monotonic(), len(host.lines)
        back = host.times[host.wait_for("Ben is here", heard)] - mended

        assert (host.finish(), guest.finish()) == (0, 0), (host.text, guest.text)
    (ours,), (theirs,) = (list((folder / machine).glob("games/**/*.jsonl")) for machine in (HOST, GUEST))
    report = audit(theirs)
    assert (report.ok, report.finished, ours.read_bytes()) == (True, True, theirs.read_bytes())
    print(
        f"{game}: the guest noticed the cut after {noticed:.0f} s, and was back {back:.1f} s after it "
        f"was mended. Both have the same valid log, of {report.records} records."
    )


if __name__ == "__main__":
    with two_machines():
        for game in "defi", "path":
            with TemporaryDirectory() as folder:
                play(game, Path(folder))
