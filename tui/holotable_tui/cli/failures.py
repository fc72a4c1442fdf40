"""The one place where a failure becomes a message and an exit status."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
from click.exceptions import Exit, NoArgsIsHelpError

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, sentences
from holotable_saves.errors import CheatError, DamagedError, cause
from holotable_tui.cli.language import click_translated
from holotable_tui.cli.output import complain, tell
from holotable_tui.cli.streams import abandon_stdout
from holotable_tui.language import translated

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
        message = Message("{problem}\nFor examples, see: {call} --help", problem=_reason(error), call=call)
        raise _failure(WRONG_CALL, message) from None
    except (DamagedError, CheatError) as error:
        raise _failure(INVALID_GAME, error.message) from None
    except HolotableError as error:
        raise _failure(WRONG_CALL, error.message) from None
    except KeyboardInterrupt:
        tell(Message("Stopped. Whatever was saved is safe."))
        raise Exit(INTERRUPTED) from None
    except OSError as error:
        abandon_stdout()
        if _is_closed_pipe(error):
            raise Exit(PIPE_CLOSED) from None
        problem = Message("The system refused: {cause}.", cause=cause(error))
        if error.filename:
            problem = Message("Can't use {path}: {cause}.", path=str(error.filename), cause=cause(error))
        advice = Message("Check the name, the permissions and the free space, and try again.")
        raise _failure(WRONG_CALL, sentences(problem, advice)) from None


def _reason(error: click.UsageError) -> str:
    vars(error)["message"] = translated(error.message)  # Before Click puts it into a sentence of its own.
    with click_translated():
        return error.format_message().replace(",\n\t", ", ")  # Click gives each choice a line.


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _failure(status: int, message: Message) -> Exit:
    with suppress(OSError):
        complain(message)
    return Exit(status)
