"""A game's story as Markdown."""

import html
import re

from holotable_core.engine.messages import Message
from holotable_replays.exports.transcript import transcript_of
from holotable_replays.playback.timeline import Timeline

# Marks that mean something anywhere, those that start a list, and those that make a link of bare text.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$@]|^[-+]|(?<=\d)[.)](?= \S)|:(?=//|[a-z_]+:)|(?<=www)\.")
_EMPHASIS = {"aside": "*", "move": "", "moment": "**"}


def as_markdown(timeline: Timeline) -> str:
    transcript = transcript_of(timeline)
    blocks = [
        f"# {transcript.game}: {_text(transcript.title)}",
        f"**{_text(transcript.outcome)}** {transcript.secrets}",
    ]
    for chapter in transcript.chapters:
        lines = [
            f"- {_EMPHASIS[line.weight]}{_text(line.text)}{_EMPHASIS[line.weight]}"
            for _, line in chapter.lines
        ]
        blocks += [f"## {_text(chapter.title)}", "\n".join(lines)]
    facts = [f"- **{label}:** {_text(value)}" for label, value in transcript.facts]
    blocks += [f"## {Message('The audit')}", _text(transcript.verdict), "\n".join(facts)]
    return "\n\n".join(block.rstrip() for block in blocks) + "\n"


def _text(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", text.strip()), quote=False)
