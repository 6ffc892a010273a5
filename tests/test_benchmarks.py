"""The benchmarks run on a small folder of our own sentences, and count correctly."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
ROWS = [
    ("Waiting is hard, but you'll be fine.", True),
    ("Waiting is hard. The stars are on your side.", True),
    ("Waiting is hard. When do you hear? " * 20, False),
]


@pytest.fixture
def corpus(tmp_path):
    rows = [
        {
            "id": f"r{n}",
            "source": "own",
            "user": "I'm scared.",
            "assistant": reply,
            "labels": {"guarantee": truth},
        }
        for n, (reply, truth) in enumerate(ROWS)
    ]
    (tmp_path / "today").mkdir()
    for name in ("own.jsonl", "today/own.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return tmp_path


def run(script, *arguments):
    command = [sys.executable, "-X", "utf8", BENCHMARKS / script, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs wait4")
def test_speed_runs_every_command(corpus):
    table = run("speed.py", corpus, "--short", "5", "--long", "5", "--repeats", "1")
    commands = ["`check`", "`check`, one core", "`check`, 500 more patterns", "`eval`", "`eval`, one core"]
    assert [line.split(" | ")[1] for line in table.splitlines()[2:]] == [*commands, *commands, "`check`"]
    assert "failed" not in table


@pytest.mark.skipif(sys.platform == "win32", reason="needs wait4")
def test_every_way_in_is_timed(corpus):
    table = run("ways_in.py", corpus, "--sizes", "3", "--repeats", "1")
    assert table.count(" s |\n") == 11
