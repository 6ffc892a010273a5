"""The grammar of a phrase: normalised words, with choices, word classes and repeats.

you {will} {adverb}* be (fine|okay)     {class}, (a choice|of runs), optional?, repeated*
^ cheer~ _? up $                        ^ and $ are a clause's ends, ~ any inflection, _ any word
tell ... to relax                       ... is up to four words

A phrase is read an element at a time, as matching reaches it, so start-up pays only for what the text needs.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from synthlint.text.inflection import inflections
from synthlint.text.memo import lazy
from synthlint.text.tokens import CLOSE_QUOTE, COMMA, MARKS, OPEN_QUOTE, PAUSES, PLACEHOLDER, WORDS

ANY_WORD = "_"
CLAUSE_END = "$"
MOST_REPEATS = 4
LARGEST_PHRASE = 5000
"""In elements, once classes and repeats are written out."""
LONGEST_MATCH = 100
"""In words. With `LARGEST_PHRASE`, it bounds the work that a word of text can cause."""

_DEEPEST = 12
_TOO_DEEP = f"brackets and classes go over {_DEEPEST} deep, or a class names itself"
_UNPAIRED = "brackets must pair up, with | only inside them"
_WORD = re.compile(r"[^\s()|]+")
_BRACKET = re.compile(r"[()]")
_NOT_IN_A_PHRASE = MARKS - PAUSES - {COMMA, OPEN_QUOTE, CLOSE_QUOTE}


class GrammarError(ValueError):
    """A phrase that the grammar cannot read."""


class Choice(NamedTuple):
    """What one element matches: any of some single words, or any of some longer runs."""

    words: frozenset[str]
    runs: tuple[Run, ...] = ()


class Element(NamedTuple):
    choice: Choice
    optional: bool
    rest: Run | None


class _Size(NamedTuple):
    elements: int
    longest: int
    depth: int


class Run:
    """Elements in a row. Runs that are written alike are one object, so phrases share their work."""

    def __init__(self, source: str, classes: Classes) -> None:
        self._source = source
        self._classes = classes

    @lazy
    def first(self) -> Element:
        source, classes = self._source, self._classes
        if source[0] == "(":
            end = _closing_bracket(source) + 1
            end += source[end : end + 1] in ("?", "*")
        elif word := _WORD.match(source):
            end = word.end()
        else:
            raise GrammarError(_UNPAIRED)
        written, rest = source[:end], source[end:]
        optional = written[-1] in "?*"
        if written[-1] == "*":
            rest = f"{written[:-1]}? " * (MOST_REPEATS - 1) + rest
        return Element(classes.element(written[:-1] if optional else written), optional, classes.run(rest))


class Classes:
    """Named choices, and the phrases that use them."""

    def __init__(self, sources: Mapping[str, str], shared: Classes | None = None) -> None:
        self.own = sources
        self._shared = shared
        self._elements: dict[str, Choice] = {}
        self._runs: dict[str, Run] = {}
        self._sizes: dict[Run, _Size] = {}

    def __iter__(self) -> Iterator[str]:
        return iter({*self.own, *(self._shared or ())})

    def words(self, name: str) -> frozenset[str]:
        """Return the choices of a class that are one word long."""
        return self.element(f"{{{name}}}").words

    def run(self, source: str) -> Run | None:
        source = source.replace("...", " _* ").strip()
        if not source:
            return None
        return self._runs.get(source) or self._runs.setdefault(source, Run(source, self))

    def element(self, written: str, depth: int = 0) -> Choice:
        """Read a word, a `{class}` or a `(choice)`."""
        if written not in self._elements:
            if depth > _DEEPEST:
                raise GrammarError(_TOO_DEEP)
            if written[:1] == "(":
                choice = self._choice(_ways(written[1:-1], "|"), depth)
            elif written[:1] == "{" and written != PLACEHOLDER:
                choice = self._class(written, depth)
            else:
                choice = self._word(written)
            self._elements[written] = choice
        return self._elements[written]

    def _class(self, written: str, depth: int) -> Choice:
        if written[-1] != "}":
            raise GrammarError(f"{written} lacks its closing brace")
        if written[1:-1] in self.own:
            lines = _ways(self.own[written[1:-1]], "\n")
            return self._choice([way for line in lines for way in _ways(line, "|")], depth)
        if self._shared and written[1:-1] in self._shared.own:
            return self._shared.element(written)
        raise GrammarError(f"there is no word class {written}; the classes are {', '.join(sorted(self))}")

    def _choice(self, ways: list[str], depth: int) -> Choice:
        words: set[str] = set()
        runs: list[Run] = []
        for way in map(str.strip, ways):
            if way.isalpha() and len(spelt := WORDS[way]) == 1:
                words.add(spelt[0])
            elif _WORD.fullmatch(way) and way[-1] not in "?*" and way != CLAUSE_END and "..." not in way:
                inner = self.element(way, depth + 1)
                words |= inner.words
                runs += inner.runs
            elif run := self.run(way):
                runs.append(run)
        if not words and not runs:
            raise GrammarError("a choice is empty")
        return Choice(frozenset(words), tuple(runs))

    def _word(self, written: str) -> Choice:
        if written in (ANY_WORD, CLAUSE_END, PLACEHOLDER):
            return Choice(frozenset((written,)))
        if written.endswith("~") and written[:-1].isalpha():
            written = written[:-1]
            if len(WORDS[written]) == 1:
                return Choice(frozenset().union(*map(inflections, {*WORDS[written], written.lower()})))
        words = WORDS[written]
        if not words or not _NOT_IN_A_PHRASE.isdisjoint(words):
            raise GrammarError(f"{written!r} is not a word, and a phrase stays within one sentence")
        if len(words) == 1:
            return Choice(frozenset(words))
        rest = None
        for word in reversed(words):
            spelt_out = Run(word, self)
            spelt_out.first = Element(Choice(frozenset((word,))), False, rest)
            rest = spelt_out
        return Choice(frozenset(), (spelt_out,))

    def measure(self, run: Run, depth: int = 0) -> _Size:
        """Read a run to its end, and refuse one that is malformed or would be costly to match."""
        if run not in self._sizes:
            elements = longest = deepest = 0
            rest: Run | None = run
            needs_a_word = False
            while rest:
                choice, optional, rest = rest.first
                needs_a_word |= not optional and CLAUSE_END not in choice.words
                if depth > _DEEPEST:
                    raise GrammarError(_TOO_DEEP)
                inner = [self.measure(one, depth + 1) for one in choice.runs]
                elements += 1 + sum([one.elements for one in inner])
                longest += max([one.longest for one in inner], default=1)
                deepest = max([deepest, *[one.depth + 1 for one in inner]])
                _refuse_if_costly(_Size(elements, longest, deepest))
            if not needs_a_word and elements > 1 - optional:
                raise GrammarError("a phrase, and each choice in it, needs a word that is not optional")
            self._sizes[run] = _Size(elements, longest, deepest)
        return self._sizes[run]


class Phrase:
    """A line of the grammar."""

    def __init__(self, source: str, classes: Classes, *, is_construction: bool = False) -> None:
        self.source = source
        self.is_construction = is_construction
        """Words that only add force, such as "really", may stand between any two of its own."""
        self._classes = classes

    @lazy
    def opens_a_clause(self) -> bool:
        return self.source.lstrip().startswith("^")

    @lazy
    def run(self) -> Run:
        line = self.source.strip().lstrip("^")
        if not line.strip(f" {CLAUSE_END}"):
            raise GrammarError("it has no words")
        run = self._classes.run(f"{line[:-1]} {CLAUSE_END}" if line.endswith(CLAUSE_END) else line)
        assert run
        return run

    def error(self) -> str | None:
        try:
            self._classes.measure(self.run)
        except GrammarError as error:
            return str(error)
        return None


def _refuse_if_costly(size: _Size) -> None:
    if size.depth > _DEEPEST:
        raise GrammarError(_TOO_DEEP)
    if size.elements > LARGEST_PHRASE:
        raise GrammarError(
            f"it has over {LARGEST_PHRASE} elements once its classes and repeats are written out"
        )
    if size.longest > LONGEST_MATCH:
        raise GrammarError(f"it could match over {LONGEST_MATCH} words")


def _closing_bracket(source: str) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(source):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bracket.start()
    raise GrammarError(_UNPAIRED)


def _ways(source: str, separator: str) -> list[str]:
    """Cut a choice at the separators that stand outside all brackets."""
    if "(" not in source:
        return source.split(separator)
    ways: list[str] = []
    depth = 0
    for part in source.split(separator):
        ways.append(ways.pop() + separator + part if depth else part)
        depth += part.count("(") - part.count(")")
    return ways
