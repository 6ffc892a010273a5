"""Places in a file, and the way back to them from decoded text."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

EXCERPT_REACH = 100
BETWEEN_MESSAGES = "\n\n"
_LINE_FEED = re.compile("\n")


@dataclass(frozen=True)
class Span:
    """A range of a raw file in code points. A BOM counts for nothing, and lines end at LF or CRLF only.

    Lines and columns start at 1, `start` and `end` at 0. Every end is exclusive.
    """

    line: int
    column: int
    end_line: int
    end_column: int
    start: int
    end: int


class Excerpt(NamedTuple):
    """The raw slice at a span, with a bounded amount of its first and last line around it."""

    before: str
    raw: str
    after: str
    cut_before: bool
    cut_after: bool


class Location(NamedTuple):
    """A span with the source that stands there, so that nothing has to reopen the file."""

    span: Span
    excerpt: Excerpt
    within: str = ""
    """The place as people know it, where a line of the file says little: `cell 3, line 2` in a notebook."""


class SourceMap(Protocol):
    """Maps a range of decoded text to the file. Called only for findings, so it may be lazy."""

    def locate(self, start: int, end: int) -> Location: ...


class Document:
    """Raw text: a whole file, or a stretch of one. It is also the source map of verbatim text."""

    __slots__ = ("_line_starts", "first_column", "first_line", "first_offset", "text")

    def __init__(self, text: str, first_line: int = 1, first_offset: int = 0, first_column: int = 1) -> None:
        self.text = text
        self.first_line = first_line
        self.first_offset = first_offset
        self.first_column = first_column
        self._line_starts: list[int] | None = None

    def continued(self, start: int, text: str) -> Document:
        """The stretch of the same file that begins at an offset into this one."""
        breaks = self.text.count("\n", 0, start)
        column = start - self.text.rfind("\n", 0, start) if breaks else self.first_column + start
        return Document(text, self.first_line + breaks, self.first_offset + start, column)

    def position(self, offset: int) -> tuple[int, int]:
        """Return the line and column of an offset into `text`."""
        if self._line_starts is None:
            self._line_starts = [
                1 - self.first_column,
                *(found.end() for found in _LINE_FEED.finditer(self.text)),
            ]
        index = bisect_right(self._line_starts, offset) - 1
        return self.first_line + index, offset - self._line_starts[index] + 1

    def locate(self, start: int, end: int) -> Location:
        text, offset = self.text, self.first_offset
        line, column = self.position(start)
        span = Span(line, column, *self.position(end), offset + start, offset + end)
        before = text[start - min(column - 1, EXCERPT_REACH, start) : start]
        after = text[end : end + EXCERPT_REACH + 2].partition("\n")[0].removesuffix("\r")
        cut_before, cut_after = column - 1 > len(before), len(after) > EXCERPT_REACH
        return Location(span, Excerpt(before, text[start:end], after[:EXCERPT_REACH], cut_before, cut_after))


class Passage(NamedTuple):
    """One decoded string from a file: a message, a cell or a literal."""

    text: str
    source: SourceMap

    @classmethod
    def of(cls, text: str) -> Passage:
        """Wrap a string that came from no file; its spans count from its own start."""
        return cls(text, Document(text))


def turn_text(passages: Iterable[Passage]) -> str:
    """One speaker's messages in a row, as one text."""
    return BETWEEN_MESSAGES.join([passage.text for passage in passages])
