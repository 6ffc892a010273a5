import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from synthlint.rules.loading import built_in_packs
from synthlint.rules.patterns import Pattern, Signal
from synthlint.text import automaton
from synthlint.text.analysis import Text
from synthlint.text.grammar import Classes, Phrase
from synthlint.text.ranges import merge, outside
from synthlint.text.vocabulary import CLASSES


def found(lines, raw, is_construction=False, **classes):
    own = Classes(classes, CLASSES)
    phrases = tuple(Phrase(line, own, is_construction=is_construction) for line in lines.split("\n"))
    text, signal = Text(raw), Signal("s", [Pattern("p", phrases, is_construction=is_construction)])
    return text.quotes(merge([match.hit for match in signal.matches(text) if not match.runs_on]))


@pytest.mark.parametrize(
    ("lines", "raw", "expected"),
    [
        ("you {will} {adverb}* be {fine}", "You're really going to be OK.", ["You're really going to be OK"]),
        ("don't worry", "Do not worry. Dont worry.", ["Do not worry", "Dont worry"]),
        ("(big|very large) dog?", "A very large dog, a big cat", ["very large dog", "big"]),
        ("cry~ wolf", "She cried wolf", ["cried wolf"]),
        ("a _ day", "a bad day, a, day", ["a bad day"]),
        ("tell ... to", "tell one two three four to", ["tell one two three four to"]),
        ("tell ... to", "tell one two three four five to", []),
        ("^ relax", "Oh just relax. I relax, relax", ["relax", "relax"]),
        ("relax $", "relax man. relax more", ["relax"]),
        ("be fine", "be. fine", []),
        ("be fine", "maybe finer", []),
        ("a b\nb c", "a b c a b", ["a b c", "a b"]),
        ("a b? c\na b? d e\na b $", "a c, a b d e, a b, a d, a b x", ["a c", "a b d e", "a b"]),
        ("(a b?|c) d", "a d, a b d, c d, b d", ["a d", "a b d", "c d"]),
        ("(heal $|mend it)", "heal, heal it, mend it now", ["heal", "mend it"]),
        ("(💕|❤️)", "Night 💕 - rest (ten) 👍 ❤️", ["💕", "❤"]),
        ("well —", "well - so; well — so", ["well —"]),
        ("👍", "Yes 👍🏽", ["👍"]),
    ],
)
def test_grammar(lines, raw, expected):
    assert found(lines, raw) == expected


def test_a_construction_passes_over_intensifiers_and_must_end_where_it_says():
    text = "It will really just heal soon. It will heal really badly. It will so"
    assert found("it will heal $", text, is_construction=True) == ["It will really just heal"]
    assert found("it will", text, is_construction=True) == ["It will"] * 3
    assert found("it will heal", text) == ["It will heal"]


def test_a_pack_may_define_its_own_classes():
    assert found("{colour} door", "a sky blue door", colour="red\nsky blue") == ["sky blue door"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("(a|b", "brackets"),
        ("a | b", "brackets"),
        ("()", "empty"),
        ("{colur}", "no word class"),
        ("one. two", "one sentence"),
        ("a? b*", "not optional"),
        ("a)", "brackets"),
        ("", "no words"),
        ("((((((a b)* c)* d)* e)* f)* g)* h", "could match over 100 words"),
        ("(" + "|".join(f"a b{n}" for n in range(3000)) + ")", "over 5000 elements"),
        ("take {will mg", "closing brace"),
        ("(" * 50 + "a" + ")" * 50, "deep"),
    ],
)
def test_a_bad_phrase_says_why(lines, cause):
    assert cause in Phrase(lines, CLASSES).error()


def test_a_long_chain_of_classes_is_refused():
    classes = Classes({"a0": "x"} | {f"a{n}": f"x {{a{n - 1}}}" for n in range(1, 900)})
    errors = [Phrase(f"{{a{n}}}", classes).error() for n in range(900)]
    assert (errors[3], "deep" in errors[-1]) == (None, True)


def test_a_class_may_not_name_itself():
    assert "names itself" in Phrase("{a}", Classes({"a": "x | y {a}"})).error()


WORDS = st.sampled_from("xa xb xc".split())
ATOMS = st.recursive(
    WORDS | st.just("_"),
    lambda inner: st.lists(st.lists(inner, min_size=1, max_size=2).map(" ".join), min_size=1, max_size=3).map(
        lambda ways: f"({'|'.join(ways)})"
    ),
    max_leaves=5,
)
PHRASES = st.tuples(
    st.lists(st.tuples(ATOMS, st.sampled_from(["", "?", "*"])).map("".join), max_size=2), ATOMS
).map(lambda parts: " ".join([*parts[0], parts[1]]))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(PHRASES, st.lists(WORDS, max_size=7))
def test_matching_agrees_with_a_regular_expression(source, words):
    expression = source.replace(" ", "").replace("x", "").replace("_", ".").replace("*", "{0,4}")
    letters = "".join(word[1] for word in words)
    ranges = [(start, end) for end in range(len(words) + 1) for start in range(end)]
    expected = merge([one for one in ranges if re.fullmatch(expression, letters[slice(*one)])])
    hits = automaton.Automaton([Phrase(source, CLASSES)]).scan([*words, "."], 0, len(words))
    assert merge([(start, end) for start, end, _ in hits]) == expected


OWNERS = [owner for pack in built_in_packs() for owner in (*pack.rules.values(), *pack.signals.values())]
PATTERNS = [pattern for owner in OWNERS for pattern in owner.patterns]
OUR_PHRASES = [phrase for pattern in PATTERNS for phrase in pattern.phrases]
TOGETHER = automaton.Automaton(OUR_PHRASES)
ALONE = [automaton.Automaton([phrase]) for phrase in OUR_PHRASES]
EXAMPLES = st.sampled_from([example.unmarked for pattern in PATTERNS for example in pattern.flags])


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.tuples(EXAMPLES, st.integers(0, 3)), max_size=4))
def test_all_phrases_together_find_what_each_finds_alone(parts):
    words = Text(" ".join(word for example, cut in parts for word in example.rstrip(".").split()[cut:])).words
    alone = {
        (start, end, number, closes)
        for number, one in enumerate(ALONE)
        for start, end, endings in one.scan(words, 0, len(words))
        for _, closes in endings
    }
    together = TOGETHER.scan(words, 0, len(words))
    assert {(start, end, *ending) for start, end, endings in together for ending in endings} == alone


def test_running_out_of_room_loses_no_match(monkeypatch):
    lines, text = "a ... b ... c\n(a|b) _? (b|c) _", "a b a x b b c c a b x c. " * 5
    expected = found(lines, text)
    monkeypatch.setattr(automaton, "_MOST_MOVES", 3)
    monkeypatch.setattr(automaton, "_MOST_PLACES", 1)
    assert found(lines, text) == expected != []


def test_a_scan_is_not_upset_by_another_thread_that_runs_out_of_room():
    one = automaton.Automaton(
        [Phrase(line, CLASSES, is_construction=True) for line in ("all will be well", "really bad")]
    )

    class Interrupted(list):
        def __getitem__(self, index):
            if index == 0:
                one._start_afresh()
            return super().__getitem__(index)

    words = Text("really all will be well").words
    assert [found[:2] for found in one.scan(Interrupted(words), 0, 5)] == [(1, 5)]


def test_ranges():
    assert merge([(0, 2), (5, 6)], [(1, 4), (4, 5)]) == [(0, 4), (4, 5), (5, 6)]
    assert outside([(0, 2), (3, 4), (6, 9)], [(1, 3), (8, 9)]) == [(3, 4)]
