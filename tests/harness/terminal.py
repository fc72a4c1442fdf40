"""A program in a real pseudo-terminal, and what that terminal shows."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
from contextlib import suppress
from time import monotonic

import pyte

HOLOTABLE = (sys.executable, "-m", "holotable")
FRAME_END = b"\x1b[1;1H"  # Textual sends the cursor home after each.


class Terminal:
    def __init__(self, *command, size=(80, 24), cwd=None, **variables):
        self.screen = pyte.Screen(*size)
        self.output = bytearray()
        self._stream, self._shown = pyte.ByteStream(self.screen), 0
        self._near, far = os.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("COLUMNS", "LINES", "TEXTUAL"))}
        self.process = subprocess.Popen(
            command,
            stdin=far,
            stdout=far,
            stderr=far,
            env=inherited
            | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
            | variables,
            cwd=cwd,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(far)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def send(self, keys):
        """Text or bytes. It reads meanwhile, or the program could be kept waiting to write."""
        data = keys.encode() if isinstance(keys, str) else keys
        while data and self.process.poll() is None:
            readable, writable, _ = select.select([self._near], [self._near], [], 1)
            if writable:
                data = data[os.write(self._near, data[:256]) :]
            if readable and data:
                self.read(0)

    def read(self, seconds):
        """Whatever comes first within that time."""
        data = b""
        if select.select([self._near], [], [], seconds)[0]:
            with suppress(OSError):  # The program has gone.
                data = os.read(self._near, 1 << 20)
        self.output += data
        return data

    def drain(self, quiet=0.1):
        """Read until nothing has come for so long."""
        while self.read(quiet):
            pass

    @property
    def text(self):
        # Emulating a terminal is slow, so it waits until somebody looks.
        self._stream.feed(bytes(self.output[self._shown :]))
        self._shown = len(self.output)
        return "\n".join(self.screen.display)

    def skip_output(self):
        """Emulating minutes of output would take as long again. The screen is right once it is redrawn."""
        self._shown = len(self.output)

    def click(self, text):
        """On the last place where the text is shown."""
        self.wait_for(text)
        lines = self.text.splitlines()
        y = max(y for y, line in enumerate(lines) if text in line)
        self.click_at(lines[y].index(text), y)

    def click_at(self, x, y):
        self.send("".join(f"\x1b[<0;{x + 1};{y + 1}{end}" for end in "Mm"))

    def wait_for(self, *texts, seconds=60):
        """Until any of them is on the screen."""
        deadline = monotonic() + seconds
        while not any(text in self.text for text in texts):
            assert monotonic() < deadline, f"None of {texts} appeared in:\n{self.text}"
            self.read(0.05)

    def press(self, keys, then="", gone=None):
        """Waits until one text is shown and another is gone, and the screen has been still for a moment."""
        self.send(keys)
        self.wait_for(then)
        deadline = monotonic() + 60
        while gone and gone in self.text:
            assert monotonic() < deadline, f"{gone} stayed in:\n{self.text}"
            self.read(0.05)
        self.drain(0.1 if then or gone else 0.4)

    def finish(self, seconds=20):
        """The exit status."""
        deadline = monotonic() + seconds
        while self.process.poll() is None:
            assert monotonic() < deadline, f"It is still running:\n{self.text}"
            self.read(0.005)
        self.drain(0)
        return self.process.returncode

    def is_usable(self):
        """Whether it echoes lines again, on the main screen, with a cursor."""
        wanted = termios.ECHO | termios.ICANON
        restored = all(
            self.output.rfind(off) >= self.output.rfind(on)
            for on, off in ((b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?1003h", b"?1003l"))
        )
        return restored and termios.tcgetattr(self._near)[3] & wanted == wanted

    def hang_up(self):
        """Close the window."""
        if self._near is not None:
            os.close(self._near)
            self._near = None
