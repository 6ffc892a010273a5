"""One turn, as each chat API and data set spells it."""

from __future__ import annotations

from itertools import islice
from typing import Any

from synthlint.model.source import Passage
from synthlint.readers.maps import written_key
from synthlint.readers.shapes.chats import converse
from synthlint.readers.shapes.content import message_text, reply_text_of, silence, strings_of
from synthlint.readers.shapes.labels import is_hidden, is_masked, truth
from synthlint.readers.shapes.layout import Layout
from synthlint.readers.shapes.node import Found, Message, Node, Shape, Ties
from synthlint.readers.shapes.prompt_signs import is_prose, opens_as_evident_prompt
from synthlint.readers.shapes.vocabulary import (
    SPEAKER_WORDS,
    TEXT_KEYS,
    USER_FLAG_KEYS,
    normal,
    role_of,
    word_set,
    words_of,
)

_API_ROLES = ("system", "developer", "user", "human", "assistant", "ai")
_PAIR_ROLES = (*_API_ROLES, "usr", "sys", "bot", "User", "Human", "Assistant", "AI", "Bot")
_NOT_TEXT = "a tool call, a tool result, reasoning or other content that the user does not read"


def read_turn(node: Node, speaker: str, content: Node, ties: Ties | None = None) -> Found:
    """The message that `node` is, whose text is in `content`."""
    role = node.context.role(speaker)
    if role == "assistant" and speaker.endswith("Chunk") and (pieces := strings_of(content)):
        return [Message(speaker, role, tuple(pieces), node, ties, is_chunk=True)]
    passages = [] if role == "tool" else message_text(content)
    if role == "assistant" or role is None:
        said = reply_text_of(content, passages) if passages else silence(content)
    else:
        said = tuple(passages)
        if role == "user" and node.context.setting == "source" and _instructs(node, passages):
            role = "system"
    uses_a_tool = role == "tool" or _holds_a_tool(node.value, content.value)
    if said:
        return [Message(speaker, role, said, node, ties, uses_a_tool)]
    reason = _NOT_TEXT if content.value or role == "tool" else "no content"
    if role == "user" and not uses_a_tool:
        # A picture is a turn too, so the next reply does not answer the words before it.
        return [node.skip(reason), Message(speaker, role, (), node, ties)]
    if (
        role == "assistant"
        and content.value in (None, [])
        and not uses_a_tool
        and node.context.setting == "data"
    ):
        return [node.skip(reason), Message(speaker, role, (Passage("", node),), node, ties, is_null=True)]
    return _unread(node, reason, ties, uses_a_tool)


def _holds_a_tool(turn: object, content: object) -> bool:
    if isinstance(turn, dict) and (turn.get("tool_calls") or turn.get("function_call")):
        return True
    return isinstance(content, list) and any(map(_is_of_a_tool, content))


def _is_of_a_tool(part: object) -> bool:
    names = [part.get("type"), *part] if isinstance(part, dict) else []
    return any(normal(str(name)).startswith(("tool", "function")) for name in names)


def _unread(node: Node, reason: str, ties: Ties | None, uses_a_tool: bool = False) -> Found:
    """In a tree, other turns still hang from this one."""
    return [node.skip(reason), Message("", "tool", (), node, ties, uses_a_tool)]


def _instructs(node: Node, passages: list[Passage]) -> bool:
    """Where an API has no system turn, programs give their instructions as the first user turn."""
    is_first = node.path[-1:] == (0,) and node.parent is not None and len(node.parent.value) > 1
    return is_first and len(passages) == 1 and opens_as_evident_prompt(passages[0].text)


def _read_message(node: Node, layout: Layout) -> Found | None:
    """`{"role": "user", "content": ...}`, with any names for the two."""
    record = node.value
    speaker = _speaker(node, layout)
    if speaker is None:
        return None
    content = node[layout.text] if layout.text else node.at("content")
    role = node.context.role(speaker)
    if role is None and (layout.has_other_speech or not isinstance(content.value, str | list)):
        return None
    if layout.chats and layout.text in layout.chats and not _is_one_turn(content.value):
        return None
    if len(record) == 2 and layout.text:
        return read_turn(node, speaker, content)
    if node.parent and node.parent.id:
        node = node.named(node.parent.id)
    ties = _ties(record, layout)
    if role in ("user", "system"):
        found = read_turn(node, speaker, content, ties)
    elif is_masked(record, layout):
        found = [
            node.skip("a reply that is masked from training"),
            Message(speaker, "assistant", (), node, ties),
        ]
    elif is_hidden(record, layout):
        found = _unread(node, _NOT_TEXT, ties)
    else:
        found = read_turn(node, speaker, _content_or_stand_in(node, content), ties)
        if "swipes" in record and isinstance(turn := found[-1], Message):
            found[-1] = turn._replace(alternatives=_other_swipes(node, content.value))
    return _with_branches(node, found, layout.branches) if layout.branches else found


