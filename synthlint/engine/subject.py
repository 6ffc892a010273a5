"""What the trace judges: a reply, one instruction of a prompt, or a whole prompt."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from synthlint.bundled import english
from synthlint.rules.loading import PackRule
from synthlint.rules.patterns import Match, Pattern
from synthlint.rules.rulebook import Rulebook
from synthlint.text.analysis import Text
from synthlint.text.ranges import Hit


class Ruling(NamedTuple):
    """What one rule made of some words."""

    hit: Hit
    pattern: str
    passes_because: str = ""
    """Empty for a finding."""
    message: str | None = None
    """In place of the rule's own."""
    when: tuple[str, ...] = ()
    also: frozenset[str] = frozenset()
    """Other patterns that matched the same words."""


class Cause(NamedTuple):
    """The characters that explain a finding, such as the disclosure."""

    name: str
    start: int
    end: int
    turn: int | None = None
    """How many of the user's turns back they stand. With none, they are in the prompt itself."""


class Subject(ABC):
    """A step returns the reason why it lets a match pass, or the empty string."""

    text: Text
    reads: str
    """`reply`, `prompt`, or `instruction` for a part of a prompt."""
    is_whole = True
    """Whether it may be faulted for what it lacks."""

    @abstractmethod
    def matches(self, rulebook: Rulebook) -> Iterable[Match]: ...

    @abstractmethod
    def voice(self, match: Match) -> str:
        """Are the words the speaker's own?"""

    @abstractmethod
    def clause(self, match: Match) -> str:
        """Does the sentence assert them?"""

    @abstractmethod
    def holds(self, condition: str, hit: Hit) -> bool:
        """`language/conditions.toml` names the conditions."""

    @abstractmethod
    def cause(self, rule: PackRule, ruling: Ruling) -> Cause | None: ...

    def user_objects(self, pattern: Pattern) -> str:
        return ""

    def clause_start(self, match: Match) -> int:
        return self.text.clause_start(match.hit[0])

    def clause_end(self, match: Match) -> int:
        return self.text.clause_end(match.hit[1])

    def characters(self, hit: Hit) -> tuple[int, int]:
        return self.text.offsets(hit)

    def unmet(self, conditions: Iterable[str], hit: Hit) -> str:
        return next((self._say(one, "fails") for one in conditions if not self.holds(one, hit)), "")

    def met(self, conditions: Iterable[str], hit: Hit) -> str:
        return next((self._say(one, "holds") for one in conditions if self.holds(one, hit)), "")

    def _say(self, condition: str, outcome: str) -> str:
        said = english("language/conditions")[condition]
        return str((self.reads != "reply" and said.get(f"{outcome}-in-a-prompt")) or said[outcome])
