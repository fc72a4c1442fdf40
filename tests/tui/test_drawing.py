"""The tables as drawings, with no app round them."""

from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from msgspec.structs import replace

from holotable_core import BOTS, new_table
from holotable_core.defi import DEFI
from holotable_core.defi.pack import Fighter
from holotable_core.engine.events import Throw
from holotable_core.engine.steps import Choice
from holotable_core.engine.story import Story
from holotable_core.path.events import SideTaken
from holotable_play.frame import Motion
from holotable_play.host.protocol import ThrowQuestion
from holotable_play.scene import scene_at
from holotable_play.seat.prompts import choice_prompt, throw_prompt
from holotable_play.selection import Selection
from holotable_play.words.phrases import percent
from holotable_replays.examples import example_games
from holotable_replays.playback.timeline import Timeline
from holotable_tui.drawing.canvas import Canvas, Click
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.words import width_of, wrap
from holotable_tui.games.defi.portraits import draw_portrait
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.table.frame import Frame
from tests.core.defi import strategies as defi
from tests.core.path import strategies as path
from tests.tui.driving import ODD_NAMES, stopped, under

FELT = (80, 21)  # What 80x24 leaves for the table.
UNSHRUNK = [Phase.generate]  # Shrinking a whole game takes minutes.


def crowded(game, seed="hoth"):
    seats = GAME_UIS[game].game.seats[-1]
    return new_table(
        game, ODD_NAMES[:seats], seed=seed, options={"cards": 10, "battles": 2} if game == "defi" else {}
    )


def scene_of(table, story=None):
    """As the seat that acts next would see it."""
    seat, story = table.state.rule.seat, story or Story(table, ())
    view, step = table.state.view((seat,)), table.step
    ui, prompt, selection = GAME_UIS[table.game.name], None, None
    if isinstance(step, Choice):
        selection = Selection(prompt := choice_prompt(ui, view, step.options, hints=True))
    elif isinstance(due := table.due(), Throw):
        prompt = throw_prompt(ui, view, ThrowQuestion(seat, type(due), False))
    scene = replace(scene_at(view, story.seen, len(story.seen) - 1, story.passages), seat=seat, prompt=prompt)
    return Frame.of(scene, selection=selection)


def scenes(table):
    """Every moment of a random game, with the event that follows it."""
    story = Story(table, ())
    while table.winner is None:
        event = table.due() or BOTS["random"](table.turn())
        story.catch_up()
        yield scene_of(table, story), event
        table.play(event)


def drawn(game, scene, size=FELT):
    canvas = Canvas(*size)
    GAME_UIS[game].draw(canvas, scene)
    assert all(sum(width_of(text) for text, *_ in canvas.runs(y)) == size[0] for y in range(size[1]))
    return canvas


def can_be_clicked(canvas, index):
    cells = ((x, y) for y in reversed(range(canvas.height)) for x in range(0, canvas.width, 3))
    return any(canvas.click_at(x, y) == Click("pick", index) for x, y in cells)


@pytest.mark.parametrize("size", [FELT, (80, 18), (160, 45)])
def test_a_crowded_table_always_shows_every_choice(game, size):
    kinds = Counter()
    for scene, event in scenes(crowded(game)):
        kind = type(scene.view.rule), type(event), scene.selection and len(scene.selection.options)
        if prompt := scene.prompt:
            assert all(
                len(detail) <= 78 for detail in (prompt.detail, *[each.reason for each in prompt.options])
            )
        kinds[kind] += 1
        if kinds[kind] > (3 if size == FELT else 1):
            continue
        canvas = drawn(game, scene, size)
        if scene.selection:
            listed = (
                range(len(scene.selection.options))
                if len(scene.selection.options) <= 10
                else [scene.selection.cursor]
            )
            assert all(can_be_clicked(canvas, index) for index in listed), str(canvas)


def test_every_motion_can_be_drawn_for_a_player_and_an_onlooker(game):
    table = new_table(game, ["Ana", "Ben"], seed="endor")
    moved, kinds = 0, Counter()
    for scene, event in scenes(table):
        kinds[kind := (type(scene.view.rule), type(event))] += 1
        if kinds[kind] <= 3 and GAME_UIS[game].pace(scene.view, event).motion:
            moving = replace(scene, prompt=None, selection=None, motion=Motion(event, 0.4))
            onlooker = replace(moving, view=table.state.view(()), seat=None, motion=Motion(event, 0.99))
            moved += str(drawn(game, moving)) != str(drawn(game, replace(moving, motion=None)))
            drawn(game, onlooker)
    assert moved > 5


@pytest.mark.parametrize("example", example_games(), ids=lambda example: example.name)
def test_every_kind_of_record_of_a_replay_is_drawn_on_a_wide_table(example):
    timeline, kinds = Timeline.open(example.path), Counter()
    for position in range(timeline.end + 1):
        view, seen = timeline.state_at(position).view(timeline.viewers), timeline.seen(timeline.viewers)
        scene = Frame.of(scene_at(view, seen, position, ()), replay=True)
        kinds[kind := (type(view.rule), type(scene.event))] += 1
        if kinds[kind] == 1:
            picture = str(drawn(timeline.game.name, scene, (120, 24)))
            assert any(name in picture for name in timeline.names)


def test_each_table_survives_every_width(game):
    rule = "PlayCard" if game == "defi" else "ChooseLane"
    scene = scene_of(stopped(game, under(rule), ODD_NAMES[:4]))
    for width in range(80, 201):
        assert can_be_clicked(drawn(game, scene, (width, 21 + width % 30)), scene.selection.cursor)


