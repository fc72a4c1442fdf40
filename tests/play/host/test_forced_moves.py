"""Questions with one answer are not asked."""

import pytest

from holotable_core import new_table
from holotable_core.defi.events import CardPlayed, Enlisted, RollAccepted
from holotable_core.engine.events import Player, Rolled
from holotable_play.host.host import Host
from holotable_play.host.open_game import OpenGame
from holotable_play.host.protocol import ChoiceQuestion, Choose, TakeBack
from tests.core.defi.scenes import PACK
from tests.play.host.test_host import Seat, asked
from tests.remote import play_together


@pytest.fixture
def hosted():
    games = []

    def hosted(ana, ben, bot="padawan"):
        players = [Player("Ana", collection=tuple(ana)), Player("Ben", bot, collection=tuple(ben))]
        table = new_table("defi", players, seed="hoth", pack=PACK, take_backs=bool(bot))
        games.append(game := OpenGame.begin(table.game, table.started))
        return Host(game), game

    yield hosted
    for game in games:
        game.close()


async def questions_of(*seats):
    """Plays to the end, and returns the first seat's options at each choice."""
    questions = []
    while seats[0].update.winner is None:
        if isinstance(question := seats[0].update.question, ChoiceQuestion):
            questions.append(question.options)
        for seat in seats:
            await seat.answer()
        for seat in seats:
            await seat.hear()
    return questions


def sizes(questions, kind):
    return [len(options) for options in questions if type(options[0]) is kind]


async def test_the_only_army_and_the_last_card_are_played_and_told(hosted):
    host, game = hosted("1234", "5678")
    questions = await questions_of(ana := Seat(host, 0))
    assert (sizes(questions, Enlisted), sizes(questions, CardPlayed)) == ([], [3, 2])
    own = [(by, type(event)) for by, event in game.table.history if getattr(event, "seat", None) == 0]
    assert (own.count(("player", Enlisted)), own.count(("player", CardPlayed))) == (4, 3)
    story = " ".join(passage.line.text for passage in ana.story)
    assert story.count("Ana has only one possible army of 4") == 1
    assert story.count("no other choice") == 2  # Her only planet, and her last card.


async def test_copies_of_one_card_are_no_choice_for_a_person_alone(hosted):
    assert sizes(await questions_of(Seat(hosted("5555", "1234")[0], 0)), CardPlayed) == []


async def test_in_company_a_quick_move_must_not_give_the_copies_away(hosted):
    host, _ = hosted("5555", "1234", bot=None)
    assert sizes(await questions_of(Seat(host, 0), Seat(host, 1)), CardPlayed) == [1, 1]


async def test_a_take_back_passes_over_a_forced_move(hosted):
    host, game = hosted("1234", "5678")
    ana = await Seat(host, 0).play(lambda update: asked(CardPlayed)(update) and update.view.tricks == 1)
    question = ana.update.question
    await ana.play(lambda update: update.seen[-1].forced)
    await ana.connection.send(TakeBack(ana.update.n))
    await ana.hear()
    assert (ana.update.question, len(game.table.state.hands[0])) == (question, 2)


async def test_saying_yes_to_a_roll_makes_it(hosted):
    host, _ = hosted(["1d", "2d", "3d", "4d"], "5555")
    ana = await Seat(host, 0).play(asked(RollAccepted))
    await ana.connection.send(Choose(ana.update.n, (RollAccepted(0),)))
    await ana.hear()
    assert ana.update.question is None
    await ana.hear()
    assert type(ana.seen[-1].event) is Rolled


async def test_a_guest_is_not_asked_for_their_last_card_and_does_not_call_it_cheating(party):
    host, hands = party.host(), []
    guest = party.join(host)

    def note_the_hand(client):
        if asked(CardPlayed)(client.feeds[1].update if 1 in client.feeds else client.public_update):
            hands.append(len(client.feeds[1].view.hands[1]))

    await play_together(host, guest, until=note_the_hand)
    assert min(hands) == 2
    assert guest.session.has_log
