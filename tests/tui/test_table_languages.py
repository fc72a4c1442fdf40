"""The two tables and plain mode in other languages: nothing stays English, and nothing is cut off."""

import io
import re
from functools import partial
from itertools import cycle, islice

import pytest
from msgspec.structs import replace
from msgspec.structs import replace as changed

from holotable_core import BOTS, new_table
from holotable_core.engine.events import HandedOver, Rolled, Spun
from holotable_core.engine.messages import Message
from holotable_core.engine.story import Story
from holotable_core.language.catalogues import languages
from holotable_core.path.events import SkillChosen
from holotable_play.host.protocol import ThrowQuestion
from holotable_play.scene import Advice
from holotable_play.seat.prompts import choice_prompt, throw_prompt
from holotable_play.selection import Selection
from holotable_play.words.phrases import with_chance
from holotable_saves.library.saved_games import all_saves
from holotable_tui.cli import main
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.games.path.board import draw_legend
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.actions import key_names
from holotable_tui.language import translated, use_language
from holotable_tui.plain.commands import command_in, help_lines, words_for
from holotable_tui.table.guided_tour import GuidedTour
from holotable_tui.table.panels import draw_note, draw_prompt
from holotable_tui.table.prompt import question_line
from holotable_tui.table.real_dice import TypedThrow, draw_typed_prompt
from holotable_tui.table.tutor import advice_note
from tests.pseudo_language import NAMES, english_in
from tests.tui.driving import events_in, stopped, under
from tests.tui.test_drawing import scene_of, scenes

SMALL, LARGE = (80, 22), (140, 40)  # What 80x24 and 140x42 leave for a table and its prompt.
DEFAULT_NAMES = ("Player", "bot:random", "bot:master", "bot:padawan", "Player 2", "Player 3")
ALL_OPTIONS = {"cards": 10, "battles": 2, "smallest": 2, "ties": "everyone", "prisoners": "fight"}
GAMES = {
    "defi guided": ("defi", 2, None),
    "defi for three": ("defi", 3, {}),
    "defi crowded": ("defi", 6, ALL_OPTIONS),
    "path guided": ("path", 2, None),
    "path for three": ("path", 3, {}),
    "path crowded": ("path", 4, {"duel": "points"}),
}
every_game = pytest.mark.parametrize("setup", GAMES.values(), ids=list(GAMES))


def table_for(setup, names, seed="hoth"):
    game, seats, options = setup
    guide = GAME_UIS[game].guide
    if options is None:
        return new_table(game, names[:seats], seed=guide.seed, options=guide.options, pack=guide.pack())
    return new_table(game, names[:seats], seed=seed, options=options)


def moments(table):
    """A scene of each kind in a whole game, and one for each card that is drawn or played."""
    kinds = set()
    for scene, _ in scenes(table):
        kind = type(scene.view.rule), type(scene.event), getattr(scene.event, "card", None)
        if kind not in kinds:
            kinds.add(kind)
            yield scene
    yield scene_of(table)


def screens(ui, scene, size, note=None):
    """The table as a player sees it, and each other prompt and note that it may have."""
    view, seat = scene.view, scene.seat
    prompt = question_line(scene, scene.prompt) if scene.prompt else []
    ui.draw(draw_note(draw_prompt(canvas := Canvas(*size), prompt), note), scene)
    yield canvas
    if scene.throwing:
        typed = TypedThrow(
            throw_prompt(ui, view, ThrowQuestion(seat, Rolled if ui.secrets else Spun, typed=True))
        )
        draw_typed_prompt(canvas := Canvas(size[0], 2), typed, view.names[seat], scene.keys["choose"])
        yield canvas
    if selection := scene.selection:
        best, *others = [option.label for option in scene.prompt.options[:3]]
        hint = Advice(
            "hint", (0,), with_chance(best, 0.5), ui.game.reason(view, selection.options[0]), tuple(others)
        )
        draw_note(canvas := Canvas(*size), advice_note(hint, selection))
        yield canvas
    if ui.secrets and scene.selection:
        ui.draw(
            draw_prompt(canvas := Canvas(*size), []),
            replace(scene, covered=True, prompt=None, selection=None),
        )
        yield canvas


def between_tips(ui):
    return GuidedTour(ui.guide, [], [], key_names({})).between_tips


def tips(ui, size):
    note = between_tips(ui)
    for lines in [note.lines, *[[[(tip.text(key_names({})), "foreground")]] for tip in ui.guide.tips]]:
        draw_note(canvas := Canvas(*size), note._replace(lines=lines))
        yield canvas


def catalogue_of(ui, pack, view):
    heading, entries = ui.catalogue(pack, view)
    yield translated(heading)
    for entry in entries:
        entry.draw(card := Canvas(30, 20))
        yield str(card)
        yield from map(translated, [entry.name, entry.holder, *[text for text, _ in entry.facts]])


@pytest.fixture
def plain(monkeypatch, capsys):
    def play(game, *arguments, typed):
        monkeypatch.setattr("sys.argv", ["holotable", "play", game, "--plain", *arguments])
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join([*typed, ""]).encode())))
        with pytest.raises(SystemExit, match="0"):
            main()
        return capsys.readouterr().out

    return play


