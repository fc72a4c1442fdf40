"""A whole game set out for reading, as `show` and the exports give it. It keeps the timeline's secrets."""

import re
from typing import NamedTuple

from holotable_core.engine.chance import seed_fingerprint
from holotable_core.engine.events import Player
from holotable_core.engine.lines import Line
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_core.engine.names import shown_name
from holotable_core.language.dates import shown_date
from holotable_replays.auditing.report import Report, report
from holotable_replays.playback.timeline import Timeline
from holotable_saves.library import saved_games


class Chapter(NamedTuple):
    """A trick or a turn. Each line comes with the number of the record that it tells."""

    title: Message
    lines: list[tuple[int, Line]]


class Transcript(NamedTuple):
    game: str
    title: str
    outcome: Message
    chapters: list[Chapter]
    facts: list[tuple[Message, str]]
    verdict: Message  # The audit's.
    secrets: Message  # What is left out, if anything.

    @property
    def heading(self) -> Message:
        return Message("{subject}: {message}", subject=self.game, message=self.title)


def transcript_of(timeline: Timeline) -> Transcript:
    path = timeline.log.path
    title = saved_games.title_of(path) if saved_games.is_in_library(path) else ""
    secrets = Message("The game is unfinished, so its secrets are left out.")
    audit = report(timeline.log, timeline.table, timeline.fault)
    return Transcript(
        game=timeline.game.title,
        title=title or saved_games.default_title(timeline.names, timeline.started.daily),
        outcome=_outcome(timeline),
        chapters=_chapters(timeline),
        facts=_facts(timeline, audit),
        verdict=audit.message,
        secrets=NO_MESSAGE if timeline.revealed else secrets,
    )


def _outcome(timeline: Timeline) -> Message:
    if timeline.fault:
        return Message("The log is valid only before line {line}.", line=timeline.fault.line)
    if timeline.table.is_abandoned:
        return Message("The game was abandoned.")
    if (winner := timeline.table.winner) is None:
        return Message("The game is unfinished.")
    return Message("{player} wins.", player=timeline.names[winner])


def _chapters(timeline: Timeline) -> list[Chapter]:
    chapters = [Chapter(Message("Setting up"), [])]
    for position, line in timeline.story():
        if line.chapter:
            chapters.append(Chapter(line.chapter, []))
        if line.text:
            chapters[-1].lines.append((timeline.record(position).n, line))
    return [chapter for chapter in chapters if chapter.lines]


def _facts(timeline: Timeline, audit: Report) -> list[tuple[Message, str]]:
    started = timeline.started
    secret = Message("secret, with fingerprint {fingerprint}", fingerprint=seed_fingerprint(started.seed))
    facts: list[tuple[Message, str]] = [
        (Message("Players"), Message("{text}", text=tuple(map(_introduced, started.players)))),
        (Message("Started"), _when(started.date or "")),
        (Message("Options"), ", ".join(f"{key}={value}" for key, value in started.options.items())),
        *audit.facts(started.seed if timeline.revealed else secret),
    ]
    return [(label, value) for label, value in facts if value]


def _introduced(player: Player) -> str:
    name = shown_name(player.name)
    return Message("{name} ({note})", name=name, note=f"bot:{player.bot}") if player.bot else name


def _when(date: str) -> str:
    if not (found := re.fullmatch(r"([0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})T(.+)Z", date)):
        return date
    return Message("{date} {time} UTC", date=shown_date(*map(int, found.groups()[:3])), time=found[4])
