from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from holotable_core.engine.events import HandedOver
from holotable_core.games import GAMES
from holotable_replays import audit
from holotable_replays.playback.timeline import Timeline
from holotable_saves.log.strict_json import MAX_RECORD
from tests.games import (
    begin,
    contents,
    file_with,
    play,
    records_of,
    rehashed,
    saved_game,
    spelled,
    whole_log,
)


@pytest.fixture
def audited(tmp_path):
    return lambda data: audit(file_with(tmp_path / "game.jsonl", data))


def first(records, kind):
    return next(record for record in records if record["event"]["type"] == kind)


def inserted(records, n, **event):
    return [*records[:n], {"by": "table", "event": event}, *records[n:]]


@pytest.mark.parametrize("game", GAMES)
def test_a_valid_game_passes_and_is_left_as_it_was(home, game):
    path = saved_game(game=game, seed=None)
    records, before = records_of(path.read_bytes()), contents(home)
    report = audit(path)
    assert (report.ok, report.finished, report.records) == (True, True, len(records))
    assert f"{report.players[records[-1]['event']['winner']]} won." in report.verdict()
    assert report.draws == sum(record["by"] == "chance" for record in records)
    assert dict(report.facts()) == {
        "Pack": "built-in",
        "Seed": "random; nobody chose it",
        "Take-backs": "none",
        "Fingerprint": records[-1]["hash"],
    }
    assert contents(home) == before


def test_whatever_could_favour_a_player_is_reported():
    pack = replace(GAMES["defi"].pack, name="Mine")
    report = audit(saved_game(9, pack=pack, collections={"Zoé": ["Yoda"] * 4}))
    assert (report.ok, report.finished, report.built_in_pack, report.seed_chosen) == (
        True,
        False,
        False,
        True,
    )
    assert "Zoé" in dict(report.facts())["Own cards"]
    assert "hoth" not in f"{report} {report.verdict()} {report.facts()}"


def test_a_seed_that_is_a_word_was_chosen_whatever_the_log_claims(audited):
    records = records_of(whole_log())
    records[0]["event"]["seed_chosen"] = False
    assert audited(rehashed(records)).seed_chosen


def test_a_torn_last_line_is_only_a_note(audited):
    report = audited(whole_log()[:-9])
    assert (report.ok, report.finished, report.records) == (True, False, whole_log().count(b"\n") - 1)
    assert "cut short" in dict(report.facts())["Note"]


@pytest.mark.parametrize(
    "tail", [b"null", b'[{"type":"ended","winner":0}]', b'{"n":01}', b"x" * (MAX_RECORD + 1)], ids=range(4)
)
def test_what_no_cut_could_leave_never_passes_for_a_torn_line(audited, tail):
    report = audited(whole_log() + tail)
    assert (report.ok, report.torn, report.line) == (False, False, whole_log().count(b"\n") + 1)


def test_a_file_that_is_no_log_gets_a_report_too(audited):
    report = audited("")
    assert (report.ok, report.readable, report.facts()) == (False, False, [])
    assert "is empty" in report.verdict()


def test_a_changed_record_0_fails_at_line_1(audited):
    report = audited(whole_log().replace(b'"hoth"', b'"endor"'))
    assert (report.ok, report.readable, report.line, report.records) == (False, True, 1, 0)
    assert "Fingerprint" not in dict(report.facts())


