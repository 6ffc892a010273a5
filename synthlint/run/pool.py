"""Worker processes that return results in order, with a bound on what waits in memory.

The standard pools share one result queue, and hang if a worker is killed while writing to it. Here each
worker has a pipe of its own, so a death on either side is seen as the end of that pipe.
"""

from __future__ import annotations

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Generic, TypeVar

from synthlint.model.errors import SynthlintError

Task = TypeVar("Task")

MOST_WORKERS = 60  # Windows cannot wait on many more pipes.
MOST_BYTES_AHEAD = 8 << 20
TASKS_AHEAD_PER_WORKER = 16  # Enough that one slow file does not keep the other workers waiting.
_END_OF_RESULT = b""


@dataclass
class _Slot(Generic[Task]):
    task: Task
    pipe: Connection
    messages: deque[bytes] | None = None


class Pool(Generic[Task]):
    """Runs `work`, which must pickle, on each task. Workers start as they are needed."""

    def __init__(
        self, work: Callable[[Task], Iterable[bytes]], size: int, most_tasks: int | None = None
    ) -> None:
        self._work = work
        self._size = min(size, MOST_WORKERS)
        self._most_tasks = most_tasks or self._size * TASKS_AHEAD_PER_WORKER
        self._workers: dict[Connection, BaseProcess] = {}
        self._idle: list[Connection] = []
        self._slots: deque[_Slot[Task]] = deque()

    def map(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Iterator[bytes]]]:
        """Yield each task with its messages. The next task is taken only when there is room for it."""
        waiting = iter(tasks)
        while True:
            # Hand out work first, so that no worker idles while the caller is busy with a result.
            while self._has_room() and (task := next(waiting, None)) is not None:
                self._submit(task)
            if not self._slots:
                return
            head = self._slots[0]
            if head.messages is None:
                self._collect()
            else:
                self._slots.popleft()
                yield head.task, _emptying(head.messages)

    def close(self) -> None:
        for process in self._workers.values():
            process.kill()
        for pipe, process in self._workers.items():
            process.join()
            pipe.close()

    def _has_room(self) -> bool:
        free = bool(self._idle) or len(self._workers) < self._size
        return free and len(self._slots) < self._most_tasks

    def _submit(self, task: Task) -> None:
        # Only an idle worker is sent a task, so the two ends are never both blocked in writing.
        pipe = self._idle.pop() if self._idle else self._start_worker()
        try:
            pipe.send(task)
        except OSError as error:
            raise self._died(pipe) from error
        self._slots.append(_Slot(task, pipe))

    def _collect(self) -> None:
        """Receive one result. Once too much is held, only the one that is due next will do."""
        held = sum(len(message) for slot in self._slots for message in slot.messages or ())
        running = [slot for slot in self._slots if slot.messages is None]
        ready = wait([slot.pipe for slot in (running if held < MOST_BYTES_AHEAD else running[:1])])
        slot = next(slot for slot in running if slot.pipe in ready)
        try:
            slot.messages = deque(iter(slot.pipe.recv_bytes, _END_OF_RESULT))
        except (EOFError, OSError) as error:
            raise self._died(slot.pipe) from error
        self._idle.append(slot.pipe)

    def _start_worker(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        inherited = [ours, *self._workers] if multiprocessing.get_start_method() == "fork" else []
        process = multiprocessing.Process(target=_serve, args=(self._work, theirs, inherited), daemon=True)
        try:
            with _interrupts_held():
                process.start()
                self._workers[ours] = process
        except OSError as error:
            raise SynthlintError(f"cannot start a worker process ({error.strerror}); try --jobs 1") from error
        finally:
            theirs.close()
        return ours

    def _died(self, pipe: Connection) -> SynthlintError:
        process = self._workers[pipe]
        process.join(1)
        return SynthlintError(
            f"a worker process died (status {process.exitcode}), so the run is incomplete. "
            "If memory ran out, try --jobs 1."
        )


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in this block ignores Ctrl-C from its first instruction; the parent gets it after."""
    with ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        with suppress(ValueError):  # Only the main thread may handle signals.
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _emptying(messages: deque[bytes]) -> Iterator[bytes]:
    while messages:
        yield messages.popleft()


def _serve(work: Callable[[Task], Iterable[bytes]], pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for parents_end in inherited:
        parents_end.close()
    with suppress(EOFError, OSError):  # The parent is gone.
        while True:
            # Finished before any is sent, since the parent reads a result in one go.
            messages = deque(work(pipe.recv()))
            for message in _emptying(messages):
                pipe.send_bytes(message)
            pipe.send_bytes(_END_OF_RESULT)
