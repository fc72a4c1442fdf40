"""What a server needs: scenes as bytes, several languages and games at once, and a free event loop."""

import asyncio
import json
import os
import threading
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from holotable_core import BOTS, new_table
from holotable_core.language.translation import translated
from holotable_play.seat.actions import Action
from holotable_play.seat.seat import Seat
from holotable_replays import audit
from tests.play.seat.sitting import take_defaults, until


def encoded(scene, language):
    """A scene is plain data. Its pack is left out."""

    def plain(value):
        if isinstance(value, str):
            return str.__str__(translated(value, language))
        return [*value] if isinstance(value, range) else value.__name__

    view = msgspec.structs.replace(scene.view, pack=None)
    return msgspec.json.encode(replace(scene, view=view), enc_hook=plain)


async def play_by_wire(seat, language):
    """A front end that has only JSON. It picks at random, and takes one move back."""
    random, story, sent = Random(0), [], []
    while not sent or json.loads(sent[-1])["phase"] != "over":
        sent.append(encoded(await seat.next_scene(), language))
        scene = json.loads(sent[-1])
        story = scene["story"]
        if prompt := scene["prompt"]:
            offered = [index for index, each in enumerate(prompt["options"]) for _ in range(each["most"])]
            action = {
                "type": "pick",
                "prompt": prompt["id"],
                "options": random.sample(offered, prompt["count"]),
            }
            if len(story) > 40 and not any(is_take_back for _, (*_, is_take_back) in story):
                action = {"type": "undo"}
            seat.send(msgspec.convert(action, Action))
    return sent, [text for _, (text, *_) in story]


@pytest.mark.parametrize("game", ["defi", "path"])
async def test_a_whole_game_is_played_through_encoded_scenes_alone(sit, game):
    seat, path = sit(new_table(game, ["Ana", "bot:padawan"], seed="a secret seed"))
    sent, story = await play_by_wire(seat, "en")
    assert (audit(path).ok, audit(path).finished, audit(path).take_backs) == (True, True, 1)
    assert story == [line.text for _, line in seat.scene.story]
    assert not any(b"a secret seed" in each for each in sent)


async def test_a_scene_names_no_card_that_its_seat_has_not_seen(sit):
    seat, _ = sit(new_table("defi", ["Ana", "bot:random"], seed="hoth", options={"cards": 10}))
    table, checked = seat.game.table, 0
    for scene in await take_defaults(seat):
        history = (
            [table.history[n][1] for n in table.in_effect[1 : scene.story[-1].position + 1]]
            if scene.story
            else []
        )
        seen = {getattr(event, "card", "") for event in history if event.seen_by((0,))}
        plain = json.loads(encoded(scene, "en"))
        del plain["view"]["force"]  # It lists every card of the pack.
        named = {
            card for card in table.state.pack.cards if f'"{card}"' in json.dumps(plain, ensure_ascii=False)
        }
        assert named <= seen
        checked += len(named)
    assert checked


async def test_two_games_in_two_languages_run_at_once(sit):
    games = [sit(new_table(game, ["Ana", "bot:random"], seed="hoth")) for game in ("defi", "path") * 2]
    languages, turns = ("en", "fr", "fr", "en"), []
    for number, (seat, _) in enumerate(games):
        seat.send = lambda action, number=number, send=seat.send: (turns.append(number), send(action))
    played = await asyncio.gather(*map(play_by_wire, [seat for seat, _ in games], languages))
    assert set(turns[:20]) == {0, 1, 2, 3}
    for (sent, _), language in zip(played, languages, strict=True):
        text = b"".join(sent).decode()
        assert ("Ana, choose" in text, "Ana, choisis" in text) == (language == "en", language == "fr")
    assert all(audit(path).finished for _, path in games)


@pytest.fixture
def syncs(monkeypatch):
    """Whether each was on the event loop's thread."""
    made = []
    monkeypatch.setattr(
        os, "fsync", lambda _: made.append(threading.current_thread() is threading.main_thread())
    )
    return made


async def test_no_move_is_synced_on_the_event_loop_on_either_side_of_a_network(party, syncs):
    host = party.host("defi", ["Ana", "guest:Ben", "bot:random"])
    syncs.clear()
    guest = party.join(host)
    await asyncio.gather(host.client(), guest.client())
    await asyncio.gather(
        *[take_defaults(Seat(side.session.connections, side.session)) for side in (host, guest)]
    )
    await host.until(lambda: not host.session.owed)
    assert (len(syncs) > 100, any(syncs)) == (True, False)


async def test_bots_think_in_a_few_threads_while_other_games_go_on(sit, monkeypatch):
    thinking, go_on = set(), threading.Event()

    def slow(turn):
        thinking.add(threading.current_thread())
        go_on.wait(30)
        return turn.options[0]

    monkeypatch.setitem(BOTS, "random", slow)
    slow_games = [
        take_defaults(sit(new_table("defi", ["bot:random"] * 2, seed=f"{n}"))[0]) for n in range(10)
    ]
    waiting = asyncio.gather(*slow_games)
    await until(lambda: len(thinking) > 1)
    await take_defaults(sit(new_table("path", ["Ana", "Ben"], seed="hoth"))[0])
    go_on.set()
    await waiting
    assert len(thinking) == 2
    assert threading.main_thread() not in thinking
