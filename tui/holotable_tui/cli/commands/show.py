from pathlib import Path

from holotable_core.engine.messages import Message, sentences
from holotable_replays.exports.transcript import transcript_of
from holotable_replays.playback.timeline import Timeline
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.help import SAVE, examples
from holotable_tui.cli.output import FAINT, STRONG, facts, heading, say, say_title, seat_style, styled

_STYLES = {"aside": FAINT, "move": "", "moment": STRONG}


@declare.command(
    "show",
    help=Message("Print the story of a game as plain text."),
    epilog=examples("show stolen-trick", "show game.jsonl --reveal | less", note=SAVE),
)
@parameters.save()
@parameters.reveal
def command(path: Path, reveal: bool) -> None:
    timeline = Timeline.open(path, reveal=reveal)
    transcript = transcript_of(timeline)
    say_title(transcript.game, transcript.title, STRONG)
    for chapter in transcript.chapters:
        heading(chapter.title)
        for _, line in chapter.lines:
            say(*styled(line.text, _STYLES[line.weight], player=seat_style(line.seat)), indent=2)
    heading(transcript.outcome)
    facts(transcript.facts)
    if transcript.secrets:
        say()
        say((sentences(transcript.secrets, timeline.log.how_to_reveal), FAINT))
    timeline.check_valid()
