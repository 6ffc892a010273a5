"""Markdown and plain text: a transcript, a prompt, tables of exchanges, or none of these."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from synthlint.model.items import Comment, Exchange, Item, Skipped
from synthlint.model.source import Passage
from synthlint.readers import names
from synthlint.readers.maps import slice_of
from synthlint.readers.markdown_tables import conversation_tables
from synthlint.readers.markup import (
    HTML_COMMENTS,
    JINJA_COMMENTS,
    MDX_COMMENTS,
    Fence,
    are_paired_wrongly,
    blank,
    fences_in,
    find_fences,
    strip_markup,
)
from synthlint.readers.parsed_whole import File
from synthlint.readers.records import read_in_context
from synthlint.readers.shapes import prompt_signs as evidence
from synthlint.readers.shapes.node import Context, Found, Node
from synthlint.readers.shapes.shown import without_colours
from synthlint.readers.shapes.transcripts import Mark, find_marks, is_question_page, read_transcript

NOT_EVIDENT = "text that is not evidently a prompt or a transcript"
_HEAD = 20_000
_LONGEST_INTRODUCTION = 300
_CUES_WITHOUT_A_NAME = 3
# Headings and `Key: value` lines above a transcript say what it is; they are no article around it.
_HEADER_LINE = re.compile(r"^[ \t]*(?:#.*|[-*>| ]*[*_]*[\w ]{1,30}[*_]*[:|].*|[-=*_| ]*)\r?$", re.MULTILINE)
_PROMPT_TITLE = re.compile(r"\s*#.{0,80}\b(?:prompts?|persona)[ \t]*\r?\n", re.IGNORECASE)
_PARTY = re.compile(
    r"\b(?:users?|customers?|assistant|ai|\w*bot|model|persona|character|responses|replies)\b|\{",
    re.IGNORECASE,
)
_FAQ_TITLE = re.compile(r"\bfaqs?\b|\b(?:frequently asked|common) questions", re.IGNORECASE)
_LEAD_IN = 160
_PROMPT_LEAD_IN = re.compile(r"\bsystem (?:prompt|message|instruction)", re.IGNORECASE)
_WARNING = re.compile(
    r"^[\W_]{0,9}(?:bad|wrong|incorrect|poor|avoid|what not to)\b|❌", re.IGNORECASE | re.MULTILINE
)


def read(file: File) -> Iterator[Item]:
    text, comments = strip_markup(file.document, HTML_COMMENTS | JINJA_COMMENTS | MDX_COMMENTS)
    page = without_colours(Passage(text, file.document))
    fences = _fences(file.context, page.text)
    outside = Passage(blank(page.text, (fence.whole for fence in fences)), page.source)
    if marks := _transcript_marks(file.context, outside.text, file.name):
        items = list(file.items(read_transcript(file.node(), page, marks, breaks=True)))
        comments = _not_the_users(comments, outside, marks)
    elif not (items := list(file.items(_read_prompts(file, page, outside.text, fences)))):
        items = list(_read_tables(file, outside))
        comments = _not_in_a_users_cell(comments, file.document.text, items)
    yield from comments
    yield from items or [Skipped(NOT_EVIDENT)]


def _fences(context: Context, text: str) -> list[Fence]:
    """A reply that is cut off in its code leaves a fence open, which must not hide the turns after it."""
    fences = find_fences(text)
    marks = find_marks(context, text) if are_paired_wrongly(text, fences) else []
    if not marks or marks[0].start > fences[0].whole[0]:
        return fences
    edges = [*(mark.start for mark in marks), len(text)]
    return [fence for turn in pairwise(edges) for fence in fences_in(text, *turn)]


def _not_the_users(comments: list[Comment], page: Passage, marks: list[Mark]) -> list[Comment]:
    """What a user typed is only text. A line just above the reply is about the reply, and can be no more."""
    starts = [page.source.locate(mark.start, mark.start).span for mark in marks] if comments else []
    kept = []
    for comment in comments:
        index = bisect_right(starts, comment.span.start, key=lambda span: span.start)
        is_above_a_turn = index < len(starts) and comment.first_line == starts[index].line > comment.span.line
        is_in_turn = index > 0 and marks[index - 1].role in ("user", "tool")
        if not is_in_turn or (is_above_a_turn and "ignore-file" not in comment.passage.text):
            kept.append(comment)
    return kept


def _not_in_a_users_cell(comments: list[Comment], text: str, items: list[Item]) -> list[Comment]:
    turns = [turn for item in items if isinstance(item, Exchange) for turn in item.user] if comments else []
    starts = [turn.source.locate(0, 0).span.start for turn in turns]
    cells = {text.rfind("|", 0, start) for start in starts}
    return [comment for comment in comments if text.rfind("|", 0, comment.span.start) not in cells]


def _read_prompts(file: File, page: Passage, outside: str, fences: list[Fence]) -> Found:
    """In a file of prompts, each is often in a fence of its own. So are sample chats."""
    name, node = file.name, file.node()
    fences = [] if names.is_documentation(name) else fences
    is_named = _PROMPT_TITLE.match(outside) is not None or names.suggests_prompt(name)
    quoted = [fence for fence in fences if _holds_a_prompt(page.text, fence, is_named)]
    if is_prompt_file(outside, name) and not (quoted and not evidence.casts_the_model(outside)):
        return [node.prompt(slice_of(page, 0, len(page.text)))]
    if not quoted and names.suggests_transcript(name):
        return _read_fenced_transcripts(node, page, fences)
    return [node.prompt(slice_of(page, *fence.body)) for fence in quoted]


def _read_tables(file: File, page: Passage) -> Iterator[Item]:
    if names.is_documentation(file.name) or _is_faq(page.text, file.name):
        return
    for table in conversation_tables(page):
        if not _WARNING.search(page.text[max(0, table.start - _LEAD_IN) : table.start].rpartition("|")[2]):
            items = list(read_in_context(table.records, file.context, "columns"))
            replies = (item.reply[0].text for item in items if isinstance(item, Exchange))
            # A table of a function's inputs and outputs has the same headings.
            yield from items if any(map(evidence.is_speech, replies)) else ()


def _is_faq(text: str, name: str) -> bool:
    return names.is_faq(name) or _FAQ_TITLE.search(text, 0, _LONGEST_INTRODUCTION) is not None


def _holds_a_prompt(text: str, fence: Fence, is_named: bool) -> bool:
    """The file's name or title, or else the lines just above the fence, must speak of a prompt."""
    lead_in = text[max(0, fence.whole[0] - _LEAD_IN) : fence.whole[0]]
    if not (is_named or _PROMPT_LEAD_IN.search(lead_in)) or _WARNING.search(lead_in.rpartition("```")[2]):
        return False
    body = text[slice(*fence.body)]
    return evidence.is_evident_prompt(body) and not re.search(r"=\s*f?[\"'`(\[{]|\":", body[:300])


