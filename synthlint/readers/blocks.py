"""Cut a stream of JSON Lines into blocks of whole lines that can be decoded apart."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from synthlint.model.items import Problem
from synthlint.model.source import Document
from synthlint.readers import limits
from synthlint.readers.encoding import Opener, text_chunks
from synthlint.readers.json_text import JsonLine, JsonText, parse
from synthlint.readers.limits import Unreadable

BLOCK_BYTES = 256 << 10
"""Small, so that no core waits long for a file's last block and its results take little memory."""


class Block(NamedTuple):
    data: bytes
    first_line: int = 1
    first_offset: int = 0
    fault: str | None = None
    """Why the input at this place could not be read. Such a block has no data."""


def blocks_of(opener: Opener) -> Iterator[Block]:
    return _cut(chunk.encode() for chunk in text_chunks(opener, BLOCK_BYTES))


def _cut(chunks: Iterable[bytes]) -> Iterator[Block]:
    line, offset = 1, 0
    partial: list[bytes] = []
    partial_size = 0
    dropping = False
    try:
        for chunk in chunks:
            line_end = chunk.find(b"\n")
            if (
                not dropping
                and partial_size + (len(chunk) if line_end < 0 else line_end) > limits.RECORD_BYTES
            ):
                yield Block(b"", line, offset, limits.too_large("the record", limits.RECORD_BYTES))
                offset += sum(map(_character_count, partial))
                partial, partial_size, dropping = [], 0, True
            if dropping:
                offset += _character_count(chunk if line_end < 0 else chunk[:line_end])
                if line_end < 0:
                    continue
                chunk, dropping = chunk[line_end:], False
            cut = chunk.rfind(b"\n") + 1
            if cut:
                data = b"".join((*partial, chunk[:cut]))
                yield Block(data, line, offset)
                line += data.count(b"\n")
                offset += _character_count(data)
                partial, partial_size = [], 0
            partial.append(chunk[cut:])
            partial_size += len(chunk) - cut
    except Unreadable as error:
        yield Block(b"", line, offset, error.cause)
        return
    if partial_size:
        yield Block(b"".join(partial), line, offset)


def _character_count(data: bytes) -> int:
    """Count the characters of UTF-8 that may be cut in the middle of one."""
    return len(data) if data.isascii() else len(data.translate(None, bytes(range(0x80, 0xC0))))


class Lines:
    """The records of one block."""

    def __init__(self, block: Block, keep_repeats: bool = True) -> None:
        self._block = block
        self._keep_repeats = keep_repeats
        self._lines = [] if block.data.isspace() else block.data.split(b"\n")
        self._characters_before: list[int] = []
        """For each line, not counting line feeds."""

    def document(self, line: int) -> Document:
        index = line - self._block.first_line
        if not self._characters_before:
            self._characters_before = [
                *accumulate(map(_character_count, self._lines), initial=self._block.first_offset)
            ]
        text = self._lines[index].decode().removesuffix("\r")
        return Document(text, line, self._characters_before[index] + index)

    def _open(self, line: int) -> JsonText:
        document = self.document(line)
        return JsonText(document.text, document, _mark_length(document.text), line, self._keep_repeats)

    def records(self) -> Iterator[tuple[Any, JsonLine]]:
        """Yield each line's value and origin. The value of a line that is no JSON is a `Problem`."""
        block, open_line = self._block, self._open
        if block.fault:
            start = Document("", block.first_line, block.first_offset).locate(0, 0)
            yield Problem(start, block.fault), JsonLine(open_line, block.first_line)
        for line, data in enumerate(self._lines, block.first_line):
            text = data.decode().removesuffix("\r")
            # Ctrl-Z is the end-of-file mark that some Windows tools append.
            if text.strip().strip("\ufeff\x1a"):
                yield self._decode(text, line), JsonLine(open_line, line)

    def _decode(self, text: str, line: int) -> Any:
        start = _mark_length(text)
        try:
            return parse(text[start:], self._keep_repeats)
        except Unreadable as error:
            return problem_of(Unreadable(error.cause, start + error.offset), self.document(line))


def _mark_length(line: str) -> int:
    """Files joined end to end keep their BOMs."""
    return int(line.startswith("\ufeff"))


def problem_of(error: Unreadable, document: Document | None = None) -> Problem:
    """Point at the offending character, or at the last one where the text ends too soon."""
    document = error.document or document or Document("")
    text = document.text
    start = max(0, min(error.offset, len(text.rstrip()) - 1))
    width = 0 if text[start : start + 1] in "\r\n" else 1
    return Problem(document.locate(start, start + width), error.cause)
