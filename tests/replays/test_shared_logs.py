"""The log of a game across machines, once it is among the other saved games."""

import csv
from contextlib import closing
from hashlib import sha256

import pytest

from holotable_core.engine.events import HandedOver
from holotable_play.host.play_on import play_on
from holotable_replays import audit
from holotable_replays.exports import exported
from holotable_replays.playback.timeline import Timeline
from tests.games import file_with, play, records_of, rehashed, saved
from tests.remote import SharedGame


def with_guests_leaving(*seats):
    game = SharedGame("path")
    for seat in seats:
        left_at = len(game.table.history) + 60
        game.play(until=lambda table, left_at=left_at: len(table.history) > left_at)
        game.table.play(HandedOver(seat, "random"))
    return saved(game.play())


@pytest.mark.parametrize("leaving", [(), (1,), (2, 1)])
def test_every_spin_can_be_checked_as_the_page_on_the_format_says(leaving):
    start, *records = records_of(with_guests_leaving(*leaving).read_bytes())
    seed, players = start["event"]["seed"], start["event"]["players"]
    assert start["event"]["commitment"] == sha256(f"seed:{seed}".encode()).hexdigest()
    chains, draws, spins = [[each.get("chain")] for each in players], 0, 0
    for record in records:
        event = record["event"]
        for chain, links in zip(chains, event.get("links", ()), strict=False):
            for link in links:
                assert sha256(link.encode()).hexdigest() == chain[-1]
                chain.append(link)
        if event["type"] == "spun":
            links = [chain[draws + 1] for chain in chains if len(chain) > draws + 1]
            digest = sha256(":".join([f"chance:{draws}:{seed}", *links]).encode()).digest()
            assert event["value"] == int.from_bytes(digest[:8]) % 10 + 1
            spins += 1
        draws += record["by"] == "chance"
    assert spins > 50


def test_the_audit_says_whose_dice_they_were():
    report = audit(with_guests_leaving())
    assert (report.ok, report.dice, report.hints, report.guests_replaced) == (True, "shared", False, ())
    assert (
        f"{report.draws} rolls and draws came from the seed and the guests' chain links" in report.verdict()
    )
    assert dict(report.facts())["Dice"] == "shared between the host, Ben and Cy"
    assert "Note" not in dict(report.facts())


@pytest.mark.parametrize(("leaving", "notes"), [((1,), ["draw again"]), ((1, 2), ["draw again", "foresee"])])
def test_it_reports_a_seat_that_went_to_a_bot_and_draws_with_no_guest(leaving, notes):
    report = audit(with_guests_leaving(*leaving))
    told = [text for label, text in report.facts() if label == "Note"]
    assert all(note in text for note, text in zip(notes, told, strict=True))
    assert (report.shared_draws < report.draws) == (len(leaving) == 2)


@pytest.mark.parametrize("kind", ["links_released", "spun"])
def test_a_changed_link_or_spin_fails_at_its_line_even_with_new_hashes(kind):
    path = with_guests_leaving()
    records = records_of(path.read_bytes())
    record = [each for each in records if each["event"]["type"] == kind][9]
    if kind == "spun":
        record["event"]["value"] = record["event"]["value"] % 10 + 1
    else:
        record["event"]["links"][2][0] = "f" * 64
    report = audit(file_with(path, rehashed(records)))
    assert (report.ok, report.line) == (False, record["n"] + 1)


@pytest.mark.parametrize("position", [1, 30, 100, 200])
def test_playing_on_needs_no_guest_and_has_a_new_seed(position):
    parent = Timeline.open(with_guests_leaving(1))
    with closing(play_on(parent, position, [0, 1], fresh_dice=False)) as open_game:
        report = audit(play(open_game).path)
    assert (report.ok, report.finished, report.reseeds, report.guests_replaced) == (True, True, 1, ())
    assert 0 < report.shared_draws < report.draws


def test_the_exports_name_the_shared_dice_and_links_stand_in_a_sheet():
    timeline = Timeline.open(with_guests_leaving())
    for format in ("md", "html"):
        assert "shared between the host, Ben and Cy" in exported(timeline, format).decode()
    rows = list(csv.DictReader(exported(timeline, "csv").decode("utf-8-sig").splitlines()))
    assert {row["stands"] for row in rows if row["type"] == "links_released"} == {"yes"}
