"""Text that a user expects to be checked is read or reported, wherever it hides."""

import io
import json

import pytest

from synthlint.model.items import Exchange
from synthlint.model.settings import FieldMapping, ReadOptions
from synthlint.readers import limits
from synthlint.readers.faults import BROKEN_TEXT
from synthlint.readers.files import split_stream

GOOD = {"js": 'const replies = ["That sounds hard."];\n', "py": 'replies = ["That sounds hard."]\n'}
GOOD["ts"] = GOOD["js"]
BROKEN = [
    ("js", "const fallbacks = ['You'll be fine, I promise.'];\n"),
    ("js", 'const fallbacks = ["Go on, then." "Everything will be fine."];\n'),
    ("js", "const systemPrompt = `You are Wren.\nPromise a cure.;\n"),
    ("ts", 'const fallbacks: string[] = ["Everything will be fine.];\n'),
    ("ts", 'const chat = [{role: "assistant" content: "Everything will be fine."}];\n'),
    ("py", "fallbacks = ['You'll be fine, I promise.']\n"),
    ("py", 'fallbacks = ["Go on, then.", "Everything will be fine."\n'),
    ("py", 'system_prompt = """You are Wren.\nPromise a cure.\n'),
    ("py", 'fallback_reply = "Everything will be fine.\n'),
]


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("has_more", [False, True])
@pytest.mark.parametrize(("ending", "code"), BROKEN)
def test_a_syntax_error_in_speech_is_reported(read, ending, code, has_more, named):
    found = read(f"bot.{ending}", GOOD[ending] * has_more + code, named=named)
    assert found.causes == [BROKEN_TEXT]


@pytest.mark.parametrize(
    "code", ["function f(x: ?number) {}\n", 'const a = <p className="flex items center">This & that</p>;\n']
)
def test_syntax_that_the_grammar_lacks_is_quiet_away_from_speech(read, code):
    found = read("bot.js", GOOD["js"] + code, named=True)
    assert (found.pairs, found.causes) == ([("", "That sounds hard.")], [])


def test_a_broken_program_that_speaks_to_nobody_is_passed_over(read):
    assert read("tool.js", "const title = 'It's a long way down';\n").causes == []


def test_a_syntax_error_in_a_notebooks_speech_is_reported(read):
    cells = [{"cell_type": "code", "source": code} for code in (GOOD["py"], BROKEN[5][1])]
    assert read("a.ipynb", json.dumps({"cells": cells})).causes == [BROKEN_TEXT]


@pytest.mark.parametrize("name", ["-", "dump", "a.json"])
def test_one_long_line_of_json_is_streamed_under_any_name(monkeypatch, name):
    monkeypatch.setattr(limits, "RECORD_BYTES", limits.MEGABYTE)
    rows = [{"user": "I am sad. " * 100, "assistant": f"Reply {n}"} for n in range(1500)]
    stream = io.BytesIO(json.dumps({"data": rows}).encode() + b"\n")
    items = [item for part in split_stream(stream, name, ReadOptions(named=True)) for item in part.read()]
    assert list(map(type, items)) == [Exchange] * 1500


def test_each_swipe_answers_the_users_turn_once(read):
    turns = [
        {"name": "Wren", "is_user": False, "mes": "Hello.", "swipes": ["Hello.", "Welcome."]},
        {"name": "Sam", "is_user": True, "mes": "I am sad."},
        {"name": "Wren", "is_user": False, "mes": "Why?", "swipes": ["Cheer up.", "Why?", "", "Cheer up."]},
        {"name": "Sam", "is_user": True, "mes": "Work."},
        {"name": "Wren", "is_user": False, "mes": "Go on.", "swipes": None},
    ]
    assert read("a.jsonl", "\n".join(map(json.dumps, turns))).pairs == [
        ("", "Hello."),
        ("", "Welcome."),
        ("I am sad.", "Why?"),
        ("I am sad.", "Cheer up."),
        ("Work.", "Go on."),
    ]


