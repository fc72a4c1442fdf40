"""Playing through the screens."""

import asyncio
import errno
import io
import os

import pytest

from holotable_core import new_table
from holotable_core.defi.events import Enlisted
from holotable_core.engine.events import HandedOver, Player, Spun, TakenBack
from holotable_play.host.open_game import OpenGame
from holotable_replays import audit
from holotable_saves import read_log
from holotable_saves.library import saved_games
from holotable_saves.library.last_played import note_seat
from holotable_saves.preferences.settings import change_settings
from holotable_tui.app import HolotableApp
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.plain.table import play_plain
from holotable_tui.screens.table.play import PlayScreen
from holotable_tui.screens.table.result import ResultScreen
from holotable_tui.table.pacer import TEMPOS
from tests.games import begin, saved
from tests.tui.driving import (
    answer,
    click,
    events_in,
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


def my_card():
    return stopped("defi", lambda table: under("PlayCard")(table) and len(table.step.options) > 2)


async def to_the_end(pilot, *keys):
    while not isinstance(pilot.app.screen, ResultScreen):
        await press(pilot, *keys)


async def test_a_whole_game_with_enter_alone_and_another_with_hints_and_motion():
    table = new_table("defi", ["Ana", "bot:padawan"], seed="hoth", options={"cards": 5})
    (plain, first), (helped, second) = resuming(table), resuming(table, "fast")
    async with running(plain) as pilot:
        assert "hoth" not in shown(plain).replace("Hoth", "")
        await to_the_end(pilot, "enter")
        assert "“hoth”" in shown(plain)
    async with running(helped) as pilot:
        helped.screen.pacer.tempo = 0.05
        await to_the_end(pilot, "t", "enter")
    assert audit(first).ok
    assert audit(first).finished
    assert events_in(first) == events_in(second)


async def test_the_guided_game_tells_one_idea_at_a_time_and_is_won(game):
    async with running() as pilot:
        await press(pilot, "enter", str(list(GAME_UIS).index(game) + 1))
        tips = []
        while isinstance(screen := pilot.app.screen, PlayScreen):
            tips += [screen.note.lines[0][0][0]] if screen.note else []
            await press(pilot, "enter")
        assert "Player wins" in shown(pilot.app)
    keys = pilot.app.key_names
    assert sorted(tips) == sorted(tip.text(keys) for tip in GAME_UIS[game].guide.tips)
    assert tips[0].startswith("To win")


async def test_the_guide_can_be_turned_off():
    async with running() as pilot:
        await press(pilot, "enter", "enter")
        assert "Guide" in shown(pilot.app)
        await press(pilot, "enter", "escape", "enter")
        assert "depends on the planet" in shown(pilot.app)  # Resumed, it goes on from where it was.
        await press(pilot, "x", "enter")
        assert "Guide" not in shown(pilot.app)


async def test_arrows_digits_and_clicks_choose():
    table = my_card()
    for choose in ("arrows", "digit", "click"):
        app, path = resuming(table)
        async with running(app, (140, 42)) as pilot:
            selection = app.screen.selection
            index = (selection.cursor + 1) % len(selection.options)
            if choose == "click":
                await click(pilot, selection.options[index].card)
            else:
                await press(pilot, *(["l", "enter"] if choose == "arrows" else [str(index + 1)]))
        assert events_in(path)[len(table.history) - 1] == selection.options[index]


async def test_an_army_is_saved_whole_or_not_at_all():
    table = stopped("defi", lambda table: under("Enlist")(table) and table.state.size < 8)
    app, path = resuming(table)
    async with running(app) as pilot:
        before, selection = path.read_bytes(), app.screen.selection
        dropped, spare = selection.cursor, next(index for index in range(8) if index not in selection.ticked)
        await press(pilot, "space", "enter")
        assert "Tick 1 more" in shown(app)
        assert path.read_bytes() == before
        await press(pilot, str(spare + 1), "enter")
    army = events_in(path)[len(table.history) - 1 :][: table.state.size]
    assert army == [selection.options[index] for index in selection.ticked]
    assert spare in selection.ticked
    assert dropped not in selection.ticked


async def test_a_hint_shows_chances_and_leaves_the_game_as_it_was(game):
    app, path = resuming(my_card() if game == "defi" else stopped(game, under("ChooseLane")))
    async with running(app) as pilot:
        before, cursor = path.read_bytes(), app.screen.cursor
        await press(pilot, "t")
        await until(pilot, lambda: "% to win" in shown(app))
        assert (path.read_bytes(), app.screen.cursor) == (before, cursor)


async def test_a_take_back_is_a_record_and_meets_the_same_dice():
    table = stopped("path", under("ChooseLane"))
    app, path = resuming(table)
    async with running(app) as pilot:
        await press(pilot, "enter")
        first = events_in(path)[len(table.history) - 1 :]
        await press(pilot, "u")
        assert "choose a lane" in shown(app)
        await press(pilot, "enter")
    assert events_in(path)[len(table.history) - 1 :] == [*first, TakenBack(len(table.history) - 1), *first]
    assert audit(path).take_backs == 1


async def test_three_quick_presses_take_back_three_choices():
    app, path = resuming(stopped("path", lambda table: under("ChooseWay")(table) and table.state.turn > 8))
    async with running(app) as pilot:
        await hammer(pilot, "u", "u", "u")
    assert audit(path).take_backs == 3


async def test_a_large_collection_has_a_row_for_each_card_with_its_copies():
    cards = [*[card.name for card in GAME_UIS["defi"].game.pack.fighters], *["Tusken Raider"] * 8]
    players = [Player("Ana", collection=tuple(cards)), "bot:random"]
    app, path = resuming(table := stopped("defi", under("Enlist"), players))
    async with running(app, (140, 42)) as pilot:
        assert (shown(app).count("Tusken Raider"), "×9" in shown(app), "! your only copy" in shown(app)) == (
            1,
            True,
            True,
        )
        selection = app.screen.selection
        for index in [*selection.ticked]:
            selection.tick(index)
        for _ in range(table.state.size):
            await pilot.app.screen.run_action(
                f"pick({selection.options.index(Enlisted(0, 'Tusken Raider'))})"
            )
        await press(pilot, "enter")
    assert (
        events_in(path)[len(table.history) - 1 :][: table.state.size]
        == [Enlisted(0, "Tusken Raider")] * table.state.size
    )


async def test_the_cover_hides_each_hand_and_enter_never_lifts_it():
    table = stopped("defi", lambda t: under("PlayCard")(t) and not t.state.trick, ("Ana", "Ben"))
    app, path = resuming(table)
    prisoners = {prisoner.card for prisoner in table.state.prisoners}
    ana, ben = ({*table.state.hands[seat]} - {*table.state.hands[1 - seat]} - prisoners for seat in (0, 1))
    async with running(app, (200, 50)) as pilot:
        before = path.read_bytes()
        await press(pilot, "enter", "1", "t", "u")
        assert "For Ana's eyes only" in shown(app)
        assert "Take-backs are off" in shown(app)
        assert not any(card in shown(app) for card in ana | ben)
        assert path.read_bytes() == before
        await press(pilot, "c")
        assert all(card in shown(app) for card in ana)
        await press(pilot, "enter", "enter")
        played = events_in(path)[-1].card
        assert not any(card in shown(app) for card in (ana | ben) - {played})
        await click(pilot, "For Ben's eyes only")
        assert all(card in shown(app) for card in ben)


async def test_a_key_skips_a_motion_and_chooses_nothing():
    table = stopped("path", under("Face"))
    app, path = resuming(table, "slow")
    async with running(app) as pilot:
        screen = app.screen
        screen.pacer.tempo = 1000
        await pilot.press("enter")
        await until(pilot, lambda: screen._motion)
        assert events_in(path)[-1] == screen._motion.event  # Saved before it is shown.
        while not screen.prompt:
            await pilot.press("enter")
        assert not any(
            by == "player" and event.seat == 0
            for by, event in read_log(path).fold()[0].history[len(table.history) :]
        )


async def test_reduced_motion_keeps_the_pauses_and_nothing_moves():
    change_settings(reduced_motion=True)
    table = stopped("path", under("Spin"))
    app, _ = resuming(table, "slow")
    async with running(app) as pilot:
        screen = app.screen
        screen.pacer.tempo = 1000
        await pilot.press("enter")
        await until(pilot, lambda: screen.pacer.busy)
        assert screen._motion is None
        assert screen.scene.event == table.due()


async def test_a_full_disk_stops_the_game_until_it_can_be_saved(monkeypatch, tmp_path):
    table = my_card()
    app, path = resuming(table)

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async with running(app) as pilot:
        screen, before = app.screen, path.read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await press(pilot, "enter", "enter")
            assert "no space left" in shown(app)
            assert screen.seat.feeds.public.n == len(table.history) - 1
            assert path.read_bytes() == before
        await press(pilot, "2")
        await answer(pilot, tmp_path / "elsewhere")
        assert "saved ✓" in shown(app)
    assert audit(tmp_path / "elsewhere" / path.name).records > len(table.history)


async def test_a_save_deleted_in_play_is_written_again():
    app, path = resuming(my_card())
    async with running(app) as pilot:
        path.unlink()
        await press(pilot, "enter")
        await until(pilot, lambda: "written again" in shown(app))
    assert audit(path).ok


async def test_a_second_window_is_offered_the_replay():
    app, path = resuming(my_card())
    other = OpenGame.resume(path)
    async with running(app) as pilot:
        assert "Watch the replay" in shown(app)
        await press(pilot, "enter")
        assert "replay" in shown(app)
    other.close()


async def test_save_as_leave_and_continue():
    app, path = resuming(my_card())
    async with running(app) as pilot:
        table = shown(app)
        await press(pilot, "s")
        await answer(pilot, "")
        assert "is empty" in shown(app)
        await answer(pilot, "[b]Noël[/]")
        await press(pilot, "escape")
        assert "[b]Noël[/]: Le défi du Jedi" in shown(app)
        app.notice = ""
        await press(pilot, "enter")
        assert shown(app).endswith(table)
    assert saved_games.title_of(path) == "[b]Noël[/]"


async def test_a_tired_person_skips_to_the_end_and_has_a_rematch(game):
    app, path = resuming(new_table(game, ["Ana", "bot:random"], seed="hoth"))
    async with running(app) as pilot:
        await press(pilot, "e", "3")
        await until(pilot, lambda: isinstance(app.screen, ResultScreen))
        await press(pilot, "3")
        assert app.screen.scene.playing == (0,)
        assert not read_log(app.screen.file.path).started.seed_chosen
    assert HandedOver(0, "padawan") in events_in(path)
    assert audit(path).finished


async def test_the_rules_open_at_the_rule_in_play():
    app, _ = resuming(my_card())
    async with running(app) as pilot:
        await press(pilot, "r")
        await until(pilot, lambda: app.screen.query_one("VerticalScroll").scroll_y > 0)
        assert "▸ Tricks" in shown(app)


async def test_the_cards_seen_can_be_looked_up_and_no_others():
    table = stopped("defi", lambda table: under("PlayCard")(table) and table.state.tricks == 2)
    app, _ = resuming(table)
    async with running(app) as pilot:
        await press(pilot, "d")
        held = {entry.name for entry in app.screen.entries if "Random" in entry.holder}
    assert held == set(table.state.known[1]) != set(table.state.collections[1])


@pytest.mark.parametrize("bot", ["master", "a later bot"])
async def test_any_bot_that_a_log_names_plays(bot):
    table = stopped("defi", under("PlayCard"))
    table.play(HandedOver(0, bot))
    path = saved(table)
    async with running(app := HolotableApp(lambda app: app.resume(path), "instant")) as pilot:
        await settle(pilot)
        assert isinstance(app.screen, ResultScreen)


async def test_leaving_a_game_that_has_just_ended_changes_nothing(monkeypatch):
    table = stopped("defi", lambda table: type(table.state.rule).__name__ == "Win")
    app, path = resuming(table, "slow")
    monkeypatch.setitem(TEMPOS, "slow", 1000)
    async with app.run_test() as pilot:
        await until(pilot, lambda: app.screen.pacer.busy)
        app.screen.action_leave()
        await pilot.pause()
        await pilot.press("1")
        await until(pilot, lambda: isinstance(app.screen, ResultScreen))
    assert audit(path).records == len(table.history) + 1


async def test_the_result_waits_for_a_screen_that_has_just_opened(monkeypatch):
    app, path = resuming(stopped("defi", lambda table: type(table.state.rule).__name__ == "Win"), "slow")
    monkeypatch.setitem(TEMPOS, "slow", 1000)
    monkeypatch.setattr(PlayScreen, "on_screen_suspend", lambda self: None)  # The news is still on its way.
    async with app.run_test() as pilot:
        await until(pilot, lambda: audit(path).finished and app.screen.pacer.busy)
        pacer = app.screen.pacer
        app.screen.action_help()
        pacer.skip()
        await pilot.pause(0.1)
        assert app.screen.title == "Help"
        await pilot.press("escape")
        await until(pilot, lambda: isinstance(app.screen, ResultScreen))


async def test_enter_alone_gives_the_same_game_as_empty_lines_in_plain_mode(game, monkeypatch):
    pack = GAME_UIS[game].guide.pack()
    table = new_table(game, ["Ana", "bot:padawan", "bot:random"], seed="endor", pack=pack)
    app, on_screen = resuming(table)
    async with running(app) as pilot:
        await to_the_end(pilot, "enter")
    in_words = OpenGame.resume(saved(table))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\n" * 1_000)))
    await asyncio.to_thread(play_plain, in_words, None)
    assert events_in(on_screen) == events_in(in_words.path)


async def test_real_dice_are_typed_or_clicked_and_enter_never_invents_one():
    game = begin("path", dice="real")
    async with running(app := HolotableApp(lambda app: app.open_table(game), "instant")) as pilot:
        await press(pilot, "enter", "0", "enter", "7", "backspace", "enter")
        assert events_in(game.path) == []
        await press(pilot, "4", "1", "0", "enter")
        assert "Type Random's spin" in shown(app)
        await click(pilot, " 7 ")
    assert events_in(game.path)[:2] == [Spun(0, 10), Spun(1, 7)]


async def test_one_seat_sees_only_its_own_hand_and_is_told_who_must_choose():
    table = stopped("defi", lambda t: under("PlayCard")(t) and not t.state.trick, ("Ana", "Ben"))
    game = OpenGame.resume(saved(table))
    ana, ben = ({*table.state.hands[seat]} for seat in (0, 1))
    secret = ben - {*table.state.collections[0], *table.state.known[1]}
    async with running(
        app := HolotableApp(lambda app: app.open_table(game, 0), "instant"), (200, 50)
    ) as pilot:
        assert all(card in shown(app) for card in ana)
        await pilot.press("enter")
        await until(pilot, lambda: "Ben must choose now" in shown(app))
        for key in ("enter", "1", "c", "c", "t"):
            await pilot.press(key)
            assert not any(card in shown(app) for card in secret)
    assert secret
    assert len(events_in(game.path)) == len(table.history)


async def test_a_real_throw_can_be_typed_while_the_last_is_still_shown():
    game = begin("path", dice="real")
    async with running(app := HolotableApp(lambda app: app.open_table(game), "slow")) as pilot:
        app.screen.pacer.tempo = 1000
        await pilot.press("4", "enter")
        await until(pilot, lambda: app.screen._motion)
        await press(pilot, "7")
        assert "Enter confirms 7" in shown(app)


async def test_a_take_back_ends_the_skip_to_the_end():
    app, _ = resuming(stopped("path", under("ChooseLane")), "fast")
    async with running(app) as pilot:
        screen = app.screen
        screen._skip_to("end")
        await press(pilot, "u")
        assert screen.pacer.tempo == TEMPOS["fast"]


async def test_the_bonus_for_trying_the_jedi_trial_again_is_shown_apart_from_the_level():
    table = stopped("path", lambda table: under("ChooseWay")(table) and table.state.pawns[0].failures == 2)
    level = table.state.level(0, "fighting")
    async with running(resuming(table)[0], (140, 42)) as pilot:
        assert f"Fighting {level} + 4" in shown(pilot.app)
        assert f"Fighting {level + 4}" not in shown(pilot.app)
        await press(pilot, "3", "enter")
        assert f"Fighting {level + 4}" not in shown(pilot.app)


async def test_continue_opens_the_seat_that_was_played_here_and_asks_if_there_were_two():
    app, path = resuming(stopped("defi", under("Enlist"), players=("Ana", "Ben")))
    note_seat(read_log(path).started, 0)
    async with running(app) as pilot:
        assert app.screen.seat.feeds.seats == [0]
        note_seat(read_log(path).started, 1)
        await press(pilot, "escape", "0")
        assert "Only that person's hand" in shown(app)
        await pilot.press("2")
        assert app.screen.seat.feeds.seats == [1]
