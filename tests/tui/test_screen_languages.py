"""Choosing a language in the screens. That each is translated, and fits, is in test_every_screen.py."""

import pytest

from holotable_core.engine.events import Player
from holotable_saves.library.saved_games import all_saves, title_of
from holotable_saves.preferences.settings import Settings, load_settings, settings_path
from holotable_tui.language import language, use_language
from tests.games import file_with, played, saved, tampered, written
from tests.pseudo_language import english_in
from tests.tui.driving import on_screen, press, running, shown, stopped, under, until

PLAYERS = (Player("Player"), "bot:random")
ALWAYS = {"Holotable", "Le", "du", "Jedi", "Path", "toml"}


@pytest.fixture
def library(home):
    written(home / "games/1.jsonl", played("defi", PLAYERS))
    written(home / "games/2.jsonl", played("path", PLAYERS))
    written(home / "games/3.jsonl", played("path", PLAYERS, seed="endor"), 40)
    tampered(written(home / "games/4.jsonl", played("defi", PLAYERS, seed="endor")))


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


async def test_the_rules_are_in_the_language():
    use_language("fr")
    async with running() as pilot:
        await press(pilot, "1", "3", "7")
        assert shown(pilot.app).count("Combats de toutes tes forces") == 2


async def test_the_language_changes_at_once_and_is_saved():
    async with running() as pilot:
        await press(pilot, "8", "down", "left")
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
        assert all(text in shown(pilot.app) for text in ("▸ 8 Réglages", "Change ton nom", "Quitter"))
        await press(pilot, "8", "down", "right")
        assert "the system's" in shown(pilot.app)
        assert load_settings()[0] == Settings()


async def test_only_a_choice_of_language_overrides_the_one_that_the_run_began_with():
    use_language("fr")
    async with running() as pilot:
        await press(pilot, "8", "down", "down", "right")
        assert language() == "fr"
        await press(pilot, "up", "right")
        assert language() == "en"


async def test_a_default_that_is_left_as_shown_is_stored_in_english():
    use_language("fr")
    async with running() as pilot:
        await press(pilot, "8", "enter")
        assert pilot.app.screen.query_one("Input").value == "Joueur"
        await press(pilot, "enter", "escape", "3", "down", "enter", "1", "enter", "home", "enter", "escape")
        await press(pilot, "7", "n", "enter")
    (save,) = all_saves()
    assert (load_settings()[0].name, save.players[0].name, title_of(save.path)) == ("Player", "Player", "")


async def test_a_search_finds_what_is_shown(library):
    use_language("fr")
    async with running() as pilot:
        await press(pilot, "7", "slash", *"joueur", "space", *"hasard", "space", *"path")
        assert "1 sur 2 parties" in shown(pilot.app)
