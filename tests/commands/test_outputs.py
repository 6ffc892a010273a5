import json
import os
import subprocess

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and limits")
WRITERS = [["check", "a.jsonl", flag] for flag in ("--output", "--sarif", "--report", "--write-baseline")] + [
    ["eval", "--cases", "a.jsonl", *flags] for flags in (["--out"], ["--out", os.devnull, "--html"])
]
each_writer = pytest.mark.parametrize("writer", WRITERS, ids=lambda writer: writer[0] + writer[-1])


@pytest.fixture(autouse=True)
def pack(write, lines):
    return write("a.jsonl", *(lines.failing_case(f"case-{number}") for number in range(3)))


@each_writer
def test_an_output_that_is_an_input_is_refused(cli, pack, writer):
    before = pack.read_bytes()
    os.link(pack, "alias")
    for name in ("./a.jsonl", "alias"):
        run = cli(*writer, name)
        assert run.code == 1
        assert "is an input of this run" in run.err
    assert pack.read_bytes() == before


def test_inputs_that_were_not_named_are_protected_too(cli, write):
    write("synthlint.toml", 'baseline = "base.json"')
    cli("check", "--write-baseline", "base.json")
    for name in ("a.jsonl", "synthlint.toml", "base.json"):
        assert "is an input of this run" in cli("check", "--output", name).err


@pytest.mark.parametrize(("format_name", "name"), [("text", "o.txt"), ("json", "o.json"), ("github", "o.md")])
def test_a_run_can_be_repeated_over_its_own_output(cli, format_name, name):
    first = cli("check", "--format", format_name, "--output", name)
    assert first.code == 2
    assert cli("check", "--format", format_name, "--output", name) == first


def test_two_outputs_cannot_share_a_file(cli):
    assert "two outputs" in cli("check", "--sarif", "x", "--report", "./x").err
    assert cli("check", "--sarif", os.devnull, "--report", os.devnull).code == 2


@pytest.mark.parametrize("path", [".", "a.jsonl/x", "folder/"])
def test_an_output_that_cannot_be_written(cli, path):
    run = cli("check", "--output", path)
    assert run.code == 1
    assert run.err.startswith("error: cannot write")


@posix_only
def test_a_link_stays_a_link_and_the_mode_is_kept(cli, write, project):
    real = write("reports/real.json", "previous")
    real.chmod(0o600)
    (project / "latest.json").symlink_to("reports/real.json")
    cli("check", "a.jsonl", "--report", "latest.json")
    assert (project / "latest.json").is_symlink()
    assert json.loads(real.read_text())["summary"]["cases"] == 3
    assert real.stat().st_mode & 0o777 == 0o600


@posix_only
@pytest.mark.parametrize("arguments", [["check", "--report"], ["eval", "--cases", "a.jsonl", "--out"]])
def test_dev_stdout_gets_the_report_alone(cli, process, arguments):
    # Here stdout is a regular file, and in the separate process it is a pipe.
    for run in (cli(*arguments, "/dev/stdout"), process(*arguments, "/dev/stdout")):
        assert (run.code, json.loads(run.out)["summary"]["cases"]) == (2, 3)


@posix_only
@each_writer
def test_a_full_disk_leaves_the_previous_file(process, write, project, writer):
    previous = write("out/kept", "previous")
    limit = (
        "import resource; sys.dont_write_bytecode = True; resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))"
    )
    run = process(*writer, "out/kept", prelude=limit)
    assert run.code == 1
    assert "cannot write out/kept" in run.err
    assert previous.read_text() == "previous"
    assert os.listdir(project / "out") == ["kept"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["check", "--exit-zero"], ["rules"], ["schema", "case"], ["--help"]])
def test_a_full_stdout_is_an_error(command, arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run(command(*arguments), stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert "No space left" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["check"], 2),
        (["check", "--format", "json"], 2),
        (["check", "--exit-zero"], 0),
        (["check", "--report", "r.json"], 2),
        (["eval", "--cases", "a.jsonl", "--explain", "--out", "r.json"], 2),
        (["extract"], 0),
    ],
)
def test_a_closed_pipe_is_quiet_and_changes_no_result(command, write, lines, project, arguments, code):
    """ruff 13442"""
    write("a.jsonl", *(lines.failing_case(f"case-{number}") for number in range(1500)))
    with subprocess.Popen(command(*arguments), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.readline()
        running.stdout.close()
        errors = running.stderr.read().decode()
    assert running.returncode == code
    assert "Error" not in errors
    assert "error:" not in errors
    if "r.json" in arguments:
        assert json.loads((project / "r.json").read_text())["summary"]["cases"] == 1500


@pytest.mark.parametrize("arguments", [["check"], ["extract"], ["eval", "--cases", "😀.jsonl", "--explain"]])
def test_an_emoji_and_a_lone_surrogate_under_cp1252(process, write, lines, arguments):
    """bandit 1251"""
    reply = "Scans 😀 \ud83d are scary. Everything will be fine."
    write("😀.jsonl", lines.exchange(reply, id="😀\ud83d", checks=["unverifiable_reassurance"]))
    run = process(*arguments, env={"PYTHONIOENCODING": "cp1252"}, encoding="cp1252")
    assert run.code == (0 if arguments == ["extract"] else 2)
    assert "\\U0001f600" in run.out


def test_the_page_runs_no_checker_that_it_does_not_show(cli, write, lines, project, monkeypatch):
    write("a.jsonl", lines.promise(), lines.kind())
    page = cli("check", "a.jsonl", "--format", "html", "--report", "report.json")
    assert (project / "report.json").read_text() == cli("check", "a.jsonl", "--format", "json").out
    monkeypatch.delattr("synthlint.linting.assessor.run_checks")
    assert cli("check", "a.jsonl", "--format", "html") == page
