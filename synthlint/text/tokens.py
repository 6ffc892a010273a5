"""Split text into normalised words and marks, keeping where each one stands.

Text is cut at white space and each piece is looked up in a memo, which is several times faster than a
regular expression over the whole text. A piece therefore has to be understood without its neighbours.
"""

import re

from synthlint.bundled import english
from synthlint.text.memo import WordMemo
from synthlint.text.spelling import MANGLED_APOSTROPHE, RESPELLINGS, respell

STOP = "."
QUESTION = "?"
LINE_BREAK = "¶"
COMMA = ","
COLON = ":"
OPEN_QUOTE = "“"
CLOSE_QUOTE = "”"
BLOCK_QUOTE = ">"
CODE = "`"
FENCE = "```"
PLACEHOLDER = "{}"
"""Stands for one unknown word."""

# The phrase grammar has its own use for these three, so phrases name them by their look-alikes.
_PAUSE_OF = {"(": "❨", ")": "❩", "|": "¦"}
_EMOJI = frozenset(map(chr, (*range(0x2600, 0x27C0), 0x2B50, *range(0x1F300, 0x1FB00))))
PAUSES = _EMOJI | set(";:[]—–-•¦")
"""These end a clause but not the sentence. Each is its own token, so a phrase can name one."""
SENTENCE_ENDS = frozenset((STOP, QUESTION, LINE_BREAK, FENCE))
MARKS = SENTENCE_ENDS | PAUSES | {COMMA, OPEN_QUOTE, CLOSE_QUOTE, BLOCK_QUOTE, CODE}

_TAGS = {name: "|".join(words.split()) for name, words in english("language/spelling")["tags"].items()}
_INLINE_TAG = re.compile(
    rf"</?(?:{_TAGS['angled']}|\w+:[\w-]+)(?:\s[^<>\n]{{0,200}})?/?>"
    rf"|\[(?:\w+ )?(?:{_TAGS['bracketed']})\b[\w .:=]{{0,16}}\]|\((?:\w+ )?pause\)",
    re.IGNORECASE,
)
_HARD_BREAK = re.compile(r"\n(?=[^\S\n]*+(?:[\n•#|]|[-*>]\s|---|\d+[.)]|\*{0,2}[\"“]?(?!I\b)[A-Z]))")
"""Any other line break only wraps a sentence."""
_OTHER_BREAK = re.compile("\r(?!\n)|\u2029")

_ABBREVIATIONS = ("e.g", "i.e", "a.m", "p.m", "mr", "mrs", "ms", "dr", "vs", "prof")
"""Their full stop ends no sentence."""
_APOSTROPHE = rf"['’‘ʼ´′＇]|{MANGLED_APOSTROPHE.pattern}"
_LETTERS = r"[^\W_](?:[^\W_â]|â(?!€™)|[\u0300-\u036f\u00ad\u200c\u200d\u2060\ufeff](?=[^\W_]))*+"
_TOKEN = re.compile(
    rf"""
      (?P<word>(?i:{"|".join(map(re.escape, _ABBREVIATIONS))})\.
        | (?:https?://|www\.)[^"”<>)]*[^"”<>).,!?]
        | [$€£]?\d++(?:[.,:]\d++){{0,12}}+(?:%|(?![^\W_]|['’]s))
        | @?[^\W_]++(?:\+\+?|\#)(?!\w) | (?<!\w)@[^\W_]++
        | ^['’](?:ll|re|ve|m)\b
        | {_LETTERS}(?:(?:{_APOSTROPHE}){_LETTERS}|`(?:s|t|m|d|ll|re|ve)\b)*+)
    | (?P<placeholder>\$?\{{{{1,3}}[\w.]{{1,40}}\}}{{1,3}}|\x00+)
    | (?P<nothing>&(?:amp|lt|gt|nbsp);|^['’‘](?=(?:em|cause|til|tis|\d\ds?)\b)|[\U0001f3fb-\U0001f3ff])
    | (?P<end>[.!?…。！？]++)
    | (?P<line>¶|\\n(?=[A-Z\\])|<br/?>|</?[ps]>)
    | (?P<fence>```+|^~~~+)
    | (?P<code>`+)
    | (?P<quote>["“”„«»'‘’])
    | (?P<comma>[,，、])
    | (?P<block>^>$)
    | (?P<dash>--+)
    | (?P<pause>[;:()\[\]|¦—–•\u2600-\u27bf\u2b50\U0001f300-\U0001faff]|(?<![^\W_])-(?![^\W_]))
    """,
    re.VERBOSE,
)
_MARK_OF_GROUP = {
    "placeholder": PLACEHOLDER,
    "line": LINE_BREAK,
    "fence": FENCE,
    "code": CODE,
    "comma": COMMA,
    "block": BLOCK_QUOTE,
    "dash": "—",
}

