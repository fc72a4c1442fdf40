"""Copying a line. Some terminals ignore the request that Textual sends, so the system's tool is tried too."""

import shutil
import subprocess
from contextlib import suppress
from subprocess import DEVNULL

_TOOLS = (["pbcopy"], ["clip.exe"], ["wl-copy"], ["xclip", "-selection", "clipboard"], ["xsel", "-ib"])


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
