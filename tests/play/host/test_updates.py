"""Updates hold only what their seat may know."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holotable_core import BOTS, Table, new_table
from holotable_core.engine.chance import Seeded
from holotable_core.engine.events import Player
from holotable_core.engine.setup import set_up
from holotable_core.engine.steps import Chance, Choice
from holotable_core.games import GAMES
from holotable_play.host.protocol import Choose, HandOver, MakeThrow, TakeBack
from holotable_play.host.updates import Updater
from holotable_play.network.messages import GarbageError, decode, from_guest


class AnyDraw(Seeded):
    """Lets a test deal the cards."""

    def allows(self, chance, event):
        return event in possible(chance)


def possible(step):
    if isinstance(step, Chance):
        return [step.kind(step.seat, value) for value in step.among]
    return list(step.options) if isinstance(step, Choice) else [step.event]


def table_of(game, seats, seed="a secret seed", **setup):
    return Table(game, set_up(game, [Player(f"Player {seat}") for seat in range(seats)], seed, **setup))


def encode(value):
    """With the facts in each message, which a front end could read too."""
    return msgspec.json.encode(value, enc_hook=lambda each: (str(each), getattr(each, "arguments", None)))


def test_commands_survive_a_round_trip_and_other_bytes_are_refused():
    table = new_table("defi", ["Ana", "Ben"], seed="hoth")
    table.run()
    for command in (
        Choose(3, tuple(table.step.options)),
        MakeThrow(4),
        MakeThrow(4, 6),
        TakeBack(5),
        HandOver(6, "master"),
    ):
        assert decode(encode(command), from_guest(table.game)) == command
    for data in (b"", b"[]", b'{"type":"choose","n":1,"events":[{"type":"reseeded","seed":"mine"}]}'):
        with pytest.raises(GarbageError):
            decode(data, from_guest(table.game))


def twins(real, twin, viewers, random):
    """Plays both on, with other secret events, for as long as what the viewers see can be the same."""
    while real.winner is None:
        event, allowed = real.due() or BOTS["random"](real.turn()), possible(twin.step)
        if event.seen_by(viewers) and event not in allowed:
            return
        keep = event in allowed and (event.seen_by(viewers) or random.random() < 0.9)
        real.play(event)
        twin.play(event if keep else random.choice(allowed))
        yield real.state != twin.state


@settings(max_examples=40)
@given(
    st.integers(2, 4),
    st.sampled_from([0, 1, None]),
    st.fixed_dictionaries({"prisoners": st.sampled_from(["aside", "fight"]), "battles": st.integers(1, 2)}),
    st.integers(0, 10**6),
)
def test_two_states_that_differ_only_in_what_a_seat_cannot_see_give_it_the_same_bytes(
    seats, seat, options, seed
):
    viewers, differed = () if seat is None else (seat,), False
    for attempt in range(50):
        real, twin = (table_of(GAMES["defi"], seats, f"{seed}:{attempt}", options=options) for _ in "ab")
        twin.source = AnyDraw(twin.source.seed)
        one, other = Updater(real, seat), Updater(twin, seat)
        for differs in twins(real, twin, viewers, Random(seed + attempt)):
            assert encode(one.news()) == encode(other.news())
            differed |= differs and real.state.tricks > 0
        assert encode(one.everything()) == encode(other.everything())
        if differed:
            break
    assert differed


def test_a_spectator_is_sent_the_name_of_no_card_that_has_not_been_face_up():
    table = table_of(GAMES["defi"], 3)
    updater, face_up = Updater(table, None), set()
    while table.winner is None:
        table.play(event := table.due() or BOTS["random"](table.turn()))
        face_up |= {getattr(event, "card", "")} if event.seen_by(()) else set()
        plain = msgspec.json.decode(encode(updater.news()))
        del plain["view"]["pack"], plain["view"]["force"]  # These list every card of the pack.
        text = msgspec.json.encode(plain).decode()
        assert {card for card in table.state.pack.cards if f'"{card}"' in text} <= face_up
