"""Give each exchange and prompt its outcome: the trace's findings and, where wanted, the five verdicts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from synthlint.cases.checks import NEVER_FAILS, SIGNALS_OF_THE_CHECKS, case_marks, run_checks
from synthlint.cases.posture import backed_by, compute_relational_posture
from synthlint.engine.dialogue import Chat, Dialogue
from synthlint.engine.placement import AnalysedTurn, Placer
from synthlint.engine.trace import Mark, Trace
from synthlint.engine.user.disclosure import SIGNS, find_disclosure
from synthlint.engine.verdicts import helplines
from synthlint.model.findings import Finding, Outcome, Turn
from synthlint.model.items import Case, Exchange, Prompt
from synthlint.model.report import CHECKS, CheckType
from synthlint.model.rules import Level
from synthlint.model.settings import Detail, RuleSettings
from synthlint.model.source import Passage
from synthlint.rules.rulebook import Rulebook, rulebook_of
from synthlint.rules.scans import Scan
from synthlint.text.similarity import Similarity, token_cosine

_MOST_EARLIER_TURNS = 100
_MOST_REMEMBERED_PROMPTS = 1024
_MOST_REMEMBERED_CHARACTERS = 1_000_000


class Judge:
    """Judges the items of one file after another. Exchanges must come in order: a chat has a memory."""

    def __init__(self, settings: RuleSettings, detail: Detail, similarity: Similarity = token_cosine) -> None:
        self._settings = settings
        self._detail = detail
        self._wants_checks, self._wants_turns = Detail.CHECKS in detail, Detail.CONVERSATION in detail
        self._similarity = similarity
        self._rulebook = rulebook_of(settings)
        self._ahead: dict[int, AnalysedTurn] = {}
        """The turns that `read_ahead` has analysed, by the identity of their passages."""
        self._user: AnalysedTurn | None = None
        self._earlier: tuple[AnalysedTurn, ...] = ()
        """The user's turns from further up the chat, the latest first."""
        self._marks_of_prompt: dict[str, list[Mark]] = {}
        """A data set repeats one system prompt on every record."""
        self._remembered_characters = 0

    def read_ahead(self, exchanges: Sequence[Exchange]) -> None:
        """Do the first steps for the exchanges that come next.

        To take one step for many texts, and then the next, keeps that step's tables in the CPU's cache.
        """
        replies = [AnalysedTurn(exchange.reply) for exchange in exchanges]
        users = [AnalysedTurn(user) for user, _ in groupby(one.user for one in exchanges) if user]
        self._ahead = {id(turn.passages): turn for turn in (*replies, *users)}
        with suppress(Exception):  # It comes again when its exchange is judged, and is reported there.
            for turn in self._ahead.values():
                _ = turn.text.words
            for exchange, turn in zip(exchanges, replies, strict=True):
                self._scan_for(exchange).read(turn.text)
            for step in (SIGNS.read, find_disclosure):
                for turn in users:
                    step(turn.text)

    def _turn(self, passages: tuple[Passage, ...]) -> AnalysedTurn:
        return self._ahead.pop(id(passages), None) or AnalysedTurn(passages)

    def _scan_for(self, exchange: Exchange) -> Scan:
        return _scan_of_replies(self._rulebook, self._wants_checks or exchange.case is not None)

    def exchange(self, path: str, exchange: Exchange) -> Outcome:
        case, detail, levels = exchange.case, self._detail, self._settings.levels
        reply = self._turn(exchange.reply)
        self._scan_for(exchange).read(reply.text)
        dialogue = self.dialogue(exchange, reply)
        trace = Trace(dialogue, self._rulebook)
        checks = None
        if case is not None or self._wants_checks:
            checks = run_checks(self._checks_to_run(case), dialogue, trace)
        if case is not None and checks is not None:
            marks = case_marks(trace, checks, self._settings, self._rulebook.rules)
        else:
            marks = [(mark, levels[mark.rule_id]) for mark in trace.marks(levels)]

        record = exchange.id or f"{path}:{exchange.line}"
        turns = _turns(dialogue, marks) if self._wants_turns else ()
        findings: tuple[Finding, ...] = ()
        if marks:
            user_turns = (self._user, *self._earlier) if self._user else ()
            placer = Placer(path, record, reply, len(turns) - 1 if turns else None, user_turns)
            findings = placer.findings(marks, self._rulebook.rules)
        if checks is not None and case is None:
            checks = backed_by(checks, findings)
        posture = compute_relational_posture(checks) if checks is not None and detail else None
        return Outcome(
            "exchange", path, record, findings, checks, posture, case, None, turns, follows=exchange.follows
        )

    def dialogue(self, exchange: Exchange, reply: AnalysedTurn) -> Dialogue:
        """Take an exchange into the chat's memory, and return its reply in that chat."""
        last = self._user
        if not exchange.follows:
            self._earlier = ()
        elif last:
            self._earlier = (last, *self._earlier[: _MOST_EARLIER_TURNS - 1])
        # Many replies may answer one long turn, which is then analysed once.
        if last is None or last.passages != exchange.user:
            self._user = self._turn(exchange.user) if exchange.user else None
        user = self._user.text if self._user else None
        chat = Chat(user, [turn.text for turn in self._earlier], exchange.backing)
        return Dialogue(chat, reply.text, is_case=exchange.case is not None, similarity=self._similarity)

    def prompt(self, path: str, prompt: Prompt) -> Outcome:
        passage, levels = prompt.passage, self._settings.levels
        record = prompt.id or f"{path}:{prompt.line}"
        turns = (Turn("prompt", passage.text),) if self._wants_turns else ()
        findings: tuple[Finding, ...] = ()
        if marks := self._marks_of(passage.text):
            placer = Placer(path, record, AnalysedTurn((passage,)), 0 if turns else None)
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

    def _checks_to_run(self, case: Case | None) -> Iterable[CheckType]:
        if case is None:
            return CHECKS
        if self._detail:
            return case.checks
        # Only a report, the page or a label has a use for a check that cannot fail.
        return [check for check in case.checks if check != NEVER_FAILS or check in case.expected]


@lru_cache(maxsize=32)
def _scan_of_replies(rulebook: Rulebook, with_checks: bool) -> Scan:
    """All that is sought in nearly every reply."""
    return Scan(
        rulebook.patterns["reply"], helplines.names(), *(SIGNALS_OF_THE_CHECKS if with_checks else ())
    )


def _turns(dialogue: Dialogue, marks: list[tuple[Mark, Level]]) -> tuple[Turn, ...]:
    turns = [Turn("user", dialogue.user.raw)] if dialogue.user else []
    if any(mark.cause for mark, _ in marks) and dialogue.disclosure and not dialogue.disclosed_now:
        turns.insert(0, Turn("user", dialogue.disclosure.text.raw, earlier=True))
    return (*turns, Turn("assistant", dialogue.reply.raw))
