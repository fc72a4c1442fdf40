import pytest

from holotable_play.host.open_game import OpenGame


@pytest.fixture(autouse=True)
def _games_are_closed(monkeypatch):
    """These tests open games themselves, and leave many as a killed program would."""
    games, init = [], OpenGame.__init__
    monkeypatch.setattr(
        OpenGame, "__init__", lambda game, *parts: (init(game, *parts), games.append(game))[0]
    )
    yield
    for game in games:
        for writer in game.writer, *game._left:
            writer.close()
