"""Actions as Textual's bindings, and the settings that remap them."""

from collections.abc import Iterable, Mapping

from textual.binding import Binding
from textual.keys import Keys

from holotable_core.engine.text import folded, nearest, quoted
from holotable_tui.actions import ACTIONS

_NAMED_KEYS = {key.value for key in Keys} | {
    key for action in ACTIONS.values() for key in action.keys.split(",")
}


def bind(*unlisted: str, **listed: str) -> list[Binding]:
    """Bindings for actions. Those given a label are `listed` in the bar at the foot of the screen."""
    labels = listed | dict.fromkeys(unlisted, "")
    return [
        Binding(ACTIONS[name].keys, name, label, show=bool(label), id=name, tooltip=ACTIONS[name].meaning)
        for name, label in labels.items()
    ]


def read_keymap(wanted: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """The remappings that make sense, and what is wrong with the others."""
    keymap, problems = {}, []
    for typed, text in wanted.items():
        action = folded(typed).replace("-", "_").replace(" ", "_")
        keys = [key if len(key) == 1 else key.lower() for key in map(str.strip, text.split(","))]
        if action not in ACTIONS:
            meant = nearest(action, ACTIONS)
            problems.append(
                f"There is no action {quoted(typed)}. {f'Write {meant}' if meant else 'Remove it'}."
            )
        elif not all(key in _NAMED_KEYS or (len(key) == 1 and key.isprintable()) for key in keys):
            problems.append(
                f'{quoted(text)} is no key for {action}. Write one such as "x", "f1" or "ctrl+t".'
            )
        else:
            keymap[action] = ",".join(keys)
    return keymap, problems


def clash(actions: Iterable[str], keymap: Mapping[str, str]) -> str:
    """What is wrong, if two actions of one screen have the same key."""
    owners: dict[str, str] = {}
    for action in actions:
        for key in keymap.get(action, ACTIONS[action].keys).split(","):
            if owners.setdefault(key, action) != action:
                return f"The settings give {key} to two actions here, {owners[key]} and {action}. Remap one."
    return ""
