"""A game's story as Markdown."""

import html
import re

from holotable_core.engine.messages import Message
from holotable_core.language.translation import translated
from holotable_replays.exports.transcript import transcript_of
from holotable_replays.playback.timeline import Timeline

# Marks that mean something anywhere, those that start a list, and those that make a link of bare text.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$@]|^[-+]|(?<=\d)[.)](?= \S)|:(?=//|[a-z_]+:)|(?<=www)\.")
_EMPHASIS = {"aside": "*", "move": "", "moment": "**"}


def as_markdown(timeline: Timeline) -> str:
    transcript = transcript_of(timeline)
    blocks = [
        f"# {_text(transcript.heading)}",
        f"**{_text(transcript.outcome)}** {_text(transcript.secrets)}",
    ]
    for chapter in transcript.chapters:
        lines = [
            f"- {_EMPHASIS[line.weight]}{_text(line.text)}{_EMPHASIS[line.weight]}"
            for _, line in chapter.lines
        ]
        blocks += [f"## {_text(chapter.title)}", "\n".join(lines)]
    facts = [
        f"- **{_text(Message('{label}:', label=label))}** {_text(value)}" for label, value in transcript.facts
    ]
    blocks += [f"## {_text(Message('The audit'))}", _text(transcript.verdict), "\n".join(facts)]
    return "\n\n".join(block.rstrip() for block in blocks) + "\n"


def _text(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", translated(text).strip()), quote=False)
