"""Where the home screen and the command palette lead."""

from collections.abc import Callable
from typing import NamedTuple

from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.games import GAMES
from holotable_saves.library.saved_games import Save, last_unfinished
from holotable_tui import screens
from holotable_tui.screens.base_app import BaseApp


class Place(NamedTuple):
    label: str
    about: str
    go: Callable[[BaseApp], object]
    command: str = ""  # Its name in the command palette, if not its label.
    subject: Game | Save | None = None  # For the picture beside the menu.
    needs_a_name: bool = False


def _new_game(game: Game) -> Place:
    return Place(
        game.title,
        "",
        lambda app: app.push_screen(screens.NewGameScreen(game)),
        Message("New game: {game}", game=game.title),
        game,
        needs_a_name=True,
    )


ALBUM = Place(
    Message("Play for keeps"),
    Message("Win cards from your rivals, and fill an album."),
    lambda app: app.push_screen(screens.BinderScreen()),
    Message("Play for keeps: your album"),
)
FRIENDS = Place(
    Message("Play with friends"),
    Message("Host or join a game on several machines."),
    lambda app: screens.offer_friends(app),
    Message("Play with friends: host or join"),
    needs_a_name=True,
)
DAILY = Place(
    Message("Daily challenge"),
    Message("One deal a day, the same for everyone."),
    lambda app: app.push_screen(screens.CalendarScreen()),
    needs_a_name=True,
)
NUMBERED = (
    Place(
        Message("Learn to play"),
        Message("Guided games, the rules, the cards and puzzles."),
        lambda app: screens.offer_lessons(app),
        needs_a_name=True,
    ),
    *map(_new_game, GAMES.values()),
    ALBUM,
    FRIENDS,
    DAILY,
    Place(
        Message("Saved games"),
        Message("Your games, examples, statistics and audits."),
        lambda app: app.push_screen(screens.SavesScreen()),
    ),
    Place(
        Message("Settings"),
        Message("Change your name, language, theme or speed."),
        lambda app: app.push_screen(screens.SettingsScreen()),
    ),
)
PUZZLES = Place(
    Message("Puzzles"),
    Message("Find the best move where you once missed it."),
    lambda app: app.push_screen(screens.PuzzleSearchScreen()),
)
WITH_THE_LESSONS = (
    Place(Message("Cards"), Message("Browse the cards of a pack."), lambda app: screens.offer_cards(app)),
    PUZZLES,
)
WITH_THE_SAVED_GAMES = (
    Place(
        Message("Example games"),
        Message("Watch a stolen trick, a fall or a close duel."),
        lambda app: screens.offer_examples(app),
    ),
    Place(
        Message("Statistics"),
        Message("See who wins, and whether the dice were fair."),
        lambda app: app.push_screen(screens.StatisticsScreen()),
    ),
    Place(
        Message("Audits"),
        Message("Check every move and roll of a game."),
        lambda app: screens.offer_audit(app),
    ),
)


def on_the_menu() -> list[Place]:
    """An unfinished game comes first."""
    if not (save := last_unfinished()):
        return [*NUMBERED]
    about = Message("{title}: {game}", title=save.title, game=GAMES[str(save.game)].title)
    return [Place(Message("Continue"), about, lambda app: app.resume(save.path), subject=save), *NUMBERED]
