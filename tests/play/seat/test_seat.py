"""What a person can do at a game, with no screen."""

import asyncio
import errno
import os

import pytest
from msgspec.structs import replace

from holotable_core import Table, new_table
from holotable_core.engine.events import HandedOver, Player, Spun, TakenBack
from holotable_core.engine.rules import Win
from holotable_play.frame import Frame
from holotable_play.host.protocol import HandOver, RefusedError
from holotable_play.scene import Advice
from holotable_play.seat import cover
from holotable_play.seat.actions import AskForHint, LeaveToBot, Pick, ToggleCover, Undo
from holotable_play.seat.seat import Seat
from holotable_play.selection import Selection
from holotable_play.words.path.on_the_board import lit_spaces
from holotable_replays import audit
from holotable_saves.errors import SaveError
from tests.core.defi.scenes import PACK
from tests.games import refusing
from tests.lessons import CHEAP, GIFT, before_the_gift
from tests.play.seat.sitting import act, next_prompt, take_defaults, until
from tests.tui.driving import events_in, stopped, under

TWO = ("Ana", "Ben")


def leading(players=TWO, **setup):
    return stopped("defi", lambda table: under("PlayCard")(table) and not table.state.trick, players, **setup)


def an_army_from(cards, bot="random"):
    players = [Player("Ana", collection=tuple(cards)), Player("Ben", bot, collection=tuple("5555"))]
    return stopped("defi", under("Enlist"), players, pack=PACK)


def numbers(prompt):
    return [option.number for option in prompt.options]


@pytest.mark.parametrize("game", ["defi", "path"])
async def test_defaults_play_a_whole_game_and_each_move_comes_before_its_question(sit, game):
    seat, path = sit(new_table(game, ["Ana", "bot:padawan"], seed="hoth"))
    scenes = await take_defaults(seat)
    assert (audit(path).ok, audit(path).finished) == (True, True)
    assert not any(scene.pace and scene.prompt for scene in scenes)
    assert " wins" in scenes[-1].news[-1]


async def test_copies_are_one_option_and_an_only_copy_is_marked(sit):
    seat, path = sit(table := an_army_from("1113339"))
    prompt = await next_prompt(seat)
    assert [(each.event.card, each.most, each.is_only_copy) for each in prompt.options] == [
        ("9", 1, True),
        ("3", 3, False),
        ("1", 3, False),
    ]
    assert "only once" in (await act(seat, Pick(prompt.id, (0, 0)))).refusal
    half = (await act(seat, Pick(prompt.id, (2, 2)))).prompt
    assert (half.picked, len(half.default), len(events_in(path))) == ((2, 2), 2, len(table.history) - 1)
    await act(seat, Pick(half.id, (2, 1)))
    assert [event.card for event in events_in(path)[len(table.history) - 1 :]] == [*"1113"]


async def test_another_seat_going_to_a_bot_leaves_a_half_picked_army_as_it_is(sit):
    seat, _ = sit(an_army_from("1113339", bot=None), at=0)
    half = (await act(seat, Pick((await next_prompt(seat)).id, (1,)))).prompt
    await seat.host.connect(1).send(HandOver(seat.feeds.public.n, "random"))
    scene = await seat.next_scene()
    assert (scene.prompt is half, half.picked, "random bot" in scene.news[0]) == (True, (1,), True)
    assert (await act(seat, Pick(half.id))).pace


async def test_a_size_is_its_own_number(sit):
    seat, path = sit(stopped("defi", under("ChooseSize")))
    prompt = await next_prompt(seat)
    assert numbers(prompt) == [4, 5, 6, 7, 8]
    await act(seat, Pick(prompt.id, (0,)))
    assert events_in(path)[-1].cards == 4


async def test_an_option_has_the_chance_that_it_rests_on(sit):
    seat, _ = sit(table := stopped("path", under("ChooseWay")))
    chances = [table.state.rule.attempt(table.state, event).chance for event in table.step.options]
    assert [option.chance for option in (await next_prompt(seat)).options] == chances


