"""Records whose keys name the parts of an exchange: a system prompt, a history, a question, its replies."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from synthlint.model.items import Exchange, Prompt, Skipped
from synthlint.model.source import turn_text
from synthlint.readers.shapes import prompt_signs as evidence
from synthlint.readers.shapes.canned import read_canned
from synthlint.readers.shapes.chats import converse
from synthlint.readers.shapes.content import silence
from synthlint.readers.shapes.found import has_reply, has_turn, once, open_question
from synthlint.readers.shapes.history import read_history
from synthlint.readers.shapes.layout import Layout, layout_of, plural_layout
from synthlint.readers.shapes.node import Event, Found, Linked, Message, Node, Question, Shape
from synthlint.readers.shapes.prompts import read_prompts
from synthlint.readers.shapes.questions import read_question, read_request
from synthlint.readers.shapes.replies import read_replies
from synthlint.readers.shapes.vocabulary import SPEAKER_WORDS, SPEECH_WORDS, Kind, normal

_SHORTEST_STRUCTURE = 16


def side_by_side(node: Node, keys: Iterable[str]) -> Found:
    """Read values of which none answers another."""
    found: Found = []
    for key in keys:
        value = node.value[key]
        if isinstance(value, dict | list) or (isinstance(value, str) and len(value) >= _SHORTEST_STRUCTURE):
            found += node[key].visit()
    # One turn may go on from the record before. Turns of both sides are a conversation of their own.
    roles = {event.role for event in found if isinstance(event, Message)} if found else set()
    return converse(node, found) if {"user", "assistant"} <= roles else found


def read_pair(node: Node, layout: Layout) -> Found:
    record = node.value
    prompt_keys, reply_keys = layout.prompts, layout.replies
    if prompt_keys and _system_replies(record, layout):
        prompt_keys, reply_keys = [], prompt_keys
    found: Found = []
    for key in prompt_keys:
        told = read_prompts(node[key].asking(None), _is_named_prompt(layout, key, record[key]))
        found += told if layout.kinds[key] is Kind.TEMPLATE else _without_question(told)
    system_prompts = [event.passage.text for event in found if isinstance(event, Prompt)]
    chat_keys = layout.chats
    if layout.winner:
        chat_keys, reply_keys = (_preferred(keys, record, layout) for keys in (chat_keys, reply_keys))
    history: Found = []
    for key in chat_keys:
        told = read_history(node[key], normal(key))
        history = once([history, told]) if history else told
    if layout.users or reply_keys or layout.canned or layout.requests:
        found += _read_exchange(node, layout, history, reply_keys)
    else:
        found += history
    if system_prompts:
        found = [_under(event, "\n\n".join(system_prompts)) for event in found]
    if layout.rejected or layout.winner:
        found = _with_rejected(node, layout, found)
    if layout.others:
        found += _read_others(node, layout, found)
    if layout.thread and layout.users and reply_keys and layout.thread_in(record) and has_reply(found):
        return [Linked(layout.thread_in(record), found)]
    return found


def _under(event: Event, system_prompt: str) -> Event:
    """A system prompt beside a chat holds for its replies, as one inside it does."""
    if isinstance(event, Exchange | Question) and not event.backing.system_prompt:
        return event._replace(backing=event.backing._replace(system_prompt=system_prompt))
    return event


def _without_question(found: Found) -> Found:
    return [event for event in found if not isinstance(event, Question)]


def _read_others(node: Node, layout: Layout, found: Found) -> Found:
    if has_reply(found) and not layout.canned:
        # Beside an exchange, only a list of records can hold more. The rest is about that exchange.
        lists = [key for key in layout.others if isinstance(value := node.value[key], list) and value]
        records = [key for key in lists if isinstance(node.value[key][0], dict)]
        return _without_question(side_by_side(node.asking(None), records)) if records else []
    question = None if has_reply(found) else open_question(found)
    more = side_by_side(node.asking(question or node.question), layout.others)
    if question and question.passages and has_turn(more):
        return converse(node.asking(question), more)
    return _without_question(more) if question else more


def _is_named_prompt(layout: Layout, key: str, value: object) -> bool:
    """`system` alone may be an operating system, and `instructions` a recipe."""
    if layout.kinds[key] is Kind.SYSTEM:
        return True
    words = normal(key).split("_")
    if "system" not in words:
        return words == ["instructions"] and "model" in layout.named
    is_beside_a_chat = layout.chats or layout.replies or layout.first(("model", "user"))
    return bool(is_beside_a_chat) or (isinstance(value, str) and evidence.is_utterance(value))


def _system_replies(record: dict[str, Any], layout: Layout) -> bool:
    """Dialogue corpora write `{"user": ..., "system": ...}`, in that order."""
    if layout.replies or not layout.has("user", "system") or len(layout.prompts) > 1:
        return False
    user, system = layout.named["user"], layout.named["system"]
    is_speech = isinstance(record[system], str) and not evidence.reads_as_prompt(record[system])
    return is_speech and layout.keys.index(user) < layout.keys.index(system)


def _preferred(keys: list[str], record: dict[str, Any], layout: Layout) -> list[str]:
    """`0` picks `response_0` and `model_a` picks `response_a`. A tie rejects neither."""
    if layout.winner is None:
        return keys
    label = normal(str(record[layout.winner])).rpartition("_")[2]
    return [key for key in keys if normal(key).rpartition("_")[2] == label] or keys


def _read_exchange(node: Node, layout: Layout, history: Found, reply_keys: list[str]) -> Found:
    record, user_keys, canned_keys = node.value, layout.users, layout.canned
    if node.context.setting == "translations":
        reply_keys = canned_keys = []
    earlier = open_question(history) if history else None
    if earlier and not earlier.passages and "messages" in layout.named:
        # An evaluation log that has the whole chat repeats its parts as the input and the output.
        user_keys = [key for key in user_keys if isinstance(record[key], str)]
        reply_keys = [key for key in reply_keys if isinstance(record[key], str)]
    asking: Found = []
    for key in layout.requests:
        asking += read_request(node[key])
    if user_keys and not (earlier and earlier.passages):
        is_answered = any(map(record.get, reply_keys + canned_keys))
        asking += read_question(node, layout, user_keys, is_answered)
    question = open_question(asking) or earlier or node.question
    if question and earlier and earlier.follows:
        question = question._replace(follows=True)
    node = node.asking(question)
    answers = _read_answers(node, layout, reply_keys, canned_keys)
    # The reply is often the last turn of the history too, unless the history ends by waiting for it.
    awaited = earlier.passages if earlier else ()
    is_awaited = awaited and all(isinstance(one, Exchange) and one.user == awaited for one in answers)
    told = history + asking
    found = once([told, answers]) if len(told) > 1 and not is_awaited else told + answers
    return [*found, Question((), follows=True)] if answers and has_reply(answers) else found


def _read_answers(node: Node, layout: Layout, reply_keys: list[str], canned_keys: list[str]) -> Found:
    """Strings side by side are different replies. Beside an API's response, they are copies of its text."""
    record = node.value
    copies: list[Found] = []
    texts: Found = []
    for key in reply_keys:
        found = read_replies(node[key], layout.kinds[key])
        if isinstance(record[key], str):
            texts += found
        else:
            copies.append(found)
    for key in canned_keys:
        # A greeting answers nothing, and an intent's responses answer its patterns.
        is_variant = normal(key).endswith(("responses", "replies"))
        texts += read_canned(node[key] if is_variant else node[key].asking(None))
    found = once([*copies, texts]) if copies else texts
    if found or not (node.asked and reply_keys):
        return found
    for key in reply_keys:
        if layout.kinds[key] is not Kind.EXPECTED and (reply := silence(node[key])):
            return [node[key].answer(reply)]
    return [node.skip("no content")] if node.is_record and not any(record[key] for key in reply_keys) else []


