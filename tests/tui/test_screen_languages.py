"""Every screen and dialog in another language: no English is left, and French fits in 80x24."""

import re

import pytest
from textual.widgets import Static

from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.events import Player
from holotable_replays.playback.timeline import Timeline
from holotable_saves.library.saved_games import all_saves, title_of
from holotable_saves.preferences.settings import Settings, load_settings, settings_path
from holotable_tui.app import HolotableApp
from holotable_tui.input.actions import ACTIONS
from holotable_tui.language import language, use_language
from holotable_tui.screens.table.result import ResultScreen
from tests.albums import play_games, with_an_offer
from tests.games import file_with, played, saved, tampered, written
from tests.pseudo_language import english_in
from tests.tui.driving import answer, hosting, joining, press, resuming, running, shown, stopped, under, until

PLAYERS = (Player("Player"), "bot:random")
# The same in every language: titles, what is typed in a command or a file, and the names of files.
ALWAYS = {"Holotable", "Le", "du", "Jedi", "Path", "defi", "path", "jsonl", "hoth", "endor", "toml"}
ALWAYS |= {rival.name for rival in RIVALS.values()}
ALWAYS |= {"rolled", "seat", "value"}  # A damaged record, in the log's own terms.

# Each walk is keys to press. A word in brackets is typed into the question that is open.
FROM_HOME = {
    "home": "down down down down down down down down down",
    "learn": "1 escape 5 escape 7 escape 8 2 [] escape",
    "new_defi": "2 down enter 1 [] escape enter 5 [] down right" + " down" * 3 + " down right" * 6,
    "new_path": "3 down down down enter down down right down down enter escape down enter escape down enter",
    "friends": "f 3 [] escape f 1 down down right end up enter escape down enter [:] escape",
    "saves": "4 down down down o o o n escape e 1 escape i escape x b enter b slash z",
    "statistics": "6 down",
    "cards": "7 1 end escape 7 2 end escape 7 3",
    "audit": "8 1 down down down",
    "settings": "9 enter escape down down enter escape down down down",
    "help": "question_mark end escape 4 question_mark end",
}
IN_AN_ALBUM = "b enter escape enter escape end a escape s 1 left space enter escape r down down escape n"
AT_THE_TABLE = "u t t d escape w escape s escape e escape question_mark end"
IN_A_REPLAY = "right down down v minus w escape d escape p 1 escape question_mark end escape g end escape a"


