"""Hosts who leave, cancel, abandon or lose files, and those who miss the end. Everyone is told the truth."""

import asyncio
import socket
import threading

import pytest

from holotable_play.host.protocol import RefusedError
from holotable_play.network import abandoning
from holotable_play.network.guest_side.journal import Journal
from holotable_play.network.host_side import hosting
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.host_side.room import Room
from holotable_play.network.listening import ListeningSocket
from holotable_play.network.resuming import resume_remote
from holotable_replays import audit
from holotable_saves import FileError, read_log
from holotable_saves.errors import AbandonedError, BusyError, OlderCopyError, RemoteError, SaveError
from holotable_saves.library import saved_games
from holotable_saves.library.remote_files import has_a_room
from tests.games import contents, file_with
from tests.remote import THREE, after, at_a_choice, begun, gone, log_of, play_together


def anas_choice(client):
    return client.public.chooser == 0


async def stopped(side):
    """Raises whatever ends its session."""
    await side.until(lambda: False)


async def told(side, words):
    await side.until(lambda: any(words in news for news in side.news))


def abandon(path):
    return asyncio.to_thread(abandoning.abandon, path)


def entries(*suffixes):
    return [save.path for save in saved_games.all_saves() if save.path.suffix in suffixes]


# Leaving


async def test_a_guest_is_told_that_the_host_has_left_and_plays_on_when_she_is_back(party):
    host, guest = await begun(party)
    await host.stop()
    await guest.until(lambda: not guest.session.is_connected)
    assert guest.news[-1] == "Ana has left; the game is saved."
    await play_together(party.run(resume_remote(host.session.file.path)), guest)
    assert not any("connection" in news for news in guest.news)


async def test_a_cancelled_lobby_is_named_and_the_guests_entry_goes(party):
    host = party.host(players=THREE)
    guest = party.join(host)
    await guest.until(lambda: guest.session.is_connected)
    await host.session.cancel()
    with pytest.raises(RemoteError, match="was cancelled"):
        await stopped(guest)
    assert saved_games.all_saves() == []


async def test_a_guest_stops_waiting_for_a_rematch_when_the_host_leaves(party):
    host, guest = await begun(party, until=lambda client: False)
    await guest.session.rematch()
    await host.stop()
    with pytest.raises(RemoteError, match="Ana has left, so there is no rematch"):
        await stopped(guest)


async def test_a_guest_is_offered_no_rematch_while_the_log_is_still_being_stored(party, monkeypatch):
    is_storing, may_finish, discard = threading.Event(), threading.Event(), Journal.discard

    def slowly(journal):
        is_storing.set()
        may_finish.wait(30)
        discard(journal)

    host, guest = await begun(party)
    monkeypatch.setattr(Journal, "discard", slowly)
    playing = asyncio.create_task(play_together(host, guest))
    assert await asyncio.to_thread(is_storing.wait, 30)
    had_the_log = guest.session.has_log
    may_finish.set()
    await playing
    assert (had_the_log, guest.session.has_log) == (False, True)


async def test_no_rematch_can_be_asked_of_a_host_who_has_left(party):
    host, guest = await begun(party, until=lambda client: False)
    await host.stop()
    await guest.until(lambda: not guest.session.is_connected)
    with pytest.raises(RefusedError, match="Ana has left, so there is no rematch"):
        await guest.session.rematch()


async def test_where_the_gate_never_accepts_as_on_windows_a_closed_game_takes_no_move(
    party, home, monkeypatch
):
    monkeypatch.setattr(ListeningSocket, "accept", socket.socket.accept)
    host, guest = await begun(party, until=lambda client: client.public.chooser == 1)
    (peer,), game = host.session._server.peers, host.session.file
    monkeypatch.setattr(peer, "dismiss_at_once", lambda reason: None)  # Or the guest would hang up itself.
    await host.stop()
    await guest.until(lambda: not guest.session.is_connected)
    files = contents(home / "games")
    with pytest.raises(SaveError, match="has been closed"):
        game.play(game.table.step.options[0])
    assert contents(home / "games") == files


# Abandoning


