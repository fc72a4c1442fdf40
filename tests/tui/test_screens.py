"""The screens round the table."""

import json
import re
import subprocess
import sys

import pytest
from rich.style import Style
from textual.events import Click

from holotable_core.defi import DEFI
from holotable_core.engine.setup import set_up
from holotable_core.engine.table import Table
from holotable_replays import audit
from holotable_replays.playback.timeline import Timeline
from holotable_saves import read_log
from holotable_saves.library import saved_games
from holotable_saves.packs.pack_files import export_pack
from holotable_saves.preferences.settings import load_settings, settings_path
from holotable_tui.app import HolotableApp
from holotable_tui.input.actions import ACTIONS
from holotable_tui.screens.home.home import HomeScreen
from holotable_tui.screens.table import story
from holotable_tui.screens.table.result import ResultScreen
from tests.albums import play_games
from tests.games import file_with, played, saved, written
from tests.saves.test_workbooks import SAMPLES
from tests.tui.driving import (
    ODD_NAMES,
    answer,
    click,
    hammer,
    press,
    resuming,
    running,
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
        entries = re.findall(r"\d [A-Z][\w' ]+\w(?= +│ │)", shown(pilot.app))
        await press(pilot, "2", "enter", "escape")
        assert "▸ 0 Continue" in shown(pilot.app)
        assert [entry[0] for entry in entries] == list("12345678")
        assert all(entry in shown(pilot.app) for entry in entries)


@pytest.fixture
def newcomer(monkeypatch):
    monkeypatch.setattr(HomeScreen, "has_asked_for_a_name", False)


@pytest.mark.parametrize(
    ("keys", "name"),
    [("Z o enter", "Zo"), ("enter", "Player"), ("backspace enter", "Player"), ("escape 2", "Player")],
)
async def test_home_asks_for_a_name_once_whatever_the_answer(newcomer, keys, name):
    async with running() as pilot:
        await press(pilot, "2")
        assert "What is your name?" in shown(pilot.app)
        await press(pilot, *keys.split())
        assert re.search(f"Seat 1 +{name} ", shown(pilot.app))
    async with running() as pilot:
        await press(pilot, "3")
        assert re.search(f"Seat 1 +{name} ", shown(pilot.app))


async def test_a_name_is_not_asked_of_someone_who_resumes_a_game_or_has_an_album_without_one(newcomer):
    play_games(1, "Player")
    app, _ = resuming(stopped("defi", under("PlayCard")))
    async with running(app) as pilot:
        assert "Ana's hand" in shown(app)
        await press(pilot, "escape", "2")
        assert re.search("Seat 1 +Player ", shown(app))


async def test_games_played_without_a_name_stay_in_sight_of_someone_who_gives_one(newcomer):
    saved(played(players=["Player", "bot:random"]))
    async with running() as pilot:
        await press(pilot, "1")
        assert "earlier games stay" in shown(pilot.app)
        await press(pilot, "Z", "enter", "escape", "7")
        assert "Player vs Random" in shown(pilot.app)
        await press(pilot, "2")
        assert re.search("Player +1 ", shown(pilot.app))


def test_the_first_frame_imports_no_game_drawing_and_no_other_screen():
    script = "import sys, holotable_tui.launch; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "holotable_tui.screens.home.home" in modules
    assert not [
        name for name in modules if re.search(r"tui\.(games|table|screens\.(?!home)\w+\.)|_replays", name)
    ]


async def test_a_new_game_takes_the_answers_and_remembers_them():
    async with running() as pilot:
        await click(pilot, "2 Le défi du Jedi")
        await click(pilot, "Add a player")
        await press(pilot, "right")
        await click(pilot, "Seat 1")
        await press(pilot, "enter")
        await answer(pilot, "Zoé, [b]")
        await click(pilot, "Battles")
        await answer(pilot, "51")
        assert pilot.app.screen.has_class("refused")
        await answer(pilot, "2")
        assert "Seed" not in shown(pilot.app)
        await click(pilot, "+ More")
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


def only_game():
    (save,) = saved_games.all_saves()
    return read_log(save.path).started


async def test_a_form_is_filled_in_with_the_mouse_alone():
    async with running() as pilot:
        for text in (
            "3 A Jedi's Path",
            "bot:padawan",
            "Seat someone",
            "bot:master",
            "+ More",
            "rolled for you",
            "real dice",
        ):
            await click(pilot, text)
        await click(pilot, "Seat 2")
        assert "Master sits here" in shown(pilot.app)
        await press(pilot, "escape")
        await click(pilot, "Start the game")
    assert (only_game().players[1].bot, only_game().dice) == ("master", "real")


async def test_back_closes_a_list_of_values_and_changes_nothing():
    async with running() as pilot:
        await press(pilot, "3", "end", "enter", "tab", "shift+tab", "enter", "j")
        assert "2 real dice" in shown(pilot.app)
        await press(pilot, "escape", "home", "enter")
    assert only_game().dice == "seed"


async def test_real_dice_are_remembered_and_an_older_file_still_opens(home):
    file_with(
        home / "answers.json",
        json.dumps({"defi": {"players": ["Zoé", "bot:random"], "options": {}, "pack": ""}}),
    )
    async with running() as pilot:
        await press(pilot, "2", "end", "enter", "end", "up", "l", "home", "enter")
    assert (only_game().names, only_game().dice) == (("Zoé", "Random"), "real")
    async with running() as pilot:
        await press(pilot, "2")
        assert re.search("Dice +real dice", shown(pilot.app))


async def test_take_backs_follow_the_players_until_someone_chooses():
    def take_backs():
        return re.search(r"Take-backs +(\w+)", shown(pilot.app))[1]

    async with running() as pilot:
        await press(pilot, "2")
        assert take_backs() == "on"
        await press(pilot, "down", "enter", "4")
        assert "Player, for keeps" in shown(pilot.app)
        assert take_backs() == "off"
        await press(pilot, "enter", "4")
        assert take_backs() == "on"
        await press(pilot, "down", "left", "left")
        assert take_backs() == "off"
        await press(pilot, "end", "up", "up", "up", "right", "home", "enter")
    assert (only_game().people, only_game().take_backs) == ((0, 1), True)


async def test_six_seats_and_every_rule_fit_in_the_smallest_window():
    async with running() as pilot:
        await press(pilot, "2", "down", "down", *["down", "enter"] * 4, "end", "enter")
        labels = ["Start the game", "Seat 6", "Seed", *[each.key.capitalize() for each in DEFI.options]]
        assert all(label in shown(pilot.app) for label in labels)
        await press(pilot, "home", *["down"] * 6, "enter", "end", "enter")
        assert "Seat 6" not in shown(pilot.app)
        assert "▸ + Add a player" in shown(pilot.app)
        pilot.app.tell("A notice that takes some of the rows. " * 8)
        await press(pilot, "end")
        assert "▸ Seed" in shown(pilot.app)


async def test_keys_typed_ahead_set_up_one_game():
    async with running() as pilot:
        await hammer(pilot, "2", "down", "down", "right", "home", "enter", "question_mark")
    assert only_game().players[1].bot == "master"


async def test_a_form_can_be_left_at_once():
    async with running() as pilot:
        await hammer(pilot, *["2", "down", "escape", "8", "escape"] * 3)
        assert pilot.app.screen is pilot.app.home


async def test_an_action_that_comes_after_its_screen_has_closed_does_nothing():
    async with running() as pilot:
        await press(pilot, "2", "end", "up", "up")
        form = pilot.app.screen
        await press(pilot, "escape")
        assert not await pilot.app.run_action("choose", form)


async def test_a_digit_typed_ahead_reaches_the_menu():
    async with running() as pilot:
        await hammer(pilot, "1", "3")
        assert "Le défi du Jedi · rules" in shown(pilot.app)


async def test_a_double_click_on_the_menu_opens_one_screen():
    for seed in range(20):
        saved(played(seed=str(seed)), 5)
    async with running() as pilot:
        await click(pilot, "7 Saved games", times=2)
        assert "Saved games · " in shown(pilot.app)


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
        await press(pilot, "3")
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
        assert "3 planets" in shown(pilot.app)
        await press(pilot, "enter")
        assert "My cards" in shown(pilot.app)
        await press(pilot, "escape", "1", "5", "3")
        await answer(pilot, SAMPLES[1])
        await press(pilot, "enter")
        assert "Vador, le père" in shown(pilot.app)


async def test_choices_that_cannot_be_remembered_are_told(home):
    (home / "answers.json").mkdir(parents=True)
    async with running() as pilot:
        await press(pilot, "2", "enter")
        await until(pilot, lambda: "won't be remembered" in shown(pilot.app))
        assert "saved ✓" in shown(pilot.app)


async def test_saved_games_are_searched_sorted_renamed_binned_and_restored(home):
    ana, zoe = saved(played()), saved(played("path", ["Zoé", "Ben"]), 30)
    (home / "games" / "broken.jsonl").write_text("{")
    async with running() as pilot:
        await press(pilot, "7")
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
        await press(pilot, "7", "i")
        await answer(pilot, friend)
        await press(pilot, "e", "enter")
        await answer(pilot, file_with(tmp_path / "notes.jsonl", "Mine"))
        assert "already" in shown(pilot.app)
        await answer(pilot, tmp_path / "copy.jsonl")
        await press(pilot, "e", "5")
        await answer(pilot, tmp_path / "copy.csv")
    assert (tmp_path / "copy.csv").read_text("utf-8-sig").startswith("n;by;type;")
    assert len(saved_games.all_saves()) == 1
    assert audit(tmp_path / "copy.jsonl").fingerprint == audit(friend).fingerprint


async def test_settings_take_effect_at_once_and_are_kept():
    async with running() as pilot:
        await press(pilot, "8", "enter")
        await answer(pilot, "Zoé")
        await press(pilot, "down", "down", "right", "down", "left", "down", "enter", "down", "enter")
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


@pytest.mark.parametrize(
    ("way", "second"),
    [
        ("", "▸ 3 A Jedi's Path"),
        ("2", "▸ Seat 1"),
        ("7", "2 of 2 games"),
        ("1 5 z", "▸ Leia Organa"),
        ("7 2", "▸ Ana"),
        ("question_mark", "▸ :"),
    ],
)
async def test_remapped_keys_replace_the_usual_ones_in_every_kind_of_widget(way, second):
    write_settings('[keys]\ndown = "y"\nchoose = "z"\n')
    saved(played(players=["Abe", "Ana"], seed="a"))
    saved(played(players=["Abe", "Ben"], seed="b"))
    async with running() as pilot:
        await press(pilot, *way.split())
        before = shown(pilot.app)
        await press(pilot, "down", "j", "enter")
        assert shown(pilot.app) == before
        await press(pilot, "y")
        assert second in shown(pilot.app)
        assert second not in before


async def test_a_narrow_footer_keeps_the_ways_out():
    app, _ = resuming(stopped("defi", under("PlayCard")))
    async with running(app) as pilot:
        await press(pilot, "escape", "7", "1", "1")
        assert shown(app).endswith("? Help  q Quit")
        await press(pilot, "escape")
        assert shown(app).endswith("esc Back  ? Help  q Quit")
        assert "i Import" not in shown(app)
        await pilot.resize_terminal(140, 42)
        await until(pilot, lambda: "i Import" in shown(app))
        await click(pilot, "esc Back")
        assert app.screen is app.home


async def test_a_notice_covers_nothing_at_the_table(game):
    app, _ = resuming(stopped(game, under("PlayCard" if game == "defi" else "ChooseLane"), ODD_NAMES[:4]))
    async with running(app) as pilot:
        app.tell("The longest notices take two rows or more. " * 3)
        await pilot.pause()
        table = app.screen.query_one("#body")
        assert shown(app).count("longest") == 3
        assert table.size.height == 20
        assert str(table.canvas) in shown(app)


async def test_the_result_says_saved_only_while_the_game_is(tmp_path, monkeypatch):
    monkeypatch.setattr("holotable_tui.screens.table.result._CHECK_THE_FILE", 0.05)
    timeline = Timeline.open(path := written(tmp_path / "game.jsonl", played()))
    async with running(app := HolotableApp(lambda app: app.push_screen(ResultScreen(timeline)))) as pilot:
        assert "saved ✓" in shown(app)
        assert "typed in" not in shown(app)
        path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))
        await until(pilot, lambda: "not saved ✗" in shown(app))


