"""The daily challenges played in this home. The logs are the only record of them."""

from datetime import date
from itertools import takewhile

from holotable_core.engine.events import Attempt, Daily
from holotable_core.engine.messages import Message
from holotable_saves.errors import FileError
from holotable_saves.files.home import OWN
from holotable_saves.library.saved_games import Save, is_in, latest_first, log_files
from holotable_saves.library.summary import at_a_glance, in_full
from holotable_saves.log.reader import Log


def today() -> date:
    return date.today()


class Dailies:
    """Those in the bin count, so deleting one gives no second chance. An imported one is someone else's."""

    def __init__(self) -> None:
        self.today = today()
        found = {}
        for path in log_files(*OWN):
            save = Save(path.stem, path, 0, "")
            if (save := at_a_glance(save) or in_full(save)).daily:
                found[path] = save
        # Two machines that share a folder may each make a first attempt. The first to be finished stands.
        earliest_first = [found[path] for path in reversed(latest_first([*found]))]
        self._saves: dict[tuple[str, bool], Save] = {}
        for save in sorted(earliest_first, key=lambda save: not save.has_an_end):
            assert save.daily
            is_needed = save.daily.counts or not save.has_an_end
            if is_needed and (save.has_an_end or not in_full(save).problem):  # Damage mustn't block a day.
                self._saves.setdefault((save.daily.date, save.daily.counts), save)

    def first(self, day: date | str) -> Save | None:
        """The attempt that counts, over or not."""
        return self._saves.get((str(day), True))

    def played(self, day: date | str) -> Save | None:
        """The same, once it is over."""
        return first if (first := self.first(day)) and first.has_an_end else None

    def paused(self, day: date) -> Save | None:
        """The first attempt while it is unfinished, and after it any unfinished practice."""
        return self._saves.get((str(day), not self.played(day)))

    def next_attempt(self, day: date) -> Daily:
        attempt: Attempt = "practice" if self.played(day) else "on_the_day" if day == self.today else "late"
        return Daily(str(day), attempt)

    def streak_to(self, day: date) -> int:
        """The days in a row, ending with this one, whose challenge was begun on the day and is over."""
        saves = (self.played(date.fromordinal(number)) for number in range(day.toordinal(), 0, -1))
        return len([*takewhile(lambda save: save and save.daily and not save.daily.is_late, saves)])

    @property
    def streak(self) -> int:
        """Today's challenge can't break it while there is still time to play."""
        return self.streak_to(self.today) or self.streak_to(self.today - date.resolution)


def check_no_spoiler(log: Log) -> None:
    """Raises `FileError` for someone else's game of a challenge that has yet to be played here."""
    if (daily := log.started.daily) and not (log.is_just_played or is_in(OWN, log.path)):
        first = Dailies().first(daily.date)
        if not first or not (first.has_an_end or first.game_id == log.started.id):
            problem = Message(
                "This game would spoil a daily challenge that you haven't finished. "
                "Play yours first: holotable daily --date {date}",
                date=daily.date,
            )
            raise FileError(problem, log.path)
