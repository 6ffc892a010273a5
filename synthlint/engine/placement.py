"""Turn marks, which are ranges of a reply or prompt, into findings at places in the file."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from synthlint.engine.subject import Cause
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


def _place(passages: Sequence[Passage], start: int, end: int) -> Placed:
    """Place a range of a turn. A span cannot leave its message, so it is cut at the end of the first."""
    if start >= end:
        start, end = 0, len(passages[0].text)
    offset = 0
    for passage in passages:
        following = offset + len(passage.text) + len(BETWEEN_MESSAGES)
        if start < following:
            break
        offset = following
    first, last = min(start - offset, len(passage.text)), min(end - offset, len(passage.text))
    return Placed(passage.source.locate(first, last), passage.text[first:last], offset + first, offset + last)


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
        causes = {mark.cause: None for mark, _ in marks if mark.cause}
        placed_causes = {cause: _place(self._turn_of(cause), cause.start, cause.end) for cause in causes}
        text, findings = turn_text(self.subject), []
        for mark, level in sorted(marks, key=lambda pair: (pair[0].start, pair[0].end, pair[0].rule_id)):
            placed = _place(self.subject, mark.start, mark.end)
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

    def _turn_of(self, cause: Cause) -> Sequence[Passage]:
        return self.subject if cause.turn is None else self.user_turns[cause.turn]