def places(value):
    """Every container in a record, with the key of each plain value that it holds."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield from places(value[key]) if isinstance(value[key], dict | list) else [(value, key)]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=40)
@given(data=st.data())
def test_changing_any_one_value_fails_at_that_line(audited, game, data):
    lines = whole_log(game).splitlines(keepends=True)
    n = data.draw(st.integers(1, len(lines) - 1))
    [record] = records_of(lines[n])
    holder, key = data.draw(st.sampled_from(list(places(record))))
    others = (
        st.integers(-1, 11) | st.sampled_from(["rules", "rolled", "Yoda", "logic", None, True]) | st.text()
    )
    holder[key] = data.draw(others.filter(lambda other: repr(other) != repr(holder[key])))
    report = audited(b"".join([*lines[:n], spelled([record]), *lines[n + 1 :]]))
    assert (report.ok, report.line, report.records) == (False, n + 1, n)


@pytest.mark.parametrize(
    ("game", "kind", "key", "change", "rule"),
    [
        ("defi", "rolled", "value", lambda value: value % 6 + 1, "comes from the seed"),
        ("defi", "fighter_dealt", "card", lambda card: card + "!", "comes from the seed"),
        ("defi", "card_played", "card", lambda _: "Spock", "from their hand"),
        ("defi", "card_played", "seat", lambda seat: 1 - seat, "in turn"),
        ("defi", "trick_won", "points", lambda points: points + 1, "BN points"),
        ("defi", "ended", "winner", lambda seat: 1 - seat, "winner"),
        ("path", "spun", "value", lambda value: value % 10 + 1, "comes from the seed"),
        ("path", "moved", "to", lambda space: space + 1, "move"),
        ("path", "ended", "winner", lambda seat: 1 - seat, "winner"),
    ],
)
def test_a_cheat_who_redoes_the_hashes_is_shown_the_line_and_the_rule(audited, game, kind, key, change, rule):
    records = records_of(whole_log(game))
    record = first(records, kind)
    record["event"][key] = change(record["event"][key])
    report = audited(rehashed(records))
    assert (report.ok, report.finished, report.line) == (False, False, record["n"] + 1)
    assert rule in report.problem
    assert report.found.startswith(kind)
    assert report.expected != report.found


@pytest.mark.parametrize(
    ("alter", "line", "rule"),
    [
        (lambda records: records[:4] + records[5:], 5, "this is draw 3"),
        (lambda records: [records[0], records[1] | {"by": "player"}], 2, "who made it"),
        (lambda records: [*records, records[-1]], whole_log().count(b"\n") + 1, "Nothing follows"),
        (lambda records: [*records[:3], records[0]], 4, "not a record of this game"),
        (lambda records: inserted(records, 9, type="reseeded", seed="lucky"), 10, "seed changes only"),
        (lambda records: inserted(records, 9, type="taken_back", to=3), 10, "earlier choice"),
        (lambda records: inserted(records, 9, type="taken_back", to=-1), 10, "earlier choice"),
        (lambda records: inserted(records, 9, type="taken_back", to=99), 10, "earlier choice"),
        (lambda records: inserted(records, 9, type="handed_over", seat=7, bot="master"), 10, "person's seat"),
    ],
)
def test_records_added_or_dropped_with_the_hashes_redone(audited, alter, line, rule):
    report = audited(rehashed(alter(records_of(whole_log()))))
    assert (report.ok, report.line) == (False, line)
    assert rule in report.problem


def test_a_take_back_where_they_are_off_fails(audited):
    records = records_of(whole_log())
    records[0]["event"]["take_backs"] = False
    n = first(records, "enlisted")["n"]
    assert "are off" in audited(rehashed(inserted(records, n + 1, type="taken_back", to=n - 1))).problem


def test_a_dropped_line_is_named_as_that(audited):
    lines = whole_log().splitlines(keepends=True)
    report = audited(b"".join(lines[:4] + lines[5:]))
    assert (report.line, report.expected, report.found) == (5, "record 4", "record 5")


@pytest.mark.parametrize("spell", [spelled, rehashed])
@pytest.mark.parametrize("kind", ["fighter_dealt", "enlisted", "card_played"])
def test_a_fault_names_hidden_cards_only_in_a_finished_game(audited, kind, spell):
    records = records_of(whole_log())
    event = first(records, kind)["event"]
    event["seat"] = 1 - event["seat"]
    finished, unfinished = audited(spell(records)), audited(spell(records[:-1]))
    assert any(card in finished.expected for card in GAMES["defi"].pack.cards)
    assert event["card"] in finished.found
    assert (unfinished.line, "--reveal" in unfinished.problem) == (finished.line, True)
    named = {card for card in GAMES["defi"].pack.cards if card in str(unfinished)}
    assert named == ({event["card"]} if kind == "card_played" else set())
    assert Timeline.open(unfinished.path, reveal=True).fault.problem == finished.problem


@pytest.mark.parametrize(("game", "kind"), [("defi", "rolled"), ("path", "spun"), ("path", "clan_chosen")])
def test_a_fault_in_sight_of_all_is_told_in_full_even_in_an_unfinished_game(audited, game, kind):
    records = records_of(whole_log(game))
    first(records, kind)["event"]["seat"] = 9
    report = audited(rehashed(records[:-1]))
    assert kind in report.expected
    assert report.problem == audited(rehashed(records)).problem


def test_a_strangers_text_is_quoted_short_and_safe(audited):
    records = records_of(whole_log())
    records[1]["event"]["card"] = "\x9b2J\u202e" * 50_000
    verdict = audited(rehashed(records)).verdict()
    assert verdict.isprintable()
    assert len(verdict) < 1_500


@pytest.mark.parametrize("game", GAMES)
def test_take_backs_and_a_hand_over_hold_and_the_dice_rewind(game):
    with closing(play(begin(game), 45)) as open_game:
        for _ in range(2):
            open_game.play(open_game.table.event_to_take_back([0]))
        table = play(open_game, 5).table
        open_game.play(HandedOver(0, "random"))
        report = audit(play(open_game).path)
    assert (report.ok, report.finished, report.take_backs) == (True, True, 2)
    in_effect = [table.history[n] for n in table.in_effect if table.history[n][0] != "table"]
    assert in_effect[-1][1].winner == records_of(whole_log(game))[-1]["event"]["winner"]
    assert len(in_effect) == whole_log(game).count(b"\n") - 1
