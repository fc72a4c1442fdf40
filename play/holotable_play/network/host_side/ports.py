"""Opening a host's ports: one for terminals and one for pages, each only if it is needed."""

from collections.abc import Iterator
from contextlib import ExitStack

from msgspec.structs import replace

from holotable_core.engine.messages import Message, listed
from holotable_play.network.addresses import own_hosts
from holotable_play.network.host_side.hosted_game import HostedGame
from holotable_play.network.host_side.room import Room
from holotable_play.network.host_side.server import Server
from holotable_play.network.links import is_private
from holotable_play.network.listening import ListeningSocket


def open_ports(hosted: HostedGame) -> tuple[Server | None, ListeningSocket | None]:
    """The room is saved with the ports that it got, so that it comes back on the same ones."""
    room, server, pages = hosted.room, None, None
    with ExitStack() as unless_it_works:
        if room.identity:
            server = Server(hosted)
            unless_it_works.callback(server.close)
            room = replace(room, listen=room.listen._replace(port=server.socket.port))
        if room.pages:
            pages = unless_it_works.enter_context(ListeningSocket(room.listen._replace(port=room.pages.port)))
            listen = room.listen if server else room.listen._replace(port=pages.port)
            room = replace(room, listen=listen, pages=replace(room.pages, port=pages.port))
        hosted.room = room.saved()
        unless_it_works.pop_all()
    return server, pages


def doubts_about_the_address(room: Room) -> Iterator[Message]:
    """Where nobody has said which address to give out."""
    if not room.listen.is_everywhere or room.address or (room.pages and room.pages.url):
        return
    (chosen, _), *others = own_hosts()
    if others:
        yield Message(
            "This machine is also at {addresses}. "
            "A friend on one of those networks can put that address in their link or invitation.",
            addresses=listed(
                [Message("{name} ({note})", name=host, note=adapter) for host, adapter in others]
            ),
        )
    if room.pages and not is_private(chosen):
        yield Message(
            "This machine's address is public, so browsers need https. Give a proxy's address with --url."
        )
