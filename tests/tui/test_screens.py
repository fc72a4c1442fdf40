"""The screens round the table."""

import pytest
from rich.style import Style
from textual.events import Click

from holotable_core.defi import DEFI
from holotable_replays import audit
from holotable_saves import read_log
from holotable_saves.library import saved_games
from holotable_saves.packs.pack_files import export_pack
from holotable_saves.preferences.settings import load_settings, settings_path
from holotable_tui.app import HolotableApp
from holotable_tui.input.actions import ACTIONS
from holotable_tui.screens.result import ResultScreen
from tests.games import played, saved, written
from tests.saves.test_workbooks import SAMPLES
from tests.tui.driving import (
    ODD_NAMES,
    answer,
    click,
    hammer,
    press,
    resuming,
    running,
    settle,
    shown,
    stopped,
    under,
    until,
)


def write_settings(text):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(text)


async def test_home_offers_the_guide_at_first_and_then_the_unfinished_game(home):
    async with running() as pilot:
        assert "▸ 1 Learn to play" in shown(pilot.app)
        assert not home.exists()
        await press(pilot, "2", "enter", "escape")
        assert "▸ 1 Continue" in shown(pilot.app)


async def test_a_new_game_takes_the_answers_and_remembers_them():
    async with running() as pilot:
        await click(pilot, "2 Le défi du Jedi")
        await click(pilot, "Add a player")
        await press(pilot, "right")
        await click(pilot, "Seat 1")
        await press(pilot, "enter")
        await answer(pilot, "Zoé, [b]")
        await click(pilot, "Battles")
        await click(pilot, "Seed")
        await answer(pilot, "hoth")
        await press(pilot, "home", "enter")
        started = read_log(pilot.app.screen.file.path).started
    assert (started.names, started.seed, started.options["battles"]) == (
        ("Zoé, [b]", "Padawan", "Master"),
        "hoth",
        2,
    )
    async with running() as pilot:
        await press(pilot, "2", "enter")
        again = read_log(pilot.app.screen.file.path).started
    assert (again.players, again.options, again.seed_chosen) == (started.players, started.options, False)


async def test_a_new_game_takes_a_pack_and_a_collection_and_names_their_problems(tmp_path):
    pack, cards = tmp_path / "mine.toml", tmp_path / "cards.txt"
    text = export_pack(DEFI).replace("The original trilogy", "Mine")
    async with running() as pilot:
        await press(pilot, "2")
        await click(pilot, "Pack")
        pack.write_text(text.replace("\nbn = 8", "\nbnn = 8", 1), encoding="utf-8")
        await answer(pilot, pack)
        assert "bnn" in shown(pilot.app)
        pack.write_text(text, encoding="utf-8")
        await answer(pilot, f"'{pack}'")
        await click(pilot, "Seat 1")
        await press(pilot, "5")
        cards.write_text("yoda\nWicket\nJawa\nLobot\n")
        await answer(pilot, cards)
        await press(pilot, "home", "enter")
        started = read_log(pilot.app.screen.file.path).started
    assert (started.pack.name, started.players[0].collection) == ("Mine", ("Yoda", "Wicket", "Jawa", "Lobot"))


async def test_a_workbook_is_a_pack_in_a_new_game_and_in_the_card_browser():
    async with running() as pilot:
        await press(pilot, "2")
        await click(pilot, "Pack")
        await answer(pilot, SAMPLES[0])
        await until(pilot, lambda: "3 planets" in shown(pilot.app) and "My cards" in shown(pilot.app))
        await press(pilot, "escape", "7", "3")
        await answer(pilot, SAMPLES[1])
        assert "Vador, le père" in shown(pilot.app)


async def test_choices_that_cannot_be_remembered_are_told(home):
    (home / "answers.json").mkdir(parents=True)
    async with running() as pilot:
        await press(pilot, "2", "enter")
        await until(pilot, lambda: "won't be remembered" in shown(pilot.app))
        assert "saved ✓" in shown(pilot.app)


