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


def as_markdown(timeline: Timeline, language: str) -> str:
    def text(words: str) -> str:
        return html.escape(_MARKUP.sub(r"\\\g<0>", translated(words, language).strip()), quote=False)

    transcript = transcript_of(timeline)
    blocks = [
        f"# {text(transcript.heading)}",
        f"**{text(transcript.outcome)}** {text(transcript.secrets)}",
    ]
    for chapter in transcript.chapters:
        lines = [
            f"- {_EMPHASIS[line.weight]}{text(line.text)}{_EMPHASIS[line.weight]}"
            for _, line in chapter.lines
        ]
        blocks += [f"## {text(chapter.title)}", "\n".join(lines)]
    facts = [
        f"- **{text(Message('{label}:', label=label))}** {text(value)}" for label, value in transcript.facts
    ]
    blocks += [f"## {text(Message('The audit'))}", text(transcript.verdict), "\n".join(facts)]
    return "\n\n".join(block.rstrip() for block in blocks) + "\n"
