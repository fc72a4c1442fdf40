"""Every action that has a key. Its name is what the settings file remaps."""

from collections.abc import Mapping
from typing import NamedTuple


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
    "help": Action("?", "Show the keys"),
    "commands": Action(":,ctrl+p", "Search every command"),
    "quit": Action("q", "Quit; the game is already saved"),
    # At the table
    "tick": Action("space", "Tick or untick a card"),
    "uncover": Action("c", "Lift the cover from your hand, or put it back"),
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
    "faster": Action("+,=", "Play faster"),
    "slower": Action("-", "Play slower"),
    "view": Action("v", "See it from another seat, or face up"),
    "mistake": Action("m", "Go to the next mistake"),
    "play_on": Action("p", "Play on from here, as a new game"),
    "record": Action("i", "Show the raw record and its draw"),
    "review": Action("g", "Review the game: luck and mistakes"),
    "audit": Action("a", "Audit the game"),
    "reveal": Action("f", "Reveal an unfinished game's secrets"),
    # Among the saved games
    "search": Action("/", "Search"),
    "sort": Action("o", "Sort another way"),
    "replay": Action("v", "Watch the replay"),
    "rename": Action("n", "Rename"),
    "delete": Action("x,delete", "Move to the bin, or restore from it"),
    "bin": Action("b", "Open or close the bin"),
    "export": Action("e", "Export to a file"),
    "import_game": Action("i", "Import a friend's log"),
}

MOVING = ("up", "down", "left", "right", "page_up", "page_down", "first", "last")

_EVERYWHERE = ("choose", *MOVING, "back", "help", "commands", "quit")
SCREENS = [
    (*_EVERYWHERE, *own.split())
    for own in (
        "tick uncover hint take_back rules save_as cards story leave skip_guide",
        "play_pause faster slower view mistake play_on record review audit reveal story cards rules",
        "search sort replay rename delete bin export import_game audit",
    )
]
"""The actions that share a screen, and so can't share a key."""

_SIGNS = {"comma": ",", "escape": "Esc"}


def key_names(keymap: Mapping[str, str]) -> dict[str, str]:
    """Each action's first key, as a sentence would name it."""
    first = {name: keymap.get(name, action.keys).split(",")[0] for name, action in ACTIONS.items()}
    return {name: _SIGNS.get(key) or (key if len(key) == 1 else key.title()) for name, key in first.items()}
