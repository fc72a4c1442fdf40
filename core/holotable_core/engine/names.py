"""The names that players get when nobody gives them one. A log stores them in English."""

import re

from holotable_core.engine.messages import Message

_DEFAULTS = {
    name.template: name
    for name in (Message("Player"), Message("Random"), Message("Padawan"), Message("Master"))
}
_NUMBERED = re.compile(r"(\w+) ([1-9])")


def shown_name(name: str) -> str:
    """A default name as a message, which can be translated. Any other is someone's own."""
    if (found := _NUMBERED.fullmatch(name)) and found[1] in _DEFAULTS:
        return Message("{name} {number}", name=_DEFAULTS[found[1]], number=found[2])
    return _DEFAULTS.get(name, name)
