"""Lint the parts of many files, here or in workers, with the same results in the same order either way.

A worker lints a part as if it began the file. That is wrong only if the part repeats an id from an earlier
one, or uses more of the baseline than they left. Then the part is linted again here, where both are known.
"""

import math
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

from synthlint.cases.seen_ids import SeenIds
from synthlint.linting.batches import Batch, Needs, lint_part
from synthlint.linting.errors import describe
from synthlint.linting.files import FileLinter
from synthlint.linting.parts import read_target, split_target
from synthlint.linting.renames import follow_renames
from synthlint.linting.stretches import assess_here
from synthlint.model.errors import SynthlintError
from synthlint.model.settings import Detail
from synthlint.project.jobs import Job
from synthlint.project.ledger import Ledger
from synthlint.readers.files import Part
from synthlint.run.shared_file import assess_in_workers

TASK_BYTES = 256 << 10
POOL_BYTES = 1 << 20
"""Less input than this is linted in less time than a pool would save."""
FILE_BYTES = 2 << 10
"""What opening a file costs, as the amount of input that takes as long."""

Splitter = Callable[[Job], Iterable[Part]]
Result = tuple[FileLinter, Batch]


class Piece(NamedTuple):
    job: Job
    part: Part


class Claims(NamedTuple):
    """What a worker took for granted in linting a part. It comes before the part's batches."""

    ids: SeenIds
    ledger: Ledger


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # A container sees every core of its host, but may be allowed the time of only a few.
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/cpu.max") as limit:
        quota, period = map(int, limit.read().split())
        cores = min(cores, math.ceil(quota / period))
    return cores


def lint_jobs(
    jobs: Iterable[Job], needs: Needs, workers: int = 1, split: Splitter | None = None
) -> Generator[Result, None, None]:
    """Yield the batches of each file in order, beside that file's linter. Close it to end the workers."""
    jobs = follow_renames(list(jobs), partial(lint_jobs, workers=workers))
    pieces = (Piece(job, part) for job in jobs for part in (split or _split)(job))
    files = _CurrentFile(needs)
    if workers == 1:
        yield from files.lint_here(pieces)
        return

    with ExitStack() as stack:
        pool = None
        while True:
            # A local part must be read before the next is asked for, so it ends a stretch of tasks.
            local: list[Piece] = []
            tasks = _tasks(pieces, local)
            opening = _enough_for_a_pool(tasks)
            if _is_worth_a_pool(opening):
                if pool is None:
                    from synthlint.run.pool import Pool

                    pool = Pool(partial(_work, needs), workers)
                    stack.callback(pool.close)
                for task, messages in pool.map(chain(opening, tasks)):
                    yield from files.receive(task, messages)
            else:
                yield from files.lint_here(chain.from_iterable(opening), workers)
            if not local:
                return
            yield from files.lint_here(local, workers)


def _split(job: Job) -> Iterator[Part]:
    return split_target(job.target, job.options)


def _tasks(pieces: Iterator[Piece], local: list[Piece]) -> Iterator[list[Piece]]:
    """Group pieces into tasks up to the next local one, which is put in `local`."""
    task: list[Piece] = []
    size = 0
    for piece in pieces:
        if piece.part.local:
            local.append(piece)
            break
        task.append(piece)
        size += piece.part.size + FILE_BYTES
        if size >= TASK_BYTES:
            yield task
            task, size = [], 0
    if task:
        yield task


def _enough_for_a_pool(tasks: Iterator[list[Piece]]) -> list[list[Piece]]:
    opening = []
    for task in tasks:
        opening.append(task)
        if _is_worth_a_pool(opening):
            break
    return opening


def _is_worth_a_pool(tasks: list[list[Piece]]) -> bool:
    return len(tasks) > 1 and sum(part.size + FILE_BYTES for task in tasks for _, part in task) >= POOL_BYTES


def _work(needs: Needs, task: list[Piece]) -> Iterator[bytes]:
    import pickle

    try:
        for job, part in task:
            linter = FileLinter(job, needs.detail)
            batches = [pickle.dumps(batch) for batch in lint_part(linter, part, needs)]
            yield pickle.dumps(Claims(linter.seen_ids, linter.ledger))
            yield from batches
    except Exception as error:
        yield pickle.dumps(SynthlintError(describe(error)))


class _CurrentFile:
    """Holds the linter of the file that is being reported, which knows all its earlier parts."""

    def __init__(self, needs: Needs) -> None:
        self._needs = needs
        self._linter: FileLinter | None = None

    def lint_here(self, pieces: Iterable[Piece], workers: int = 1) -> Iterator[Result]:
        for job, part in pieces:
            linter = self._linter_of(job)
            is_shared = workers > 1 and (part.local or part.size >= POOL_BYTES)
            assess = partial(assess_in_workers, workers) if is_shared else assess_here
            for batch in lint_part(linter, part, self._needs, assess):
                yield linter, batch

    def receive(self, task: list[Piece], messages: Iterator[bytes]) -> Iterator[Result]:
        import pickle

        pieces = iter(task)
        trusted: FileLinter | None = None
        for message in map(pickle.loads, messages):
            if isinstance(message, SynthlintError):
                raise message
            if isinstance(message, Claims):
                piece = next(pieces)
                linter = self._linter_of(piece.job)
                trusted = linter if _grant(linter, message) else None
                if not trusted:
                    yield from self.lint_here([piece])
            elif trusted:
                yield trusted, message

    def _linter_of(self, job: Job) -> FileLinter:
        if self._linter is None or self._linter.job is not job:
            self._linter = FileLinter(job, self._needs.detail)
            if job.changed and job.allowance:
                self._linter.ledger = _accepted_on_old_lines(job)
        return self._linter


def _grant(linter: FileLinter, claims: Claims) -> bool:
    if not linter.ledger.can_afford(claims.ledger) or linter.seen_ids.overlaps(claims.ids):
        return False
    linter.seen_ids.update(claims.ids)
    linter.ledger.update(claims.ledger)
    return True


def _accepted_on_old_lines(job: Job) -> Ledger:
    """Let unchanged lines use the baseline first, so that a new copy above an old finding is still new."""
    linter = FileLinter(
        job._replace(changed=job.changed and job.changed._replace(inverted=True)), Detail.FINDINGS
    )
    for _ in linter.outcomes(read_target(job.target, job.options)):
        pass
    return linter.ledger
