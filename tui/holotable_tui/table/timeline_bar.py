"""What a replay adds to the table: the timeline, and notes on a record, a mistake or a fault."""

from functools import lru_cache

import msgspec

from holotable_core.engine.events import Event, Throw
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.state import Viewers
from holotable_core.engine.story import Passage
from holotable_play.art.colours import seat_colour
from holotable_replays.playback.timeline import Draw, Timeline
from holotable_saves.errors import Fault
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.table.frame import Note


def draw_timeline(canvas: Canvas, timeline: Timeline, viewers: Viewers, position: int, speed: str) -> None:
    """◆ is a big moment, ↺ a take-back, ┼ a new trick or turn, and ✗ an invalid line."""
    last = str(timeline.record(timeline.end).n)
    button, rest = canvas.split_x(8)
    bar, counter = rest.split_x(-2 * len(last) - 10)
    button.write(1, 0, speed, "bold primary")
    button.on_click("play_pause")
    counter.write(
        1,
        0,
        Message("record {n}/{last}", n=str(timeline.record(position).n).rjust(len(last)), last=last),
        "muted",
    )

    def column(at: int) -> int:
        return round(at * (bar.width - 1) / max(1, timeline.end))

    here = column(position)
    bar.write(0, 0, "━" * here, "primary")
    bar.write(here, 0, "─" * (bar.width - here), "line")
    targets = [round(x * timeline.end / max(1, bar.width - 1)) for x in range(bar.width)]
    chapters, marked = _landmarks(timeline, viewers)
    for x in map(column, chapters if len(chapters) < bar.width // 3 else ()):
        bar.write(x, 0, *(("┿", "primary") if x < here else ("┼", "line")))
    moments = {column(at): (at, line) for at, line in marked}
    for x, (targets[x], line) in moments.items():
        bar.write(x, 0, "↺" if line.is_take_back else "◆", f"bold {seat_colour(line.seat)}")
    if timeline.fault:
        bar.write(bar.width - 1, 0, "✗", "bold red")
    bar.write(here, 0, "●", "bold foreground")
    for x, target in enumerate(targets):
        bar.part(x, 0, 1, 1).on_click("jump", target)


@lru_cache(maxsize=1)  # A long story is too much to read through for every frame.
def _landmarks(timeline: Timeline, viewers: Viewers) -> tuple[list[int], list[Passage]]:
    """Where chapters begin; and the big moments, with take-backs last so that no other hides one."""
    story = timeline.story(viewers)
    moments = [passage for passage in story if passage.line.weight == "moment"]
    moments.sort(key=lambda passage: passage.line.is_take_back)
    return [at for at, line in story if line.chapter], moments


def record_note(timeline: Timeline, position: int, viewers: Viewers) -> Note:
    record = timeline.record(position)
    title = Message("Record")
    if not timeline.revealed and not record.event.seen_by(viewers):
        return Note(title, [[(Message("This record is secret until the game ends."), "muted")]])
    fields = msgspec.to_builtins(record)
    if not timeline.revealed:
        fields["hash"] = "…"  # A secret record could be guessed from the hashes round it.
    if not position:
        fields["event"] |= {"pack": "…", "players": timeline.names}
    text = msgspec.json.format(msgspec.json.encode(fields, order="sorted"), indent=0).decode()
    lines: list[list[Span]] = [[(text, "foreground")]]
    if draw := timeline.draw_at(position):
        lines.append([(_how_it_was_drawn(draw, record.event, revealed=timeline.revealed), "teal")])
    elif record.by == "chance":
        lines.append([(Message("This throw of real dice was typed in, so it can't be checked."), "teal")])
    return Note(title, lines)


def _how_it_was_drawn(draw: Draw, event: Event, *, revealed: bool) -> Message:
    if not revealed:
        return Message("This is draw {draw}. Its seed is shown at the end.", draw=draw.number)
    how = Message(
        'Draw {draw}. SHA-256 of "{text}" begins {digest}, which modulo {outcomes} is {rest}.',
        draw=draw.number,
        text=draw.text,
        digest=f"{draw.digest:016x}",
        outcomes=draw.outcomes,
        rest=draw.digest % draw.outcomes,
    )
    return sentences(
        how, Message("Adding 1 gives {value}.", value=event.value) if isinstance(event, Throw) else None
    )


def fault_note(fault: Fault, key: str) -> Note:
    text = Message(
        "The log is valid only up to here. {problem} Press {key} to play on from here, in a copy.",
        problem=fault.reason,
        key=key,
    )
    return Note(Message("Line {line}", line=fault.line), [[(text, "foreground")]], "red")
