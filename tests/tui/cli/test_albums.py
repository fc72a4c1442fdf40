import re
import shlex
from collections import Counter

import pytest

from holotable_core.albums.rivals import RIVALS
from holotable_saves import read_log
from holotable_saves.library.saved_games import all_saves
from tests.albums import album, begin_with, finish, play_games, with_an_offer, with_doubles
from tests.games import file_with

ENTERS = "\n" * 300


def open_game():
    return read_log(next(save for save in all_saves() if not save.finished).path).started


def test_a_game_against_rivals_in_plain_mode(run):
    assert run("album", "--json").json == []
    played = run(
        "play", "defi", "--album", "Zoé", "--rival", "TURBO", "--rival", "pixel", "--plain", typed=ENTERS
    )
    assert played.status == 0
    for words in "Turbo: “", "The score after 1 game together: Zoé ", "Zoé opens a packet: ":
        assert words in played.out
    [zoe] = run("album", "zoe", "--json").json
    assert (zoe["name"], zoe["pack"], zoe["games"]) == ("Zoé", "The original trilogy", 1)
    assert [(each["name"], each["games"]) for each in zoe["rivals"]] == [
        (rival.name, int(key in ("turbo", "pixel"))) for key, rival in RIVALS.items()
    ]
    assert len({*zoe["cards"], *zoe["missing"]}) == len({*zoe["cards"]}) + len(zoe["missing"]) == 42
    assert run("album", "--json", "--lang", "fr").json == [zoe]

    run("play", "defi", "--album", "zoe", "--rival", "Turbo", "--plain")
    person, turbo = open_game().players
    assert (list(person.collection), len(turbo.collection)) == (zoe["cards"], zoe["rivals"][1]["size"])


def test_the_same_seed_gives_the_same_album(run, monkeypatch, tmp_path):
    def album_in(home):
        monkeypatch.setenv("HOLOTABLE_HOME", str(tmp_path / home))
        run("play", "defi", "--album=Ana", "--rival=Domino", "--seed=hoth", "--plain", typed=ENTERS)
        return run("album", "--json").json

    assert album_in("one") == album_in("other") != []


def test_the_running_score_of_the_board_game(run):
    for _ in range(2):
        played = run("play", "path", "--players=bot:padawan,bot:random", "--seed=hoth", "--plain")
    assert "The score after 2 games together: Padawan " in played.out


def test_real_cards_start_an_album_once(run, tmp_path):
    file_with(tmp_path / "ana.txt", "Yoda\nYoda\nJawa\nLobot\n")
    call = ("play", "defi", "--album=Ana", "--collection=Ana=ana.txt", "--rival=Turbo", "--plain")
    assert run(*call).status == 0
    assert Counter(run("album", "--json").json[0]["cards"]) == {"Yoda": 2, "Jawa": 1, "Lobot": 1}
    again = run(*call)
    assert (again.status, "already has an album" in again.err, len(all_saves())) == (2, True, 1)


def test_the_album_suggests_commands_that_work(run):
    _, rival, offer = with_an_offer("Ana Lu")
    shown = run("album", "--history").out
    assert "Found in a packet on 20" in shown
    assert f"{rival.name} offers {offer.take[0]}" in run("swap", "Ana Lu").out
    [accept] = [
        line.split(": holotable ")[1] for line in shown.splitlines() if f"--with {rival.name}" in line
    ]
    assert (run(*shlex.split(accept)).status, album("Ana Lu").cards[offer.take[0]]) == (0, 1)
    refused = run("swap", "Ana Lu", "--with", rival.name, "--give", offer.take[0], "--take", "Dark Vador")
    assert (refused.status, "Play me first" in refused.out) == (1, True)
    audit = run("audit", "--album", "ana lu")
    assert (audit.status, "and 1 swap." in audit.out) == (0, True)


def test_mail_order(run):
    before = with_doubles()
    assert "mail order: holotable order Ana" in run("album").out
    assert re.search(
        r"Leia Organa +30 points.*--variation.*Jawa +5 points", run("order", "ana").out, re.DOTALL
    )
    assert "Missing cards" not in run("order", "ana", "--variation").out
    assert run("order", "Ana", "dark vador", "--variation").status == 0
    for card in before.missing:
        ordered = run("order", "Ana", card)
    assert (ordered.status, "completed the album" in ordered.out) == (0, True)
    [ana] = run("album", "--json").json
    assert (ana["variations"], ana["missing"]) == (["Darth Vader"], [])
    assert "1 of 36 variations\n  Darth Vader" in run("album").out
    assert f"and {1 + len(before.missing)} orders." in run("audit", "--album", "Ana").out


def test_an_order_with_too_few_doubles_exits_with_1_and_spends_nothing(run):
    play_games(1)
    before = album().events
    refused = run("order", "Ana", "Yoda", "--variation")
    assert (refused.status, "costs 30 points" in refused.out, album().events) == (1, True, before)


def test_only_someone_who_mostly_loses_is_advised_to_save_up(run):
    finish(begin_with("pixel"), loser=0)
    finish(begin_with("moustique", names=["Ben"]), loser=1)
    assert (album().wins, album("Ben").wins) == (0, 1)
    assert ["save up" in run("order", name).out for name in ("Ana", "Ben")] == [True, False]


def test_two_people_swap(run):
    finish(begin_with(names=["Ana", "Ben"]))
    give, take = min(album().cards.keys() - album("Ben").cards.keys()), max(album("Ben").cards)
    assert run("swap", "Ana", "--with=ben", "--give", give.upper(), "--take", take).status == 0
    assert give in album("Ben").cards


def test_a_missing_log_is_named_and_fails_only_the_albums_audit(run, home):
    path = play_games(3)[1]
    path.unlink()
    shown = run("album", "Ana", "--json")
    assert (shown.status, shown.json[0]["games"], path.name in shown.err) == (0, 3, True)
    audit = run("audit", "--album", "Ana", "--json")
    assert (audit.status, audit.json[0]["ok"], path.name in audit.json[0]["problems"][0]) == (1, False, True)
    assert [each["ok"] for each in run("audit", home, "--json").json] == [True, True]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("play defi --rival Turbo --plain", "needs --album"),
        ("play defi --album Ana --rival Turbo --players Ana,Ben --plain", "place of --players"),
        ("play defi --album Ana --rival Vader --plain", "Use Moustique, Turbo"),
        ("play defi --album Ana --rival Turbo --rival turbo --plain", "too alike"),
        ("play defi --album Ana --rival Turbo --take-backs --plain", "no take-backs"),
        ("play defi --album ' ' --rival Turbo --plain", "is empty"),
        ("play path --album Ana --rival Turbo --plain", "no cards to collect"),
        ("album Ben", "There are albums for Ana."),
        ("audit --album Ben", '"Ben" has no album'),
        ("audit", "either some saved games"),
        ("audit --album Ana stolen-trick", "either some saved games"),
        ("order Ben", '"Ben" has no album'),
        ("order Ana Yodda", 'Did you mean "Yoda"'),
        ("order Ana Hoth --variation", "only fighters have variations"),
        ("swap Ana --accept", "Use --with"),
        ("swap Ana --with Ben --accept", "is no rival"),
        ("swap Ana --with Nova --accept", "no offer"),
        ("swap Ana --with Nova --give Yodda --take Hoth", 'Did you mean "Yoda"'),
    ],
)
def test_a_wrong_call_names_its_cause_and_changes_nothing(run, call, words):
    play_games(1)
    before = album().events
    result = run(*shlex.split(call))
    assert (result.status, words in result.err, album().events) == (2, True, before), result.err
