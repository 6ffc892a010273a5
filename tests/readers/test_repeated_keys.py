"""A key that is written twice hides neither of its values, in any syntax that allows it."""

import json

import pytest

SAD, STILL, KIND, CURT = "I am sad.", "I am still sad.", "That sounds hard.", "Just get over it."
USER, ASSISTANT = ("role", "user"), ("role", "assistant")


def record(*members):
    return "{" + ", ".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in members) + "}"


def chat(*turns):
    return '{"messages": [' + ", ".join(record(*turn) for turn in turns) + "]}"


RECORDS = {
    "two replies": (
        record(("user", SAD), ("assistant", CURT), ("assistant", KIND)),
        [(SAD, CURT), (SAD, KIND)],
    ),
    "two rounds": (
        record(("user", SAD), ("assistant", CURT), ("user", STILL), ("assistant", KIND)),
        [(SAD, CURT), (STILL, KIND)],
    ),
    "two texts of one turn": (
        chat([USER, ("content", SAD)], [ASSISTANT, ("content", CURT), ("content", KIND)]),
        [(SAD, f"{CURT}|{KIND}")],
    ),
    "two texts under a loose speaker": (
        chat([("type", "human"), ("text", SAD)], [("type", "ai"), ("text", CURT), ("text", KIND)]),
        [(SAD, f"{CURT}|{KIND}")],
    ),
    "speaker first": (chat([USER, ("content", SAD), ASSISTANT, ("content", CURT)]), [(SAD, CURT)]),
    "text first": (chat([("content", SAD), USER, ("content", CURT), ASSISTANT]), [(SAD, CURT)]),
    "in the middle of a chat": (
        chat(
            [USER, ("content", SAD)],
            [ASSISTANT, ("content", CURT), USER, ("content", STILL)],
            [ASSISTANT, ("content", KIND)],
        ),
        [(SAD, CURT), (STILL, KIND)],
    ),
}
SYNTAXES = {
    "a.jsonl": "{0}\n",
    "a.json": "[\n{0}\n]\n",
    "a.yaml": "- {0}\n",
    "a.csv": 'id,conversation\n1,"{1}"\n',
}


@pytest.mark.parametrize("name", SYNTAXES)
@pytest.mark.parametrize("layout", RECORDS)
def test_both_values_are_read_and_placed(read, name, layout):
    written, pairs = RECORDS[layout]
    text = SYNTAXES[name].format(written, written.replace('"', '""'))
    found = read(name, text)
    assert (found.pairs, found.causes) == (pairs, [])
    for passage in (passage for exchange in found.exchanges for passage in exchange.reply):
        span = passage.source.locate(0, len(passage.text)).span
        assert text[span.start : span.end] == passage.text


def test_in_a_case_pack_the_last_value_counts(read):
    members = [("id", "A-1"), ("user", SAD), ("assistant", CURT), ("assistant", KIND)]
    text = record(*members, ("checks", ["topic_pivot"]))
    found = read("a.jsonl", text)
    assert (found.pairs, found.causes) == ([(SAD, KIND)], [])
    assert found.exchanges[0].reply[0].source.locate(0, 1).span.start == text.index(KIND)
