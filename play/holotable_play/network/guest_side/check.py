"""A guest's check of the whole log against all that it was sent, and the names that it gives to cheats."""

from collections.abc import Sequence
from pathlib import Path

from holotable_core.engine.events import LinksReleased
from holotable_core.engine.messages import NO_MESSAGE, Message, sentences
from holotable_core.engine.table import Table
from holotable_play.network.guest_side.journal import Entry, Heard, Journal, Released
from holotable_play.network.messages import as_sent, seedless
from holotable_saves.errors import CheatError, FileError, OlderCopyError
from holotable_saves.log.reader import Log, parse_log
from holotable_saves.log.records import canonical

REWRITTEN = Message("It is not the record that the host sent before.")
FORGED = Message("It is a choice for your seat that you didn't make.")
PART_OF_A_BATCH = Message("It has only some of the chain links that a guest released together.")
SEAT_TAKEN = Message("It gives your seat to a bot, though you were connected and hadn't held the game up.")
PLAYED_ELSEWHERE = Message(
    "Your seat has also been played on another device. If that wasn't you, ask for its link to be replaced."
)
OTHER_SEED = Message("Its seed is not the one that the host committed to.")
MISSING = Message("The host sent that record before, and no longer has it.")


def cheat(n: int, how: Message) -> CheatError:
    return CheatError(sentences(Message("The host has cheated at record {n}.", n=n), how))


def older_copy(journal: Journal) -> OlderCopyError:
    """A host that cheats can look the same, and gains nothing, since the game stops."""
    return OlderCopyError(
        Message(
            "The host has an older copy of this game, without some moves that you were sent. Yours is kept. "
            "Resume it once the host has put back the newer one, or give it up: holotable abandon {save}",
            save=journal.path.stem,
        )
    )


def check_log(content: bytes, path: Path, entries: Sequence[Entry], seat: int | None) -> Log:
    """Raises `CheatError` for the first record that is wrong. `path` is only a name for the log."""
    try:
        log = parse_log(content, path)
    except FileError as error:
        raise cheat(0, error.problem) from None
    table, fault = log.fold(reveal=not log.is_sealed)
    heard = {(entry.n, bytes(entry.record)) for entry in entries if isinstance(entry, Heard)}
    for n, record in sorted(heard):
        if n >= len(table.history):
            raise cheat(n, fault.reason if fault else MISSING)
        if record != _as_heard(table, n, seat):
            changed = Message("A hidden card is not the one that the host committed to.")
            raise cheat(n, changed if record.startswith(b'"') else REWRITTEN)
    if fault:
        raise cheat(fault.line - 1, fault.reason)
    return log


def seat_given_away(name: str, *, is_own: bool) -> Message:
    news = Message("{player}'s seat has gone to a bot.", player=name)
    if is_own:
        news = Message("Your seat has gone to a bot. You can watch the rest.")
    return sentences(news, Message("A dishonest host could use that to have one draw made again."))


def made_elsewhere(n: int) -> Message:
    return Message(
        "Record {n} is a choice for your seat that was not made on this machine. "
        "Unless you made it in a copy of this game, the host has cheated.",
        n=n,
    )


def unused_link(log: Log, entries: Sequence[Entry], seat: int | None) -> Message:
    """A warning, if the host gave the seat to a bot in place of using a link. It may never have got it."""
    events = [record.event for record in log.records]
    used = sum(len(event.links[seat or 0]) for event in events if isinstance(event, LinksReleased))
    for entry in entries:
        if isinstance(entry, Released) and entry.links > used:
            return Message(
                "The chain link that you released after record {n} was never used, as your seat went to a "
                "bot. A lost connection can cause that, but so can a host who wanted another draw.",
                n=entry.n,
            )
    return NO_MESSAGE


def _as_heard(table: Table, n: int, seat: int | None) -> bytes:
    return canonical(as_sent(table, n, seat)) if n else seedless(table)