def on_screen(app):
    """A dialog's lines come with the screen behind it."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def walk(app, keys):
    """What is on the screen after each key."""
    async with running(app) as pilot:
        pages = [on_screen(app)]
        for key in keys.split():
            await (answer(pilot, key[1:-1]) if key[0] == "[" else press(pilot, key))
            await pilot.pause()
            pages.append(on_screen(app))
            for meaning in app.screen.query("#meaning").results(Static):
                assert meaning.visual.get_height(meaning.styles, meaning.size.width) <= 3, pages[-1]
        return pages


@pytest.fixture
def library(home):
    written(home / "games/1.jsonl", played("defi", PLAYERS))
    written(home / "games/2.jsonl", played("path", PLAYERS))
    written(home / "games/3.jsonl", played("path", PLAYERS, seed="endor"), 40)
    tampered(written(home / "games/4.jsonl", played("defi", PLAYERS, seed="endor")))


@pytest.fixture(params=["pseudo", "fr"])
def check(request):
    def no_english(pages, allowed=()):
        for page in pages:
            names = ACTIONS if re.search(r" (choose|back|page_up|last) ", page) else ()  # On the help screen.
            assert not english_in(page, {*ALWAYS, *allowed, *names}), page

    def nothing_cut(pages, allowed=()):
        for page in pages:
            if re.search("Parcourir|Entrée Jouer|↑↓ Tour", page):  # Cards shorten long names in any language.
                continue
            whole = re.sub(r"(fichier\)?|dossier|réfléchit|commande|[▼▲] )…", "", page)
            assert "…" not in whole, page

    if request.param == "fr":
        use_language("fr")
        return nothing_cut
    request.getfixturevalue("pseudo_language")
    return no_english


@pytest.mark.parametrize("name", FROM_HOME)
async def test_from_home(check, library, name):
    allowed = {
        "new_path": ("holotable", "pack", "export", "output", "mine"),
        "friends": ("holotable", "localhost"),
        "saves": ("csv", "md", "html"),
    }
    check(await walk(HolotableApp(speed="instant"), FROM_HOME[name]), allowed.get(name, ()))


async def test_screens_with_nothing_to_list(check):
    check(await walk(HolotableApp(), "4 b escape escape 6"))


async def test_at_the_table(check, game):
    table = stopped(game, under("PlayCard" if game == "defi" else "ChooseLane"), PLAYERS)
    check(await walk(resuming(table)[0], AT_THE_TABLE))


async def test_in_the_lobby(check):
    app, session = hosting("defi", ["Player", "guest:Player 2", "guest:Player 3", "bot:random"])
    session.invitations = dict.fromkeys(session.invitations, 7)  # A code would pass for English.
    check(await walk(app, "b 1 m [7] m escape home c question_mark end escape escape"))


async def test_as_a_guest(check, party):
    host = party.host("path", ["Player", "guest:Player 2"])
    async with running(app := joining(host)) as pilot:
        await until(pilot, lambda: host.session.connections and hasattr(app.screen, "seat"))
        await host.stop()
        await until(pilot, lambda: app.notice)
        for key in ("p", "escape", "question_mark", "end"):
            await pilot.pause()
            check([on_screen(app)])
            await press(pilot, key)


async def test_in_a_replay(check, game):
    path = saved(played(game, PLAYERS))
    check(await walk(HolotableApp(lambda app: app.watch_log(path)), IN_A_REPLAY), [path.stem])


async def test_the_result(check, game):
    timeline = Timeline.open(saved(played(game, PLAYERS)))
    check(await walk(HolotableApp(lambda app: app.push_screen(ResultScreen(timeline))), ""))


async def test_an_album(check):
    play_games(1, "Player 2")
    with_an_offer("Player")
    check(await walk(HolotableApp(speed="instant"), IN_AN_ALBUM))


async def test_the_palette_a_bad_key_and_a_small_window(pseudo_language, library, home):
    file_with(settings_path(), '[keys]\nhint = "ctrl+c"')
    async with running(size=(200, 70)) as pilot:
        app = pilot.app
        assert not english_in(shown(app).replace(str(home), ""), {*ALWAYS, "hint", "ctrl", "settings"})
        app.notice = ""
        await press(pilot, "colon")
        await until(pilot, lambda: app.screen.query_one("CommandList").option_count > 9)
        await pilot.pause()
        assert not english_in(on_screen(app), ALWAYS)
        await press(pilot, "7", "7")
        await until(pilot, lambda: "Ñó ɱáţçĥéš" in on_screen(app))
        await press(pilot, "escape")
        await pilot.resize_terminal(50, 12)
        await until(pilot, lambda: "80" in shown(app))
        assert not english_in(shown(app))


async def test_the_palette_finds_french_without_its_accents_and_shows_names_as_text():
    use_language("fr")
    saved(stopped("path", under("ChooseLane"), ("[/]", "bot:random")))
    async with running() as pilot:
        await press(pilot, "colon", *"contin")
        await until(pilot, lambda: "[/] contre Hasard" in shown(pilot.app))
        await press(pilot, "ctrl+u", *"reglages")
        await until(pilot, lambda: "Réglages\nChange" in shown(pilot.app) and "[/]" not in shown(pilot.app))


async def test_a_guided_game_in_french_with_enter_alone():
    use_language("fr")
    async with running() as pilot:
        await press(pilot, "enter", "2")
        while not isinstance(pilot.app.screen, ResultScreen):
            await press(pilot, "enter")
        steps = {"1": "Chance et erreurs", "2": "A Jedi's Path · replay", "a": "Audit réussi"}
        for key, text in steps.items():
            assert "fin de partie" in shown(pilot.app)
            await press(pilot, key)
            await pilot.pause()
            assert text in shown(pilot.app)
            await press(pilot, "escape")


async def test_the_rules_are_in_the_language():
    use_language("fr")
    page = (await walk(HolotableApp(), "1 3 right right right right right right"))[-1]
    assert page.count("Combats de toutes tes forces") == 2


async def test_the_language_changes_at_once_and_is_saved():
    async with running() as pilot:
        await press(pilot, "9", "down", "left")
        await pilot.pause()
        page = shown(pilot.app)
        for text in (
            "Réglages",
            "Toi",
            "Joueur",
            "▸ Langue",
            "Français",
            "côté obscur",
            "aussitôt",
            "Quitter",
        ):
            assert text in page
        assert load_settings()[0] == Settings(language="fr")
        await press(pilot, "escape")
        await pilot.pause()
        assert all(text in shown(pilot.app) for text in ("▸ 9 Réglages", "Change ton nom", "Quitter"))
        await press(pilot, "9", "down", "right")
        assert "the system's" in shown(pilot.app)
        assert load_settings()[0] == Settings()


async def test_only_a_choice_of_language_overrides_the_one_that_the_run_began_with():
    use_language("fr")
    async with running() as pilot:
        await press(pilot, "9", "down", "down", "right")
        assert language() == "fr"
        await press(pilot, "up", "right")
        assert language() == "en"


async def test_a_default_that_is_left_as_shown_is_stored_in_english():
    use_language("fr")
    async with running() as pilot:
        await press(pilot, "9", "enter")
        assert pilot.app.screen.query_one("Input").value == "Joueur"
        await press(pilot, "enter", "escape", "3", "down", "enter", "1", "enter", "home", "enter", "escape")
        await press(pilot, "4", "n", "enter")
    (save,) = all_saves()
    assert (load_settings()[0].name, save.players[0].name, title_of(save.path)) == ("Player", "Player", "")


async def test_a_search_finds_what_is_shown(library):
    use_language("fr")
    async with running() as pilot:
        await press(pilot, "4", "slash", *"joueur", "space", *"hasard", "space", *"path")
        assert "1 sur 2 parties" in shown(pilot.app)