def _other_swipes(node: Node, chosen: object) -> tuple[tuple[Passage, ...], ...]:
    """SillyTavern keeps each reply that it generated for a turn, among them the one that was chosen."""
    texts = {swipe.value: swipe for swipe in node["swipes"].items() if isinstance(swipe.value, str)}
    replies = (reply_text_of(swipe, message_text(swipe)) for text, swipe in texts.items() if text != chosen)
    return tuple(filter(None, replies))


def _is_one_turn(content: object) -> bool:
    """`contents` may be the parts of a message, or a chat."""
    if not isinstance(content, list):
        return isinstance(content, str)
    return all(
        isinstance(part, dict) and "type" in part and "role" not in part for part in islice(content, 9)
    )


def _content_or_stand_in(node: Node, content: Node) -> Node:
    """A message with no content may have its words elsewhere. One that calls a tool is not silent."""
    if content.value:
        return content
    others = (node.at("refusal"), node.at("audio", "transcript"))
    if said := next((other for other in others if isinstance(other.value, str) and other.value), None):
        return said
    calls = [call for key in ("tool_calls", "function_call") if (call := node.value.get(key))]
    return node.holding({"type": "tool_call"}) if calls else content


def _speaker(node: Node, layout: Layout) -> str | None:
    record = node.value
    if layout.speaker and isinstance(speaker := record[layout.speaker], str):
        # In dialogue corpora, "system" is the one who replies.
        is_corpus = layout.speaker != "role" and normal(layout.speaker) == "speaker"
        return "assistant" if is_corpus and speaker.lower() == "system" else speaker
    if layout.flag and (flag := truth(record[layout.flag])) is not None:
        return "user" if flag == USER_FLAG_KEYS[normal(layout.flag)] else "assistant"
    if layout.position and "speaker_idx" in layout.named:
        # The speakers are only numbered, and the user has the odd turns.
        return "user" if str(record[layout.position]).endswith(tuple("13579")) else "assistant"
    for key in (layout.speaker, *layout.loose_speakers):
        named = record[key] if key else None
        if isinstance(named, dict):
            named = named.get("role") or named.get("type")
        role = node.context.role(named) if isinstance(named, str) else None
        if role and (role != "tool" or key in (layout.speaker, "author")):
            return str(named)
    return None


def _ties(record: dict[str, Any], layout: Layout) -> Ties | None:
    if not (layout.thread or layout.position or layout.parent):
        return None
    position = str(record[layout.position]) if layout.position else ""
    is_in_tree = layout.parent and layout.key
    return Ties(
        layout.thread_in(record),
        int(position) if position.isdecimal() and len(position) < 10 else None,
        str(record[layout.key]) if is_in_tree and layout.key else None,
        str(record[layout.parent] or "") if layout.parent else None,
    )


def _with_branches(node: Node, found: Found, key: str) -> Found:
    """A turn that holds its replies, each of which may hold more."""
    branches = [branch for branch in node[key].items() if isinstance(branch.value, dict)]
    if not branches:
        return found
    for branch in branches:
        found += [_hung(event, branch, node) for event in branch.visit()]
    return [_hung(event, node, None) for event in found]


def _hung(event: Any, node: Node, parent: Node | None) -> Any:
    if not isinstance(event, Message) or event.node.value is not node.value:
        return event
    return event._replace(ties=Ties(key=id(node.value), parent=parent and id(parent.value)))


def _is_message(layout: Layout) -> object:
    if layout.text is None:
        return layout.speaker == "role" and layout.first(("tool_calls", "function_call", "refusal"))
    return layout.speaker or layout.flag or layout.loose_speakers or "speaker_idx" in layout.named


def _run_together(layout: Layout) -> list[list[str]]:
    """The keys of each turn, where a speaker or a text is written twice, as when YAML lacks a dash."""
    speaker = layout.speaker or layout.flag or next(iter(layout.loose_speakers), None)
    if not (speaker and layout.text):
        return []
    turns: list[dict[str, str]] = [{}]
    for key in layout.keys:
        name = written_key(key)
        if name in turns[-1] and name in (speaker, layout.text):
            turns.append({})
        turns[-1][key if name in turns[-1] else name] = key
    latest = speaker
    for turn in turns:
        latest = turn.setdefault(speaker, latest)
    return [list(turn.values()) for turn in turns] if len(turns) > 1 else []