def any_pack_is_drawn(game, pack, options):
    ui = GAME_UIS[game]
    table = new_table(
        game,
        ODD_NAMES[: pack.largest_table(ui.game.default_options | options)],
        seed="hoth",
        pack=pack,
        options=options,
    )
    kinds = set()
    for scene, _ in scenes(table):
        if type(scene.view.rule) not in kinds:
            kinds.add(type(scene.view.rule))
            for size in (FELT, (140, 39)):
                canvas = drawn(game, scene, size)
                assert not scene.selection or can_be_clicked(canvas, scene.selection.cursor), str(canvas)
    for entry in ui.catalogue(pack, table.view(0))[1]:
        entry.draw(card := Canvas(24, 19))
        assert str(card).strip()


@settings(max_examples=10, phases=UNSHRUNK)
@given(defi.packs())
def test_any_pack_of_cards_is_drawn(pack):
    any_pack_is_drawn("defi", pack, {"cards": 4})


@settings(max_examples=5, phases=UNSHRUNK)
@given(path.packs())
def test_any_board_is_drawn(pack):
    any_pack_is_drawn("path", pack, {})


def test_a_challenge_stays_on_the_table_with_its_totals_once_it_is_won():
    table = stopped("path", lambda table: type(table.history[-1][1]).__name__ == "ChallengeWon")
    assert "Jedi Challenge: " in str(drawn("path", scene_of(table)))


def test_a_fall_to_the_dark_side_takes_over_the_table():
    table = stopped("path", lambda table: table.history[-1][1] == SideTaken(0, "sith"))
    assert "Ana is now a Sith." in str(drawn("path", scene_of(table)))


def test_a_trial_warns_that_it_may_cost_a_master():
    table = stopped("path", lambda table: under("Face")(table) and table.state.encounter.penalty == "master")
    assert "or lose your Master." in str(drawn("path", scene_of(table), (140, 39)))


def test_a_board_that_cannot_fit_follows_the_pawn():
    table = stopped("path", lambda table: under("Spin")(table) and table.state.pawns[0].side)
    board = "\n".join(str(drawn("path", scene_of(table), (80, 13))).splitlines()[:5])
    assert "1" in board
    assert "Start" not in board
    assert "Start" in str(drawn("path", scene_of(table), (80, 22)))


def test_what_a_seat_cannot_see_changes_nothing_on_its_screen():
    table = stopped("defi", lambda table: under("PlayCard")(table) and table.state.tricks == 1)
    story = Story(table, (0,))
    before, hand = str(drawn("defi", scene_of(table, story), (140, 39))), table.state.hands[1]
    table.state = table.view(0).sample(iter([0.1, 0.7, 0.4] * 20).__next__)
    assert table.state.hands[1] != hand
    assert str(drawn("defi", scene_of(table, story), (140, 39))) == before


def test_each_built_in_fighter_has_a_portrait_of_its_own_and_a_stranger_its_emblem():
    def portrait(fighter):
        draw_portrait(canvas := Canvas(11, 3), fighter)
        return tuple(run for y in range(3) for run in canvas.runs(y))

    fighters = DEFI.pack.fighters
    assert len(set(map(portrait, fighters))) == len(fighters)
    strangers = [Fighter(name, "rebel", 1, {}) for name in ("Ana", "Ben")]
    assert portrait(strangers[0]) == portrait(strangers[1]) not in map(portrait, fighters)


def test_a_canvas_keeps_its_columns_whatever_is_written():
    canvas = Canvas(8, 3)
    canvas.write(0, 0, "李小龍")
    canvas.write(1, 0, "ab")
    canvas.write(5, 1, "李小")
    canvas.write(0, 2, "\x1b[be\u0301")
    assert str(canvas).splitlines() == [" ab 龍", "     李", "\\x1b[be\u0301"]


def test_a_canvas_pasted_over_the_edges_leaves_no_half_of_a_wide_character():
    (wide := Canvas(6, 1)).write(0, 0, "星の道")
    (canvas := Canvas(4, 1)).part(-1, 0, 6, 1).paste(wide)
    assert str(canvas) == " の"
    assert sum(width_of(text) for text, *_ in canvas.runs(0)) == 4


def test_a_canvas_tells_which_rows_have_changed():
    after = Canvas(12, 4)
    after.write(4, 0, "a")
    after.write(0, 1, " ", "red")
    after.write(11, 3, " ", paper="red")
    assert after.changed_rows(Canvas(12, 4)) == [0, 1, 3]


def test_a_portrait_goes_by_any_name_of_its_character():
    def portrait(name):
        draw_portrait(canvas := Canvas(11, 3), Fighter(name, "empire", 1, {}))
        return [run for y in range(3) for run in canvas.runs(y)]

    assert portrait("Dark Vador") == portrait("Darth Vader") != portrait("Ana")
    assert portrait("Jabba") == portrait("Jabba the Hutt") != portrait("Ana")


def test_large_lettering_keeps_accents_apart_in_three_rows():
    def large(text):
        headline(canvas := Canvas(30, 3), text, "gold")
        return tuple(run for y in range(3) for run in canvas.runs(y))

    drawings = {large(letter) for letter in "eéèêaàcçiîoô"}
    assert len(drawings) == 12
    assert not any(text.isalpha() for runs in drawings for text, *_ in runs)
    assert large("e\u0301") == large("É")
    assert ("ñ", "bold gold", "background") in large("ñ")


def test_words():
    assert wrap("Stormtrooper", 8) == ("Storm-", "trooper")
    assert wrap("one two three four", 9, 1) == ("one two…",)
    assert [percent(chance) for chance in (0, 0.001, 0.7, 0.999, 1)] == ["0%", "1%", "70%", "99%", "100%"]
