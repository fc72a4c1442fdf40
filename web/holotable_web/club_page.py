"""A server's own page: the tables where this browser has a seat and, for the club, a form for another."""

import asyncio
from collections.abc import Mapping
from itertools import count, takewhile
from typing import NoReturn

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.engine.setup import check_name
from holotable_core.games import game_named
from holotable_core.language.translation import translated
from holotable_play.club.club import WRONG_CODE, Club
from holotable_play.club.files import Summary
from holotable_play.host.protocol import RefusedError, TryLaterError, for_a_visitor
from holotable_play.rate_limit import RateLimit
from holotable_play.tasks import first_of
from holotable_play.words.phrases import dotted
from holotable_web import messages
from holotable_web.line import HEARTBEAT, Line
from holotable_web.messages import TOO_FAST, Changes, Hello, Panel
from holotable_web.parts import SentParts
from holotable_web.rendering import first_language, macros

_PARTS = ("top", "scenery", "stage", "dock", "sheet", "chat", "offline")  # Macros of `club.html`.
_REFRESH_EVERY = 5  # Heartbeats.
_TAPS = (30, 1)  # At once, and then each second.
_NO_TABLES = Message("This browser has no seat on this server. Open the link of the club, or of a table.")


class ClubPage:
    """The template is given it as `page`."""

    def __init__(self, line: Line, club: Club, hello: Hello) -> None:
        self._line, self._hello, self._code = line, hello, hello.code or hello.club
        self.club, self.language = club, first_language(hello.languages)
        self.panel: Panel = "table"
        self.tables: list[Summary] = []
        self._sent = SentParts()

    @property
    def may_open(self) -> bool:
        return self.club.has_code(self._code)

    async def run(self) -> None:
        """Raises `RefusedError`."""
        await self._refresh()
        self._line.admit()
        with self.club.showing_a_list():
            await first_of(self._keep_up(), self._listen())

    async def _refresh(self) -> None:
        if self._hello.code and not self.may_open:
            raise RefusedError(WRONG_CODE)
        self.tables = await self.club.summaries(self._hello.seats)
        if not (self.tables or self.may_open):
            raise RefusedError(_NO_TABLES)

    async def _keep_up(self) -> NoReturn:
        while True:
            await self._draw()
            for _ in range(_REFRESH_EVERY):
                await asyncio.sleep(HEARTBEAT)
                await self._line.send(Changes())
            await self._refresh()

    async def _listen(self) -> None:
        taps = RateLimit(*_TAPS)
        while taps.spend():
            try:
                match messages.decode(await self._line.receive()):
                    case messages.Show(panel):
                        self.panel = panel
                    case messages.Speak(language):
                        self.language = first_language([language])
                    case messages.Open(fields):
                        return await self._line.send(Changes(go_to=await self._open(fields)))
                await self._draw()
            except HolotableError as error:
                await self._draw(for_a_visitor(error))
        raise TryLaterError(TOO_FAST)

    async def _open(self, fields: Mapping[str, str]) -> str:
        game, name = game_named(fields.get("game", "")), fields.get("name", "").strip()
        check_name(Message("Your name"), name)
        players = [f"browser:{name}"]
        kinds = takewhile(bool, (fields.get(f"seat{seat}", "") for seat in range(1, game.seats[-1])))
        for seat, kind in zip(count(1), kinds):
            friend = fields.get(f"name{seat}", "").strip() or f"Player {seat + 1}"
            players.append(f"browser:{friend}" if kind == "friend" else f"bot:{kind}")
        keys = {f"{game.name}.{option.key}": option.key for option in game.options}
        options = {key: fields[field] for field, key in keys.items() if field in fields}
        return await self.club.open_table(self._code, self._line.address, game, players, options, opener=0)

    async def _draw(self, *notices: Message) -> None:
        club = macros(self.language, "club")
        parts, pictures = self._sent.changes([(name, getattr(club, name)(self)) for name in _PARTS])
        is_awaited = any(table.is_own_turn for table in self.tables)
        title = dotted(Message("Your turn") if is_awaited else "", Message("Your tables"), "Holotable")
        await self._line.send(
            Changes(
                marks={"state": "waiting", "page": "club", "panel": self.panel, "language": self.language},
                title=translated(title, self.language),
                pictures=pictures,
                parts=parts,
                notices=[translated(notice, self.language) for notice in notices],
            )
        )
