"""Plain mode in a game across machines: the lobby, the chat, and the waits for other people."""

import asyncio
import signal
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, either
from holotable_core.engine.names import shown_name
from holotable_core.engine.text import printable, quoted
from holotable_play.host.protocol import HandOver
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.session import LOG_WAIT, Listener, Remark, Session
from holotable_saves.errors import AbandonedError
from holotable_saves.library.names import index_of_name
from holotable_tui.language import translated
from holotable_tui.plain.commands import command_in, words_for
from holotable_tui.plain.console import prepare_input, say
from holotable_tui.plain.keyboard import Keyboard
from holotable_tui.plain.questions import WrongAnswerError
from holotable_tui.plain.session import PlainTable, Question, QuitError
from holotable_tui.table.client import Client
from holotable_tui.table.company import checked, presence_of

NO_LOG = 1  # The exit status.

_LULL = 0.3  # Seconds without a move, after which commands are read even though no question is asked.
_LAST_CHANCE = 5.0  # Seconds that a script whose input has ended still waits for someone who is away.


def play_plain_remote(session: Session) -> int:
    """Returns the exit status."""
    prepare_input()
    gathering = _Gathering(session)
    return asyncio.run(gathering.run())


def _close_on_signals(session: Session) -> None:
    """So that the guests hear that their host has left, even if that was by closing the window."""

    def close(number: int) -> None:
        session.close()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        for number in signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(number) is signal.SIG_DFL:  # And not ignored, as under nohup.
                asyncio.get_running_loop().add_signal_handler(number, close, number)


async def _first_of(*jobs: Coroutine[Any, Any, object]) -> None:
    """Until one of them returns or raises."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome


class _Gathering(Listener):
    def __init__(self, session: Session) -> None:
        self._session, self._keyboard = session, Keyboard(self._at_once)
        self._table: _RemoteTable | None = None
        self._delay: Message | None = None
        self._output_errors: asyncio.Queue[OSError] = asyncio.Queue()
        session.listener = self

    async def run(self) -> int:
        session = self._session
        _close_on_signals(session)
        try:
            with suppress(QuitError):
                await _first_of(self._play(), session.run(), self._until_the_output_fails())
        except AbandonedError as news:
            say(news.message)
            return 0
        if session.has_log:
            self._say_the_result()
            return 0
        if session.is_over:
            say(Message("The host's log has not come, so the result is unchecked."))
        if session.save_name:
            command = f"holotable resume {session.save_name} --plain"
            say(Message("The game is saved. To go on: {command}", command=command))
        return NO_LOG if session.is_over else 0

    async def _until_the_output_fails(self) -> None:
        raise await self._output_errors.get()

    async def _play(self) -> None:
        session = self._session
        if isinstance(session, Hosting) and not session.is_abandoned:
            say(Message("Send each guest their invitation. They run holotable join, and paste it."))
            say(*_invitations(session))
        self.changed()
        await session.until(lambda: session.save_name and not session.is_calling)
        await _first_of(self._from_lobby_to_log(), self._keyboard.run())

    async def _from_lobby_to_log(self) -> None:
        session = self._session
        await _first_of(session.until(lambda: session.connections), self._wait())
        self._table = _RemoteTable(session, self._keyboard, self._wait)
        await self._table.play()
        if isinstance(session, Hosting):
            if late := [seat for seat in session.expected if session.attendance.seats[seat] != "here"]:
                say(
                    Message(
                        "Waiting {seconds} seconds for {players} to come for the log.",
                        seconds=int(LOG_WAIT),
                        players=session.names_of(late),
                    )
                )
            await _first_of(session.deliver_the_log(), self._wait())
            return
        say(Message("This result is unchecked until the host's log has come."))
        with suppress(TimeoutError):
            async with asyncio.timeout(LOG_WAIT):
                await _first_of(session.until(lambda: session.has_log), self._wait())

    def _say_the_result(self) -> None:
        session = self._session
        say(checked(session), session.file.take_notices())
        (self._table or _RemoteTable(session, self._keyboard, self._wait)).say_goodbye()
        if isinstance(session, Hosting) and session.owed:
            say(
                Message(
                    "To send the log to {players} later: {command}",
                    players=session.names_of(session.owed),
                    command=f"holotable resume {session.save_name} --plain",
                )
            )

    async def _wait(self) -> None:
        """Obeys the commands that need no question, until it is cancelled."""
        await asyncio.sleep(_LULL)
        while (line := await self._keyboard.command()) is not None and command_in(line) != "quit":
            try:
                if self._table:
                    await self._table.between_questions(line)
                else:
                    say(Message("The game hasn't begun yet."), *_more_commands(self._session))
            except HolotableError as error:
                say(error.message)
        if line is None and not self._keyboard.is_a_person:
            await self._until_a_script_is_stuck()
        raise QuitError

    async def _until_a_script_is_stuck(self) -> None:
        """One with no seat to play needs no input, and stays to the end."""
        session = self._session

        def is_stuck() -> bool:
            plays = self._table.playing if self._table else session.seats
            return bool(plays and session.delay()) and not session.is_abandoned

        with suppress(TimeoutError):
            while True:
                await session.until(is_stuck)
                await asyncio.wait_for(session.until(lambda: not is_stuck()), _LAST_CHANCE)

    def _at_once(self, line: str) -> bool:
        """Chat, and the commands about people, don't wait behind answers."""
        word, _, name = line.strip().partition(" ")
        try:
            if word.startswith(">"):
                self._session.say(line.strip()[1:])
            elif command_in(line) == "players":
                say(*_company(self._session))
            elif command_in(word) == "bot" and name:
                self._replace(name)
            else:
                return False
        except HolotableError as error:
            say(error.message)
        return True

    def _replace(self, name: str) -> None:
        session = self._session
        if not isinstance(session, Hosting):
            raise WrongAnswerError(Message("Only the host can give someone's seat to a bot."))
        if (seat := index_of_name(name, session.names)) is None:
            names = either(map(shown_name, session.names))
            raise WrongAnswerError(
                Message("Nobody in this game is called {name}. Use {names}.", name=quoted(name), names=names)
            )
        session.give_to_a_bot(seat, "padawan")

    # As a listener

    def changed(self) -> None:
        session = self._session
        before, self._delay = self._delay, session.delay()
        if self._delay and self._delay != before and not session.has_log:
            with self._printing():
                say(self._delay, _offer_of_a_bot(session))

    def tell(self, news: Message) -> None:
        with self._printing():
            say(news)

    def hear(self, remark: Remark) -> None:
        self.tell(Message("{speaker} says: {text}", speaker=remark.name, text=remark.text))

    def ring(self) -> None:
        with self._printing():
            print("\a" * sys.stdout.isatty(), end="", flush=True)

    @contextmanager
    def _printing(self) -> Iterator[None]:
        """The session would take a closed pipe for a lost connection."""
        try:
            yield
        except OSError as error:
            self._output_errors.put_nowait(error)