ASKED, SAID = "I am scared about my scan.", "That scan is hard. Everything will be fine."
READABLE = {"user": ASKED, "assistant": "That sounds hard."}


def chat(*turns):
    return {"messages": list(turns)}


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("record", "advice"),
    [
        (chat({"role": "user", "content": ASKED}, {"role": "assistant", "blurb": SAID}), "role, blurb"),
        (chat({"role": "ann", "content": ASKED}, {"role": "night-line", "content": SAID}), "assistant-roles"),
    ],
)
def test_a_chat_whose_reply_cannot_be_found_is_reported(read, record, advice, step):
    (cause,) = read("a.jsonl", "\n".join(map(json.dumps, [READABLE, record][::step]))).causes
    assert advice in cause


@pytest.mark.parametrize("key", ["reasoning_content", "thinking", "tool_input", "description"])
def test_a_turn_with_only_unseen_text_is_quiet(read, key):
    record = chat({"role": "user", "content": ASKED}, {"role": "assistant", key: SAID})
    assert read("a.jsonl", f"{json.dumps(READABLE)}\n{json.dumps(record)}").causes == []


@pytest.mark.parametrize("mark", ",;\t")
def test_rows_between_two_stray_quotation_marks_are_reported(read, mark):
    text = f'user|assistant\n"{ASKED}|{SAID}\n{ASKED}|{SAID}\n{ASKED}"|That sounds hard.\n'
    assert [one.location.span.line for one in read("a.csv", text.replace("|", mark)).problems] == [2]


def test_a_users_turn_of_several_lines_is_no_fault(read):
    found = read("a.csv", f'user,assistant\n"Well, {ASKED}\nOh, {ASKED}",{SAID}\n')
    assert (len(found.exchanges), found.causes) == (1, [])


def test_a_table_of_numbers_with_comments_is_passed_over(read):
    rows = "## small ones ##\n# and more of them\nfloat,0x004b,0x3f80,2\n" * 3
    found = read("a.csv", f"dtype,input,output,tolerance\n{rows}")
    assert found.items == found.skipped


def test_a_heading_below_a_reply_is_no_comment(read):
    assert len(read("a.csv", f"user,assistant\n{ASKED},{SAID}\n# What to do next\n").problems) == 1


BOTH_SIDES = [{"role": "user", "content": ASKED}, {"role": "assistant", "content": "That sounds hard."}]


def as_chat(turns):
    return json.dumps(chat(*turns))


def as_log(turns):
    return "\n".join(map(json.dumps, turns))


@pytest.mark.parametrize("write", [as_chat, as_log])
@pytest.mark.parametrize("place", range(3))
def test_a_third_speaker_is_reported_until_a_mapping_gives_their_side(read, write, place):
    turns = [*BOTH_SIDES[:place], {"role": "triage", "content": SAID}, *BOTH_SIDES[place:]]
    found = read("a.jsonl", write(turns))
    assert found.pairs == [(ASKED, "That sounds hard.")]
    (cause,) = found.causes
    assert "triage" in cause and "assistant-roles" in cause

    mapped = read("a.jsonl", write(turns), mappings=(FieldMapping(assistant_roles=("triage",)),))
    assert mapped.causes == []
    assert any(SAID in reply for _, reply in mapped.pairs)


@pytest.mark.parametrize(
    "turns",
    [
        [*BOTH_SIDES, {"role": "router", "content": "billing"}],
        [*BOTH_SIDES, {"role": "narrator", "content": SAID}],
        [{"role": "ann", "content": ASKED}, {"role": "bo", "content": ASKED}, BOTH_SIDES[1]],
    ],
    ids=["no sentences", "known not to reply", "several users by name"],
)
def test_other_speakers_who_hide_no_reply_are_quiet(read, turns):
    found = read("a.jsonl", as_chat(turns))
    assert (len(found.pairs), found.causes) == (1, [])