@pytest.mark.parametrize("options", [(-1,), (99,), (0, 1)])
async def test_a_wrong_late_or_repeated_answer_changes_nothing(sit, options):
    seat, path = sit(table := stopped("path", under("ChooseLane")))
    prompt = await next_prompt(seat)
    assert (await act(seat, Pick(prompt.id, options))).refusal
    assert (await act(seat, Pick("0.0"))).prompt == prompt
    assert len(events_in(path)) == len(table.history) - 1
    seat.send(Pick(prompt.id))
    seat.send(Pick(prompt.id))
    await next_prompt(seat)
    assert [
        by
        for by, event in seat.game.table.history[len(table.history) :]
        if event.is_like(prompt.options[0].event)
    ] == ["player"]


async def test_three_quick_take_backs_are_three(sit):
    seat, path = sit(stopped("path", lambda table: under("ChooseWay")(table) and table.state.turn > 8))
    await next_prompt(seat)
    for _ in range(3):
        seat.send(Undo())
    await next_prompt(seat)
    assert [type(event) for event in events_in(path)[-3:]] == [TakenBack] * 3


async def test_a_take_back_is_not_lost_to_a_move_that_is_being_saved(sit):
    seat, path = sit(stopped("path", under("ChooseLane")))
    await act(seat, Pick((await next_prompt(seat)).id))
    coming = asyncio.create_task(seat.next_scene())
    await until(lambda: seat.host._writing)
    seat.send(Undo())
    await coming
    assert (await next_prompt(seat)).sentence == "Ana, choose a lane."
    assert audit(path).take_backs == 1


async def test_a_covered_scene_has_no_hand_and_only_its_own_action_lifts_the_cover(sit):
    seat, path = sit(table := leading())
    prompt = await next_prompt(seat)
    assert (prompt.kind, prompt.options, seat.scene.view) == ("cover", (), table.view())
    assert (await act(seat, AskForHint())).refusal == "Lift the cover first."
    assert (await act(seat, Pick(prompt.id))).covered
    scene = await act(seat, ToggleCover())
    assert (scene.prompt.kind, scene.view) == ("one", table.view(0))
    scene = await act(seat, Pick(scene.prompt.id))
    assert (scene.covered, scene.seat, seat.before.view) == (True, 1, table.view())
    assert len(events_in(path)) == len(table.history)


