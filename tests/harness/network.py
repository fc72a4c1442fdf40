"""Hosts and guests in plain mode, each a real process, and a relay between them."""

import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Condition, Thread
from time import monotonic, sleep

HERE = "127.0.0.1"


class Plain:
    """`lines` has all that it prints, and `times` when each line came."""

    def __init__(self, home, *arguments, through=()):
        self.home, self.lines, self.times = home, [], []
        self._printed = Condition()
        self.process = subprocess.Popen(
            [*through, sys.executable, "-m", "holotable", *arguments, "--plain"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"HOLOTABLE_HOME": str(home)},
        )
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def text(self):
        return "\n".join(self.lines)

    def type(self, text):
        with suppress(BrokenPipeError):
            self.process.stdin.write(text.encode())
            self.process.stdin.flush()

    def end_the_input(self):
        with suppress(BrokenPipeError):
            self.process.stdin.close()

    def wait_for(self, pattern, start=0):
        """The index of the first line from `start` on that has it."""

        def found():
            return [at for at in range(start, len(self.lines)) if re.search(pattern, self.lines[at])]

        with self._printed:
            assert self._printed.wait_for(found, 60), f"No {pattern} in:\n{self.text}"
            return found()[0]

    def invitation(self, name):
        return self.lines[self.wait_for(f"^{name}: holotable://")].removeprefix(f"{name}: ")

    def link(self):
        return self.lines[self.wait_for("^Link: ")].removeprefix("Link: ")

    def finish(self):
        """The exit status."""
        status = self.process.wait(60)
        self._reader.join()
        return status

    def kill(self):
        self.process.kill()
        self.finish()
        self.end_the_input()
        self.process.stdout.close()

    def _read(self):
        for line in self.process.stdout:
            with self._printed:
                self.times.append(monotonic())
                self.lines.append(line.decode().rstrip("\n"))
                self._printed.notify_all()


def port_of(invitation):
    return int(re.search(r":(\d+)/", invitation)[1])


class Relay:
    """It passes bytes to and from the host of an invitation or a link, each after `delay` seconds."""

    def __init__(self, invitation, delay):
        self._host_port, self._delay = port_of(invitation), delay
        self._listening = socket.create_server((HERE, 0))
        self._ends = []
        self.called_at, self.from_the_host = None, 0  # The second is in bytes.
        self.invitation = invitation.replace(f":{self._host_port}/", f":{self._listening.getsockname()[1]}/")
        Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        _cut(self._listening)
        self._listening.close()
        self.cut()
        for end in self._ends:
            end.close()

    def cut(self):
        """What is on its way is lost."""
        for end in self._ends[:]:
            _cut(end)

    def _accept(self):
        with suppress(OSError):
            while True:
                guest, _ = self._listening.accept()
                self.called_at = monotonic()
                try:
                    self._join(guest, socket.create_connection((HERE, self._host_port)))
                except ConnectionRefusedError:
                    guest.close()

    def _join(self, guest, host):
        self._ends += [guest, host]
        for source, target in ((guest, host), (host, guest)):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            on_the_way = SimpleQueue()
            Thread(target=self._take, args=(source, on_the_way, source is host), daemon=True).start()
            Thread(target=self._give, args=(target, on_the_way), daemon=True).start()

    def _take(self, source, on_the_way, is_the_host):
        with suppress(OSError):
            while data := source.recv(65_536):
                self.from_the_host += len(data) * is_the_host
                on_the_way.put((monotonic() + self._delay, data))
        on_the_way.put(None)

    def _give(self, target, on_the_way):
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                sleep(max(0, due - monotonic()))
                target.sendall(data)
        _cut(target)


def _cut(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
