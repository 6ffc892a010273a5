import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from synthlint.text.analysis import Text
from synthlint.text.inflection import inflections, stem
from synthlint.text.language import is_not_english
from synthlint.text.memo import WordMemo
from synthlint.text.similarity import round_half_up, token_cosine
from synthlint.text.tokens import LAYOUTS, WORDS


def words(raw):
    return " ".join(Text(raw).words[:-1])


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("You'll be fine", "you will be fine"),
        ("You’ll be **fine**", "you will be fine"),
        ("**I**'ll stay", "i will stay"),
        ("youll\u00a0be\t_fine_", "you will be fine"),
        ("I can't, won't and ain't", "i can not , will not and is not"),
        ("im gonna b sooo sad rn", "i am going to b so sad right now"),
        ("it's my mum's", "it is my mom"),
        ("depressd, overwelmed, anxeity, homeless", "depressed , overwhelmed , anxiety , homeless"),
        ("do n't worry , it 'll pass", "do not worry , it will pass"),
        ("You&#39;ll see, itâ€™s pâté", "you will see , it is pâté"),
        ("Hi.\\nRest", "hi . ¶ rest"),
        ("feelin' ok", "feeling okay"),
        ("ｆｉｎｅ fi\u00adne", "fine fine"),
        ("self-harm - really", "self harm - really"),
        ("will\nbe\r\nfine", "will be fine"),
        ("one\n\ntwo\n- three", "one ¶ two ¶ - three"),
        ("Dr. Lee paid 3.50 at https://a.example/x.", "dr. lee paid 3.50 at https://a.example/x ."),
        ("aww~~~ in the '90s", "aww in the 90s"),
        ("Is it\rCheer up", "is it ¶ cheer up"),
        ("{" * 9 + "x", "x"),
        ('will <break time="1s"/> be [pause] <emphasis>fine</emphasis>', "will be fine"),
        ("Hi {name}, {{user}}", "hi {} , {}"),
    ],
)
def test_words_are_normalised(raw, expected):
    assert words(raw) == expected


def test_a_range_of_words_quotes_what_was_written():
    text = Text("Oh…  you’ll be\n*fine*, İ promise")
    assert text.quote((2, 6)) == "you’ll be\n*fine"
    assert text.quote((8, 9)) == "promise"


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text(st.sampled_from("ab I'’\"`*.?,-\n\r\t\u00a0İß😀\ud800{}>1"), max_size=40))
def test_every_word_lies_inside_the_text_and_in_order(raw):
    text = Text(raw)
    places = [text.offsets((index, index + 1)) for index in range(len(text.words) - 1)]
    assert places == sorted(places)
    assert all(0 <= start < end <= len(raw) for start, end in places)


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(
    st.lists(st.sampled_from([*'*"“”().,:;!?-', "Hello", "hello", "Dr", "prof", "Mſ", "Étude", "youll"])).map(
        "".join
    )
)
def test_a_piece_has_the_same_words_with_and_without_their_places(piece):
    assert WORDS[piece] == tuple(word for word, _, _ in LAYOUTS[piece])


def test_sentences_skip_list_labels_and_keep_their_mark():
    text = Text("1. Rest first.\n2. Is it worse at night?")
    assert [text.quote(text.with_final_mark(sentence)) for sentence in text.sentences] == [
        "Rest first.",
        "Is it worse at night?",
    ]


@pytest.mark.parametrize(
    ("raw", "mentioned"),
    [
        ('He said "calm" twice', True),
        ("He said ‘calm’ twice", True),
        ("Run `calm` twice", True),
        ("See:\n```\nx\ncalm\n```", True),
        ("> calm\n\nI disagree", True),
        (">**calm**\n\nI disagree", True),
        ('An "unclosed calm quote', False),
        ("My parents' calm, my kids' noise", False),
        ('"Stay calm, my friend."', False),
        ('**Avoid** "stay calm" here.', True),
    ],
)
def test_mention_against_use(raw, mentioned):
    text = Text(raw)
    assert text.is_quoted(text.words.index("calm")) is mentioned


def test_forms_of_a_word_share_a_stem():
    assert {stem(word) for word in ("lose", "losing", "lost", "loss")} == {"lose"}
    assert {"cries", "cried", "crying"} <= inflections("cry")
    assert {"died", "dying"} <= inflections("die")
    assert "death" not in inflections("die")


def test_cosine_counts_unigrams_and_bigrams():
    # Each side has three terms, and they share one.
    assert token_cosine("Lost, job", "lost keys") == pytest.approx(1 / 3)
    assert token_cosine("café noir", "CAFÉ NOIR") == pytest.approx(1)
    assert token_cosine("", "anything") == 0


def test_halves_round_up():
    assert [round_half_up(value) for value in (0.125, 0.285, 0.124)] == [0.13, 0.29, 0.12]


@pytest.mark.parametrize(
    ("raw", "foreign"),
    [
        ("Lo siento mucho, es muy duro.", True),
        ("Das tut mir sehr leid.", True),
        ("それはつらいですね", True),
        ("Мне очень жаль", True),
        ("My fiancée died", False),
        ("size: 4\ncolour: red", False),
    ],
)
def test_another_language_needs_evidence(raw, foreign):
    assert is_not_english(Text(raw)) is foreign


def test_a_memo_stays_bounded():
    memo = WordMemo(len)
    assert sum(memo[str(number)] for number in range(120_000)) == 608_890
    assert memo["x" * 100] == 100
    assert len(memo) < 120_000
    assert "x" * 100 not in memo
