"""Who is at a game across machines, before it begins and during it. A host also sees the ways in."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from holotable_core.engine.events import Player
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_play.art.colours import seat_colour
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.session import Session
from holotable_play.words.people import about_notices, presence_of, spectators, waiting_for
from holotable_play.words.phrases import dotted
from holotable_tui import screens
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.qr_code import qr_code
from holotable_tui.drawing.seating import draw_seating
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.words import shorten, width_of, wrap
from holotable_tui.input.keys import bind
from holotable_tui.language import language
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.friends.chat import ask_for_a_line
from holotable_tui.screens.friends.clipboard import copy_line
from holotable_tui.screens.list_page import ListPage
from holotable_tui.screens.table.play import bots_for
from holotable_tui.table.people import MARKS, draw_chat
from holotable_tui.widgets.choice_list import ChoiceList, LazyRow
from holotable_tui.widgets.picture import Picture

_NAME_COLUMN, _BESIDE_A_QR_CODE = 22, 12
_ROOM_FOR_SEATS = 9


class LobbyScreen(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(
            copy=Message("Copy"),
            up=Message("Choose"),
            choose=Message("Change"),
            chat=Message("Message"),
            replace_guest=Message("Seat a bot"),
            rules=Message("Rules"),
        )
    ]

    rows: ChoiceList

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.rows = ChoiceList("seats")
        self._session = session
        self._host = session if isinstance(session, Hosting) else None
        self._listed: list[list[list[Span]]] = []
        self._new_links: dict[int | None, str] = {}  # Those that the host has just made, by seat.

    def body(self) -> Iterator[Widget]:
        with Vertical(id="body", classes="with-a-link" * bool(self._session.link)):
            with Horizontal():
                yield Picture(self._draw_qr_code, id="qr-code")
                with Vertical():
                    yield Picture(self._draw_table, id="seating")
                    with Vertical(id="lower"):
                        yield self.rows
                        yield Picture(self._draw_chat, id="chat")
            yield Picture(self._draw_link, id="link")

    def on_mount(self) -> None:
        self.redraw()
        if self._host:
            self.rows.cursor = next(iter(self._host.absent_guests() or self._host.room.remote_seats))

    def heading(self) -> str:
        session = self._session
        place = Message("who is here") if session.connections else Message("lobby")
        title = session.game.title if session.game else "Holotable"
        return dotted(title, place) if session.attendance.seats else title  # Until the host answers.

    def status(self) -> list[Span]:
        if self._host:
            return [(Message("you are the host"), "muted")]
        if self._session.takes_days and self._session.seats:
            return [(Message("on a server"), "muted")]
        return [
            (Message("you are a guest") if self._session.seats else Message("you are watching"), "muted")
        ] * bool(self._session.names)

    def redraw(self) -> None:
        seats = range(len(self._session.attendance.seats))
        listed = [self._row(seat) for seat in (*seats, None)] if seats else []
        if listed != self._listed:
            self._listed = listed
            rows = [LazyRow(partial(_folded, row), partial(_height, row)) for row in listed]
            self.rows.fill(rows, self.rows.cursor)
            self.set_class(not listed, "empty")
        super().redraw()

    def _row(self, seat: int | None) -> list[list[Span]]:
        session = self._session
        name: str
        if seat is None:
            mark, name, state = "◌", Message("Spectators"), spectators(session)
            ink = "muted"
        else:
            presence = session.attendance.seats[seat]
            mark, name, state = MARKS[presence], shown_name(session.names[seat]), presence_of(session, seat)
            ink = {"here": "green", "away": "orange", "bot": "muted"}[presence]
        column, longest = (
            (_BESIDE_A_QR_CODE, _BESIDE_A_QR_CODE + 2) if session.link else (_NAME_COLUMN, 2 * _NAME_COLUMN)
        )
        name = shorten(name, longest)
        gap = " " * max(1, column - width_of(name))
        lines: list[list[Span]] = [
            [(f"{mark} ", ink), (name + gap, f"bold {seat_colour(seat)}"), (state, ink)]
        ]
        if self._host and seat in self._host.invitations:
            lines.append([(str(self._host.invitations[seat]), "foreground")])
        return lines

    def _draw_table(self, canvas: Canvas) -> None:
        session = self._session
        stars(canvas)
        waiting, advice = waiting_for(session), self._advice()
        if width_of(waiting) > 2 * (canvas.width - 8):
            waiting = Message("Some players are not here yet.")
        lines = sum(len(wrap(text, canvas.width - 2)) for text in (waiting, advice))
        picture, words = canvas.split_y(max(0, canvas.height - max(2, lines) - 1))
        words.fill("background")
        if picture.height >= _ROOM_FOR_SEATS:
            seats = dict(enumerate(session.attendance.seats))
            players = [
                Player(name, "bot" if seats.get(s) == "bot" else None) for s, name in enumerate(session.names)
            ]
            draw_seating(picture, players, [s for s in range(len(players)) if seats.get(s, "away") == "away"])
        y = words.inset(1).paragraph(0, waiting, "bold primary", centred=True)
        words.inset(1).paragraph(y, advice, centred=True)

    @property
    def _link(self) -> str:
        return self._new_links.get(self._seat) or self._session.link or ""

    def _draw_qr_code(self, canvas: Canvas) -> None:
        if code := qr_code(self._link, min(canvas.height, canvas.width // 2)):
            canvas.paint(code, max(1, min(canvas.height * 2, canvas.width) // len(code)))
        else:
            canvas.inset(2, 2).paragraph(
                0, Message("The QR code of this link needs a larger window."), "muted"
            )

    def _draw_link(self, canvas: Canvas) -> None:
        for y, line in enumerate(_pieces(self._link, canvas.width)):
            canvas.centre(y, line, "bold teal")

    def on_resize(self, event: events.Resize) -> None:
        self.query_one("#link").styles.height = len(_pieces(self._link, event.size.width))

    def _draw_chat(self, canvas: Canvas) -> None:
        draw_chat(canvas, self._session, self.app.key_names["chat"])

    def _advice(self) -> str:
        keys = self.app.key_names
        if (seat := self._seat) is not None and seat in self._new_links:
            return Message(
                "This link is {player}'s seat. Give it to nobody else.", player=self._session.names[seat]
            )
        if self._session.offers_notices:
            return Message(
                "Press {key} to copy the link, and {other} for notices of your turn.",
                key=keys["copy"],
                other=keys["choose"],
            )
        if self._session.link:
            return Message(
                "Friends scan the code, and tap their name. Press {key} to copy the link.", key=keys["copy"]
            )
        if self._host:
            return Message(
                "Send each guest the line under their name. Press {key} to copy it.",
                key=keys["copy"],
            )
        if self._session.attendance.seats and not self._session.connections:
            return Message("The game starts as soon as everyone is here.")
        return ""

    @property
    def _seat(self) -> int | None:
        """The one that is highlighted."""
        return self.rows.cursor if self.rows.cursor < len(self._session.names) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session = self._session
        needs = {
            "copy": self._host or session.link,
            "replace_guest": self._host or session.takes_days,
            "rules": session.game,
        }
        return super().check_action(action, parameters) and bool(needs.get(action, True))

    def is_useful(self, action: str) -> bool:
        if action == "replace_guest":
            return bool(self._session.absent_guests())
        return bool(
            {"up": self._host, "choose": self._session.serves_pages or self._session.offers_notices}.get(
                action, True
            )
        )

    def action_choose(self) -> None:
        host, seat = self._host, self._seat
        if self._session.offers_notices:
            self._offer_notices(self._session.seats[0])
            return
        if not host or seat is None or seat not in host.room.browsers:
            self.action_copy()
            return
        name, title = host.names[seat], Message("Seat {number}", number=seat + 1)

        async def rename(new_name: str) -> None:
            with self.app.reporting(title):
                await host.browsers.rename(seat, new_name)

        async def revoke() -> None:
            with self.app.reporting(title):
                self._offer_a_new_link(seat, await host.revoke(seat))

        def ask_name() -> None:
            self.app.ask_name(title, Message("Who sits here?"), name, partial(self.app.call_later, rename))

        items: list[Item] = [(Message("Copy the link"), self.action_copy)]
        if not host.connections:
            items.append((Message("Change the name"), ask_name))
        if seat not in host.room.free_seats:
            items.append((Message("Replace this seat's lost link"), partial(self.app.call_later, revoke)))
        self.app.menu(title, Message("{player} sits here.", player=name), items)

    def _offer_notices(self, seat: int) -> None:
        session, title = self._session, Message("Notices")

        async def subscribe(wanted: str | None) -> None:
            with self.app.reporting(title):
                await session.subscribe(seat, wanted)
                if wanted:
                    self._offer_notices(seat)

        def start(wanted: str | None) -> None:
            self.start("notices", partial(subscribe, wanted))

        if topic := session.topic_of(seat):
            items: list[Item] = [
                (Message("Copy it"), partial(copy_line, self.app, topic)),
                (Message("Stop the notices"), partial(start, None)),
            ]
            self.app.menu(title, about_notices(topic), items)
        else:
            text = Message("The ntfy app can tell you when your turn comes while you are away.")
            self.app.menu(title, text, [(Message("Notify me"), partial(start, language()))])

    def _offer_a_new_link(self, seat: int, link: str) -> None:
        def show() -> None:
            self._new_links[seat] = link
            self.redraw()

        name = self._session.names[seat]
        text = Message("Send {player} their new link, and nobody else: {link}", player=name, link=link)
        items: list[Item] = [
            (Message("Copy the link"), partial(copy_line, self.app, link)),
            (Message("Show its QR code"), show),
        ]
        self.app.menu(Message("Seat {number}", number=seat + 1), text, items)

    def action_copy(self) -> None:
        invitation = self._host.invitations.get(self._seat) if self._host else None
        if line := str(invitation or self._link):
            copy_line(self.app, line)
        elif self._host:
            self.app.tell(Message("Only guests and spectators have an invitation. Choose one of them."))

    def action_replace_guest(self) -> None:
        offer_a_bot(self.app, self._session, self._seat)

    def action_chat(self) -> None:
        ask_for_a_line(self.app, self._session)

    def action_rules(self) -> None:
        assert self._session.game
        self.app.push_screen(screens.RulesScreen(self._session.game))

    def action_back(self) -> None:
        if not self._host or self._host.connections:
            super().action_back()
            return
        host, app = self._host, self.app

        async def cancel() -> None:
            with app.reporting(Message("Cancel the game")):
                await host.cancel()
            if not host.connections:  # Otherwise its guests must be told first.
                app.go_home()

        items: list[Item] = [
            (Message("Keep it for later, with the same links and invitations"), self.app.go_home),
            (Message("Cancel the game"), lambda: app.call_later(cancel)),
        ]
        self.app.menu(Message("Leave the lobby"), Message("Nobody can join while you are away."), items)


def offer_a_bot(app: BaseApp, host: Session, wanted: int | None) -> None:
    """For the seat that is wanted if its guest is absent, or else for the first who is."""
    if not (absent := host.absent_guests()):
        app.tell(host.why_no_bot())
        return
    seat = wanted if wanted in absent and wanted is not None else absent[0]

    async def give(bot: str) -> None:
        with app.reporting(Message("Seat a bot")):
            await host.give_to_a_bot(seat, bot)

    name = host.names[seat]
    items = bots_for(name, lambda bot: app.call_later(give, bot))
    app.menu(Message("Seat a bot"), Message("{player} can't have the seat back.", player=name), items)


def _folded(lines: list[list[Span]], width: int) -> list[list[Span]]:
    """An invitation is never cut short."""
    first, *others = lines
    return [first, *[[(piece, ink)] for ((text, ink),) in others for piece in _pieces(text, width)]]


def _pieces(text: str, width: int) -> list[str]:
    return [text[at : at + width] for at in range(0, len(text), max(1, width))]


def _height(lines: list[list[Span]], width: int) -> int:
    return len(_folded(lines, width))
