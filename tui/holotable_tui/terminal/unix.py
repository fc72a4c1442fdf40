"""Textual's driver for Linux and macOS, made to outlast any input, and to notice a terminal that has gone."""

import os
import select
import signal
import sys
from codecs import getincrementaldecoder
from contextlib import suppress
from io import TextIOWrapper
from typing import Any

from textual.drivers.linux_driver import LinuxDriver

from holotable_tui.terminal.parser import InputParser

assert sys.platform != "win32"

_TICK = 0.1  # Seconds.


class _Screen(TextIOWrapper):
    """Textual's writer would die of a closed terminal, and the app would then wait for it for ever."""

    def write(self, text: str) -> int:
        data = text.encode(errors="replace")
        with suppress(OSError):
            while data:
                select.select([], [self], [])  # Another program may have left it non-blocking.
                data = data[os.write(self.fileno(), data) :]
        return len(text)


class UnixDriver(LinuxDriver):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assert sys.__stdout__
        # Textual would draw on standard error, which may go to a file.
        self._file = _Screen(open(sys.__stdout__.fileno(), "wb", closefd=False), "utf-8")  # noqa: SIM115

    def run_input_thread(self) -> None:
        parser, decode = InputParser(), getincrementaldecoder("utf-8")("ignore").decode
        while not self.exit_event.is_set():
            # What is already there comes first, so that a busy moment never cuts a sequence in two.
            if select.select([self.fileno], [], [], _TICK)[0]:
                if (data := self._read()) is None:
                    os.kill(os.getpid(), signal.SIGHUP)  # Whoever started us may have kept the real one away.
                    return
                for message in parser.feed(decode(data)):
                    self.process_message(message)
            for message in parser.tick():
                self.process_message(message)

    def _read(self) -> bytes | None:
        """None once the terminal has gone."""
        try:
            return os.read(self.fileno, 4096) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None
