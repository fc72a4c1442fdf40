"""Work that is shared among processes gives what one would give, and ends when its caller does."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from holotable_core import HolotableError
from holotable_core.language.translation import translated
from holotable_replays import audit
from holotable_replays.analysis.statistics import Archive
from holotable_replays.auditing.dice import DiceCount
from holotable_replays.auditing.report import audit_all
from holotable_replays.workers import no_progress, results_of
from tests.games import begin, file_with, played, tampered, type_throws, written

ENDLESS = range(10**12)


def test_results_come_in_order_and_progress_reaches_the_total(start_method):
    heard = []
    assert list(results_of(str, range(8), 2, lambda *step: heard.append(step))) == list("01234567")
    assert heard == [(done, 8) for done in range(9)]


@pytest.mark.parametrize(
    ("jobs", "items", "workers"), [(0, 9, 0), (1, 9, 0), (9, 1, 0), (2, 9, 1), (9, 9, 2)]
)
def test_there_are_no_more_processes_than_jobs_items_or_cores(
    several_cores, monkeypatch, jobs, items, workers
):
    started = []
    monkeypatch.setattr(
        "holotable_replays.workers._start", lambda *call: started.append(call) or map(*call[:2])
    )
    assert list(results_of(abs, range(items), jobs, no_progress)) == list(range(items))
    assert len(started) == workers


def test_audits_and_statistics_are_the_same_on_two_processes(tmp_path, start_method):
    with closing(type_throws(begin("path", dice="real"), 60)) as real:
        # Each process gets a copy of the typed throws, and the worker gets the files that are wrong.
        paths = [real.path, file_with(tmp_path / "copy.jsonl", real.path.read_bytes())]
    paths += [written(tmp_path / f"{seed}.jsonl", played(seed=seed)) for seed in "abc"]
    paths.append(file_with(tmp_path / "junk.jsonl", "junk"))
    tampered(paths[3])

    def found(jobs):
        reports, counted = (
            audit_all(paths, dice=(dice := DiceCount()), jobs=jobs),
            Archive(paths, jobs=jobs).statistics(),
        )
        messages = [report.message for report in reports] + [file.problem for file in counted.damaged]
        return reports, dice.dice(), counted, [translated(message, "fr") for message in messages]

    assert found(2) == found(1)


def test_cancelling_ends_the_workers(start_method):
    def cancel(done, total):
        if done > 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(results_of(abs, ENDLESS, 2, cancel))
    assert multiprocessing.active_children() == []


def test_a_killed_worker_is_reported(several_cores):
    def kill(done, total):
        for worker in multiprocessing.active_children():
            worker.kill()

    with pytest.raises(HolotableError, match="stopped early"):
        list(results_of(abs, ENDLESS, 2, kill))


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize(
    ("threads", "stop", "printed"),
    [
        (1, lambda process: os.killpg(process.pid, signal.SIGINT), b"stopped\n"),
        (2, lambda process: os.killpg(process.pid, signal.SIGINT), b"stopped\n"),
        (1, subprocess.Popen.kill, b""),
    ],
    ids=["Ctrl+C, forked", "Ctrl+C, spawned", "killed"],
)
def test_the_workers_end_quietly_with_their_caller_and_leave_only_whole_logs(
    tmp_path, threads, stop, printed
):
    script = f"""if True:
        import signal, threading
        from holotable_replays import workers
        from holotable_replays.simulation.matches import simulate
        workers.cores, threading.active_count = lambda: 3, lambda: {threads}
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            simulate("defi", "bot:random,bot:random", 10**9, jobs={4 - threads}, out={str(tmp_path)!r})
        except KeyboardInterrupt:
            print("stopped")
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **pipes) as process:
        while not any(tmp_path.glob("*-000003.jsonl")) and process.poll() is None:
            time.sleep(0.01)
        stop(process)
        # The workers hold these pipes too, so this waits for them all.
        assert process.communicate(timeout=30) == (printed, b"")
    assert all(audit(path).finished for path in tmp_path.glob("*" if printed else "*.jsonl"))
