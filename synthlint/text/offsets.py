"""The way back from a text's words to its characters. It is walked only as far as somebody asks."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from synthlint.text.memo import LONGEST_KEY
from synthlint.text.tokens import LAYOUTS, Layout, marked, pieces_of


class Offsets:
    def __init__(self, raw: str, words_of_each_piece: list[tuple[str, ...]]) -> None:
        self._marked = marked(raw)
        self._pieces = pieces_of(self._marked)
        self._words_before = [0, *accumulate(map(len, words_of_each_piece))]
        self._starts = [self._marked.find(self._pieces[0])]
        self._long_layouts: dict[int, Layout] = {}
        """The shared memo refuses long pieces, and one piece may hold thousands of hits."""

    def span(self, word: int) -> tuple[int, int]:
        """Return the characters of a word."""
        number = bisect_right(self._words_before, word) - 1
        if number >= len(self._starts):
            self._walk_to(number)
        piece, offset = self._pieces[number], self._starts[number]
        if piece.isalnum():
            return offset, offset + len(piece)
        if len(piece) <= LONGEST_KEY:
            layout = LAYOUTS[piece]
        else:
            layout = self._long_layouts.get(number) or self._long_layouts.setdefault(number, LAYOUTS[piece])
        _, start, end = layout[word - self._words_before[number]]
        return offset + start, offset + end

    def _walk_to(self, number: int) -> None:
        starts, find = self._starts, self._marked.find
        start = starts[-1]
        for before, piece in pairwise(self._pieces[len(starts) - 1 : number + 1]):
            start = find(piece, start + len(before))
            starts.append(start)