@every_game
@pytest.mark.usefixtures("pseudo_language")
def test_no_table_has_an_english_word(setup):
    ui, table = GAME_UIS[setup[0]], table_for(setup, DEFAULT_NAMES)
    for scene in moments(table):
        texts = [str(canvas) for size in (SMALL, LARGE) for canvas in screens(ui, scene, size)]
        ui.draw(
            onlookers := Canvas(*SMALL), replace(scene, seat=None, prompt=None, selection=None, replay=True)
        )
        texts += map(translated, [str(onlookers), ui.stage(scene.view), *ui.table(scene.view, scene.seat)])
        for text in texts:
            assert not english_in(text), text
            assert not re.search(r"\b[A-Z]\b", text), text  # Nor a letter of the board.
    view, story = table.view(0), Story(table, range(setup[1])).passages
    headings, rows = ui.totals(view)
    texts = [
        *headings,
        *rows[0],
        ui.spoils(view),
        *[text for _, line in story for text in (line.text, line.chapter)],
    ]
    assert not english_in("\n".join([*map(translated, texts), *catalogue_of(ui, view.pack, view)]))


@pytest.mark.usefixtures("pseudo_language")
def test_no_tip_poster_or_hand_over_has_an_english_word(game):
    ui, table = GAME_UIS[game], new_table(game, DEFAULT_NAMES[:2], seed="hoth")
    ui.poster(poster := Canvas(100, 20))
    table.play(HandedOver(0, "padawan"))
    line = translated(Story(table, ()).passages[-1].line.text)
    assert not english_in("\n".join(map(str, [poster, line, *tips(ui, SMALL)])))


@pytest.mark.parametrize("dice", ["seed", "real"])
@pytest.mark.usefixtures("pseudo_language")
def test_plain_mode_has_no_english_word(plain, game, dice):
    answers = ["", "3", "", "1", "t", "5", "", "2", "6"]
    typed = ["?", "99", *islice(cycle(answers), 30), "h", "1", "h", "u", *islice(cycle(answers), 3_000)]
    out = plain(
        game, "--players", f"Player,{NAMES[0]},bot:padawan", "--seed", "7", "--dice", dice, typed=typed
    )
    assert all_saves()[0].finished
    assert not english_in(re.sub(f"holotable show .*|{GAME_UIS[game].game.title}", "", out))


@pytest.mark.usefixtures("pseudo_language")
def test_someones_own_pack_is_shown_as_written(game):
    ui = GAME_UIS[game]
    table = new_table(game, NAMES[:2], seed="hoth", pack=changed(ui.game.pack, name="Mine"))
    table.run([BOTS["random"]] * 2)
    story = " ".join(translated(line.text) for _, line in Story(table, (0, 1)).passages)
    cards = {event.card for _, event in table.history if hasattr(event, "card")}
    assert cards
    assert all(card in story for card in cards)
    assert cards <= set(catalogue_of(ui, table.view(0).pack, None))


def test_the_same_answers_make_the_same_moves_in_every_language(plain, monkeypatch, game):
    for code in languages():
        monkeypatch.setenv("HOLOTABLE_LANG", code)
        plain(game, "--players", "Ana,Ben", "--seed", "hoth", typed=islice(cycle(["", "2", "1"]), 3_000))
    first, *others = [events_in(save.path) for save in all_saves()]
    assert len(first) > 30
    assert others == [first] * (len(languages()) - 1)


def assert_french_fits_where_english_does(draw):
    drawn = []
    for code in ("en", "fr"):
        use_language(code)
        drawn.append([str(canvas) for canvas in draw()])
    for english, french in zip(*drawn, strict=True):
        assert "…" in english or "…" not in french, french


@every_game
def test_nothing_is_cut_off_in_french(setup):
    ui = GAME_UIS[setup[0]]
    note = between_tips(ui) if setup[2] is None else None
    for scene in moments(table_for(setup, ("Ana", "Ben", "Cy", "Di", "Ed", "Flo"))):
        # The story shows only as much as its corner has room for, in any language.
        assert_french_fits_where_english_does(partial(screens, ui, replace(scene, story=()), SMALL, note))
    assert_french_fits_where_english_does(partial(tips, ui, SMALL))


def test_every_lesson_and_mission_fits_in_french():
    ui, scene = GAME_UIS["path"], scene_of(stopped("path", under("ChooseWay")))
    view = scene.view
    for card in view.pack.cards.values():
        encounter = view.rule.encounter._replace(card=card.title, ways=card.ways)
        options = [SkillChosen(0, way.skill) for way in card.ways]
        drawn = changed(view, rule=changed(view.rule, encounter=encounter), encounter=encounter)
        moment = replace(
            scene, view=drawn, selection=Selection(choice_prompt(ui, drawn, options, hints=True)), story=()
        )
        assert_french_fits_where_english_does(partial(screens, ui, moment, SMALL))


@pytest.mark.parametrize("code", languages())
def test_the_legend_fits_under_the_board(code):
    use_language(code)
    draw_legend(canvas := Canvas(78, 1))
    assert str(canvas).endswith(translated(Message("stop")))


@pytest.mark.parametrize("code", languages())
def test_every_command_that_plain_mode_lists_works_and_so_do_the_english_ones(code):
    names = ["hint", "undo", "table", "rules", "auto", "bot", "quit"]
    use_language(code)
    for name, line in zip(names, help_lines(hints=True, take_backs=True, bots=True)[1:], strict=True):
        assert all(word in translated(line) for word in words_for(name))
        english = [name] if name == "auto" else [name, name[0]]
        assert {command_in(word) for word in (*words_for(name), *english)} == {name}
    assert [command_in(line) for line in ("?", "help", "", "1", "h, hint")] == [
        "help",
        "help",
        None,
        None,
        None,
    ]


def test_plain_mode_in_french(plain, monkeypatch):
    monkeypatch.setenv("HOLOTABLE_LANG", "fr")
    out = plain("defi", typed=["aide", "RÈGLE", "quitter", *[""] * 200])
    assert "conseil" in out
    assert any(section.title in out.splitlines() for section in GAME_UIS["defi"].game.rule_sections("fr"))
    assert not all_saves()[0].finished
