"""Running a game across machines, with its pages if it has any, or a club with all of its own."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.session import Session
from holotable_saves.preferences.settings import Speed
from holotable_tui.table.pacer import TEMPOS

if TYPE_CHECKING:
    from holotable_play.club.club import Club


async def run_session(session: Session, speed: Speed = "instant") -> None:
    if isinstance(session, Hosting) and session.link:
        from holotable_web.server import serving  # Slow to import, and only such a game needs it.

        async with serving(session, TEMPOS[speed]):
            await session.run()
    else:
        await session.run()


@asynccontextmanager
async def run_club(club: "Club", speed: Speed = "instant") -> AsyncIterator[None]:
    from holotable_web.server import serving

    keeping_time = asyncio.create_task(club.timekeeper.run())
    try:
        async with serving(club, TEMPOS[speed]):
            yield
    finally:
        keeping_time.cancel()
        await club.close()
