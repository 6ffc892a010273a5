"""A quick look at a program, since reading costs several times as much and few say anything to anyone.

It judges names by the vocabulary that the shapes use, and text by their evidence. Every source file
gets the same look, whether it was named or found.
"""

from __future__ import annotations

import re
from functools import lru_cache

from synthlint.readers.shapes import exports, pairs, traces, turns
from synthlint.readers.shapes import prompt_signs as evidence
from synthlint.readers.shapes.layout import Layout
from synthlint.readers.shapes.table import SHAPES, SIGN_WORDS
from synthlint.readers.shapes.vocabulary import Kind, kind_of, normal, role_of, words_in
from synthlint.readers.source import idioms
from synthlint.readers.source.python_gist import gist_of

# A name that is given a value or is called: its closing quote if any, and the opening one of its value.
_BINDING = (
    r"""\b(\w++)(["']?)\]?(?=(?: [\w\[\]*]++ =| to |"""
    r"""[ \t]*+(?:[:(\[{]|[+.]?=>?|\.(?:from|put|add|append|push)))"""
    r"""(?:[\s\[({]{0,60}+[a-z]{0,2}(["'`]))?)"""
)
_QUOTED_WORD = re.compile(r"""["'](\w{2,30}+)["'](, *f?["'`])?""")
_TELLING = frozenset((Kind.REPLY, Kind.CANNED, Kind.SYSTEM))
_EVERYDAY_SPEAKERS = (
    "model",
    "system",
    "agent",
    "sys",
    "char",
    "character",
    "helper",
    "listener",
    "developer",
)
_CHAT_MARKS = (
    '(.*)", ',
    "(.*)', ",
    "[INST]",
    "<|im_start|>",
    "gen_ai.",
    "llm.input_messages",
    "def respond",
    "def reply",
)
# Nearly every program has keys that fit these, so they are judged more closely. Any other shape is asked.
_COMMON = (
    pairs.PAIR,
    pairs.PLURALS,
    turns.MESSAGE,
    turns.KEYED,
    turns.STORED,
    exports.DIALOGFLOW,
    traces.EVENT,
    traces.SPAN,
)
_KNOWN_BY_KEYS = [shape for shape in SHAPES if shape.of is dict and shape.signs and shape not in _COMMON]
_WORTH_JUDGING = SIGN_WORDS | {"role", "sender", "generate", "invoke", "predict"}


def has_signs(program: str, is_python: bool) -> bool:
    """False if the program has no name, speaker or text that could lead to a reply or a prompt."""
    code, phrases = gist_of(program) if is_python else (program, program)
    # This search is a third of the cost of a folder of code, and takes twice as long by Unicode's rules.
    bindings = set(re.findall(_BINDING, code, re.ASCII if code.isascii() else 0))
    keys = set()
    for name, is_key, _ in bindings:
        if is_key or _is_worth_judging(name):
            if _is_telling(name):
                return True
            keys.add(name)
    layout = Layout(tuple(keys))
    if (
        _names_text(Layout(tuple({name for name, _, literal in bindings if literal})))
        or (layout.has("system") and (layout.chats or layout.has("model")))
        or any(shape.fits(layout) for shape in _KNOWN_BY_KEYS)
        or _has_turns(code, layout)
        or any(mark in code for mark in _CHAT_MARKS)
    ):
        return True
    return evidence.may_instruct(phrases, cues_needed=1 if layout.prompts or layout.has("prompt") else 2)


@lru_cache(maxsize=16384)
def _is_telling(name: str) -> bool:
    kind = kind_of(name)
    is_system = kind is Kind.TEMPLATE and "system" in normal(name) and name != "system"
    return kind in _TELLING or is_system or idioms.is_telling_call(normal(name))


def _names_text(layout: Layout) -> bool:
    """These names are so common that they count only with a string literal for a value."""
    is_pair = layout.users and layout.replies
    return bool(
        is_pair or layout.chats or layout.first(("system", "instructions", "chosen", *idioms.LOW_MOODS))
    )


@lru_cache(maxsize=65536)
def _is_worth_judging(name: str) -> bool:
    return not _WORTH_JUDGING.isdisjoint(words_in(name))


def _has_turns(code: str, layout: Layout) -> bool:
    if layout.flag or layout.first(("role", "speaker", "sender", "speaker_idx")):
        return True
    if "Role" in code and re.search(r"Role\W{0,2}(?:system|assistant)", code, re.IGNORECASE):
        return True
    return any(
        role_of(word) in ("assistant", "system") and (is_paired or word.lower() not in _EVERYDAY_SPEAKERS)
        for word, is_paired in set(_QUOTED_WORD.findall(code))
        if _is_worth_judging(word)
    )
