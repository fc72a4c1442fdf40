from pathlib import Path

from holotable_core.engine.messages import Message
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.help import SAVE, examples
from holotable_tui.cli.output import say


@declare.command(
    "abandon",
    help=Message(
        "Give up an unfinished game across machines, for good.\n\n"
        "For its host, the game ends with no winner, the guests are told, and its hands can then be seen. "
        "For a guest, their side of it goes to the bin."
    ),
    epilog=examples('abandon "Ana vs Ben"', note=SAVE),
)
@parameters.save()
def command(path: Path) -> None:
    # Slow to import, and the help of every command imports this module.
    from holotable_play.network.abandoning import abandon
    from holotable_tui.sessions import run_session

    say(abandon(path, run_session))
