"""The page in a real browser, over plain http."""

import asyncio

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from holotable_core.engine.events import Player
from holotable_core.games import GAMES
from holotable_core.path.short_pack import short_pack
from holotable_play.network.resuming import resume_remote
from holotable_replays.auditing.report import audit
from holotable_saves.library.saved_games import last_unfinished
from tests.harness.phones import (
    LAPTOP,
    NAME,
    PATIENCE,
    PHONE,
    SMALL_PHONE,
    open_page,
    play_to_the_end,
    reach,
    sit,
)

expect.set_options(timeout=PATIENCE * 1000)
ALONE = ("browser:Ana", "bot:padawan")

# What is too small to press, or lies outside the window with no way to scroll to it.
MISFITS = """() => [...document.querySelectorAll("button, input, summary, a")].filter(each => {
    const box = each.getBoundingClientRect();
    if (!each.checkVisibility({visibilityProperty: true})) return false;
    const isOutside = Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) < -1;
    return box.width < 43.5 || box.height < 43.5 || (isOutside && !each.closest("#pages, .result"));
}).map(each => each.outerHTML.slice(0, 200))"""

SIDEWAYS = """() => [...document.querySelectorAll("#pages, #dock, .plate")]
    .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.id || each.className)"""


async def serious_faults(page):
    found = (await Axe().run(page)).response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
    ]


async def test_three_phones_a_guest_and_a_bot_finish_the_cards_and_go_on_to_the_board(party, browser):
    host = party.host("defi", ["browser:Ana", "browser:Ben", "browser:Cy", "guest:Dee", "bot:padawan"])
    guest = party.join(host, 3)
    phones = [await sit(browser, host.session.link, name) for name in ("Ana", "Ben", "Cy")]
    links = [phone.url for phone in phones]
    await asyncio.gather(guest.play(), *map(play_to_the_end, phones))
    assert audit(host.session.file.path).guests == ("Dee",)

    await host.session.next_game(GAMES["path"], pack=short_pack())
    await guest.session.rematch()
    for phone in phones:
        await reach(phone, "waiting", "asking")
    await asyncio.gather(guest.play(), *map(play_to_the_end, phones))
    report = audit(host.session.file.path)
    assert (report.game, report.ok, report.players) == ("path", True, ("Ana", "Ben", "Cy", "Dee"))
    assert [(phone.url, phone.problems) for phone in phones] == [(link, []) for link in links]


@pytest.mark.parametrize(
    ("game", "size", "settings"),
    [
        ("defi", SMALL_PHONE, {"locale": "fr-FR", "color_scheme": "light"}),
        ("defi", LAPTOP, {}),
        ("path", SMALL_PHONE, {"locale": "fr-FR"}),
        ("path", LAPTOP, {"color_scheme": "light"}),
    ],
)
async def test_every_question_is_in_reach_and_axe_finds_nothing_serious(party, browser, game, size, settings):
    players, pack = (
        [*ALONE, *[Player(f"{n}W" * 20, "random") for n in range(GAMES[game].seats[-1] - 2)]],
        short_pack() if game == "path" else None,
    )
    host = party.host(game, players, pack=pack, options={"cards": 10} if game == "defi" else {})
    page, checked = (
        await open_page(browser, host.session.link, size, reduced_motion="reduce", **settings),
        set(),
    )

    async def check(what):
        assert await page.evaluate(MISFITS) == [], what
        assert await page.evaluate(SIDEWAYS) == [], what
        if what not in checked:
            checked.add(what)
            assert await serious_faults(page) == [], what

    async def check_the_question(page):
        assert (
            await page.locator("[data-default]:enabled").count()
            == await page.locator("[data-default]").count()
            == 1
        )
        assert (await page.title()).startswith(("Your turn", "À toi"))
        await check(type(host.session.file.table.state.rule).__name__)

    await reach(page, "seats")
    await check("seats")
    await page.get_by_role("button", name="Ana").click()
    await play_to_the_end(page, check_the_question)
    await page.locator(".result summary").click()
    await check("result")
    await page.locator("#forward").click()
    for panel in ("story", "scores", "cards", "rules", "chat"):
        await page.locator(f"#to-{panel}").click()
        await expect(page.locator("body")).to_have_attribute("data-panel", panel)
        await check(panel)
    assert len(checked) >= 10
    assert page.problems == []


