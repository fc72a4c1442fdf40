"""The built-in pack and its rule page."""

import re
from itertools import combinations

from holotable_core.path import PATH
from holotable_core.path.forecast import deck_chance

PACK = PATH.pack
BOARD = PACK.board
PAGE = PATH.read("rules.md")


def light_route(clan):
    lanes = [BOARD.stages[0][clan], *[stage[0] for stage in BOARD.stages[1:]]]
    return [BOARD.spaces[space].kind for lane in lanes for space in lane.spaces]


def test_the_board_has_the_shape_that_players_remember():
    assert [lane.name for lane in BOARD.stages[0]] == ["Bantha", "Kaadu", "Gundark"]
    bantha, kaadu, gundark = map(light_route, range(3))
    assert 108 >= len(bantha) > len(kaadu) > len(gundark) >= 90
    assert 0.25 <= kaadu.index("jedi_trial") / len(kaadu) <= 0.4
    assert 0.6 <= kaadu.index("lightsaber") / len(kaadu) <= 0.75
    assert 10 <= len(kaadu) - kaadu.index("trials") <= 15


def test_dark_paths_and_the_sith_lane_are_shorter_than_the_lanes_beside_them():
    forks = [stage for stage in BOARD.stages[1:] if len(stage) > 1]
    assert [BOARD.is_dark_path(dark) or dark.side for _, dark in forks] == [True, True, True, "sith"]
    assert all(len(dark.spaces) < len(light.spaces) for light, dark in forks)


def test_its_words_fit_the_smallest_screen():
    assert max(len(lane.name) for stage in BOARD.stages for lane in stage) <= 14
    for card in PACK.cards.values():
        assert len(card.title) <= 30
        assert len(card.story) <= 96
        assert max(len(way.action) for way in card.ways) <= 18


def test_no_two_of_its_sixty_cards_tell_a_story_in_like_words():
    assert [len(deck) for deck in (PACK.lessons, PACK.missions)] == [30, 30]
    words = [set(re.findall(r"\w{5,}", card.story.lower())) for card in PACK.cards.values()]
    assert max(len(one & other) for one, other in combinations(words, 2)) <= 2


def test_no_skill_is_much_better_than_another():
    for kind in ("lesson", "mission"):
        chances = [
            deck_chance(PACK.as_key, kind, tuple(6 if i == best else 2 for i in range(4)))
            for best in range(4)
        ]
        assert max(chances) - min(chances) < 0.05


def test_masters_are_equal_and_a_lightsaber_is_worth_more_than_any_price():
    assert (len(PACK.masters), len(PACK.lightsabers)) == (8, 6)
    assert len({sum(master.bonus.values()) for master in PACK.masters}) == 1
    dearest = max(map(len, PACK.numbers.lightsaber_prices()))
    assert all(sum(blade.bonus.values()) > dearest for blade in PACK.lightsabers)


def test_every_rule_on_the_page_names_its_source_and_fits_eighty_columns():
    assert all(re.match(r"- \*\*\[[PRO]\]\*\* ", line) for line in PAGE.splitlines() if line.startswith("- "))
    assert max(map(len, PAGE.splitlines())) <= 80


def test_the_page_has_the_numbers_of_the_pack():
    numbers, page = PACK.numbers, " ".join(PAGE.split())
    for phrase in (
        f"*skill tile* is worth {numbers.tile_worth} and a *dark tile* {numbers.dark_tile_worth}.",
        f"with a threshold of {numbers.jedi_trial_threshold},",
        f"add {numbers.jedi_trial_retry_bonus} for every failure",
        f"more than {numbers.redemption_per_dark_tile} for each dark tile",
        f"| Jedi | {' | '.join(map(str, numbers.jedi_arrival))} |",
        f"| Sith | {numbers.sith_arrival[0]} | 0 |",
    ):
        assert phrase in page
