"""The one writer of a log. Other programs can still delete, replace or edit the file, so it checks first."""

from pathlib import Path
from typing import Self

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.table import Table
from holotable_saves.errors import BusyError, SaveError
from holotable_saves.files.disk import exists, saving, write_new, write_whole
from holotable_saves.files.locked_file import LockedFile
from holotable_saves.files.text_files import MEGABYTE
from holotable_saves.library.saved_games import is_in_library, lock_log, name_in_command, rename, title_of
from holotable_saves.log.reader import MAX_LOG, Log, parse_log

# A file's times can miss a quick edit, so this much of its end is compared even when they haven't changed.
_ALWAYS_COMPARED = MEGABYTE // 8
_MOST_RECLAIMS = 3  # Or two machines that sync one game would take the name from each other for ever.
_NO_LOCKS = Message("This disk has no file locks, so take care not to open this game in a second window.")


class LogWriter:
    """Holds a log's lock, and a copy of its bytes. `notices` gathers what the player should be told."""

    def __init__(self, file: LockedFile, content: bytes) -> None:
        self.content = bytearray(content)
        self.notices = [] if file.has_lock else [_NO_LOCKS]
        self._file = file
        self._reclaims = 0
        self._stamp: tuple[int, ...] | None = None  # Of the file, when it was last known to have the content.
        self._attempt = b""  # The lines of a write that failed, and may be partly on disk.

    @classmethod
    def create(cls, path: Path, content: bytes) -> Self:
        """A new log, under another name if this one is taken."""
        return cls(lock_log(write_new(path, content)), content)

    @classmethod
    def reopen(cls, path: Path) -> tuple[Self, Log, Table]:
        """Lock a log, and make it ready for more lines. Whatever is cut is kept beside it."""
        file = lock_log(path)
        try:
            with saving(path):
                data = file.read(0, MAX_LOG)
            log = parse_log(data, path)
            table = log.valid_table()
            if not log.appendable:
                write_new(path.with_suffix(".original"), data)
                file.close()  # Windows can't replace a file that is open.
                write_whole(path, data := log.clean())
                file = lock_log(path)
            elif log.torn:
                write_new(path.with_suffix(".torn"), log.torn)
                data = data[: -len(log.torn)]
                file.write_at(len(data), b"")
            if not data.endswith(b"\n"):
                file.write_at(len(data), b"\n")
                data += b"\n"
        except BaseException:
            file.close()
            raise
        return cls(file, data), log, table

    @property
    def path(self) -> Path:
        return self._file.path

    def append(self, lines: bytes) -> None:
        """On return the lines are on disk. On `SaveError` none of them is, and it may be tried again."""
        if len(self.content) + len(lines) > MAX_LOG:
            raise SaveError(
                Message(
                    "This log has reached {size} MB, its limit. Open its replay, and play on from there.",
                    size=MAX_LOG // MEGABYTE,
                )
            )
        self._repair(appending=True)
        self._attempt = lines
        self._file.write_at(len(self.content), lines)
        self._attempt = b""
        self.content += lines
        self._stamp = self._file.stamp()

    def insist_on_its_name(self) -> None:
        """An album knows its game by the file's name, so a file that gets in the way is moved aside."""
        self._reclaims = _MOST_RECLAIMS

    def keep_safe(self) -> None:
        """Make sure that every line is still on disk, whatever another program has done since."""
        self._repair(appending=False)

    def close(self) -> None:
        self._file.close()

    def _repair(self, *, appending: bool) -> None:
        """A file that has all of our lines and more is in the way only when we are `appending`."""
        with saving(self.path):
            if not exists(self.path):
                write_whole(self.path, bytes(self.content), self._file.mode)  # It may be shared.
                self.notices.append(Message("The saved game had been deleted, so it has been written again."))
            if self._lock_again():
                self._compare(appending=appending)
            elif appending or not self.path.read_bytes().startswith(self.content):
                self._branch(Message("Another window has taken over {file}.", file=self.path.name))

    def _lock_again(self) -> bool:
        """Whether the file that is now at the path is ours."""
        if not self._file.is_current():
            self._file.close()
            try:
                self._file, self._stamp = lock_log(self.path), None
            except BusyError:
                return False
        return True

    def _compare(self, *, appending: bool) -> None:
        stamp = self._file.stamp()
        start = max(0, len(self.content) - _ALWAYS_COMPARED) if stamp == self._stamp else 0
        ours = bytes(self.content[start:])
        found = self._file.read(start, len(ours) + len(self._attempt) + 1)
        if found.startswith(ours) and self._attempt.startswith(found[len(ours) :]):
            self._stamp = stamp
        elif found.endswith(b"\n") and ours.startswith(found):
            self._file.write_at(start + len(found), ours[len(found) :])
            self.notices.append(
                Message("An older copy had replaced the saved game, so it has been written again.")
            )
        elif appending or not found.startswith(ours):
            if self._reclaims:
                self._reclaim()
            else:
                self._branch(Message("Another program has changed {file}.", file=self.path.name))

    def _branch(self, what_happened: Message) -> None:
        """Neither version of the game is lost: the other keeps the file, and ours gets a new one."""
        old = self._file
        self._file, self._stamp = lock_log(write_new(old.path, bytes(self.content), old.mode)), None
        old.close()
        outcome = Message(
            "That file is left as it is, and your game is now saved as {file}. "
            "To come back to it: holotable resume {save}",
            file=self.path.name,
            save=name_in_command(self.path),
        )
        self.notices.append(sentences(what_happened, outcome))
        if is_in_library(old.path) and (title := title_of(old.path)):
            rename(self.path, title)

    def _reclaim(self) -> None:
        """The other way round: ours keeps the name."""
        theirs = write_new(self.path, self._file.read(0, self._file.stamp()[0]))
        self._reclaims -= 1
        self._file.close()
        write_whole(self.path, bytes(self.content))
        self._file, self._stamp = lock_log(self.path), None
        self.notices.append(
            Message(
                "Another program has changed {file}. What it wrote is kept as {other}, and your game has "
                "been written again, so that it still counts for its album.",
                file=self.path.name,
                other=theirs.name,
            )
        )
