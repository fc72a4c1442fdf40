from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import print_markdown
from holotable_tui.language import language


@declare.command(
    "rules",
    help=Message("Print the rules of a game: defi or path."),
    epilog=examples("rules defi", "rules path | less"),
)
@parameters.game
def command(game: Game) -> None:
    print_markdown(game.rules_text(language()))
