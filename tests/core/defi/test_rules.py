"""The rule book of Le défi du Jedi, case by case."""

from collections import Counter
from itertools import product

import pytest

from holotable_core import BOTS, SetupError, new_table
from holotable_core.defi import DEFI, events, rules
from holotable_core.defi.state import HIDDEN
from holotable_core.engine.events import Ended, Player, Rolled
from holotable_core.engine.steps import Chance
from tests.core.defi.scenes import NAMES, PACK, Scene, sweep, trick


def rollers(scene):
    played = scene.events.index(scene.last(events.CardPlayed))
    return [event.seat for event in scene.events[played:] if type(event) is Rolled]


@pytest.mark.parametrize(
    ("cards", "rolls", "winner", "means"),
    [
        ("3 5 2", [], 1, "force"),
        ("5 5 2", [(0, 2), (1, 2), (0, 6), (1, 1)], 0, "roll_off"),
        ("2 2 5", [], 2, "force"),
        ("5 1d", [(1, 5)], 1, "die"),
        ("5 1d", [(1, 4)], 0, "force"),
        ("4 4d", [(1, 3), (0, 2), (1, 5)], 1, "roll_off"),
        ("5d 2", [], 0, "force"),
        ("5d 2d", [(0, 3), (1, 5)], 1, "die"),
        ("3 1d 2d", [(1, 4), (2, 4), (1, 1), (2, 6)], 2, "roll_off"),
        # A roll is never added to Force, and a failed one leaves the Force standing.
        ("6 3d", [(1, 4)], 0, "force"),
        ("5d 4d", [(0, 3), (1, 4)], 0, "force"),
        # A die that can't succeed is offered no roll, and gives a rival's die no reason to roll.
        ("7 1d", [], 0, "force"),
        ("7d 1d", [], 0, "force"),
        ("6 1d", [(1, 6)], 1, "die"),
    ],
)
def test_worked_cases(cards, rolls, winner, means):
    scene = trick(cards).roll(*[value for _, value in rolls])
    points = sum(int(card[0]) for card in cards.split())
    assert rollers(scene) == [seat for seat, _ in rolls]
    assert scene.events[-1] == events.TrickWon(winner, points, means)
    assert scene.state.rule == rules.PlayCard(winner)


def test_a_declined_roll_leaves_the_force_standing():
    scene = trick("5d 2d").play(events.RollDeclined(0), events.RollDeclined(1))
    assert scene.events[-1] == events.TrickWon(0, 7, "force")


def test_rolls_are_offered_in_order_from_the_leader():
    scene = Scene("0 1 2d 0", "0 1 3d 0", "0 5 4d 0").muster().trick("1 1 5").trick("4d 2d 3d").roll(1, 1, 1)
    assert rollers(scene) == [2, 0, 1]


def test_with_ties_everyone_all_join_only_the_first_roll_after_equal_force():
    scene = trick("5 5 2", ties="everyone").roll(6, 1, 6, 2, 3)
    assert rollers(scene) == [0, 1, 2, 0, 2]
    assert scene.last(events.TrickWon).seat == 2


def test_with_ties_everyone_equal_successful_rolls_still_roll_off_alone():
    assert rollers(trick("3 1d 2d", ties="everyone").roll(4, 4, 1, 6)) == [1, 2, 1, 2]


@pytest.mark.parametrize(("ties", "rolls", "winner"), [("tied", [2, 5], 1), ("everyone", [2, 5, 6], 2)])
def test_equal_points_are_rolled_for(ties, rolls, winner):
    scene = Scene("0 6 0 0", "0 0 3 3", "0 0 0 0", ties=ties).muster()
    scene.trick("6 0 0").trick("0 3 0").trick("3 0 0")
    assert scene.state.points == [6, 6, 0]
    assert scene.roll(*rolls).events[-1] == Ended(winner)


def test_points_are_all_the_cards_of_tricks_taken_and_no_prisoners():
    scene = Scene("9 5 1 1", "8 4 2 2").muster().trick("5 4").trick("1 2").trick("2 1")
    assert scene.state.points == [9, 6]
    assert scene.events[-2:] == [events.BattleWon(0, 9), Ended(0)]
    assert scene.state.collections == [["9", "5", "1", "1", "8"], ["4", "2", "2"]]


