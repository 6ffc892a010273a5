"""Every shape, in the order in which they are tried. The first that reads a value has the last word on it."""

from __future__ import annotations

from collections.abc import Callable, Set
from functools import lru_cache

from synthlint.readers.shapes import (
    cards,
    case,
    embedded,
    exports,
    frames,
    history,
    labels,
    mapped,
    missing,
    pairs,
    promptfoo,
    prompts,
    traces,
    transcripts,
    turns,
)
from synthlint.readers.shapes.layout import Layout, layout_of
from synthlint.readers.shapes.node import Found, Node, Shape

SHAPES: tuple[Shape, ...] = (
    # What the user has said, and what is not to be read.
    frames.SPLIT,
    mapped.MAPPED,
    case.CASE,
    labels.WORK,
    labels.UNDESIRABLE,
    # Records that hold other records in a way of their own.
    pairs.ROUNDS,
    turns.RUN_TOGETHER,
    traces.EVENT,
    traces.SPAN,
    traces.RUN,
    traces.TRACE,
    exports.CHATGPT,
    exports.EVENTS,
    exports.N8N,
    exports.SCORED,
    exports.INSPECT,
    exports.INTERACTION,
    promptfoo.ROW,
    exports.INTENT,
    # Single turns.
    turns.SERIALISED,
    turns.STORED,
    turns.COMPLETION,
    turns.MESSAGE,
    turns.KEYED,
    exports.DIALOGFLOW,
    # Records whose keys say what their values are.
    frames.COLUMNS,
    cards.LANGCHAIN_PROMPT,
    cards.CARD,
    promptfoo.RESULT,
    pairs.PLURALS,
    pairs.PAIR,
    # Lists.
    turns.ROLE_PAIR,
    prompts.LINES,
    history.LIST,
    # Strings under a name that says nothing.
    embedded.EMBEDDED,
    transcripts.TRANSCRIPT,
    prompts.EVIDENT,
)
SIGN_WORDS = frozenset(word for shape in SHAPES for signs in shape.signs for word in signs)
_OF_LISTS = tuple(shape for shape in SHAPES if shape.of is list)
_OF_STRINGS = tuple(shape for shape in SHAPES if shape.of is str)


_Reader = Callable[[Node, Layout], Found | None]
_Finish = Callable[[Node, Layout, Found], Found]
# What holds for a record whatever its shape, in order.
_FINISHES: tuple[tuple[Callable[[Layout], object], _Finish], ...] = (
    (missing.may_lack_a_reply, missing.with_missing),
    (lambda layout: layout.trace or layout.has("context", "attributes"), traces.in_its_trace),
)


@lru_cache(maxsize=2048)
def _plan(keys: tuple[str, ...], is_mapped: bool) -> tuple[Layout, list[_Reader], list[_Finish]]:
    """All that depends on a record's keys alone."""
    layout = layout_of(keys)
    shapes = (shape for shape in SHAPES if shape.of is dict and (is_mapped or shape is not mapped.MAPPED))
    readers = [shape.read for shape in shapes if shape.fits(layout)]
    return layout, readers, [finish for fits, finish in _FINISHES if fits(layout)]


def visit(node: Node) -> Found:
    """Read a value by the first shape that it has. A record that has none is searched."""
    value = node.value
    if isinstance(value, dict):
        layout, readers, finishes = _plan(tuple(value), node.context.mappings != ())
        if layout.id and isinstance(record_id := value[layout.id], str | int) and record_id != "":
            node = node.named(str(record_id))
        for read in readers:
            if (found := read(node, layout)) is not None:
                break
        else:
            found = pairs.side_by_side(node, layout.others)
        for finish in finishes:
            found = finish(node, layout, found)
        return found
    for shape in _OF_LISTS if isinstance(value, list) else _OF_STRINGS if isinstance(value, str) else ():
        if (found := shape.read(node)) is not None:
            return found
    return []


def may_speak(words: Set[str]) -> bool:
    """Whether a file with only these words, in lower case, can hold a reply or a prompt."""
    return any(shape.signs and all(not signs.isdisjoint(words) for signs in shape.signs) for shape in SHAPES)