async def test_a_game_for_keeps_fills_an_album():
    async with running() as pilot:
        await press(pilot, "2", "down", "enter", "6", "home", "enter", "e", "3")
        await until(pilot, lambda: isinstance(pilot.app.screen, ResultScreen))
        await press(pilot, "4", "6", "enter")
        assert "Player's album" in shown(pilot.app)
        assert "after 1 game" in shown(pilot.app)
        assert {entry.holder[0] for entry in pilot.app.screen.entries} == {"✓", "m"}


async def test_saved_games_are_searched_sorted_renamed_binned_and_restored(home):
    ana, zoe = saved(played()), saved(played("path", ["Zoé", "Ben"]), 30)
    (home / "games" / "broken.jsonl").write_text("{")
    async with running() as pilot:
        await press(pilot, "4")
        assert all(text in shown(pilot.app) for text in ("✗ damaged", "Ana vs Padawan", "Zoé vs Ben"))
        await press(pilot, "o")
        assert "▸ Ana vs" in shown(pilot.app)
        await press(pilot, "slash", "Z", "o", "e", "enter", "n")
        await answer(pilot, "Zoé's [/] revenge")
        assert "▸ Zoé's [/] revenge" in shown(pilot.app)
        assert "Ana vs" not in shown(pilot.app)
        await press(pilot, "x")
        assert not zoe.exists()
        assert ana.exists()
        await press(pilot, "b", "enter", "b", "enter")
        assert pilot.app.screen.file.path == zoe


async def test_a_game_is_imported_and_exported(tmp_path):
    friend = written(tmp_path / "friend.jsonl", played())
    async with running() as pilot:
        await press(pilot, "4", "i")
        await answer(pilot, friend)
        await press(pilot, "e", "enter")
        await answer(pilot, friend)
        assert "already" in shown(pilot.app)
        await answer(pilot, tmp_path / "copy.jsonl")
        await press(pilot, "e", "5")
        await answer(pilot, tmp_path / "copy.csv")
    assert (tmp_path / "copy.csv").read_text("utf-8-sig").startswith("n;by;type;")
    assert len(saved_games.all_saves()) == 1
    assert audit(tmp_path / "copy.jsonl").fingerprint == audit(friend).fingerprint


async def test_settings_take_effect_at_once_and_are_kept():
    async with running() as pilot:
        await press(pilot, "9", "enter")
        await answer(pilot, "Zoé")
        await press(pilot, "down", "right", "down", "left", "down", "enter")
        assert pilot.app.theme == "light-side"
    settings, _ = load_settings()
    assert (settings.name, settings.theme, settings.speed, settings.reduced_motion) == (
        "Zoé",
        "light-side",
        "slow",
        True,
    )


async def test_broken_settings_give_a_notice_and_are_kept():
    write_settings("theme = [b]")
    async with running() as pilot:
        await until(pilot, lambda: "default settings" in shown(pilot.app))
    assert settings_path().read_text() == "theme = [b]"


async def test_keys_are_remapped_and_help_shows_them():
    write_settings('[keys]\nRules = "F2"\nhnit = "z"\n')
    app, _ = resuming(stopped("defi", under("PlayCard")))
    async with running(app) as pilot:
        await until(pilot, lambda: "Write hint" in shown(app))
        await press(pilot, "r", "question_mark")
        assert any("f2" in line and "Read the rule" in line for line in shown(app).splitlines())
        await press(pilot, "escape", "f2")
        assert "· rules" in shown(app)


async def test_prompts_name_remapped_keys_and_a_clash_is_told():
    write_settings('[keys]\nuncover = "y"\nchoose = "z"\ntake_back = "r"\n')
    app, _ = resuming(stopped("defi", under("RollOff"), ("Ana", "Ben")))
    async with running(app) as pilot:
        assert "roll with z" in shown(app)
        assert "press y or click" in shown(app)
        await until(pilot, lambda: "take_back can't use r, which is the key for rules" in shown(app))