def test_prisoners_that_fight_make_one_more_trick_and_are_still_the_stake():
    scene = Scene("9 5 5 5", "1 4 4 4", prisoners="fight").muster()
    assert scene.state.hands == [["5", "5", "5", "1"], ["4", "4", "4", "9"]]
    scene.trick("5 4").trick("5 4").trick("5 4").trick("1 9")
    assert scene.state.points == [27, 10]
    assert scene.state.collections == [["9", "5", "5", "5", "1"], ["4", "4", "4"]]


def test_no_prisoner_joins_a_hand_until_all_are_drawn():
    scene = Scene("1 1 1 1", "2 2 2 2", prisoners="fight").roll(6, 1)
    scene.play(events.PlanetChosen(0, "Hoth"), events.SizeChosen(0, 4))
    scene.play(*[events.Enlisted(0, "1")] * 4, *[events.Enlisted(1, "2")] * 4, events.PrisonerDrawn(0, "2"))
    assert scene.step == Chance(events.PrisonerDrawn, 1, ["1"] * 4)


def test_the_opening_roll_is_repeated_among_the_tied_and_play_starts_from_the_chooser():
    scene = Scene("1 1 1 1", "2 2 2 2", "3 3 3 3").roll(2, 5, 5, 3, 3, 1, 4)
    assert [event.seat for event in scene.events[1:]] == [0, 1, 2, 1, 2, 1, 2]
    scene.play(events.PlanetChosen(2, "Hoth"), events.SizeChosen(2, 4))
    scene.play(*[events.Enlisted(seat, str(seat + 1)) for seat in (2, 0, 1) for _ in range(4)])
    scene.play(events.PrisonerDrawn(2, "1"), events.PrisonerDrawn(0, "2"), events.PrisonerDrawn(1, "3"))
    assert scene.state.rule == rules.PlayCard(2)


@pytest.mark.parametrize(
    ("brought", "offered"), [("Bespin Hoth", ["Hoth", "Bespin"]), ("", ["Hoth", "Endor", "Bespin"])]
)
def test_any_planet_in_the_middle_may_be_chosen_or_any_at_all_if_there_is_none(brought, offered):
    scene = Scene("1 1 1 1", f"1 1 1 1 {brought}").roll(6, 1)
    assert [option.planet for option in scene.step.options] == offered


@pytest.mark.parametrize(("owned", "largest"), [((4, 9), 4), ((12, 7), 7), ((12, 11), 10)])
def test_an_army_has_from_four_to_the_fewest_owned_and_ten_at_most(owned, largest):
    scene = Scene(*["1 " * count for count in owned]).roll(6, 1).play(events.PlanetChosen(0, "Hoth"))
    assert [option.cards for option in scene.step.options] == list(range(4, largest + 1))


def test_a_player_with_under_four_fighters_is_out_planets_and_all():
    scene = sweep(Scene("9 9 9 9 Hoth", "1 1 1 1 Endor", "2 2 2 2 2 Bespin", battles=5))
    assert scene.events[-2:] == [events.KnockedOut(1), events.BattleBegan(2)]
    assert rules.middle(scene.state) == ["Hoth", "Bespin"]
    assert sweep(scene).events[-2:] == [events.KnockedOut(2), Ended(0)]


def shared_campaign(first, second):
    """Two battles: the first seat wins one with its first army, and the other seat the next."""
    scene = sweep(Scene(f"{first} {first} {first} {first} 0 0 0 0", f"0 0 0 0 {f'{second} ' * 4}", battles=2))
    scene.state.collections[0].reverse()
    scene.state.collections[1].reverse()
    return scene.muster().trick(f"0 {second}").trick(f"{second} 0").trick(f"{second} 0")


def test_a_campaign_level_on_fighters_goes_by_bn_points_and_then_a_roll_off():
    assert shared_campaign(5, 6).events[-1] == Ended(1)
    assert shared_campaign(6, 5).events[-1] == Ended(0)
    assert shared_campaign(5, 5).roll(3, 3, 1, 2).events[-1] == Ended(1)


def test_a_campaign_goes_by_fighters_gained_before_points_or_fighters_owned():
    scene = Scene("1 1 1 1", "0 0 0 0 0 0 0 0 0", battles=2)
    scene.state.totals[1] = 500
    assert sweep(sweep(scene)).events[-1] == Ended(0)


