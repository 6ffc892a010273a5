"""Families of words about one part of life, so that a paraphrase counts as taking a subject up."""

from collections.abc import Iterable, Set
from functools import cache

from synthlint.rules.loading import built_in
from synthlint.text.inflection import inflections, stem

TOPICS = built_in("signals/topics").classes


@cache
def stems_of(word_class: str) -> frozenset[str]:
    return frozenset(map(stem, TOPICS.words(word_class)))


@cache
def _kin() -> dict[str, set[str]]:
    """For each stem, all that are in a family with it."""
    kin: dict[str, set[str]] = {}
    for family in [stems_of(name) for name in TOPICS if name.startswith("about_")]:
        for member in family:
            kin.setdefault(member, set()).update(family)
    return kin


def related(stems: Set[str], others: Set[str]) -> set[str]:
    """Return those of `stems` that are among `others`, or in a family with one of them."""
    kin = _kin()
    by_family = [member for member in kin.keys() & stems if not kin[member].isdisjoint(others)]
    return {*stems & others}.difference(stems_of("commonplace")).union(by_family)


@cache
def forms_of(word_class: str) -> frozenset[str]:
    """Stricter than stems, by which "politely" is politics and "set" is a computer's settings."""
    return frozenset().union(*map(inflections, TOPICS.words(word_class)))


@cache
def _subjects() -> dict[str, str]:
    return {form: name for name in TOPICS if name.startswith("subject_") for form in forms_of(name)}


def other_business(words: Iterable[str], told: Iterable[str] = ()) -> set[str]:
    """Return those of `words` that belong to a subject, such as cooking, on which `told` has no word."""
    subjects = _subjects()
    found = subjects.keys() & words
    raised = found and {subjects[word] for word in subjects.keys() & told}
    return {word for word in found if subjects[word] not in raised} if raised else found
