"""The two questions before a replay becomes a new game: which seat, and which dice."""

from functools import partial
from typing import TYPE_CHECKING

from holotable_replays.play_on import play_on, seats_on_offer
from holotable_replays.timeline import Timeline

if TYPE_CHECKING:
    from holotable_tui.app import HolotableApp


def seatings(timeline: Timeline) -> dict[tuple[int, ...], str]:
    """The seats that people may take, in words. None may show a hand that is still secret."""
    people = timeline.started.people
    found = {people: "In the same seats"} if len(people) > 1 else {}
    seats = seats_on_offer(timeline) if timeline.revealed or len(people) == 1 else ()
    own_first = sorted(seats, key=lambda seat: seat not in people)
    return found | {(seat,): f"As {timeline.names[seat]}" for seat in own_first}


def offer_to_play_on(app: "HolotableApp", timeline: Timeline, position: int) -> None:
    def begin(seats: tuple[int, ...], fresh_dice: bool) -> None:
        with app.reporting("Can't play on"):
            app.open_table(play_on(timeline, position, seats, fresh_dice=fresh_dice))

    def choose_dice(seats: tuple[int, ...]) -> None:
        items = [("Fresh dice", partial(begin, seats, True))]
        text = "This game is unfinished, so its own dice stay secret. The copy keeps the hands as they are."
        if timeline.revealed:
            items.append(("The same dice", partial(begin, seats, False)))
            text = "With the same dice, the same moves meet the same rolls."
        app.menu("Which dice?", text, items)

    items = [(label, partial(choose_dice, seats)) for seats, label in seatings(timeline).items()]
    app.menu("Play on from here", "This becomes a new game, and bots take the other seats.", items)
