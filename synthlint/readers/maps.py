"""Source maps that stack: each turns a range of its own text into a range of its parent's."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol

from synthlint.model.items import Scalar
from synthlint.model.source import Document, Location, Passage, SourceMap

Path = tuple[str | int, ...]
Range = tuple[int, int]

_DEEPEST_FIELD = 3


class Shifted:
    """Text that stands verbatim in its parent."""

    __slots__ = ("offset", "parent")

    def __init__(self, parent: SourceMap, offset: int) -> None:
        self.parent = parent
        self.offset = offset

    def locate(self, start: int, end: int) -> Location:
        return self.parent.locate(self.offset + start, self.offset + end)


def slice_of(passage: Passage, start: int, end: int) -> Passage:
    """A range of a passage, without the white space around it."""
    text = passage.text[start:end]
    stripped = text.lstrip()
    return Passage(stripped.rstrip(), Shifted(passage.source, start + len(text) - len(stripped)))


class Pieces:
    """Text put together from ranges of its parent. A piece of another length than its range is an escape."""

    __slots__ = ("_ends", "_later", "_ranges", "origin", "parent")

    def __init__(self, parent: SourceMap, origin: int, later: Iterable[tuple[int, int, int]] = ()) -> None:
        """The pieces of `later` are added only as far as somebody asks."""
        self.parent = parent
        self.origin = origin
        self._later = iter(later)
        self._ends = [0]
        self._ranges: list[tuple[int, int]] = []

    def add(self, length: int, raw_start: int, raw_end: int) -> None:
        """Say that the next `length` characters came from this range."""
        if length:
            self._ends.append(self._ends[-1] + length)
            self._ranges.append((raw_start, raw_end))

    def _raw_range(self, offset: int) -> tuple[int, int]:
        while offset >= self._ends[-1] and (piece := next(self._later, None)):
            self.add(*piece)
        index = bisect_right(self._ends, offset) - 1
        if index >= len(self._ranges):
            last = self._ranges[-1][1] if self._ranges else self.origin
            return last, last
        start, end = self._ranges[index]
        if end - start != self._ends[index + 1] - self._ends[index]:
            return start, end
        start += offset - self._ends[index]
        return start, start + 1

    def locate(self, start: int, end: int) -> Location:
        raw_start = self._raw_range(start)[0]
        return self.parent.locate(raw_start, self._raw_range(end - 1)[1] if end > start else raw_start)


def rewritten(passage: Passage, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> Passage:
    """Like `pattern.sub`, keeping the way back to the file."""
    text, offset = passage.text, 0
    texts: list[str] = []
    pieces = Pieces(passage.source, 0)
    for found in pattern.finditer(text):
        replacement = replace(found)
        pieces.add(found.start() - offset, offset, found.start())
        pieces.add(len(replacement), *found.span())
        texts += (text[offset : found.start()], replacement)
        offset = found.end()
    pieces.add(len(text) - offset, offset, len(text))
    return Passage("".join((*texts, text[offset:])), pieces)


class Deferred:
    """A map that is built when it is first asked, since most text has no finding."""

    __slots__ = ("_build", "_map")

    def __init__(self, build: Callable[[], SourceMap]) -> None:
        self._build = build
        self._map: SourceMap | None = None

    def locate(self, start: int, end: int) -> Location:
        if self._map is None:
            self._map = self._build()
        return self._map.locate(start, end)


class Origin(Protocol):
    """Where a tree of plain values came from: all that the shapes know of a syntax."""

    @property
    def line(self) -> int:
        """The line on which the whole tree stands, or 0 if it has several."""

    def passage(self, text: str, path: Path) -> Passage: ...

    def place(self, value: object, path: Path) -> Location: ...


class OwnStart:
    """The origin of values that came from no file. Each string's places count from its own start."""

    line = 1

    def passage(self, text: str, path: Path) -> Passage:
        return Passage.of(text)

    def place(self, value: object, path: Path) -> Location:
        return Document("").locate(0, 0)


class LongList(list[Any]):
    """A list that stays in its file. It holds its first element alone, and `elements` reads them all."""

    def __init__(self, first: object, elements: Callable[[int], Iterator[tuple[Any, Origin]]]) -> None:
        super().__init__([first])
        self.elements = elements
        """Yields each with its own origin, given the length of the path that leads to an element."""

    def __iter__(self) -> Iterator[Any]:
        return (value for value, _ in self.elements(0))


def scalar_fields(record: dict[str, Any], prefix: str = "") -> dict[str, Scalar]:
    """The numbers, flags and strings of a record. Those of the records inside it have dotted names."""
    fields: dict[str, Scalar] = {}
    for key, value in record.items():
        if isinstance(value, Scalar):
            fields[prefix + key] = str(value) if isinstance(value, str) else value
        elif isinstance(value, dict) and prefix.count(".") + 1 < _DEEPEST_FIELD:
            fields |= scalar_fields(value, f"{prefix}{key}.")
    return fields


def unique_key(record: dict[Any, Any], key: str) -> str:
    """A repeated key would hide its first value, so it gets a name of its own that reads the same."""
    return f"{key}\0{len(record)}" if key in record else key


def written_key(key: str) -> str:
    """Undo `unique_key`."""
    return key.partition("\0")[0]


class Placed(str):
    """A string that knows its own place, for syntaxes whose parser gives positions."""

    __slots__ = ("source",)
    source: SourceMap


def placed(text: str, source: SourceMap) -> Placed:
    result = Placed(text)
    result.source = source
    return result


class PlacedOrigin:
    """The origin of a tree whose strings are all `Placed`."""

    __slots__ = ("line", "parent", "start")

    def __init__(self, parent: SourceMap, start: int = 0, line: int = 0) -> None:
        self.parent = parent
        self.start = start
        self.line = line

    def passage(self, text: str, path: Path) -> Passage:
        assert isinstance(text, Placed)
        return Passage(str(text), text.source)

    def place(self, value: object, path: Path) -> Location:
        """The place of the first string in `value`, or failing that of the tree."""
        pending = [value]
        while pending:
            value = pending.pop()
            if isinstance(value, Placed):
                return value.source.locate(0, len(value))
            if isinstance(value, dict | list):
                pending.extend(reversed(value.values() if isinstance(value, dict) else value))
        return self.parent.locate(self.start, self.start)
