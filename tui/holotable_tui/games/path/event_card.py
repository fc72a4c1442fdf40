"""What is happening on the board now, as a card: the one drawn, or one for the space."""

from typing import NamedTuple

from holotable_core.engine.events import Spun
from holotable_core.engine.rules import RollOff
from holotable_core.engine.steps import Choice
from holotable_core.engine.text import counted
from holotable_core.path import events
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
from holotable_core.path.rules.turn import ChooseLane, Collect
from holotable_core.path.state import Encounter, PathView, chance_to_outspin
from holotable_core.path.words import bonuses
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import landscape
from holotable_tui.drawing.words import wrap
from holotable_tui.games.path.board import letter_of
from holotable_tui.games.path.choices import Row, attempt_row, describe, draw_rows
from holotable_tui.table.scene import Scene

_PLACES = {
    "start": ("Younglings", "Every Jedi starts somewhere."),
    "training": ("Training", "A quiet hour of practice."),
    "jedi_trial": ("The Jedi Trial", "The Council is watching. Pass, and a Master will take you on."),
    "trial": ("A trial", "The end of the road is near, and it tests all that you have learned."),
}


class EventCard(NamedTuple):
    title: str
    colour: str
    text: str = ""
    footnote: Span = ("", "muted")
    rows: tuple[Row, ...] = ()


def event_card(scene: Scene[PathView]) -> EventCard | None:
    """None while a pawn is only spinning and walking."""
    view, step = scene.view, scene.view.step()
    if isinstance(scene.event, events.MasterDrawn | events.LightsaberDrawn) and not scene.selection:
        gift = view.pack.gifts[scene.event.card]
        return EventCard(gift.name, "gold", gift.story, (bonuses(gift), "bold green"))
    options = tuple(describe(view, option) for option in step.options) if isinstance(step, Choice) else ()
    if found := _space(view) or (view.encounter and not view.champions and _encounter(view, view.encounter)):
        return found._replace(rows=options or found.rows)
    if isinstance(view.rule, RollOff) or (view.throws and not options):
        return _contest(scene)
    if isinstance(view.rule, TakeTile):
        title, text = _PLACES["training" if view.turn else "start"]
        return EventCard(title, "green", f"{text} Take {counted(view.rule.count, 'tile')}.", rows=options)
    return None


def _space(view: PathView) -> EventCard | None:
    numbers = view.pack.numbers
    match view.rule:
        case ChooseClan():
            text = "A long route trains you for the Jedi Trial. A short one gets there first."
            return EventCard("The clans", "blue", text)
        case ChooseLane(seat, steps):
            text = f"{counted(steps, 'space')} still to go."
            if any(map(view.pack.board.is_dark_path, view.lanes_ahead(seat))):
                text += " A Dark Path is quick and rich, and The Trials will remember it."
            return EventCard("A fork", "violet", text)
        case Challenge(skill=skill):
            return _challenge(view, skill)
        case TakeDarkTile():
            worth, limit = numbers.dark_tile_worth, numbers.dark_tiles_for_sith
            text = f"A dark tile is worth {worth}. Hold {limit} at The Trials, and you are Sith."
            return EventCard("The dark side", "violet", text)
        case Atone():
            text = "You may give up a dark tile, and the strength that it lent you."
            return EventCard("Atonement", "teal", text)
        case BuildLightsaber():
            return EventCard("Build Lightsaber", "green", "Pay in tiles, and draw a blade with its bonuses.")
        case Waver(seat) | SeekRedemption(seat):
            dark_tiles = counted(view.pawns[seat].dark_tiles, "dark tile")
            text = f"You carry {dark_tiles}. Redeemed, you are a Jedi without them. If not, you are Sith."
            return EventCard("The Trials", "red", text, rows=(describe(view, events.RedemptionSought(seat)),))
        case Collect(count=count):
            text = f"You have come to the end of the path. Take {counted(count, 'tile')}."
            return EventCard("The Final Trial", "gold", text)
        case NameSkill():
            text = f"The Sith names {counted(numbers.duel_rounds, 'skill')}, and must win in all."
            return EventCard("The duel", "red", text)
    return None


