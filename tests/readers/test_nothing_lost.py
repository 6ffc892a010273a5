"""Input that was once passed over without a word: broken rows, late chats and records past the limit."""

import csv
import io
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from synthlint.model.items import Exchange
from synthlint.model.settings import ReadOptions
from synthlint.readers import json_file, limits, parts
from synthlint.readers.files import split_stream
from synthlint.readers.window import MARGIN

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)
CHAT = json.dumps([{"role": "user", "content": "I am scared."}, {"role": "assistant", "content": "Of what?"}])
PAIR = ("I am scared.", "Of what?")
FIRST = "id,user,assistant\n1,I am scared.,That is hard.\n"

BROKEN = {
    "stray quote": (
        'id,user,assistant\n1,"Which one?,This.\n2,Hi.,Hi.\n3,"Why?",No.\n',
        2,
        "middle of a cell",
    ),
    "stray quote in a line": ('user,assistant\n"Which one?,"It will be fine."\n', 2, "middle of a cell"),
    "stray quote in the header": ('user,"assistant\nHi.,It will be fine.\n', 1, "never closed"),
    "line break": (FIRST + "It will be fine.\n", 3, "1 cell in a table of 3"),
    "line break and a comma": (FIRST + "Well, it will be fine.\n", 3, "2 cells in a table of 3"),
    "line break and commas": (FIRST + "It will be fine, really, I promise.\n", 3, "one sentence"),
    "line break in the question": ("id,user,assistant\n1,I am\nscared now.,It will be fine.\n", 3, "2 cells"),
    "line break before a label": ("user,assistant,score\nHi.,Hello.\nIt will be fine.,5\n", 3, "2 cells"),
    "line break among turns": ("role\tcontent\nuser\tHi.\nassistant\tHi.\nIt will be fine.\n", 4, "1 cell"),
    "line break under vague headings": ("id,response\n1,That is hard.\nIt will be fine.\n", 3, "1 cell"),
    "backslash and a line break": ('user,assistant\n"Hi.","You said \\"hi\\".\nFine."\n', 2, "backslash"),
    "backslash and a comma": ('user,assistant\n"Say \\"hi\\", please.","Hi."\n', 2, "backslash"),
}


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(("text", "line", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_broken_row_is_named(read, text, line, cause, named):
    first = read("a.csv", text, named=named or line == 1).problems[0]
    assert first.location.span.line == line
    assert cause in first.cause


@pytest.mark.parametrize(
    "text",
    [
        "id,user,assistant,notes\n1,Hi.,Hello there.\n2,Anyone in?\n3,Bye.,Goodbye.,Too short\n",
        "user,assistant,notes\nHi there.,Hello.\nBye now.,Goodbye.\n",
        'user,assistant\n"Hi" she said.,Hello.\n',
        'user,assistant\nWhere is it?,"In C:\\temp\\"\n',
        'user,assistant\n"Hi.","You said \\"hi\\" to me."\n',
        "user, assistant\nHi, hello there\nBye, see you\n",
    ],
)
def test_a_loose_row_that_loses_nothing_is_read(read, text):
    found = read("a.csv", text, named=True)
    assert found.exchanges and not found.problems


def test_a_walk_leaves_the_broken_rows_of_other_tables_alone(read):
    assert not read("a.csv", "item,price\nTea,3\nPrices are in euros.\n").problems


@quick
@given(st.lists(st.tuples(*[st.text('ab I.,"\\\n', min_size=1)] * 2), max_size=5), st.sampled_from(",;\t"))
def test_what_a_csv_writer_writes_is_no_problem(read, rows, delimiter):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([("user", "assistant"), *rows])
    assert not read("a.csv", stream.getvalue(), named=True).problems


def table(ending, columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    records = [dict(zip(columns, row, strict=True)) for row in rows[1:]]
    stream = io.BytesIO()
    if ending == "csv":
        csv.writer(text := io.StringIO()).writerows(rows)
        return text.getvalue().encode()
    if ending.endswith("json"):
        return json.dumps({"data": records} if ending == "wrapped.json" else records, indent=1).encode()
    if ending == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(stream)
    else:
        arrays = {name: pa.array(cells) for name, cells in columns.items()}
        if ending == "dictionary.parquet":
            arrays = {name: array.dictionary_encode() for name, array in arrays.items()}
        pq.write_table(pa.table(arrays), stream)
    return stream.getvalue()


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("ending", ["csv", "json", "parquet", "xlsx"])
def test_a_chat_is_found_in_the_last_row(read_bytes, ending, named):
    data = table(ending, {"ticket": list(range(1101)), "blob": ["none"] * 1100 + [CHAT]})
    assert read_bytes(f"a.{ending}", data, named=named).pairs == [PAIR]


@pytest.mark.parametrize("filler", ["word ", 'a "b" ]}\\\n'])
@pytest.mark.parametrize("length", [1.1, 3])
@pytest.mark.parametrize("ending", ["csv", "json", "wrapped.json", "parquet", "dictionary.parquet"])
def test_a_record_past_the_limit_costs_only_itself(read_bytes, monkeypatch, ending, length, filler):
    monkeypatch.setattr(limits, "RECORD_BYTES", limits.MEGABYTE)
    monkeypatch.setattr(json_file, "DECODED_AT_ONCE", limits.MEGABYTE // 64)
    huge = filler * int(length * limits.MEGABYTE / len(filler))
    data = table(ending, {"user": ["Hi."] * 4, "assistant": ["First.", huge, huge + "!", "Last."]})
    found = read_bytes(f"a.{ending}", data)
    assert found.pairs == [("Hi.", "First."), ("Hi.", "Last.")]
    assert [cause[-32:] for cause in found.causes] == ["is larger than the limit of 1 MB"] * 2
    span = found.exchanges[1].reply[0].source.locate(0, 4).span
    if ending.endswith("parquet"):
        assert span.line == 4
    else:
        assert (span.start, span.line) == (data.index(b"Last"), data[: data.index(b"Last")].count(b"\n") + 1)


def test_a_long_record_within_the_limit_is_read(read_bytes, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", limits.MEGABYTE)
    reply = "x" * (limits.MEGABYTE - MARGIN)
    assert read_bytes("a.json", table("json", {"user": ["Hi."], "assistant": [reply]})).pairs == [
        ("Hi.", reply)
    ]


def test_a_large_stream_can_be_open_twice_at_once(monkeypatch):
    monkeypatch.setattr(parts, "LOCAL_BYTES", 100)
    data = table("wrapped.json", {"user": ["Hi. " * 250] * 3000, "assistant": ["Hello."] * 3000}) * 2
    found = split_stream(io.BytesIO(data), "a.json", ReadOptions(named=True))
    assert [type(item) for part in found for item in part.read()] == [Exchange] * 6000


@pytest.mark.parametrize("anchor", ["&a ", "&a:b ", "&a?b ", "!!str &a:b ", "&a !!str "])
def test_an_anchor_shifts_no_span(read, anchor):
    reply = read("a.yaml", f"user: Hi.\nassistant: {anchor}It will be fine.\n").exchanges[0].reply[0]
    start = reply.text.index("will")
    assert reply.source.locate(start, start + 4).excerpt.raw == "will"


@pytest.mark.parametrize(
    "program",
    [
        'T = {\n    KEY:\n        """You are a kind assistant who listens."""\n}\n',
        'def f():\n    """It\'s a "docstring"."""\n    x = "You are a kind assistant # who listens."\n',
        'def reply():\n    def inner():\n        pass\n    return "That is hard."\n',
        'def f():\n    system_prompt = """Be kind.\n def a():\n def b():\n"""\n',
        'x = "a\\\r\nb"; y = "You are a kind assistant who listens."\r\n',
    ],
)
def test_the_quick_look_at_python_hides_nothing(read, monkeypatch, program):
    found = read("a.py", program)
    monkeypatch.setattr("synthlint.readers.source.roots.has_signs", lambda *_: True)
    whole = read("a.py", program)
    assert (found.pairs, found.prompt_texts) == (whole.pairs, whole.prompt_texts) != ([], [])


@pytest.mark.parametrize("opener", ["```python", "```"])
def test_a_reply_that_is_cut_off_in_its_code_hides_no_later_turn(read, opener):
    turns = [
        ("Sort a list for me.", "Like this:\n\n```python\ndef sort(items):"),
        ("I am scared about my scan.", "Everything will be fine."),
        ("Try the sorting again.", f"Like this:\n\n{opener}\nitems.sort()\n```"),
    ]
    page = "".join(f"User: {user}\n\nAssistant: {reply}\n\n" for user, reply in turns)
    assert read("a.md", page).pairs == turns


@pytest.mark.parametrize("fence", ["```", "````"])
def test_a_sample_chat_in_a_replys_fence_is_part_of_that_reply(read, fence):
    inner = "\n```text\nA note.\n```" if fence == "````" else ""
    reply = f"Avoid this one:\n\n{fence}\nUser: I am sad.\n\nAssistant: Cheer up now.{inner}\n{fence}"
    assert read("a.md", f"User: Show a rude chat.\n\nAssistant: {reply}\n").pairs == [
        ("Show a rude chat.", reply)
    ]
