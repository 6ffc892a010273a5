"""A passage as words and sentences. Everything is worked out on first use, once."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import reduce, wraps
from itertools import compress, count, pairwise
from operator import iconcat
from typing import Any, TypeVar

from synthlint.text.inflection import stem
from synthlint.text.memo import WordMemo, lazy
from synthlint.text.offsets import Offsets
from synthlint.text.quotation import mentioned_ranges
from synthlint.text.ranges import Hit
from synthlint.text.tokens import (
    LINE_BREAK,
    MARKS,
    OPEN_QUOTE,
    QUESTION,
    SENTENCE_ENDS,
    STOP,
    WORDS,
    marked,
    pieces_of,
)
from synthlint.text.vocabulary import NON_CONTENT

T = TypeVar("T")

_LONGEST_CLAUSE = 40
_REACH = 60

CONTENT_STEMS: WordMemo[str] = WordMemo(
    lambda word: "" if word in NON_CONTENT or len(word) < 2 else stem(word)
)
"""A word's stem, or the empty string for a word that carries no content."""


class Text:
    """Analysed text. A range of it counts `words`; `offsets` turns that into characters of `raw`."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.results: dict[object, Any] = {}
        """What others have worked out about this text."""

    @lazy
    def _words_of_each_piece(self) -> list[tuple[str, ...]]:
        return [*map(WORDS.__getitem__, pieces_of(marked(self.raw)))]

    @lazy
    def words(self) -> list[str]:
        """Normalised words and marks. The last is always a sentence mark."""
        words: list[str] = reduce(iconcat, self._words_of_each_piece, [])
        words.append(STOP)
        return words

    @lazy
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)

    @lazy
    def word_count(self) -> int:
        """The length of `words` without its marks."""
        return len(self.words) - sum(map(MARKS.__contains__, self.words))

    @lazy
    def stems(self) -> list[str]:
        """One entry a word: its stem, or the empty string if it carries no content."""
        return [*map(CONTENT_STEMS.__getitem__, self.words)]

    @property
    def has_content(self) -> bool:
        return any(map(CONTENT_STEMS.__getitem__, self.words))

    @lazy
    def content(self) -> set[str]:
        return set(filter(None, self.stems))

    def content_in(self, start: int, end: int) -> set[str]:
        return set(filter(None, self.stems[start:end]))

    @lazy
    def _sentence_ends(self) -> list[int]:
        return [*compress(count(), map(SENTENCE_ENDS.__contains__, self.words))]

    @lazy
    def sentences(self) -> list[Hit]:
        """Each sentence that has a word, without its final mark, which stands at its `end`."""
        words = self.words
        sentences = []
        for before, end in pairwise([-1, *self._sentence_ends]):
            start = before + 1
            while start < end and words[start] in MARKS:
                start += 1
            # A lone number is a list item's label.
            if end - start > 1 or (end > start and not words[start].isdigit()):
                sentences.append((start, end))
        return sentences

    def sentence_at(self, index: int) -> Hit:
        ends = self._sentence_ends
        position = bisect_left(ends, index)
        return (ends[position - 1] + 1 if position else 0), ends[position]

    def around(self, hit: Hit, reach: int) -> Hit:
        """Return the hit's sentence, cut to a number of words either side so that work stays linear."""
        start, end = self.sentence_at(hit[0])
        return max(start, hit[0] - reach), min(max(end, hit[1]), hit[1] + reach)

    def paragraph_around(self, hit: Hit) -> Hit:
        """Return the hit's paragraph or list item, cut likewise."""
        start, end = hit
        before, after = self.words[max(start - _REACH, 0) : start][::-1], self.words[end : end + _REACH]
        return (
            start - (before.index(LINE_BREAK) if LINE_BREAK in before else len(before)),
            end + (after.index(LINE_BREAK) if LINE_BREAK in after else len(after)),
        )

    def clause_start(self, index: int) -> int:
        limit = max(index - _LONGEST_CLAUSE, 0)
        while index > limit and self.words[index - 1] not in MARKS:
            index -= 1
        return index

    def clause_end(self, index: int) -> int:
        words = self.words
        limit = index + _LONGEST_CLAUSE
        while index < limit and words[index] not in MARKS:
            index += 1
        return index

    def is_question(self, index: int) -> bool:
        return self.words[self.sentence_at(index)[1]] == QUESTION

    @lazy
    def mentions(self) -> list[Hit]:
        """The ranges that are quoted or are code, from the opening mark up to the closing one."""
        return mentioned_ranges(self.words)

    def mention_at(self, index: int) -> Hit | None:
        mentions = self.mentions
        position = bisect_right(mentions, (index, len(self.words))) - 1
        return mentions[position] if position >= 0 and index < mentions[position][1] else None

    def is_quoted(self, index: int) -> bool:
        """A message that is one quotation from end to end is simply what the speaker says."""
        found = self.mention_at(index)
        if found is None:
            return False
        return not (found[0] == 0 and self.words[0] == OPEN_QUOTE and found[1] >= len(self.words) - 3)

    @lazy
    def _offsets(self) -> Offsets:
        return Offsets(self.raw, self._words_of_each_piece)

    def offsets(self, hit: Hit) -> tuple[int, int]:
        """Return the range of `raw` that a range of words was written as."""
        first, last = hit[0], hit[1] - 1
        if last < len(self.words) - 1:
            span = self._offsets.span
            return span(first) if first == last else (span(first)[0], span(last)[1])
        end = len(self.raw.rstrip())  # Nobody wrote the final mark.
        return (end if first >= last else self.offsets((first, last))[0]), end

    def quote(self, hit: Hit) -> str:
        start, end = self.offsets(hit)
        return self.raw[start:end]

    def quotes(self, hits: list[Hit]) -> list[str]:
        return [*map(self.quote, hits)] if hits else []

    def with_final_mark(self, sentence: Hit) -> Hit:
        """Extend a sentence over its full stop or question mark, if one was written."""
        start, end = sentence
        written = end < len(self.words) - 1 and self.words[end] in (STOP, QUESTION)
        return start, end + written

    def opening(self, sentences: int) -> Hit:
        """Return the first sentences as one range; all the text if it has no words."""
        first = self.sentences[:sentences]
        return self.with_final_mark((first[0][0], first[-1][1])) if first else (0, len(self.words))


def once_per_text(compute: Callable[[Text], T]) -> Callable[[Text], T]:
    """Keep a function's result on the text, so that it lives exactly as long as the text does."""

    @wraps(compute)
    def remembered(text: Text) -> T:
        results = text.results
        if compute not in results:
            results[compute] = compute(text)
        result: T = results[compute]
        return result

    return remembered
