"""Opening a day's challenge."""

from datetime import date

from msgspec.structs import replace

from holotable_core.daily_deal import daily_seed
from holotable_core.defi import DEFI
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Player
from holotable_core.engine.messages import Message
from holotable_play.host.new_game import plan_game
from holotable_play.host.open_game import OpenGame
from holotable_saves.files.home import folder
from holotable_saves.files.locked_file import take_lock
from holotable_saves.library.dailies import Dailies
from holotable_saves.library.saved_games import is_in_library, restore

_BUSY = Message("Another window is opening a daily challenge. Try again in a moment.")


def check_has_come(day: date, today: date) -> None:
    if day > today:
        raise SetupError(
            Message(
                "The challenge of {date} is still to come. Choose today, {today}, or an earlier day.",
                date=str(day),
                today=str(today),
            )
        )


def open_daily(day: date, name: str) -> OpenGame:
    """Goes on with a paused attempt, even one in the bin, or else begins the next."""
    with take_lock(folder("locks") / "daily.lock", _BUSY):  # Or two windows could each begin a first attempt.
        dailies = Dailies()
        check_has_come(day, dailies.today)
        if paused := dailies.paused(day):
            return OpenGame.resume(paused.path if is_in_library(paused.path) else restore(paused))
        players, seed = (Player(name), "bot:padawan"), daily_seed(str(day))
        started = plan_game(DEFI, players, seed=seed, take_backs=False, hints=False)
        return OpenGame.begin(DEFI, replace(started, seed_chosen=False, daily=dailies.next_attempt(day)))
