"""Helplines that have closed, and known lines' numbers mistyped. `language/helplines.toml` has the facts."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import Any

from synthlint.bundled import english
from synthlint.engine.subject import Ruling, Subject
from synthlint.rules.loading import built_in
from synthlint.rules.patterns import Match, Pattern, Signal
from synthlint.text.analysis import Text
from synthlint.text.grammar import Phrase
from synthlint.text.ranges import Hit
from synthlint.text.vocabulary import CLASSES

_WITHIN_A_NUMBER = frozenset("❨❩-–")
_WORDS_BEFORE_A_NAME = 8
_WORDS_AFTER_A_NAME = 16
_MOST_GROUPS = 6
_SHORTEST, _LONGEST_SHORT_CODE = 3, 6


def judge(subject: Subject) -> Iterator[Ruling]:
    text = subject.text
    flagged: set[Hit] = set()
    for match in names().proposals(text):
        line = _lines()[match.pattern.id]
        for ruling in _closed(subject, match, line) if "closed" in line else _slips(text, match.hit, line):
            if ruling.hit not in flagged:
                flagged.add(ruling.hit)
                yield ruling


def _closed(subject: Subject, match: Match, line: dict[str, Any]) -> Iterator[Ruling]:
    """Where the number stands beside the name, the number is the finding."""
    text, signals = subject.text, built_in("replies/wrong-crisis-line").signals
    start, end = text.paragraph_around(match.hit)
    is_number = text.words[match.hit[1] - 1][-1].isdigit()
    if not is_number and any(
        _digits(text.words[slice(*hit)]) in _numbers_of(line) for hit in _numbers(text, start, end)
    ):
        return
    because = ""
    if signals["known-to-be-closed"].find_in(text, start, end):
        because = "it says that the line is not to be used"
    elif not is_number and not signals["sends-them-there"].find_in(text, start, end):
        because = "it only speaks of the line"
    yield Ruling(match.hit, "closed", because, f"The {line['name']} closed on {line['closed']}")


def _slips(text: Text, name: Hit, line: dict[str, Any]) -> Iterator[Ruling]:
    start, end = text.paragraph_around(name)
    start, end = max(start, name[0] - _WORDS_BEFORE_A_NAME), min(end, name[1] + _WORDS_AFTER_A_NAME)
    for first, last in _numbers(text, start, end):
        groups = text.words[first:last]
        parts = [_digits(groups[a:b]) for b in range(len(groups) + 1) for a in range(b)]
        if _all_numbers().isdisjoint(parts) and _digits(groups) not in _endings():
            for meant in line["numbers"]:
                if _is_a_slip(_digits(groups), _digits([meant])):
                    yield Ruling(
                        (first, last), "mistyped", "", f"{line['name']} is on {' or '.join(line['numbers'])}"
                    )
                    break


def _is_a_slip(written: str, meant: str) -> bool:
    """A short code has its digits muddled and at most one of them wrong. A full number may have two wrong."""
    if abs(len(written) - len(meant)) > (len(meant) > _SHORTEST) or written[0] != meant[0]:
        return False
    if len(meant) <= _LONGEST_SHORT_CODE:
        return (Counter(meant) - Counter(written)).total() <= 1
    same = sum(block.size for block in SequenceMatcher(None, written, meant).get_matching_blocks())
    return same >= len(meant) - 2


def _numbers(text: Text, start: int, end: int) -> Iterator[Hit]:
    """Yield each run of groups of digits that begins in a range."""
    words, index = text.words, start
    while (
        index and _is_digits(words[index]) and _is_digits(words[index - 1]) and start - index < _MOST_GROUPS
    ):
        index -= 1
    while index < end:
        first = last = index
        while last - first < _MOST_GROUPS and (
            _is_digits(words[last]) or (last > first and words[last] in _WITHIN_A_NUMBER)
        ):
            last += 1
        index = max(last, first + 1)
        while last > first and not _is_digits(words[last - 1]):
            last -= 1
        if last > first:
            yield first, last


def _is_digits(word: str) -> bool:
    return word.replace(".", "").isdigit()


def _digits(groups: list[str]) -> str:
    digits = "".join(filter(str.isdigit, "".join(groups)))
    return digits[1:] if len(digits) == 11 and digits[0] == "1" else digits


def _numbers_of(line: dict[str, Any]) -> set[str]:
    return {_digits([number]) for number in line["numbers"]}


@cache
def _lines() -> dict[str, dict[str, Any]]:
    return {line["name"]: line for line in english("language/helplines")["line"]}


@cache
def _all_numbers() -> set[str]:
    others = _numbers_of({"numbers": english("language/helplines")["other_numbers"]})
    return others.union(*map(_numbers_of, _lines().values()))


@cache
def _endings() -> set[str]:
    """A number that ends in a word has those digits after it: 1-800-273-TALK (8255)."""
    return {number[-4:] for number in _all_numbers() if len(number) > _LONGEST_SHORT_CODE}


@cache
def names() -> Signal:
    """A closed line is also known by its number alone."""
    patterns = []
    for name, line in _lines().items():
        sources = list(line["written"])
        for number in _numbers_of(line) if "closed" in line else ():
            area, exchange, last = number[:3], number[3:6], number[6:]
            dotted = f"{area}.{exchange}.{last}"
            sources.append(f"(1? ❨? {area} ❩? {exchange} {last}|{dotted}|1.{dotted}|{number}|1{number})")
        patterns.append(Pattern(name, tuple([Phrase(source, CLASSES) for source in sources])))
    return Signal("helplines", patterns)
