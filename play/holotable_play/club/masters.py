"""A server's masters think in processes of their own, since in a thread they would slow every table."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from holotable_core.engine.events import Event
from holotable_core.engine.game import Game
from holotable_core.engine.turn import Turn, borrow
from holotable_play.host.host import think_in_a_thread
from holotable_replays.workers import cores

_MOST = 4


class Masters:
    """A process starts when it is first needed, and ends with its pipe, so no kill leaves one behind."""

    def __init__(self) -> None:
        self._free = asyncio.Semaphore(max(1, min(cores() - 1, _MOST)))
        self._idle: list[Process] = []

    async def think(self, game: Game, bot: str, turn: Turn) -> Event:
        if bot != "master" or len(turn.options) == 1:
            return await think_in_a_thread(game, bot, turn)
        question = pickle.dumps((game.name, *borrow(turn)[1:], turn.random()))
        async with self._free:
            process = self._idle.pop() if self._idle else await _start()
            assert process.stdin
            assert process.stdout
            try:
                process.stdin.write(question)
                move = turn.options[int(await process.stdout.readline())]
            except BaseException:
                await _end(process)
                raise
            self._idle.append(process)
            return move

    async def close(self) -> None:
        while self._idle:
            await _end(self._idle.pop())


async def _start() -> Process:
    """Apart from the terminal, so that Ctrl+C reaches only the server."""
    command = sys.executable, "-P", "-m", "holotable_play.club.master_process"
    return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, start_new_session=True)


async def _end(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate(b"")
