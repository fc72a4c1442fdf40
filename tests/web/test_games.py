"""Both games in full, with every option and anyone's own pack, on pages that are bare WebSockets."""

import asyncio
import json
import re
from importlib.resources import files
from itertools import combinations
from math import dist
from random import Random

import pytest
from msgspec.structs import replace

from holotable_core.defi import DEFI
from holotable_core.games import GAMES
from holotable_core.path import PATH
from holotable_core.path.board import Board, Lane, Stage
from holotable_core.path.short_pack import short_pack
from holotable_play.frame import past_frame
from holotable_replays.auditing.report import audit
from holotable_replays.playback.timeline import Timeline
from holotable_tui.table.pacer import TEMPOS
from holotable_web.page import Page
from holotable_web.road import Road
from holotable_web.sitting import Sitting
from tests.web.test_seats import TWO, seated

MARKUP = "<i x=\"'>&"


def other_options(game):
    return {
        each.key: [value for value in each.values if value != each.default][:2][-1] for each in game.options
    }


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("are_usual", [True, False])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_whole_game_and_its_replay(party, wire, tmp_path, game, are_usual, language):
    options, pack = {} if are_usual else other_options(game), short_pack() if game is PATH else None
    host = party.host(game.name, [*TWO, "bot:random"], options=options, pack=pack)
    pages = [await (await wire(host.session.link, languages=[language])).take(seat) for seat in (0, 1)]
    await asyncio.gather(*[page.play(random=Random(seat)) for seat, page in enumerate(pages)])
    ana, whole_story = pages[0], pages[0].story[:]
    assert {"en": "Audit passed", "fr": "Audit réussi"}[language] in ana.text("stage")
    assert not ana.notices

    async def step(**where):
        before = ana.parts["dock"]
        await ana.send("replay", **where)
        await ana.until(lambda: ana.parts["dock"] != before)
        return ana.text("players", "stage", "dock"), len(ana.story)

    first, second = await step(position=20), await step(by=1)
    assert (await step(by=-1), second[1] > first[1], ana.state) == (first, True, "over")
    await step(position=10**6)
    await step()
    assert ana.story == whole_story
    await ana.send("download")
    await ana.until(lambda: ana.file)
    (path := tmp_path / ana.file[0]).write_text(ana.file[1], encoding="utf-8")
    assert (path.read_bytes(), audit(path).ok) == (host.session.file.path.read_bytes(), True)


async def test_the_fall_and_the_duel_are_drawn(party, wire):
    host = party.host("path", [*TWO, "bot:random", "bot:random"])
    await seated(host, wire)
    await host.until(lambda: host.session.connections)
    page = Page(host.session, window := host.session.browsers.windows[0], "en")
    page.sitting, drawn = Sitting(host.session, window, 0, True, lambda: None), ""
    for name in ("dark-side", "close-duel"):
        timeline = Timeline.open(files("holotable_replays.examples") / f"{name}.jsonl")
        for position in range(timeline.end + 1):
            page.sitting.frame = past_frame(timeline, position, ())
            drawn += page.changes().parts.get("stage", "")
    assert all(text in drawn for text in ("is now a Sith.", "Round 1", "Jedi ✓", 'class="arena"'))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_names_chat_and_a_packs_texts_stay_text(party, wire, game):
    if game is DEFI:
        planets = {name: f"{MARKUP}{name}" for name in game.pack.planets}
        fighters = [
            replace(each, name=f"{MARKUP}{each.name}", force={planets[k]: v for k, v in each.force.items()})
            for each in game.pack.fighters
        ]
        pack = replace(game.pack, name=MARKUP, planets=tuple(planets.values()), fighters=tuple(fighters))
    else:
        pack = short_pack()
        stages = [Stage(tuple(replace(k, name=MARKUP + k.name) for k in each.lanes)) for each in pack.stages]
        lessons = [replace(each, title=MARKUP + each.title[:20], story=MARKUP) for each in pack.lessons]
        pack = replace(pack, name=MARKUP, stages=tuple(stages), lessons=tuple(lessons))
    host = party.host(game.name, [f"browser:{MARKUP}", "bot:random"], pack=pack)
    (page,) = await seated(host, wire)
    await page.send("say", text=MARKUP)
    await page.play()
    for panel in ("scores", "cards", "chat"):
        await page.send("show", panel=panel)
        await page.until(lambda panel=panel: f'"panel":"{panel}"' in page.sent[-1])
    changes = [*map(json.loads, page.sent)]
    html = "".join([*[part for each in changes for part in each.get("parts", {}).values()], *page.story])
    assert ("<i x" in html, html.count("&lt;i x=&quot;&#x27;&gt;&amp;") > 50) == (False, True)


async def test_each_page_has_its_own_language_and_can_change_it(party, wire):
    host = party.host("path", TWO)
    ana, ben = await seated(host, wire)
    await asyncio.gather(*[page.play(until=lambda page=page: len(page.story) > 12) for page in (ana, ben)])
    await ana.send("speak", language="fr")
    await ana.until(lambda: "Récit" in ana.text("top"))
    assert not re.search("spins|takes|joins", "".join(ana.story))
    assert ("à la roue" in "".join(ana.story), "spins" in "".join(ben.story)) == (True, True)


async def test_a_page_shows_each_move_for_a_while_but_never_lags_behind_a_person(party, wire, monkeypatch):
    monkeypatch.setitem(TEMPOS, "slow", 10_000)
    host = party.host("path", ["browser:Ana", "Ben"], speed="slow")
    (ana,) = await seated(host, wire)
    await ana.until(lambda: ana.prompt)
    await ana.send("confirm", prompt=ana.prompt)
    await ana.until(lambda: "spinning" in ana.parts["stage"])
    assert "Ana spins" not in "".join(ana.story)  # The needle has yet to stop.
    await host.play(until=lambda client: client.public.n >= 2)
    await ana.until(lambda: "Ana spins" in "".join(ana.story))
    assert "Ben spins" not in "".join(ana.story)
    await ana.send("skip")
    await ana.until(lambda: "Ben spins" in "".join(ana.story))


async def test_an_earlier_spin_is_not_shown_as_the_answer_to_a_test_that_waits(party, wire):
    host = party.host("path", TWO)
    ana, ben = await seated(host, wire)

    def is_tested():
        return "or more" in ana.text("dock") and "Ana, spin" in ana.text("dock")

    playing = asyncio.create_task(ben.play())
    await ana.play(until=is_tested)
    await ben.until(lambda: len(ben.story) == len(ana.story))
    playing.cancel()
    assert is_tested()
    for page in ana, ben:
        assert re.findall('class="(spinner|hit)"', page.parts["stage"]) == ["spinner"]


def odd_board(*stages):
    return Board([Stage(tuple(Lane("A lane", ("lesson",) * size) for size in each)) for each in stages])


@pytest.mark.parametrize(
    "board",
    [PATH.pack.board, short_pack().board, odd_board([1]), odd_board([1, 1], [60, 1, 30, 60], [1], [2, 9])],
    ids=["usual", "short", "one space", "uneven"],
)
def test_no_space_of_a_road_touches_another_or_leaves_the_sheet(board):
    road = Road(board)
    assert sorted(road.spaces) == [*range(len(board.spaces))]
    assert min(dist(*pair) for pair in combinations(road.spaces.values(), 2)) >= 40
    assert all(25 <= x <= road.width - 25 and 25 <= y <= road.height - 25 for x, y in road.spaces.values())
