"""The screens, by feature. One is opened with `app.push_screen(screens.ReplayScreen(timeline))`.

As in `textual.widgets`, a name here is imported when it is first used. So the first frame waits for none of
them, and screens of two features can lead to each other.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from holotable_tui.screens.albums.binder import BinderScreen as BinderScreen
    from holotable_tui.screens.commands import Commands as Commands
    from holotable_tui.screens.daily.calendar import CalendarScreen as CalendarScreen
    from holotable_tui.screens.daily.result import DailyResultScreen as DailyResultScreen
    from holotable_tui.screens.dialogs import Menu as Menu
    from holotable_tui.screens.dialogs import Question as Question
    from holotable_tui.screens.friends.menu import offer_friends as offer_friends
    from holotable_tui.screens.help import HelpScreen as HelpScreen
    from holotable_tui.screens.home.cards import offer_cards as offer_cards
    from holotable_tui.screens.home.learn import offer_examples as offer_examples
    from holotable_tui.screens.home.learn import offer_lessons as offer_lessons
    from holotable_tui.screens.home.rules import RulesScreen as RulesScreen
    from holotable_tui.screens.home.settings import SettingsScreen as SettingsScreen
    from holotable_tui.screens.library.audit import AuditScreen as AuditScreen
    from holotable_tui.screens.library.audit import offer_audit as offer_audit
    from holotable_tui.screens.library.saves import SavesScreen as SavesScreen
    from holotable_tui.screens.library.statistics import StatisticsScreen as StatisticsScreen
    from holotable_tui.screens.replay.puzzles import PuzzleSearchScreen as PuzzleSearchScreen
    from holotable_tui.screens.replay.replay import ReplayScreen as ReplayScreen
    from holotable_tui.screens.replay.review import ReviewScreen as ReviewScreen
    from holotable_tui.screens.setup.new_game import NewGameScreen as NewGameScreen
else:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


_MODULES = {
    "BinderScreen": "albums.binder",
    "Commands": "commands",
    "CalendarScreen": "daily.calendar",
    "DailyResultScreen": "daily.result",
    "Menu": "dialogs",
    "Question": "dialogs",
    "offer_friends": "friends.menu",
    "HelpScreen": "help",
    "offer_cards": "home.cards",
    "offer_examples": "home.learn",
    "offer_lessons": "home.learn",
    "RulesScreen": "home.rules",
    "SettingsScreen": "home.settings",
    "AuditScreen": "library.audit",
    "offer_audit": "library.audit",
    "SavesScreen": "library.saves",
    "StatisticsScreen": "library.statistics",
    "PuzzleSearchScreen": "replay.puzzles",
    "ReplayScreen": "replay.replay",
    "ReviewScreen": "replay.review",
    "NewGameScreen": "setup.new_game",
}
