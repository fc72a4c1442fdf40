"""What is happening on the board now, as a card: the one drawn, or one for the space."""

from typing import NamedTuple

from holotable_core.engine.events import Spun
from holotable_core.engine.rules import RollOff
from holotable_core.engine.steps import Choice
from holotable_core.engine.text import counted
from holotable_core.path import events
from holotable_core.path.rules.encounters import Face
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.setup import ChooseClan
from holotable_core.path.rules.spaces import (
    Atone,
    BuildLightsaber,
    Challenge,
    SeekRedemption,
    Waver,
    redemption_spin,
)
from holotable_core.path.rules.tiles import TakeDarkTile, TakeTile
from holotable_core.path.rules.turn import ChooseLane, Collect
from holotable_core.path.state import Encounter, PathState, chance_to_outspin
from holotable_core.path.story import bonuses
from holotable_tui.art.bars import seat_colour
from holotable_tui.art.canvas import Canvas, Span
from holotable_tui.art.sky import landscape
from holotable_tui.art.words import wrap
from holotable_tui.path.board import letter_of
from holotable_tui.path.choices import Row, attempt_row, describe, draw_rows
from holotable_tui.table.scene import Scene

_TESTS = {
    "jedi_trial": ("The Jedi Trial", "The Council is watching. Pass, and a Master will take you on."),
    "trial": ("A trial", "The end of the road is near, and it tests all that you have learned."),
}


class Happening(NamedTuple):
    title: str
    colour: str
    text: str = ""
    footnote: Span = ("", "muted")
    rows: tuple[Row, ...] = ()


def happening(scene: Scene[PathState]) -> Happening | None:
    """None while a pawn is only spinning and walking."""
    view, step = scene.view, scene.view.step()
    if isinstance(scene.event, events.MasterDrawn | events.LightsaberDrawn) and not scene.ask:
        gift = view.pack.gifts[scene.event.card]
        return Happening(gift.name, "gold", gift.story, (bonuses(gift), "bold green"))
    options = tuple(describe(view, option) for option in step.options) if isinstance(step, Choice) else ()
    if found := _space(view) or (view.encounter and not view.champions and _encounter(view, view.encounter)):
        return found._replace(rows=options or found.rows)
    if isinstance(view.rule, RollOff) or (view.throws and not options):
        return _contest(scene)
    if isinstance(view.rule, TakeTile):
        title, text = (
            ("Training", "A quiet hour of practice.")
            if view.turn
            else ("Younglings", "Every Jedi starts somewhere.")
        )
        return Happening(title, "green", f"{text} Take {counted(view.rule.count, 'tile')}.", rows=options)
    return None


def _space(view: PathState) -> Happening | None:
    numbers = view.pack.numbers
    match view.rule:
        case ChooseClan():
            return Happening(
                "The clans",
                "blue",
                "A long route trains you for the Jedi Trial. A short one gets there first.",
            )
        case ChooseLane(steps=steps):
            dark = any(map(view.pack.board.is_dark_path, view.lanes_ahead(view.rule.seat)))
            warning = " A Dark Path is quick and rich, and The Trials will remember it." * dark
            return Happening(
                "A fork", "violet" if dark else "blue", f"{counted(steps, 'space')} still to go.{warning}"
            )
        case Challenge(skill=skill):
            return Happening(
                f"Jedi Challenge: {skill.title()}",
                "pink",
                "Both spin and add their level. The higher wins a tile.",
            )
        case TakeDarkTile():
            worth, limit = numbers.dark_tile_worth, numbers.dark_tiles_for_sith
            text = f"A dark tile is worth {worth}. Hold {limit} at The Trials, and you are Sith."
            return Happening("The dark side", "violet", text)
        case Atone():
            return Happening(
                "Atonement", "teal", "You may give up a dark tile, and the strength that it lent you."
            )
        case BuildLightsaber():
            return Happening("Build Lightsaber", "green", "A blade gives more than it costs.")
        case Waver() | SeekRedemption():
            dark_tiles = counted(view.pawns[view.rule.seat].dark_tiles, "dark tile")
            text = f"You carry {dark_tiles}. Redeemed, you are a Jedi without them. If not, you are Sith."
            return Happening(
                "The Trials", "red", text, rows=(describe(view, events.RedemptionSought(view.rule.seat)),)
            )
        case Collect(count=count):
            return Happening(
                "The Final Trial",
                "gold",
                f"You have come to the end of the path. Take {counted(count, 'tile')}.",
            )
        case NameSkill():
            return Happening(
                "The duel",
                "red",
                f"The Sith names {counted(numbers.duel_rounds, 'skill')}, and must win in all.",
            )
    return None


