"""The saved games: listing, finding, naming, and the bin."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import Path

from holotable_core.engine.events import Daily, Started
from holotable_core.engine.messages import Message, listed, verbatim
from holotable_core.engine.names import shown_name
from holotable_core.engine.setup import check_text
from holotable_core.engine.text import normalized, printable, quoted
from holotable_core.language.dates import shown_iso_date
from holotable_core.language.translation import spellings
from holotable_saves.errors import FileError, unreadable
from holotable_saves.files.disk import exists, move, saving, write_whole
from holotable_saves.files.home import BIN, LIBRARY, OWN, Folder, folder
from holotable_saves.files.locked_file import LockedFile
from holotable_saves.files.shell import shell_word
from holotable_saves.files.text_files import read_text
from holotable_saves.library.last_played import last_played
from holotable_saves.library.remote_files import has_a_room, is_served_here, stands_for_a_game
from holotable_saves.library.summary import Save as Save
from holotable_saves.library.summary import at_a_glance, in_full, without_a_log

MAX_TITLE = 60

# Replaying every log would make a long list slow. Older ones are replayed only if a quick check fails.
_READ_IN_FULL = 20

_LITTER = (
    *("._", "__macosx", ".appledouble", ".fseventsd", ".spotlight-", ".temporaryitems"),
    *("$recycle.bin", "system volume information", ".trash", "lost+found", "@eadir"),
    *("~$", ".~", ".#", ".stversions", ".syncthing.", ".dropbox.cache"),
)


def is_log_name(name: str) -> bool:
    return name.lower().endswith(".jsonl") and not is_litter(name)


def is_litter(name: str) -> bool:
    """Whether a file or a folder is one that systems, editors and sync tools leave for their own use."""
    return name.lower().startswith(_LITTER)


def log_files(*folders: Folder) -> list[Path]:
    """The logs in these folders, by folder and name."""
    return _files(folders, is_log_name)


def remote_files(*, binned: bool = False) -> list[Path]:
    """The same, for the games across machines that have no log here."""
    name: Folder = "bin/remote" if binned else "remote"
    return _files([name], lambda file: not is_litter(file) and stands_for_a_game(Path(file)))


def latest_first(paths: Sequence[Path]) -> list[Path]:
    return [path for _, path in _with_times(paths)]


def _with_times(paths: Sequence[Path]) -> list[tuple[float, Path]]:
    return sorted(zip(last_played(paths), paths, strict=True), key=itemgetter(0), reverse=True)


def _files(folders: Sequence[Folder], is_wanted: Callable[[str], bool]) -> list[Path]:
    found: list[Path] = []
    for home in map(folder, folders):
        names = []
        with suppress(OSError), os.scandir(home) as entries:
            for entry in entries:
                with suppress(OSError):  # It may go while we look.
                    if is_wanted(entry.name) and entry.is_file():
                        names.append(entry.name)
        found += [home / name for name in sorted(names)]
    return found


def check_readable(folders: Sequence[Folder] = LIBRARY) -> None:
    """The lists here leave out a folder that can't be read. This raises `FileError` for one."""
    for path in map(folder, folders):
        try:
            with suppress(FileNotFoundError):
                os.scandir(path).close()
        except OSError as error:
            raise unreadable(path, error) from None


def each_save(*, binned: bool = False) -> Iterator[Save]:
    """The saved games, or those in the bin, from the one played last."""
    files = _with_times([*log_files(*BIN if binned else LIBRARY), *remote_files(binned=binned)])
    titled = {path.stem for path in _files(["titles"], bool)}
    for index, (played, path) in enumerate(files):
        stem = path.stem
        save = Save(stem, path, played, title_of(path) if stem in titled else "")
        if save.has_no_log:
            save = without_a_log(save)
        else:
            save = (index >= _READ_IN_FULL and at_a_glance(save)) or in_full(save)
        default = default_title([player.name for player in save.players], save.daily) or printable(stem)
        yield save if save.title else save._replace(title=default)


def daily_title(daily: Daily) -> Message:
    day = shown_iso_date(daily.date)
    # Translators: this and the next are a saved game's title. 12 characters fit before the date.
    return (
        Message("Daily challenge {date}", date=day)
        if daily.counts
        else Message("Daily practice {date}", date=day)
    )


def default_title(names: Sequence[str], daily: Daily | None = None) -> Message:
    if daily:
        return daily_title(daily)
    title = verbatim(shown_name(names[0]) if names else "")
    for name in names[1:]:
        # Translators: a saved game's title, until it is renamed. With more players, it is repeated.
        title = Message("{players} vs {rival}", players=title, rival=name)
    return title


