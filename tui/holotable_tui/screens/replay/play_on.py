"""The two questions before a replay becomes a new game: which seat, and which dice."""

from functools import partial

from holotable_core.engine.messages import Message
from holotable_play.host.play_on import can_keep_dice, play_on
from holotable_replays.playback.timeline import Timeline
from holotable_tui.screens.base_app import BaseApp


def _seatings(timeline: Timeline) -> dict[tuple[int, ...], str]:
    """The seats that people may take, in words."""
    people = timeline.started.people
    found: dict[tuple[int, ...], str] = {people: Message("In the same seats")} if len(people) > 1 else {}
    own_first = sorted(range(len(timeline.names)), key=lambda seat: seat not in people)
    return found | {(seat,): Message("As {player}", player=timeline.names[seat]) for seat in own_first}


def offer_to_play_on(app: BaseApp, timeline: Timeline, position: int) -> None:
    def begin(seats: tuple[int, ...], fresh_dice: bool) -> None:
        with app.reporting(Message("Can't play on")):
            app.open_table(play_on(timeline, position, seats, fresh_dice=fresh_dice))

    def choose_dice(seats: tuple[int, ...]) -> None:
        if not can_keep_dice(timeline):
            begin(seats, True)
            return
        items = [
            (Message("Fresh dice"), partial(begin, seats, True)),
            (Message("The same dice"), partial(begin, seats, False)),
        ]
        app.menu(
            Message("Which dice?"), Message("With the same dice, the same moves get the same rolls."), items
        )

    items = [(label, partial(choose_dice, seats)) for seats, label in _seatings(timeline).items()]
    app.menu(
        Message("Play on from here"),
        Message("This becomes a new game, and bots take the other seats."),
        items,
    )
