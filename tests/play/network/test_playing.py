"""Honest hosts and guests: whole games, comings and goings, and what each side keeps."""

import asyncio
import errno
import shutil
import stat

import pytest

from holotable_core.engine.events import HandedOver, LinksReleased
from holotable_play.host.protocol import HandOver, RefusedError, TakeBack
from holotable_play.network.guest_side.joining import Joining
from holotable_play.network.host_side import hosting
from holotable_play.network.resuming import resume_remote
from holotable_play.words.people import checked
from holotable_replays import audit
from holotable_saves import FileError, read_log
from holotable_saves.errors import RemoteError
from holotable_saves.library import saved_games
from tests.games import refusing
from tests.remote import ANYWHERE_LOCAL, THREE, after, at_a_choice, begun, gone, log_of, play_together


@pytest.mark.parametrize("game", ["defi", "path"])
async def test_everyone_ends_with_the_same_log_and_it_passes_the_audit(party, home, game):
    host = party.host(game, (*THREE, "bot:random"))
    sides = [host, party.join(host, 1), party.join(host, 2), party.join(host, None)]
    await play_together(*sides)
    await host.session.deliver_the_log()
    assert len({log_of(side).clean() for side in sides}) == 1
    report = audit(log_of(host).path)
    assert (report.ok, report.dice, report.hints, report.guests) == (True, "shared", False, ("Ben", "Cy"))
    assert report.shared_draws == report.draws > 0
    assert [side.rings > 0 for side in sides] == [True, True, True, False]
    assert [(each.suffix, each.stat().st_size) for each in (home / "remote").iterdir()] == [
        (".played", 0)
    ] * 3


async def test_the_game_starts_only_when_all_have_arrived_and_they_can_chat_meanwhile(party):
    host = party.host(players=THREE)
    ben, watcher = party.join(host), party.join(host, None)
    await ben.until(lambda: ben.session.attendance.spectators)
    await watcher.until(lambda: watcher.session.is_connected)
    assert ben.session.delay() == host.session.delay() == "Waiting for Cy to arrive."
    ben.session.say(" [b]\x1b[2J hi ")
    await watcher.until(lambda: watcher.chat)
    watcher.session.say("hello")
    await ben.until(lambda: len(ben.chat) == 2)
    assert ben.chat == host.chat == [("Ben", "[b]\\x1b[2J hi"), ("A spectator", "hello")]
    with pytest.raises(RefusedError, match="200 characters"):
        ben.session.say("x" * 201)
    assert not host.session.connections
    await play_together(host, ben, party.join(host, 2))
    assert b"hello" not in log_of(host).clean()


async def test_keys_are_for_their_owner_alone_and_stay_out_of_the_log(party, home):
    host, _ = await begun(party)
    files = list((home / "remote").iterdir())
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3
    log = host.session.file.path.read_text()
    assert not any(each.token in log for each in host.session.invitations.values())
    with pytest.raises(FileError, match="no log of it yet"):
        read_log(next(file for file in files if file.suffix == ".guest"))


async def test_there_are_no_take_backs_or_hints(party):
    for side in await begun(party):
        client = await side.client()
        assert not client.public.info.hints
        with pytest.raises(RefusedError, match="Take-backs are off"):
            await client[client.seats[0]].connection.send(TakeBack(client.public.n))


@pytest.mark.parametrize("game", ["defi", "path"])
async def test_either_side_can_stop_and_resume_again_and_again(party, game):
    host, guest = await begun(party, game)
    invitations = host.session.invitations
    for records in (24, 30, 36):
        await host.stop()
        await guest.until(lambda guest=guest: not guest.session.is_connected)
        assert guest.session.delay() == "Waiting for Ana, the host, to come back."
        host = party.run(resume_remote(host.session.file.path))
        await guest.stop()
        guest = party.run(resume_remote(guest.session.file.path))
        assert host.session.invitations == invitations
        await play_together(host, guest, until=after(records))
    await play_together(host, guest)
    assert log_of(guest).fingerprint == log_of(host).fingerprint


async def test_a_move_made_while_the_host_is_away_is_sent_when_it_is_back(party):
    host, guest = await begun(party, until=lambda client: client.public.chooser == 1)
    await host.stop()
    await guest.until(lambda: not guest.session.is_connected)
    playing = asyncio.create_task(guest.play())
    await asyncio.sleep(0.01)
    await party.run(resume_remote(host.session.file.path)).play()
    await playing
    assert guest.session.has_log