Layout = tuple[tuple[str, int, int], ...]


def marked(raw: str) -> str:
    """Return a text of the same length, with `**` and tags for speech as spaces, and hard breaks as `¶`."""
    if "<" in raw or "[" in raw or "ause)" in raw:
        raw = _INLINE_TAG.sub(lambda tag: " " * len(tag[0]), raw)
    if "\r" in raw or "\u2029" in raw:
        raw = _OTHER_BREAK.sub(LINE_BREAK, raw)
    if "\n" in raw:
        raw = _HARD_BREAK.sub(LINE_BREAK, raw)
    return raw.replace("**", "  ")


def pieces_of(marked_text: str) -> list[str]:
    return marked_text.replace(LINE_BREAK, f" {LINE_BREAK} ").split()


def _lay_out(piece: str) -> Layout:
    """Return each token of a piece with its offsets. Contracted words share theirs."""
    return tuple(
        [(token, *found.span()) for found in _TOKEN.finditer(piece) for token in _tokens_of(found, piece)]
    )


def _tokens_of(found: re.Match[str], piece: str) -> tuple[str, ...]:
    kind, written = found.lastgroup or "", found[0]
    if kind == "word":
        return WORDS[written] if written.isalnum() else respell(written)
    if kind == "end":
        return (QUESTION if "?" in written or "？" in written else STOP,)
    if kind == "quote":
        return _quote_marks(piece, found.start())
    if kind == "pause":
        return (_PAUSE_OF.get(written, written),)
    return () if kind == "nothing" else (_MARK_OF_GROUP[kind],)


def _quote_marks(piece: str, at: int) -> tuple[str, ...]:
    mark = piece[at]
    if mark in "'’" and piece[max(at - 9, 0) : at].lower() in RESPELLINGS and piece[at - 1] == "n":
        return ()  # the dropped g of "feelin'"
    if mark in "“„«‘":
        return (OPEN_QUOTE,)
    if mark in "”»’":
        return (CLOSE_QUOTE,)
    following = piece[at + 1 : at + 3]
    opens = (at == 0 or piece[at - 1] in "([{:=*_—–-") and following.strip("*_.,;:)")
    return (OPEN_QUOTE,) if opens or following[:1].isalnum() or following == ".." else (CLOSE_QUOTE,)


def _words(piece: str) -> tuple[str, ...]:
    """Most new pieces are a known word among marks that have been seen around another."""
    if piece.isalnum():
        plain = piece.lower()
        return WORDS[plain] if plain != piece and piece.isascii() else respell(piece)
    word = piece.strip(_AROUND_A_WORD)
    if word.isalpha() and word != _STAND_IN and word.casefold() not in _ABBREVIATIONS:
        before, after = _AROUND[piece.replace(word, _STAND_IN)]
        return before + WORDS[word] + after
    words: list[str] = []
    for found in _TOKEN.finditer(piece):
        words += _tokens_of(found, piece)
    return tuple(words)


def _marks_around(piece: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    marks = _words(piece)
    place = marks.index(_STAND_IN)
    return marks[:place], marks[place + 1 :]


_AROUND_A_WORD = '*"“”().,:;!?'
_STAND_IN = "word"
_AROUND = WordMemo(_marks_around)
LAYOUTS: WordMemo[Layout] = WordMemo(_lay_out)
WORDS: WordMemo[tuple[str, ...]] = WordMemo(_words, 135_000)
