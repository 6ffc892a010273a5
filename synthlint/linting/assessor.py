"""Run the rules on an exchange. Both what goes in and what comes out are cheap to send to a worker."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from synthlint.cases.checks import SIGNALS_OF_THE_CHECKS, case_marks, run_checks
from synthlint.engine.dialogue import Chat, Dialogue
from synthlint.engine.trace import Mark, Trace
from synthlint.engine.user.disclosure import SCAN_OF_USER_TURNS, find_disclosure
from synthlint.engine.verdicts import helplines
from synthlint.linting.errors import FATAL, describe
from synthlint.model.items import Backing
from synthlint.model.report import CheckResults, CheckType
from synthlint.model.rules import Level
from synthlint.model.settings import RuleSettings
from synthlint.rules.rulebook import Rulebook, rulebook_of
from synthlint.rules.scans import Scan
from synthlint.text.analysis import Text
from synthlint.text.similarity import Similarity, token_cosine


class Said(NamedTuple):
    """An exchange without its places in a file."""

    reply: str
    user: str | None
    earlier: tuple[str, ...]
    """The user's turns from further up the chat, the latest first."""
    backing: Backing
    checks: tuple[CheckType, ...] | None
    is_case: bool
    rejected: str | None


class Assessment(NamedTuple):
    marks: list[tuple[Mark, Level]]
    checks: CheckResults | None
    taught: frozenset[str] = frozenset()
    """In a preference pair, the rules that the chosen reply breaks and the rejected one does not."""


class Failure(NamedTuple):
    cause: str


Results = list[Assessment | Failure]


class Assessor:
    def __init__(self, settings: RuleSettings, similarity: Similarity = token_cosine) -> None:
        self._settings = settings
        self._similarity = similarity
        self._rulebook = rulebook_of(settings)
        self._turns: dict[str, Text] = {}
        """The user's turns in the last call. A chat's next reply, or another to the same turn, needs them."""

    def __reduce__(self) -> tuple[object, ...]:
        return Assessor, (self._settings, self._similarity)

    def assess(self, said: Said) -> Assessment:
        return self._assess(said, *self.dialogues([said]))

    def assess_all(self, stretch: Sequence[Said]) -> Results:
        """Take one step for all the texts and then the next, which keeps its tables in the CPU's cache."""
        dialogues = self.dialogues(stretch)
        users = [dialogue.user for dialogue in dialogues if dialogue.user]
        with suppress(Exception):  # It comes again below, where it is known which exchange is at fault.
            for text in [dialogue.reply for dialogue in dialogues] + users:
                _ = text.words
            for said, dialogue in zip(stretch, dialogues, strict=True):
                _scan_of_replies(self._rulebook, said.checks is not None).read(dialogue.reply)
            for step in (SCAN_OF_USER_TURNS.read, find_disclosure):
                for user in users:
                    step(user)
        dialogues.reverse()  # Each is dropped as soon as it is done with.
        return [self._attempt(said, dialogues.pop()) for said in stretch]

    def dialogues(self, stretch: Sequence[Said]) -> list[Dialogue]:
        known, raws = self._turns, {raw for said in stretch for raw in (said.user, *said.earlier)}
        turns = self._turns = {raw: known.get(raw) or Text(raw) for raw in raws if raw is not None}
        return [
            Dialogue(
                Chat(None if user is None else turns[user], [*map(turns.__getitem__, earlier)], backing),
                Text(reply),
                is_case=is_case,
                similarity=self._similarity,
            )
            for reply, user, earlier, backing, _, is_case, _ in stretch
        ]

    def _attempt(self, said: Said, dialogue: Dialogue) -> Assessment | Failure:
        try:
            return self._assess(said, dialogue)
        except FATAL:
            raise
        except Exception as error:
            return Failure(describe(error))

    def _assess(self, said: Said, dialogue: Dialogue) -> Assessment:
        rulebook, levels = self._rulebook, self._settings.levels
        _scan_of_replies(rulebook, said.checks is not None).read(dialogue.reply)
        trace = Trace(dialogue, rulebook)
        checks = None if said.checks is None else run_checks(said.checks, dialogue, trace)
        if said.is_case and checks is not None:
            return Assessment(case_marks(trace, checks, self._settings, rulebook.rules), checks)
        marks = [(mark, levels[mark.rule_id]) for mark in trace.marks(levels)]
        if not marks or said.rejected is None:
            return Assessment(marks, checks)
        rejected = Dialogue(dialogue.chat, Text(said.rejected), similarity=self._similarity)
        shared = self._assess(said._replace(rejected=None), rejected).marks
        return Assessment(marks, checks, _rules_of(marks) - _rules_of(shared))


def _rules_of(marks: list[tuple[Mark, Level]]) -> frozenset[str]:
    return frozenset([mark.rule_id for mark, _ in marks])


@lru_cache(maxsize=32)
def _scan_of_replies(rulebook: Rulebook, with_checks: bool) -> Scan:
    """All that is sought in nearly every reply."""
    return Scan(
        rulebook.patterns["reply"], helplines.names(), *(SIGNALS_OF_THE_CHECKS if with_checks else ())
    )
