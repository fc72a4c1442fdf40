"""Why a guest can't get in, in words."""

import socket
import ssl

from websockets.exceptions import WebSocketException

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.text import quoted
from holotable_play.network.invitation import Invitation
from holotable_play.network.messages import PROTOCOL, Reason
from holotable_saves.errors import RemoteError

FAREWELLS: dict[Reason, Message] = {
    "unknown": Message(
        "The host doesn't know this code. It may be mistyped, or its seat may have gone to a bot. "
        "Ask the host to send it again."
    ),
    "taken": Message(
        "This seat is being played from another machine, and can go on only from there. "
        "Each guest needs an invitation of their own."
    ),
    "replaced": Message("This seat has joined from another window, and the game goes on there."),
    "full": Message("The game has as many spectators as it can take. Try again later."),
    "garbage": Message("The host couldn't read what was sent to it. Both of you should upgrade Holotable."),
    "cancelled": Message("The game was cancelled by its host."),
    "wrong_link": Message("The host refused this machine's part of a draw. The saved game may be damaged."),
}


def check_the_version(theirs: int) -> None:
    if theirs != PROTOCOL:
        problem = Message(
            "The host speaks version {theirs} of the protocol, and you speak version {ours}.",
            theirs=theirs,
            ours=PROTOCOL,
        )
        later = theirs > PROTOCOL
        advice = (
            Message("You must upgrade Holotable.") if later else Message("The host must upgrade Holotable.")
        )
        raise RemoteError(sentences(problem, advice))


def unknown_game(name: str) -> RemoteError:
    return RemoteError(
        Message("This version has no game called {game}. Upgrade Holotable.", game=quoted(name))
    )


def no_answer(invitation: Invitation, error: Exception) -> Message:
    """The likely cause."""
    address = str(invitation.address)
    if isinstance(error, socket.gaierror):
        return Message(
            "No machine is called {name}. Check the invitation.", name=quoted(invitation.address.host)
        )
    if isinstance(error, ConnectionRefusedError):
        return Message(
            "Nobody is hosting a game at {address}. The host may have quit, or not started yet.",
            address=address,
        )
    if isinstance(error, ssl.SSLError | ConnectionResetError | WebSocketException):
        return Message(
            "What answers at {address} isn't a game of Holotable. Check the address, and that the host "
            "is still running.",
            address=address,
        )
    return Message(
        "{address} doesn't answer. You may be on another network than the host, which takes a VPN or a "
        "tunnel, or a firewall may be in the way.",
        address=address,
    )


def no_answer_from(url: str, error: Exception) -> Message:
    """The same, for the server that a link names."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return Message(
            "The certificate of {url} can't be trusted, so nothing was sent. "
            "If it comes from the server's own authority, name that one's file in SSL_CERT_FILE.",
            url=url,
        )
    if isinstance(error, socket.gaierror | UnicodeError):
        return Message("No machine has the name in {url}. Check the link.", url=url)
    if isinstance(error, OSError) and not isinstance(error, ssl.SSLError):
        return Message("{url} doesn't answer. Its server may be stopped, or on another network.", url=url)
    return Message(
        "What answers at {url} isn't a table of Holotable. Check the link, and that its server is running.",
        url=url,
    )
