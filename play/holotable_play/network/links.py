"""The links that a browser opens: an address, and after its `#` a code, which no request ever carries."""

import re
import secrets
import string
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Annotated, NamedTuple
from urllib.parse import urlsplit

from msgspec import Meta

from holotable_core.engine.messages import Message
from holotable_core.engine.text import quoted
from holotable_saves.errors import RemoteError
from holotable_saves.library.remote_files import TABLE_ID

_LENGTH = 22  # Letters and digits, for just over 128 bits. Chat programs would cut a link at other signs.
_LONGEST_URL = 200

# On a server, a table's id begins each of its codes, so that no index is needed.
_CODE = rf"(?:[0-9a-f]{{{TABLE_ID}}})?[0-9A-Za-z]{{{_LENGTH}}}"
Code = Annotated[str, Meta(pattern=rf"\A{_CODE}\Z")]
LIKE_A_LINK = re.compile(r"(https?://[^\s#]{1,300})(?:#([0-9A-Za-z]*))?", re.IGNORECASE)

THIS_MACHINE = ("127.0.0.0/8", "::1/128", "::ffff:127.0.0.0/104")
# The library's `is_private` leaves out 100.64/10, which VPNs use, and counts ranges that are only unassigned.
_PRIVATE = [
    ip_network(each)
    for each in (
        *THIS_MACHINE,
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16"),
        *("fc00::/7", "fe80::/10"),
    )
]


class Link(NamedTuple):
    url: str
    code: str


def read_link(text: str) -> Link:
    """As it comes out of a message, among other words."""
    links = LIKE_A_LINK.findall(text)
    if not links:
        raise RemoteError(Message("That is not a link. Copy the whole of it, from http to its end."))
    url, code = max(links, key=lambda link: len(link[1]))
    if not re.fullmatch(_CODE, code):
        raise RemoteError(
            Message("The code after the # of this link is cut short or mistyped. Copy all of it.")
        )
    return Link(read_url(url), code)


def fresh_code(table_id: str = "") -> str:
    return table_id + "".join([secrets.choice(string.ascii_letters + string.digits) for _ in range(_LENGTH)])


def table_id_in(code: str) -> str:
    """Empty unless it is the code of a server's table, or of a seat there."""
    return code[:-_LENGTH] if re.fullmatch(_CODE, code) else ""


def is_for_a_table(code: str) -> bool:
    """On a server, even if it is cut short. The club's own code is shorter."""
    return len(code) > _LENGTH


def is_same_code(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(), other.encode())


def is_private(host: str) -> bool:
    """Whether it is the number of this machine, or of one on a private network."""
    try:
        address = ip_address(host)
    except ValueError:
        return False
    address = (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
    return any(address in network for network in _PRIVATE)


def read_url(text: str) -> str:
    """Where a tunnel or a proxy offers the pages. It ends in a slash, as they name their files from there."""
    text = text.strip()
    try:
        url = urlsplit(text)
        is_usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_usable = False
    if not is_usable or len(text) > _LONGEST_URL or not text.isprintable() or {*text} & {*" #?@\\"}:
        raise RemoteError(
            Message(
                "{text} is not a web address. Write it like this: https://games.example.org",
                text=quoted(text),
            )
        )
    return url.geturl().rstrip("/") + "/"