async def test_a_card_is_picked_and_then_confirmed_by_touch_or_by_keyboard(party, browser):
    host = party.host("defi", ALONE)
    page = await sit(browser, host.session.link, "Ana")
    while await reach(page, "asking") and "a card" not in await page.locator(".question").inner_text():
        await page.locator("[data-default]").tap()
    n, cards = host.session.latest, page.locator(".hand button")
    await cards.last.tap()
    await cards.first.focus()
    await page.keyboard.press("Space")
    await expect(cards.first).to_have_attribute("aria-pressed", "true")
    name = await cards.first.locator(".name").inner_text()
    await expect(page.locator("[data-default]")).to_contain_text(name)
    assert host.session.latest == n
    await page.locator("[data-default]").press("Enter")
    await expect(page.get_by_role("log")).to_contain_text(name)
    assert host.session.file.table.history[n + 1][1].card == name
    await reach(page, "asking")
    await expect(page.locator("[data-default]")).to_be_focused()


async def test_a_page_says_when_the_host_is_gone_and_comes_back_by_itself(party, browser):
    host = party.host("path", ALONE)
    page = await sit(browser, host.session.link, "Ana")
    for _ in range(6):
        await reach(page, "asking")
        await page.locator("[data-default]").click()
    await reach(page, "asking")
    question = await page.locator("#dock").inner_text()
    await host.stop()
    await reach(page, "offline")
    await expect(page.get_by_role("alert")).to_contain_text("The host has left.")
    party.run(resume_remote(last_unfinished().path))
    for come_back in (asyncio.sleep(0), page.reload()):
        await come_back
        await reach(page, "asking")
        assert await page.locator("#dock").inner_text() == question
        await expect(page.locator("#missed")).to_contain_text("Since your last choice")

    laptop = await open_page(browser, page.url, LAPTOP)
    assert (await reach(laptop, "asking"), await reach(page, "offline")) == ("asking", "offline")
    await page.get_by_role("button", name="Try again here").click()
    assert (await reach(page, "asking"), await reach(laptop, "offline")) == ("asking", "offline")


async def test_the_first_load_is_small_and_no_request_has_a_code_or_goes_elsewhere(party, browser):
    host, requests = party.host("path", ["browser:Ana", "browser:Ben"]), []
    page = await browser.new_page(viewport={"width": PHONE[0], "height": PHONE[1]})
    page.on("request", lambda request: requests.append(request))
    page.on("websocket", lambda socket: requests.append(socket))
    await page.goto(link := host.session.link.replace("127.0.0.1", NAME))
    await reach(page, "seats")
    assert not await page.evaluate("isSecureContext")
    fetched = [each for each in requests if not each.url.startswith("ws:")]
    assert 10_000 < sum([(await each.sizes())["responseBodySize"] for each in fetched]) < 100_000
    assert all(each.url.partition("//")[2].startswith(NAME) for each in requests)
    sent = (
        str([(each.url.partition("#")[0], await each.all_headers()) for each in fetched]) + requests[-1].url
    )
    assert link.partition("#")[2] not in sent


async def test_sharing_gives_the_tables_link_and_a_second_scan_offers_the_seat(party, browser):
    host = party.host("defi", ["browser:Ana", "browser:Ben"])
    page = await sit(browser, host.session.link, "Ana", LAPTOP)
    own = page.url
    await page.get_by_role("button", name="Share the link").click()
    await expect(page.get_by_role("status")).to_contain_text("copied")
    await page.locator("#to-chat").click()
    await page.locator("#say").press("ControlOrMeta+v")
    await expect(page.locator("#say")).to_have_value(host.session.link)
    await page.goto(host.session.link.replace("127.0.0.1", NAME))
    await page.get_by_role("link", name="Go back to my seat").click()
    await expect(page.locator("#dock")).to_contain_text("Ana, you have your seat.")
    assert page.url == own


async def test_chat_keeps_what_is_being_typed_and_the_language_is_remembered(party, browser):
    host = party.host("defi", ["Ana", "browser:Ben"])
    page = await sit(browser, host.session.link, "Ben")
    await page.get_by_role("button", name="Chat").click()
    await page.locator("#say").fill("<b>Hello")
    host.session.say("<img src=x onerror=alert(1)>")
    await expect(page.locator(".remark")).to_have_text("Ana <img src=x onerror=alert(1)>")
    await page.get_by_role("button", name="Français").click()
    await page.get_by_role("button", name="Envoyer").click()
    await host.until(lambda: ("Ben", "<b>Hello") in host.chat)
    await page.reload()
    await expect(page.locator("#to-story")).to_have_text("Récit")
    assert (await page.locator("html").get_attribute("lang"), page.problems) == ("fr", [])


