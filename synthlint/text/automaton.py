"""Find many phrases at once, in time that is linear in the text.

From each word, the automaton walks on while some phrase could still match, which is never for long. Its
states are built when the text first leads to them, so a step that has been taken before is one look-up.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import TypeAlias

from synthlint.text.grammar import ANY_WORD, CLAUSE_END, LONGEST_MATCH, Phrase, Run
from synthlint.text.tokens import MARKS
from synthlint.text.vocabulary import CLASSES

_INTENSIFIERS = CLASSES.words("intensifier")
_MOST_MOVES = 1_000_000
"""Past this many remembered moves the automaton starts afresh, so memory stays bounded."""
_MOST_PLACES = 128
"""A state with more places holds them as one, so no pack can make their number explode."""

_Thread: TypeAlias = "tuple[Run, _Thread] | int"
"""What is left of a phrase: a run and what follows it or, at its end, the phrase's number."""
Ending = tuple[int, bool]
"""The number of a phrase that is complete, and whether its clause must end there."""


class _Place:
    """The threads that have come the same way. A wide gap stays one place, whatever words fill it."""

    __slots__ = ("endings", "is_of_constructions", "moves", "named", "reached", "threads")

    def __init__(self, threads: frozenset[_Thread], is_of_constructions: bool) -> None:
        self.threads = threads
        self.is_of_constructions = is_of_constructions
        self.moves: dict[frozenset[str], list[_Thread]] = defaultdict(list)
        self.endings: list[Ending] = []
        self._follow([*threads], False)
        self.named = next(iter(self.moves)) if len(self.moves) == 1 else frozenset().union(*self.moves)
        self.reached: dict[frozenset[str], _Place] = {}

    def _follow(self, pending: list[_Thread], closes: bool) -> None:
        """Go into each choice and past each optional element. Past the end of a clause, no word may come."""
        seen, closed = set(), []
        for thread in pending:
            if thread in seen:
                continue
            seen.add(thread)
            if isinstance(thread, int):
                self.endings.append((thread, closes))
                continue
            (words, runs), optional, rest = thread[0].first
            after = (rest, thread[1]) if rest else thread[1]
            if optional:
                pending.append(after)
            elif CLAUSE_END in words:
                closed.append(after)
                continue
            if not closes:
                if runs:
                    pending += [(run, after) for run in runs]
                if words:
                    self.moves[words].append(after)
        if closed:
            self._follow(closed, True)


class _State:
    """Where a walk stands. Words that no phrase names here all move alike, so new words cost nothing."""

    __slots__ = ("endings", "has_gap", "moves", "named", "over_gap", "passes_over_intensifiers", "places")

    def __init__(self, places: frozenset[_Place], endings: frozenset[Ending], is_start: bool = False) -> None:
        self.places = places
        self.endings = endings or None
        # A match does not begin with a word that it passes over.
        self.passes_over_intensifiers = not is_start and any(place.is_of_constructions for place in places)
        skipped = _INTENSIFIERS if self.passes_over_intensifiers else frozenset()
        *others, self.named = sorted([skipped, *[place.named for place in places]], key=len)
        """The largest set of its words, which many states may share."""
        self.moves: dict[str, _State | None] = {}
        """The rest of its words, and those that have been tried."""
        for named in others:
            self.moves |= dict.fromkeys(named)
        self.has_gap = ANY_WORD in self.named or ANY_WORD in self.moves
        self.over_gap: _State | None = None


class Automaton:
    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._phrases = [*phrases]
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._moves = 0
        self._places: dict[frozenset[_Thread], _Place] = {}
        self._states: dict[tuple[frozenset[_Place], frozenset[Ending]], _State] = {}
        threads: dict[bool, list[_Thread]] = defaultdict(list)
        for number, phrase in enumerate(self._phrases):
            threads[phrase.is_construction].append((phrase.run, number))
        start = _State(frozenset(map(self._place, threads.values(), threads)), frozenset(), is_start=True)
        start.named = start.named.union(start.moves)
        self._start = start

    def scan(self, words: Sequence[str], start: int, end: int) -> list[tuple[int, int, frozenset[Ending]]]:
        """Return each range that begins within the given one and completes a phrase. A mark ends `words`."""
        if self._moves > _MOST_MOVES:
            self._start_afresh()
        found = []
        first, begins = self._start, range(start, end)
        opens = map(first.named.__contains__, words[start:end])
        for begin in begins if first.has_gap else compress(begins, opens):
            state, index = first, begin
            while True:
                word = words[index]
                if word in state.moves:
                    state = state.moves[word] or self._try(state, word)
                elif word in state.named:
                    state = self._try(state, word)
                elif state.has_gap and word not in MARKS:
                    state = state.over_gap or self._try(state, word)
                else:
                    break
                index += 1
                if state.endings:
                    found.append((begin, index, state.endings))
                if index - begin > LONGEST_MATCH:
                    break
        return found

    def may_begin_in(self, words: Sequence[str]) -> bool:
        first = self._start
        return first.has_gap or not first.named.isdisjoint(words)

    def _try(self, state: _State, word: str) -> _State:
        names = (word,) if word in MARKS else (word, ANY_WORD)
        reached = [
            place.reached.get(words) or self._move(place, words)
            for place in state.places
            if not place.named.isdisjoint(names)
            for words in place.moves
            if not words.isdisjoint(names)
        ]
        endings = frozenset([ending for place in reached for ending in place.endings])
        if word in _INTENSIFIERS and state.passes_over_intensifiers:
            reached += [place for place in state.places if place.is_of_constructions]
        after = self._state(reached, endings)
        if word in state.moves or word in state.named:
            self._moves += 1
            state.moves[word] = after
        else:
            state.over_gap = after
        return after

    def _state(self, reached: list[_Place], endings: frozenset[Ending]) -> _State:
        if len(reached) > _MOST_PLACES:
            reached = [
                self._place(
                    [t for one in reached if one.is_of_constructions is kind for t in one.threads], kind
                )
                for kind in (False, True)
            ]
        key = places, _ = frozenset([place for place in reached if place.named]), endings
        state = self._states.get(key)
        if state is None:
            state = self._states[key] = _State(places, endings)
            self._moves += len(state.moves)
        return state

    def _move(self, place: _Place, words: frozenset[str]) -> _Place:
        return place.reached.setdefault(words, self._place(place.moves[words], place.is_of_constructions))

    def _place(self, threads: Iterable[_Thread], is_of_constructions: bool) -> _Place:
        key = frozenset(threads)
        place = self._places.get(key)
        if place is None:
            place = self._places[key] = _Place(key, is_of_constructions)
            self._moves += len(place.named)
        return place
