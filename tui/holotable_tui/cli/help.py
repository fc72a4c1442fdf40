"""What the commands' help pages share."""

from holotable_core.engine.messages import NO_MESSAGE, Message

# Translators: words in capitals stand for what a person types, in a line of usage. This one is a saved game.
A_SAVE = Message("SAVE")
A_FILE = Message("FILE")
A_FOLDER = Message("FOLDER")
A_LIST = Message("LIST")
A_NAME = Message("NAME")
A_TEXT = Message("TEXT")

SAVE = Message(
    "{save} is a file, an example's name, or a saved game's id or title, or the start of one.", save=A_SAVE
)


def examples(*calls: str, note: Message = NO_MESSAGE) -> Message:
    """The end of a help page. Click doesn't wrap a paragraph that starts with a backspace."""
    lines = ("\b", Message("Examples:"), *(f"  holotable {call}".rstrip() for call in calls))
    return Message("{lines:\n}", lines=(note, "", *lines) if note else lines)
