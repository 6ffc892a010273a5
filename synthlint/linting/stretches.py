"""Have a file's exchanges assessed many at a time, and give each item back in order with its assessment."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from synthlint.linting.assessor import Assessment, Assessor, Failure, Results, Said
from synthlint.linting.judge import Hearing, Judge
from synthlint.model.items import Exchange, Item, Prompt, Repeat

_MOST_ITEMS = 100
_MOST_CHARACTERS = 300_000

Assess = Callable[[Assessor, Iterator[list[Said]]], Iterator[Results]]
"""Gives the results of each stretch in order. It may take several stretches before it gives the first."""
Assessed = tuple[Hearing, Assessment | Failure]
_Stretch = list[tuple[Item, Hearing | None]]


def assess_here(assessor: Assessor, stretches: Iterator[list[Said]]) -> Iterator[Results]:
    return map(assessor.assess_all, stretches)


def assessed(
    items: Iterable[Item], judge: Judge, assess: Assess = assess_here
) -> Iterator[tuple[Item, Assessed | None]]:
    rest, waiting = iter(items), deque[_Stretch]()

    def stretches() -> Iterator[list[Said]]:
        while stretch := _next_stretch(rest, judge):
            waiting.append(stretch)
            yield [hearing.said for _, hearing in stretch if hearing]

    for results in map(iter, assess(judge.assessor, stretches())):
        for item, hearing in waiting.popleft():
            yield item, (hearing, next(results)) if hearing else None


def _next_stretch(items: Iterator[Item], judge: Judge) -> _Stretch:
    stretch: _Stretch = []
    characters, last = 0, None
    for item in islice(items, _MOST_ITEMS):
        subject, hearing = item.item if isinstance(item, Repeat) else item, None
        if isinstance(subject, Exchange):
            hearing = judge.hear(subject, is_a_copy=subject is not item)
            said = hearing.said
            characters += len(said.reply) + len(said.rejected or "")
            # The first turn is free, so that many replies to one long turn are not taken one at a time.
            characters += len(said.user or "") if last and said.user is not last.user else 0
            last = said
        elif isinstance(subject, Prompt):
            characters += len(subject.passage.text)
        stretch.append((item, hearing))
        if characters > _MOST_CHARACTERS:
            break
    return stretch
