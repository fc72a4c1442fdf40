"""Giving up a game across machines for good, on whichever side this machine is."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path

from holotable_core.engine.events import Abandoned
from holotable_core.engine.messages import Message, sentences
from holotable_play.host.open_game import OpenGame
from holotable_play.network.host_side.hosting import ABANDONED, SHORT_WAIT, Hosting, abandoned
from holotable_play.network.host_side.room import Room
from holotable_saves.errors import AbandonedError, RemoteError
from holotable_saves.files.disk import write_new, write_whole
from holotable_saves.library.remote_files import GUEST, HOST, has_a_room, hosted_log, room_path
from holotable_saves.library.saved_games import lock_log, move_log, name_in_command
from holotable_saves.log.reader import read_log, read_log_bytes

Runner = Callable[[Hosting], Awaitable[object]]


def abandon(save: Path, run: Runner = Hosting.run) -> Message:
    """Returns what was done. A host is `run` for a few seconds, to tell those who are waiting."""
    if save.suffix == GUEST:
        move_log(save, "bin/remote")
        return Message("You have left this game, which is in the bin. Its host can give your seat to a bot.")
    if save.suffix == HOST and not hosted_log(save):
        asyncio.run(_cancel(Room.read(save), run))
        return Message("The game is in the bin, and its invitations no longer work.")
    named = (save.suffix == HOST and hosted_log(save)) or save
    log = read_log(named)
    if not log.started.is_hosted:
        raise RemoteError(Message("Only a game across machines can be abandoned."))
    if log.has_an_end:
        raise RemoteError(Message("That game is over already."))
    # Ending only a copy would show its hands, and leave the real game to go on.
    if named.resolve().parent.name == "imported" and not has_a_room(log.started.id):
        raise RemoteError(Message("This is an imported copy. Only the game's host can abandon it."))
    room = room_path(str(log.started.id))
    real = hosted_log(room) or named
    for path in dict.fromkeys([real.resolve(), named.resolve()]):
        _end(path)
    if not has_a_room(log.started.id):
        return ABANDONED
    return asyncio.run(_tell_the_guests(Room.read(room), real, run))


def _end(path: Path) -> None:
    """A damaged log ends after its last valid record, and all that it had is kept beside it."""
    lock_log(path).close()
    log = read_log(path)
    table, fault = log.fold()
    if fault and fault.line > log.line_numbers[0]:
        write_new(path.with_suffix(".original"), read_log_bytes(path))
        write_whole(path, b"".join([line + b"\n" for line in log.lines[: len(table.history)]]))
    with closing(OpenGame.resume(path)) as game:
        if not game.table.is_over:
            game.play(Abandoned())


async def _cancel(room: Room, run: Runner) -> None:
    """If the lobby is open in another window, its port is in use, and nothing changes."""
    with closing(Hosting(room)) as hosting:
        move_log(room.path, "bin/remote")
        await hosting.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(run(hosting), SHORT_WAIT)


async def _tell_the_guests(room: Room, log: Path, run: Runner) -> Message:
    try:
        with closing(OpenGame.resume(log)) as game, closing(Hosting(room, game)) as hosting:
            hosting.log_wait = SHORT_WAIT
            await run(hosting)
    except AbandonedError as news:
        return news.message
    except RemoteError as error:
        return sentences(error.message, abandoned(room, name_in_command(log)))
    return ABANDONED
