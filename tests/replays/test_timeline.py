from contextlib import closing
from hashlib import sha256

import pytest

from holotable_core import SetupError
from holotable_core.engine.events import HandedOver, Throw
from holotable_core.engine.story import Story
from holotable_core.games import GAMES
from holotable_play.host.play_on import play_on
from holotable_replays.playback.timeline import Timeline
from tests.games import begin, contents, file_with, play, saved_game, whole_log


def with_take_backs(game="defi", after_each=lambda table: None):
    open_game = begin(game)
    for records in 45, 0, 8, 3:
        for _ in range(records):
            after_each(play(open_game, 1).table)
        open_game.play(open_game.table.event_to_take_back([0]))
        after_each(open_game.table)
    after_each(play(open_game).table)
    open_game.close()
    return open_game


@pytest.mark.parametrize("game", GAMES)
def test_any_jump_lands_on_the_state_that_the_live_game_had(home, game):
    open_game = with_take_backs(game)
    before, timeline = contents(home), Timeline.open(open_game.path)
    plain = Timeline.open(file_with(home.parent / "plain.jsonl", whole_log(game)))
    live = [plain.game.start(plain.started)]
    for record in plain.log.records[1:]:
        live.append(live[-1].clone())
        live[-1].apply(record.event)
    assert timeline.end == plain.end < len(timeline.log.records) - 1
    for position in [*range(timeline.end, -1, -7), *range(0, timeline.end, 11)]:
        assert timeline.state_at(position) == live[position]
        assert timeline.position_of(timeline.record(position).n) == position
    timeline.story()
    assert contents(home) == before


@pytest.mark.parametrize("game", GAMES)
def test_the_story_is_that_of_the_game_as_it_stood_with_take_backs_marked(tmp_path, game):
    story = Timeline.open(with_take_backs(game).path).story()
    plain = Timeline.open(file_with(tmp_path / "plain.jsonl", whole_log(game))).story()
    assert [passage for passage in story if not passage.line.is_take_back] == plain
    assert len(story) > len(plain)


@pytest.mark.parametrize("game", GAMES)
def test_a_story_told_move_by_move_is_the_story_told_at_once(game):
    live = []

    def compare(table):
        live[:] = live or [Story(table, (0,))]
        live[0].catch_up()
        assert live[0].passages == Story(table, (0,)).passages

    with_take_backs(game, compare)


def test_a_hand_over_and_fresh_dice_are_told():
    with closing(play_on(Timeline.open(saved_game()), 30, [0], fresh_dice=True)) as open_game:
        open_game.play(HandedOver(0, "master"))
    assert [passage.line.text for passage in Timeline.open(open_game.path).story()[-2:]] == [
        "Play goes on from here with fresh dice.",
        "Zoé hands their seat to the master bot.",
    ]


def test_an_unfinished_game_keeps_the_other_hands_secret_until_revealed():
    path = saved_game(20)
    timeline, revealed = Timeline.open(path), Timeline.open(path, reveal=True)
    mine, theirs = map(set, timeline.table.state.collections)

    def told(timeline):
        return {card for card in theirs - mine if any(card in each.line.text for each in timeline.story())}

    assert (timeline.viewers, told(timeline)) == ((0,), set())
    assert (revealed.viewers, told(revealed)) == ((0, 1), theirs - mine)
    assert (timeline.seat_named("zoe"), revealed.seat_named("Random")) == (0, 1)
    with pytest.raises(SetupError, match="--reveal"):
        timeline.seat_named("Random")
    with pytest.raises(SetupError, match="Zoé or Random"):
        timeline.seat_named("Bo")


def test_between_two_people_an_unfinished_game_shows_neither_hand():
    assert Timeline.open(saved_game(20, players=["Ana", "Bo"])).viewers == ()


def test_a_bad_log_opens_up_to_its_fault(tmp_path):
    timeline = Timeline.open(file_with(tmp_path / "bad.jsonl", whole_log().replace(b'"n":30}', b'"n":3}')))
    assert (timeline.end, timeline.fault.line, timeline.revealed) == (29, 31, False)


@pytest.mark.parametrize("game", GAMES)
def test_the_draw_behind_each_roll_gives_that_roll_after_take_backs_and_fresh_dice(game):
    original = Timeline.open(with_take_backs(game).path)
    with closing(play_on(original, 10, [0], fresh_dice=True)) as child:
        play(child)
    for timeline in original, Timeline.open(child.path):
        throws = [at for at in range(timeline.end) if isinstance(timeline.record(at).event, Throw)]
        assert throws
        for position in throws:
            draw = timeline.draw_at(position)
            assert draw.digest == int(sha256(draw.text.encode()).hexdigest()[:16], 16)
            assert draw.digest % draw.outcomes + 1 == timeline.record(position).event.value
        assert timeline.draw_at(0) is timeline.draw_at(timeline.end) is None
