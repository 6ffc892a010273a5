"""The `synthlint` command, and the one place where errors become messages and exit codes."""

from __future__ import annotations

import gc
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

CLEAN = 0
COULD_NOT_RUN = 1
OVER_THRESHOLD = 2

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
_TERMINATIONS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is not None:
        return _run(arguments)
    # The process is ours. Loading modules and linting make many objects and few cycles.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    code = _run(sys.argv[1:])
    gc.freeze()  # Or Python would search all that is left for cycles, only to exit.
    return code


def _run(arguments: Sequence[str]) -> int:
    try:
        with _termination_as_interrupt():
            # Imported here so that Ctrl-C during start-up is caught too.
            from synthlint.commands.app import run

            return run(arguments)
    except KeyboardInterrupt as error:
        failure: BaseException = error
    except Exception as error:
        failure = error
    with suppress(KeyboardInterrupt, OSError, ValueError):  # stderr itself may be what failed.
        from synthlint.commands.failure import report_failure

        report_failure(failure, arguments)
    return COULD_NOT_RUN


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """A cancelled CI job or a closed terminal ends the run, which should tidy up as it does on Ctrl-C."""
    with ExitStack() as stack:
        with suppress(ValueError):  # Only the main thread may handle signals.
            for number in _TERMINATIONS:
                if signal.getsignal(number) is not signal.SIG_IGN:  # As it is under `nohup`.
                    stack.callback(signal.signal, number, signal.signal(number, _interrupt_once))
        yield


def _interrupt_once(*_: object) -> None:
    """A terminal that closes may hang up twice, and the second must not cut the tidying short."""
    for number in _TERMINATIONS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
