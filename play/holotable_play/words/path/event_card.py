"""What is happening on the board now, as a card: the one drawn, or one for the space."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holotable_core.engine.events import Spun
from holotable_core.engine.messages import Message, plural, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.rules import RollOff
from holotable_core.engine.steps import Choice
from holotable_core.path import events
from holotable_core.path.board import Kind
from holotable_core.path.pack import Card
from holotable_core.path.rules.encounters import Face
from holotable_core.path.rules.ending import NameSkill, WinRound
from holotable_core.path.rules.setup import ChooseClan
from holotable_core.path.rules.spaces import (
    Atone,
    BuildLightsaber,
    Challenge,
    SeekRedemption,
    Waver,
    WinChallenge,
    redemption_spin,
)
from holotable_core.path.rules.tiles import TakeDarkTile, TakeTile
from holotable_core.path.rules.turn import ChooseLane, ChooseSpin, Collect
from holotable_core.path.state import Attempt, Encounter, PathView, chance_to_outspin
from holotable_core.path.words import SKILL_NAMES, bonus, bonuses, spaces, tiles
from holotable_play.art.colours import SPACE_COLOURS, Span, seat_colour
from holotable_play.scene import Scene
from holotable_play.words.path.rows import Row, attempt_row, describe

_PLACES = {
    "start": (Message("Younglings"), Message("Every Jedi starts somewhere.")),
    "training": (Message("Training"), Message("You spend a quiet hour on practice.")),
    "jedi_trial": (
        Message("The Jedi Trial"),
        Message("The Council is watching. Pass, and a Master will take you on."),
    ),
    "trial": (
        Message("A trial"),
        Message("The end of the road is near, and it tests all that you have learned."),
    ),
}


class EventCard(NamedTuple):
    title: str
    colour: str
    text: str = ""
    footnote: Span = ("", "muted")
    rows: tuple[Row, ...] = ()


def event_card(scene: Scene[PathView], picked: Sequence[int] = ()) -> EventCard | None:
    """None while a pawn is only spinning and walking."""
    view, step = scene.view, scene.view.step()
    if isinstance(scene.event, events.MasterDrawn | events.LightsaberDrawn) and not scene.is_choosing:
        return _gift(view, scene.event.card)
    is_a_lot = scene.prompt is not None and scene.prompt.kind == "amounts"
    options = tuple(
        describe(view, option, picked.count(index) if is_a_lot else 1)
        for index, option in enumerate(step.options if isinstance(step, Choice) else ())
    )
    if found := _space(view) or (view.encounter and not view.champions and _encounter(view, view.encounter)):
        return found._replace(rows=options or found.rows)
    if isinstance(view.rule, RollOff) or (view.throws and not options):
        return _contest(scene)
    if isinstance(view.rule, TakeTile):
        title, text = _PLACES["training" if view.turn else "start"]
        return EventCard(title, "green", sentences(text, _take(view.rule.count)), rows=options)
    return None


def cards_seen(view: PathView) -> Iterator[EventCard]:
    """The Masters and lightsabers that the players hold, and the cards that have been drawn."""
    pack = view.pack
    yield from (_gift(view, gift) for pawn in view.pawns for gift in (pawn.master, pawn.lightsaber) if gift)
    decks: dict[Kind, Sequence[Card]] = {"lesson": pack.lessons, "mission": pack.missions}
    for kind, deck in decks.items():
        for card in deck:
            if card.title not in (*view.lessons, *view.missions):
                yield EventCard(
                    _title(kind, pack.shown(card.title)), SPACE_COLOURS[kind], pack.shown(card.story)
                )


def _title(kind: Kind, name: str) -> Message:
    return Message("Lesson: {card}", card=name) if kind == "lesson" else Message("Mission: {card}", card=name)


def _gift(view: PathView, name: str) -> EventCard:
    gift, shown = view.pack.gifts[name], view.pack.shown
    return EventCard(shown(gift.name), "gold", shown(gift.story), (bonuses(gift), "bold green"))


def _take(count: int) -> Message:
    return Message("Take {tiles}.", tiles=tiles(count))


def _space(view: PathView) -> EventCard | None:
    numbers = view.pack.numbers
    match view.rule:
        case ChooseClan():
            text = Message("A longer lane gives more training.")
            return EventCard(Message("The clans"), "blue", text)
        case ChooseSpin(spins=(low, high)):
            text = Message("Pick one of the two. Only the space where the move ends counts.")
            return EventCard(Message("Two spins: {low} and {high}", low=low, high=high), "blue", text)
        case ChooseLane(seat, steps):
            text = Message("You have {spaces} still to go.", spaces=spaces(steps))
            if any(map(view.pack.board.is_dark_path, view.lanes_ahead(seat))):
                text = sentences(text, Message("A Dark Path is quicker, but may make you a Sith."))
            return EventCard(Message("A fork"), "violet", text)
        case Challenge(skill=skill):
            return _challenge(view, skill)
        case TakeDarkTile():
            text = Message(
                "A dark tile is worth {worth}. With {limit} at The Trials, you become a Sith.",
                worth=numbers.dark_tile_worth,
                limit=numbers.dark_tiles_for_sith,
            )
            return EventCard(Message("The dark side"), "violet", text)
        case Atone():
            text = Message("You may give up a dark tile, and the strength that it lent you.")
            return EventCard(Message("Atonement"), "teal", text)
        case BuildLightsaber(seat):
            return EventCard(Message("Build Lightsaber"), "green", _purse(view, seat))
        case Waver(seat) | SeekRedemption(seat):
            text = plural(
                "You have {count} dark tile. If redeemed, you lose it and are a Jedi. "
                "If not, you are a Sith.",
                "You have {count} dark tiles. If redeemed, you lose them and are a Jedi. "
                "If not, you are a Sith.",
                view.pawns[seat].dark_tiles,
            )
            return EventCard(
                Message("The Trials"), "red", text, rows=(describe(view, events.RedemptionSought(seat)),)
            )
        case Collect(count=count):
            text = sentences(Message("You have come to the end of the path."), _take(count))
            return EventCard(Message("The Final Trial"), "gold", text)
        case NameSkill():
            text = plural(
                "The Sith names {count} skill, and must win its round.",
                "The Sith names {count} skills, and must win every round.",
                numbers.duel_rounds,
            )
            return EventCard(Message("The duel"), "red", _with_duel_option(view, text))
    return None


def _purse(view: PathView, seat: int) -> Message:
    """Only skill tiles pay for a lightsaber, though a level also counts dark tiles and a Master's bonus."""
    held, worth = view.pawns[seat].tiles, view.pack.numbers.tile_worth
    own = [Message("{number} {skill}", number=n, skill=SKILL_NAMES[skill]) for skill, n in held.items() if n]
    rest = [
        bonus(skill, extra) for skill, n in held.items() if (extra := view.level(seat, skill) - n * worth)
    ]
    return sentences(
        Message("Tiles to spend: {tiles}.", tiles=tuple(own))
        if own
        else Message("There is no tile to spend."),
        Message("Bonuses that can't be spent: {bonuses}.", bonuses=tuple(rest)) if rest else None,
    )


