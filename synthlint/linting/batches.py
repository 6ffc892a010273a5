"""Boil outcomes down, in the process that made them, to the little that the outputs need."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from synthlint.linting.errors import blaming
from synthlint.linting.files import FileLinter
from synthlint.linting.parts import read_part
from synthlint.linting.stretches import Assess, assess_here
from synthlint.model.findings import Finding, Outcome
from synthlint.model.rules import Level
from synthlint.model.settings import Detail
from synthlint.project.file_rules import UNREADABLE_INPUT
from synthlint.readers.chat_labels import chat_id
from synthlint.readers.files import Part

if TYPE_CHECKING:
    from synthlint.cases.console import EvalDigest
    from synthlint.cases.metrics import Metrics
    from synthlint.cases.report import ReportChunk
    from synthlint.render.streaming import Listing

BATCH_OUTCOMES = 250
_UNREPORTED = ("missing", "repeat")


class Needs(NamedTuple):
    """What the outputs of a run want to be given."""

    outcomes: Detail | None = Detail.FINDINGS
    """The detail at which outcomes are wanted as they are. At `FINDINGS`, only those with a finding."""
    listings: tuple[Listing, ...] = ()
    """Formats in which the findings are wanted as text, which is cheaper to send than they are."""
    report: bool = False
    """Records of the native report."""
    for_eval: bool = False
    explain: bool = False
    color: bool = False
    probe: Callable[[Sequence[Outcome], Level], object] | None = None
    """Is given each batch's outcomes, with their items, and the fail level. It and its result pickle.

    Each row with no usable reply is among them, in file order, as an outcome whose `missing` is set.
    """

    @property
    def detail(self) -> Detail:
        return (self.outcomes or Detail.FINDINGS) | (Detail.CHECKS if self.report else Detail.FINDINGS)


class Batch:
    """The results of some consecutive items of one file."""

    problems: Sequence[Finding] = ()
    """For `eval`, to which a bad line is fatal."""
    outcomes: Sequence[Outcome] = ()
    listings: Sequence[str] = ()
    """The findings, if there are any, in each of `Needs.listings`."""
    skip_reason: str | None = None
    size: int = 0
    """Bytes of input that are done once this batch is."""
    metrics: Metrics | None = None
    chunk: ReportChunk | None = None
    digest: EvalDigest | None = None
    explanations: str = ""
    probed: Any = None
    """What `Needs.probe` returned."""

    def __init__(self, counts: Counter[str], findings: Counter[tuple[str, str, Level]]) -> None:
        self.counts = counts
        """By kind of outcome, by reason for hiding a finding, and `failing`."""
        self.findings = findings
        """By rule ID, pattern and level."""
        self.missing: Counter[str] = Counter()
        """Rows with no usable reply, by cause."""


def lint_part(linter: FileLinter, part: Part, needs: Needs, assess: Assess = assess_here) -> Iterator[Batch]:
    """Yield one batch or more, holding only a batch's worth of outcomes at a time."""
    stream = linter.outcomes(read_part(part), unreported=True, assess=assess)
    last = False
    while not last:
        with blaming(linter.job.target.name):
            outcomes = list(islice(stream, BATCH_OUTCOMES))
            batch = _condense(outcomes, linter.job.fail_level, needs)
        batch.counts.update(linter.hidden)
        linter.hidden.clear()
        if last := len(outcomes) < BATCH_OUTCOMES:
            batch.size, batch.skip_reason = part.size, linter.skip_reason
        yield batch


def _condense(everything: list[Outcome], fail_level: Level, needs: Needs) -> Batch:
    outcomes = [outcome for outcome in everything if outcome.kind not in _UNREPORTED]
    flagged = [outcome for outcome in outcomes if outcome.findings]
    findings = [finding for outcome in flagged for finding in outcome.findings]
    batch = Batch(
        Counter([outcome.kind for outcome in outcomes]),
        Counter([(finding.rule_id, finding.pattern, finding.level) for finding in findings]),
    )
    problems: list[Finding] = []
    failing = 0
    for outcome in flagged:
        if outcome.findings[0].rule_id == UNREADABLE_INPUT.id:
            problems += outcome.findings
        elif outcome.fails_at(fail_level):
            failing += 1
    batch.counts["failing"] = failing
    batch.missing.update([outcome.missing.cause for outcome in everything if outcome.missing])
    if needs.probe:
        batch.probed = needs.probe(everything, fail_level)
    if needs.for_eval:
        batch.problems = problems
    if findings:
        batch.listings = ["".join(map(listing, flagged)) for listing in needs.listings]
    if needs.outcomes is not None:
        wanted = flagged if needs.outcomes == Detail.FINDINGS else outcomes
        names_chats = Detail.CONVERSATION in needs.outcomes
        batch.outcomes = [
            outcome._replace(item=None, missing=None, chat_id=chat_id(outcome) if names_chats else None)
            for outcome in wanted
        ]
    if outcomes and Detail.CHECKS in needs.detail:
        _add_report(batch, outcomes, needs)
    if outcomes and needs.for_eval:
        _add_console(batch, outcomes, needs)
    return batch


def _add_report(batch: Batch, outcomes: list[Outcome], needs: Needs) -> None:
    from synthlint.cases.metrics import Metrics
    from synthlint.cases.report import encode_outcomes

    batch.metrics = Metrics()
    batch.metrics.add_all(outcomes)
    if needs.report:
        batch.chunk = encode_outcomes(outcomes, for_eval=needs.for_eval)


def _add_console(batch: Batch, outcomes: list[Outcome], needs: Needs) -> None:
    from synthlint.cases.console import EvalDigest, format_posture

    batch.digest = EvalDigest()
    for outcome in outcomes:
        batch.digest.add(outcome)
    if needs.explain:
        batch.explanations = "".join(
            format_posture(outcome.id, outcome.posture, color=needs.color)
            for outcome in outcomes
            if outcome.posture
        )
