import pytest

from holotable_core import BOTS
from holotable_core.engine.events import HandedOver
from holotable_play.host.play_on import play_on
from holotable_replays.analysis import puzzles
from holotable_replays.analysis.puzzles import own_games, puzzles_in
from holotable_replays.playback.timeline import Timeline
from holotable_saves.preferences.puzzle_progress import PuzzleProgress, load_progress, save_answer
from tests.games import file_with, play, saved, tampered, written
from tests.lessons import CHEAP, GIFT, after_the_gift, before_the_gift
from tests.remote import play_together


@pytest.fixture(autouse=True)
def _quick_thinking(monkeypatch):
    monkeypatch.setattr(puzzles, "STEPS", 8_000)


def found(*arguments):
    return list(puzzles_in(own_games(*arguments)))


def test_a_persons_clear_mistake_becomes_a_puzzle():
    table, n = after_the_gift()
    path = saved(table)
    [puzzle] = found()
    assert (puzzle.game, puzzle.n, puzzle.seat) == (path.stem, n, 0)
    assert (puzzle.finding.played, puzzle.finding.better) == ((GIFT,), (CHEAP,))
    assert puzzle.fits(Timeline.open(path))
    assert not puzzle.fits(Timeline.open(saved(after_the_gift(1)[0])))


def test_only_whole_games_that_were_played_here_count(home):
    table, n = after_the_gift()
    saved(table, n + 2)
    tampered(saved(table))
    written(home / "games" / "imported" / "friend.jsonl", table)
    file_with(home / "games" / "notes.jsonl", "Not a log.")
    assert own_games() == []


def test_the_mistake_of_a_bot_that_took_over_is_not_the_persons():
    table = before_the_gift()
    table.play(HandedOver(0, "random"))
    table.play(GIFT)
    table.run([BOTS["padawan"]] * 2)
    saved(table)
    assert (len(own_games()), found()) == (1, [])


def test_a_copy_or_a_game_played_on_does_not_repeat_a_puzzle(home):
    table, n = after_the_gift()
    path = saved(table)
    file_with(home / "games" / "copy.jsonl", path.read_bytes())
    play(play_on(Timeline.open(path), n + 1, [0], fresh_dice=False)).close()
    assert [puzzle.n for puzzle in found()].count(n) == 1


async def test_across_machines_each_side_has_only_its_own_seat(party, home):
    host = party.host()
    await play_together(host, party.join(host))
    assert [source.seats for source in own_games()] == [(0, 1)]  # Here both sides share a home.
    [marker] = (home / "remote").glob("*seat2.played")
    marker.unlink()
    assert [source.seats for source in own_games()] == [(0,)]


def test_a_game_is_analysed_once_and_cancelling_keeps_what_is_done(monkeypatch):
    for skip in range(2):
        saved(after_the_gift(skip)[0])

    def cancel_in_the_second(done, total):
        if done > total / 2:
            raise TimeoutError

    search = puzzles_in(own_games(), cancel_in_the_second)
    first = next(search)
    with pytest.raises(TimeoutError):
        next(search)
    monkeypatch.setattr(puzzles, "only_best", lambda *_: None)
    assert found() == [first]


@pytest.mark.parametrize(
    "damage", [(b"{", b"["), (b'"n":', b'"n":9999'), (b"card_played", b"nonsense"), (b"{", b"\xff")]
)
def test_a_damaged_cache_is_worked_out_again(home, damage):
    saved(after_the_gift()[0])
    expected = found()
    [cached] = (home / "cache" / "puzzles").iterdir()
    whole = cached.read_bytes()
    assert damage[0] in whole
    cached.write_bytes(whole.replace(*damage))
    assert (found(), cached.read_bytes()) == (expected, whole)


def test_a_missed_puzzle_comes_back_after_three_others():
    progress, keys, asked = PuzzleProgress(), list("abcdef"), []
    while key := progress.next_of(keys):
        progress.note(key, solved=bool(asked))
        asked.append(key)
    assert "".join(asked) == "abcdaef"


def test_broken_progress_is_named_and_kept(home):
    file_with(home / "puzzles.json", '{"solved": 3}')
    assert "puzzles.json can't be read" in load_progress()[1]
    save_answer("a", solved=True)
    assert load_progress()[0].solved == {"a"}
    assert (home / "puzzles.broken.json").read_text() == '{"solved": 3}'