def _read_run_together(node: Node, layout: Layout) -> Found:
    return [event for keys in _run_together(layout) for event in node.part(keys).visit()]


def _read_keyed(node: Node, layout: Layout) -> Found | None:
    """`- user: Hello`, alone or beside short notes. In a config, `model` and `client` hold no turn."""
    key = _speaker_key(layout)
    if key is None or not node.is_record or not isinstance(text := node.value[key], str):
        return None
    role = node.context.role(key)
    is_bare_turn = role != "system" and normal(key) in _API_ROLES and len(node.value) == 1
    if role is None or not (" " in text or is_bare_turn):
        return None
    notes = [value for other, value in node.value.items() if other != key]
    if any(isinstance(note, dict | list) for note in notes):
        return None
    if role != "assistant" and any(isinstance(note, str) and is_prose(note) for note in notes):
        return None
    if role == "assistant" and not node.asked and opens_as_evident_prompt(text):
        return None
    return read_turn(node, key, node[key])


def _speaker_key(layout: Layout) -> str | None:
    if len(layout.keys) == 1:
        return layout.keys[0]
    keys = layout.all(("user", "human", "assistant", "ai", "bot"))
    return (
        keys[0] if len(keys) == 1 and not layout.id and len(layout.others) + 1 == len(layout.keys) else None
    )


def _read_role_pair(node: Node) -> Found | None:
    """`("human", "Hello")`."""
    pair = node.value
    if len(pair) == 2 and pair[0] in _PAIR_ROLES and pair[1] not in _PAIR_ROLES and node.is_record:
        return read_turn(node, pair[0], node[1])
    return None


def _read_stored(node: Node, layout: Layout) -> Found | None:
    """LangChain's `{"type": "ai", "data": {"content": ...}}`."""
    speaker = node.value[layout.named["type"]]
    data = node[layout.named["data"]]
    is_class = isinstance(speaker, str) and speaker.endswith(("Message", "MessageChunk"))
    if not isinstance(data.value, dict) or not (
        is_class or speaker in (*_API_ROLES, "tool", "function", "chat")
    ):
        return None
    speaker = str(data.value.get("role") or speaker)
    return read_turn(node, speaker, _content_or_stand_in(data, data.at("content")))


def _read_serialised(node: Node, layout: Layout) -> Found | None:
    """LangChain's `{"lc": 1, "id": [..., "AIMessage"], "kwargs": {...}}`, and templates of such messages."""
    class_path, arguments = node.value.get("id"), node.at("kwargs")
    if not (isinstance(class_path, list) and class_path and isinstance(arguments.value, dict)):
        return None
    speaker, is_message, ending = str(class_path[-1]).partition("Message")
    if not is_message:
        return None
    content = arguments.at("prompt", "kwargs", "template") if "prompt" in arguments.value else None
    content = content or arguments.at("content")
    speaker = str(arguments.value.get("role") or speaker or "placeholder")
    speaker += "MessageChunk" if ending == "Chunk" else ""
    return read_turn(node, speaker, _content_or_stand_in(arguments, content))


def _read_completion(node: Node, layout: Layout) -> Found | None:
    """`{"text": ..., "finish_reason": ...}`, one of the choices of a text completion."""
    if layout.has("message") or layout.speaker:
        return None
    content = node[layout.named["text"]]
    return converse(node, read_turn(content, "assistant", content))


_HAS_SPEAKER = (SPEAKER_WORDS, words_of(TEXT_KEYS) | {"refusal"})
MESSAGE = Shape("message", dict, _read_message, _is_message, _HAS_SPEAKER)
RUN_TOGETHER = Shape("several turns in one record", dict, _read_run_together, _run_together)
KEYED = Shape(
    "turn under its speaker's name",
    dict,
    _read_keyed,
    lambda layout: (key := _speaker_key(layout)) and role_of(key),
    (SPEAKER_WORDS,),
)
ROLE_PAIR = Shape("speaker and text in a pair", list, _read_role_pair, signs=(SPEAKER_WORDS,))
STORED = Shape(
    "stored LangChain message",
    dict,
    _read_stored,
    lambda layout: layout.has("type", "data"),
    (SPEAKER_WORDS, word_set("content")),
)
SERIALISED = Shape(
    "serialised LangChain message",
    dict,
    _read_serialised,
    lambda layout: layout.has("lc", "kwargs"),
    (word_set("kwargs"),),
)
COMPLETION = Shape(
    "text completion",
    dict,
    _read_completion,
    lambda layout: layout.has("text", "finish_reason"),
    (word_set("finish"),),
)