async def test_the_result_tells_of_real_dice_and_a_rematch_keeps_them(tmp_path):
    seeded = played()
    table = Table(DEFI, set_up(DEFI, seeded.started.players, "hoth", dice="real"))
    for _, event in seeded.history[1:]:
        table.play(event)
    timeline = Timeline.open(written(tmp_path / "game.jsonl", table))
    async with running(app := HolotableApp(lambda app: app.push_screen(ResultScreen(timeline)))) as pilot:
        assert "typed in the rolls" in shown(app)
        await click(pilot, "Rematch")
    assert only_game().dice == "real"


async def test_a_long_story_puts_only_the_lines_on_the_screen_into_words(monkeypatch):
    passages, told = list(Timeline.open(saved(played())).story()) * 200, []
    monkeypatch.setattr(story, "_told", lambda *given, tell=story._told: told.append(given) or tell(*given))
    async with running(
        app := HolotableApp(lambda app: app.push_screen(story.StoryScreen(passages)))
    ) as pilot:
        assert passages[-1].line.text[:40] in shown(app)
        await press(pilot, "home", "pagedown")
        assert app.screen.rows.cursor > 10
    assert len(told) < 200 < 10_000 < len(passages)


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
        assert (
            wanted
            | {
                "Statistics",
                "Puzzles",
                "Cards",
                "Audits",
                "Example games",
                "New game: A Jedi's Path",
                "Theme: light side",
            }
            <= titles
        )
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
        found.post_message(
            Click(found, 1, 1, 0, 0, 1, False, False, False, *found.region.offset, style=style)
        )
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
        await hammer(pilot, "7", "1", "down", "up")
        assert "A stolen trick (" in shown(pilot.app)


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


