"""Exit codes, and the one place where whatever went wrong becomes words and a code."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

import click

from paperfoe.cli.output import complain, show_problems
from paperfoe.problems import Error, PathError, problem


class Exit(IntEnum):
    DONE = 0
    FAULT = 1
    USAGE = 2
    NEEDS_FACT = 3
    # The rest follow the shell's customs.
    BUG = 70
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def exit_code(error: Error) -> Exit:
    from paperfoe.engine.umpires.base import NeedsFact

    if isinstance(error, NeedsFact):
        return Exit.NEEDS_FACT
    return Exit.USAGE if isinstance(error, PathError) else Exit.FAULT


def stopped(error: Error) -> dict[str, object]:
    """What `--json` says when there is no result."""
    from paperfoe.engine.umpires.base import NeedsFact
    from paperfoe.meaning.telling import told

    if not isinstance(error, NeedsFact):
        return {"status": "error", "problems": [found.to_json() for found in error.problems]}
    asked = error.question
    fact = asked.key if asked.kind == "fact" else None
    return {"status": "needs", "question": {"fact": fact, "text": told(asked.text), "type": str(asked.type)}}


@contextmanager
def no_traceback() -> Iterator[None]:
    try:
        yield
    except (click.ClickException, click.exceptions.Exit, click.Abort):
        raise
    except (Exception, KeyboardInterrupt) as trouble:
        raise click.exceptions.Exit(int(report(trouble))) from None


def report(trouble: BaseException) -> Exit:
    """Say what stopped the command, as far as anyone is still listening."""
    try:
        return _explain(trouble)
    except OSError:
        _stop_writing()
        return exit_code(trouble) if isinstance(trouble, Error) else Exit.FAULT


def _explain(trouble: BaseException) -> Exit:
    if isinstance(trouble, Error):
        show_problems(trouble.problems)
        return exit_code(trouble)
    if isinstance(trouble, BrokenPipeError):
        _stop_writing()
        return Exit.PIPE_CLOSED
    if isinstance(trouble, OSError):
        return _explain_system_error(trouble)
    if isinstance(trouble, KeyboardInterrupt):
        complain("\nStopped.")
        return Exit.INTERRUPTED
    if os.environ.get("PAPERFOE_DEBUG"):
        raise trouble
    show_problems([problem("cli.bug", None, name=type(trouble).__name__, detail=str(trouble)[:300])])
    return Exit.BUG


def _explain_system_error(error: OSError) -> Exit:
    reason = (error.strerror or str(error)).rstrip(".")
    if path := error.filename2 or error.filename:
        show_problems([problem("cli.cannot_use_file", None, path=str(path), reason=reason)])
    else:
        show_problems([problem("cli.system_refused", None, reason=reason)])
        _stop_writing()
    return Exit.USAGE if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EISDIR) else Exit.FAULT


def _stop_writing() -> None:
    """Python flushes both streams as it exits, and would report the same failure again."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
