"""The `holotable` command. `main` is its entry point; every module below is private."""

import atexit
import gc
import signal
import sys

__all__ = ["main"]


def main() -> None:
    gc.set_threshold(500_000)  # With the usual 700, much of the start is spent looking for garbage.
    atexit.register(gc.freeze)  # And much of the end, when the system is about to free it all.
    try:  # The imports are in here, since they take long enough for a Ctrl+C.
        from holotable_tui.cli.root import holotable
        from holotable_tui.cli.streams import prepare_streams
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    prepare_streams()
    # On Windows, Click would expand $, %, ~ and * in every argument, even a seed.
    holotable(prog_name="holotable", windows_expand_args=False)
