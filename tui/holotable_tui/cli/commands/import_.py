from pathlib import Path

import click

from holotable_replays.auditing.report import report
from holotable_saves.library.importing import import_log
from holotable_saves.log.reader import read_log
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import FAINT, GOOD, facts, say
from holotable_tui.cli.paths import FILE
from holotable_tui.cli.saves import name_of

_OUTCOMES = {
    "added": "Added to the saved games as {}.",
    "known": "Already among the saved games as {}, so nothing was added.",
    "updated": "Brought the saved game {} up to date.",
    "beside": "This copy has gone another way than yours, so it is kept beside it as {}.",
    "uncounted": (
        "This copy goes on from your game for keeps. Moves made in a copy don't count for the album, "
        "so it is kept beside that game as {}."
    ),
}


@click.command("import", epilog=examples("import from-ben.jsonl"))
@click.argument("file", type=FILE)
def command(file: Path) -> None:
    """Audit someone's log, and add it to the saved games."""
    log = read_log(file)
    path, outcome = import_log(log)
    audited = report(log, *log.fold())
    say((_OUTCOMES[outcome].format(path.stem), GOOD))
    say(audited.verdict(), indent=2)
    say()
    facts(audited.facts())
    say()
    offer, verb = ("Watch it", "replay") if audited.finished else ("Play on", "resume")
    say((f"{offer}: ", FAINT), f"holotable {verb} {name_of(path)}")
