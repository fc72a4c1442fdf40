import gc
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from holotable_tui.language import use_language
from holotable_tui.plain import keyboard
from tests.dailies import TODAY, set_today
from tests.pseudo_language import pseudo_language  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # As in the program. With the usual 700, the screens spend long on garbage.


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home folder of its own, with a space and an accent in its name."""
    folder = tmp_path / "chez Zoé"
    monkeypatch.setenv("HOLOTABLE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def _english(monkeypatch):
    """Whatever the language of whoever runs the tests, or of the test before."""
    for name in ("HOLOTABLE_LANG", "LANGUAGE", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    yield
    use_language("en")


@pytest.fixture(autouse=True)
def _repeatable_fresh_dice(monkeypatch):
    """A game that is played on or hosted gets other dice each time, but the same ones in every run."""
    numbers = count(1)
    for module in (
        "holotable_play.host.play_on",
        "holotable_play.network.host_side.hosting",
        "holotable_play.network.guest_side.journal",
    ):
        monkeypatch.setattr(f"{module}.fresh_seed", lambda: f"{next(numbers):032x}")


@pytest.fixture(autouse=True)
def _short_chains(monkeypatch):
    """A whole one takes a tenth of a second to make. Tests that start the program still use those."""
    monkeypatch.setattr("holotable_play.network.hash_chains.CHAIN_LENGTH", 1_000)


@pytest.fixture(autouse=True)
def _quick_covers(monkeypatch):
    monkeypatch.setattr("holotable_play.seat.cover.HANDING_ON", 0)


@pytest.fixture(autouse=True)
def _no_line_editing(monkeypatch):
    """The terminals in this process are only pretended. `tests/outside` has real ones."""
    monkeypatch.setattr(keyboard, "_line_editing", keyboard._unbuffered)


@pytest.fixture(autouse=True)
def _no_network(monkeypatch):
    """No test depends on this machine's addresses."""
    monkeypatch.setattr("ifaddr.get_adapters", list)
    monkeypatch.setattr("holotable_play.network.addresses.default_route", lambda: None)


@pytest.fixture
async def party():
    from tests.remote import party

    async with party() as gathered:
        yield gathered


@pytest.fixture
async def club(monkeypatch):
    from tests.clubs import running_club

    monkeypatch.setattr("holotable_play.club.awake.LINGER", 0)
    monkeypatch.setattr("holotable_play.club.table._NOTES_GATHER", 0)
    monkeypatch.setattr("holotable_play.network.host_side.relay._TRY_SAVING_AGAIN", 0.01)
    async with running_club() as running:
        yield running


@pytest.fixture
async def browser():
    from tests.harness.phones import CHROMIUM, NO_CHROMIUM, chromium

    if not CHROMIUM:
        pytest.skip(NO_CHROMIUM)
    async with chromium() as launched:
        yield launched


@pytest.fixture
async def wire():
    """Opens a link, as a page with no browser."""
    from tests.harness.phones import Wire

    opened = []

    async def open_one(link, connection=None, **hello):
        opened.append(await Wire.open(link, connection, **hello))
        return opened[-1]

    yield open_one
    for each in opened:
        await each.close()


@pytest.fixture(autouse=True)
def _quick_reasons(monkeypatch):
    monkeypatch.setattr("holotable_core.bots.reasons.STEPS", 6_000)


@pytest.fixture(autouse=True)
def _fixed_date(monkeypatch):
    """For the daily challenge."""
    set_today(monkeypatch, TODAY)
