"""Whatever happens to an album's files, it opens, names the file, and rerolls nothing."""

import errno
import gc
import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from holotable_core import Table
from holotable_core.albums.album import AlbumError
from holotable_core.albums.swaps import Swap
from holotable_play.host.open_game import OpenGame
from holotable_replays.auditing.albums import audit_album
from holotable_saves import Log
from holotable_saves.albums import changes
from holotable_saves.albums.opening import StoredAlbum
from holotable_saves.albums.stored import Albums
from holotable_saves.errors import FileError, SaveError
from tests.albums import PACK, album, begin_with, finish, play_games, stored, with_an_offer
from tests.games import contents, file_with, play, records_of, refusing, rehashed, spelled, tampered


def state(name="Ana"):
    each = album(name)
    return each.cards, each.games, each.wins, {key: rival.cards for key, rival in each.rivals.items()}


def problems(name="Ana"):
    return " ".join(stored(name).problems())


def audited(name="Ana"):
    albums = Albums()
    return audit_album(albums.get(name, PACK), albums)


def swapped_between(one="Ana", other="Ben"):
    ours, theirs = album(one), album(other)
    swap = Swap((min(ours.cards),), (max(theirs.cards),))
    changes.swap_with_friend(ours, theirs, swap)
    return swap


def test_a_kill_before_the_album_is_written_gives_the_same_packet():
    play_games(2)
    open_game = begin_with("turbo")
    path = stored().file.path
    before = path.read_bytes()
    finish(open_game)
    after = path.read_bytes()
    file_with(path, before)
    assert not problems()
    changes.open_albums()
    assert path.read_bytes() == after != before


def test_a_kill_between_the_log_and_the_album_loses_nothing(home):
    open_game = begin_with("turbo")
    open_game.close()
    before = album().events
    shutil.rmtree(home / "albums")
    assert (album().events, problems()) == (before, "")
    finish(OpenGame.resume(open_game.path))
    assert audited().ok


def test_an_album_that_cannot_be_written_says_so_and_catches_up(monkeypatch):
    open_game = begin_with("turbo")
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.replace", refusing(errno.ENOSPC))
        finish(open_game)
    assert "catch up" in open_game.take_notices()
    assert (album().games, len(album().unopened), audited().ok) == (1, 1, True)


def test_a_first_game_on_a_full_disk_says_so_passes_the_audit_and_mends_itself(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.replace", refusing(errno.ENOSPC))
        finish(open_game := begin_with("turbo"))
    assert "Free some space. The album will catch up" in open_game.take_notices()
    assert (album().games, audited().ok, stored().file.path.exists()) == (1, True, False)
    changes.open_albums()
    assert (problems(), stored().is_saved, len(album().unopened)) == ("", True, 1)


def test_a_lost_file_that_had_a_swap_is_never_replaced_just_by_looking():
    assert changes.swap_with_rival(*with_an_offer()).accepted
    play_games(1, swapping=False)
    (path := stored().file.path).unlink()
    changes.open_albums()
    assert (path.exists(), audited().ok) == (False, False)


def test_seeing_a_packet_changes_no_card():
    play_games(1)
    before = state()
    changes.see_news(album())
    assert (state(), album().has_news, audited().ok) == (before, False, True)


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), tampered, lambda path: file_with(path, "")])
def test_a_missing_or_damaged_log_is_named_and_still_counts(harm):
    logs = {path: path.read_bytes() for path in play_games(3)}
    before = state()
    for path, whole in logs.items():
        harm(path)
        assert (state(), path.name in problems(), audited().ok) == (before, True, False)
        file_with(path, whole)
    harm(path)
    play_games(1)
    assert album().games == 4


def test_an_older_copy_of_a_log_cannot_undo_a_loss():
    open_game = play(begin_with("pixel"), 14)
    older = open_game.path.read_bytes()
    path = finish(open_game, loser=0)
    before = state()
    finish(OpenGame.resume(file_with(path, older)), loser=1)
    assert (state(), album().wins, path.name in problems()) == (before, 0, True)


def test_a_game_that_was_moved_away_never_counts_again(tmp_path):
    play_games(1)
    open_game = play(begin_with("pixel"), 14)
    open_game.close()
    away = open_game.path.rename(tmp_path / "away")
    play_games(1)
    before = state()
    finish(OpenGame.resume(away.rename(open_game.path)))
    assert (state(), ["went on without it" in each for each in audited().problems]) == (before, [True])


