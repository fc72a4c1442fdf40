import pytest
from msgspec.structs import replace

from holotable_play.host.host import Host
from holotable_play.host.open_game import OpenGame
from holotable_play.seat.seat import Seat


@pytest.fixture(autouse=True)
def _quick_thinking(monkeypatch):
    monkeypatch.setattr("holotable_core.bots.search.STEPS", 3_000)


@pytest.fixture
async def sit():
    """Saves a table's game, and returns a seat at it and the path of its log."""
    seats = []

    def sit(table, at=None, **changes):
        events = [event for _, event in table.history[1:]]
        game = OpenGame.begin(table.game, replace(table.started, **changes), events)
        seats.append(seat := Seat.at(host := Host(game), at))
        seat.game, seat.host = game, host
        return seat, game.path

    yield sit
    for seat in seats:
        seat.close()
        seat.game.close()
