"""The one place where a failure becomes a message and an exit status."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
from click.exceptions import Exit, NoArgsIsHelpError

from holotable_core.engine.errors import HolotableError
from holotable_saves.errors import DamagedError, cause
from holotable_tui.cli.output import complain, tell
from holotable_tui.cli.streams import abandon_stdout

INVALID_GAME = 1
WRONG_CALL = 2
# As a shell reports a program that these signals end.
INTERRUPTED = 128 + 2
PIPE_CLOSED = 128 + 13


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        call = error.ctx.command_path if error.ctx else "holotable"
        raise _failure(WRONG_CALL, f"{error.format_message()}\nFor examples, see: {call} --help") from None
    except DamagedError as error:
        raise _failure(INVALID_GAME, str(error)) from None
    except HolotableError as error:
        raise _failure(WRONG_CALL, str(error)) from None
    except KeyboardInterrupt:
        tell("Stopped. Whatever was saved is safe.")
        raise Exit(INTERRUPTED) from None
    except OSError as error:
        abandon_stdout()
        if _is_closed_pipe(error):
            raise Exit(PIPE_CLOSED) from None
        what = f"Can't use {error.filename}" if error.filename else "The system refused"
        advice = "Check the name, the permissions and the free space, and try again."
        raise _failure(WRONG_CALL, f"{what}: {cause(error)}. {advice}") from None


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _failure(status: int, message: str) -> Exit:
    with suppress(OSError):
        complain(message)
    return Exit(status)
