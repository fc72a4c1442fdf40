import click

from holotable_replays.auditing import audit
from holotable_tui.cli import parameters
from holotable_tui.cli.output import facts, print_json, say


@click.command("audit")
@click.argument("saves", metavar="SAVE-OR-FOLDER...", nargs=-1, required=True)
@parameters.as_json
@click.pass_context
def command(context: click.Context, saves: tuple[str, ...], as_json: bool) -> None:
    """Check every record against the rules and the seed."""
    reports = [audit(parameters.find_save(save)) for save in saves]
    if as_json:
        print_json(reports)
    else:
        for report in reports:
            say(report.verdict())
            facts(report.facts())
    context.exit(min((1 if report.readable else 2 for report in reports if not report.ok), default=0))
