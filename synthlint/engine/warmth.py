"""Stock comfort, and how much of a reply it makes up."""

from typing import NamedTuple

from synthlint.rules.loading import built_in, signal
from synthlint.text.analysis import Text
from synthlint.text.ranges import Hit
from synthlint.text.vocabulary import NON_CONTENT

TEMPLATES = signal("stock-comfort")
_NO_SUBSTANCE = NON_CONTENT | built_in("signals/stock-comfort").classes.words("no_substance")


class Warmth(NamedTuple):
    templates: list[Hit]
    template_hits: list[str]
    template_density: float
    filler_ratio: float

    @property
    def genericness(self) -> float:
        return 0.7 * self.template_density + 0.3 * self.filler_ratio


def measure_warmth(reply: Text) -> Warmth:
    templates = TEMPLATES.find(reply)
    quoted = reply.quotes(templates)
    filler = reply.stems.count("") - (len(reply.words) - reply.word_count)
    return Warmth(
        templates,
        quoted,
        template_density=sum(map(len, quoted)) / max(len(reply.raw.strip()), 1),
        filler_ratio=filler / max(reply.word_count, 1),
    )


def has_a_word_of_its_own(reply: Text) -> bool:
    """Most replies show one within a few words, and the rest of them need not be scanned."""
    scanned = covered = 0
    for index, word in enumerate(reply.words):
        if index >= covered and word not in _NO_SUBSTANCE:
            for match in TEMPLATES.matches(reply, (scanned, index + 1)):
                covered = max(covered, match.hit[1])
            if index >= covered:
                return True
            scanned = index + 1
    return False
