"""Records of no known shape. One that holds prose, among records that hold replies, may hide a reply."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from synthlint.model.items import Exchange, MissingReply, Problem, Skipped
from synthlint.model.settings import FieldMapping
from synthlint.readers.faults import NO_SHAPE, STRAY, UNKNOWN_SPEAKERS
from synthlint.readers.shapes.labels import is_about_the_file, is_hidden
from synthlint.readers.shapes.layout import layout_of, name_keys
from synthlint.readers.shapes.node import Found, Linked, Message, Node, Question, Traced
from synthlint.readers.shapes.prompt_signs import is_speech
from synthlint.readers.shapes.vocabulary import Kind, normal, word_set

_DEEPEST_NAME = 3
_DEEPEST_PROSE = 6
_MOST_SEARCHED = 50
# Records wait for the first reply of their file. These bound the memory that they take, in characters.
_ROOM = 8 << 20
_OVERHEAD = 200
_ADVICE = 'Name its fields in synthlint.toml: [[mappings]] with user = "FIELD" and assistant = "FIELD"'
_ROLE_ADVICE = (
    'Name them in synthlint.toml: [[mappings]] with user-roles = "NAME" and assistant-roles = "NAME"'
)
_DESCRIPTIVE = word_set("""description desc note notes comment comments summary title subject name label
    license licence citation copyright source about info purpose readme disclaimer warning reason meta
    metadata header config settings error errors exception traceback outcome rationale explanation criteria
    category topic""")
_UNSEEN = re.compile("reason|think|thought|tool|function|action|argument")
_RUN_OF_WORDS = re.compile(r"\b(?:[^\W\d_]{1,30}[,'’]? ){4}[^\W\d_]|[\u3040-\u9fff]{8}")


class Strays:
    """Takes what was found in each record of one file or list. The order of the records changes nothing."""

    def __init__(self, noun: str = "keys", is_nested: bool = False, has_replies: bool = False) -> None:
        self._noun = noun
        self._is_nested = is_nested
        """A list inside a record lists no skips, and its single turns may stand among any notes."""
        self._has_replies = has_replies
        self._held: list[tuple[Node | None, MissingReply | None]] = []
        """Each record, unless something else was read in it, and its absent reply if it is a question."""
        self._strangers: list[Problem] = []
        """Chats that wait, in which no speaker is known to be the assistant."""
        self._room = _ROOM
        self._not_held = 0
        self._first_not_held: Node | None = None

    def sort(self, node: Node, found: Found) -> Found:
        if not found or (len(found) == 1 and type(found[0]) is Question):
            return self._pass_over(node, found)
        if type(found[0]) is Skipped and (problem := self._among_strangers(node, found)):
            if self._has_replies:
                return [problem, *found[1:]]
            if self._has_room_for(node):
                self._strangers.append(problem)
            else:
                self._count(node)
        if self._has_replies:
            return found
        if any(map(self._is_reply, found)):
            self._has_replies = True
            return [*self._released(), *found]
        *others, last = found
        # Questions lack their replies only where other records have them. Else they are a list of inputs.
        if isinstance(last, MissingReply) and last.cause == "absent" and self._has_room_for(node):
            self._held.append((node if len(others) == 1 else None, last))
            return others
        return found

    def rest(self) -> Iterator[Skipped]:
        """Those that still wait, when the file turns out to have no reply."""
        return (self._skip(node) for node, _ in self._held if node)

    def _released(self) -> Iterator[Problem | MissingReply]:
        held, self._held = self._held, []
        for node, absent in held:
            if event := absent or (node and self._problem(node)):
                yield event
        yield from self._strangers
        if self._first_not_held:
            cause = f"{STRAY}, in {self._not_held:,} records from this one on. {_ADVICE}"
            yield Problem(self._first_not_held.locate(0, 0), cause)

    def _among_strangers(self, node: Node, found: Found) -> Problem | None:
        reason = found[0].reason if isinstance(found[0], Skipped) else ""
        is_unread = reason.startswith(UNKNOWN_SPEAKERS) and not any(map(self._is_reply, found))
        if is_unread and node.context.setting == "data" and _is_prose(node.value):
            return _strangers_problem(node, reason)
        return None

    def _count(self, node: Node) -> None:
        self._first_not_held = self._first_not_held or node
        self._not_held += 1

    def _has_room_for(self, node: Node) -> bool:
        if self._room <= 0:
            return False
        self._room -= len(repr(node.value)) + _OVERHEAD
        return True

    def _is_reply(self, event: object) -> bool:
        if isinstance(event, Message):
            return event.role == "assistant" and not self._is_nested
        if isinstance(event, Linked | Traced):
            return any(map(self._is_reply, event.found))
        return isinstance(event, Exchange)

    def _pass_over(self, node: Node, found: Found) -> Found:
        if node.context.setting == "data" and _may_hide_a_reply(node.value, is_asked=bool(found)):
            if self._has_replies:
                return [self._problem(node)]
            if self._has_room_for(node):
                self._held.append((node, None))
                return found
            self._count(node)
        return found if self._is_nested else [self._skip(node)]

    def _skip(self, node: Node) -> Skipped:
        return node.skip(NO_SHAPE + self._fields(node))

    def _problem(self, node: Node) -> Problem:
        return Problem(node.locate(0, 0), f"{STRAY}{self._fields(node)}. {_ADVICE}")

    def _fields(self, node: Node) -> str:
        """Name the fields as a mapping would have to."""
        record = node.value[0] if isinstance(node.value, list) and node.value else node.value
        is_named = isinstance(record, dict) and record
        names = f" ({self._noun}: {name_keys(_field_names(record))})" if is_named else ""
        return names + _unmatched(node.context.mappings)


def unread_turn(node: Node) -> Found:
    """An assistant's turn in a chat, whose sentences are under no key that is known to hold them."""
    turn = node.value
    if not isinstance(turn, dict) or node.context.setting != "data" or node.is_row:
        return []
    layout = layout_of(tuple(turn))
    speaker = turn[layout.speaker] if layout.speaker else None
    is_reply = isinstance(speaker, str) and node.context.role(speaker) == "assistant"
    keys = [key for key in layout.others if not _UNSEEN.search(normal(key))]
    if is_reply and not is_hidden(turn, layout) and holds_prose(turn, keys):
        return [Problem(node.locate(0, 0), f"{STRAY} (keys: {name_keys(turn)}). {_ADVICE}")]
    return []


