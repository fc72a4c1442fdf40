"""The Masters, lightsabers, Lessons and Missions of a pack, for the card browser."""

from functools import partial
from typing import NamedTuple

from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.path.events import SKILLS, Skill
from holotable_core.path.pack import Card, Gift, PathPack, Way
from holotable_core.path.state import PathView
from holotable_core.path.words import SKILL_NAMES, bonus
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import globe, landscape
from holotable_tui.games.path.scores import SKILL_COLOURS, SKILLS_IN_THREE_LETTERS
from holotable_tui.table.game_ui import Entry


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
    return Message("        {skills}", skills=SKILLS_IN_THREE_LETTERS), sorted(
        entries, key=lambda entry: not entry.holder
    )


def _gift(pack: PathPack, deck: Deck, gift: Gift, view: PathView | None) -> Entry:
    given = {skill: amount for skill, amount in gift.bonus.items() if amount}
    facts = _facts(deck, {skill: f"+{amount}" for skill, amount in given.items()})
    lines: list[Span] = [(bonus(skill, amount), SKILL_COLOURS[skill]) for skill, amount in given.items()]
    pawns = zip(view.names, view.pawns, strict=True) if view else ()
    holder = next(
        (shown_name(name) for name, pawn in pawns if gift.name in (pawn.master, pawn.lightsaber)), ""
    )
    name = pack.shown(gift.name)
    return Entry(name, facts, partial(_draw, deck, name, pack.shown(gift.story), lines), holder)


def _card(pack: PathPack, deck: Deck, card: Card, view: PathView | None) -> Entry:
    figures = {way.skill: str(way.threshold) for way in card.ways}
    drawn = view is not None and card.title not in (*view.lessons, *view.missions)
    return Entry(
        pack.shown(card.title),
        _facts(deck, figures),
        partial(
            _draw,
            deck,
            pack.shown(card.title),
            pack.shown(card.story),
            [_way(pack, way) for way in card.ways],
        ),
        Message("drawn") if drawn else "",
    )


def _way(pack: PathPack, way: Way) -> Span:
    text = Message(
        "{action}: {skill}, reach {threshold}",
        action=pack.shown(way.action),
        skill=SKILL_NAMES[way.skill],
        threshold=way.threshold,
    )
    return text, SKILL_COLOURS[way.skill]


def _facts(deck: Deck, figures: dict[Skill, str]) -> list[Span]:
    spans = [
        (f"{figures.get(skill, '·'):>4}", SKILL_COLOURS[skill] if skill in figures else "line")
        for skill in SKILLS
    ]
    return [(Message("{deck:<7}", deck=deck.short_name), deck.colour), *spans]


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
