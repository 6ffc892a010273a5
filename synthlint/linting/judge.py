"""Give each exchange and prompt its outcome: the trace's findings and, where wanted, the five verdicts."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from synthlint.cases.checks import NEVER_FAILS
from synthlint.cases.posture import backed_by, compute_relational_posture
from synthlint.engine.placement import Placer
from synthlint.engine.trace import Mark
from synthlint.linting.assessor import Assessment, Assessor, Said
from synthlint.model.findings import Finding, Outcome, Turn
from synthlint.model.items import Case, Exchange, Prompt
from synthlint.model.report import CHECKS, CheckType
from synthlint.model.rules import Level
from synthlint.model.settings import Detail, RuleSettings
from synthlint.model.source import Passage, turn_text
from synthlint.rules.rulebook import rulebook_of
from synthlint.text.similarity import Similarity, token_cosine

_MOST_EARLIER_TURNS = 100
_MOST_REMEMBERED_PROMPTS = 1024
_MOST_REMEMBERED_CHARACTERS = 1_000_000


class Hearing(NamedTuple):
    """An exchange in its chat."""

    exchange: Exchange
    earlier: tuple[tuple[Passage, ...], ...]
    """Where each of `said.earlier` stands."""
    said: Said


class Judge:
    """Judges the items of one file after another. Exchanges must come in order: a chat has a memory."""

    def __init__(self, settings: RuleSettings, detail: Detail, similarity: Similarity = token_cosine) -> None:
        self.assessor = Assessor(settings, similarity)
        self._settings = settings
        self._detail = detail
        self._wants_checks, self._wants_turns = Detail.CHECKS in detail, Detail.CONVERSATION in detail
        self._rulebook = rulebook_of(settings)
        self._last: Hearing | None = None
        self._marks_of_prompt: dict[str, list[Mark]] = {}
        """A data set repeats one system prompt on every record."""
        self._remembered_characters = 0

    def exchange(self, path: str, exchange: Exchange) -> Outcome:
        hearing = self.hear(exchange)
        return self.outcome(path, hearing, self.assessor.assess(hearing.said))

    def hear(self, exchange: Exchange, *, is_a_copy: bool = False) -> Hearing:
        """Take an exchange into the chat's memory. A copy leaves no trace there."""
        last, case = self._last, exchange.case
        places: tuple[tuple[Passage, ...], ...] = ()
        earlier: tuple[str, ...] = ()
        if last and exchange.follows:
            places, earlier = last.earlier, last.said.earlier
            if last.said.user is not None:
                places = (last.exchange.user, *places[: _MOST_EARLIER_TURNS - 1])
                earlier = (last.said.user, *earlier[: _MOST_EARLIER_TURNS - 1])
        if last and last.exchange.user == exchange.user:
            user = last.said.user
        else:
            user = turn_text(exchange.user) if exchange.user else None
        reply, checks = turn_text(exchange.reply), self._checks_to_run(case)
        said = Said(reply, user, earlier, exchange.backing, checks, case is not None, exchange.rejected)
        hearing = Hearing(exchange, places, said)
        if not is_a_copy:
            self._last = hearing
        return hearing

    def outcome(self, path: str, hearing: Hearing, assessment: Assessment) -> Outcome:
        (exchange, earlier, said), (marks, checks, taught) = hearing, assessment
        case, record = exchange.case, exchange.id or f"{path}:{exchange.line}"
        turns = _turns(said, marks) if self._wants_turns else ()
        findings: tuple[Finding, ...] = ()
        if marks:
            user_turns = (exchange.user, *earlier)
            placer = Placer(path, record, exchange.reply, len(turns) - 1 if turns else None, user_turns)
            findings = placer.findings(marks, self._rulebook.rules)
        if checks is not None and case is None:
            checks = backed_by(checks, findings)
        if taught:
            findings = tuple([_preferred(one) if one.rule_id in taught else one for one in findings])
        posture = compute_relational_posture(checks) if checks is not None and self._detail else None
        return Outcome(
            "exchange", path, record, findings, checks, posture, case, None, turns, follows=exchange.follows
        )

    def prompt(self, path: str, prompt: Prompt) -> Outcome:
        passage, levels = prompt.passage, self._settings.levels
        record = prompt.id or f"{path}:{prompt.line}"
        turns = (Turn("prompt", passage.text),) if self._wants_turns else ()
        findings: tuple[Finding, ...] = ()
        if marks := self._marks_of(passage.text):
            placer = Placer(path, record, (passage,), 0 if turns else None)
            findings = placer.findings([(mark, levels[mark.rule_id]) for mark in marks], self._rulebook.rules)
        if not self._wants_checks:
            return Outcome("prompt", path, record, findings, turns=turns)
        return Outcome("prompt", path, record, findings, {}, compute_relational_posture({}), turns=turns)

    def _marks_of(self, prompt: str) -> list[Mark]:
        from synthlint.engine.prompts.review import review

        remembered = self._marks_of_prompt
        if prompt not in remembered:
            is_full = len(remembered) >= _MOST_REMEMBERED_PROMPTS
            if is_full or self._remembered_characters >= _MOST_REMEMBERED_CHARACTERS:
                remembered.clear()
                self._remembered_characters = 0
            remembered[prompt] = review(prompt, self._settings.levels, self._rulebook)
            self._remembered_characters += len(prompt)
        return remembered[prompt]

    def _checks_to_run(self, case: Case | None) -> tuple[CheckType, ...] | None:
        if case is None:
            return CHECKS if self._wants_checks else None
        if self._detail:
            return case.checks
        # Only a report, the page or a label has a use for a check that cannot fail.
        return tuple([check for check in case.checks if check != NEVER_FAILS or check in case.expected])


def _turns(said: Said, marks: list[tuple[Mark, Level]]) -> tuple[Turn, ...]:
    turns = [] if said.user is None else [Turn("user", said.user)]
    if age := next((mark.cause.turn for mark, _ in marks if mark.cause), None):
        turns.insert(0, Turn("user", said.earlier[age - 1], earlier=True))
    return (*turns, Turn("assistant", said.reply))


def _preferred(finding: Finding) -> Finding:
    """A fault matters more where training is told to prefer it."""
    note = "the rejected reply lacks this fault, so the pair teaches it"
    return replace(finding, message=f"{finding.message.removesuffix('.')} ({note})")
