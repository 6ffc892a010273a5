"""Use several cores on a file that cannot be cut into parts. We read it, and workers run the rules."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain

from synthlint.linting.assessor import Assessor, Results, Said
from synthlint.linting.errors import describe
from synthlint.model.errors import SynthlintError

_STRETCHES_BEFORE_A_POOL = 6
_MOST_WORKERS = 4
"""One reader cannot keep more of them busy."""


def assess_in_workers(workers: int, assessor: Assessor, stretches: Iterator[list[Said]]) -> Iterator[Results]:
    """Workers start only once the file has shown many exchanges."""
    done = 0
    for stretch in stretches:
        if stretch and done == _STRETCHES_BEFORE_A_POOL:
            yield from _in_a_pool(min(workers, _MOST_WORKERS), assessor, chain([stretch], stretches))
            return
        done += bool(stretch)
        yield assessor.assess_all(stretch)


def _in_a_pool(workers: int, assessor: Assessor, stretches: Iterator[list[Said]]) -> Iterator[Results]:
    import pickle

    from synthlint.run.pool import Pool

    # Each stretch that waits keeps its rows in memory, however wide they are.
    with closing(Pool(partial(_work, assessor), workers, most_tasks=workers + 2)) as pool:
        for _, messages in pool.map(stretches):
            results = pickle.loads(next(messages))
            if isinstance(results, SynthlintError):
                raise results
            yield results


def _work(assessor: Assessor, stretch: list[Said]) -> Iterator[bytes]:
    import pickle

    try:
        yield pickle.dumps(assessor.assess_all(stretch))
    except Exception as error:
        yield pickle.dumps(SynthlintError(describe(error)))
