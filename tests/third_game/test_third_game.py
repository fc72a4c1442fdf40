"""With one line in the registry, a third game is saved, replayed, audited and reviewed.

The conformance suite runs on it too.
"""

import inspect
from pathlib import Path

import pytest

from holotable_core import BOTS, new_table, play_match
from holotable_core.games import GAMES
from holotable_play.host.open_game import OpenGame
from holotable_replays import audit
from holotable_replays.analysis.review import review
from holotable_replays.playback.timeline import Timeline
from tests.third_game import KESSEL
from tests.third_game.rules import Jump


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, KESSEL.name, KESSEL)


def test_it_is_saved_resumed_replayed_audited_and_reviewed(monkeypatch):
    unbroken = new_table("kessel", ["Han", "Lando"], seed="hoth")
    unbroken.run([BOTS["padawan"]] * 2)
    open_game = OpenGame.begin(KESSEL, unbroken.started)
    while (table := open_game.table).winner is None:
        open_game.play(table.due() or BOTS["padawan"](table.turn()))
        open_game.close()
        open_game = OpenGame.resume(open_game.path)
    open_game.close()
    assert table.history[1:] == unbroken.history[1:]

    report = audit(open_game.path)
    assert (report.ok, report.finished, report.built_in_pack) == (True, True, True)

    timeline = Timeline.open(open_game.path)
    assert timeline.state_at(2).cards == unbroken.state.cards
    assert timeline.story()[-1].line.text == f"{timeline.names[unbroken.winner]} wins."

    monkeypatch.setattr("holotable_replays.analysis.costs.STEPS", 30_000)
    assert review(timeline).curve[-1].chances[unbroken.winner] == 1


def test_the_master_plays_it_well(monkeypatch):
    monkeypatch.setattr("holotable_core.bots.search.STEPS", 1_000)
    tally = play_match("kessel", [BOTS["master"], BOTS["random"]], 60)
    assert tally.interval(0)[0] > 0.5


def test_the_docs_quote_a_rule_of_this_game():
    page = (Path(__file__).parents[2] / "docs" / "contributing" / "third-game.md").read_text(encoding="utf-8")
    assert f"```python\n{inspect.getsource(Jump)}```" in page
