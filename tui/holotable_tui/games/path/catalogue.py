"""The Masters, lightsabers, Lessons and Missions of a pack, for the card browser."""

from functools import partial
from typing import NamedTuple

from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.path.events import SKILLS, Skill
from holotable_core.path.pack import Card, Gift, PathPack, Way
from holotable_core.path.state import PathView
from holotable_core.path.words import SKILL_NAMES, bonus
from holotable_play.art.colours import SKILL_COLOURS
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import globe, landscape
from holotable_tui.games.path.scores import SKILLS_IN_THREE_LETTERS
from holotable_tui.table.game_ui import Entry

BySkill = dict[Skill, tuple[str, Message]]
"""For each skill that a card has, its figure in the list and its line on the card."""


class Deck(NamedTuple):
    name: Message
    short_name: Message  # Of 7 letters at most, for the list.
    colour: str


_MASTERS = Deck(Message("Master"), Message("Master"), "gold")
_LIGHTSABERS = Deck(Message("Lightsaber"), Message("Saber"), "green")
_LESSONS = Deck(Message("Lesson"), Message("Lesson"), "blue")
_MISSIONS = Deck(Message("Mission"), Message("Mission"), "orange")


def catalogue(pack: PathPack, view: PathView | None) -> tuple[Message, list[Entry]]:
    entries = [
        *(_gift(pack, _MASTERS, gift, view) for gift in pack.masters),
        *(_gift(pack, _LIGHTSABERS, gift, view) for gift in pack.lightsabers),
        *(_card(pack, _LESSONS, card, view) for card in pack.lessons),
        *(_card(pack, _MISSIONS, card, view) for card in pack.missions),
    ]
    heading = Message("        {skills}", skills=SKILLS_IN_THREE_LETTERS)
    return heading, sorted(entries, key=lambda entry: not entry.holder)


def _gift(pack: PathPack, deck: Deck, gift: Gift, view: PathView | None) -> Entry:
    given = {skill: (f"+{amount}", bonus(skill, amount)) for skill, amount in gift.bonus.items() if amount}
    pawns = zip(view.names, view.pawns, strict=True) if view else ()
    holder = next((name for name, pawn in pawns if gift.name in (pawn.master, pawn.lightsaber)), "")
    return _entry(deck, pack.shown(gift.name), pack.shown(gift.story), given, shown_name(holder))


def _card(pack: PathPack, deck: Deck, card: Card, view: PathView | None) -> Entry:
    ways = {way.skill: (str(way.threshold), _way(pack, way)) for way in card.ways}
    holder = Message("drawn") if view and card.title not in (*view.lessons, *view.missions) else ""
    return _entry(deck, pack.shown(card.title), pack.shown(card.story), ways, holder)


def _way(pack: PathPack, way: Way) -> Message:
    return Message(
        "{action}: {skill}, reach {threshold}",
        action=pack.shown(way.action),
        skill=SKILL_NAMES[way.skill],
        threshold=way.threshold,
    )


def _entry(deck: Deck, title: str, story: str, skills: BySkill, holder: str) -> Entry:
    figures = [(f"{skills[s][0]:>4}", SKILL_COLOURS[s]) if s in skills else ("   ·", "line") for s in SKILLS]
    facts = [(Message("{deck:<7}", deck=deck.short_name), deck.colour), *figures]
    lines: list[Span] = [(line, SKILL_COLOURS[skill]) for skill, (_, line) in skills.items()]
    return Entry(title, facts, partial(_draw, deck, title, story, lines), holder)


def _draw(deck: Deck, title: str, story: str, lines: list[Span], canvas: Canvas) -> None:
    canvas.fill("surface")
    inside = canvas.panel(deck.name, deck.colour)
    y = inside.paragraph(0, title, "bold foreground") + 1
    y = inside.paragraph(y, story) + 1
    for line in lines:
        y = inside.paragraph(y, *line)
    scenery = canvas.inset(1, 1).split_y(y + 1)[1]
    landscape(scenery, deck.colour, title)
    if scenery.height >= 6:
        globe(scenery.inset(2).split_y(scenery.height * 2 // 3)[0], deck.colour, title)
