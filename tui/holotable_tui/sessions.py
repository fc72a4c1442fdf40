"""Running a game across machines, with its pages if it has any."""

from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.session import Session
from holotable_saves.preferences.settings import Speed
from holotable_tui.table.pacer import TEMPOS


async def run_session(session: Session, speed: Speed = "instant") -> None:
    if isinstance(session, Hosting) and session.link:
        from holotable_web.server import serving  # Slow to import, and only such a game needs it.

        async with serving(session, TEMPOS[speed]):
            await session.run()
    else:
        await session.run()
