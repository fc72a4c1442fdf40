"""The words that plain mode takes in place of an answer. The English ones work in every language."""

from holotable_core.engine.messages import Message, either
from holotable_core.engine.text import normalized
from holotable_tui.language import translated

_WORDS = {
    # Translators: what a player types for this command, with commas between. Keep the question mark.
    "help": Message("?, help"),
    # Translators: a letter and a word to type. The letter can't be another command's: u, t, r, b or q.
    "hint": Message("h, hint"),
    # Translators: a letter and a word to type. The letter can't be another command's: h, t, r, b or q.
    "undo": Message("u, undo"),
    # Translators: a letter and a word to type. The letter can't be another command's: h, u, r, b or q.
    "table": Message("t, table"),
    # Translators: a letter and a word to type. The letter can't be another command's: h, u, t, b or q.
    "rules": Message("r, rules"),
    # Translators: a letter and a word to type. The letter can't be another command's: h, u, t, r or q.
    "bot": Message("b, bot"),
    # Translators: a letter and a word to type. The letter can't be another command's: h, u, t, r or b.
    "quit": Message("q, quit"),
    # Translators: a letter and a word to type. The letter can't be another command's: h, u, t, r, b or q.
    "players": Message("p, players"),
    # Translators: a word to type, for rolls and spins that don't wait.
    "auto": Message("auto"),
    # Translators: a word to type, before the name of someone who has lost their link.
    "link": Message("link"),
    # Translators: a word to type, for a notice on a phone when it is their turn.
    "notify": Message("notify"),
    # Translators: a word to type, for the same game again.
    "rematch": Message("rematch"),
    # Translators: a word to type, for the other game.
    "other": Message("other"),
}
# Translators: the letter that lifts the cover. It can't be any command's.
UNCOVER = Message("c")
# Translators: what a player types to agree, with commas between.
_YES = Message("y, yes")
HOW_TO_AGREE = Message("Type y for yes, or press Enter for no.")


def is_yes(line: str) -> bool:
    return normalized(line) in f"{_YES}, {translated(_YES)}".split(", ")


def command_in(line: str) -> str | None:
    """The English name of the command that a line gives."""
    line = normalized(line)
    for spell in (str, translated):
        for name, words in _WORDS.items():
            if line in normalized(spell(words)).split(", "):
                return name
    return None


def words_for(command: str) -> list[str]:
    """The letter, and then the word."""
    return translated(_WORDS[command]).split(", ")


def help_lines(*, hints: bool, take_backs: bool, bots: bool) -> list[Message | None]:
    words = {name: either(words_for(name)) for name in _WORDS}
    return [
        Message("A number picks an option, and an empty line takes the suggestion.")
        if hints
        else Message("A number picks an option, and an empty line takes the default."),
        Message("{words}: ask the master for a hint.", words=words["hint"]) if hints else None,
        Message("{words}: take back your last choice.", words=words["undo"]) if take_backs else None,
        Message("{words}: describe the table, and ask the question again.", words=words["table"]),
        Message("{words}: read the rule now in play.", words=words["rules"]),
        Message("{words}: roll and spin without waiting, or wait again.", words=words["auto"]),
        Message("{words}: hand your seat to the padawan.", words=words["bot"]) if bots else None,
        Message("{words}: quit. The game is saved.", words=words["quit"]),
    ]