@pytest.mark.parametrize(
    ("battles", "ways"),
    # The audit names players only beside enough rolls to judge.
    [("1", ["7", "2", "escape enter end", "w", "escape d", "escape p", "escape g"]), ("20", ["7 a"])],
)
async def test_names_that_look_like_markup_show_as_typed(battles, ways):
    saved(played(players=["[/]", "[b]Bo"], options={"battles": battles}))
    async with running(HolotableApp(), (140, 42)) as pilot:
        for way in ways:
            await press(pilot, *way.split())
            assert ("[/]" in shown(pilot.app), "[b]Bo" in shown(pilot.app)) == (True, True), way


async def test_a_name_typed_before_its_box_has_opened_is_kept_whole():
    async with running() as pilot:
        await press(pilot, "8")
        await hammer(pilot, "enter", *"Zoe", "enter")
        await until(pilot, lambda: load_settings()[0].name != "Player")
    assert load_settings()[0].name == "Zoe"


async def test_escape_closes_a_box_to_type_in_even_if_back_has_another_key():
    write_settings('[keys]\nback = "b"\n')
    async with running() as pilot:
        await press(pilot, "8", "enter", "b")
        assert pilot.app.screen.query_one("Input").value == "b"
        await press(pilot, "escape")
        assert pilot.app.screen.title == "Settings"


