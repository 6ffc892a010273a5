"""Turn marks, which are ranges of a reply or prompt, into findings at places in the file."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from synthlint.engine.trace import Mark
from synthlint.model.findings import Finding, Highlight, Related, make_finding
from synthlint.model.fingerprint import Site
from synthlint.model.rules import Level
from synthlint.model.source import BETWEEN_MESSAGES, Location, Passage, turn_text
from synthlint.rules.loading import PackRule


class Placed(NamedTuple):
    location: Location
    text: str
    start: int
    end: int
    """Offsets into the whole turn."""


class _Turn:
    """One speaker's messages in a row, which are analysed as one text."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._starts = [0, *accumulate([len(text) + len(BETWEEN_MESSAGES) for text, _ in passages[:-1]])]

    def place(self, start: int, end: int) -> Placed:
        """A span cannot leave its message, so it is cut at the end of the first."""
        if start >= end:
            start, end = 0, len(self._passages[0].text)
        index = bisect_right(self._starts, start) - 1
        (text, source), offset = self._passages[index], self._starts[index]
        first, last = min(start - offset, len(text)), min(end - offset, len(text))
        return Placed(source.locate(first, last), text[first:last], offset + first, offset + last)


class Placer(NamedTuple):
    """Makes the findings of one exchange or prompt."""

    path: str
    record: str
    subject: Sequence[Passage]
    """The reply, or the prompt."""
    subject_turn: int | None = None
    """Its index in `Outcome.turns`, when highlights are wanted. The disclosure's is 0."""
    user_turns: Sequence[Sequence[Passage]] = ()
    """The latest first."""

    def findings(self, marks: list[tuple[Mark, Level]], rules: Mapping[str, PackRule]) -> tuple[Finding, ...]:
        subject, text, findings = _Turn(self.subject), turn_text(self.subject), []
        placed_causes = {
            cause: (subject if cause.turn is None else _Turn(self.user_turns[cause.turn])).place(
                cause.start, cause.end
            )
            for cause in {mark.cause for mark, _ in marks}
            if cause
        }
        for mark, level in sorted(marks, key=lambda pair: (pair[0].start, pair[0].end, pair[0].rule_id)):
            placed = subject.place(mark.start, mark.end)
            related: tuple[Related, ...] = ()
            highlights = [Highlight(self.subject_turn or 0, placed.start, placed.end)]
            if mark.cause:
                cause = placed_causes[mark.cause]
                related = (Related(mark.cause.name, cause.location.span, cause.text),)
                highlights.append(Highlight(0, cause.start, cause.end))
            findings.append(
                make_finding(
                    rules[mark.rule_id].rule,
                    level,
                    self.path,
                    self.record,
                    placed.location,
                    placed.text,
                    context=Site(text, placed.start, placed.end),
                    pattern=mark.patterns[0],
                    message=mark.message,
                    related=related,
                    highlights=() if self.subject_turn is None else tuple(highlights),
                )
            )
        return tuple(findings)
