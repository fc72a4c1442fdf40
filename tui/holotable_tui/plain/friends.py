"""Plain mode in a game across machines: the lobby, the chat, and the waits for other people."""

import asyncio
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NoReturn, cast

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, either
from holotable_core.engine.names import shown_name
from holotable_core.engine.text import printable
from holotable_core.games import GAMES
from holotable_play.host.protocol import RefusedError
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.session import LOG_WAIT, Listener, Session
from holotable_play.people import Remark
from holotable_play.scene import Prompt
from holotable_play.seat.seat import Seat
from holotable_play.tasks import first_of
from holotable_play.words.people import about_notices, checked, presence_of, said
from holotable_saves.errors import AbandonedError
from holotable_saves.library.names import seat_named
from holotable_saves.preferences.settings import Speed, load_settings
from holotable_tui.language import language, translated
from holotable_tui.plain.commands import command_in, words_for
from holotable_tui.plain.console import say
from holotable_tui.plain.keyboard import Keyboard
from holotable_tui.plain.table import LULL, PlainTable, QuitError, say_how_to_go_on, say_the_result
from holotable_tui.sessions import run_session

NO_LOG = 1  # The exit status.

_LAST_CHANCE = 5.0  # Seconds that a script whose input has ended still waits for someone who is away.


def play_plain_remote(session: Session, speed: str | None) -> int:
    """Returns the exit status. The speed is that of any pages."""
    signals: list[int] = []

    async def play() -> int:
        _cancel_on_signals(signals)
        return await _PlainSession(session).run(cast(Speed | None, speed) or load_settings()[0].speed)

    try:
        return asyncio.run(play())
    finally:
        for number in signals:
            session.close()
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)


def _cancel_on_signals(heard: list[int]) -> None:
    """So that the others hear that their host has left, even if that was by closing the window."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()

    def cancel(number: int) -> None:
        assert task
        heard.append(number)
        loop.remove_signal_handler(number)
        task.cancel()

    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        for number in signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(number) is signal.SIG_DFL:  # And not ignored, as under nohup.
                loop.add_signal_handler(number, cancel, number)


class _PlainSession(Listener):
    def __init__(self, session: Session) -> None:
        self._session, self._keyboard = session, Keyboard(self._at_once, never_ends=session.serves_pages)
        self._told_of = ""  # The last game whose result was said.
        self._delay: Message | None = None
        self._output_errors: asyncio.Queue[OSError] = asyncio.Queue()
        session.listener = self

    async def run(self, speed: Speed) -> int:
        session = self._session
        try:
            with suppress(QuitError):
                await first_of(self._play(), run_session(session, speed), self._until_the_output_fails())
        except AbandonedError as news:
            say(news.message)
            return 0
        if session.has_log:
            self._say_the_result()
            self._say_who_lacks_the_log()
            if session.takes_days and session.seats:
                say(Message("For another game at this table, join it again with its link."))
            return 0
        if session.is_over:
            say(Message("The host's log has not come, so the result is unchecked."))
        if session.save_name:
            say_how_to_go_on(session.save_name)
        return NO_LOG if session.is_over else 0

    async def _until_the_output_fails(self) -> None:
        raise await self._output_errors.get()

    async def _play(self) -> None:
        session = self._session
        if not session.is_abandoned:
            say(*_invitations(session))
        self.changed()
        await session.until(lambda: session.save_name and not session.is_calling)
        if session.offers_notices and not session.topic_of(session.seats[0]):
            say(_about_notify())
        await first_of(self._play_each_game(), self._keyboard.run())

    async def _play_each_game(self) -> None:
        """Only a host with pages stays for another."""
        session = self._session
        while True:
            await first_of(session.until(lambda: session.connections), self._wait())
            seat = Seat(session.connections, session, is_a_script=not self._keyboard.has_a_screen)
            with closing(seat):
                await _Table(seat, session, self._keyboard).play()
            if not (isinstance(session, Hosting) and session.link):
                return await self._exchange_the_log()
            if session.is_over:  # The phones may have gone on to the next already.
                self._say_the_result()
                await first_of(session.until(lambda: not session.is_over), self._ask_what_is_next(session))

    async def _ask_what_is_next(self, host: Hosting) -> None:
        other = next(game for game in GAMES.values() if game is not host.game)
        offer = Message(
            "The link still works. Type {rematch} to play again, {other} for {game}, or {quit} to stop.",
            game=other.title,
            **{command: words_for(command)[0] for command in ("rematch", "other", "quit")},
        )
        say(offer)
        while (command := command_in(line := await self._keyboard.line() or "")) != "quit":
            try:
                if command in ("rematch", "other"):
                    return await (host.rematch() if command == "rematch" else host.next_game(other))
                say(offer if line else None)
            except HolotableError as error:
                say(error.message)
        raise QuitError

    async def _exchange_the_log(self) -> None:
        session = self._session
        if isinstance(session, Hosting):
            if late := [seat for seat in session.expected if session.attendance.seats[seat] != "here"]:
                say(
                    Message(
                        "Waiting {seconds} seconds for {players} to come for the log.",
                        seconds=int(LOG_WAIT),
                        players=session.names_of(late),
                    )
                )
            await first_of(session.deliver_the_log(), self._wait())
            return
        say(Message("This result is unchecked until the host's log has come."))
        with suppress(TimeoutError):
            async with asyncio.timeout(LOG_WAIT):
                await first_of(session.until(lambda: session.has_log), self._wait())

    def _say_the_result(self) -> None:
        session = self._session
        if self._told_of != session.save_name:
            self._told_of = str(session.save_name)
            say(checked(session), session.file.take_notices())
            say_the_result(session.file)

    def _say_who_lacks_the_log(self) -> None:
        session = self._session
        if session.owed:
            say(
                Message(
                    "To send the log to {players} later: {command}",
                    players=session.names_of(session.owed),
                    command=f"holotable resume {session.save_name} --plain",
                )
            )

    async def _wait(self) -> NoReturn:
        """Before the game and after it, until it is cancelled."""
        session = self._session
        while command_in(await _next_command(session, self._keyboard) or "quit") != "quit":
            say(
                None if session.connections else session.delay(),
                *_more_commands(session),
            )
        raise QuitError

    async def _at_once(self, line: str) -> bool:
        """Chat, and the commands about people, don't wait behind answers."""
        word, _, name = line.strip().partition(" ")
        try:
            if word.startswith(">"):
                self._session.say(line.strip()[1:])
            elif command_in(line) == "players":
                say(*_who_is_here(self._session))
            elif command_in(line) == "notify" and self._session.seats:
                await self._toggle_notices(self._session.seats[0])
            elif command_in(word) in ("bot", "link") and name:
                await self._change_a_seat(name, to_a_bot=command_in(word) == "bot")
            else:
                return False
        except HolotableError as error:
            say(error.message)
        return True

    async def _toggle_notices(self, seat: int) -> None:
        await self._session.subscribe(seat, None if self._session.topic_of(seat) else language())
        say(about_notices(self._session.topic_of(seat)))

    async def _change_a_seat(self, name: str, *, to_a_bot: bool) -> None:
        session = self._session
        seat = seat_named(name, session.names)
        if to_a_bot:
            await session.give_to_a_bot(seat, "padawan")
        elif not isinstance(session, Hosting):
            raise RefusedError(Message("Only the host can change someone's seat."))
        else:
            link = await session.revoke(seat)
            say(
                Message(
                    "Send {player} their new link, and nobody else: {link}",
                    player=session.names[seat],
                    link=link,
                )
            )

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
        self.tell(said(remark))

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


