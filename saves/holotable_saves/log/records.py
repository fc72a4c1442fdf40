"""A record, and the chain of hashes that ties each to the one before."""

import time
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Generic, TypeVar

import msgspec

from holotable_core.engine.events import By, Event, Fingerprint, Started, StrictStruct
from holotable_core.engine.table import Entry

E = TypeVar("E", covariant=True)

DATE_FORMAT = "%Y-%m-%dT%H:%M:%SZ"

_ENCODER = msgspec.json.Encoder(order="sorted")
canonical, canonical_lines = _ENCODER.encode, _ENCODER.encode_lines


class Record(StrictStruct, Generic[E], frozen=True, gc=False):
    by: By
    event: E
    hash: str
    n: int


def now() -> str:
    """As a record has its date."""
    return time.strftime(DATE_FORMAT, time.gmtime())


def chain(previous: Fingerprint, unsealed: bytes) -> Fingerprint:
    """The hash of a record, from its canonical form without one."""
    return sha256(previous.encode() + unsealed).hexdigest()[:16]


def unseal(line: bytes) -> bytes:
    """A canonical line without its hash, which sorts just before the last key, `n`."""
    return line[: line.rindex(b',"hash":')] + line[line.rindex(b',"n":') :]


def is_chain(previous: Fingerprint, records: Sequence[Record[Event]], lines: Sequence[bytes]) -> bool:
    """Whether records, with their canonical lines, are numbered from 1 and each has the right hash."""
    for n, (record, line) in enumerate(zip(records, lines, strict=True), 1):
        unsealed = b'%b%b,"n":%d}' % (previous.encode(), line.rpartition(b',"hash":')[0], n)
        previous = record.hash
        if record.n != n or sha256(unsealed).hexdigest()[:16] != previous:
            return False
    return True


def seal(entries: Iterable[Entry], first: int = 0, previous: Fingerprint = "") -> tuple[bytes, Fingerprint]:
    """The lines of entries numbered from `first`, and the last hash."""
    lines = []
    for n, (by, event) in enumerate(entries, first):
        head = b'{"by":"%b","event":%b' % (by.encode(), canonical(event))
        previous = chain(previous, b'%b,"n":%d}' % (head, n))
        lines.append(b'%b,"hash":"%b","n":%d}\n' % (head, previous.encode(), n))
    return b"".join(lines), previous


def id_of(started: Started) -> str:
    """A log from `sim` has no id, so it is known by its record 0."""
    return started.id or seal([("table", started)])[1][:12]
