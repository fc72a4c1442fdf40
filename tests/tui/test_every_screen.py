"""One walk through every screen and dialog, which checks on the way all that must hold everywhere.

It is made in disguised French, whose every letter is a look-alike. So a word in plain letters was never
translated, and an ellipsis means that French doesn't fit in 80x24.
"""

import re
from importlib import import_module
from pkgutil import walk_packages

import pytest
from textual.screen import Screen

from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.events import Player
from holotable_core.language import catalogues, translation
from holotable_replays.playback.timeline import Timeline
from holotable_tui import screens
from holotable_tui.app import HolotableApp
from holotable_tui.input.actions import ACTIONS, SCREENS
from holotable_tui.language import use_language
from holotable_tui.screens.page import Page
from holotable_tui.screens.table.result import ResultScreen
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.themes import THEMES
from tests.albums import play_games, with_an_offer
from tests.dailies import ago, play_daily
from tests.games import played, tampered, written
from tests.pseudo_language import _Pseudo, english_in
from tests.tui.driving import (
    answer,
    at_rest,
    hosting,
    joining,
    on_screen,
    press,
    resuming,
    running,
    shown,
    stopped,
    under,
    until,
)
from tests.tui.readability import inks_on, unreadable_inks, unreadable_words

PLAYERS = (Player("Player"), "bot:random")
# The same in every language: titles, what is typed in a command or a file, and the names of files.
ALWAYS = {"Holotable", "Le", "du", "Jedi", "Path", "defi", "path", "jsonl", "hoth", "endor", "toml"}
ALWAYS |= {"holotable", "pack", "export", "output", "mine", "localhost", "csv", "md", "html"}
ALWAYS |= {rival.name for rival in RIVALS.values()}
ALWAYS |= {"rolled", "seat", "value"}  # A damaged record, in the log's own terms.


def empty(home):
    return HolotableApp(speed="instant")


def library(home):
    written(home / "games/1.jsonl", played("defi", PLAYERS))
    written(home / "games/2.jsonl", played("path", PLAYERS))
    written(home / "games/3.jsonl", played("path", PLAYERS, seed="endor"), 40)
    tampered(written(home / "games/4.jsonl", played("defi", PLAYERS, seed="endor")))
    return empty(home)


def albums(home):
    play_games(1, "Player 2")
    with_an_offer("Player")
    return empty(home)


def dailies(home):
    play_daily(ago(1), name="Player")
    play_daily(ago(2), 30, name="Player")
    return empty(home)


def daily_result(home):
    timeline = Timeline.open(play_daily(name="Player"))
    return HolotableApp(
        lambda app: app.push_screen(screens.DailyResultScreen(timeline, timeline.started.daily))
    )


def lobby(home):
    app, session = hosting("defi", ["Player", "guest:Player 2", "guest:Player 3", "bot:random"])
    session.invitations = dict.fromkeys(session.invitations, 7)  # A code would pass for English.
    return app


def table(game, rule):
    return lambda home: resuming(stopped(game, under(rule), PLAYERS))[0]


def result(game):
    def app(home):
        timeline = Timeline.open(written(home / "games/1.jsonl", played(game, PLAYERS)))
        return HolotableApp(lambda app: app.push_screen(ResultScreen(timeline)), "instant")

    return app


AT_THE_TABLE = "PlayScreen u t t d escape w escape s escape e escape question_mark end"
IN_A_REPLAY = "right down down v minus w escape d escape p 1 escape question_mark end escape g end"

# Where each walk starts, and its keys. A word in brackets is typed into the question that is open.
# A screen's name means that it is open now, and is tried in every theme and in the smallest windows.
WALKS = {
    "home": (library, "HomeScreen" + " down" * 8 + " question_mark HelpScreen end escape colon Commands"),
    "nothing to list": (empty, "7 b escape 2 escape 1 escape 3 Menu 1 [] escape escape 1 5 3 Question"),
    "cards": (empty, "1 5 1 CardsScreen end escape 1 5 2 end escape 1 3 RulesScreen"),
    "card game": (
        empty,
        "2 down enter 1 [] enter 2 escape enter 3 [] down right right right down enter down down"
        " enter [0] escape down down right down down down enter" + " right down" * 4 + " NewGameScreen",
    ),
    "board game": (
        empty,
        "3 down down down down right enter escape end up enter escape end enter down enter",
    ),
    "friends": (
        empty,
        "5 3 [] escape 5 1 down down end up up enter escape down enter [:] escape down enter [:] escape"
        " HostGameScreen",
    ),
    "settings": (empty, "8 enter escape down down enter escape down down down down SettingsScreen"),
    "saved games": (
        library,
        "7 down down down o o o n escape e 1 escape i escape question_mark end escape x b enter b"
        " slash SavesScreen z escape 2 StatisticsScreen down escape 3 1 AuditScreen down down down",
    ),
    "album": (
        albums,
        "4 NewsScreen enter escape BinderScreen enter escape end a escape o escape s 1 SwapScreen"
        " left space enter escape escape",
    ),
    "daily challenges": (dailies, "6 CalendarScreen left left up question_mark end escape escape 7"),
    "after a daily challenge": (daily_result, "DailyResultScreen"),
    "rivals": (albums, "4 escape r RivalsScreen down down enter"),
    "mail order": (albums, "4 escape v BinderScreen m Menu end enter escape"),
    "cards on the table": (table("defi", "PlayCard"), AT_THE_TABLE),
    "the board": (table("path", "ChooseLane"), AT_THE_TABLE),
    "lobby": (lobby, "LobbyScreen b 1 m [7] m escape home c question_mark end escape escape"),
    "after a card game": (result("defi"), f"ResultScreen a escape 2 ReplayScreen {IN_A_REPLAY} ReviewScreen"),
    "after a board game": (
        result("path"),
        f"2 {IN_A_REPLAY} home enter MistakeScreen t escape escape end ReplayScreen w StoryScreen",
    ),
}


