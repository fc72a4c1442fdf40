from pathlib import Path

from holotable_core.engine.messages import Message
from holotable_replays.auditing.report import report
from holotable_saves.library.importing import import_log
from holotable_saves.log.reader import read_log
from holotable_tui.cli import declare
from holotable_tui.cli.commands.audit import print_report
from holotable_tui.cli.help import A_FILE, examples
from holotable_tui.cli.output import FAINT, GOOD, say
from holotable_tui.cli.paths import FILE
from holotable_tui.cli.saves import name_of


@declare.command(
    "import",
    help=Message("Audit someone's log, and add it to the saved games."),
    epilog=examples("import from-ben.jsonl"),
)
@declare.argument("file", type=FILE, metavar=A_FILE)
def command(file: Path) -> None:
    log = read_log(file)
    imported = import_log(log)
    say((imported.message, GOOD))
    print_report(audited := report(log, *log.fold()))
    say()
    can_go_on = not audited.finished and not log.started.is_hosted
    offer, verb = (Message("Continue it:"), "resume") if can_go_on else (Message("Watch it:"), "replay")
    say((offer, FAINT), f" holotable {verb} {name_of(imported.path)}")