async def test_covering_your_hand_just_after_your_move_never_shows_the_next(sit, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(cover, "monotonic", lambda: now[0])
    monkeypatch.setattr(cover, "HANDING_ON", 0.01)
    seat, _ = sit(leading())
    await next_prompt(seat)
    await act(seat, Pick((await act(seat, ToggleCover())).prompt.id))
    for _ in range(3):
        scene = await act(seat, ToggleCover())
        assert (scene.covered, scene.prompt) == (True, None)
    now[0] = 1
    assert (await next_prompt(seat)).kind == "cover"
    assert not (await act(seat, ToggleCover())).covered


async def test_one_seat_of_two_is_told_who_must_choose(sit):
    seat, _ = sit(table := leading(), 0)
    scene = await act(seat, Pick((await next_prompt(seat)).id))
    assert (scene.phase, scene.status) == ("absent", "Ben must choose now.")
    assert scene.view.hands[1] != table.state.hands[1]


async def test_a_hint_changes_nothing_and_a_move_stops_it(sit):
    seat, path = sit(stopped("path", under("ChooseLane")))
    prompt, before = await next_prompt(seat), path.read_bytes()
    assert (await act(seat, AskForHint())).advice.kind == "thinking"
    scene = await seat.next_scene()
    assert ("% to win" in scene.advice.best, scene.prompt, path.read_bytes()) == (True, prompt, before)
    await act(seat, AskForHint())
    assert (await act(seat, Pick(prompt.id))).advice is None
    await next_prompt(seat)
    assert seat.scene.advice is None


@pytest.mark.parametrize("played", [GIFT, CHEAP])
async def test_the_tutor_holds_a_mistake_until_it_is_kept_or_changed(sit, played):
    seat, path = sit(table := before_the_gift())
    seat.has_tutor = True
    prompt = await next_prompt(seat)
    seat.send(Pick(prompt.id, prompt.indexes([GIFT])))
    scene = await act(seat, Pick(prompt.id, prompt.indexes([GIFT])))  # A second press is no second thought.
    assert (scene.advice.kind, scene.prompt.events(scene.advice.options)) == ("doubt", (CHEAP,))
    await seat.next_scene()
    assert len(events_in(path)) == len(table.history) - 1
    await act(seat, Pick(scene.prompt.id, () if played == GIFT else scene.advice.options))
    assert events_in(path)[len(table.history) - 1] == played


async def test_the_tutor_never_doubts_the_suggestion_or_a_hint(sit, monkeypatch):
    async def doubts_all(game, view, move):
        raise AssertionError(move)

    async def hints_at_the_gift(game, view, prompt):
        return Advice("hint", prompt.indexes([GIFT]))

    monkeypatch.setattr("holotable_play.seat.seat.ask_the_tutor", doubts_all)
    monkeypatch.setattr("holotable_play.seat.seat.ask_the_master", hints_at_the_gift)
    for played in CHEAP, GIFT:
        seat, path = sit(table := before_the_gift())
        seat.has_tutor = True
        prompt = await next_prompt(seat)
        if played == GIFT:
            await act(seat, AskForHint())
            await seat.next_scene()
        await act(seat, Pick(prompt.id, prompt.indexes([played])))
        assert events_in(path)[len(table.history) - 1] == played


async def test_one_press_makes_both_spins_and_each_is_picked_by_its_own_number(sit):
    def has_a_real_choice(table):
        if not under("Spin")(table):
            return False
        trial = table.copy()
        for _ in range(2):
            trial.play(trial.due())
        return trial.state.rule.spins[0] + 1 < trial.state.rule.spins[-1] and not trial.is_forced(trial.state)

    seat, path = sit(table := stopped("path", has_a_real_choice, options={"move": "choose"}))
    await act(seat, Pick((await next_prompt(seat)).id))
    prompt = await next_prompt(seat)
    low, high = sorted([spin.value for spin in events_in(path)[len(table.history) - 1 :]])
    assert [(option.number, option.label) for option in prompt.options] == [
        (n, f"Move {n}") for n in (low, high)
    ]
    assert (await act(seat, Pick(prompt.id, (-1,)))).refusal == f"The numbers here are {low} and {high}."
    lit = lit_spaces(Frame.of(seat.scene, selection=Selection(prompt)))
    assert lit == {
        seat.scene.view.ends(0, option.number)[0]: index in prompt.default
        for index, option in enumerate(prompt.options)
    }


async def test_without_hints_there_is_no_tutor_and_no_suggestion(sit):
    aided = before_the_gift()
    table = Table(aided.game, replace(aided.started, hints=False))
    for _, event in aided.history[1:]:
        table.play(event)
    seat, path = sit(table)
    seat.has_tutor = True
    prompt = await next_prompt(seat)
    assert (prompt.is_suggestion, (await act(seat, AskForHint())).refusal) == (
        False,
        "Hints are off in this game.",
    )
    await act(seat, Pick(prompt.id, prompt.indexes([GIFT])))
    assert events_in(path)[-1] == GIFT


@pytest.mark.parametrize("game", ["defi", "path"])
async def test_with_automatic_throws_every_question_is_a_decision(sit, game):
    seat, _ = sit(new_table(game, ["Ana", "bot:padawan"], seed="endor"))
    seat.auto_throw = seat.pauses = True
    prompts = [scene.prompt for scene in await take_defaults(seat) if scene.prompt]
    assert prompts
    assert all(prompt.is_choice and len(prompt.options) > 1 for prompt in prompts)


async def test_the_game_pauses_after_a_great_moment(sit):
    seat, _ = sit(new_table("defi", ["Ana", "bot:random"], seed="hoth", options={"battles": 2}))
    seat.pauses = True
    pauses = [each for each in await take_defaults(seat) if each.prompt and each.prompt.kind == "pause"]
    assert [(scene.view.battle, scene.view.victor is None) for scene in pauses] == [(1, False), (2, False)]


async def test_a_real_throw_is_asked_for_everyone_and_never_invented(sit):
    seat, path = sit(new_table("path", ["Ana", "bot:random"], seed="hoth"), dice="real")
    seat.auto_throw = True
    for face in (10, 7):
        prompt = await next_prompt(seat)
        assert (await act(seat, Pick(prompt.id))).refusal == "The numbers here go from 1 to 10."
        await act(seat, Pick(prompt.id, (numbers(prompt).index(face),)))
    assert events_in(path) == [Spun(0, 10), Spun(1, 7)]


async def test_a_full_disk_changes_nothing_and_the_answer_is_not_lost(sit, monkeypatch):
    seat, path = sit(table := stopped("path", under("ChooseLane")))
    prompt, before = await next_prompt(seat), path.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(SaveError):  # noqa: PT012
        patch.setattr(os, "fsync", refusing(errno.ENOSPC))
        await act(seat, Pick(prompt.id))
    assert path.read_bytes() == before
    assert (await seat.next_scene()).event == prompt.events(prompt.default)[0]
    assert len(events_in(path)) == len(table.history)


async def test_a_seat_can_be_left_to_a_bot_but_not_someone_elses(sit):
    seat, path = sit(leading(), 0)
    await next_prompt(seat)
    assert (await act(seat, LeaveToBot(1))).refusal
    assert (await act(seat, LeaveToBot(0, "random"))).playing == ()
    assert events_in(path)[-1] == HandedOver(0, "random")


@pytest.mark.parametrize("game", ["defi", "path"])
async def test_nobody_is_next_once_the_game_is_decided(sit, game):
    seat, _ = sit(stopped(game, lambda table: isinstance(table.state.rule, Win)))
    assert (await seat.next_scene()).status == ""


async def test_a_spin_past_a_red_space_is_told_with_the_others_that_stop_there(sit):
    def is_near_a_stop(table):
        board, pawn = table.state.pack.board, table.state.pawns[0]
        return (
            under("Spin")(table)
            and pawn.clan
            and len(route := board.walk(pawn.space, 10)) == 3
            and board.is_red(route[-1])
        )

    seat, _ = sit(stopped("path", is_near_a_stop))
    assert "; 3 to 10: " in [*seat.words.table(seat.scene.view, 0)][-1]


async def test_across_machines_scenes_have_the_chat_and_who_is_here(party):
    host = party.host("path")
    guest = party.join(host)
    await asyncio.gather(host.client(), guest.client())
    ana, ben = (Seat(side.session.connections, side.session) for side in (host, guest))
    await ben.next_scene()
    assert (await ben.next_scene()).news == ("It is Ana's turn.",)
    with pytest.raises(RefusedError, match="200 characters"):
        guest.session.say("x" * 201)
    guest.session.say("Un\u00a0mot\u200c")
    while not (scene := await ana.next_scene()).chat:
        pass
    assert (scene.chat[0].text, scene.attendance.seats) == ("Un\u00a0mot\u200c", ("here", "here"))
    await guest.stop()
    ana.auto_throw = True
    ana.send(Pick((scene.prompt or await next_prompt(ana)).id))
    while (scene := await ana.next_scene()).phase != "delayed":
        pass
    assert scene.status == "Waiting for Ben to come back."
