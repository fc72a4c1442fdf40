import time
from collections.abc import Sequence

from holotable_core.engine.messages import Message, plural
from holotable_core.language.dates import shown_time
from holotable_replays.examples import example_games
from holotable_saves.files.home import other_games
from holotable_saves.library.saved_games import Save, all_saves, check_readable
from holotable_saves.log.records import DATE_FORMAT
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import (
    ACCENT,
    BAD,
    FAINT,
    GOOD,
    HEADING,
    Part,
    columns,
    notice,
    print_json,
    say,
    say_about,
    table,
)


@declare.command(
    "list",
    help=Message("List the saved games, the most recently played first."),
    epilog=examples("list", "list --json"),
)
@parameters.as_json
def command(as_json: bool) -> None:
    check_readable()
    notice(other_games())
    saves = _awaited_first(all_saves())
    if as_json:
        print_json([_described(save) for save in saves])
    elif not saves:
        say(Message("There are no saved games yet. Start one with: holotable play defi"))
        say(Message("Or watch an example:"))
        columns(
            [(f"holotable replay {each.name}", (each.title, FAINT)) for each in example_games()], indent=2
        )
    else:
        headings = Message("Id"), Message("Game"), Message("Title"), Message("Played"), Message("State")
        table(headings, map(_row, saves), elastic=(2, 4))
        if damaged := [(save.id, save.problem) for save in saves if save.problem]:
            say()
            say((plural("{count} damaged file:", "{count} damaged files:", len(damaged)), BAD))
            for name, problem in damaged:
                say_about(name, ACCENT, problem)


def _awaited_first(saves: list[Save]) -> list[Save]:
    if not any(save.has_no_log for save in saves):
        return saves
    import asyncio  # Slow to import, as is the next.

    from holotable_play.network.guest_side.calls import with_turns

    return sorted(asyncio.run(with_turns(saves)), key=lambda save: not save.is_awaited)


def _row(save: Save) -> Sequence[Part]:
    state: Part = (Message("unfinished"), GOOD)
    if save.problem:
        state = (Message("damaged"), BAD)
    elif save.is_awaited:
        state = (Message("your turn"), HEADING)
    elif save.is_abandoned:
        state = Message("abandoned")
    elif save.winner is not None:
        state = Message("{player} won", player=save.players[save.winner].name)
    played = shown_time(*time.localtime(save.played)[:5])
    return (save.id, ACCENT), save.game or "?", save.title, (played, FAINT), state


def _described(save: Save) -> dict[str, object]:
    return {
        "id": save.id,
        "path": str(save.path),
        "game": save.game,
        "finished": save.finished,
        "abandoned": save.is_abandoned,
        "your_turn": save.is_awaited,
        "title": save.title,
        "players": [player.name for player in save.players],
        "winner": save.winner,
        "records": save.records,
        "played": time.strftime(DATE_FORMAT, time.gmtime(save.played)),
        "problem": save.problem,
    }
