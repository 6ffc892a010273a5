"""Decode JSON, and find a value's place in the text only when asked."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from synthlint.model.source import Location, Passage, SourceMap
from synthlint.readers import limits
from synthlint.readers.limits import Unreadable
from synthlint.readers.maps import Path, Shifted, unique_key

_SPACE = re.compile(r"[ \t\r\n]*")
# From where a container opens or a member ends, up to the next member's value.
_NEXT_KEY = re.compile(r'\s*[{,]\s*"([^"\\]*(?:\\.[^"\\]*)*)"\s*:\s*')
_NEXT_ITEM = re.compile(r"\s*[\[,]\s*+(?!\])")
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")


def _integer(digits: str) -> int | float:
    # `int` refuses thousands of digits, which are still valid JSON.
    return int(digits) if len(digits) < 100 else float(digits)


def _with_repeats(members: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(members)
    if len(record) < len(members):
        record = {}
        for key, value in members:
            record[unique_key(record, key)] = value
    return record


_DECODER = json.JSONDecoder(parse_int=_integer)
_REPEAT_DECODER = json.JSONDecoder(parse_int=_integer, object_pairs_hook=_with_repeats)
_scan_value: Callable[[str, int], tuple[Any, int]] = _DECODER.scan_once  # type: ignore[attr-defined]


def skip_space(text: str, offset: int) -> int:
    found = _SPACE.match(text, offset)
    return found.end() if found else offset


def parse_at(text: str, offset: int, keep_repeats: bool = True) -> tuple[Any, int]:
    """Decode the value that starts at `offset`, and say where it ends.

    With `keep_repeats`, a key that is written twice, as in a file edited by hand, keeps both its values.
    """
    try:
        return (_REPEAT_DECODER if keep_repeats else _DECODER).raw_decode(text, offset)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Unreadable(f"invalid JSON: {cause[0].lower()}{cause[1:]}", error.pos) from None
    except RecursionError:
        raise limits.too_deep(offset) from None


def parse(text: str, keep_repeats: bool = True) -> Any:
    value, end = parse_at(text, skip_space(text, 0), keep_repeats)
    end = skip_space(text, end)
    if end < len(text):
        raise Unreadable("invalid JSON: text after the end of the value", end)
    return value


# Where a member begins (at its key, if it has one), and where its value begins and ends.
_Extent = tuple[int, int, int]


class JsonText:
    """The origin of the valid JSON value at `start` in `text`. Each container is scanned at most once."""

    __slots__ = ("_keep_repeats", "_members", "line", "parent", "start", "text")

    def __init__(
        self, text: str, parent: SourceMap, start: int = 0, line: int = 0, keep_repeats: bool = True
    ) -> None:
        self._keep_repeats = keep_repeats
        self.text = text
        self.parent = parent
        self.start = start if text.startswith("{", start) else skip_space(text, start)
        self.line = line
        self._members: dict[int, dict[str | int, _Extent]] = {}

    def passage(self, text: str, path: Path) -> Passage:
        return Passage(text, JsonString(self, path))

    def place(self, value: object, path: Path) -> Location:
        """A string's place is inside its quotes; any other member's includes its key."""
        member, start, end = self._extent(path)
        if self.text[start] == '"':
            return self.parent.locate(start + 1, end - 1)
        return self.parent.locate(member, end)

    def string_map(self, path: Path) -> SourceMap:
        _, start, end = self._extent(path)
        start, end = start + 1, end - 1
        if self.text.find("\\", start, end) < 0:
            return Shifted(self.parent, start)
        return _Escaped(self.parent, self.text, start, end)

    def _extent(self, path: Path) -> _Extent:
        extent = (self.start, self.start, self.start if path else parse_at(self.text, self.start)[1])
        for key in path:
            start = extent[1]
            if start not in self._members:
                self._members[start] = _members(self.text, start, self._keep_repeats)
            extent = self._members[start][key]
        return extent


def _members(text: str, offset: int, keep_repeats: bool) -> dict[str | int, _Extent]:
    """Find the members of the valid object or array that opens at `offset`."""
    members: dict[str | int, _Extent] = {}
    is_object = text[offset] == "{"
    next_member = (_NEXT_KEY if is_object else _NEXT_ITEM).match
    while found := next_member(text, offset):
        start = found.end()
        try:
            offset = _scan_value(text, start)[1]
        except RecursionError:
            raise limits.too_deep(start) from None
        if is_object:
            key, quote = found[1], found.start(1) - 1
            key = _scan_value(text, quote)[0] if "\\" in key else key
            members[unique_key(members, key) if keep_repeats else key] = quote, start, offset
        else:
            members[len(members)] = start, start, offset
    return members


class _Escaped:
    """The source map of a JSON string with escapes, each of which is one character when decoded."""

    __slots__ = ("_escapes", "_length", "_parent", "_shifts")

    def __init__(self, parent: SourceMap, text: str, start: int, end: int) -> None:
        self._parent = parent
        # The decoded offset of each escape, and how far the raw text is ahead before and after each.
        self._escapes: list[int] = []
        self._shifts = [shift := start]
        for escape in _ESCAPE.finditer(text, start, end):
            first, last = escape.span()
            self._escapes.append(first - shift)
            shift += last - first - 1
            self._shifts.append(shift)
        self._length = end - shift

    def locate(self, start: int, end: int) -> Location:
        return self._parent.locate(self._raw(start), self._raw(end if end > start else start))

    def _raw(self, offset: int) -> int:
        if offset > self._length:
            offset = self._length
        return offset + self._shifts[bisect_left(self._escapes, offset)]


class JsonString:
    """The source map of the string at `path`."""

    __slots__ = ("_map", "_origin", "_path")

    def __init__(self, origin: JsonText | JsonLine, path: Path) -> None:
        self._origin = origin
        self._path = path
        self._map: SourceMap | None = None

    def locate(self, start: int, end: int) -> Location:
        if self._map is None:
            self._map = self._origin.string_map(self._path)
        return self._map.locate(start, end)


class JsonLine:
    """The origin of a JSONL record. It is made for every line, so it does nothing until asked."""

    __slots__ = ("_open", "_text", "line")

    def __init__(self, open_line: Callable[[int], JsonText], line: int) -> None:
        self._open = open_line
        self._text: JsonText | None = None
        self.line = line

    def _opened(self) -> JsonText:
        if self._text is None:
            self._text = self._open(self.line)
        return self._text

    def passage(self, text: str, path: Path) -> Passage:
        return Passage(text, JsonString(self, path))

    def place(self, value: object, path: Path) -> Location:
        return self._opened().place(value, path)

    def string_map(self, path: Path) -> SourceMap:
        return self._opened().string_map(path)