def third_speaker(turns: Iterable[Message], reason: str) -> Problem | None:
    """Beside a user and an assistant, whoever else says sentences may be a second assistant."""
    for turn in turns:
        if turn.node.context.setting == "data" and any(_is_prose(text) for text, _ in turn.passages):
            return _strangers_problem(turn.node, reason)
    return None


def _strangers_problem(node: Node, reason: str) -> Problem:
    return Problem(node.locate(0, 0), f"{STRAY} ({reason}). {_ROLE_ADVICE}")


def _may_hide_a_reply(value: Any, is_asked: bool) -> bool:
    if not isinstance(value, dict):
        return _is_prose(value)
    layout = layout_of(tuple(value))
    if layout.trace or is_about_the_file(value, layout):
        return False
    if layout.replies and all(value[key] == "" for key in layout.replies):
        # A row of a table, whose reply was left blank.
        return False
    keys = [*layout.others, *layout.replies, *layout.chats, *layout.requests]
    # `text` alone is a document, and was searched for a transcript.
    return holds_prose(value, keys if is_asked else keys + [key for key in layout.users if key != "text"])


def holds_prose(record: dict[str, Any], keys: Iterable[str], depth: int = 0) -> bool:
    """Whether there are sentences under these keys, other than those that describe the data."""
    return any(
        _is_prose(record[key], depth + 1)
        for key in keys
        if normal(key).rpartition("_")[2] not in _DESCRIPTIVE
    )


def _is_prose(value: object, depth: int = 0) -> bool:
    if isinstance(value, str):
        return _RUN_OF_WORDS.search(value, 0, 600) is not None or (" " in value and is_speech(value))
    if depth > _DEEPEST_PROSE:
        return False
    if isinstance(value, dict):
        kinds = layout_of(tuple(value)).kinds
        return holds_prose(value, (key for key in value if kinds[key] is not Kind.NOISE), depth)
    items = islice(value, _MOST_SEARCHED) if isinstance(value, list) else ()
    return any(_is_prose(item, depth + 1) for item in items)


def _unmatched(mappings: tuple[FieldMapping, ...]) -> str:
    """A mapping that finds nothing most often has a misspelt field."""
    sought = [field for mapping in mappings for field in (*mapping.assistant, *mapping.prompt)]
    return f", and no text under the mapped {name_keys(sought)}" if sought else ""


def _field_names(record: dict[str, Any], depth: int = 0) -> Iterator[str]:
    """The dotted paths of the values that are no records, or the headings of a table that has its own."""
    if isinstance(record.get("columns"), list) and "data" in record:
        yield from map(str, record["columns"])
        return
    for key, value in record.items():
        inner = value[0] if isinstance(value, list) and value else value
        if isinstance(inner, dict) and inner and depth < _DEEPEST_NAME and not any(map(str.isdigit, inner)):
            yield from (f"{key}.{name}" for name in _field_names(inner, depth + 1))
        else:
            yield key
