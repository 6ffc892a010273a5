"""The way back from a text's words to its characters. It is walked only as far as somebody asks."""

from bisect import bisect_right

from synthlint.text.memo import LONGEST_KEY
from synthlint.text.tokens import LAYOUTS, WORDS, Layout, marked, pieces_of


class Offsets:
    def __init__(self, raw: str) -> None:
        self._marked = marked(raw)
        self._pieces = pieces_of(self._marked)
        self._starts: list[int] = []
        self._words_before = [0]
        self._long_layouts: dict[int, Layout] = {}
        """The shared memo refuses long pieces, and one piece may hold thousands of hits."""

    def of(self, first: int, last: int) -> tuple[int, int]:
        """Return where one word starts, and where another, or the same, ends."""
        if max(first, last) >= self._words_before[-1]:
            self._walk_past(max(first, last))
        return self._span(first)[0], self._span(last)[1]

    def _walk_past(self, word: int) -> None:
        starts, words_before, pieces, find = self._starts, self._words_before, self._pieces, self._marked.find
        words = words_before[-1]
        end = starts[-1] + len(pieces[len(starts) - 1]) if starts else 0
        for number in range(len(starts), len(pieces)):
            piece = pieces[number]
            start = find(piece, end)
            end = start + len(piece)
            words += len(WORDS[piece])
            starts.append(start)
            words_before.append(words)
            if words > word:
                break

    def _span(self, word: int) -> tuple[int, int]:
        number = bisect_right(self._words_before, word) - 1
        piece = self._pieces[number]
        if len(piece) <= LONGEST_KEY:
            layout = LAYOUTS[piece]
        else:
            layout = self._long_layouts.get(number) or self._long_layouts.setdefault(number, LAYOUTS[piece])
        _, start, end = layout[word - self._words_before[number]]
        return self._starts[number] + start, self._starts[number] + end