def all_saves(*, binned: bool = False) -> list[Save]:
    """The saved games, or those in the bin, from the one played last. A damaged one hides no other."""
    return list(each_save(binned=binned))


def last_unfinished() -> Save | None:
    """The game to continue. A damaged one counts, so that its player learns of the damage.

    So does the game played last, if it was hosted here and a guest has yet to get its log.
    """
    for index, save in enumerate(each_save()):
        is_open = not save.has_an_end or (not index and has_a_room(save.id))
        if save.game and is_open and not is_served_here(save.game_id):
            return save
    return None


def find(text: str) -> Path:
    """The log that a path, an id or a title names, or the start of an id or title that names only one."""
    if os.path.isfile(text):  # noqa: PTH113 - Path's raises on a name that is too long
        return Path(text)
    wanted, saves = normalized(text), all_saves()
    names = [(save, {*map(normalized, (save.id, *spellings(save.title)))}) for save in saves]
    for matches in (
        [save for save in saves if save.id == text],
        [save for save, forms in names if wanted in forms],
        [save for save, forms in names if any(form.startswith(wanted) for form in forms)],
    ):
        if len(matches) == 1 and wanted:
            return matches[0].path
        if len(matches) > 1:
            some = [Message("{name} ({note})", name=save.id, note=save.title) for save in matches[:4]]
            some += [Message("more")] * (len(matches) > 4)
            raise FileError(
                Message(
                    "{name} matches {number} saved games: {games}. Give an id.",
                    name=quoted(text),
                    number=len(matches),
                    games=listed(some),
                )
            )
    if _may_exist(text):
        return Path(text)  # Its reader will say what is wrong with it.
    check_readable()
    raise FileError(
        Message(
            "There is no file or saved game called {name}. See the saved games with: holotable list",
            name=quoted(text, 200),
        )
    )


def _may_exist(text: str) -> bool:
    try:
        os.stat(text)  # noqa: PTH116 - Path's takes "" for "."
    except (OSError, ValueError) as error:
        return isinstance(error, PermissionError) and Path(text).name != text
    return True


def is_in(folders: Sequence[Folder], path: Path) -> bool:
    return path.resolve().parent in [folder(name).resolve() for name in folders]


def is_in_library(path: Path) -> bool:
    return is_in(LIBRARY, path)


def is_own_log(path: Path, started: Started) -> bool:
    """Whether it is the file in which its game began here, and not a copy or an import."""
    return path.stem == started.id and is_in(OWN, path)


def name_in_command(path: Path) -> str:
    """A save as it would be typed after `holotable resume`."""
    name = path.resolve().stem if is_in_library(path) else str(path)
    return shell_word(str(path.absolute()) if name.startswith("-") else name)


def lock_log(path: Path) -> LockedFile:
    busy = Message(
        "The game {name} is open in another window. Close it there, or watch it with: "
        "holotable replay {save}",
        name=path.stem,
        save=name_in_command(path),
    )
    return LockedFile(path, busy)


def unused_path(name: Folder, game_id: str) -> Path:
    """Where a log can go, under an id that no other has, among the saved games or in the bin."""
    stem, number = game_id, 1
    with saving(folder(name)):
        while any(exists(folder(each) / f"{stem}.jsonl") for each in LIBRARY + BIN):
            number += 1
            stem = f"{game_id}-{number}"
    return folder(name) / f"{stem}.jsonl"


def title_of(path: Path) -> str:
    """The title that a person gave a saved game, if any."""
    try:
        title = read_text(folder("titles") / f"{path.stem}.txt", Message("a title"))
    except FileError:
        return ""
    return printable(title.strip()[:MAX_TITLE])


def rename(path: Path, title: str) -> None:
    """A title is only ever the content of a file, so any text will do."""
    check_text(Message("The title"), title.strip(), MAX_TITLE)
    write_whole(folder("titles") / f"{path.stem}.txt", f"{title.strip()}\n".encode())


def delete(save: Save) -> None:
    move_log(save.path, "bin/remote" if save.has_no_log else "bin/imported" if save.imported else "bin")


def restore(save: Save) -> Path:
    return move_log(
        save.path, "remote" if save.has_no_log else "games/imported" if save.imported else "games"
    )


def move_log(path: Path, to: Folder) -> Path:
    lock_log(path).close()  # It is only a check, since Windows can't move a file that is open.
    return move(path, folder(to))
