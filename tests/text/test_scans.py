"""A scan for several signals must find what each of them finds alone."""

import json
from pathlib import Path

from synthlint.cases.checks import SIGNALS_OF_THE_CHECKS
from synthlint.engine.verdicts import helplines
from synthlint.project.catalog import DEFAULT_SETTINGS
from synthlint.rules.patterns import Signal, configured
from synthlint.rules.rulebook import rulebook_of
from synthlint.rules.scans import Scan
from synthlint.text.analysis import Text

WORDING = Path(__file__).parents[1] / "rules/wording.jsonl"


def all_that_is_found(signal, text):
    ranges = [(start, start + 4) for start in range(0, len(text.words), 3)]
    return (
        sorted(signal.proposals(text), key=lambda match: (match.hit, match.pattern.id)),
        [signal.find(text, sentence) for sentence in text.sentences],
        [signal.find_in(text, *hit) for hit in ranges],
    )


def test_a_joint_scan_finds_what_each_signal_finds_alone():
    two_groups = Signal("team", [configured("you ... to")], [configured("i am"), configured("you")])
    replies = rulebook_of(DEFAULT_SETTINGS).patterns["reply"]
    signals = (replies, helplines.names(), *SIGNALS_OF_THE_CHECKS, two_groups)
    scan, fired = Scan(*signals), set()
    rows = map(json.loads, WORDING.read_text("utf-8").splitlines())
    for raw in [row["assistant"] for row in rows if "assistant" in row][::3]:
        together = Text(raw)
        scan.read(together)
        for signal in signals:
            found = all_that_is_found(signal, together)
            assert found == all_that_is_found(signal, Text(raw)), (signal.id, raw)
            fired |= {signal} if found[0] else set()
    assert fired >= {replies, two_groups, *SIGNALS_OF_THE_CHECKS[:2]}
