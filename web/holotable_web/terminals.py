"""Answering a terminal, or a server's operator. They use the pages' port, so the same proxy serves them."""

import asyncio

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.games import game_named
from holotable_play.club.club import Club
from holotable_play.club.operator import obey
from holotable_play.host.protocol import RefusedError
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.host_side.linked_terminal import LinkedTerminal, take_a_seat, window_for
from holotable_play.network.host_side.room import Room
from holotable_play.network.messages import PROTOCOL, GarbageError, Version, decode
from holotable_play.network.requests import Enter, Look, Open, Order, Sight, Sights, Sorry, Take
from holotable_web.line import GREETING, Line
from holotable_web.messages import INVALID

_NO_CLUB = Message("This is the link of a game that someone hosts, and not of a server's club.")


async def answer_a_terminal(line: Line, venue: Hosting | Club) -> None:
    first = await asyncio.wait_for(line.receive(), GREETING)
    try:
        if decode(first, Version).protocol != PROTOCOL:
            raise GarbageError
        await _answer(line, venue, decode(first, Enter | Look | Open | Order | Take))
    except GarbageError:
        await line.send(Sorry.about(RefusedError(INVALID)))
    except HolotableError as error:
        await line.send(Sorry.about(error))


async def _answer(line: Line, venue: Hosting | Club, request: Enter | Look | Open | Order | Take) -> None:
    match request:
        case Look(codes):
            await line.send(Sights(tuple(await _sights(venue, codes))))
        case Take():
            async with venue.visiting(request.code) as hosting:
                await line.send(await take_a_seat(hosting, request))
        case Enter():
            async with venue.visiting(request.code) as hosting:
                window = window_for(hosting, request)
                line.admit()
                try:
                    await LinkedTerminal(line, hosting, window, request).run()
                finally:
                    hosting.browsers.leave(window, is_lost=line.is_lost)
        case _ if not isinstance(venue, Club):
            raise RefusedError(_NO_CLUB)
        case Open(code, game, players, options, opener):
            code = await venue.open_table(code, line.address, game_named(game), players, options, opener)
            await _answer(line, venue, Take(code, None))
        case Order():
            await line.send(await obey(venue, request))


async def _sights(venue: Hosting | Club, codes: tuple[str, ...]) -> list[Sight]:
    if isinstance(venue, Club):
        return [_sight(each.code, each.room, each.is_own_turn) for each in await venue.summaries(codes)]
    return [_sight(code, venue.room, False) for code in codes if venue.browsers.pages.holders_of(code)]


def _sight(code: str, room: Room, is_own_turn: bool) -> Sight:
    is_the_tables = room.pages and not any(room.pages.holders_of(code))
    return Sight(code, {seat: room.names[seat] for seat in room.free_seats if is_the_tables}, is_own_turn)
