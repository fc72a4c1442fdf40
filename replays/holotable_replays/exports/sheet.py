"""A game's records as CSV, one a row. Only the story is translated, so that formulas can rely on the rest."""

import csv
import io
import re
from typing import Any

import msgspec

from holotable_core.engine.events import Event, Started
from holotable_core.language.translation import translated
from holotable_replays.auditing.dice import typed_throws, unchecked
from holotable_replays.playback.timeline import Timeline

_COLUMNS = ("n", "by", "type", "seat", "player", "card", "value", "details", "stands", "story", "hash")

_FORMULA_AHEAD = r"(?=[\s\"]*[=+\-@＝＋－＠])"


def as_sheet(timeline: Timeline, language: str, separator: str) -> str:
    # A spreadsheet that expects the other usual separator starts a cell after each of those.
    formula = re.compile(f"(^|[{';,'.replace(separator, '')}]){_FORMULA_AHEAD}")
    story = {timeline.record(at).n: line.text for at, line in timeline.story() if not line.is_take_back}
    typed = set(typed_throws(timeline.table))
    story[0] = unchecked(len(typed))
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, delimiter=separator)
    writer.writeheader()
    for record in timeline.log.records:
        row = _cells(timeline, record.event, typed=record.n in typed) | {
            "n": record.n,
            "by": record.by,
            "stands": "yes" if timeline.stands(record) else "no",
            "story": translated(story.get(record.n, ""), language),
            # Two hashes in a row would give away a hidden card, to anyone who tried each.
            "hash": record.hash if timeline.revealed else "",
        }
        writer.writerow({column: formula.sub(r"\1'", str(cell)) for column, cell in row.items()})
    return text.getvalue()


def _cells(timeline: Timeline, event: Event, *, typed: bool) -> dict[str, Any]:
    fields = _opening(timeline) if isinstance(event, Started) else msgspec.to_builtins(event)
    cells = {"type": fields.pop("type")}
    if (seat := fields.pop("seat", fields.get("winner"))) is not None:
        cells |= {"seat": seat, "player": timeline.names[seat]}
    if not (timeline.revealed or isinstance(event, Started) or event.seen_by(timeline.viewers)):
        return cells | {"details": "secret"}
    cells |= {key: fields.pop(key) for key in ("card", "value") if key in fields}
    if typed:
        fields["typed"] = True
    return cells | {"details": msgspec.json.encode(fields).decode() if fields else ""}


def _opening(timeline: Timeline) -> dict[str, Any]:
    started = timeline.started
    fields = {"type": "started", "game": started.game, "players": started.names, "options": started.options}
    if started.dice != "seed":
        fields["dice"] = started.dice
    return fields | ({"seed": started.seed} if timeline.revealed else {})
