"""Drawing a player's options."""

from holotable_play.selection import Selection
from holotable_play.words.path.rows import Row
from holotable_play.words.phrases import percent
from holotable_tui.drawing.bars import list_row, rows, window
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import width_of
from holotable_tui.language import translated

_MARGIN = 4  # Columns for the cursor and the key of a row.


def lines_of(table: list[Row], width: int) -> int:
    """How many lines the rows take."""
    return len(table) * max([len(_flowed(row, width - _MARGIN)) for row in table if row.flows], default=1)


def _flowed(row: Row, width: int) -> list[list[Span]]:
    """The label, and then its facts as a list that breaks between its items."""
    lines: list[list[Span]] = [[(row.label, "bold foreground")]]
    for index, (text, ink) in enumerate(row.facts):
        item = translated(text) + "," * (index < len(row.facts) - 1)
        if sum(width_of(each) for each, _ in lines[-1]) + 1 + width_of(item) > width:
            lines.append([(item, ink)])
        else:
            lines[-1].append((f" {item}", ink))
    return lines


def _draw_flowing(canvas: Canvas, table: list[Row], selection: Selection | None) -> None:
    depth = lines_of(table, canvas.width) // len(table)
    shown = window(len(table), canvas.height // depth, selection.cursor if selection else 0)
    for y, index in enumerate(shown):
        block = canvas.part(0, y * depth, canvas.width, depth)
        if selection:
            list_row(block, index, selection.cursor).write(0, 0, _key(selection, index), "bold teal")
        for line, spans in enumerate(_flowed(table[index], canvas.width - _MARGIN)):
            block.spans(_MARGIN if selection else 1, line, *spans)


def _key(selection: Selection, index: int) -> str:
    return "◆" if index in selection.hinted else selection.digit(index)


def _counted(row: Row, times: int) -> Row:
    return row._replace(label=f"{translated(row.label)} {f'×{times}' if times else '  '}")


def _spaced(facts: list[Span]) -> list[Span]:
    return [(" " * bool(index) + translated(text), ink) for index, (text, ink) in enumerate(facts)]


def _facts_width(table: list[Row]) -> int:
    return max(sum(width_of(text) + 1 for text, _ in row.facts) - 1 for row in table)


def draw_rows(canvas: Canvas, table: list[Row], selection: Selection | None) -> None:
    """With no `selection` they are someone else's options, to read and not to choose."""
    if table[0].flows:
        _draw_flowing(canvas, table, selection)
        return
    if selection and selection.is_a_lot:
        table = [_counted(row, selection.ticked.count(index)) for index, row in enumerate(table)]
    longest = max(width_of(row.label) for row in table)
    odds_width = max(0 if row.chance is None else max(4, width_of(percent(row.chance)) + 1) for row in table)
    margin = 2 if selection is None else 7 if selection.wanted else 5
    if longest + 1 + _facts_width(table) + odds_width > canvas.width - margin:
        table = [row._replace(facts=row.brief or row.facts) for row in table]
    facts_width = _facts_width(table)
    lines = (
        rows(canvas, len(table), selection.cursor)
        if selection
        else ((i, canvas.row(i).inset(1)) for i in range(len(table)))
    )
    for index, line in lines:
        row = table[index]
        if selection:
            line.write(0, 0, _key(selection, index), "bold teal")
            line.write(2, 0, "✓" * (index in selection.ticked), "bold green")
            line = line.split_x(4 if selection.wanted else 2)[1]
        if row.chance is not None:
            line.right(0, percent(row.chance), f"bold {'green' if row.chance >= 0.5 else 'red'}")
        name, facts = line.split_x(max(8, min(longest + 2, line.width - odds_width - facts_width)))
        name.part(0, 0, name.width - 1, 1).spans(
            0, 0, (row.label, "bold foreground" if selection else "foreground")
        )
        facts.part(0, 0, facts.width - odds_width, 1).spans(0, 0, *_spaced(row.facts))
