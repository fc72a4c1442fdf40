"""What the screens and plain mode see of a game across machines. It is the same on either side."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable

from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, listed
from holotable_core.engine.names import shown_name
from holotable_core.engine.shared_dice import SharedDice
from holotable_core.engine.steps import Chance, Choice
from holotable_core.engine.table import Table
from holotable_core.engine.text import MAX_SENTENCE, printable
from holotable_play.host.connection import Connection
from holotable_play.host.open_game import SaveFile
from holotable_play.host.protocol import RefusedError
from holotable_play.host.updates import question_for
from holotable_play.network.messages import Revoked, Said, Speaker
from holotable_play.people import Attendance, Remark

LOG_WAIT = 30.0  # Seconds that either side gives the other, at the end, to send or take the log.
PATIENCE = 120.0  # Seconds for which a connected guest may keep everyone waiting before they count as absent.

CHAT_KEPT = 200


def checked_line(text: str) -> str:
    """Of chat. Raises `RefusedError`."""
    if len(text := printable(text.strip())) > MAX_SENTENCE:
        raise RefusedError(Message("A line of chat has {limit} characters at most.", limit=MAX_SENTENCE))
    return text


class Listener:
    """Hears what happens around the game. The game itself comes as updates, like any other."""

    def changed(self) -> None:
        """Anything that a session shows may be different."""

    def tell(self, news: Message) -> None:
        """Something that the player should know."""

    def hear(self, remark: Remark) -> None:
        """A line of chat."""

    def ring(self) -> None:
        """The turn has come to someone at this keyboard."""


class Session(ABC):
    """A game from its lobby to its log, and any rematch. Nothing happens unless `run` is running."""

    is_host = False
    takes_days = False  # It is at a server's table.
    offers_notices = False  # That server can tell a player when their turn comes.

    def __init__(self) -> None:
        self.listener = Listener()
        self.game: Game | None = None  # A guest knows this, and the names, once the host has answered.
        self.names: tuple[str, ...] = ()
        self.seats: tuple[int, ...] = ()  # Those at this keyboard.
        self.attendance = Attendance((), 0)
        self.is_calling = False  # A guest's first call is still under way.
        self.chat: deque[Remark] = deque(maxlen=CHAT_KEPT)
        self.connections: list[Connection] = []  # For a `Seat`, once the game has begun.
        self._table: Table | None = None
        self._last_asked: int | None = None
        self.change = asyncio.Event()  # Set, and replaced, whenever anything may be different.
        self.followers: set[asyncio.Event] = set()  # Set then too, for those that also wait for other things.

    @abstractmethod
    async def run(self) -> None:
        """Until it is cancelled. Raises `HolotableError` if the game can't go on from this side."""

    @property
    @abstractmethod
    def file(self) -> SaveFile: ...

    @property
    @abstractmethod
    def save_name(self) -> str | None:
        """What `resume` knows it by, once anything is stored."""

    @property
    @abstractmethod
    def has_log(self) -> bool:
        """Whether the game is over, and its whole log is here and can be trusted."""

    @abstractmethod
    async def rematch(self) -> None:
        """Go back to the lobby, for another game with the same invitations."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _say(self, text: str) -> None: ...

    def say(self, text: str) -> None:
        """A line of chat. Raises `RefusedError`."""
        if text := checked_line(text):
            self._say(text)

    def absent_guests(self) -> list[int]:
        """Those whose seat may be given to a bot from here."""
        return []

    def why_no_bot(self) -> Message:
        """For a seat that isn't among those."""
        if self.takes_days:
            return Message("A seat can be given to a bot once the game has waited a week for its player.")
        return Message("Only the host can change someone's seat.")

    async def give_to_a_bot(self, seat: int, bot: str) -> None:
        raise RefusedError(self.why_no_bot())

    def topic_of(self, seat: int) -> str | None:
        """The address of its notices, if it has asked for them."""
        return None

    async def subscribe(self, seat: int, language: str | None) -> None:
        """To notices in that language or, with none, to no more."""
        raise RefusedError(Message("This table sends no notices. Its server would need --ntfy."))

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self.change.wait()

    @property
    def has_begun(self) -> bool:
        return bool(self.connections)

    @property
    def is_over(self) -> bool:
        return self._table is not None and self._table.winner is not None

    @property
    def is_abandoned(self) -> bool:
        return self._table is not None and self._table.is_abandoned

    @property
    def given_away(self) -> list[int]:
        """The guests' seats that have gone to a bot. A host could use each to have a draw made again."""
        table = self._table
        return [seat for seat in table.started.guests if table.bots[seat]] if table else []

    @property
    def link(self) -> str | None:
        """The table's link, for a host that has pages and for whoever came by one."""
        return None

    @property
    def serves_pages(self) -> bool:
        return self.is_host and self.link is not None

    @property
    def owed(self) -> tuple[int, ...]:
        """For a host, the guests who have yet to get the log."""
        return ()

    @property
    def latest(self) -> int | None:
        """The `n` of the newest update, which a seat may not have come to yet."""
        return self._table.latest if self._table else None

    @property
    def asked(self) -> int | None:
        """The person whose turn it is."""
        table = self._table
        if table and isinstance(table.step, Choice | Chance) and question_for(table, table.step.seat):
            return table.step.seat
        return None

    @property
    def awaited(self) -> list[int]:
        """Everyone whom the game is waiting for: to arrive, to move, or to release a link."""
        table = self._table
        if table is None:
            return [seat for seat, presence in enumerate(self.attendance.seats) if presence == "away"]
        seats = {self.asked}
        if isinstance(table.source, SharedDice) and isinstance(table.step, Chance):
            seats.update(table.source.awaited)
        return [seat for seat in range(len(self.names)) if seat in seats]

    def delay(self) -> Message | None:
        """Who is holding the game up by not being connected, in words."""
        if self.is_abandoned:
            return Message("The game is abandoned, with no winner.")
        if "away" not in self.attendance.seats:
            return None
        away = [seat for seat in self.awaited if self.attendance.seats[seat] == "away"]
        if away and self._table:
            return Message("Waiting for {players} to come back.", players=self.names_of(away))
        return Message("Waiting for {players} to arrive.", players=self.names_of(away)) if away else None

    def names_of(self, seats: Iterable[int]) -> Message:
        return listed([shown_name(self.names[seat]) for seat in seats])

    def _clear_the_table(self) -> None:
        self._table, self._last_asked, self.connections = None, None, []

    def _changed(self) -> None:
        if (asked := self.asked) not in (None, self._last_asked) and self.connections:
            self._last_asked = asked
            if asked in self.seats:
                self.listener.ring()
        for event in self.change, *self.followers:
            event.set()
        self.change = asyncio.Event()
        self.listener.changed()

    def _welcome(self, attendance: Attendance) -> None:
        """Take in who is here now, and tell of those who have come or gone."""
        for name, before, now in zip(self.names, self.attendance.seats, attendance.seats, strict=False):
            if (before, now) == ("away", "here"):
                self.listener.tell(Message("{player} is here.", player=name))
            elif (before, now) == ("here", "away") and not self.is_over:
                self.listener.tell(Message("{player} is no longer connected.", player=name))
            elif (before, now) == ("away", "bot") and not self._table:  # In a game, the story says so.
                self.listener.tell(Message("A bot takes {player}'s seat.", player=name))
        self.attendance = attendance

    def _hear(self, said: Said | Revoked) -> None:
        """A new link stays in the chat for whoever is away, since the host could have opened that seat."""
        if isinstance(said, Revoked):
            text = Message("I have replaced the link to {player}'s seat.", player=self.names[said.seat])
            said = Said("host", text)
        remark = Remark(
            self._name_of(said.speaker), said.speaker if isinstance(said.speaker, int) else None, said.text
        )
        self.chat.append(remark)
        self.listener.hear(remark)
        self._changed()

    def _name_of(self, speaker: Speaker) -> str:
        if isinstance(speaker, int):
            return shown_name(self.names[speaker])
        return Message("The host") if speaker == "host" else Message("A spectator")
