"""The Masters, lightsabers, Lessons and Missions of a pack, for the card browser."""

from functools import partial

from holotable_core.path.events import SKILLS, Skill
from holotable_core.path.pack import Card, Gift, PathPack
from holotable_core.path.state import PathView
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import globe, landscape
from holotable_tui.games.path.scores import SKILL_COLOURS
from holotable_tui.table.game_ui import Entry

_COLOURS = {"Master": "gold", "Lightsaber": "green", "Lesson": "blue", "Mission": "orange"}


def catalogue(pack: PathPack, view: PathView | None) -> tuple[str, list[Entry]]:
    entries = [
        *(_gift("Master", gift, view) for gift in pack.masters),
        *(_gift("Lightsaber", gift, view) for gift in pack.lightsabers),
        *(_card("Lesson", card, view) for card in pack.lessons),
        *(_card("Mission", card, view) for card in pack.missions),
    ]
    heading = " " * 7 + "".join(f"{skill.title():>4.3}" for skill in SKILLS)
    return heading, sorted(entries, key=lambda entry: not entry.holder)


def _gift(kind: str, gift: Gift, view: PathView | None) -> Entry:
    figures = {skill: f"+{bonus}" for skill, bonus in gift.bonus.items() if bonus}
    lines = [(f"{skill.title()} {figure}", SKILL_COLOURS[skill]) for skill, figure in figures.items()]
    pawns = zip(view.names, view.pawns, strict=True) if view else ()
    holder = next((name for name, pawn in pawns if gift.name in (pawn.master, pawn.lightsaber)), "")
    return Entry(gift.name, _facts(kind, figures), partial(_draw, kind, gift.name, gift.story, lines), holder)


def _card(kind: str, card: Card, view: PathView | None) -> Entry:
    figures = {way.skill: str(way.threshold) for way in card.ways}
    lines = [
        (f"{w.action}: {w.skill.title()}, reach {w.threshold}", SKILL_COLOURS[w.skill]) for w in card.ways
    ]
    drawn = view is not None and card.title not in (*view.lessons, *view.missions)
    return Entry(
        card.title,
        _facts(kind, figures),
        partial(_draw, kind, card.title, card.story, lines),
        "drawn" if drawn else "",
    )


def _facts(kind: str, figures: dict[Skill, str]) -> list[Span]:
    spans = [
        (f"{figures.get(skill, '·'):>4}", SKILL_COLOURS[skill] if skill in figures else "line")
        for skill in SKILLS
    ]
    return [(f"{kind.replace('Lightsaber', 'Saber'):<7}", _COLOURS[kind]), *spans]


def _draw(kind: str, title: str, story: str, lines: list[Span], canvas: Canvas) -> None:
    canvas.fill("surface")
    inside = canvas.panel(kind, _COLOURS[kind])
    y = inside.paragraph(0, title, "bold foreground") + 1
    y = inside.paragraph(y, story) + 1
    for line in lines:
        y = inside.paragraph(y, *line)
    scenery = canvas.inset(1, 1).split_y(y + 1)[1]
    landscape(scenery, _COLOURS[kind], title)
    if scenery.height >= 6:
        globe(scenery.inset(2).split_y(scenery.height * 2 // 3)[0], _COLOURS[kind], title)