async def test_the_host_abandons_at_the_table_and_everyone_gets_the_open_log(party):
    host, guest = await begun(party)
    await (watcher := party.join(host, None)).client()
    await host.session.abandon()
    for side in guest, watcher:
        with pytest.raises(AbandonedError, match="Ana has abandoned the game"):
            await stopped(side)
    with pytest.raises(AbandonedError, match="Every guest has been told"):
        await stopped(host)
    (save,) = saved_games.all_saves()
    report = audit(save.path)
    assert (report.ok, report.finished, report.abandoned, save.is_abandoned) == (True, False, True, True)
    assert (saved_games.last_unfinished(), read_log(save.path).is_sealed) == (None, False)


async def test_the_command_tells_a_guest_who_is_waiting(party):
    host, guest = await begun(party)
    await host.stop()
    assert "Every guest has been told" in await abandon(host.session.file.path)
    with pytest.raises(AbandonedError, match="nobody wins"):
        await stopped(guest)


async def test_a_guest_who_was_away_is_told_later(party, monkeypatch):
    monkeypatch.setattr(abandoning, "SHORT_WAIT", 0)
    host, guest = await begun(party)
    await guest.stop()
    await host.stop()
    log = host.session.file.path
    assert "To tell Ben later: holotable resume" in await abandon(log)
    host = party.run(resume_remote(log))
    with pytest.raises(AbandonedError, match="nobody wins"):
        await stopped(party.run(resume_remote(guest.session.file.path)))
    with pytest.raises(AbandonedError, match="Every guest has been told"):
        await stopped(host)
    assert (entries(".guest"), has_a_room(log.stem)) == ([], False)


async def test_abandoning_a_copy_ends_the_real_game_too(party, tmp_path, monkeypatch):
    monkeypatch.setattr(abandoning, "SHORT_WAIT", 0)
    host, guest = await begun(party)
    await guest.stop()
    await host.stop()
    log = host.session.file.path
    await abandon(copy := file_with(tmp_path / "copy.jsonl", log.read_bytes()))
    assert audit(log).abandoned is audit(copy).abandoned is True


# Lost files


async def restored_from_a_backup(party, until):
    host, guest = await begun(party, until=anas_choice)
    log, asked = host.session.file.path, host.session.file.table.step.options
    backup, n = log.read_bytes(), len(host.session.file.table.history)
    await play_together(host, guest, until=until(n))
    await guest.stop()
    await host.stop()
    newer, other = log.read_bytes(), next(each for each in asked if each != read_log(log).records[n].event)
    return file_with(log, backup), guest.session.file.path, newer, other


async def test_both_sides_hear_of_an_older_copy_and_the_newer_one_still_plays_on(party):
    log, journal, newer, _ = await restored_from_a_backup(party, lambda n: after(n + 15))
    host = party.run(resume_remote(log))
    with pytest.raises(OlderCopyError, match=f"has an older copy.*holotable abandon {journal.stem}"):
        await stopped(party.run(resume_remote(journal)))
    await told(
        host,
        f"put back the newer one, or end the game for good: holotable abandon {log.stem}",
    )
    assert "older than that of Ben" in host.session.delay()
    await host.stop()
    await play_together(party.run(resume_remote(file_with(log, newer))), party.run(resume_remote(journal)))
    assert audit(log).finished


async def test_a_restored_host_who_has_chosen_differently_since_is_not_called_a_cheat(party):
    log, journal, _, other = await restored_from_a_backup(party, lambda n: after(n))
    host = party.run(resume_remote(log))
    host.session.file.play(other)
    with pytest.raises(OlderCopyError):
        await stopped(party.run(resume_remote(journal)))
    await told(host, "older copy")


async def test_either_side_can_abandon_after_a_restore(party):
    log, journal, _, _ = await restored_from_a_backup(party, lambda n: after(n + 15))
    kept = journal.read_bytes()
    assert "You have left this game" in await abandon(journal)
    assert entries(".guest") == []
    guest = party.run(resume_remote(file_with(journal, kept)))
    assert "Every guest has been told" in await abandon(log)
    with pytest.raises(AbandonedError, match="Your copy of it is in the bin"):
        await stopped(guest)
    assert entries(".guest") == []


async def test_a_host_restored_to_its_lobby_costs_the_guest_nothing(party, home):
    host = party.host()
    (room,) = entries(".host")
    lobby = room.read_bytes()
    await play_together(host, guest := party.join(host), until=at_a_choice)
    await guest.stop()
    await host.stop()
    host.session.file.path.unlink()
    host = party.run(resume_remote(file_with(room, lobby)))
    with pytest.raises(OlderCopyError):
        await stopped(party.run(resume_remote(guest.session.file.path)))
    await told(host, "older copy")
    assert entries(".guest") == [guest.session.file.path]


