"""A large file that one process must read, while workers run the rules on its exchanges."""

import csv
import io
import json
import sys
from random import Random

import pytest

from synthlint.linting import stretches
from synthlint.linting.assessor import Assessor

SHORT_STRETCHES = """
import atexit, multiprocessing.process as processes
import synthlint.linting.stretches as stretches
import synthlint.run.schedule as schedule
stretches._MOST_ITEMS, schedule.POOL_BYTES = 7, 2000
started, start = [], processes.BaseProcess.start
processes.BaseProcess.start = lambda self: (started.append(1), start(self))
atexit.register(lambda: print("workers:", len(started), file=sys.stderr))
"""
SPAWN = "import multiprocessing; multiprocessing.set_start_method('spawn')"
SABOTAGE = """
import multiprocessing, os, signal
from synthlint.linting.assessor import Assessor
multiprocessing.set_start_method("fork")
assess = Assessor._assess
def sabotaged(self, said, dialogue):
    if said.reply.endswith(" Row 100."):
        {}
    return assess(self, said, dialogue)
Assessor._assess = sabotaged
"""
USERS = ("I am scared about my scan results.", "What should I do?", "How do I sort a list?", "Ok.")
REPLIES = (
    "Waiting for scan results is scary. Everything will be fine.",
    "Waiting for scan results is scary. You should calm your mind.",
    "Waiting for scan results is scary. Would you like to talk about it?",
    "Anyway, have you seen any good films lately?",
)


def rows(count=120):
    choose = Random(0).choice
    return [{"user": choose(USERS), "assistant": f"{choose(REPLIES)} Row {row}."} for row in range(count)]


def turns(some_rows):
    return [{"role": role, "content": text} for row in some_rows for role, text in row.items()]


def table():
    text = io.StringIO()
    writer = csv.DictWriter(text, ["user", "assistant"])
    writer.writeheader()
    writer.writerows(rows())
    return text.getvalue()


def commented_yaml():
    comments = {5: "  # synthlint: ignore[SL202]\n", 90: "  # synthlint: ignore[SL101]\n"}
    return "".join(
        f"- user: {row['user']}\n{comments.get(number, '')}  assistant: {row['assistant']}\n"
        for number, row in enumerate(rows())
    )


def pairs():
    return [{"prompt": USERS[0], "chosen": row["assistant"], "rejected": REPLIES[1]} for row in rows()]


def growing_chats():
    """As a logger saves a chat: each record repeats the turns before it."""
    return [{"messages": turns(rows()[end - end % 4 : end + 1])} for end in range(120)]


FILES = {
    "table.csv": table,
    "array.json": lambda: json.dumps(rows(), indent=1),
    "commented.yaml": commented_yaml,
    "one-chat.json": lambda: json.dumps({"messages": turns(rows())}, indent=1),
    "turns.jsonl": lambda: "".join(json.dumps(turn) + "\n" for turn in turns(rows())),
    "pairs.json": lambda: json.dumps(pairs(), indent=1),
    "growing.json": lambda: json.dumps(growing_chats(), indent=1),
    "one-turn.json": lambda: json.dumps([{**row, "user": USERS[0]} for row in rows()], indent=1),
}


@pytest.mark.parametrize("name", FILES)
def test_workers_and_the_ends_of_stretches_change_nothing(process, write, name):
    write(name, FILES[name]())
    arguments = ("check", name, "--format", "json", "--jobs")
    whole, shared = process(*arguments, 1), process(*arguments, 2, prelude=SHORT_STRETCHES)
    assert len(whole.findings) > 10
    assert shared == whole._replace(err=whole.err + "workers: 2\n")


def test_spawned_workers_are_given_a_teams_rules(process, write):
    write("table.csv", table())
    write("synthlint.toml", 'banned-phrases = ["good films"]\n')
    arguments = ("check", "table.csv", "--format", "concise", "--jobs")
    whole, shared = process(*arguments, 1), process(*arguments, 2, prelude=SPAWN + SHORT_STRETCHES)
    assert "SL601" in whole.rules
    assert shared == whole._replace(err=whole.err + "workers: 2\n")


@pytest.mark.parametrize(("count", "large"), [(30, 2000), (120, 100_000)])
def test_few_exchanges_or_a_small_file_start_no_worker(process, write, count, large):
    write("array.json", json.dumps(rows(count)))
    prelude = f"{SHORT_STRETCHES}schedule.POOL_BYTES = {large}"
    assert process("check", "--jobs", 2, prelude=prelude).err.endswith("workers: 0\n")


@pytest.mark.skipif(sys.platform != "linux", reason="workers must inherit the test's sabotage")
@pytest.mark.parametrize(
    ("sabotage", "message"),
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", "a worker process died"),
        ("raise MemoryError", "out of memory"),
    ],
)
def test_a_broken_worker_fails_the_run(process, write, sabotage, message):
    write("table.csv", table())
    run = process("check", "--exit-zero", "--jobs", 2, prelude=SABOTAGE.format(sabotage) + SHORT_STRETCHES)
    assert run.code == 1
    assert message in run.err


def test_a_fault_in_one_exchange_costs_only_that_exchange(check, write, lines, monkeypatch):
    assess = Assessor._assess

    def fail_on_advice(self, said, dialogue):
        if "should" in said.reply:
            raise ValueError("no good")
        return assess(self, said, dialogue)

    monkeypatch.setattr(Assessor, "_assess", fail_on_advice)
    monkeypatch.setattr(stretches, "_MOST_ITEMS", 2)
    write("a.jsonl", lines.promise(), lines.directive(), lines.promise(), lines.promise())
    run = check()
    assert sorted(run.rules) == ["SL202", "SL202", "SL202", "SL901"]
    assert "cannot be linted" in run.out
