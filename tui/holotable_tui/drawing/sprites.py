"""Small pictures, written as rows of letters that stand for colours."""

from collections.abc import Mapping, Sequence

from holotable_tui.drawing.canvas import Canvas


def sprite(picture: str) -> list[str]:
    return picture.split()


def sprite_sheets(sheets: Mapping[Sequence[str], str]) -> dict[str, list[str]]:
    """Sprites by name, from sheets on which they stand side by side."""
    return {
        name: rows
        for names, sheet in sheets.items()
        for name, *rows in zip(names, *map(str.split, sheet.strip().splitlines()), strict=True)
    }


def draw_sprite(canvas: Canvas, rows: Sequence[str], colours: Mapping[str, str], scale: int = 1) -> None:
    """Centred. A letter with no colour is see-through."""
    width, height = len(rows[0]) * scale, len(rows) * scale

    def colour_at(x: int, y: int) -> str:
        return colours.get(rows[y // scale][x // scale], "") if y < height else ""

    canvas.middle(width, (height + 1) // 2).pixels(colour_at)


def mirrored(rows: Sequence[str]) -> list[str]:
    return [row[::-1] for row in rows]
