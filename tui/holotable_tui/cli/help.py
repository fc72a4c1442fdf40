"""What the commands' help pages share."""

SAVE = "SAVE is a file, or a saved game's id or title, or the start of one, or an example's name."


def examples(*calls: str, note: str = "") -> str:
    """The end of a help page. Click leaves a paragraph that starts with a backspace as it is."""
    lines = "\n".join(f"  holotable {call}".rstrip() for call in calls)
    return f"{note}\n\n\b\nExamples:\n{lines}".lstrip("\n")