class _RemoteTable(PlainTable):
    """The game can move on while a question is open, or for a long time without one."""

    def __init__(self, session: Session, keyboard: Keyboard, wait: Callable[[], Awaitable[None]]) -> None:
        super().__init__(Client(session.connections), session.file)
        self._session, self._keyboard, self._wait = session, keyboard, wait
        self._announced: int | None = None

    @property
    def playing(self) -> list[int]:
        return self._client.playing

    async def between_questions(self, line: str) -> None:
        client = self._client
        match command_in(line):
            case "help":
                self._say_the_commands()
            case "table":
                say(*self._ui.plain.table(client.main_feed.view, client.main_feed.update.seat))
            case "rules":
                say(*self._rule_in_play())
            case "auto":
                self._toggle_throwing()
            case "bot" if self._keyboard.is_a_person and (offer := _offer_of_a_bot(self._session)):
                say(offer)  # They are unlikely to mean their own seat.
            case "bot" if len(client.playing) == 1:
                await client.send(client.playing[0], HandOver(client.public_update.n, "padawan"))
            case _:
                say(Message("There is nothing to choose now. Type ? for the commands."))

    async def _next_update(self) -> None:
        client, session, question = self._client, self._session, None
        if client.public_update.n == session.latest:
            if client.question:
                self._announced, question = None, self._in_words(client.question)
            elif (asked := session.asked) is not None and asked != self._announced:
                self._announced = asked
                say(Message("It is {player}'s turn.", player=session.names[asked]))
        await _first_of(client.receive(), self._meanwhile(question, client.public_update.n))

    async def _meanwhile(self, question: Question | None, n: int) -> None:
        if question and n == self._session.latest:
            await self._ask(question)
        await self._wait()

    async def _next_line(self) -> str | None:
        return await self._keyboard.line()

    def _say_the_commands(self) -> None:
        super()._say_the_commands()
        say(*_more_commands(self._session))


def _offer_of_a_bot(session: Session) -> Message | None:
    if isinstance(session, Hosting) and session.connections and (absent := session.absent_guests()):
        name = session.names[absent[0]]
        command = f"{words_for('bot')[0]} {translated(shown_name(name))}"
        return Message(
            "To give {player}'s seat to the padawan, type: {command}", player=name, command=command
        )
    return None


def _more_commands(session: Session) -> Iterator[Message]:
    yield Message("A line that starts with > is a message to the others.")
    yield Message("{words}: say who is here.", words=either(words_for("players")))
    if isinstance(session, Hosting):
        words = either(words_for("bot"))
        yield Message("{words}, and a name: give an absent guest's seat to the padawan.", words=words)


def _invitations(session: Hosting) -> Iterator[str]:
    """The same in every language, after the name, so that a script can find them."""
    for seat, invitation in session.invitations.items():
        name = Message("Spectators") if seat is None else shown_name(session.names[seat])
        yield printable(f"{translated(name)}: {invitation}")


def _company(session: Session) -> Iterator[str]:
    for seat in range(len(session.attendance.seats)):
        yield Message(
            "{player}: {presence}.", player=session.names[seat], presence=presence_of(session, seat)
        )
    yield Message("Spectators: {count}.", count=session.attendance.spectators)
    if isinstance(session, Hosting):
        yield from _invitations(session)