async def test_home_follows_the_saved_games_even_if_the_app_began_elsewhere():
    app, path = resuming(stopped("defi", under("PlayCard")))
    async with running(app) as pilot:
        await press(pilot, "escape")
        assert "▸ 0 Continue" in shown(app)
        path.unlink()
        await press(pilot, "8", "escape")
        assert "Continue" not in shown(app)


async def test_a_key_that_comes_before_the_saved_games_are_read_finds_the_unfinished_one(monkeypatch):
    monkeypatch.setattr(HomeScreen, "call_after_refresh", lambda *later: None)
    saved(stopped("defi", under("PlayCard")))
    async with running() as pilot:
        before = shown(pilot.app)
        assert ("Continue" in before, "▸" in before) == (False, False)
        await press(pilot, "enter")
        assert "Ana's hand" in shown(pilot.app)
        await press(pilot, "escape")
        rows = [page[: page.index("8 Settings")].count("\n") for page in (before, shown(pilot.app))]
        assert rows[0] == rows[1]


@pytest.mark.parametrize(("key", "text"), [("b", "0 of 42 cards"), ("f", "Join a game")])
async def test_a_letter_is_a_short_cut_from_home(key, text):
    async with running() as pilot:
        await press(pilot, key)
        assert text in shown(pilot.app)


async def test_examples_statistics_and_audits_open_from_the_saved_games_with_a_click():
    async with running() as pilot:
        await press(pilot, "7")
        for label, text in {
            "1 Example": "A stolen trick",
            "2 Stat": "Finish a game",
            "3 Audits": "A file or",
        }.items():
            await click(pilot, label)
            assert text in shown(pilot.app)
            await press(pilot, "escape")


async def test_a_changed_rule_is_not_hidden_under_more_the_next_time():
    async with running() as pilot:
        await press(pilot, "2", "end", "enter", "down", "right", "home", "enter", "escape", "2")
        assert re.search("Ties +everyone", shown(pilot.app))