def _read_fenced_transcripts(node: Node, page: Passage, fences: list[Fence]) -> Found:
    """A page of sample chats, unless it shows bad ones too."""
    found: Found = []
    for fence in [] if _WARNING.search(page.text) else fences:
        body = slice_of(page, *fence.body)
        marks = find_marks(node.context, body.text)
        if marks and marks[0].start == 0:
            found += read_transcript(node, body, marks, breaks=True)
    return found


def is_prompt_file(text: str, name: str) -> bool:
    """The less the name says, the more the text must."""
    head = "\n".join(filter(None, map(str.strip, text[:_HEAD].split("\n"))))
    if names.declares_prompt(name):
        return evidence.is_prose(head)
    if names.is_documentation(name):
        return evidence.opens_as_prompt(re.sub(r"\A(?:#.*\n)+", "", head)) and evidence.is_evident_prompt(
            head
        )
    if evidence.is_evident_prompt(head):
        return True
    if names.suggests_prompt(name) or _PROMPT_TITLE.match(text):
        return evidence.casts_the_model(head) or evidence.cue_count(head) >= (1 if len(head) < 2000 else 2)
    # Advice to people on how to talk to one another has the same cues.
    return evidence.cue_count(head) >= _CUES_WITHOUT_A_NAME and _PARTY.search(head) is not None


def _transcript_marks(context: Context, text: str, name: str) -> list[Mark]:
    """The speakers' labels, if the file is a transcript and not an article or a prompt that quotes one."""
    if len(text) > _HEAD and not find_marks(context, text[: 5 * _HEAD]):
        return []
    marks = find_marks(context, text)
    if not marks or (names.declares_prompt(name) and marks[0].role != "system"):
        return []
    if is_question_page(text, marks) and (names.is_documentation(name) or _is_faq(text, name)):
        return []
    before = text[: marks[0].start]
    if evidence.reads_as_prompt(before) and not names.suggests_transcript(name):
        return []
    introduction = "".join(_HEADER_LINE.sub("", before[:_HEAD]).split())
    is_named = names.suggests_transcript(name) and not names.is_documentation(name)
    if not is_named and (
        len(introduction) > _LONGEST_INTRODUCTION
        or (_WARNING.search(text, 0, _HEAD) and introduction + before.strip())
    ):
        return []
    if names.is_documentation(name) and introduction:
        return []
    ends = [*(mark.start for mark in marks[1:]), len(text)]
    speaks = {
        mark.role
        for mark, end in zip(marks, ends, strict=True)
        if evidence.is_prose(text[mark.end : end].strip())
    }
    return marks if "assistant" in speaks else []
