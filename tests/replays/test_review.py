import pytest

from holotable_core import BOTS, SetupError, new_table
from holotable_core.defi.events import Enlisted
from holotable_core.engine.events import HandedOver, Player
from holotable_play.host.play_on import play_on
from holotable_replays.analysis.review import people_first, review
from holotable_replays.playback.timeline import Timeline
from holotable_saves.log.records import seal
from tests.core.defi.scenes import PACK

RANDOM, PADAWAN = BOTS["random"], BOTS["padawan"]


@pytest.fixture(autouse=True)
def quick_thinking(monkeypatch):
    monkeypatch.setattr("holotable_replays.analysis.costs.STEPS", 30_000)
    monkeypatch.setattr("holotable_replays.analysis.costs._STEPS_A_RECORD", 0)


@pytest.fixture
def hasty(monkeypatch):
    """For tests of a review's shape, and not of how well it judges."""
    monkeypatch.setattr("holotable_replays.analysis.costs.STEPS", 5_000)
    monkeypatch.setattr("holotable_core.bots.hindsight.FUTURES", 2)


@pytest.fixture
def opened(tmp_path):
    def open_log(table, **more):
        (tmp_path / "game.jsonl").write_bytes(seal(table.history)[0])
        return Timeline.open(tmp_path / "game.jsonl", **more)

    return open_log


def played(game="defi", bots=(RANDOM, PADAWAN), **more):
    table = new_table(game, ["Ana", "bot:padawan"], seed="hoth", **more)
    table.run(bots)
    return table


@pytest.mark.parametrize(("game", "options"), [("defi", {}), ("defi", {"battles": 3}), ("path", {})])
def test_the_curve_runs_through_every_record_to_the_winner(game, options, opened, hasty):
    table = played(game, options=options)
    result = review(opened(table))
    assert [point.n for point in result.curve] == table.in_effect
    assert all(sum(point.chances) == pytest.approx(1) for point in result.curve)
    assert result.curve[-1].chances[table.winner] == 1
    assert sum(player.luck for player in result.players) == pytest.approx(0, abs=1e-5)
    for seat, player in enumerate(result.players):
        assert player.loss == pytest.approx(sum(each.loss for each in result.mistakes if each.seat == seat))
        assert player.sentence.startswith(player.name)
    for point in result.turning_points:
        before, after = result.curve[point.n - 1 : point.n + 1]
        assert point.swing == pytest.approx(after.chances[point.seat] - before.chances[point.seat])
        assert point.text


def test_it_is_deterministic_and_its_progress_only_rises(opened, hasty):
    timeline, reports = opened(played()), []
    assert review(timeline, lambda *report: reports.append(report)) == review(timeline)
    assert len(set(reports)) > 20
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]


def test_it_can_be_cancelled(opened):
    def cancel(done, total):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        review(opened(played()), cancel)


def with_cards(ana, ben, bots):
    players = [Player("Ana", collection=tuple(ana)), Player("Ben", collection=tuple(ben))]
    table = new_table("defi", players, seed="hoth", pack=PACK)
    table.run([lambda turn, bot=bot: turn.options[0] if not turn.view.planet else bot(turn) for bot in bots])
    return table


def test_between_equal_cards_the_whole_result_is_luck(opened):
    table = with_cards("5555", "5555", [PADAWAN] * 2)
    result = review(opened(table))
    assert result.players[table.winner].luck == pytest.approx(0.5, abs=0.1)
    assert "very lucky" in result.players[table.winner].sentence
    assert "very unlucky" in result.players[1 - table.winner].sentence
    points = round(100 * result.players[table.winner].luck)
    for seat, verb in (table.winner, "raised"), (1 - table.winner, "lowered"):
        assert (
            f"{verb} their chance of winning by {points} percentage points." in result.players[seat].sentence
        )
    assert "rolls" in result.turning_points[-1].text
    assert "the trick" in result.turning_points[-1].text


def test_leaving_the_best_cards_at_home_is_a_mistake(opened):
    def weakest(turn):
        return min(turn.options, key=lambda option: getattr(option, "card", ""))

    result = review(opened(table := with_cards("00009999", "5555", [weakest, PADAWAN])))
    for mistake in result.mistakes:
        by, event = table.history[mistake.n]
        assert (by, event.seat) == ("player", mistake.seat)
        assert mistake.played != mistake.better
    assert (result.mistakes[0].played, result.mistakes[0].better) == ("Enlist 0", "Enlist 9")
    assert result.players[0].loss == pytest.approx(
        sum(each.loss for each in result.mistakes if not each.seat)
    )
    assert result.players[0].loss > 0.3
    assert "mistakes cost" in result.players[0].sentence


def test_a_mistake_in_an_army_names_the_card_that_should_have_stayed_at_home(opened):
    def one_weak_card_last(turn):
        cards = {getattr(option, "card", None): option for option in turn.options}
        if not isinstance(turn.options[0], Enlisted):
            return turn.options[0]
        return cards["0" if len(turn.view.hands[0]) == 3 else "9"]

    timeline = opened(with_cards("09999", "5555", [one_weak_card_last, PADAWAN]))
    mistakes = [each for each in review(timeline).mistakes if each.played.startswith("Enlist")]
    assert {(each.played, each.better) for each in mistakes} == {("Enlist 0", "Enlist 9")}
    assert len(people_first(timeline, mistakes * 2)) == 1


def test_mistakes_are_judged_only_on_what_a_seat_could_know(opened):
    def first_mistakes(ben):
        table = with_cards("12346789", ben, [RANDOM, PADAWAN])
        enlisted = [
            n for n, (_, event) in enumerate(table.history) if str(event).startswith("enlisted (seat 0")
        ]
        del table.history[enlisted[-1] + 1 :]
        return [each for each in review(opened(table, reveal=True)).mistakes if each.seat == 0]

    assert first_mistakes("0000") == first_mistakes("9999") != []


def test_what_was_taken_back_does_not_count(opened, hasty):
    unbroken, table = played(), played(bots=[None, PADAWAN])
    table.play(table.turn().options[-1])
    table.play(table.event_to_take_back([0]))
    table.run([RANDOM, PADAWAN])
    result, expected = review(opened(table)), review(opened(unbroken))
    assert [point.n for point in result.curve] == table.in_effect != unbroken.in_effect
    assert [point.chances for point in result.curve] == [point.chances for point in expected.curve]
    assert result.players == expected.players


def test_a_game_played_on_with_fresh_dice_and_handed_over_is_reviewed_whole(opened, hasty):
    open_game = play_on(opened(played()), 30, [0], fresh_dice=True)
    open_game.close()
    table = open_game.table
    table.play(HandedOver(0, "random"))
    table.run([RANDOM, PADAWAN])
    curve = review(opened(table)).curve
    assert curve[30].chances == curve[31].chances == curve[32].chances
    assert curve[-1].chances[table.winner] == 1


@pytest.mark.parametrize("records", [1, 40])
def test_an_unfinished_game_is_reviewed_only_if_revealed(opened, hasty, records):
    table = played()
    del table.history[records:]
    with pytest.raises(SetupError, match="--reveal"):
        review(opened(table))
    assert len(review(opened(table, reveal=True)).curve) == records
