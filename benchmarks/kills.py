"""Kills real playing processes with SIGKILL at random moments, and checks that nothing shown was lost.

python benchmarks/kills.py [KILLS]
"""

import os
import random
import re
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from harness.terminal import FRAME_END, HOLOTABLE, Terminal

from holotable_core.engine.story import Story
from holotable_replays import audit
from holotable_replays.playback.timeline import Timeline

SIZE = (200, 50)  # Wide enough for most of the story's lines to be whole.
STORY_LINE = re.compile(r"│ [•◆] (.+?) *│")


def press_enter(terminal, seconds):
    deadline = monotonic() + seconds
    while (left := deadline - monotonic()) > 0:
        terminal.send("\r")
        terminal.read(min(left, 0.04))


def lines_shown(terminal):
    """The start of each line in the story pane, as the terminal was left."""
    return STORY_LINE.findall(terminal.text.replace("││", "│ │"))


def last_frames(terminal):
    """The lines of the last whole frame; and those on screen once a frame that was cut short is added."""
    frames, end, rest = terminal.output.rpartition(FRAME_END)
    terminal.output = frames + end
    whole = lines_shown(terminal)
    terminal.output += rest.rpartition(b"\r\n")[0]
    return whole, lines_shown(terminal)


def main(home, kills):
    chance = random.Random(0)
    killed = checked = torn = 0
    for number in count():
        game, speed = ("defi", "path")[number % 2], ("instant", "instant", "fast")[number % 3]
        os.environ["HOLOTABLE_HOME"] = str(folder := home / str(number))
        call = ("play", game, "--players", "Ana,bot:padawan,bot:random", "--seed", str(number))
        while killed < kills:
            with Terminal(*HOLOTABLE, *call, "--speed", speed, size=SIZE) as terminal:
                terminal.wait_for("saved ✓")
                press_enter(terminal, chance.uniform(0, 0.6 if speed == "instant" else 2))
                terminal.process.kill()
                terminal.finish()
                shown, mixed = last_frames(terminal)
            killed += 1
            (log,) = (folder / "games").glob("*.jsonl")
            report = audit(log)
            assert report.ok, report.verdict()
            # As Ana is told it live, which also says why a move was made for her.
            story = [line.text for _, line in Story(Timeline.open(log).table, (0,), live=True).passages]
            # All must be in the log's story, and those of one frame in its order.
            missing = [
                line
                for lines, told in ((shown, iter(story)), (mixed, story))
                for line in lines
                if not any(text.startswith(line) for text in told)
            ]
            assert not missing, f"Shown, and not in {log}: {missing}"
            checked, torn, call = checked + len(shown), torn + bool(report.torn), ("resume",)
            if report.finished:
                break
        else:
            print(f"{killed} kills over {number + 1} games. Each resumed and passed its audit.")
            print(f"{checked:,} story lines were on screen at a kill, all in their logs. Torn lines: {torn}.")
            return


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 200)