async def test_the_log_is_downloaded_through_the_websocket(party, browser):
    host = party.host("defi", ALONE)
    page = await sit(browser, host.session.link, "Ana")
    await play_to_the_end(page)
    async with page.expect_download() as offer:
        await page.get_by_role("button", name="Download the log").click()
    download = await offer.value
    assert download.url.startswith("blob:")
    assert (await download.path()).read_bytes() == host.session.file.path.read_bytes()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_the_spinner_and_the_pawn_move_unless_motion_is_reduced(party, browser, motion):
    host = party.host("path", ALONE, speed="fast")
    page = await sit(browser, host.session.link, "Ana", reduced_motion=motion)
    await page.evaluate("""() => {
        window.moved = new Set();
        const kind = animation => animation.effect.target.classList[0];
        const note = () => document.getAnimations().forEach(each => moved.add(kind(each)));
        new MutationObserver(note).observe(document.body, {subtree: true, attributes: true, childList: true});
    }""")
    playing = asyncio.create_task(play_to_the_end(page))
    await expect(page.locator("#story")).to_contain_text("moves")
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)
    moved = set(await page.evaluate("[...moved]"))
    assert moved & {"needle", "pawn"} == (set() if motion == "reduce" else {"needle", "pawn"})


async def test_the_story_stays_at_its_end_unless_the_reader_scrolls_back(party, browser):
    host = party.host("path", ALONE)
    page = await sit(browser, host.session.link, "Ana", LAPTOP)
    lines = page.locator("#story li:not([hidden])")

    async def play_until_there_are(count):
        while await reach(page, "asking") and await lines.count() < count:
            await page.locator("[data-default]").dispatch_event("click")

    await play_until_there_are(70)
    await expect(lines.last).to_be_in_viewport()
    await lines.first.scroll_into_view_if_needed()
    await page.wait_for_function("() => !isAtTheEnd")
    await play_until_there_are(90)
    await expect(lines.first).to_be_in_viewport()


@pytest.mark.parametrize(
    ("size", "settings"), [(SMALL_PHONE, {"locale": "fr-FR", "color_scheme": "light"}), (LAPTOP, {})]
)
async def test_a_phone_opens_a_table_at_a_club_tells_a_friend_and_finds_it_again(
    club, browser, size, settings
):
    async def check():
        assert await page.evaluate(MISFITS) + await page.evaluate(SIDEWAYS) + await serious_faults(page) == []

    page = await open_page(browser, club.link, size, reduced_motion="reduce", **settings)
    await reach(page, "waiting")
    await check()
    await page.click("#to-story")
    await page.fill("#own-name", "Ana")
    await page.fill("#name1", "Ben")
    await page.check("[value=path]")
    await page.select_option('[name="path.move"]', "choose")
    await page.select_option('[name="path.duel"]', "points")
    await check()
    await page.click("#chat button")
    link = await page.locator("#dock [data-share]").get_attribute("data-share")
    await check()
    await (await (await club.page(link.partition("#")[2])).take(1)).close()
    while await (await page.wait_for_selector("[data-text], [data-state=asking] #go")).get_attribute("id"):
        await page.click("#go")
    await page.evaluate("navigator.share = async (what) => (window.shared = what); 0")
    await page.click("[data-text]")
    shared = await page.evaluate("shared")
    assert (shared["url"], "Ben" in shared["text"]) == (link, True)
    await page.click("#dock [data-do=subscribe]")
    await expect(page.locator(".topic")).to_be_visible()
    await check()
    seat = page.url
    await page.click("#to-club")
    await expect(page.locator(".tables a")).to_have_count(1)
    await check()
    await page.click(".tables a")
    await expect(page.locator("#to-club")).to_be_visible()
    await page.goto(link.replace("127.0.0.1", NAME))  # As from a friend's message.
    await page.wait_for_url(seat)
    assert (page.url, page.problems, club.rooms[0].options) == (
        seat,
        [],
        {"move": "choose", "duel": "points"},
    )
