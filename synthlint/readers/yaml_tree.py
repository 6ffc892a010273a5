"""YAML, built from the parser's events so that no tag is obeyed and no alias is copied."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

from synthlint.model.items import Comment
from synthlint.model.source import Document, Passage
from synthlint.readers import limits
from synthlint.readers.comments import MARKER, Extents
from synthlint.readers.limits import Unreadable
from synthlint.readers.maps import Pieces, Shifted, placed, unique_key

_CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
# The parsers end an anchor's name at the first other character, even where no space follows.
_PROPERTIES = re.compile(r"(?:(?:&[\w-]+|!\S*)\s*(?:#.*\s+)*)*", re.ASCII)
_LINE_END = re.compile("[\r\n\x85\u2028\u2029]|$")
_BLANKS = " \t\r\n\x85\u2028\u2029"
_BLANK_RUN = re.compile(f"[{_BLANKS}]*")
_WORDS = {
    '"': re.compile(rf"\\(?:x..|u....|U........|.)|[^{_BLANKS}\\]+", re.DOTALL),
    "'": re.compile(rf"''|[^{_BLANKS}']+"),
}
_PLAIN_WORDS = re.compile(f"[^{_BLANKS}]+")
_COMMENT = re.compile(r"(?<![^ \t\r\n])#[^\r\n]*")
# An alias of a long string costs as much to lint as many short values.
_CHARACTERS_A_VALUE = 100


def parse_yaml(document: Document) -> Tree:
    text = document.text
    # libyaml is ten times faster, but refuses the escaped surrogate pairs that JSON tools write.
    is_fast = hasattr(yaml, "CSafeLoader") and not re.search(r"\\u[dD][89abAB]", text)
    tree = Tree(document)
    # Both parsers refuse control characters, which pasted text has; a stand-in keeps every offset.
    readable = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]", "\ufffd", text)
    try:
        tree.build(yaml.parse(readable, yaml.CSafeLoader if is_fast else yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        offset = mark.index if mark else 0
        if "nesting depth" in str(error.problem):
            raise limits.too_deep(offset) from None
        raise Unreadable(f"invalid YAML: {error.problem}", offset) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise Unreadable(f"invalid YAML: {str(error).partition(chr(10))[0]}") from None
    return tree


class Tree:
    def __init__(self, document: Document) -> None:
        self.documents: list[tuple[int, Any]] = []
        self._document = document
        self._extents = Extents(Passage(document.text, document)) if MARKER in document.text else None
        self._scalars: list[tuple[int, int]] = []
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0
        self._expanded = 0
        self._end = 0

    def build(self, events: Iterator[Any]) -> None:
        for event in events:
            start = event.start_mark.index
            if isinstance(event, yaml.NodeEvent):
                self.documents.append((start, self._node(event, events, 0)))

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Any:
        if depth > limits.NESTING:
            raise limits.too_deep(event.start_mark.index)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        size_before = self._size
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        else:
            value = self._collection(event, events, depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size_before
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise Unreadable(
                f"invalid YAML: no finished anchor named {event.anchor!r}", event.start_mark.index
            )
        value, size = self._anchors[event.anchor]
        self._size += size
        self._expanded += size
        self._end = event.end_mark.index
        if self._expanded > limits.ALIAS_EXPANSION:
            cause = f"YAML aliases expand past the limit of {limits.ALIAS_EXPANSION:,} values"
            raise Unreadable(cause, event.start_mark.index)
        return value

    def _collection(self, opening: Any, events: Iterator[Any], depth: int) -> Any:
        is_mapping = isinstance(opening, yaml.MappingStartEvent)
        items: list[Any] = []
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            start = event.start_mark.index
            value = self._node(event, events, depth + 1)
            items.append((value, self._node(next(events), events, depth + 1)) if is_mapping else value)
            if self._extents:
                self._extents.add(start, self._end, closes=False)
        if opening.flow_style and self._extents and event.end_mark:
            self._end = event.end_mark.index
            self._extents.add(opening.start_mark.index, self._end, closes=True)
        return _mapping(items) if is_mapping else items

    def _scalar(self, event: Any) -> Any:
        text, value, style = self._document.text, event.value, event.style
        start, end = event.start_mark.index, event.end_mark.index
        if event.anchor or event.tag:
            start = _end_of(_PROPERTIES, text, start, end)
        if style in ("|", ">"):
            header = _LINE_END.search(text, start, end)
            start = header.start() if header else end
        elif style:
            start, end = start + 1, end - 1
        if self._extents and start < end:
            self._scalars.append((start, end))
            self._end = start + len(text[start:end].rstrip())
            self._extents.add(event.start_mark.index, self._end, closes=True)
        if not style and len(value) <= 5 and value.lower() in _CONSTANTS:
            return _CONSTANTS[value.lower()]
        self._size += len(value) // _CHARACTERS_A_VALUE
        if end - start == len(value) and style not in ("|", ">"):
            return placed(value, Shifted(self._document, start))
        return placed(value, Pieces(self._document, start, _aligned(text, value, start, end, style)))

    def comments(self) -> Iterator[Comment]:
        """Comments are what follows a `#` between the scalars."""
        if self._extents is None:
            return
        text, offset = self._document.text, 0
        for start, end in (*self._scalars, (len(text), len(text))):
            for found in _COMMENT.finditer(text, offset, start):
                if MARKER in found[0]:
                    yield self._extents.comment(found.span(), (found.start() + 1, found.end()))
            offset = end


def _mapping(members: list[tuple[Any, Any]]) -> dict[str, Any]:
    """A key that is written out overrides a merged one, but not another that is written out."""
    written = {str(key) for key, _ in members if not isinstance(key, dict | list)}
    mapping: dict[str, Any] = {}
    for key, value in members:
        if key == "<<":
            for merged in value if isinstance(value, list) else [value]:
                for name, inner in merged.items() if isinstance(merged, dict) else ():
                    if name not in written:
                        mapping.setdefault(name, inner)
        elif not isinstance(key, dict | list):
            mapping[unique_key(mapping, str(key))] = value
    return mapping


def _end_of(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = pattern.match(text, start, end)
    return found.end() if found else start


def _aligned(text: str, value: str, start: int, end: int, style: str) -> Iterator[tuple[int, int, int]]:
    """Folding and indentation change only white space, so the raw text has the value's words, in order."""
    position, raw_position = 0, start
    for word in _WORDS.get(style, _PLAIN_WORDS).finditer(text, start, end):
        raw = word[0]
        is_escape = (style == '"' and raw[0] == "\\") or (style == "'" and raw == "''")
        if is_escape and _is_blank_escape(raw):
            continue
        gap = _end_of(_BLANK_RUN, value, position, len(value)) - position
        length = 1 if is_escape else len(raw)
        yield gap, raw_position, word.start()
        yield length, *word.span()
        position, raw_position = position + gap + length, word.end()
    yield max(0, len(value) - position), raw_position, end


def _is_blank_escape(raw: str) -> bool:
    return chr(int(raw[2:], 16)) in _BLANKS if len(raw) > 2 else raw[1] in f"nrtNLP{_BLANKS}"
