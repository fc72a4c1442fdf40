"""A game as one page of HTML, with no script and nothing to fetch."""

from importlib.resources import files

from holotable_core.engine.chance import draw
from holotable_core.engine.events import Event, Rolled, Throw
from holotable_core.engine.lines import Line
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.language.translation import translated_parts
from holotable_replays.auditing.dice import Throws, count_of, dice_of
from holotable_replays.exports.tags import Html, raw, tag
from holotable_replays.exports.transcript import Chapter, Transcript, transcript_of
from holotable_replays.playback.timeline import Timeline

_HEAD = raw("""
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
""")
_STARS = 160
# For each face, its pips on a grid of three by three, counted in reading order.
_PIPS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def as_page(timeline: Timeline, language: str) -> str:
    transcript = transcript_of(timeline)
    style = raw(files(__package__).joinpath("page.css").read_text(encoding="utf-8"))
    head = tag("head", _HEAD, tag("title", transcript.heading), tag("style", style))
    chapters = (_chapter(timeline, chapter) for chapter in transcript.chapters)
    story = tag("section", tag("h2", Message("The story")), tag("div.chapters", chapters))
    main = tag("main", _moments(transcript), story, _dice(timeline), _audit(transcript))
    body = tag("body", _header(timeline, transcript), main, tag("footer", Message("Played on Holotable")))
    return f"<!doctype html>\n{tag('html', head, body, lang=language)(language)}\n"


def _header(timeline: Timeline, transcript: Transcript) -> Html:
    players = (
        tag(
            f"li.seat{seat}{'.winner' * (seat == timeline.table.winner)}",
            tag("bdi", shown_name(player.name)),
            tag("small", _role(timeline, seat)),
        )
        for seat, player in enumerate(timeline.started.players)
    )
    ending = transcript.chapters[-1].lines[-1][1].text if timeline.table.is_over else transcript.secrets
    return tag(
        "header",
        _sky(),
        tag("p.game", transcript.game),
        tag("h1", transcript.title),
        tag("p.outcome", ending or transcript.outcome),
        tag("ul.players", players),
    )


def _role(timeline: Timeline, seat: int) -> Message:
    if seat == timeline.table.winner:
        return Message("winner")
    return Message("bot") if timeline.started.players[seat].bot else Message("player")


def _sky() -> Html:
    """Scattered stars, the same every time, which leave the middle clear for the words."""
    places = [
        (draw("x", star, 1000) / 10, draw("y", star, 100), draw("r", star, 4)) for star in range(_STARS)
    ]
    stars = (
        tag("circle", cx=f"{x}%", cy=f"{y}%", r=(2 + size) / 4, opacity=(4 + 2 * size) / 10)
        for x, y, size in places
        if not (25 < x < 75 and y > 15)
    )
    return tag("svg.sky", stars, aria_hidden="true")


def _moments(transcript: Transcript) -> Html | str:
    lines = [(chapter.title, n, line) for chapter in transcript.chapters for n, line in chapter.lines]
    moments = [
        tag(f"li{_seat(line)}", tag("a", tag("small", title), tag("span", line.text), href=f"#record-{n}"))
        for title, n, line in lines
        if line.weight == "moment" and not line.is_take_back
    ]
    return tag("nav", tag("h2", Message("The big moments")), tag("ol.moments", moments)) if moments else ""


def _chapter(timeline: Timeline, chapter: Chapter) -> Html:
    lines = (_line(timeline, n, line) for n, line in chapter.lines)
    return tag("article", tag("h3", chapter.title), tag("ol", lines))


def _line(timeline: Timeline, n: int, line: Line) -> Html:
    if line.is_take_back:
        return tag("li.aside", tag("span.mark", "↶"), tag("span", line.text))
    event = timeline.log.records[n].event
    # The line has one colour, so only its own player's name is marked.
    marks = {"card": "cite"} if line.seat is None else {"card": "cite", "player": "bdi"}
    words = _marked("span", line.text, marks)
    return tag(f"li.{line.weight}{_seat(line)}", _mark(event, line), words, id=f"record-{n}")


def _marked(selector: str, message: Message, marks: dict[str, str]) -> Html:
    """`marks` has the element for what fills each of some slots."""

    def markup(language: str) -> str:
        parts = translated_parts(message, language)
        return tag(selector, (tag(marks[slot], text) if slot in marks else text for slot, text in parts))(
            language
        )

    return markup


def _seat(line: Line) -> str:
    return "" if line.seat is None else f".seat{line.seat}"


def _mark(event: Event, line: Line) -> Html:
    if isinstance(event, Rolled):
        pips = (
            tag("circle", cx=6 + 5 * (pip % 3), cy=6 + 5 * (pip // 3), r=1.9)
            for pip in _PIPS[event.value - 1]
        )
        return tag("svg.mark.die", pips, viewBox="0 0 22 22", aria_hidden="true")
    if isinstance(event, Throw):
        return tag("span.mark.spinner", str(event.value), aria_hidden="true")
    kind = "star" if line.weight == "moment" else "card" if hasattr(event, "card") else "dot"
    return tag(f"span.mark.{kind}", aria_hidden="true")


def _dice(timeline: Timeline) -> Html:
    dice = dice_of(timeline.table)
    charts = (_chart(throws, timeline.names.index(throws.name)) for throws in dice.players)
    return tag("section", tag("h2", Message("The dice")), tag("p", dice.verdict), tag("div.charts", charts))


def _chart(throws: Throws, seat: int) -> Html:
    most = max(throws.counts)
    bars = (
        tag(
            "div.bar",
            tag("b", str(count)),
            tag("small", str(face)),
            style=f"height:{count / most:.0%}",
            title=Message("{throws} of {face}", throws=count_of(count, throws.noun), face=face),
        )
        for face, count in enumerate(throws.counts, 1)
    )
    fair = tag("div.fair", tag("small", Message("fair")), style=f"bottom:{throws.expected / most:.0%}")
    verdict = Message("{subject}: {message}", subject=shown_name(throws.name), message=throws.verdict)
    caption = _marked("figcaption", verdict, {"subject": "bdi"})
    return tag(f"figure.seat{seat}", tag("div.bars", bars, fair), caption)


def _audit(transcript: Transcript) -> Html:
    facts = (part for label, value in transcript.facts for part in (tag("dt", label), tag("dd", value)))
    caveat = Message("This page is a report, and anyone can edit it. To check the game, audit its log.")
    return tag(
        "section",
        tag("h2", Message("The audit")),
        tag("p", transcript.verdict),
        tag("dl", facts),
        tag("p.aside", caveat),
    )
