"""The one way in which any rule decides: voice, then clause, then construction, then context.

Linting, `eval`, `explain` and `test` all read the same steps.
"""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from synthlint.engine.subject import Cause, Ruling, Subject
from synthlint.engine.verdicts import VERDICTS
from synthlint.rules.loading import PackRule
from synthlint.rules.patterns import Match, Signal
from synthlint.rules.rulebook import Rulebook
from synthlint.text.ranges import Hit, outside, overlaps

REQUIREMENT = "require"
"""What stands for the pattern in a finding of a rule's `require`."""
_MOST_WORDS_TO_CLAUSE_END = 10


class Mark(NamedTuple):
    """A ruling, as a range of characters of the whole reply or prompt."""

    rule_id: str
    patterns: tuple[str, ...]
    """All that matched there. The finding names the first."""
    start: int
    end: int
    passes_because: str = ""
    cause: Cause | None = None
    message: str | None = None


class Trace:
    """The rulings of every rule on one subject. Each is worked out when first asked for."""

    def __init__(self, subject: Subject, rulebook: Rulebook, *, explains: bool = False) -> None:
        self.subject = subject
        self._explains = explains
        """Whether a writer will read why words pass."""
        self._rulebook = rulebook
        self._rulings: dict[str, list[Ruling]] = {}
        self._matches: dict[str, list[Match]] = {}
        for match in subject.matches(rulebook):
            self._matches.setdefault(match.pattern.owner, []).append(match)
        self.rules_with_a_say = dict.fromkeys((*self._matches, *rulebook.of_the_whole)).keys()

    def marks(self, wanted: Container[str]) -> list[Mark]:
        subject = self.subject
        return [
            Mark(
                rule_id,
                (ruling.pattern, *sorted(ruling.also - {ruling.pattern})),
                *subject.characters(ruling.hit),
                ruling.passes_because,
                None if ruling.passes_because else subject.cause(self._rulebook.rules[rule_id], ruling),
                ruling.message,
            )
            for rule_id in self.rules_with_a_say
            if rule_id in wanted
            for ruling in self.rulings(rule_id)
            if self._explains or not ruling.passes_because
        ]

    def said(self, rule_id: str) -> list[Hit]:
        """Return the words that a rule flags, in order."""
        if rule_id not in self.rules_with_a_say:
            return []
        return [one.hit for one in self.rulings(rule_id) if not one.passes_because]

    def unless_allowed(self, hits: list[Hit]) -> list[Hit]:
        """Drop the hits that the project's allowed phrases cover."""
        allowed = self._rulebook.allowed
        return outside(hits, allowed.find(self.subject.text)) if hits and allowed else hits

    def rulings(self, rule_id: str) -> list[Ruling]:
        rulings = self._rulings.get(rule_id)
        if rulings is None:
            rule = self._rulebook.rules[rule_id]
            rulings = []
            if rule_id in self._matches:
                rulings = _one_for_each_place([*map(self._rule_on, self._matches[rule_id])])
                rulings = _only_the_first(rulings, rule)
            if rule.verdict and self.subject.reads in rule.reads:
                rulings += VERDICTS[rule.verdict](self.subject)
            if rule.required and self.subject.reads in rule.reads:
                rulings += self._of_a_requirement(rule.required, rule.when)
            if rulings and rule.yields_to:
                rulings = [self._yielding(ruling, rule) for ruling in rulings]
            self._rulings[rule_id] = rulings
        return rulings

    def _rule_on(self, match: Match) -> Ruling:
        subject, pattern, hit = self.subject, match.pattern, match.hit
        # Any step can let the words pass, so the order decides only which reason is given. Voice costs most.
        steps = [subject.clause, self._construction, self._context]
        steps.insert(0 if self._explains else len(steps), subject.voice)
        because = ""
        for step in steps:
            if because := step(match):
                break
        if not because and (pattern.whole_clause or pattern.to_clause_end):
            end = subject.clause_end(match)
            if pattern.whole_clause:
                hit = subject.clause_start(match), end
            elif end - hit[1] <= _MOST_WORDS_TO_CLAUSE_END:
                hit = hit[0], end
        return Ruling(hit, pattern.id, because, pattern.message, pattern.when)

    def _construction(self, match: Match) -> str:
        if match.runs_on:
            return "the clause goes on, and so says something else"
        if unless := match.exception(self.subject.text):
            return f"the exception `{unless.id}` covers the words"
        return "" if self.unless_allowed([match.hit]) else "the words are an allowed phrase"

    def _context(self, match: Match) -> str:
        pattern = match.pattern
        return (
            self.subject.unmet(pattern.when, match.hit)
            or self.subject.met(pattern.not_when, match.hit)
            or self.subject.user_objects(pattern)
        )

    def _of_a_requirement(self, required: Signal, when: tuple[str, ...]) -> list[Ruling]:
        subject = self.subject
        if not subject.is_whole or subject.unmet(when, (0, 1)):
            return []
        if found := required.find(subject.text):
            return [Ruling(found[0], REQUIREMENT, "it has what the rule requires")]
        return [Ruling(subject.text.opening(1), REQUIREMENT, when=when)]

    def _yielding(self, ruling: Ruling, rule: PackRule) -> Ruling:
        """A verdict on the whole reply yields to a finding anywhere in it."""
        for other in () if ruling.passes_because else rule.yields_to:
            said = self.said(other)
            if said and (rule.verdict or overlaps(ruling.hit, said)):
                return ruling._replace(passes_because=f"{other} reports it already")
        return ruling


def _only_the_first(rulings: list[Ruling], rule: PackRule) -> list[Ruling]:
    for name in rule.once:
        repeats = [at for at, one in enumerate(rulings) if one.pattern == name and not one.passes_because][1:]
        for at in repeats:
            rulings[at] = rulings[at]._replace(passes_because="one finding stands for all of its kind")
    return rulings


def _one_for_each_place(rulings: list[Ruling]) -> list[Ruling]:
    """Matches of one rule that overlap give one finding or, if none of them stands, one reason."""
    if len(rulings) == 1:
        return rulings
    rulings.sort(key=lambda ruling: (ruling.hit[0], -ruling.hit[1]))
    standing: list[Ruling] = []
    for ruling in rulings:
        if ruling.passes_because:
            continue
        if not standing or ruling.hit[0] >= standing[-1].hit[1]:
            standing.append(ruling)
        else:
            last = standing[-1]
            hull = last.hit[0], max(last.hit[1], ruling.hit[1])
            standing[-1] = last._replace(hit=hull, also=last.also | {ruling.pattern})
    flagged = [ruling.hit for ruling in standing]
    passing: list[Ruling] = []
    for ruling in rulings:
        if not overlaps(ruling.hit, flagged) and not (passing and ruling.hit[0] < passing[-1].hit[1]):
            passing.append(ruling)
    return standing + passing
