"""Copying a line. Some terminals ignore the request that Textual sends, so the system's tool is tried too."""

import shutil
import subprocess
from contextlib import suppress
from subprocess import DEVNULL

from holotable_core.engine.messages import Message
from holotable_tui.screens.base_app import BaseApp

_TOOLS = (["pbcopy"], ["clip.exe"], ["wl-copy"], ["xclip", "-selection", "clipboard"], ["xsel", "-ib"])


def copy_line(app: BaseApp, line: str) -> None:
    app.copy_to_clipboard(line)
    copy_with_a_tool(line)
    app.tell(Message("Copied. If it doesn't paste, hold Shift and select it with the mouse."))


def copy_with_a_tool(text: str) -> None:
    for name, *arguments in _TOOLS:
        if tool := shutil.which(name):
            with suppress(OSError, subprocess.SubprocessError):
                subprocess.run(
                    [tool, *arguments],
                    input=text.encode(),
                    timeout=1,
                    check=True,
                    stdout=DEVNULL,
                    stderr=DEVNULL,
                )
                return