def _with_duel_option(view: PathView, text: Message) -> Message:
    return sentences(text, Message("Both add all their skill points.")) if view.duel_by_points else text


def _challenge(view: PathView, skill: events.Skill) -> EventCard:
    prize = tiles(view.pack.numbers.challenge_reward)
    text = Message("Both spin and add their level. The higher total wins {tiles}.", tiles=prize)
    return EventCard(Message("Jedi Challenge: {skill}", skill=SKILL_NAMES[skill]), "pink", text)


def _encounter(view: PathView, encounter: Encounter) -> EventCard:
    text: str
    if card := encounter.card:
        title, text = (
            _title(encounter.kind, view.pack.shown(card)),
            view.pack.shown(view.pack.cards[card].story),
        )
    else:
        title, text = _PLACES[encounter.kind]
    colour = SPACE_COLOURS.get(encounter.kind, "red")
    if view.attempt:
        return EventCard(title, colour, text, _outcome(view.attempt))
    rows = (attempt_row(view, view.rule.attempt),) if isinstance(view.rule, Face) else ()
    return EventCard(title, colour, text, (_stakes(encounter), "italic muted"), rows)


def _stakes(encounter: Encounter) -> Message:
    reward = tiles(encounter.reward)
    if encounter.bonus:
        return Message("Win {tiles}. Trying again adds {bonus}.", tiles=reward, bonus=encounter.bonus)
    if encounter.penalty == "master":
        return Message("Win {tiles}, or lose your Master.", tiles=reward)
    if encounter.penalty:
        return Message("Win {tiles}, or lose {penalty}.", tiles=reward, penalty=tiles(encounter.penalty))
    return Message("Win {tiles}.", tiles=reward)