async def test_the_command_palette_reaches_every_action():
    app, _ = resuming(stopped("defi", under("PlayCard")))
    async with running(app) as pilot:
        titles = {command.title for command in app.get_system_commands(app.screen)}
        wanted = {ACTIONS[name].meaning for name in app.screen.bindings()} - {
            ACTIONS[name].meaning for name in ("commands", "quit")
        }
        assert wanted | {"Statistics", "New game: A Jedi's Path", "Theme: light-side"} <= titles
        await press(pilot, "colon", *"statis")
        await until(pilot, lambda: "Statistics" in shown(app) and "Saved games" not in shown(app))
        await press(pilot, "enter")
        await until(pilot, lambda: "No games" in shown(app) or "1 game" in shown(app))


async def test_the_command_palette_acts_once_however_many_enters_are_on_their_way():
    async with running() as pilot:
        await press(pilot, "colon", *"statis")
        await until(pilot, lambda: "Statistics" in shown(pilot.app) and "Saved" not in shown(pilot.app))
        await hammer(pilot, *["enter"] * 4, *"more", *["down"] * 4)
        assert [screen.title for screen in pilot.app.screen_stack] == ["Holotable", "Statistics"]


async def test_the_command_palette_ignores_a_click_on_a_line_that_has_gone():
    async with running() as pilot:
        await press(pilot, "colon")
        await until(pilot, lambda: "Statistics" in shown(pilot.app))
        found, style = pilot.app.screen.query_one("OptionList"), Style(meta={"option": 99})
        found.post_message(Click(found, 1, 1, 0, 0, 1, False, False, False, style=style))
        await pilot.pause()
        assert "Statistics" in shown(pilot.app)


async def test_the_command_palette_can_be_paged_while_its_list_has_no_room():
    async with running(size=(1, 1)) as pilot:
        await press(pilot, "ctrl+p")
        await until(pilot, lambda: "Statistics" in shown(pilot.app))
        await press(pilot, "pageup", "pagedown", "escape")
        assert pilot.app.screen is pilot.app.home


async def test_a_menu_takes_a_key_that_comes_before_it_is_drawn():
    async with running() as pilot:
        await hammer(pilot, "5", "down", "up")
        assert "A stolen trick (" in shown(pilot.app)


# From home, with one finished game saved.
WAYS = {
    "home": "",
    "new game": "1",
    "a menu": "1 down enter",
    "a question": "1 end enter",
    "cards table": "1 enter",
    "board": "2 enter",
    "story": "1 enter w",
    "result": "1 enter e 3",
    "saved games": "3 slash enter",
    "replay": "3 enter end i",
    "review": "3 enter g",
    "audit": "3 a",
    "statistics": "5",
    "cards": "6 2",
    "rules": "8 3",
    "settings": "9",
    "help": "question_mark",
    "palette": "colon",
}


@pytest.mark.parametrize("way", WAYS)
async def test_every_screen_survives_1x1_and_comes_back(way):
    saved(played(players=ODD_NAMES))
    async with running() as pilot:
        await press(pilot, *WAYS[way].split())
        await pilot.pause()
        screen, before = pilot.app.screen, shown(pilot.app)
        for size in ((1, 1), (200, 2), (30, 10), (80, 24)):
            await pilot.resize_terminal(*size)
        await pilot.pause()
        assert pilot.app.screen is screen
        assert way == "palette" or before in shown(pilot.app)


async def test_a_small_window_asks_for_more_and_takes_no_move():
    app, path = resuming(stopped("defi", under("PlayCard")))
    before = path.read_bytes()
    async with running(app, (60, 20)) as pilot:
        await press(pilot, "enter", "1")
        assert "at least 80x24" in shown(app)
        assert path.read_bytes() == before
        await pilot.resize_terminal(80, 24)
        await press(pilot, "enter")
        assert "at least 80x24" not in shown(app)
        assert path.read_bytes() != before


@pytest.mark.parametrize("way", ["3", "3 enter end", "3 enter p", "3 enter g", "3 a", "5"])
async def test_names_that_look_like_markup_show_as_typed(way):
    saved(played(players=["[/]", "[b]Bo"]))
    async with running(HolotableApp(), (140, 42)) as pilot:
        await press(pilot, *way.split())
        await settle(pilot)
        assert "[/]" in shown(pilot.app)
        assert "[b]Bo" in shown(pilot.app)
