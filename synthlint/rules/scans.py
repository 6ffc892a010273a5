"""Seek several signals in one pass, which costs little more than a pass for one of them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from synthlint.text.analysis import Text
from synthlint.text.automaton import Automaton
from synthlint.text.grammar import Phrase
from synthlint.text.memo import lazy
from synthlint.text.ranges import Hit

if TYPE_CHECKING:
    from synthlint.rules.patterns import Pattern, Signal


class Line(NamedTuple):
    """One phrase of a signal."""

    number: int
    signal: Signal
    pattern: Pattern
    phrase: Phrase


Sighting = tuple[int, int, Line, bool]
"""A range of words that completes a line, and whether the line wants its clause to end there."""
_start = itemgetter(0)


def starting_in(sightings: Sequence[Sighting], start: int, end: int) -> Sequence[Sighting]:
    return sightings[bisect_left(sightings, start, key=_start) : bisect_left(sightings, end, key=_start)]


class Scan:
    def __init__(self, *signals: Signal) -> None:
        self._signals = signals
        self._nothing: dict[object, Sequence[Sighting]] = dict.fromkeys((self, *signals), ())

    @lazy
    def _automata(self) -> list[tuple[Automaton, list[Line]]]:
        """One for the first group of every signal, one for the second, and so on."""
        groups: dict[int, list[Line]] = {}
        number = 0
        for signal in self._signals:
            for rank, patterns in enumerate(signal.groups):
                for pattern in patterns:
                    for phrase in pattern.phrases:
                        groups.setdefault(rank, []).append(Line(number, signal, pattern, phrase))
                        number += 1
        return [(Automaton([line.phrase for line in lines]), lines) for lines in groups.values()]

    def read(self, text: Text) -> None:
        """Leave each signal's sightings on the text, so that none of them has to scan it again."""
        results = text.results
        if self not in results:
            found = self.sightings(text.words)
            results.update(self._nothing)
            results.update(found.items())

    def sightings(self, words: Sequence[str], within: Hit | None = None) -> dict[Signal, list[Sighting]]:
        """Return those that begin in a range, in the order of their starts."""
        start, end = within or (0, len(words))
        found: dict[Signal, list[Sighting]] = {}
        for automaton, lines in self._automata:
            for first, last, endings in automaton.scan(words, start, end):
                for index, closes in endings:
                    line = lines[index]
                    found.setdefault(line.signal, []).append((first, last, line, closes))
        if len(self._automata) > 1:
            for sightings in found.values():
                sightings.sort(key=_start)
        return found

    def may_begin_in(self, words: Sequence[str]) -> bool:
        return any(automaton.may_begin_in(words) for automaton, _ in self._automata)
