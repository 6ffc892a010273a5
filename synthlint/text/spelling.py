"""One spelling for each word: contractions are written out and informal forms made standard."""

import re
import unicodedata

from synthlint.bundled import english

_SPELLING = english("language/spelling")
RESPELLINGS: dict[str, tuple[str, ...]] = {
    written: tuple(meant.split("+"))
    for written, meant in (pair.split("=") for pair in _SPELLING["informal"].split())
}

_CONTRACTED: dict[str, str] = _SPELLING["contracted"]
_TAKES_IS = frozenset(_SPELLING["takes_is"].split())
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ´′＇`", "'") | dict.fromkeys("\u00ad\u200c\u200d\u2060\ufeff"))
MANGLED_APOSTROPHE = re.compile(r"&(?:\#0?39|\#x27|apos|rsquo);|â€™")
"""As it is left by HTML escaping, or by reading UTF-8 as cp1252."""
_DRAWN_OUT = re.compile(r"([a-z])\1\1+")
_KEEPS_DOUBLE = frozenset(_SPELLING["keeps_double"].split())
_SILENT = re.compile(r"[aeiouyh]|(.)(?=\1)")


def _skeleton(word: str) -> str:
    return word[:3] + _SILENT.sub("", word[3:])


_HARD_TO_SPELL: list[str] = _SPELLING["hard_to_spell"].split()
_BY_SKELETON = {_skeleton(word): word for word in _HARD_TO_SPELL}
_BEGINNINGS = frozenset(word[:3] for word in _HARD_TO_SPELL)


def respell(written: str) -> tuple[str, ...]:
    """Return the standard, lower-case words that one written word stands for."""
    if not written.isalnum():
        written = MANGLED_APOSTROPHE.sub("'", written)
    word = written if written.isascii() else unicodedata.normalize("NFKC", written.translate(_APOSTROPHES))
    word = (word if word.islower() else word.lower()).replace("`", "'")
    if not word.isalpha() and word.isalnum():
        return (word,)
    if _DRAWN_OUT.search(word):
        doubled = _DRAWN_OUT.sub(r"\1\1", word)
        word = doubled if doubled in _KEEPS_DOUBLE else _DRAWN_OUT.sub(r"\1", word)
    if word in RESPELLINGS:
        return RESPELLINGS[word]
    base, apostrophe, ending = word.rpartition("'")
    if not apostrophe:
        near = _BY_SKELETON.get(_skeleton(word)) if len(word) > 5 and word[:3] in _BEGINNINGS else None
        return (near if near and abs(len(near) - len(word)) < 2 else word,)
    if ending == "t" and base.endswith("n"):
        return (base[:-1], "not")
    if ending in _CONTRACTED:
        return (*RESPELLINGS.get(base, (base,)), _CONTRACTED[ending])
    if ending == "s":
        return (base, "is") if base in _TAKES_IS else RESPELLINGS.get(base, (base,))
    return (word,)
