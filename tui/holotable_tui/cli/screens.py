"""The door from the commands to the screens. Nothing else here imports Textual."""

import sys
from types import ModuleType

from holotable_core.engine.errors import HolotableError


def screens(instead: str) -> ModuleType:
    """The module that opens screens, if there is a terminal to show them on."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise HolotableError(f"This needs a terminal, and is running in a pipe or a script. {instead}")
    from holotable_tui import launch

    return launch