async def test_a_missing_log_is_named_and_nothing_else_changes(party, home):
    host, guest = await begun(party)
    await guest.stop()
    await host.stop()
    (log := host.session.file.path).unlink()
    (room,), files = entries(".host"), contents(home)
    with pytest.raises(FileError, match=f"{log.name}: The log of this game is missing"):
        resume_remote(room)
    assert contents(home) == files


@pytest.mark.parametrize("has_begun", [False, True], ids=["lobby", "missing log"])
async def test_abandoning_a_game_with_no_log_tells_the_guest_and_their_entry_goes(party, has_begun):
    host = party.host(players=("Ana", "guest:Ben") if has_begun else THREE)
    guest = party.join(host)
    await guest.until(lambda: guest.session.connections if has_begun else guest.session.is_connected)
    await host.stop()
    if has_begun:
        host.session.file.path.unlink()
    cancelling = asyncio.create_task(abandoning._cancel(Room.read(*entries(".host")), Hosting.run))
    with pytest.raises(RemoteError, match="has abandoned" if has_begun else "was cancelled"):
        await stopped(guest)
    cancelling.cancel()
    await asyncio.gather(cancelling, return_exceptions=True)
    assert saved_games.all_saves() == []


async def test_a_game_that_is_open_in_another_window_is_not_abandoned(party):
    guest = party.join(party.host(players=THREE))
    await guest.until(lambda: guest.session.is_connected)
    before = entries(".host", ".guest")
    with pytest.raises(RemoteError, match="using port"):
        await abandon(*entries(".host"))
    with pytest.raises(BusyError, match="another window"):
        await abandon(*entries(".guest"))
    assert entries(".host", ".guest") == before


async def test_a_host_killed_as_the_game_begins_goes_on(party, monkeypatch):
    def killed(*arguments, **named):
        raise SaveError

    host = party.host()
    with monkeypatch.context() as patch:
        patch.setattr(hosting.OpenGame, "begin", killed)
        guest = party.join(host)
        with pytest.raises(SaveError):
            await stopped(host)
    await play_together(party.run(resume_remote(*entries(".host"))), guest)
    assert guest.session.has_log


# Missing the end


async def finished_without_the_guest(party):
    host, guest = await begun(party)
    await gone(guest, host)
    await host.session.give_to_a_bot(1, "random")
    await host.play()
    return host, guest.session.file.path, log_of(host)


async def test_a_guest_who_lost_their_seat_gets_the_old_log_and_then_the_rematch(party):
    host, _, log = await finished_without_the_guest(party)
    await host.session.rematch()
    await play_together(host, late := party.join(host))
    assert f"the host has started a rematch. To watch it: holotable replay {log.path.stem}" in late.news[0]
    assert log_of(late).fingerprint == log_of(host).fingerprint != log.fingerprint
    assert (has_a_room(log.started.id), audit(log_of(late).path).guests_replaced) == (False, ())


async def test_a_guest_who_missed_the_end_gets_that_log_after_a_cancelled_rematch(party):
    host, journal, log = await finished_without_the_guest(party)
    await host.session.rematch()
    await host.session.cancel()
    await host.stop()
    host = party.run(resume_remote(log.path))
    await (late := party.run(resume_remote(journal))).play()
    assert log_of(late).fingerprint == log.fingerprint
    await host.until(lambda: not has_a_room(log.started.id))
    assert "Your seat has gone to a bot. You can watch the rest." in late.news[0]


@pytest.mark.parametrize("host_is_there", [True, False])
async def test_the_save_of_a_spectator_who_missed_the_end_is_finished_or_removed(party, host_is_there):
    host, guest = await begun(party)
    await (watcher := party.join(host, None)).client()
    await watcher.stop()
    await play_together(host, guest)
    if host_is_there:
        await party.run(resume_remote(watcher.session.file.path)).play()
    else:
        await host.stop()
        with pytest.raises(RemoteError, match="is now in the bin"):
            await stopped(party.run(resume_remote(watcher.session.file.path)))
    assert entries(".guest") == []
