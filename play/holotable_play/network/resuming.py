"""Going back to a game across machines, on whichever side this machine is."""

from contextlib import ExitStack
from pathlib import Path

from holotable_core.engine.messages import Message
from holotable_play.host.open_game import OpenGame
from holotable_play.network.addresses import read_reachable
from holotable_play.network.guest_side.joining import Joining
from holotable_play.network.guest_side.journal import Journal, LinkHead
from holotable_play.network.guest_side.linked import Linked
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.host_side.room import Room
from holotable_play.network.links import read_url
from holotable_play.network.session import Session
from holotable_saves.errors import FileError, RemoteError
from holotable_saves.files.home import folder
from holotable_saves.library.remote_files import (
    GUEST,
    HOST,
    has_a_room,
    hosted_log,
    is_served_here,
    room_path,
)
from holotable_saves.log.reader import read_log


def resume_remote(
    save: Path, listen: str | None = None, address: str | None = None, url: str | None = None
) -> Session:
    """`listen`, `address` and `url` say where the host is now, if it has moved."""
    if save.suffix != GUEST:
        return _host_again(save, listen, address, url)
    journal = Journal(save)
    if isinstance(journal.head, LinkHead):
        if listen or address:
            raise RemoteError(
                Message("You came to this table by a link. If its address has changed, use --url.")
            )
        if url:
            journal.change_the_head(url=read_url(url))
        return Linked(journal)
    if listen or url:
        flag = "--listen" if listen else "--url"
        raise RemoteError(
            Message("You are a guest in this game, and only its host listens. Drop {flag}.", flag=flag)
        )
    invitation = journal.invitation
    if address:
        invitation = invitation._replace(address=read_reachable(address, invitation.address.port))
    # Nobody waits for a spectator, so a host that doesn't answer one may be gone for good.
    return Joining(invitation, journal, patient=not address and journal.head.seat is not None)


def _host_again(save: Path, listen: str | None, address: str | None, url: str | None) -> Hosting:
    if save.suffix == HOST:
        room, log = Room.read(save), hosted_log(save)
        if (room.has_begun or room.owed) and not log:
            problem = Message(
                "The log of this game is missing. Put it back, or give the game up: holotable abandon {save}",
                save=room.id,
            )
            raise FileError(problem, folder("games") / f"{room.id}.jsonl")
    elif has_a_room(game_id := read_log(save).started.id):
        room, log = Room.read(room_path(str(game_id))), save
    elif is_served_here(game_id):
        raise RemoteError(
            Message("This game is at a table of holotable serve. Its players go on by their links.")
        )
    else:
        raise RemoteError(
            Message(
                "This game was hosted elsewhere, or its keys are gone, so it can't be resumed here. "
                "To see its hands or play on without its guests, end it first with holotable abandon."
            )
        )
    room = room.moved(listen, address, url)
    with ExitStack() as unless_it_works:
        if game := OpenGame.resume(log) if log else None:
            unless_it_works.callback(game.close)
        hosting = Hosting(room, game)
        unless_it_works.pop_all()
    return hosting
