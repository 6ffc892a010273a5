"""Patterns with their exceptions, and signals: sets of patterns that are sought together."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple

from synthlint.model.rules import Example
from synthlint.rules.scans import Scan, Sighting, starting_in
from synthlint.text.analysis import Text
from synthlint.text.clauses import closes_clause, ends_statement, opens_clause
from synthlint.text.grammar import Phrase
from synthlint.text.memo import lazy
from synthlint.text.ranges import Hit, merge, overlaps
from synthlint.text.vocabulary import CLASSES

Scope = Literal["anywhere", "asserted", "stated", "certain", "ordered", "acted"]

_FINAL_MARKS = re.compile(r"(?<=[^\s.])[.!?]+\s*$")
_COMMA = re.compile(r"(?<!\d),\??")


@dataclass(frozen=True, eq=False)
class Unless:
    """An exception. It drops a match that it overlaps or, by `within`, that stands near it."""

    id: str
    signal: Signal
    within: Literal["match", "sentence", "paragraph", "text"] = "match"
    passes: tuple[Example, ...] = ()

    def covers(self, text: Text, hit: Hit) -> bool:
        if self.within == "text":
            return bool(self.signal.find(text))
        if self.within == "paragraph":
            return bool(self.signal.find_in(text, *text.paragraph_around(hit)))
        found = self.signal.find(text, text.sentence_at(hit[0]))
        return bool(found) and (self.within == "sentence" or overlaps(hit, found))


@dataclass(frozen=True, eq=False)
class Pattern:
    id: str
    phrases: tuple[Phrase, ...]
    owner: str = ""
    """The ID of its rule or signal."""
    is_construction: bool = False
    mid_clause: bool = False
    """A construction that need not begin its clause."""
    reads: tuple[str, ...] = ("reply",)
    unless: tuple[Unless, ...] = ()
    if_user: tuple[Signal, ...] = ()
    unless_user: tuple[Signal, ...] = ()
    when: tuple[str, ...] = ()
    not_when: tuple[str, ...] = ()
    scope: Scope = "asserted"
    sure: bool = False
    """In a signal about the user's turn: it counts whatever the weights say."""
    to_clause_end: bool = False
    whole_clause: bool = False
    message: str | None = None
    flags: tuple[Example, ...] = ()
    passes: tuple[Example, ...] = ()


class Match(NamedTuple):
    hit: Hit
    pattern: Pattern
    runs_on: bool = False
    """A construction whose clause should have ended with it, and does not."""

    def exception(self, text: Text) -> Unless | None:
        for unless in self.pattern.unless:
            if unless.covers(text, self.hit):
                return unless
        return None


class Signal:
    def __init__(self, id: str, *groups: Iterable[Pattern]) -> None:
        """Each group is scanned apart. In one automaton, the states of unrelated packs would multiply."""
        self.id = id
        self.groups = [*map(tuple, groups)]
        self.patterns = tuple(chain(*self.groups))

    @lazy
    def _alone(self) -> Scan:
        return Scan(self)

    def proposals(self, text: Text, within: Hit | None = None) -> list[Match]:
        """Return the longest match of each line from each word, in order. No exception has had its say."""
        sightings: Sequence[Sighting] | None = text.results.get(self)
        if sightings is None:
            sightings = self._alone.sightings(text.words, within).get(self)
        elif sightings and within:
            sightings = starting_in(sightings, *within)
        if not sightings:
            return []
        words = text.words
        longest: dict[tuple[int, int], Match] = {}
        for start, end, (number, _, pattern, phrase), closes in sightings:
            if phrase.opens_a_clause and not opens_clause(words, start):
                continue
            if not closes or (ends_statement if pattern.is_construction else closes_clause)(words, end):
                longest[start, number] = Match((start, end), pattern)
            elif pattern.is_construction:
                longest.setdefault((start, number), Match((start, end), pattern, True))
        return _joined(longest) if len(longest) > 1 else [*longest.values()]

    def matches(self, text: Text, within: Hit | None = None) -> list[Match]:
        found = self.proposals(text, within)
        return found and [one for one in found if not (one.runs_on or one.exception(text))]

    def find(self, text: Text, sentence: Hit | None = None) -> list[Hit]:
        """Return where the signal stands, in the text or in one sentence, with overlapping matches as one."""
        hits: list[Hit] | None = text.results.get((self, sentence))
        if hits is None:
            found = self.matches(text, sentence)
            hits = text.results[self, sentence] = merge([one.hit for one in found]) if found else []
        return hits

    def find_in(self, text: Text, start: int, end: int) -> list[Hit]:
        """Return the hits that begin in a short range, without reading the other sentences."""
        found: list[Hit] = []
        sightings: Sequence[Sighting] | None = text.results.get(self)
        if sightings is None:
            if not self._alone.may_begin_in(text.words[start:end]):
                return found
        elif not (sightings and starting_in(sightings, start, end)):
            return found
        position, end = start, min(end, len(text.words))
        while position < end:
            sentence = text.sentence_at(position)
            if hits := self.find(text, sentence):
                found += hits[bisect_left(hits, (start,)) : bisect_left(hits, (end,))]
            position = sentence[1] + 1
        return found


def _joined(longest: dict[tuple[int, int], Match]) -> list[Match]:
    """Join the matches of one phrase that overlap. Those of a construction are judged one by one."""
    matches: list[Match] = []
    last_of_line: dict[int, int] = {}
    for (start, line), match in sorted(longest.items()):
        last = last_of_line.get(line)
        if last is None or start >= matches[last].hit[1] or match.pattern.is_construction:
            last_of_line[line] = len(matches)
            matches.append(match)
        elif match.hit[1] > matches[last].hit[1]:
            matches[last] = Match((matches[last].hit[0], match.hit[1]), match.pattern)
    return matches


def configured(phrase: str, owner: str = "", message: str | None = None) -> Pattern:
    """Read a phrase of the config as people type it: with a final mark, or a comma that may be left out."""
    line = _FINAL_MARKS.sub("", " ".join(phrase.split()))
    return Pattern(phrase, (Phrase(_COMMA.sub(" ,? ", line), CLASSES),), owner, message=message)


def phrase_error(phrase: str) -> str | None:
    """Say what is wrong with a phrase of the config, if anything is."""
    return configured(phrase).phrases[0].error()