def _outcome(attempt: Attempt) -> Span:
    facts: dict[str, str | int] = {
        "number": attempt.spin or 0,
        "skill": SKILL_NAMES[attempt.way.skill],
        "level": attempt.shown_level,
        "threshold": attempt.way.threshold,
    }
    if attempt.passed:
        return Message("✓ Passed: {number} + {skill} {level}, against {threshold}", **facts), "bold green"
    return Message("✗ Failed: {number} + {skill} {level}, against {threshold}", **facts), "bold red"


def _contest(scene: Scene[PathView]) -> EventCard:
    """A spin-off: for the first turn, in a challenge, or in the duel."""
    view, skill = scene.view, _skill_contested(scene)
    if skill is None:
        text = Message("The highest spin wins.") if view.turn else Message("The highest spin goes first.")
        card = EventCard(Message("A spin-off"), "blue", text)
    elif view.duel:
        text = _with_duel_option(view, Message("The Sith needs every round, and the Jedi only one."))
        card = EventCard(Message("The duel: {skill}", skill=SKILL_NAMES[skill]), "red", text)
    else:
        card = _challenge(view, skill)
    return card._replace(rows=tuple(_spins(scene, skill)))


def _spins(scene: Scene[PathView], skill: events.Skill | None) -> Iterator[Row]:
    view, rule, throws = scene.view, scene.view.rule, scene.throws
    seats = rule.seats if isinstance(rule, RollOff) and len(throws) <= len(rule.seats) else tuple(throws)
    adds = view.strength if view.duel else view.level
    added = {seat: adds(seat, skill) if skill else 0 for seat in seats}
    for seat, amount in added.items():
        number = str(throws.get(seat, "?"))
        if skill:
            number += f" + {amount} = {throws[seat] + amount if seat in throws else '?'}"
        odds = chance_to_outspin(2 * amount - sum(added.values())) if skill and not throws else None
        spin = Message("spins {number}", number=number)
        yield Row(shown_name(view.names[seat]), [(spin, f"bold {seat_colour(seat)}")], odds)


def _skill_contested(scene: Scene[PathView]) -> events.Skill | None:
    rule = scene.view.rule
    match rule.then if isinstance(rule, RollOff) else rule, scene.event:
        case (WinChallenge(skill=skill) | WinRound(skill=skill), _) | (_, events.ChallengeWon(skill=skill)):
            return skill
    return scene.view.rounds[-1].skill if scene.view.rounds else None


def needle(scene: Scene[PathView]) -> int | None:
    """Where the spinner rests. An earlier spin would seem to be the answer to a test that is waiting."""
    is_waiting = scene.throwing or isinstance(scene.view.rule, Face | SeekRedemption)
    return scene.throw.value if scene.throw and not is_waiting else None


def enough(view: PathView) -> range | None:
    """The spins that pass the test on the table, if there is one."""
    attempt = view.rule.attempt if isinstance(view.rule, Face) else view.attempt
    if isinstance(view.rule, SeekRedemption):
        return range(redemption_spin(view, view.rule.seat), Spun.faces.stop)
    return range(attempt.way.threshold - attempt.added, Spun.faces.stop) if attempt else None
