"""A whole game set out for reading, as `show` and the exports give it. It keeps the timeline's secrets."""

from typing import NamedTuple

from holotable_core.engine.chance import seed_fingerprint
from holotable_core.engine.events import Player
from holotable_core.engine.lines import Line
from holotable_replays.auditing.report import report
from holotable_replays.playback.timeline import Timeline
from holotable_saves.library import saved_games


class Chapter(NamedTuple):
    """A trick or a turn. Each line comes with the number of the record that it tells."""

    title: str
    lines: list[tuple[int, Line]]


class Transcript(NamedTuple):
    game: str
    title: str
    outcome: str
    chapters: list[Chapter]
    facts: list[tuple[str, str]]
    verdict: str  # The audit's.
    secrets: str  # What is left out, if anything.


def transcript_of(timeline: Timeline) -> Transcript:
    path = timeline.log.path
    audit = report(timeline.log, timeline.table, timeline.fault)
    return Transcript(
        game=timeline.game.title,
        title=(saved_games.is_in_library(path) and saved_games.title_of(path)) or " vs ".join(timeline.names),
        outcome=_outcome(timeline),
        chapters=_chapters(timeline),
        facts=_facts(timeline, dict(audit.facts())),
        verdict=audit.verdict(),
        secrets="" if timeline.revealed else "The game is unfinished, so its secrets are left out.",
    )


def split_name(line: Line, names: tuple[str, ...]) -> tuple[str, str]:
    """The player's name that a line opens with, if it does, and the rest."""
    name = "" if line.seat is None else names[line.seat]
    return (name, line.text[len(name) :]) if line.text.startswith(name) else ("", line.text)


def _outcome(timeline: Timeline) -> str:
    if timeline.fault:
        return f"The log holds only until line {timeline.fault.line}"
    winner = timeline.table.winner
    return "The game is unfinished" if winner is None else f"{timeline.names[winner]} wins"


def _chapters(timeline: Timeline) -> list[Chapter]:
    chapters = [Chapter("Setting up", [])]
    for position, line in timeline.story():
        if line.chapter:
            chapters.append(Chapter(line.chapter, []))
        if line.text:
            chapters[-1].lines.append((timeline.record(position).n, line))
    return [chapter for chapter in chapters if chapter.lines]


def _facts(timeline: Timeline, audited: dict[str, str]) -> list[tuple[str, str]]:
    started = timeline.started
    seed = started.seed if timeline.revealed else f"secret, with fingerprint {seed_fingerprint(started.seed)}"
    facts = {
        "Players": ", ".join(map(_introduced, started.players)),
        "Begun": (started.date or "").replace("T", " ").replace("Z", " UTC"),
        "Options": ", ".join(f"{key}={value}" for key, value in started.options.items()),
        **audited,
        "Seed": f"{seed} ({audited['Seed']})",
    }
    return [(label, value) for label, value in facts.items() if value]


def _introduced(player: Player) -> str:
    return f"{player.name} (bot:{player.bot})" if player.bot else player.name
