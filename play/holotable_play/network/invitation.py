"""The one line that a host sends to a friend."""

import re
import string
from typing import NamedTuple

from holotable_core.engine.messages import Message
from holotable_play.network.addresses import Address, read_reachable
from holotable_play.network.links import LIKE_A_LINK, Link, read_link
from holotable_saves.errors import RemoteError

# Letters and digits survive any chat program, and with 43 of them an invitation fits in 80 columns.
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_LENGTH = 43
_LONGEST = 1_000
_SCHEME = re.compile("holotable://", re.IGNORECASE)
_INVITATION = re.compile(r"([^/]+)/([0-9A-Za-z]+)")


class Invitation(NamedTuple):
    """The `fingerprint` of the host's certificate and the seat's `token` are each 128 bits, in hex."""

    address: Address
    fingerprint: str
    token: str

    def __str__(self) -> str:
        number = int(self.token + self.fingerprint, 16)  # The token is first, so that two differ at a glance.
        code = [_DIGITS[number // len(_DIGITS) ** place % len(_DIGITS)] for place in range(_LENGTH)]
        return f"holotable://{self.address}/{''.join(reversed(code))}"


def read_way_in(text: str) -> Invitation | Link:
    """A guest's invitation, or a table's link."""
    is_a_link = not _SCHEME.search(text) and LIKE_A_LINK.search(text)
    return read_link(text) if is_a_link else read_invitation(text)


def read_invitation(text: str) -> Invitation:
    """As it comes out of a message: among other words, in quotes, or broken over lines."""
    text = _SCHEME.split(text, maxsplit=1)[-1][:_LONGEST].strip()
    forms = [found for form in (text, "".join(text.split())) if (found := _INVITATION.match(form))]
    if not forms:
        raise RemoteError(
            Message("That is not an invitation. Copy the whole line that begins with holotable://")
        )
    host, code = next((each for each in forms if len(each[2]) == _LENGTH), forms[0]).groups()
    number = sum(_DIGITS.index(digit) * len(_DIGITS) ** place for place, digit in enumerate(code[::-1]))
    if len(code) != _LENGTH or number >> 256:
        raise RemoteError(
            Message(
                "The code in this invitation is cut short or mistyped. Copy all {length} of its characters.",
                length=_LENGTH,
            )
        )
    digits = f"{number:064x}"
    return Invitation(read_reachable(host), digits[32:], digits[:32])
