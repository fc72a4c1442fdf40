"""Looking back through the screens."""

import json

from holotable_core.engine.chance import digest
from holotable_replays import audit
from holotable_replays.examples import example_games
from holotable_replays.playback.timeline import Timeline
from holotable_saves.log.reader import read_log
from holotable_tui import screens
from holotable_tui.app import HolotableApp
from holotable_tui.screens.library.audit import AuditScreen
from holotable_tui.screens.replay.replay import ReplayScreen
from tests.games import contents, played, saved, tampered, written
from tests.tui.driving import answer, click, events_in, press, running, shown, stopped, under, until


def watching(path, at=0):
    return HolotableApp(lambda app: app.push_screen(screens.ReplayScreen(Timeline.open(path), at)), "instant")


async def test_forward_and_back_show_the_same_screen_at_the_same_record(game, home):
    path = saved(played(game))
    before = contents(home)
    async with running(app := watching(path, 30)) as pilot:
        seen = {30: shown(app)}
        for key in ["right"] * 8 + ["down"] * 3 + ["end"]:
            await press(pilot, key)
            seen[app.screen.cursor] = shown(app)
        assert len(set(seen.values())) == len(seen) == 13
        for position, screen in reversed(seen.items()):
            app.screen.action_jump(position + 1)
            await press(pilot, "left" if position < app.screen.timeline.end else "end")
            assert shown(app) == screen
        await press(pilot, "up", "home")
        assert app.screen.cursor == 0
    assert contents(home) == before


async def test_clicks_on_the_timeline_and_the_story_jump():
    async with running(app := watching(saved(played())), (140, 42)) as pilot:
        await click(pilot, "◆")
        timeline, at = app.screen.timeline, app.screen.cursor
        assert any(position == at and line.weight == "moment" for position, line in timeline.story())
        await click(pilot, "─ Trick")
        assert app.screen.cursor < at
        assert timeline.story()[0].position < app.screen.cursor


async def test_space_plays_to_the_end():
    table = played()
    async with running(app := watching(saved(table), len(table.history) - 4)) as pilot:
        await press(pilot, "plus", "plus", "plus", "plus", "minus", "space")
        assert "4×" in shown(app)
        await until(pilot, lambda: not app.screen.playing)
        assert app.screen.cursor == len(table.history) - 1


async def test_each_seat_has_its_own_view():
    table = played()
    at = next(n for n, (_, event) in enumerate(table.history) if type(event).__name__ == "BattleBegan")
    ana, bot = map(set, table.state_at(at).collections)
    async with running(app := watching(saved(table), at), (200, 60)) as pilot:
        for visible in (ana | bot, ana, bot):
            assert {card for card in ana | bot if card in shown(app)} == visible
            await press(pilot, "v")


async def test_the_raw_record_shows_the_draw_behind_a_roll():
    table = played()
    at = next(n for n, (_, event) in enumerate(table.history) if type(event).__name__ == "Rolled")
    draw = [by for by, _ in table.history[:at]].count("chance")
    async with running(app := watching(saved(table), at), (200, 50)) as pilot:
        await press(pilot, "i")
        assert '"type": "rolled"' in shown(app)
        assert f"{digest(f'chance:{draw}:hoth'):016x}" in shown(app)


async def test_an_unfinished_game_keeps_its_secrets_until_they_are_revealed():
    table = stopped("defi", under("PlayCard"), seed="a secret seed")
    hidden = set(table.state.collections[1]) - set(table.state.known[1]) - set(table.state.collections[0])
    path = saved(table)
    secrets = {
        *hidden,
        "a secret seed",
        *[json.loads(line)["hash"] for line in path.read_text().splitlines()],
    }
    async with running(app := watching(path), (200, 50)) as pilot:
        await press(pilot, "i", "v", "m", "g")
        assert isinstance(app.screen, ReplayScreen)
        for position in range(len(table.history)):
            app.screen.action_jump(position)
            await pilot.pause(0)
            assert not any(secret in shown(app) for secret in secrets)
        await press(pilot, "p", "enter")
        assert isinstance(app.screen, ReplayScreen)
        await press(pilot, "f", "2", "home")
        assert "a secret seed" in shown(app)


async def test_play_on_makes_a_new_game_in_any_seat(game):
    path = saved(played(game))
    before = path.read_bytes()
    async with running(app := watching(path, 40)) as pilot:
        await press(pilot, "p", "2", "2")
        assert app.screen.scene.playing == (1,)
        child = app.screen.file.path
    assert path.read_bytes() == before
    assert events_in(child)[:40] == events_in(path)[:40]
    assert audit(child).parent.id == read_log(path).started.id


async def test_a_bad_log_opens_up_to_its_line_and_can_be_played_on():
    path = saved(played())
    line = tampered(path)
    async with running(app := HolotableApp(lambda app: app.resume(path), "instant")) as pilot:
        await press(pilot, "enter")
        assert f"Line {line}" in shown(app)
        await press(pilot, "p", "2", "enter", "enter")
        assert audit(app.screen.file.path).ok


async def test_the_review_leads_to_each_mistake_with_the_better_move():
    table = played("path", ["Ana", "Ben"])
    async with running(
        app := HolotableApp(lambda app: app.push_screen(screens.ReviewScreen(Timeline.open(saved(table)))))
    ) as pilot:
        assert "Chance of winning" in shown(app)
        await press(pilot, "v")
        assert "% to win" in shown(app)
        at = app.screen.cursor
        assert table.history[at + 1][0] == "player"
        await press(pilot, "m")
        assert "% to win" in shown(app)
        assert app.screen.cursor != at


async def test_the_audit_of_a_folder_goes_past_bad_files(tmp_path):
    for name in "ab":
        written(tmp_path / "logs" / f"{name}.jsonl", played(seed=name))
    line = tampered(tmp_path / "logs" / "b.jsonl")
    (tmp_path / "logs" / "c.jsonl").write_bytes(b"\x1b[2J")
    async with running() as pilot:
        await press(pilot, "7", "3", "enter")
        await answer(pilot, tmp_path / "logs")
        await until(pilot, lambda: isinstance(pilot.app.screen, AuditScreen))
        await press(pilot, "home")
        assert "1 of 3 logs passed" in shown(pilot.app)
        assert f"Line {line} is not valid" in shown(pilot.app)
        await press(pilot, "down")
        assert "Not a log" in shown(pilot.app)
        await press(pilot, "down")
        assert "too few throws" in shown(pilot.app)
        assert "against me" not in shown(pilot.app)


def test_the_example_games_hold_and_show_what_they_promise():
    promised = {
        "stolen-trick": "steals the trick",
        "dark-side": "falls to the dark side",
        "close-duel": "It is a tie, so they go again",
        "hard-lessons": "Padmé wins",
    }
    for example in example_games():
        report = audit(example.path)
        assert (report.ok, report.finished, report.built_in_pack) == (True, True, True)
        assert any(promised[example.name] in line.text for _, line in Timeline.open(example.path).story())