def _encounter(view: PathState, encounter: Encounter) -> Happening:
    if encounter.card:
        title, text = f"{encounter.kind.title()}: {encounter.card}", view.pack.cards[encounter.card].story
    else:
        title, text = _TESTS[encounter.kind]
    colour = letter_of(encounter.kind)[1]
    if attempt := view.attempt:
        total = f"{attempt.spin} + {attempt.way.skill.title()} {attempt.level}"
        verdict, ink = ("✓ Passed", "bold green") if attempt.passed else ("✗ Failed", "bold red")
        return Happening(title, colour, text, (f"{verdict}: {total}, against {attempt.way.threshold}", ink))
    penalty = "your Master" if encounter.penalty == "master" else counted(encounter.penalty, "tile")
    stakes = f"Win {counted(encounter.reward, 'tile')}{f', or lose {penalty}' * bool(encounter.penalty)}."
    rows = (attempt_row(view.rule.attempt),) if isinstance(view.rule, Face) else ()
    return Happening(title, colour, text, (stakes, "italic muted"), rows)


def _contest(scene: Scene[PathState]) -> Happening:
    """A spin-off: for the first turn, in a challenge, or in the duel."""
    view, rule, throws = scene.view, scene.view.rule, scene.throws
    seats = rule.seats if isinstance(rule, RollOff) and len(throws) <= len(rule.seats) else tuple(throws)
    skill = getattr(rule.then if isinstance(rule, RollOff) else rule, "skill", None)
    rows = []
    for seat in seats:
        level = view.level(seat, skill) if skill else 0
        spin = str(throws.get(seat, "?"))
        total = f" + {level} = {throws[seat] + level if seat in throws else '?'}" if skill else ""
        odds = None
        if skill and not throws:
            odds = chance_to_outspin(2 * level - sum(view.level(each, skill) for each in seats))
        rows.append(Row(view.names[seat], [(f"spins {spin}{total}", f"bold {seat_colour(seat)}")], odds))
    if view.duel:
        return Happening(
            f"The duel{f': {skill.title()}' if skill else ''}",
            "red",
            "The Sith needs every round; the Jedi needs one.",
            rows=tuple(rows),
        )
    if skill:
        return Happening(
            f"Jedi Challenge: {skill.title()}", "pink", "The higher total wins a tile.", rows=tuple(rows)
        )
    return Happening(
        "A spin-off", "blue", f"The highest spin {'wins' if view.turn else 'goes first'}.", rows=tuple(rows)
    )


def enough(view: PathState) -> range | None:
    """The spins that pass the test on the table, if there is one."""
    attempt = view.rule.attempt if isinstance(view.rule, Face) else view.attempt
    if isinstance(view.rule, SeekRedemption):
        return range(redemption_spin(view, view.rule.seat), Spun.faces.stop)
    return range(attempt.way.threshold - attempt.level, Spun.faces.stop) if attempt else None


def draw_happening(canvas: Canvas, card: Happening, scene: Scene[PathState]) -> None:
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
        draw_rows(canvas.inset(1, 1).split_y(y + (spare >= 1))[1], list(card.rows), scene.ask)