class _Table(PlainTable):
    """The game can go for a long time without a question, so a script's commands don't all wait for one."""

    def __init__(self, seat: Seat, session: Session, keyboard: Keyboard) -> None:
        super().__init__(seat, session.file, keyboard)
        self._session = session

    async def between_questions(self) -> str | None:
        return await _next_command(self._session, self.keyboard)

    def help(self) -> list[Message | None]:
        return [*super().help(), *_more_commands(self._session)]

    def leave(self, prompt: Prompt | None) -> None:
        if not prompt and self.keyboard.is_a_person and (offer := _offer_of_a_bot(self._session)):
            say(offer)  # They are unlikely to mean their own seat.
        else:
            super().leave(prompt)


async def _next_command(session: Session, keyboard: Keyboard) -> str | None:
    """A script whose input has ended stays for as long as the game can go on without it."""

    def is_stuck() -> bool:
        plays = any(session.attendance.seats[seat : seat + 1] != ("bot",) for seat in session.seats)
        return plays and bool(session.delay()) and not session.is_abandoned

    await asyncio.sleep(LULL)
    line = await keyboard.command()
    with suppress(TimeoutError):
        while line is None and not keyboard.is_a_person:
            await session.until(is_stuck)
            await asyncio.wait_for(session.until(lambda: not is_stuck()), _LAST_CHANCE)
    return line


def _offer_of_a_bot(session: Session) -> Message | None:
    if session.connections and (absent := session.absent_guests()):
        name = session.names[absent[0]]
        command = f"{words_for('bot')[0]} {translated(shown_name(name))}"
        return Message(
            "To give {player}'s seat to the padawan, type: {command}", player=name, command=command
        )
    return None


def _more_commands(session: Session) -> Iterator[Message]:
    yield Message("A line that starts with > is a message to the others.")
    yield Message("{words}: say who is here.", words=either(words_for("players")))
    if session.is_host or session.takes_days:
        words = either(words_for("bot"))
        yield Message("{words}, and a name: give an absent guest's seat to the padawan.", words=words)
    if session.offers_notices:
        yield _about_notify()
    if session.serves_pages:
        yield Message("{words}, and a name: replace a seat's lost link.", words=either(words_for("link")))


def _about_notify() -> Message:
    words = either(words_for("notify"))
    return Message(
        "{words}: get a notice when your turn comes while you are away, or stop those.", words=words
    )


def _invitations(session: Session) -> Iterator[str]:
    """The same in every language, after the name, so that a script can find them."""
    if session.link:
        yield (
            Message("Send your friends this link. They open it, and tap their name.")
            if session.is_host
            else Message("Friends open this link on a phone, or give it to holotable join.")
        )
        yield f"Link: {session.link}"
    if not isinstance(session, Hosting):
        return
    if session.invitations:
        yield Message("Send each guest their invitation. They run holotable join, and paste it.")
    for seat, invitation in session.invitations.items():
        name = Message("Spectators") if seat is None else shown_name(session.names[seat])
        yield printable(f"{translated(name)}: {invitation}")


def _who_is_here(session: Session) -> Iterator[str]:
    for seat in range(len(session.attendance.seats)):
        yield Message(
            "{player}: {presence}.", player=session.names[seat], presence=presence_of(session, seat)
        )
    yield Message("Spectators: {count}.", count=session.attendance.spectators)
    yield from _invitations(session)
