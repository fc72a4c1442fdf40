"""A picture of every screen. Look at each before accepting it with `--snapshot-update`."""

import time

import pytest

from holotable_core.albums.orders import Order
from holotable_play.network.addresses import Address
from holotable_play.network.guest_side.joining import Joining
from holotable_play.network.invitation import Invitation
from holotable_replays.examples import example_games
from holotable_replays.playback.timeline import Timeline
from holotable_saves.albums.changes import send_order
from holotable_saves.library.last_played import note_played
from holotable_saves.preferences.settings import change_settings
from holotable_tui import screens
from holotable_tui.app import HolotableApp
from holotable_tui.language import use_language
from holotable_tui.screens.friends.table import RemoteResultScreen
from holotable_tui.screens.table.result import ResultScreen
from tests.albums import PACK, begin_with, finish, play_games, with_an_offer, with_doubles
from tests.dailies import ago, play_daily, play_on_the_day
from tests.games import played, tampered, written
from tests.lessons import before_the_gift
from tests.remote import SharedGame
from tests.tui.driving import ODD_NAMES, hosting, press, resuming, settle, stopped, under

SMALL, LARGE = (80, 24), (140, 42)
FOUR = ("Ana", "Ben", "李小龍", "Zoé")
EXAMPLES = {example.name: example.path for example in example_games()}


@pytest.fixture
def snap(snap_compare):
    def snap(app, keys="", size=SMALL):
        async def drive(pilot):
            await settle(pilot)
            await press(pilot, *keys.split())

        return snap_compare(app, terminal_size=size, run_before=drive)

    return snap


def at(game, when, *players, **setup):
    return resuming(stopped(game, when, *players, **setup))[0]


def following(table):
    return (
        under("PlayCard")(table) and len(table.state.trick) == len(table.bots) - 1 and not table.state.taken
    )


def mission(table):
    return under("ChooseWay")(table) and table.state.encounter.kind == "mission"


def fall(timeline):
    return next(
        position
        for position, line in timeline.story()
        if "dark side" in line.text and line.weight == "moment"
    )


TABLES = {
    "defi_start": lambda: at("defi", under("RollOff")),
    "defi_planets": lambda: at("defi", under("ChoosePlanet")),
    "defi_army": lambda: at(
        "defi", lambda table: under("Enlist")(table) and not table.is_forced(table.state)
    ),
    "defi_trick": lambda: at("defi", following),
    "defi_die": lambda: at("defi", under("OfferRoll")),
    "defi_cover": lambda: at("defi", following, ("Ana", "Ben")),
    "path_start": lambda: at("path", under("ChooseClan"), FOUR),
    "path_fork": lambda: at("path", under("ChooseLane"), FOUR),
    "path_tiles": lambda: at("path", under("TakeTile")),
    "path_lightsaber": lambda: at("path", under("BuildLightsaber")),
    "path_encounter": lambda: at("path", mission),
    "path_four_on_a_space": lambda: at(
        "path",
        lambda t: under("Spin")(t) and t.state.turn > 1 and len({p.space for p in t.state.pawns}) == 1,
        FOUR,
    ),
    "path_trials": lambda: at("path", under("Waver")),
    "path_duel": lambda: at("path", lambda table: under("RollOff")(table) and len(table.state.rounds) == 1),
}


@pytest.mark.parametrize("moment", TABLES)
def test_table(snap, moment):
    assert snap(TABLES[moment]())


@pytest.mark.parametrize("moment", ["defi_trick", "path_encounter"])
def test_large_table(snap, moment):
    assert snap(TABLES[moment](), size=LARGE)


@pytest.mark.parametrize(
    ("theme", "moment"),
    [("light-side", "defi_trick"), ("light-side", "path_fork"), ("high-contrast", "path_fork")],
)
def test_theme(snap, theme, moment):
    change_settings(theme=theme)
    assert snap(TABLES[moment]())


@pytest.mark.parametrize(
    ("keys", "size"), [("down " * 6, SMALL), ("6", SMALL), ("6", LARGE)], ids=["home", "small", "large"]
)
def test_daily_challenges(snap, monkeypatch, keys, size):
    play_on_the_day(monkeypatch, 9, 3, 1, bot="padawan")
    play_on_the_day(monkeypatch, 10, 2)
    play_daily(ago(5), 30)
    assert snap(HolotableApp(), keys, size)


def test_six_odd_names_with_ten_cards(snap):
    def full(table):
        return following(table) and table.state.size == 10

    assert snap(at("defi", full, ODD_NAMES, options={"cards": 10}), "c")


@pytest.mark.parametrize(
    "keys",
    ["", "2", "3", "enter", "enter enter", "1 5 1", "8", "8 down down enter", "enter 3", "question_mark"],
    ids=lambda keys: keys.replace(" ", "_") or "home",
)
def test_from_home(snap, keys):
    assert snap(HolotableApp(speed="instant"), keys)


def test_a_full_table_of_seats(snap):
    assert snap(HolotableApp(), "2 down down" + " down enter" * 4 + " end enter")


