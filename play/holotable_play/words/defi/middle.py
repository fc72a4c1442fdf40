"""What lies in the middle of the card table, and what is said of it."""

from typing import Literal, NamedTuple

from holotable_core.defi import rules
from holotable_core.defi.events import CardPlayed
from holotable_core.defi.state import DefiView
from holotable_core.engine.events import Throw
from holotable_core.engine.messages import Message, plural
from holotable_core.engine.rules import RollOff, Win
from holotable_play.art.colours import Span
from holotable_play.frame import Frame
from holotable_play.words.phrases import dotted

Showing = Literal["roll_off", "planets", "deal", "muster", "trick", "prisoners"]


class Place(NamedTuple):
    """One seat's card in the middle, if it is there yet, and what to say under it."""

    seat: int
    card: str | None
    status: Span = ("", "muted")
    ahead: bool = False
    roll: str = ""  # Its die in three characters, for where the status has no room.
    arrived: float = 1  # How far it has come.


def showing(frame: Frame[DefiView]) -> Showing:
    view, rule = frame.view, frame.view.rule
    just_rolled = isinstance(frame.event, Throw) and not frame.selection
    stakes = rule.then if isinstance(rule, RollOff) and not isinstance(rule.then, rules.TakeTrick) else None
    if stakes or (just_rolled and isinstance(rule, rules.ChoosePlanet | rules.TakePrisoners | Win)):
        return "roll_off"
    if isinstance(rule, rules.ChoosePlanet):
        return "planets"
    if not view.planet:
        return "deal"
    if isinstance(rule, rules.ChooseSize | rules.Enlist):
        return "muster"
    return "trick" if view.victor is None and (view.trick or frame.motion) else "prisoners"


def roll_off(frame: Frame[DefiView]) -> tuple[Message, list[int]]:
    """Its title, and who rolls."""
    view, rule, throws = frame.view, frame.view.rule, frame.throws
    seats = throws if not isinstance(rule, RollOff) or len(throws) > len(rule.seats) else rule.seats
    return Message("A tie") if view.planet else Message("Challenge"), sorted(seats or view.seats)


def planets(view: DefiView) -> list[str]:
    return list(rules.middle(view))


def muster(view: DefiView) -> tuple[Message, Message]:
    """What lies ahead, once the size of the armies is known."""
    return Message("Armies of {size}, chosen in secret", size=view.size), plural(
        "One prisoner from each army, then {count} trick",
        "One prisoner from each army, then {count} tricks",
        view.tricks_in_all,
    )


def prisoners(view: DefiView) -> tuple[Message, list[Place]]:
    """With a title."""
    taken = {prisoner.owner: prisoner.card for prisoner in view.prisoners}
    if view.victor is None:
        return Message("Prisoners: the winner keeps them all"), [
            Place(seat, taken.get(seat), (Message("at stake") if seat in taken else "", "muted"))
            for seat in sorted(view.seats)
        ]
    won, lost = (Message("goes home"), "bold green"), (Message("changes hands"), "bold red")
    return Message("{player} wins the battle", player=view.names[view.victor]), [
        Place(seat, card, won if seat == view.victor else lost) for seat, card in sorted(taken.items())
    ]


def stake(frame: Frame[DefiView]) -> Message:
    shown = frame.view.pack.shown
    cards = [
        Message("{card} (yours)", card=shown(card))
        if owner == frame.seat and not frame.replay
        else shown(card)
        for card, owner, _ in frame.view.prisoners
    ]
    return Message("At stake: {cards}", cards=dotted(*cards))


def trick(frame: Frame[DefiView]) -> list[Place]:
    view, motion = frame.view, frame.motion
    arriving = motion.event if motion and isinstance(motion.event, CardPlayed) else None
    played = {} if arriving and view.taken else {play.seat: play.card for play in view.trick}
    ahead = () if not played else (view.taken.seat,) if view.taken else rules.winning(view)[0]
    places = [
        Place(seat, played.get(seat), _status(frame, seat, ahead), seat in ahead, _roll(frame, seat))
        if played
        else Place(seat, None)
        for seat in sorted(view.seats)
    ]
    if motion and arriving:
        coming = Place(arriving.seat, arriving.card, arrived=motion.progress)
        return [coming if place.seat == arriving.seat else place for place in places]
    return places


def die(frame: Frame[DefiView]) -> Throw | Literal["ready", None]:
    """Beside a trick: the roll that matters, or whether one may come."""
    view, (throw, progress) = frame.view, frame.thrown
    if frame.selection and isinstance(view.rule, rules.OfferRoll):
        return "ready"
    if throw and (progress < 1 or (not frame.throwing and (view.rolls or frame.throws))):
        return throw
    return "ready" if isinstance(view.rule, rules.RollForTrick | RollOff) else None


def _roll(frame: Frame[DefiView], seat: int) -> str:
    if seat in frame.throws:
        return f" {frame.throws[seat]} "
    value = next((roll.value for roll in frame.view.rolls if roll.seat == seat), None)
    return "" if value is None else f"{value} {'✓' if value >= frame.view.mark(seat) else '✗'}"


def _status(frame: Frame[DefiView], seat: int, ahead: tuple[int, ...]) -> Span:
    view = frame.view
    if view.taken and seat in ahead:
        return Message("takes {points} BN", points=view.taken.points), "bold green"
    if seat in frame.throws:
        return Message("roll-off {number}", number=frame.throws[seat]), "bold foreground"
    for roll in view.rolls:
        if roll.seat == seat:
            ink = "bold green" if roll.value >= view.mark(seat) else "red"
            return Message("rolled {number}", number=_roll(frame, seat)), ink
    if seat in ahead:
        return Message("winning") if len(ahead) == 1 else Message("tied"), "bold gold"
    return Message("to play") if view.rule == rules.PlayCard(seat) else "", "foreground"
