"""The parts of Markdown and templates that are no prompt text: comments, front matter and code fences."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from synthlint.model.items import Comment
from synthlint.model.source import Document, Passage
from synthlint.readers.comments import MARKER, make_comment, stands_alone
from synthlint.readers.limits import Unreadable
from synthlint.readers.maps import Range

HTML_COMMENTS = {"<!--": "-->"}
MDX_COMMENTS = {"{/*": "*/}"}
JINJA_COMMENTS = {"{#": "#}"}
HANDLEBARS_COMMENTS = {"{{!--": "--}}", "{{~!--": "--~}}", "{{!": "}}", "{{~!": "}}"}

_FRONT_MATTER = re.compile(r"(?:#!.*\n)?\s{0,9}---[ \t]*\r?\n(?=\s*(?:[\w$.-]+:|#|---))")
_FRONT_MATTER_END = re.compile(r"^---[ \t]*\r?$", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]{0,8}(`{3,}|~{3,})([^`\n]*)$", re.MULTILINE)
_PARAGRAPH = re.compile(r"^[ \t]*\S.*(?:\n[ \t]*\S.*)*", re.MULTILINE)


class Fence(NamedTuple):
    whole: Range
    body: Range
    marker: str


def blank(text: str, ranges: Iterable[Range]) -> str:
    """Put spaces in place of each range, keeping its line breaks and so every offset."""
    pieces, offset = [], 0
    for start, end in ranges:
        pieces += [text[offset:start], re.sub(r"[^\r\n]", " ", text[start:end])]
        offset = end
    return "".join((*pieces, text[offset:]))


def find_fences(text: str) -> list[Fence]:
    return fences_in(text, 0, len(text)) if "```" in text or "~~~" in text else []


def fences_in(text: str, start: int, end: int) -> list[Fence]:
    fences, opener = [], None
    for line in _FENCE.finditer(text, start, end):
        if opener is None:
            opener = line
        elif line[1].startswith(opener[1]) and not line[2].strip():
            fences.append(Fence((opener.start(), line.end()), (opener.end(), line.start()), opener[1]))
            opener = None
    return fences


def are_paired_wrongly(text: str, fences: list[Fence]) -> bool:
    """Whether one more opens after the last, or inside another that has the same marker."""
    return bool(fences and _FENCE.search(text, fences[-1].whole[1])) or any(
        line[1] == fence.marker for fence in fences for line in _FENCE.finditer(text, *fence.body)
    )


def strip_markup(document: Document, delimiters: dict[str, str]) -> tuple[str, list[Comment]]:
    """Return the text with its front matter and comments blanked, and the comments meant for the linter."""
    text, comments = _without_front_matter(document)
    found = list(_find_comments(blank(text, (fence.whole for fence in find_fences(text))), delimiters))
    text = blank(text, (whole for whole, _ in found))
    directives = [(whole, body) for whole, body in found if MARKER in document.text[slice(*body)]]
    paragraphs = [paragraph.span() for paragraph in _PARAGRAPH.finditer(text)] if directives else []
    for whole, body in directives:
        first = last = whole[0]
        following = bisect_right(paragraphs, whole[1], key=lambda paragraph: paragraph[1])
        if stands_alone(document.text, whole[0]) and following < len(paragraphs):
            first, last = max(paragraphs[following][0], whole[0]), paragraphs[following][1] - 1
        comments.append(
            make_comment(
                Passage(document.text, document),
                whole,
                body,
                document.position(first)[0],
                document.position(last)[0],
            )
        )
    return text, comments


def front_matter_end(text: str) -> re.Match[str] | None:
    """The line that closes the front matter, without its line feed."""
    opening = _FRONT_MATTER.match(text)
    return opening and _FRONT_MATTER_END.search(text, opening.end())


def _without_front_matter(document: Document) -> tuple[str, list[Comment]]:
    text = document.text
    if not (closing := front_matter_end(text)):
        return text, []
    comments = []
    if MARKER in text[: closing.start()]:
        from synthlint.readers.yaml_tree import parse_yaml

        try:
            comments = list(parse_yaml(Document(text[: closing.start()])).comments())
        except Unreadable:
            # Front matter is often a template itself, and none of it is linted.
            comments = []
    return blank(text, [(0, closing.end())]), comments


def _find_comments(text: str, delimiters: dict[str, str]) -> Iterator[tuple[Range, Range]]:
    # `{{#if}}` and `{#anchor}` open no Jinja comment, and one in backticks is only being shown.
    openers = re.compile(rf"(?<![`{{])(?:{'|'.join(map(re.escape, delimiters))})(?![\w-]+\}})")
    unclosed: set[str] = set()
    offset = 0
    while opener := openers.search(text, offset):
        closer = delimiters[opener[0]]
        end = -1 if closer in unclosed else text.find(closer, opener.end())
        if end < 0:
            unclosed.add(closer)
            offset = opener.end()
            continue
        offset = end + len(closer)
        start = opener.end() + text.startswith("-", opener.end(), end)
        yield (opener.start(), offset), (start, end - text.endswith(("-", "~"), start, end))