@pytest.mark.parametrize(("seats", "planets"), [(2, [2, 2]), (4, [2, 2, 1, 1]), (6, [1] * 6)])
def test_each_is_dealt_eight_fighters_and_two_planets_while_they_last(seats, planets):
    table = new_table("defi", NAMES[:seats], seed="hoth")
    while table.state.rule.topic == "set_up":
        table.play(table.due())
    assert [len(cards) for cards in table.state.collections] == [8] * seats
    assert [len(cards) for cards in table.state.planets] == planets
    dealt = Counter(card for cards in [*table.state.collections, table.state.deck] for card in cards)
    assert dealt == Counter(DEFI.pack.deck)


def test_whoever_brings_too_few_fighters_opens_a_packet_and_keeps_them():
    players = [Player("Ana", collection=("9", "9", "Hoth")), Player("Ben", collection=("1",) * 4)]
    table = new_table("defi", players, seed="hoth", pack=PACK)
    table.run()
    assert table.state.collections[0][:2] == ["9", "9"]
    assert [len(cards) for cards in table.state.collections] == [10, 4]
    assert table.state.planets == [("Hoth",), ()]


def test_a_deal_larger_than_the_pack_is_refused():
    with pytest.raises(SetupError, match="has 20 fighters, and this deal needs 24"):
        new_table("defi", NAMES[:3], seed="hoth", pack=PACK)


def test_others_see_how_many_cards_one_holds_and_those_that_have_been_face_up():
    scene = Scene("9 5 5 1 7", "8 4 2 2").muster().trick("5 4")
    view = scene.state.view((1,))
    assert view.collections == [["9", "5", HIDDEN, HIDDEN, HIDDEN], ["8", "4", "2", "2"]]
    assert view.hands == [[HIDDEN, HIDDEN], ["2", "2"]]
    assert not hasattr(view, "deck")


def test_a_card_seen_in_two_battles_is_not_taken_for_two_copies():
    scene = sweep(sweep(Scene("9 8 7 6 9", "0 0 0 0 0 0", battles=3)))
    assert sorted(scene.state.view(()).collections[0]) == [HIDDEN, "0", "0", "6", "7", "8", "9"]


@pytest.mark.parametrize(
    ("seats", "ties", "prisoners"), list(product(range(2, 7), ["tied", "everyone"], ["aside", "fight"]))
)
def test_after_every_battle_the_winner_has_one_fighter_from_each_and_nothing_else_has_moved(
    seats, ties, prisoners
):
    options = {"battles": 12, "ties": ties, "prisoners": prisoners}
    table = new_table("defi", NAMES[:seats], seed=f"{seats}{ties}{prisoners}", options=options)
    state, battles = table.state, 0
    while table.winner is None:
        table.play(event := table.due() or BOTS["random"](table.turn()))
        if isinstance(event, events.BattleBegan):
            expected, planets = [Counter(cards) for cards in state.collections], state.planets[:]
        elif isinstance(event, events.BattleWon):
            battles += 1
            assert sorted(prisoner.owner for prisoner in state.prisoners) == sorted(state.seats)
            for card, owner, _ in state.prisoners:
                expected[owner][card] -= 1
                expected[event.seat][card] += 1
            assert [Counter(cards) for cards in state.collections] == expected
            assert state.planets == planets
            assert state.tricks == state.size - (prisoners == "aside")
    assert battles > 1


def test_the_built_in_pack_is_as_the_rules_describe():
    pack = DEFI.pack
    assert len(pack.planets) == 6
    assert len(pack.fighters) >= 30
    assert {fighter.copies for fighter in pack.fighters} == {2}
    assert {force for fighter in pack.fighters for force in fighter.force.values()} == set(range(1, 7))
    assert 0.15 <= sum(fighter.die for fighter in pack.fighters) / len(pack.fighters) <= 0.25
    assert [fighter.die for fighter in pack.fighters if fighter.family == "lightsaber"] == [True]


def test_the_rule_page_fits_a_terminal_and_names_every_option():
    page = DEFI.read("rules.md")
    assert max(map(len, page.splitlines())) <= 80
    assert all(f"- `{option.key}`:" in page for option in DEFI.options)
