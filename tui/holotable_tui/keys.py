"""Every action that has a key. Its name is what the settings file remaps."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.binding import Binding
from textual.keys import Keys

from holotable_core.engine.text import folded, nearest, quoted


class Action(NamedTuple):
    keys: str
    meaning: str


ACTIONS = {
    "choose": Action("enter", "Take the highlighted choice"),
    "up": Action("up,k", "Move up"),
    "down": Action("down,j", "Move down"),
    "left": Action("left,h", "Move left"),
    "right": Action("right,l", "Move right"),
    "page_up": Action("pageup", "Up a page"),
    "page_down": Action("pagedown", "Down a page"),
    "first": Action("home", "Go to the start"),
    "last": Action("end", "Go to the end"),
    "back": Action("escape", "Go back one screen"),
    "help": Action("question_mark", "Show the keys"),
    "commands": Action("colon,ctrl+p", "Search every command"),
    "quit": Action("q", "Quit; the game is already saved"),
    # At the table
    "tick": Action("space", "Tick or untick a card"),
    "uncover": Action("c", "Lift the cover from your hand"),
    "hint": Action("t", "Ask the master for a hint"),
    "take_back": Action("u", "Take back your last choice"),
    "rules": Action("r", "Read the rule now in play"),
    "save_as": Action("s", "Save under a name of your own"),
    "cards": Action("d", "Look up cards, and who holds them"),
    "story": Action("w", "Read the whole story"),
    "leave": Action("e", "Skip to the end, or let a bot play"),
    "skip_guide": Action("x", "Turn the guide off"),
    # In a replay
    "play_pause": Action("space", "Play or pause"),
    "faster": Action("plus,equals_sign", "Play faster"),
    "slower": Action("minus", "Play slower"),
    "view": Action("v", "See it from another seat, or face up"),
    "mistake": Action("m", "Go to the next mistake"),
    "play_on": Action("p", "Play on from here, as a new game"),
    "record": Action("i", "Show the raw record and its draw"),
    "review": Action("g", "Review the game: luck and mistakes"),
    "audit": Action("a", "Audit the game"),
    "reveal": Action("f", "Reveal an unfinished game's secrets"),
    # Among the saved games
    "search": Action("slash", "Search"),
    "sort": Action("o", "Sort another way"),
    "replay": Action("v", "Watch the replay"),
    "rename": Action("n", "Rename"),
    "delete": Action("x,delete", "Move to the bin, or restore from it"),
    "bin": Action("b", "Open or close the bin"),
    "export": Action("e", "Export to a file"),
    "import_game": Action("i", "Import a friend's log"),
}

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
