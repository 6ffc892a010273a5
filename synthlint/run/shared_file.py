"""Use several cores on a file that cannot be cut into parts. We read it, and workers run the rules."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice

from synthlint.linting.assessor import Assessment, Assessor, Failure, Said
from synthlint.linting.errors import describe
from synthlint.model.errors import SynthlintError
from synthlint.model.settings import RuleSettings

STRETCHES_WORTH_A_POOL = 6
_MOST_WORKERS = 4
"""One reader cannot keep more of them busy."""


def assess_in_workers(
    settings: RuleSettings, workers: int, stretches: Iterator[list[Said]]
) -> Iterator[list[Assessment | Failure]]:
    """Workers start only once the file has shown a long run of exchanges."""
    here = Assessor(settings)
    while opening := [*islice(stretches, STRETCHES_WORTH_A_POOL)]:
        if len(opening) == STRETCHES_WORTH_A_POOL and all(opening):
            yield from _in_a_pool(settings, min(workers, _MOST_WORKERS), chain(opening, stretches))
        else:
            yield from map(here.assess_all, opening)


def _in_a_pool(
    settings: RuleSettings, workers: int, stretches: Iterator[list[Said]]
) -> Iterator[list[Assessment | Failure]]:
    import pickle

    from synthlint.run.pool import Pool

    with closing(Pool(partial(_work, settings), workers)) as pool:
        for _, messages in pool.map(stretches):
            results = pickle.loads(next(messages))
            if isinstance(results, SynthlintError):
                raise results
            yield results


def _work(settings: RuleSettings, stretch: list[Said]) -> Iterator[bytes]:
    import pickle

    try:
        yield pickle.dumps(Assessor(settings).assess_all(stretch))
    except Exception as error:
        yield pickle.dumps(SynthlintError(describe(error)))