def _challenge(view: PathView, skill: events.Skill) -> EventCard:
    prize = counted(view.pack.numbers.challenge_reward, "tile")
    text = f"Both spin and add their level. The higher wins {prize}."
    return EventCard(f"Jedi Challenge: {skill.title()}", "pink", text)


def _encounter(view: PathView, encounter: Encounter) -> EventCard:
    if encounter.card:
        title, text = f"{encounter.kind.title()}: {encounter.card}", view.pack.cards[encounter.card].story
    else:
        title, text = _PLACES[encounter.kind]
    colour = letter_of(encounter.kind)[1]
    if attempt := view.attempt:
        total = f"{attempt.spin} + {attempt.way.skill.title()} {attempt.level}"
        verdict, ink = ("✓ Passed", "bold green") if attempt.passed else ("✗ Failed", "bold red")
        return EventCard(title, colour, text, (f"{verdict}: {total}, against {attempt.way.threshold}", ink))
    penalty = "your Master" if encounter.penalty == "master" else counted(encounter.penalty, "tile")
    stakes = f"Win {counted(encounter.reward, 'tile')}{f', or lose {penalty}' if encounter.penalty else ''}."
    rows = (attempt_row(view.rule.attempt),) if isinstance(view.rule, Face) else ()
    return EventCard(title, colour, text, (stakes, "italic muted"), rows)


def _contest(scene: Scene[PathView]) -> EventCard:
    """A spin-off: for the first turn, in a challenge, or in the duel."""
    view, skill, throws = scene.view, _skill_contested(scene), scene.throws
    rule = view.rule
    seats = rule.seats if isinstance(rule, RollOff) and len(throws) <= len(rule.seats) else tuple(throws)
    levels = {seat: view.level(seat, skill) if skill else 0 for seat in seats}
    rows = []
    for seat, level in levels.items():
        spin = f"spins {throws.get(seat, '?')}"
        if skill:
            spin += f" + {level} = {throws[seat] + level if seat in throws else '?'}"
        odds = chance_to_outspin(2 * level - sum(levels.values())) if skill and not throws else None
        rows.append(Row(view.names[seat], [(spin, f"bold {seat_colour(seat)}")], odds))
    if skill is None:
        card = EventCard("A spin-off", "blue", f"The highest spin {'wins' if view.turn else 'goes first'}.")
    elif view.duel:
        card = EventCard(f"The duel: {skill.title()}", "red", "The Sith needs every round; the Jedi, one.")
    else:
        card = _challenge(view, skill)
    return card._replace(rows=tuple(rows))


def _skill_contested(scene: Scene[PathView]) -> events.Skill | None:
    rule = scene.view.rule
    match rule.then if isinstance(rule, RollOff) else rule, scene.event:
        case (WinChallenge(skill=skill) | WinRound(skill=skill), _) | (_, events.ChallengeWon(skill=skill)):
            return skill
    return scene.view.rounds[-1].skill if scene.view.rounds else None


def enough(view: PathView) -> range | None:
    """The spins that pass the test on the table, if there is one."""
    attempt = view.rule.attempt if isinstance(view.rule, Face) else view.attempt
    if isinstance(view.rule, SeekRedemption):
        return range(redemption_spin(view, view.rule.seat), Spun.faces.stop)
    return range(attempt.way.threshold - attempt.level, Spun.faces.stop) if attempt else None


def draw_event_card(canvas: Canvas, card: EventCard, scene: Scene[PathView]) -> None:
    """The options always stay. The text gives way to them, and spare rows become gaps."""
    canvas.fill("surface")
    inside = canvas.panel(card.title, card.colour)
    footnote = bool(card.footnote[0])
    lines = len(wrap(card.text, inside.width))
    spare = inside.height - len(card.rows) - footnote - lines
    if spare >= 5:
        scenery = canvas.inset(1, 1).split_y(3 - spare)[1]
        landscape(scenery, card.colour, card.title)
    y = int(spare >= 3)
    if (room := lines + min(0, spare)) > 0:
        y = inside.split_y(y + room)[0].paragraph(y, card.text)
    if footnote:
        y += spare >= 4
        inside.spans(0, y, card.footnote)
        y += 1
    if card.rows:
        draw_rows(canvas.inset(1, 1).split_y(y + (spare >= 1))[1], list(card.rows), scene.selection)
