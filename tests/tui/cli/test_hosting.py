"""What `host`, `join` and `resume` refuse before anything listens or connects."""

import pytest

from tests.games import saved, saved_game
from tests.remote import ANYWHERE_LOCAL, SharedGame

HOST = ("host", "defi", f"--listen={ANYWHERE_LOCAL}", "--players")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*HOST, "Ana,guest:Ben", "--seed=hoth", "--plain"), "nobody can choose its dice"),
        ((*HOST, "Ana,guest:Ben", "--album=Ana", "--plain"), "no guest could check an album"),
        ((*HOST, "Ana,Ben", "--plain"), "needs a friend"),
        ((*HOST, "Ana,guest:ana", "--plain"), "ana"),
        ((*HOST, "Ana,guest:", "--plain"), "name"),
        ((*HOST, "Ana,guest:Ben", "--option=cards=99", "--plain"), "cards"),
        ((*HOST, "Ana,guest:Ben", "--address=a b", "--plain"), "is not an address"),
        ((*HOST, "Ana,guest:Ben"), "Add --plain"),
        (("join", "hello", "--plain"), "not an invitation"),
    ],
)
def test_a_wrong_call_is_refused_with_its_reason_and_stores_nothing(run, home, arguments, cause):
    result = run(*arguments)
    assert (result.status, cause in result.err) == (2, True), result.err
    assert not list(home.glob("*/*"))


def test_play_refuses_a_guest_and_points_to_host(run):
    result = run("play", "defi", "--players=Ana,guest:Ben", "--plain")
    assert (result.status, "holotable host" in result.err, run("list", "--json").json) == (2, True, [])


def test_a_local_game_takes_no_address(run):
    saved_game(20)
    result = run("resume", "--plain", f"--listen={ANYWHERE_LOCAL}")
    assert (result.status, "only for a game across machines" in result.err) == (2, True)


def test_a_hosted_log_without_its_keys_cannot_be_resumed(run):
    saved(SharedGame().play(), 40)
    result = run("resume", "--plain")
    assert (result.status, "hosted elsewhere" in result.err) == (2, True)


def test_the_audit_gives_shared_dice_as_json(run):
    (report,) = run("audit", saved(SharedGame().play()), "--json").json
    assert (report["dice"], report["hints"], report["guests"]) == ("shared", False, ["Ben", "Cy"])