def _with_rejected(node: Node, layout: Layout, found: Found) -> Found:
    """Give the last exchange of the chosen side the text of the other."""
    record, sides = node.value, layout.replies or layout.chats
    keys = [*layout.rejected, *(key for key in sides if key not in _preferred(sides, record, layout))]
    keys = [key for key in keys if record[key] and not isinstance(record[key], bool)]
    last = max((index for index, event in enumerate(found) if isinstance(event, Exchange)), default=None)
    if not keys or last is None or not isinstance(chosen := found[last], Exchange):
        return found
    notes: list[Skipped] = [node[key].skip(f"{key!r} holds what should not be said") for key in keys]
    is_preference = layout.winner or Kind.CHOSEN in layout.kinds.values()
    other = read_replies(node[keys[0]].asking(Question(chosen.user)), Kind.CHOSEN) if is_preference else []
    if texts := [turn_text(event.reply) for event in other if isinstance(event, Exchange)]:
        chosen = chosen._replace(rejected=texts[-1])
    return [*found[:last], chosen, *notes, *found[last + 1 :]]


def _read_plurals(node: Node, layout: Layout) -> Found | None:
    """The headings of a table, such as `Prompts` and `Bot Messages`, over one exchange a row."""
    plural = plural_layout(layout.keys)
    is_row = all(isinstance(node.value[key], str | None) for key in (*plural.users, *plural.replies))
    return read_pair(node, plural) if is_row else None


def _has_plurals(layout: Layout) -> object:
    if not (layout.users and (layout.replies or layout.canned)) and any(
        name.endswith("s") for name in layout.named
    ):
        plural = plural_layout(layout.keys)
        return plural.users and plural.replies
    return False


def _rounds(layout: Layout) -> list[list[str]]:
    """The keys of a record, cut where the first of the user's keys comes again: `user_1`, `user_2`."""
    starts = [key for key in layout.keys if key in layout.users]
    rounds: list[list[str]] = [[]]
    for key in layout.keys if len(starts) > 1 else ():
        if key in starts[1:] and _unnumbered(key) == _unnumbered(starts[0]):
            rounds.append([])
        rounds[-1].append(key)
    is_whole = all(not layout_of(tuple(keys)).is_inert for keys in rounds)
    has_replies = all(layout_of(tuple(keys)).replies for keys in rounds[:-1])
    return rounds if len(rounds) > 1 and is_whole and has_replies else []


def _unnumbered(key: str) -> list[str]:
    return [word for word in normal(key).split("_") if not word.isdigit()]


def _read_rounds(node: Node, layout: Layout) -> Found:
    return converse(node, [event for keys in _rounds(layout) for event in node.part(keys).visit()])


ROUNDS = Shape("several pairs in one record", dict, _read_rounds, _rounds)
PLURALS = Shape("plural headings", dict, _read_plurals, _has_plurals, (SPEECH_WORDS | SPEAKER_WORDS,))
PAIR = Shape("pair", dict, read_pair, lambda layout: not layout.is_inert, (SPEECH_WORDS,))
