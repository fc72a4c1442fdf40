"""Actions as Textual's bindings, and the settings that remap them."""

import re
from collections.abc import Mapping

from textual.binding import Binding, BindingType
from textual.keys import Keys

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.text import nearest, normalized, quoted
from holotable_tui.input.actions import ACTIONS, ADDED, SCREENS

_NAMED_KEYS = {key.value for key in Keys if key.value[0] != "<"} | {"space", "comma"}
_OTHER_NAMES = {
    name: key
    for key, names in {
        "enter": "return ret entree retour",
        "escape": "esc echap",
        "space": "spacebar espace",
        "delete": "del suppr",
        "insert": "ins",
        "backspace": "bksp",
        "pageup": "pgup",
        "pagedown": "pgdn pgdown",
        "end": "fin",
        "up": "uparrow arrowup haut ↑",
        "down": "downarrow arrowdown bas ↓",
        "left": "leftarrow arrowleft gauche ←",
        "right": "rightarrow arrowright droite →",
        "comma": ",",
        "?": "questionmark question",
        ":": "colon",
        ";": "semicolon",
        ".": "period dot fullstop",
        "+": "plus",
        "-": "minus dash hyphen",
        "=": "equalssign equals",
        "/": "slash",
        "*": "asterisk star",
    }.items()
    for name in names.split()
}
_AFTER_CTRL = {"space": "@", "]": "right_square_bracket", "\\": "backslash", "_": "underscore"}
_MODIFIER = re.compile(r"(?:(ctrl|control|ctl|shift|maj)\s*[-+ ]|\^)\s*(?=.)", re.IGNORECASE)
# The one action that may have each of these keys, if any, and why no other can.
_TAKEN = {
    **dict.fromkeys(["ctrl+c", "ctrl+q"], ("quit", Message("That key always quits."))),
    "ctrl+p": ("commands", Message("That key always searches the commands.")),
    **dict.fromkeys("0123456789", ("", Message("That key picks from a list."))),
    "ctrl+h": ("", Message("A terminal sends that key as Backspace.")),
    "ctrl+i": ("", Message("A terminal sends that key as Tab.")),
    "ctrl+m": ("", Message("A terminal sends that key as Enter.")),
    "ctrl+[": ("", Message("A terminal sends that key as Esc.")),
    **{
        key: ("", Message("Most terminals can't send that key."))
        for key in _NAMED_KEYS
        if re.fullmatch(r"ctrl\+(shift\+)?\d|shift\+escape", key)
    },
}


def bind(*unlisted: str, **listed: str) -> list[BindingType]:
    """Bindings for actions. Those given a label are `listed` in the bar at the foot of the screen."""
    labels = listed | dict.fromkeys(unlisted, "")
    return [
        Binding(ACTIONS[name].keys, name, label, show=bool(label), id=name, tooltip=ACTIONS[name].meaning)
        for name, label in labels.items()
    ]


def bind_digits() -> list[BindingType]:
    return [Binding(digit, f"digit('{digit}')", show=False) for digit in "0123456789"]


def read_keymap(wanted: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """The remappings that can work, and what is wrong with the others."""
    keymap: dict[str, str] = {}
    problems: list[str] = []
    for typed, text in wanted.items():
        action = normalized(typed).replace("-", "_").replace(" ", "_")
        keys = [_key_named(name.strip()) for name in (text.split(",") if text != "," else text)]
        if action not in ACTIONS:
            meant = nearest(action, ACTIONS)
            advice = Message("Write {action}.", action=meant) if meant else Message("Remove it.")
            problems.append(sentences(Message("There is no action {name}.", name=quoted(typed)), advice))
        elif taken := [key for key in keys if key in _TAKEN and _TAKEN[key][0] != action]:
            refusal = Message("{action} can't use {key}.", action=action, key=taken[0])
            problems.append(sentences(refusal, _TAKEN[taken[0]][1]))
        elif not all(key in _NAMED_KEYS or (len(key) == 1 and key.isprintable()) for key in keys):
            problems.append(
                Message(
                    '{text} is not a key. For {action}, write one such as "x", "f1" or "ctrl+t".',
                    text=quoted(text),
                    action=action,
                )
            )
        else:
            keymap[action] = ",".join(keys)
    while clash := _first_clash(keymap):  # An action that gets its usual key back may clash in turn.
        action, key, owner = clash
        problems.append(
            Message(
                "{action} can't use {key}, which is the key for {owner}.", action=action, key=key, owner=owner
            )
        )
        del keymap[action]
    return keymap, problems


def _key_named(name: str) -> str:
    """Textual's name for a key, from any of its common names."""
    modifiers = set()
    while found := _MODIFIER.match(name):
        modifiers.add("shift" if normalized(found[1] or "") in ("shift", "maj") else "ctrl")
        name = name[found.end() :]
    if len(name) > 1:
        is_known = {normalized(name), f"ctrl+{normalized(name)}"} & _NAMED_KEYS
        name = normalized(name) if is_known else re.sub("[ _-]", "", normalized(name))
    name = _OTHER_NAMES.get(name, name)
    if modifiers == {"shift"} and len(name) == 1 and name.isalpha():
        return name.upper()
    if modifiers == {"ctrl"}:
        name = _AFTER_CTRL.get(name, name)
    return "+".join([*sorted(modifiers), name.lower()]) if modifiers else name


def _first_clash(keymap: Mapping[str, str]) -> tuple[str, str, str] | None:
    """A remapped action, its key, and another action of the same screen that has that key."""
    for actions in SCREENS:
        owners: dict[str, str] = {}
        rivals = [action for action in actions if action in keymap or action not in ADDED]
        for action in sorted(rivals, key=keymap.__contains__):
            for key in keymap.get(action, ACTIONS[action].keys).split(","):
                if owners.setdefault(key, action) != action:
                    return action, key, owners[key]
    return None
