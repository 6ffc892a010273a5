import json
import subprocess
import sys
from pkgutil import resolve_name

import pytest

from synthlint.project.catalog import RULES
from synthlint.version import __version__


def test_version_through_the_module():
    done = subprocess.run([sys.executable, "-m", "synthlint", "--version"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"synthlint {__version__}\n")


@pytest.mark.parametrize(
    "name", [[], ["accept"], ["check"], ["eval"], ["extract"], ["rules"], ["schema"], ["lsp"]]
)
def test_short_help(cli, name):
    run = cli(*name, "-h")
    assert run.code == 0
    assert run.out.startswith(" ".join(["Usage: synthlint", *name]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Usage: synthlint"),
        (["chek"], "No such command"),
        (["check", "--formt", "json"], "--format"),
        (["check", "--format", "xml"], "'xml' is not one of"),
        (["check", "--fail-on", "-1"], "--fail-on"),
        (["check", "--jobs", "0"], "--jobs"),
        (["check", "--select", "guarantees"], "Did you mean `guarantee`?"),
        (["check", "--ignore", "SL220"], "Did you mean `SL202`"),
        (["check", "--select", ""], "names no rule"),
        (["check", "--baseline", ""], "must not be empty"),
        (["check", "missing.jsonl"], "cannot read missing.jsonl: "),
        (["check", "a.jsonl", "--stdin-filename", "b.jsonl"], "the path must be `-`"),
        (["check", "-", "--changed-since", "HEAD"], "cannot read stdin"),
        (["check", "--write-baseline", "b.json", "--changed-since", "HEAD"], "needs every finding"),
        (["eval", "--fail-on", "many"], "--fail-on"),
        (["eval", "--planted", "--sarif", "a.sarif"], "writes no report"),
        (["rules", "SL999"], "unknown rule `SL999`"),
        (["schema", "other"], "'other' is not one of"),
    ],
)
def test_usage_errors_exit_1(cli, arguments, message):
    run = cli(*arguments)
    assert (run.code, run.out) == (1, "")
    assert message in run.err


def test_rules(cli):
    listing = cli("rules").out
    assert all(rule.id in listing and rule.name in listing for rule in RULES.values())
    page = cli("rules", "SL202").out
    assert page == cli("rules", "guarantee").out
    assert "SL202" in page
    assert "SL201" not in page.splitlines()[0]


@pytest.mark.parametrize(("name", "key"), [("case", "checks"), ("report", "summary"), ("config", "select")])
def test_schema(cli, name, key):
    assert key in json.loads(cli("schema", name).out)["properties"]


def test_lsp_without_the_extra_says_how_to_install_it(process):
    run = process("lsp", prelude="sys.modules['pygls'] = sys.modules['lsprotocol'] = None")
    assert (run.code, run.out) == (1, "")
    assert "[lsp]" in run.err


def test_extract_shows_what_was_read_and_what_was_skipped(cli, write, lines):
    write("chat.jsonl", lines.kind())
    write("package.json", '{"name": "app"}')
    write("old/chat.jsonl", lines.kind())
    write("scratch.jsonl", lines.kind())
    write(".gitignore", "scratch.jsonl\n")
    write("synthlint.toml", 'exclude = ["old"]')
    run = cli("extract")
    assert run.code == 0
    assert "user | I am scared about my scan results." in run.out
    assert "package.json: skipped: " in run.out
    assert "old: skipped: it matches `exclude`" in run.out
    assert "scratch.jsonl: skipped: git ignores it" in run.out
    assert run.err.startswith("Read 1 exchange and 0 prompts from 1 file")


def test_extract_exits_1_on_unreadable_input(cli, write, lines):
    write("chat.jsonl", lines.kind(), "{\n")
    run = cli("extract", "chat.jsonl")
    assert run.code == 1
    assert "unreadable" in run.out


@pytest.mark.parametrize("step", ["linting.judge.Judge.outcome", "linting.parts.split_file"])
def test_a_bug_met_in_one_file_is_reported_there_and_the_run_goes_on(check, write, lines, monkeypatch, step):
    write("a.jsonl", lines.kind())
    write("b.jsonl", lines.promise())
    real = resolve_name(f"synthlint.{step}")
    monkeypatch.setattr(f"synthlint.{step}", lambda *given: 1 / 0 if "a.jsonl" in given else real(*given))
    run = check("--exit-zero")
    assert (run.code, run.places) == (1, ["a.jsonl:1 SL901", "b.jsonl:1 SL202"])
    assert "a bug in synthlint: ZeroDivisionError" in run.out


def test_a_bug_met_in_a_case_is_fatal_to_eval(cli, write, lines, monkeypatch, project):
    write("a.jsonl", lines.passing_case("a"))
    monkeypatch.setattr("synthlint.linting.assessor.run_checks", lambda *_: 1 / 0)
    for flags in (["--cases", "a.jsonl"], ["--planted"]):
        run = cli("eval", *flags)
        assert (run.code, run.out) == (1, "")
        assert "ZeroDivisionError" in run.err
    assert not (project / "out/report.json").exists()


def test_any_other_bug_gives_one_line_and_no_traceback(check, monkeypatch):
    monkeypatch.setattr("synthlint.commands.check.format_summary", lambda *_, **__: 1 / 0)
    run = check()
    assert run.code == 1
    assert run.err.startswith("error: internal error")
    assert run.err.count("\n") == 1


def test_a_file_name_in_an_error_stays_text(check):
    assert "\x1b" not in check("a\x1b[2J\n::error::.jsonl").err


def test_a_small_check_loads_nothing_heavy(process, write, lines):
    write("cases.jsonl", lines.failing_case("a"))
    prelude = "import atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    loaded = set(process("check", "cases.jsonl", prelude=prelude).err.split())
    assert "synthlint.linting.judge" in loaded
    heavy = {"jsonschema", "multiprocessing", "pathspec", "pygls", "sarif_om", "subprocess", "yaml"}
    assert not loaded & heavy
