"""Every action that has a key. Its name is what the settings file remaps."""

from collections.abc import Mapping
from typing import NamedTuple

from holotable_core.engine.messages import Message


class Action(NamedTuple):
    keys: str
    meaning: str


ACTIONS = {
    "choose": Action("enter", Message("Take the highlighted choice")),
    "up": Action("up,k", Message("Move up")),
    "down": Action("down,j", Message("Move down")),
    "left": Action("left,h", Message("Move left")),
    "right": Action("right,l", Message("Move right")),
    "page_up": Action("pageup", Message("Up a page")),
    "page_down": Action("pagedown", Message("Down a page")),
    "first": Action("home", Message("Go to the start")),
    "last": Action("end", Message("Go to the end")),
    "back": Action("escape", Message("Go back one screen")),
    "help": Action("?", Message("Show the keys")),
    "commands": Action(":,ctrl+p", Message("Search every command")),
    "quit": Action("q", Message("Quit; the game is already saved")),
    # At the table
    "tick": Action("space", Message("Tick a card or a tile")),
    "uncover": Action("c", Message("Lift the cover from your hand, or put it back")),
    "hint": Action("t", Message("Ask the master for a hint")),
    "take_back": Action("u", Message("Take back your last choice")),
    "rules": Action("r", Message("Read the rule now in play")),
    "save_as": Action("s", Message("Save under a name of your own")),
    "cards": Action("d", Message("Look up cards, and who holds them")),
    "story": Action("w", Message("Read the whole story")),
    "leave": Action("e", Message("Skip to the end, or let a bot play")),
    "skip_guide": Action("x", Message("Turn the guide off")),
    "auto_throw": Action("a", Message("Roll and spin without waiting, or wait again")),
    # In a game across machines
    "friends": Action("f", Message("Host or join a game on several machines")),
    "chat": Action("m,>", Message("Send a message to the others")),
    "people": Action("p", Message("See who is here, and the invitations")),
    "copy": Action("c", Message("Copy the invitation")),
    "replace_guest": Action("b", Message("Give an absent guest's seat to a bot")),
    # In a replay
    "play_pause": Action("space", Message("Play or pause")),
    "faster": Action("+,=", Message("Play faster")),
    "slower": Action("-", Message("Play slower")),
    "view": Action("v", Message("See it from another seat, or face up")),
    "mistake": Action("m", Message("Go to the next mistake")),
    "play_on": Action("p", Message("Play on from here, as a new game")),
    "record": Action("i", Message("Show the raw record and its draw")),
    "review": Action("g", Message("Review the game: luck and mistakes")),
    "audit": Action("a", Message("Audit the game")),
    "reveal": Action("f", Message("Reveal an unfinished game's secrets")),
    # In the review, and on the home screen
    "retry": Action("t", Message("Try the position again")),
    "watch": Action("v", Message("Watch the replay")),
    "puzzles": Action("p", Message("Solve puzzles from your own mistakes")),
    # Playing for keeps
    "album": Action("b", Message("Open your album, and play for keeps")),
    "next_game": Action("n", Message("Play the next game for keeps")),
    "rivals": Action("r", Message("Meet the rivals, and choose one to play")),
    "swap": Action("s", Message("Swap cards")),
    "order": Action("m", Message("Send off doubles for a missing card or a variation")),
    "variations": Action("v", Message("Turn to the variations, or back to the cards")),
    "albums": Action("o", Message("Open another album, or start one")),
    # In the calendar of daily challenges
    "share": Action("c", Message("Copy your result, to paste to friends")),
    # Among the saved games
    "search": Action("/", Message("Search")),
    "sort": Action("o", Message("Sort another way")),
    "replay": Action("v", Message("Watch the replay")),
    "rename": Action("n", Message("Rename")),
    "delete": Action("x,delete", Message("Move to the bin, or restore from it")),
    "bin": Action("b", Message("Open or close the bin")),
    "export": Action("e", Message("Export to a file")),
    "import_game": Action("i", Message("Import a friend's log")),
}

MOVING = ("up", "down", "left", "right", "page_up", "page_down", "first", "last")

_EVERYWHERE = ("choose", *MOVING, "back", "help", "commands", "quit")
SCREENS = [
    (*_EVERYWHERE, *own.split())
    for own in (
        "tick uncover hint take_back rules save_as cards story leave skip_guide auto_throw",
        "tick uncover rules save_as cards story leave chat people replace_guest auto_throw",
        "copy replace_guest chat rules",
        "friends puzzles album",
        "share review replay",
        "next_game rivals swap order variations albums audit",
        "tick retry watch rules cards story",
        "play_pause faster slower view mistake play_on record review audit reveal story cards rules",
        "search sort replay rename delete bin export import_game audit",
    )
]
"""The actions that share a screen, and so can't share a key."""

ADDED = (
    *("friends", "chat", "people", "copy", "replace_guest", "auto_throw", "retry", "watch", "puzzles"),
    *("album", "next_game", "rivals", "swap", "order", "variations", "albums", "share"),
)
"""Settings from before these existed may use their usual keys, and must go on working."""

KEY_LABELS = {
    # Translators: this and the next seven are keys, as the bar of keys and the help screen name them.
    "enter": Message("enter"),
    "escape": Message("esc"),
    "space": Message("spacebar"),
    "pageup": Message("pgup"),
    "pagedown": Message("pgdn"),
    "home": Message("home"),
    "end": Message("end"),
    "delete": Message("del"),
}
_IN_SENTENCES = {
    **KEY_LABELS,
    "comma": ",",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "backspace": "⌫",
    "escape": Message("Esc"),
    "enter": Message("Enter"),
    "space": Message("Space"),
}


def key_names(keymap: Mapping[str, str]) -> dict[str, str]:
    """Each action's first key, as a sentence would name it."""
    first = {name: keymap.get(name, action.keys).split(",")[0] for name, action in ACTIONS.items()}
    return {
        name: _IN_SENTENCES.get(key) or (key if len(key) == 1 else key.title()) for name, key in first.items()
    }
