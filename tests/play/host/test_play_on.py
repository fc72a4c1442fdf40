import pytest

from holotable_core import SetupError
from holotable_core.engine.events import HandedOver
from holotable_core.games import GAMES
from holotable_play.host.new_game import begin_game
from holotable_play.host.play_on import play_on
from holotable_replays import audit
from holotable_replays.playback.timeline import Timeline
from tests.games import begin, file_with, play, saved_game


def events(timeline):
    return [record.event for record in timeline.log.records[1:]]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("position", [0, 33])
@pytest.mark.parametrize("fresh_dice", [False, True])
def test_a_game_played_on_names_its_parent_and_audits_on_its_own(game, position, fresh_dice):
    path = saved_game(game=game)
    before, parent = path.read_bytes(), Timeline.open(path)
    child = Timeline.open(play(play_on(parent, position, [1], fresh_dice=fresh_dice)).path)
    assert path.read_bytes() == before
    path.unlink()
    report = audit(child.log.path)
    assert (report.ok, report.finished, report.reseeds) == (True, True, fresh_dice)
    assert (report.parent.id, report.parent.fingerprint) == (path.stem, parent.record(position).hash)
    assert ("fresh dice" if fresh_dice else "the same dice") in dict(report.facts())["Played on"]
    assert [player.bot for player in child.started.players] == ["padawan", None]
    assert events(child)[:position] == events(parent)[:position]
    assert (events(child) == events(parent)) != fresh_dice


def test_a_game_played_on_from_one_without_hints_has_them():
    parent = Timeline.open(play(begin_game(GAMES["defi"], ["Ana", "bot:random"], hints=False)).path)
    child = Timeline.open(play(play_on(parent, 30, [0], fresh_dice=False)).path)
    assert (parent.started.hints, child.started.hints) == (False, True)


def test_a_game_with_take_backs_a_hand_over_and_fresh_dice_can_be_played_on_again():
    open_game = play(play_on(Timeline.open(saved_game()), 5, [0], fresh_dice=True), 45)
    open_game.play(open_game.table.event_to_take_back([0]))
    play(open_game, 2).play(HandedOver(0, "master"))
    parent = Timeline.open(play(open_game).path)
    child = play_on(parent, parent.end - 2, [0], fresh_dice=True)
    assert (child.table.people, child.table.event_to_take_back([0])) == ((0,), None)
    report = audit(play(child).path)
    assert (report.ok, report.finished, report.reseeds, report.take_backs) == (True, True, 2, 0)


def test_a_damaged_log_is_played_on_from_before_its_damage():
    path = saved_game()
    file_with(path, damaged := path.read_bytes().replace(b'"n":30}', b'"n":3}'))
    timeline = Timeline.open(path, reveal=True)
    assert audit(play(play_on(timeline, timeline.end, [0], fresh_dice=True)).path).ok
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(("people", "fresh_dice"), [([0], True), ([1], True), ([0], False)])
def test_playing_on_is_no_way_to_see_the_secrets_of_an_unfinished_game(people, fresh_dice):
    path = play(begin(), 30).path
    with pytest.raises(SetupError, match="--reveal"):
        play_on(Timeline.open(path), 25, people, fresh_dice=fresh_dice)
    assert play_on(Timeline.open(path, reveal=True), 25, people, fresh_dice=fresh_dice).table.people == (
        *people,
    )


def test_there_is_no_playing_on_from_the_end_or_from_nowhere():
    timeline = Timeline.open(saved_game())
    for position, people, words in (timeline.end, [0], "over"), (-1, [0], "no such"), (3, [2], "no such"):
        with pytest.raises(SetupError, match=words):
            play_on(timeline, position, people, fresh_dice=False)
