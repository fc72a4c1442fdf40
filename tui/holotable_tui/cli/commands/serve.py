import asyncio
import gc
import signal
import sys
from contextlib import suppress
from typing import cast

from holotable_core.engine.messages import Message
from holotable_saves.files.home import data_home
from holotable_saves.preferences.settings import Speed, load_settings
from holotable_tui.cli import declare, parameters, playing
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import notice, tell

_GARBAGE = (30_000, 2, 2)  # When to collect it. A short command lets far more pile up.


@declare.command(
    "serve",
    help=Message(
        "Run a club's server: many tables, for games that may take days.\n\n"
        "Whoever has the link that it prints can open a table, from a phone or with host --server. "
        "To manage it, see: holotable club --help"
    ),
    epilog=examples(
        "serve --listen 0.0.0.0", "serve --url https://games.example.org --ntfy https://ntfy.sh --quiet"
    ),
)
@declare.option(
    "--listen",
    metavar=Message("HOST:PORT"),
    default="127.0.0.1",
    help=Message("Where it listens. The default is this machine only, port 7797. Port 0 picks a free one."),
)
@playing.url
@declare.option(
    "--ntfy",
    metavar=Message("URL"),
    help=Message("An ntfy server, through which players can be told of their turn."),
)
@declare.option(
    "--quiet", is_flag=True, help=Message("Don't print the club's link, as when the output is logged.")
)
@parameters.speed
def command(listen: str, url: str | None, ntfy: str | None, quiet: bool, speed: str | None) -> None:
    # Slow to import, and the help of every command imports this module.
    from holotable_play.club.club import Club
    from holotable_play.network.addresses import read_address
    from holotable_play.network.links import read_url
    from holotable_tui.sessions import run_club

    settings, problem = load_settings()
    notice(problem)
    address = read_address(listen)
    if listen.strip().lstrip(":").isdecimal():  # Only a port was given.
        address = address._replace(host="127.0.0.1")
    url, ntfy = (None if each is None else read_url(each) for each in (url, ntfy))
    _allow_many_files()

    async def serve() -> None:
        stopped = _stop_on_signals()
        club = Club(_report, listen=address, url=url, ntfy=ntfy)
        async with run_club(club, cast(Speed | None, speed) or settings.speed):
            where = str(club.file.listen)
            tell(
                Message(
                    "The server is listening on {address}. Its games are in {path}.",
                    address=where,
                    path=str(data_home()),
                )
            )
            if not quiet:
                tell(
                    Message(
                        "Whoever has this link can open a table. Ctrl+C stops the server, and loses nothing."
                    )
                )
                print(f"Link: {club.file.link}", flush=True)
            gc.freeze()
            gc.set_threshold(*_GARBAGE)
            await stopped.wait()
        _report(Message("The server has stopped. Every game is saved."))

    asyncio.run(serve())


def _report(news: Message) -> None:
    with suppress(OSError):  # Its output may be on the disk that is full.
        tell(news)


def _stop_on_signals() -> asyncio.Event:
    stopped = asyncio.Event()
    if sys.platform != "win32":
        for number in signal.SIGINT, signal.SIGTERM:
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    return stopped


def _allow_many_files() -> None:
    """Each connection is one, and so is each table in play."""
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most if most > 0 else 10_000, most))
