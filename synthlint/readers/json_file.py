"""A JSON file of any size: one value, or several in a row. Long arrays are read an element at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from synthlint.model.items import Problem
from synthlint.model.source import Location, Passage
from synthlint.readers import limits
from synthlint.readers.blocks import problem_of
from synthlint.readers.encoding import Chunks
from synthlint.readers.json_text import JsonText, parse_at, skip_space
from synthlint.readers.limits import TooLarge, Unreadable
from synthlint.readers.maps import LongList, Origin, OwnStart, Path, PlacedOrigin, unique_key
from synthlint.readers.window import MARGIN, Window

DECODED_AT_ONCE = limits.MEGABYTE
HELD_ELEMENTS = 1000
_HELD_BYTES = 8 * limits.MEGABYTE
_USUAL_ELEMENT = 64 << 10
_IN_STRING = re.compile(r'(?:[^"\\]++|\\.)*+', re.DOTALL)
_FLAT = rf'[^"\[\]{{}}]++|"{_IN_STRING.pattern}"'
_IN_CONTAINER = re.compile(rf"(?:{_FLAT}|[\[{{](?:{_FLAT})*+[\]}}])*+", re.DOTALL)

Value = tuple[Any, Origin]


class Scanner:
    """Steps through the tokens between values, and leaves the values to the JSON decoder."""

    def __init__(self, chunks: Chunks) -> None:
        self.window = Window(chunks())
        self._scout = Window(chunks())
        """Goes ahead to measure a long value, which would take many times its length to decode."""

    def peek(self) -> str:
        """Move to the next character that is no white space, and return it."""
        window = self.window
        while True:
            text = window.fill(1)
            window.index = skip_space(text, window.index)
            if window.index < len(text) or window.has_all:
                return text[window.index : window.index + 1]

    def has_more(self) -> bool:
        # Ctrl-Z is the end-of-file mark that some Windows tools append.
        return self.peek() not in ("", "\x1a")

    def accept(self, mark: str) -> bool:
        is_there = self.peek() == mark
        self.window.index += is_there
        return is_there

    def expect(self, mark: str) -> None:
        if not self.accept(mark):
            raise self.fault(f"invalid JSON: expecting '{mark}' delimiter", self.window.index)

    def fault(self, cause: str, index: int) -> Unreadable:
        return Unreadable(cause, index, self.window.document)

    def whole(self, reach: int, limit: int) -> Value | None:
        """Decode the next value, or return None if it is longer than `limit`."""
        window = self.window
        self.peek()
        while True:
            text = window.fill(reach)
            start = window.index
            try:
                value, end = parse_at(text, start)
                if window.has_all or end + MARGIN <= len(text):
                    break
            except Unreadable as error:
                is_cut = "unterminated" in error.cause or error.offset + MARGIN > len(text)
                if window.has_all or not is_cut:
                    raise self.fault(error.cause, error.offset) from None
            if len(text) - start >= limit:
                return None
            reach = len(text) - start + 1
        window.index = end
        line = 0 if text.find("\n", start, end) >= 0 else window.document.position(start)[0]
        return value, JsonText(text, window.document, start, line)

    def record(self) -> Value:
        """Decode the next value. One that is past the limit raises `TooLarge`, and is left behind."""
        if value := self.whole(_USUAL_ELEMENT, limits.RECORD_BYTES // 16):
            return value
        window = self.window
        self._scout.move_to(window.offset)
        _pass_value(self._scout)
        length = self._scout.offset - window.offset
        if length <= limits.RECORD_BYTES and (value := self.whole(length + MARGIN, length + MARGIN)):
            return value
        document, index = window.nearby()
        window.move_to(self._scout.offset)
        raise TooLarge("the record", index, document)

    def record_or_problem(self) -> Value:
        try:
            return self.record()
        except TooLarge as error:
            return problem_of(error), OwnStart()

    def members(self, opener: str, closer: str) -> Iterator[str]:
        """Stop at each member of a container for the caller to read it, and give the key if it has one."""
        self.expect(opener)
        if self.accept(closer):
            return
        while True:
            key = ""
            if opener == "{":
                if self.peek() != '"':
                    cause = "invalid JSON: expecting property name enclosed in double quotes"
                    raise self.fault(cause, self.window.index)
                key = self.record()[0]
                self.expect(":")
            yield key
            if self.accept(closer):
                return
            self.expect(",")

    def elements(self) -> Iterator[Value]:
        """An element that is past the limit is a `Problem`."""
        return (self.record_or_problem() for _ in self.members("[", "]"))

    def opens_records(self) -> bool:
        """Whether an array of anything but strings comes next. Strings may be the lines of one text."""
        if self.peek() != "[":
            return False
        text = self.window.fill(_USUAL_ELEMENT)
        return not text.startswith('"', skip_space(text, self.window.index + 1))


def _pass_value(window: Window) -> None:
    """Move past the string or container that begins here, by its quotation marks and brackets alone."""
    mark, depth = window.fill(1)[window.index], 0
    window.index += 1
    while mark:
        if mark == '"':
            window.skip(_IN_STRING)
        else:
            depth += 1 if mark in "[{" else -1
        mark = window.skip(_IN_CONTAINER) if depth > 0 else ""


def json_records(chunks: Chunks) -> Iterator[Value]:
    """Each top-level value or, of an array of records, each element."""
    scanner = Scanner(chunks)
    while scanner.has_more():
        if scanner.opens_records():
            yield from scanner.elements()
        else:
            outline = _Outline(scanner, chunks)
            if value := outline.value(0):
                yield value
            yield from outline.left_out
            if outline.fault:
                raise outline.fault


class _Outline:
    """Builds a value in which long arrays stay in the file. What precedes a fault is kept."""

    def __init__(self, scanner: Scanner, chunks: Chunks) -> None:
        self._scanner = scanner
        self._chunks = chunks
        self._room = limits.JSON_OUTLINE_BYTES
        self._idle: Scanner | None = None
        """One that has read an array, and can go on to a later one."""
        self.fault: Unreadable | None = None
        self.left_out: list[Value] = []
        """The problem of each value that is past the limit."""

    def value(self, depth: int) -> Value | None:
        scanner = self._scanner
        opener, start = scanner.peek(), scanner.window.offset
        try:
            if depth > limits.NESTING:
                raise scanner.fault(limits.too_deep().cause, scanner.window.index)
            value = self._small() if opener in ("[", "{") else scanner.record_or_problem()
            if value is None:
                return self._array() if opener == "[" else self._object(depth)
            if type(value[0]) is Problem:
                self.left_out.append(value)
                return None
            self._room -= scanner.window.offset - start
            if self._room < 0:
                cause = limits.too_large("the JSON outside long arrays", limits.JSON_OUTLINE_BYTES)
                raise scanner.fault(cause, scanner.window.index)
            return value
        except Unreadable as error:
            self.fault = error
            return None

    def _small(self) -> Value | None:
        """Once an outline has grown, even short arrays stay in the file."""
        if self._scanner.peek() == "[" and not self._has_room(0):
            return None
        try:
            return self._scanner.whole(DECODED_AT_ONCE, DECODED_AT_ONCE)
        except Unreadable as error:
            if error.cause == limits.too_deep().cause:
                raise
            return None

    def _here(self) -> Origin:
        return PlacedOrigin(*self._scanner.window.nearby())

    def _object(self, depth: int) -> Value:
        record: dict[str, Any] = {}
        origin = _Members(self._here())
        try:
            for name in self._scanner.members("{", "}"):
                if member := self.value(depth + 1):
                    key = unique_key(record, name)
                    record[key], origin.members[key] = member
                if self.fault:
                    break
        except Unreadable as error:
            self.fault = error
        return record, origin

    def _array(self) -> Value:
        """A few large elements, such as messages with pictures, are held. More stay in the file."""
        window = self._scanner.window
        start, origin = window.offset, _Members(self._here())
        held, count = [], 0
        try:
            for count, (value, inner) in enumerate(_within_limit(self._scanner, self.left_out), 1):
                if count == 1 or (count <= HELD_ELEMENTS and self._has_room(window.offset - start)):
                    held.append(value)
                    origin.members[count - 1] = inner
        except Unreadable as error:
            self.fault = error
        if len(held) == count and self._has_room(window.offset - start):
            self._room -= window.offset - start
            return held, origin
        origin.members.clear()
        return LongList(held[0], partial(self._elements, start, count)) if held else [], origin

    def _has_room(self, length: int) -> bool:
        return limits.JSON_OUTLINE_BYTES - self._room + length <= _HELD_BYTES

    def _elements(self, start: int, count: int, depth: int) -> Iterator[Value]:
        scanner, self._idle = self._idle, None
        if scanner is None or scanner.window.offset > start:
            scanner = Scanner(self._chunks)
        scanner.window.move_to(start)
        for value, origin in islice(_within_limit(scanner, []), count):
            yield value, _Below(origin, depth)
        self._idle = scanner


def _within_limit(scanner: Scanner, left_out: list[Value]) -> Iterator[Value]:
    for element in scanner.elements():
        if type(element[0]) is Problem:
            left_out.append(element)
        else:
            yield element


class _Members:
    """The origin of a container whose members were decoded one by one."""

    line = 0

    def __init__(self, own: Origin) -> None:
        self._own = own
        self.members: dict[str | int, Origin] = {}

    def passage(self, text: str, path: Path) -> Passage:
        return self.members[path[0]].passage(text, path[1:])

    def place(self, value: object, path: Path) -> Location:
        member = self.members.get(path[0]) if path else None
        return member.place(value, path[1:]) if member else self._own.place(None, ())


class _Below:
    """The origin of an element, for paths that begin at the top of the file."""

    __slots__ = ("_depth", "_origin", "line")

    def __init__(self, origin: Origin, depth: int) -> None:
        self._origin = origin
        self._depth = depth
        self.line = origin.line

    def passage(self, text: str, path: Path) -> Passage:
        return self._origin.passage(text, path[self._depth :])

    def place(self, value: object, path: Path) -> Location:
        return self._origin.place(value, path[self._depth :])
