"""Take the items of one file to their final outcomes: lint, judge, suppress, and hold to the baseline."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, pairwise

from synthlint.cases.expectations import judge
from synthlint.cases.posture import keep_findings
from synthlint.cases.seen_ids import SeenIds
from synthlint.linting.assessor import Failure
from synthlint.linting.errors import FATAL, describe
from synthlint.linting.judge import Judge
from synthlint.linting.stretches import Assess, Assessed, assess_here, assessed
from synthlint.model.findings import Accepted, Finding, Outcome, make_finding
from synthlint.model.fingerprint import digest_of
from synthlint.model.items import Comment, Exchange, Item, MissingReply, Problem, Prompt, Repeat
from synthlint.model.rules import Rule
from synthlint.model.settings import Detail
from synthlint.model.source import Location, Passage
from synthlint.project.catalog import rules_of
from synthlint.project.file_rules import (
    DUPLICATE_ID,
    EXPECTED_FAILURE_PASSED,
    UNREADABLE_INPUT,
    UNUSED_SUPPRESSION,
)
from synthlint.project.jobs import Job
from synthlint.project.ledger import Ledger
from synthlint.project.suppressions import TAG_PREFIX, Suppression, Suppressions, excuse

_LINTED = (Exchange, Prompt)
_LINE_RECORDS = (".jsonl", ".ndjson")

_Entry = tuple[Item, Assessed | None]


class FileLinter:
    """Lints the parts of one file in order, and remembers what one part means for the next."""

    def __init__(self, job: Job, detail: Detail) -> None:
        self.job = job
        self._path = job.target.name
        self._detail = detail
        self._rules = rules_of(job.settings)
        self._expected_to_fail = self._rule(EXPECTED_FAILURE_PASSED)
        self._finds_duplicates = DUPLICATE_ID.id in job.settings.levels
        self._sifts = job.changed is not None or job.allowance is not None or job.accept_all
        self.seen_ids = SeenIds()
        self.ledger = Ledger(job.allowance or {}, accept_all=job.accept_all)
        self.hidden: Counter[str] = Counter()
        """How many findings were `suppressed`, `baselined` or `unchanged`."""
        self.skip_reason: str | None = None

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self.job.settings, self._detail)

    def outcomes(
        self, items: Iterable[Item], unreported: bool = False, assess: Assess = assess_here
    ) -> Iterator[Outcome]:
        """Yield an outcome for each exchange and prompt of a part, and for each fault in the file.

        With `unreported`, also one for each missing reply and each repeat.
        """
        entries = assessed(items, self._judge, assess)
        comments = Suppressions(self._rules)
        # With comments, outcomes wait until the unused ones are known and can take their places among them.
        held: list[Outcome] = []
        readable, commented = True, False
        for before, (item, result), after in _with_neighbours(entries):
            if isinstance(item, _LINTED):
                outcome = self._lint(item, result)
                digest = _digest(item, (after, before)) if outcome.findings else ""
                missing = item.missing() if isinstance(item, Exchange) else None
                outcome = outcome._replace(item=item, digest=digest, missing=missing)
            elif isinstance(item, MissingReply | Repeat):
                if unreported:
                    yield self._unreported(item, result)
                continue
            elif isinstance(item, Problem):
                readable = False
                outcome = self._problem(item)._replace(item=item)
            elif isinstance(item, Comment):
                comments.add_comment(item)
                commented = bool(comments)
                continue
            else:
                self.skip_reason = self.skip_reason or item.reason
                continue
            if commented:
                held.append(self._suppress(outcome, comments))
            else:
                yield self._sift(outcome) if self._sifts and outcome.findings else outcome

        if not commented:
            return
        from heapq import merge

        unused = self._unused(comments, None) if readable else []
        stale = [Outcome("file", self._path, finding.record, (finding,)) for finding in unused]
        yield from map(self._sift, merge(held, stale, key=_first_offset))

    def _unreported(self, item: MissingReply | Repeat, result: Assessed | None) -> Outcome:
        if isinstance(item, MissingReply):
            return Outcome("missing", self._path, item.id or f"{self._path}:{item.line}", (), missing=item)
        # `filter` must drop every copy of a failing reply.
        return self._lint(item.item, result)._replace(kind="repeat", item=item.item)

    def _lint(self, item: Exchange | Prompt, result: Assessed | None) -> Outcome:
        try:
            if isinstance(item, Prompt):
                return self._judge.prompt(self._path, item)
            assert result, "every exchange is assessed"
            hearing, assessment = result
            if isinstance(assessment, Failure):
                return self._failure(item.reply[0], assessment.cause)
            outcome = self._judge.outcome(self._path, hearing, assessment)
            return self._case(outcome, item) if item.case else outcome
        except FATAL:
            raise
        except Exception as error:
            return self._failure(item.passage if isinstance(item, Prompt) else item.reply[0], describe(error))

    def _failure(self, passage: Passage, cause: str) -> Outcome:
        return self._problem(Problem(passage.source.locate(0, 0), f"cannot be linted: {cause}"))

    def _case(self, outcome: Outcome, exchange: Exchange) -> Outcome:
        outcome = judge(outcome, exchange, self._expected_to_fail)
        if self._finds_duplicates and exchange.id is not None and exchange.locate_field:
            first_line = self.seen_ids.add(exchange.id, exchange.line)
            if first_line is not None:
                message = f"This id is already used on line {first_line}"
                location = exchange.locate_field(("id",))
                repeated = self._finding(DUPLICATE_ID, location, exchange.id, message, exchange.id)
                outcome = _with_findings(outcome, [repeated])
        case = exchange.case
        if case and case.tags and any(tag.startswith(TAG_PREFIX) for tag in case.tags):
            tags = Suppressions(self._rules)
            tags.add_tags(exchange)
            outcome = self._suppress(outcome, tags)
            outcome = _with_findings(outcome, self._unused(tags, outcome.id))
        return outcome

    def _problem(self, problem: Problem) -> Outcome:
        record = f"{self._path}:{problem.location.span.line}"
        if UNREADABLE_INPUT.id not in self.job.settings.levels:
            return Outcome("file", self._path, record, ())
        before, raw, after, _, _ = problem.location.excerpt
        context = " ".join(f"{before}{raw}{after}".split())
        finding = self._finding(UNREADABLE_INPUT, problem.location, raw, problem.cause, record, context)
        return Outcome("file", self._path, record, (finding,))

    def _suppress(self, outcome: Outcome, suppressions: Suppressions) -> Outcome:
        kept = tuple(finding for finding in outcome.findings if not suppressions.hide(finding))
        if len(kept) == len(outcome.findings):
            return outcome
        self.hidden["suppressed"] += len(outcome.findings) - len(kept)
        if outcome.verdict:
            outcome = outcome._replace(verdict=excuse(outcome.verdict, outcome.findings, kept))
        hidden = [finding for finding in outcome.findings if suppressions.hide(finding)]
        return self._set_aside(
            outcome, kept, [Accepted(one, "suppression", suppressions.reason(one)) for one in hidden]
        )

    def _unused(self, suppressions: Suppressions, case_id: str | None) -> list[Finding]:
        settings = self.job.settings
        if UNUSED_SUPPRESSION.id not in settings.levels:
            return []
        # On a case, rules that are off by default run too.
        running = settings.levels.keys() if case_id is None else self._rules.keys() - settings.muted
        findings = [self._stale(one, case_id) for one in suppressions.unused(running)]
        return [finding for finding in findings if not suppressions.hide(finding)]

    def _stale(self, suppression: Suppression, case_id: str | None) -> Finding:
        location = suppression.locate()
        record = case_id or f"{self._path}:{location.span.line}"
        return self._finding(UNUSED_SUPPRESSION, location, suppression.text, suppression.fault, record)

    def _sift(self, outcome: Outcome) -> Outcome:
        """Leave out what is on unchanged lines or in the baseline."""
        if not self._sifts:
            return outcome
        shown = [finding for finding in outcome.findings if self._is_in_the_change(finding)]
        taken = self.ledger.accept(shown, outcome.digest)
        kept = tuple(finding for index, finding in enumerate(shown) if index not in taken)
        if len(kept) == len(outcome.findings):
            return outcome
        self.hidden["unchanged"] += len(outcome.findings) - len(shown)
        self.hidden["baselined"] += len(taken)
        accepted = [
            Accepted(shown[index], "baseline", self.ledger.reason(keys)) for index, keys in taken.items()
        ]
        return self._set_aside(outcome, kept, accepted)

    def _set_aside(self, outcome: Outcome, kept: tuple[Finding, ...], accepted: list[Accepted]) -> Outcome:
        if Detail.CONVERSATION in self._detail:
            outcome = outcome._replace(accepted=(*outcome.accepted, *accepted))
        return keep_findings(outcome, kept)

    def _is_in_the_change(self, finding: Finding) -> bool:
        changed = self.job.changed
        return not changed or changed.touch(finding.span) or self._spoils_file(finding)

    def _spoils_file(self, finding: Finding) -> bool:
        """A parse error may hide the changed lines wherever it stands, unless each line is parsed alone."""
        if self.job.changed and self.job.changed.inverted:
            return False
        return finding.rule_id == UNREADABLE_INPUT.id and not self._path.lower().endswith(_LINE_RECORDS)

    def _rule(self, rule: Rule) -> Rule | None:
        level = self.job.settings.levels.get(rule.id)
        return rule._replace(level=level) if level else None

    def _finding(
        self, rule: Rule, location: Location, text: str, message: str | None, record: str, context: str = ""
    ) -> Finding:
        level = self.job.settings.levels[rule.id]
        return make_finding(
            rule, level, self._path, record, location, text, context=context or text, message=message
        )


def _with_neighbours(entries: Iterable[_Entry]) -> Iterator[tuple[Item | None, _Entry, Item | None]]:
    before = None
    for entry, following in pairwise(chain(entries, [None])):
        if entry is not None:
            yield before, entry, following[0] if following else None
            before = entry[0]


def _digest(item: Exchange | Prompt, neighbours: Iterable[Item | None] = ()) -> str:
    if isinstance(item, Exchange):
        return digest_of(item.id or "", *(passage.text for passage in (*item.user, *item.reply)))
    # Records often share a prompt, so the exchange on its line is what tells one copy from the next.
    beside = [_digest(one) for one in neighbours if isinstance(one, Exchange) and one.line == item.line]
    return digest_of(item.id or "", item.passage.text, *beside[:1])


def _with_findings(outcome: Outcome, more: list[Finding]) -> Outcome:
    findings = sorted((*outcome.findings, *more), key=lambda finding: finding.span.start)
    return outcome._replace(findings=tuple(findings))


def _first_offset(outcome: Outcome) -> int:
    return outcome.findings[0].span.start if outcome.findings else -1
