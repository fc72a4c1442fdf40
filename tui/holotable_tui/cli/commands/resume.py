from contextlib import closing
from pathlib import Path

import click

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Started
from holotable_core.engine.messages import Message, either, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.text import quoted
from holotable_play.host.open_game import OpenGame
from holotable_saves.library import saved_games
from holotable_saves.library.last_played import note_seat, seats_taken
from holotable_saves.library.names import index_of_name
from holotable_saves.library.remote_files import is_remote
from holotable_saves.log.reader import read_log
from holotable_saves.preferences.settings import load_settings
from holotable_tui.cli import declare, parameters, playing
from holotable_tui.cli.help import A_NAME, SAVE, examples
from holotable_tui.cli.output import notice
from holotable_tui.cli.saves import name_of
from holotable_tui.cli.streams import need_terminal


@declare.command(
    "resume",
    help=Message("Go on with a game: by default, the unfinished one played last."),
    epilog=examples(
        "resume",
        'resume "Ana vs" --speed fast',
        "resume shared/game.jsonl --seat Ben --plain",
        "resume --address 100.64.0.7",
        note=SAVE,
    ),
)
@parameters.save(required=False)
@declare.option(
    "--seat",
    "name",
    metavar=A_NAME,
    callback=parameters.text,
    help=Message("Show and ask only this person, to take turns on a file in a shared folder."),
)
@playing.listen
@playing.address
@playing.url
@playing.plain
@parameters.speed
@click.pass_context
def command(
    context: click.Context,
    path: Path | None,
    name: str | None,
    listen: str | None,
    address: str | None,
    url: str | None,
    plain: bool,
    speed: str | None,
) -> None:
    path = path or _played_last()
    if is_remote(path):
        from holotable_play.network.resuming import resume_remote

        if name is not None:
            raise HolotableError(
                Message("In a game across machines, each plays their own seat. Drop --seat.")
            )
        if not plain:
            need_terminal(playing.NO_TERMINAL)
        context.exit(playing.play_remote(resume_remote(path, listen, address, url), plain=plain, speed=speed))
    table = read_log(path).valid_table()
    if not table.is_over and (listen or address or url):
        raise HolotableError(Message("--listen, --address and --url are only for a game across machines."))
    if table.is_abandoned or (
        table.is_over and name is None
    ):  # With --seat, someone else may have made the last move.
        raise HolotableError(
            Message(
                "That game is over. Watch it, or play on from any point: {command}",
                command=f"holotable replay {name_of(path)}",
            )
        )
    seat = _usual_seat(table.started) if name is None else _seat_of(name, table.started)
    notice(load_settings()[1])
    if not plain:
        show = Message("Or read the game so far with: {command}", command=f"holotable show {name_of(path)}")
        need_terminal(sentences(playing.NO_TERMINAL, show))
    with closing(OpenGame.resume(path)) as open_game:
        if seat is not None:
            note_seat(table.started, seat)
        context.exit(playing.play_game(open_game, plain=plain, speed=speed, seat=seat))


def _played_last() -> Path:
    saved_games.check_readable()
    if (save := saved_games.last_unfinished()) is None:
        raise HolotableError(
            Message("There is no unfinished game to resume. Start one with: holotable play defi")
        )
    return save.path


def _usual_seat(started: Started) -> int | None:
    """If several people take turns from this home, any guess could show one of them the other's hand."""
    seats = seats_taken(started)
    if len(seats) > 1:
        names = either([shown_name(started.names[seat]) for seat in seats])
        raise HolotableError(
            Message("People take turns at this game. Say who you are with --seat: {names}.", names=names)
        )
    return next(iter(seats), None)


def _seat_of(name: str, started: Started) -> int:
    people = [started.names[seat] for seat in started.people]
    if (index := index_of_name(name, people)) is not None:
        return started.people[index]
    if not people:
        raise HolotableError(Message("Only bots play in this game. Resume it without --seat."))
    names = either(map(shown_name, people))
    raise HolotableError(
        Message("No person in this game is called {name}. Use {names}.", name=quoted(name), names=names)
    )
