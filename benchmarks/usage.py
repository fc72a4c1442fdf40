"""What a process and all its descendants have used, from Linux's /proc."""

import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

# Positions in /proc/PID/stat, counted from the field after the name.
PARENT, TIMES, RESIDENT = 1, slice(11, 15), 21


def _family(pid):
    stats, children = {}, defaultdict(list)
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # It has just ended, or isn't ours to read.
            fields = (path / "stat").read_bytes().rpartition(b")")[2].split()
            stats[int(path.name)] = fields
            children[int(fields[PARENT])].append(int(path.name))
    if pid not in stats:
        raise ProcessLookupError(f"There is no process {pid}.")
    family = [pid]
    for member in family:
        family.extend(children[member])
    return [stats[member] for member in family]


def cpu_seconds(pid):
    """User and system time. That of a child that has ended is found in its parent's figures."""
    return sum(int(ticks) for fields in _family(pid) for ticks in fields[TIMES]) / os.sysconf("SC_CLK_TCK")


def megabytes(pid):
    """Resident memory in millions of bytes. A shared page counts once for each process that has it."""
    return sum(int(fields[RESIDENT]) for fields in _family(pid)) * os.sysconf("SC_PAGE_SIZE") / 1e6