async def test_a_host_that_has_moved_is_joined_with_the_same_code(party):
    host, guest = await begun(party)
    await guest.stop()
    await host.stop()
    host = party.run(resume_remote(host.session.file.path, ANYWHERE_LOCAL))
    assert host.session.invitations[1][1:] == guest.session.invitation[1:]
    moved = party.join(host)
    await moved.client()
    await moved.stop()
    await play_together(host, party.run(resume_remote(guest.session.file.path)))
    assert audit(log_of(host).path).finished


async def test_a_lobby_is_a_saved_game_and_resuming_it_makes_a_new_seed_and_new_chains(party):
    host = party.host(players=THREE)
    ben = party.join(host)
    await ben.until(lambda: ben.session.is_connected)
    before = ben.session.file.head
    await host.stop()
    (room,) = [save for save in saved_games.all_saves() if save.id == host.session.save_name]
    assert (room.title, room.game, room.finished, room.problem) == ("Ana vs Ben vs Cy", "defi", False, None)
    host = party.run(resume_remote(room.path))
    await play_together(host, ben, party.join(host, 2), until=at_a_choice)
    assert ben.session.file.head.commitment != before.commitment
    assert ben.session.file.head.secret != before.secret
    assert not any("started again" in news for news in ben.news)


async def test_the_newer_connection_wins_and_the_older_is_told(party):
    host, older = await begun(party)
    newer = party.join(host)
    with pytest.raises(RemoteError, match="another window"):
        await older.until(lambda: False)
    await play_together(host, newer)
    assert newer.session.has_log


@pytest.mark.parametrize("players", [("Ana", "guest:Ben"), THREE], ids=["playing", "lobby"])
async def test_someone_with_the_code_but_not_the_chain_is_turned_away(party, monkeypatch, tmp_path, players):
    host = party.host(players=players)
    ben = party.join(host)
    await ben.until(lambda: ben.session.is_connected if players == THREE else ben.session.asked is not None)
    monkeypatch.setenv("HOLOTABLE_HOME", str(tmp_path / "thief"))
    with pytest.raises(RemoteError, match="from another machine"):
        await party.join(host).until(lambda: False)
    assert ben.session.is_connected
    assert not saved_games.all_saves()


async def test_an_older_copy_of_a_guests_file_goes_on_with_a_warning(party, tmp_path):
    host, guest = await begun(party)
    path = guest.session.file.path
    shutil.copy(path, tmp_path / "copy")
    await play_together(host, guest, until=lambda client: client.public.view.tricks)
    await guest.stop()
    shutil.copy(tmp_path / "copy", path)
    await play_together(host, guest := party.run(resume_remote(path)))
    assert "was not made on this machine" in guest.session.file.take_notices()


async def test_a_guests_file_with_a_torn_line_or_none_at_all_loses_nothing(party):
    host, guest = await begun(party)
    await guest.stop()
    with (path := guest.session.file.path).open("ab") as file:
        file.write(b'\n{"type":"hea')
    guest = party.run(resume_remote(path))
    await guest.client()
    path.unlink()
    await play_together(host, guest, until=lambda client: client.public.view.tricks)
    assert "had been deleted" in guest.session.file.take_notices()
    await guest.stop()
    await play_together(host, party.run(resume_remote(path)))
    assert host.session.has_log


async def test_the_host_can_give_only_an_absent_guests_seat_to_a_bot(party):
    host, ben, cy = await begun(party, "path", THREE)
    with pytest.raises(RefusedError, match="absent"):
        await host.session.give_to_a_bot(2, "random")
    await gone(cy, host)
    playing = asyncio.gather(host.play(), ben.play())
    await ben.until(lambda: ben.session.delay() == "Waiting for Cy to come back.")
    await host.session.give_to_a_bot(2, "random")
    await playing
    await host.session.deliver_the_log()
    assert "Cy's seat has gone to a bot. A dishonest host could" in " ".join(ben.news)
    assert "a bot replaced Cy" in checked(ben.session)
    report = audit(log_of(host).path)
    assert (report.ok, report.guests_replaced, report.shared_draws) == (True, ("Cy",), report.draws)
    assert saved_games.last_unfinished().path in (host.session.file.path, cy.session.file.path)
    await host.stop()
    party.run(resume_remote(host.session.file.path))
    cy = party.run(resume_remote(cy.session.file.path))
    await cy.play()
    assert log_of(cy).fingerprint == report.fingerprint


