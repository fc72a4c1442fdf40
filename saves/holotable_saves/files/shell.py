"""Quoting a word so that it can be pasted into a command."""

import re
import shlex
import sys


def shell_word(text: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(text)
    # cmd.exe keeps single quotes as part of the word. PowerShell takes double quotes too.
    return text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{text}"'
