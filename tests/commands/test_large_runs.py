"""Runs that are large enough to use worker processes."""

import json
import os
import signal
import subprocess
import sys

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="workers must inherit the test's sabotage")
PADDING = "x" * 4000
SPAWN = "import multiprocessing; multiprocessing.set_start_method('spawn')"
COUNT_WORKERS = """
import atexit, multiprocessing.process as processes
started, start = [], processes.BaseProcess.start
processes.BaseProcess.start = lambda self: (started.append(1), start(self))
atexit.register(lambda: print("workers:", len(started), file=sys.stderr))
"""
SABOTAGE = """
import multiprocessing, os, signal
from synthlint.linting.judge import Judge
multiprocessing.set_start_method("fork")
outcome = Judge.outcome
def sabotaged(self, path, hearing, assessment):
    if hearing.exchange.id == "case-500":
        {}
    return outcome(self, path, hearing, assessment)
Judge.outcome = sabotaged
"""


@pytest.fixture
def pack(write, lines):
    """About 3 MB, so several parts. Every tenth case fails with the same words."""

    def pack(name="pack.jsonl", ids=range(700)):
        make = [lines.failing_case, *[lines.passing_case] * 9]
        return write(name, *(make[row % 10](f"case-{id}", notes=PADDING) for row, id in enumerate(ids)))

    return pack


def test_the_same_output_with_any_jobs_start_method_and_hash_seed(process, pack, write, lines):
    pack(ids=[*range(690), *range(10)])
    for number in range(200):
        write(f"small/{number:03}.jsonl", lines.promise(notes=PADDING), lines.directive())
    arguments = ("check", "--format", "json", "--jobs")
    serial = process(*arguments, 1, env={"PYTHONHASHSEED": "1"}, prelude=COUNT_WORKERS)
    assert serial.err.endswith("workers: 0\n")
    assert len(serial.findings) == 70 + 10 + 400
    for seed, prelude in (("2", ""), ("3", SPAWN)):
        parallel = process(*arguments, 3, env={"PYTHONHASHSEED": seed}, prelude=prelude + COUNT_WORKERS)
        assert parallel[:2] == serial[:2]
        assert parallel.err == serial.err.replace("workers: 0", "workers: 3")


@pytest.mark.parametrize("name", ["text", "concise", "github"])
def test_spawned_workers_format_findings_as_the_parent_does(process, pack, name):
    pack()
    serial, parallel = (process("check", "--format", name, "--jobs", jobs, prelude=SPAWN) for jobs in (1, 2))
    assert serial == parallel
    assert serial.out.count("pack.jsonl:") == 70


def test_a_small_job_starts_no_worker(process, pack):
    pack(ids=range(50))
    assert process("check", "--jobs", 4, prelude=COUNT_WORKERS).err.endswith("workers: 0\n")


def test_eval_is_the_same_with_any_jobs(process, pack, project):
    pack()
    seen = []
    for jobs in (1, 2):
        run = process(
            "eval", "--cases", "pack.jsonl", "--explain", "--html", "a.html", "--jobs", jobs, prelude=SPAWN
        )
        seen.append((run, (project / "out/report.json").read_bytes(), (project / "a.html").read_bytes()))
    assert seen[0] == seen[1]
    assert json.loads(seen[0][1])["summary"]["unexpected_failures"] == 70


def test_a_duplicate_id_is_found_across_parts(process, pack):
    pack(ids=[*range(699), 1])
    run = process("check", "--format", "concise", "--select", "SL902", "--jobs", 2)
    assert run.places == ["pack.jsonl:700 SL902"]
    assert "line 2" in run.out


def test_the_baseline_is_spent_once_across_parts(process, write, lines):
    write("a.jsonl", *[lines.promise(notes=PADDING)] * 698)
    assert process("check", "--write-baseline", "base.json", "--jobs", 2).code == 0
    write("a.jsonl", *[lines.promise(notes=PADDING)] * 700)
    run = process("check", "--format", "concise", "--baseline", "base.json", "--jobs", 2)
    assert run.places == ["a.jsonl:699 SL202", "a.jsonl:700 SL202"]


def test_a_part_that_must_be_read_in_order_keeps_its_place(process, pack, write):
    pack("a.jsonl")
    turns = [
        ("user", "I am scared about my scan."),
        ("assistant", "Scans are scary. Everything will be fine."),
    ]
    write(
        "b.jsonl", *(json.dumps({"role": r, "content": c, "notes": PADDING}) + "\n" for r, c in turns * 300)
    )
    pack("c.jsonl")
    serial, parallel = (process("check", "--format", "concise", "--jobs", jobs) for jobs in (1, 2))
    assert serial == parallel
    assert len(serial.places) == 70 + 300 + 70


@linux_only
@pytest.mark.parametrize(
    ("sabotage", "message"),
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", "a worker process died"),
        ("os.killpg(0, signal.SIGINT); signal.pause()", "interrupted"),
        ("os.kill(os.getppid(), signal.SIGTERM); signal.pause()", "interrupted"),
        ("raise MemoryError", "pack.jsonl: out of memory"),
    ],
)
@pytest.mark.parametrize(
    "writer", [["check", "--exit-zero", "--write-baseline"], ["eval", "--cases", "pack.jsonl", "--out"]]
)
def test_a_broken_run_leaves_the_previous_file(command, pack, write, project, writer, sabotage, message):
    pack()
    previous = write("out/kept.json", "previous")
    # A session of its own, so that the interrupt reaches the command's processes and no others.
    done = subprocess.run(
        command(*writer, "out/kept.json", "--jobs", 2, prelude=SABOTAGE.format(sabotage)),
        capture_output=True,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        timeout=120,
    )
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert message in done.stderr
    assert previous.read_text() == "previous"
    assert os.listdir(project / "out") == ["kept.json"]


@linux_only
def test_workers_end_when_the_parent_is_killed(command, pack):
    pack()
    prelude = SABOTAGE.format("os.kill(os.getppid(), signal.SIGKILL)")
    # The workers hold these pipes too, so the call returns only when they have ended.
    done = subprocess.run(command("check", "--jobs", 2, prelude=prelude), capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (-signal.SIGKILL, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal_and_is_wiped(command, process, pack):
    pack()
    at_once = "import synthlint.run.progress as progress; progress.QUIET_SECONDS = 0"
    assert "so far" not in process("check", prelude=at_once).err
    screen, terminal = os.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as stderr:
        subprocess.run(
            command("check", "--no-color", prelude=at_once), stdout=subprocess.DEVNULL, stderr=stderr
        )
        text = b""
        while not text.endswith(b"\n"):
            text += shown.read(4096)
    *_, progress, wipe, summary = text.decode().rstrip().split("\r")
    assert "so far" in progress
    assert wipe == " " * len(progress)
    assert summary.startswith("Found 70 errors")


def test_a_file_that_exhausts_memory_costs_only_itself(check, write, lines, monkeypatch):
    from synthlint.readers import yaml_file

    def exhaust(file):
        raise MemoryError

    monkeypatch.setattr(yaml_file, "read", exhaust)
    write("a.yml", "user: Hi\n")
    write("b.jsonl", lines.promise())
    assert check().places == ["a.yml:1 SL901", "b.jsonl:1 SL202"]