async def test_a_guest_who_keeps_everyone_waiting_comes_to_count_as_absent(party, monkeypatch):
    host, guest = await begun(party, until=lambda client: client.public.chooser == 1)
    assert host.session.absent_guests() == []
    monkeypatch.setattr(hosting, "PATIENCE", 0)
    assert host.session.absent_guests() == [1]
    monkeypatch.setattr("holotable_play.network.guest_side.game_copy.PATIENCE", 0)
    await host.session.give_to_a_bot(1, "random")
    await guest.until(lambda: any("Your seat has gone to a bot" in news for news in guest.news))


async def test_a_link_that_has_reached_the_host_is_used_even_if_its_guest_then_leaves(party):
    host = party.host("path", THREE)
    cy = party.join(host, 2)
    await cy.until(lambda: cy.session.is_connected)
    cy.session._outgoing.put_nowait = lambda message: None  # So the first draw waits for Cy's link.
    ben = party.join(host, 1)
    await (await ben.client())[1].connection.send(HandOver(0, "random"))
    await host.until(lambda: host.session.attendance.seats[1] == "bot")
    await gone(cy, host)
    await host.session.give_to_a_bot(2, "random")
    await play_together(host, ben, cy := party.run(resume_remote(cy.session.file.path)))
    assert not ben.session.file.take_notices()
    assert "after record 0 was never used" in cy.session.file.take_notices()
    report = audit(log_of(host).path)
    assert report.shared_draws == 3
    assert f"the host could foresee the last {report.draws - 3} draws" in str(report.facts())


async def test_in_the_lobby_a_bot_can_take_any_guests_place_but_the_last(party):
    host = party.host(players=THREE)
    cy = host.session.invitations[2]
    await host.session.give_to_a_bot(2, "random")
    assert host.session.absent_guests() == []
    with pytest.raises(RemoteError, match="gone to a bot"):
        await party.run(Joining(cy)).until(lambda: False)
    await play_together(host, party.join(host))
    assert not any(isinstance(record.event, HandedOver) for record in log_of(host).records)


async def test_a_rematch_needs_no_new_invitation_and_has_new_dice(party):
    host, guest = await begun(party, until=lambda client: False)
    first = log_of(guest).started
    await guest.session.rematch()
    while "Ben would like a rematch." not in host.news:
        await asyncio.sleep(0.005)
    await host.session.rematch()
    await play_together(host, guest)
    second = log_of(guest).started
    assert second == log_of(host).started
    assert (second.seed, second.players[1].chain) != (first.seed, first.players[1].chain)
    assert second.id != first.id


async def test_a_full_disk_at_the_host_holds_the_game_up_and_loses_nothing(party, monkeypatch):
    monkeypatch.setattr("holotable_play.network.host_side.relay._TRY_SAVING_AGAIN", 0.01)
    host = party.host("path", ("guest:Ben", "bot:random"))
    guest = party.join(host, 0)
    await guest.play(until=after(20))
    with monkeypatch.context() as patch:
        patch.setattr("holotable_saves.files.locked_file.sync", refusing(errno.ENOSPC))
        playing = asyncio.create_task(guest.play())
        while not any("Free some space" in news for news in host.news):
            await asyncio.sleep(0.005)
    await playing
    assert any(isinstance(record.event, LinksReleased) for record in log_of(guest).records[30:])


@pytest.mark.parametrize("suffix", [".host", ".guest"])
async def test_damaged_keys_are_named_and_left_as_they_are(party, home, suffix):
    host, guest = await begun(party)
    await guest.stop()
    await host.stop()
    (path,) = (home / "remote").glob(f"*{suffix}")
    save, whole = path if suffix == ".guest" else host.session.file.path, path.read_bytes()
    for damaged in (b"", whole[:90], whole.replace(b'"127.0.0.1"', b"7"), b"\xff" * 50):
        path.write_bytes(damaged)
        with pytest.raises(FileError, match="are damaged"):
            resume_remote(save)
        assert path.read_bytes() == damaged
    path.write_bytes(whole.replace(b'"remote_format":2', b'"remote_format":3'))
    with pytest.raises(FileError, match="Upgrade"):
        resume_remote(save)