@pytest.fixture(autouse=True)
def _disguised_french(monkeypatch):
    real, disguise = catalogues.catalogue, _Pseudo().gettext

    class Disguised:
        def gettext(self, message):
            return disguise(real("fr").gettext(message))

        def ngettext(self, one, many, count):
            return disguise(real("fr").ngettext(one, many, count))

    for module in (catalogues, translation):
        monkeypatch.setattr(module, "catalogue", lambda code: Disguised() if code == "fr" else real(code))
    use_language("fr")


def check(app):
    page, name = on_screen(app), type(app.screen).__name__
    if name != "RulesScreen":  # Its text is a page of its own in each language.
        assert not english_in(page, {*ALWAYS, *(ACTIONS if name == "HelpScreen" else ())}), page
    # Cards shorten long names in any language.
    if not any(type(each).__name__ in WITH_CARDS for each in app.screen_stack[-2:]):
        assert "…" not in re.sub(MEANT_TO_TRAIL_OFF, "", page), page
    for inks in [inks_on(picture.canvas) for picture in app.screen.query(Picture)]:
        assert not any(unreadable_inks(theme, inks) for theme in THEMES.values()), page
    assert not unreadable_words(app.screen), page


WITH_CARDS = ("CardsScreen", "PlayScreen", "ReplayScreen")
MEANT_TO_TRAIL_OFF = "|".join(
    f"{_Pseudo().gettext(word)}\\)?…"
    for word in (
        "fichier",
        "dossier",
        "réfléchit",
        "commande",
        "rival",
        "autre",
        "album",
        "cartes",
        "corbeille",
    )
)


async def look_closely(pilot):
    app, screen, before = pilot.app, pilot.app.screen, shown(pilot.app)
    notice, app.notice = app.notice, "A notice so long that it takes all the rows that it may. " * 20
    for size in ((1, 1), (200, 2), (30, 10), (80, 24)):
        await pilot.resize_terminal(*size)
    if not all(isinstance(each, Picture) or each.id == "notice" for each in screen.children):
        for theme in reversed(THEMES):
            app.change_settings(theme=theme)
            await at_rest(pilot)
            assert not unreadable_words(screen), theme
    app.notice = notice
    await until(pilot, lambda: "A notice so long" not in on_screen(app))  # Behind a dialog, it goes later.
    await at_rest(pilot)
    assert app.screen is screen
    assert shown(app) == before or type(screen).__name__ == "Commands"  # It finds them in its own time.


async def walk(pilot, steps):
    check(pilot.app)
    for step in steps.split():
        if step[0].isupper():
            assert type(pilot.app.screen).__name__ == step, on_screen(pilot.app)
            await look_closely(pilot)
        else:
            await (answer(pilot, step[1:-1]) if step[0] == "[" else press(pilot, step))
            check(pilot.app)


@pytest.mark.parametrize("name", WALKS)
async def test_walk(home, name):
    start, steps = WALKS[name]
    async with running(start(home)) as pilot:
        await walk(pilot, steps)


async def test_a_guest_whose_host_has_gone(party):
    host = party.host("path", ["Player", "guest:Player 2"])
    async with running(app := joining(host)) as pilot:
        await until(pilot, lambda: host.session.connections and "Table" in type(app.screen).__name__)
        await host.stop()
        await until(pilot, lambda: app.notice)
        await at_rest(pilot)
        await walk(pilot, "p escape question_mark end")


def every_kind_of_screen():
    for module in walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    found = [Screen]
    for each in found:
        found += each.__subclasses__()
    return [each for each in found if each.__module__.startswith(screens.__name__)]


def test_the_walks_leave_out_no_screen():
    walked = {step for _, steps in WALKS.values() for step in steps.split()}
    names = {each.__name__ for each in every_kind_of_screen() if each.__name__.endswith("Screen")}
    # Each of these is drawn as another is, and has tests of its own.
    assert names - walked == {
        "PuzzleSearchScreen",
        "PuzzleScreen",
        "RemoteTableScreen",
        "RemoteResultScreen",
        "NextGameScreen",
    }


def test_the_check_for_clashes_knows_the_actions_of_every_screen():
    for screen in every_kind_of_screen():
        actions = {each.id for each in (*Page.BINDINGS, *screen.BINDINGS) if getattr(each, "id", None)}
        assert any(actions <= set(known) for known in SCREENS), screen


def test_every_name_that_the_screens_promise_is_there():
    assert [getattr(screens, name).__name__ for name in screens._MODULES] == list(screens._MODULES)