def test_any_one_damaged_line_is_named_and_mended():
    ana, rival, offer = with_an_offer()
    changes.swap_with_rival(ana, rival, offer)
    finish(begin_with(rival.key))
    before, path = state(), stored().file.path
    lines = path.read_bytes().splitlines(keepends=True)
    kinds = {json.loads(line)["event"]["type"]: number for number, line in enumerate(lines)}
    assert len(kinds) == 6
    for number in kinds.values():
        line = lines[number]
        for harmed in (b"", line[:40] + b"\n", line.replace(b'"hash":"', b'"hash":"0'), line * 2):
            file_with(path, b"".join([*lines[:number], harmed, *lines[number + 1 :]]))
            assert path.name in problems(), (number, harmed)
            assert state() == before, (number, harmed)


def test_a_damaged_file_is_left_alone_until_the_next_game_and_then_kept(home):
    play_games(2)
    path = stored().file.path
    file_with(path, damaged := path.read_bytes().replace(b"packet_drawn", b"packet_drown", 1))
    files = contents(home / "albums")
    changes.open_albums()
    assert contents(home / "albums") == files
    play_games(1)
    assert (path.with_suffix(".damaged").read_bytes(), problems(), audited().ok) == (damaged, "", True)


def test_a_lost_file_or_ending_is_named_and_gives_the_same_packets():
    play_games(3, swapping=False)
    before, path = state(), stored().file.path
    lines = path.read_bytes().splitlines(keepends=True)
    for keep in 0, 3, 9, 11, -2:
        file_with(path, b"".join(lines[:keep])) if keep else path.unlink()
        assert (state(), path.name in problems()) == (before, True), keep
        # Where only whole games are lacking, their logs have it all.
        assert audited().ok == (keep in (0, 11))


def test_a_lost_file_gives_the_same_packets_for_games_that_1_0_could_have_written(monkeypatch):
    def in_format_1(game, started, *rest, begin=OpenGame.begin):
        options = {key: value for key, value in started.options.items() if key != "smallest"}
        return begin(game, replace(started, format=1, options=options), *rest)

    monkeypatch.setattr(OpenGame, "begin", in_format_1)
    for seed in "abc":
        finish(begin_with(names=["Ana", "Ben"], seed=seed, hints=True))
    before, path = state(), stored().file.path
    assert stored().logs.get(album().events[-1].game).is_from_1_0
    path.unlink()
    assert (state(), audited().ok) == (before, True)


def test_an_album_opens_with_no_logs_at_all(home):
    play_games(3)
    before, path = state(), stored().file.path
    shutil.rmtree(home / "games")
    assert state() == before
    file_with(path, path.read_bytes() + b"junk\n")
    assert (state(), len([*stored().problems()])) == (before, 4)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: "\n".join(json.dumps(json.loads(line)) for line in text.splitlines()).encode(),
    ],
)
def test_another_encoding_or_formatting_is_no_damage(save):
    paths = play_games(2, "Zoé")
    before = state("Zoé")
    for path in stored("Zoé").file.path, *paths:
        file_with(path, save(path.read_text("utf-8")))
    assert (state("Zoé"), audited("Zoé").ok) == (before, True)


def test_a_later_format_is_refused_and_never_replaced():
    play_games(1)
    path = stored().file.path
    file_with(path, path.read_bytes().replace(b'"format":1', b'"format":2', 1))
    assert "Line 1 was changed" in problems()
    file_with(path, later := rehashed(records_of(path.read_bytes())))
    with pytest.raises(FileError, match="later format 2"):
        begin_with("turbo")
    assert (list(changes.open_albums()), path.read_bytes()) == ([], later)


def test_stray_files_are_named_and_litter_is_not(home):
    play_games(1)
    path = stored().file.path
    shutil.copy(path, path.with_stem("copy"))
    file_with(path.with_stem("._litter"), "\0")
    file_with(path.with_stem("junk"), "hello")
    assert ([each.split(":")[0] for each in Albums().problems], len(list(Albums()))) == (
        ["albums/copy.album", "albums/junk.album"],
        1,
    )


def test_no_name_leads_out_of_the_folder(home):
    for name in "../../x", "CON", "李小龍":
        play_games(1, name)
    assert len(list((home / "albums").iterdir())) == len(list(Albums())) == 3


def test_no_forged_record_causes_a_traceback():
    play_games(2, "Ben")
    with_an_offer()
    swapped_between()
    path = stored().file.path
    original = path.read_bytes()

    @settings(max_examples=25)
    @given(st.data())
    def forge(data):
        records = records_of(original)
        event = data.draw(st.sampled_from(records))["event"]
        values = [None, 7, -1, "turbo", "Yoda", "0" * 16, [], ["Nobody"], [[]], event["type"]]
        event[data.draw(st.sampled_from(sorted(event)))] = data.draw(st.sampled_from(values))
        file_with(path, rehashed(records))
        albums = Albums()
        assert [audit_album(each, albums).verdict for each in albums]

    forge()


# Between people


