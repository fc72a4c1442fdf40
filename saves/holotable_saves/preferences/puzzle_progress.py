"""Which puzzles have been solved, and when each missed one comes back."""

from collections.abc import Collection, Sequence
from pathlib import Path

import msgspec

from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_saves.errors import FileError
from holotable_saves.files.disk import exists, free_name, saving, write_whole
from holotable_saves.files.home import data_home
from holotable_saves.files.text_files import read_text

_BACK_AFTER = 3  # Answers to other puzzles.


class PuzzleProgress(msgspec.Struct):
    """Puzzles go by their keys. `missed` has the count of `answers` at which each is due again."""

    answers: int = 0
    solved: set[str] = msgspec.field(default_factory=set)
    missed: dict[str, int] = msgspec.field(default_factory=dict)

    def next_of(self, keys: Sequence[str], just_seen: Collection[str] = ()) -> str | None:
        """A missed one that is due, or a new one, or else any missed one that hasn't just been seen."""
        unsolved = [key for key in keys if key not in self.solved]
        missed = sorted(filter(self.missed.__contains__, unsolved), key=self.missed.__getitem__)
        due = [key for key in missed if self.missed[key] <= self.answers]
        new = [key for key in unsolved if key not in self.missed]
        return next(iter([*due, *new, *[key for key in missed if key not in just_seen]]), None)

    def note(self, key: str, *, solved: bool) -> None:
        self.answers += 1
        if solved:
            self.solved.add(key)
            self.missed.pop(key, None)
        else:
            self.missed[key] = self.answers + _BACK_AFTER


def progress_path() -> Path:
    return data_home() / "puzzles.json"


def load_progress() -> tuple[PuzzleProgress, Message]:
    """With a notice if the file is broken. It is left as it is."""
    path = progress_path()
    try:
        if not exists(path):
            return PuzzleProgress(), NO_MESSAGE
        text = read_text(path, Message("a record of puzzles"))
        return msgspec.json.decode(text, type=PuzzleProgress), NO_MESSAGE
    except (FileError, OSError, ValueError, RecursionError):
        notice = Message(
            "{path} can't be read, so the puzzles start afresh. The file is kept.", path=str(path)
        )
        return PuzzleProgress(), notice


def save_answer(key: str, *, solved: bool) -> None:
    """It adds to what is on disk, which another window may have changed. Raises `SaveError`."""
    (progress, problem), path = load_progress(), progress_path()
    if problem:
        with saving(path):
            path.rename(free_name(path.with_name("puzzles.broken.json")))
    progress.note(key, solved=solved)
    write_whole(path, msgspec.json.encode(progress, order="sorted"))
