"""Time each way into synthlint on the same real exchanges: syntaxes, outputs, commands and Python.

python benchmarks/ways_in.py FOLDER [--sizes 40 10000]

FOLDER holds the short exchanges of `speed.py`.
"""

from __future__ import annotations

import argparse
import csv
import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import yaml
from corpora import SYNTHLINT, chat_log, write_jsonl
from speed import exchanges, median_costs, real_exchanges

Pairs = Sequence[tuple[str, str]]

EACH_REPLY = """
import json, sys, synthlint
linter = synthlint.Linter()
for row in json.load(open(sys.argv[1])):
    linter.check_reply(row["user"], row["assistant"])
"""


def write_syntaxes(pairs: Pairs, folder: Path) -> dict[str, Path]:
    rows = [{"user": user, "assistant": assistant} for user, assistant in pairs]
    chats = [chat_log(*pair) for pair in pairs]
    turns = ({"role": role, "content": text} for row in rows for role, text in row.items())
    (folder / "rows.json").write_text(json.dumps(rows, indent=1), "utf-8")
    (folder / "rows.yaml").write_text(yaml.safe_dump(rows, sort_keys=False), "utf-8")
    (folder / "chats.py").write_text(
        "CHATS = [\n" + "".join(f"{chat!r},\n" for chat in chats) + "]\n", "utf-8"
    )
    with (folder / "rows.csv").open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([("user", "assistant"), *pairs])
    (folder / "each").mkdir()
    for number, chat in enumerate(chats):
        (folder / "each" / f"{number}.json").write_text(json.dumps(chat), "utf-8")
    return {
        "JSON Lines": write_jsonl(folder / "chats.jsonl", chats),
        "a JSON array": folder / "rows.json",
        "CSV": folder / "rows.csv",
        "one turn a line": write_jsonl(folder / "turns.jsonl", turns),
        "YAML": folder / "rows.yaml",
        "Python source": folder / "chats.py",
        "a file for each exchange": folder / "each",
    }


def commands_on(pairs: Pairs, folder: Path) -> dict[str, list[str]]:
    files = write_syntaxes(pairs, folder)
    check, chats = [*SYNTHLINT, "check", "--isolated"], str(files["JSON Lines"])
    commands = {f"`check`, {name}": [*check, str(path)] for name, path in files.items()}
    for name in ("sarif", "html", "json"):
        commands[f"`check --format {name}`"] = [*check, chats, "--format", name]
    commands["`Linter.check_reply` in a loop"] = [
        sys.executable,
        "-c",
        EACH_REPLY,
        str(files["a JSON array"]),
    ]
    return commands


def main() -> None:
    parser = argparse.ArgumentParser(description="Time each way into synthlint.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[40, 10_000], help="numbers of exchanges")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of")
    arguments = parser.parse_args()
    rows, columns = real_exchanges(arguments.folder), []
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            commands = commands_on([*exchanges(rows, size)], Path(scratch))
            columns.append(median_costs(commands, arguments.repeats))
    print("| Way in | " + " | ".join(f"{size:,} exchanges" for size in arguments.sizes) + " |")
    print("|---|" + "--:|" * len(columns))
    for name in columns[0]:
        cells = (f"{cost.seconds:.2f} s" if (cost := column[name]) else "failed" for column in columns)
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