def test_a_form_in_a_theme(snap):
    change_settings(theme="light-side")
    assert snap(HolotableApp(), "3 end enter enter")


def test_a_notice_at_the_table(snap):
    assert snap(TABLES["path_start"](), "u")


@pytest.mark.parametrize(
    ("guests", "size"), [(1, SMALL), (5, SMALL), (3, LARGE)], ids=["two", "six", "large"]
)
def test_lobby(snap, guests, size):
    app, session = hosting(
        "defi", ["Ana", *[f"guest:{name}" for name in ("Ben", "Cy", *FOUR[2:], "Dee")[:guests]]]
    )
    for number, seat in enumerate(session.invitations, 1):
        session.invitations[seat] = Invitation(Address("192.168.1.20"), "5" * 32, str(number) * 32)
    assert snap(app, size=size)


def test_result_for_six_across_machines(snap, tmp_path):
    table = SharedGame(players=["Ana", *[f"guest:{name}" for name in ("Ben", "Cy", *FOUR[2:], "Dee")]]).play()
    timeline = Timeline.open(written(tmp_path / "game.jsonl", table))
    guest = Joining(Invitation(Address("192.168.1.20"), "5" * 32, "1" * 32))
    assert snap(HolotableApp(lambda app: app.push_screen(RemoteResultScreen(timeline, guest))))


def test_too_small(snap):
    assert snap(HolotableApp(), size=(50, 12))


def at_the_result(game, folder):
    timeline = Timeline.open(written(folder / "game.jsonl", played(game)))
    return HolotableApp(lambda app: app.push_screen(ResultScreen(timeline)))


def test_result(snap, game, tmp_path):
    assert snap(at_the_result(game, tmp_path))


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("stolen-trick", "down down down right"),
        ("stolen-trick", "end w"),
        ("close-duel", "a"),
    ],
    ids=["cards", "story", "audit"],
)
def test_replay(snap, name, keys):
    assert snap(HolotableApp(lambda app: app.watch_log(EXAMPLES[name])), keys)


@pytest.mark.parametrize("keys", ["", "enter"], ids=["review", "mistake"])
def test_a_beginners_review(snap, keys):
    assert snap(
        HolotableApp(
            lambda app: app.push_screen(screens.ReviewScreen(Timeline.open(EXAMPLES["hard-lessons"])))
        ),
        keys,
    )


def test_tutor(snap):
    change_settings(tutor=True)
    assert snap(resuming(before_the_gift())[0], "1")


def test_fall_to_the_dark_side(snap):
    timeline = Timeline.open(EXAMPLES["dark-side"])
    assert snap(HolotableApp(lambda app: app.push_screen(screens.ReplayScreen(timeline, fall(timeline)))))


def save_some_games(home):
    logs = [played(), played("path"), played("path", FOUR), played(seed="endor")]
    for number, table in enumerate(logs):
        path = written(home / "games" / f"game{number}.jsonl", table, 40 if number == 2 else None)
        if number == 3:
            tampered(path)
        note_played(path, time.mktime((2026, 5, 4 + number, 12, 0, 0, 0, 0, -1)))


@pytest.mark.parametrize("keys", ["7", "7 2", "7 3 1"], ids=["saved_games", "statistics", "audit_of_all"])
def test_with_saved_games(snap, home, keys):
    save_some_games(home)
    assert snap(HolotableApp(), keys)


FOR_KEEPS = {
    "sealed_packet": ("", SMALL),
    "open_packet": ("enter", SMALL),
    "binder": ("escape home", SMALL),
    "large_binder": ("escape", LARGE),
    "rivals": ("escape r", LARGE),
    "swap": ("escape s 1", SMALL),
}


@pytest.mark.parametrize("screen", FOR_KEEPS)
def test_for_keeps(snap, monkeypatch, screen):
    for module in "holotable_play.host.open_game", "holotable_saves.albums.changes":
        monkeypatch.setattr(f"{module}.now", lambda: "2026-05-04T11:00:00Z")
    play_games(6)
    with_an_offer()
    assert snap(
        HolotableApp(lambda app: app.push_screen(screens.BinderScreen()), "instant"), *FOR_KEEPS[screen]
    )


def test_variations(snap, monkeypatch):
    monkeypatch.setattr("holotable_saves.albums.changes.now", lambda: "2026-05-04T11:00:00Z")
    ana = with_doubles()
    for card in "Luke Skywalker", "R2-D2":
        send_order(ana, Order(card, True))
    assert snap(HolotableApp(lambda app: app.push_screen(screens.BinderScreen()), "instant"), "escape home v")


def test_a_complete_album(snap):
    finish(begin_with("turbo", collections={"Ana": PACK.collectable() * 2}))
    assert snap(HolotableApp(lambda app: app.push_screen(screens.BinderScreen()), "instant"), "enter enter")


@pytest.mark.parametrize("screen", ["home", "defi_trick", "path_fork"])
def test_french(snap, screen):
    use_language("fr")
    assert snap(TABLES.get(screen, HolotableApp)())