@pytest.fixture
def friends():
    finish(begin_with(names=["Ana", "Ben"]))


def test_two_people_swap(friends):
    ana, ben = album().cards, album("Ben").cards
    (given_,), (taken,) = swapped_between()
    assert (album().cards[given_], album("Ben").cards[taken]) == (ana[given_] - 1, ben[taken] - 1)
    assert album().cards + album("Ben").cards == ana + ben
    finish(begin_with(names=["Ben", "Ana"]))
    assert (audited().ok, audited("Ben").swaps) == (True, 1)


def test_a_swap_that_reached_one_file_counts_for_both(friends, monkeypatch):
    before, save = album().cards + album("Ben").cards, StoredAlbum.save

    def only_anas(self):
        if self.album.name != "Ana":
            raise SaveError
        save(self)

    with monkeypatch.context() as patch:
        patch.setattr(StoredAlbum, "save", only_anas)
        swap = swapped_between()
    assert album("Ben").history[swap.give[0]][-1].way == "got"
    assert (album().cards + album("Ben").cards, audited().ok, audited("Ben").ok) == (before, True, True)


def test_a_lost_file_gets_its_swaps_back_from_friends_in_an_order_that_works(friends):
    play_games(1, "Zed")
    card = min(album("Zed").cards.keys() - album().cards.keys())
    changes.swap_with_friend(album(), album("Zed"), Swap((min(album().cards),), (card,)))
    changes.swap_with_friend(album(), album("Ben"), Swap((card,), (max(album("Ben").cards),)))
    before = state()
    stored().file.path.unlink()
    assert (state(), audited("Ben").ok) == (before, True)


def test_a_swap_is_checked_against_the_albums_on_disk(friends):
    ana, ben = album(), album("Ben")
    begin_with("turbo", names=["Ben"]).close()
    with pytest.raises(AlbumError, match="Ben's cards are at stake"):
        changes.swap_with_friend(ana, ben, Swap((min(ana.cards),), (min(ben.cards),)))


# Forgeries with valid hashes


def of_type(records, kind):
    return [each["event"] for each in records if each["event"]["type"] == kind][-1]


FORGERIES = [
    ("packet_drawn", {"cards": ["Yoda"]}, "seed doesn't give"),
    ("rival_dealt", {"cards": ["Jawa"] * 4}, "seed doesn't give"),
    ("album_started", {"seed": "lucky"}, "seed doesn't follow"),
    ("game_ended", {"captures": []}, "not what the logs"),
    ("game_ended", {"earns_packets": False}, "not what the logs"),
    ("swapped", {"gave": ["Yoda"] * 6}, "rules don't allow"),
    ("swapped", {"partner": {"name": "Nobody"}}, "not in their album"),
]


def test_the_audit_finds_a_forged_record():
    assert changes.swap_with_rival(*with_an_offer()).accepted
    assert audited().ok
    original = (path := stored().file.path).read_bytes()
    for kind, change, words in FORGERIES:
        of_type(records := records_of(original), kind).update(change)
        file_with(path, rehashed(records))
        assert (problems(), words in " ".join(audited().problems)) == ("", True), (kind, change)


@pytest.mark.parametrize(
    ("lost", "words"), [(0, "first record doesn't start"), (7, "Record 7 doesn't follow")]
)
def test_a_record_out_of_place_is_named_and_mended(lost, words):
    play_games(1, swapping=False)
    before, records = state(), records_of((path := stored().file.path).read_bytes())
    file_with(path, rehashed(records[:lost] + records[lost + 1 :]))
    assert (state(), words in problems()) == (before, True)


def test_an_audit_keeps_no_whole_log():
    def logs_in_memory():
        gc.collect()
        return sum(isinstance(each, Log | Table) for each in gc.get_objects())

    play_games(2)
    before, albums = logs_in_memory(), Albums()
    assert audit_album(albums.get("Ana", PACK), albums).ok
    assert logs_in_memory() <= before


def test_the_audit_finds_cards_that_were_slipped_into_a_game(home):
    play_games(1)
    begin_with("turbo").close()
    records = records_of((path := stored().open_log).read_bytes())
    records[0]["event"]["players"][0]["collection"].append("Yoda")
    file_with(path, rehashed(records))
    assert not audited().ok
    shutil.rmtree(home / "albums")
    stored().save()
    assert "other cards than the album had" in " ".join(audited().problems)


def test_an_edit_without_new_hashes_gains_nothing():
    play_games(1)
    before, records = state(), records_of((path := stored().file.path).read_bytes())
    of_type(records, "packet_drawn")["cards"] = ["Yoda"] * 3
    file_with(path, spelled(records))
    assert (state(), f"Line {len(records)} " in problems()) == (before, True)
