"""Case packs: JSONL files in which every line is a labelled case."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from synthlint.model.errors import SynthlintError
from synthlint.model.items import Exchange, Item, Problem
from synthlint.model.report import EvalCase
from synthlint.model.source import Passage
from synthlint.readers.blocks import BLOCK_BYTES, Block, Lines, blocks_of
from synthlint.readers.case_record import case_exchange, labels_of
from synthlint.readers.case_schema import case_faults, is_meant_as_case, require_schema
from synthlint.readers.encoding import Opener, text_chunks
from synthlint.readers.json_text import JsonLine, parse
from synthlint.readers.limits import Unreadable
from synthlint.readers.parts import Part, file_opener

_SHOWN_FAULTS = 5
_KEY = '"checks"'


def split_pack(file: str, name: str, schema: str | None) -> Iterator[Part]:
    """Split a pack into parts that yield a case's `Exchange`, or a `Problem`, for each line."""
    require_schema(schema)
    for block in _blocks(file, name):
        yield Part(len(block.data), False, partial(read_cases, block, schema))


def case_errors(record: object, schema: str | None) -> list[str]:
    return [fault.message for fault in case_faults(record, schema)]


def pack_records(file: str, name: str) -> Iterator[tuple[int, object]]:
    """Yield the line and the decoded value of each record, valid case or not."""
    for block in _blocks(file, name):
        for record, origin in _records(block):
            if isinstance(record, Problem):
                raise SynthlintError(f"{name}:{origin.line}:{record.location.span.column}: {record.cause}")
            yield origin.line, record


def exchange_of(case: EvalCase) -> Exchange:
    """Wrap a valid case that came from no file; its spans count within each string."""
    user, reply = Passage.of(case["user"]), Passage.of(case["assistant"])
    return Exchange((user,), (reply,), 1, case["id"], case=labels_of(case))


def read_cases(block: Block, schema: str | None) -> Iterator[Item]:
    for record, origin in _records(block):
        if isinstance(record, Problem):
            yield record
        elif faults := case_faults(record, schema):
            messages = [fault.message for fault in faults[:_SHOWN_FAULTS]]
            if len(faults) > _SHOWN_FAULTS:
                messages.append(f"and {len(faults) - _SHOWN_FAULTS} more")
            yield Problem(origin.place(record, faults[0].path), f"invalid case: {'; '.join(messages)}")
        else:
            yield case_exchange(record, origin)


def may_hold_a_case(opener: Opener) -> bool:
    """Whether the key occurs at all, which is quicker to find out than where the lines are."""
    tail = ""
    with suppress(Unreadable):
        for chunk in text_chunks(opener, BLOCK_BYTES):
            if _KEY in chunk or _KEY in tail + chunk[: len(_KEY)]:
                return True
            tail = (tail + chunk[-len(_KEY) :])[-len(_KEY) :]
    return False


def holds_a_case(blocks: Iterable[bytes]) -> bool:
    """Whether any line is meant as a case. Only lines that name the key are decoded."""
    for data in blocks:
        found = data.find(_KEY.encode())
        while found >= 0:
            end = data.find(b"\n", found)
            end = len(data) if end < 0 else end
            line = data[data.rfind(b"\n", 0, found) + 1 : end].decode()
            try:
                if is_meant_as_case(parse(line, keep_repeats=False)):
                    return True
            except Unreadable:
                pass
            found = data.find(_KEY.encode(), end)
    return False


def _records(block: Block) -> Iterator[tuple[Any, JsonLine]]:
    """A case has one value a key. Of a key that is written twice, the last counts, as in Synthesis."""
    return Lines(block, keep_repeats=False).records()


def _blocks(file: str, name: str) -> Iterator[Block]:
    try:
        opener, _ = file_opener(file)
    except OSError as error:
        raise SynthlintError(f"{name}: cannot be read: {error.strerror}") from error
    return blocks_of(opener)
