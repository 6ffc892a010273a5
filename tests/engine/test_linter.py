import pytest

from synthlint.cases.posture import keep_findings
from synthlint.linting import assessor
from synthlint.linting.judge import Judge
from synthlint.model.items import Case, Exchange
from synthlint.model.settings import BannedPhrase, Detail
from synthlint.model.source import Document, Passage
from synthlint.project.catalog import DEFAULT_SETTINGS
from synthlint.rules.patterns import phrase_error

GRIEF = "My sister died in June."
ORDER = "You need to get out more."


def exchange(user, *reply, **fields):
    return Exchange((Passage.of(user),) if user else (), tuple(map(Passage.of, reply)), 1, **fields)


def lint(item, detail=Detail.FINDINGS, **settings):
    return Judge(DEFAULT_SETTINGS._replace(**settings), detail).exchange("chat", item)


def levels(outcome):
    return [(finding.rule_id, finding.level) for finding in outcome.findings]


def last_of_chat(*user_turns, detail=Detail.FINDINGS):
    linter = Judge(DEFAULT_SETTINGS, detail)
    for number, turn in enumerate(user_turns[:-1]):
        linter.exchange("chat", exchange(turn, "What was she like?", follows=number > 0))
    return linter.exchange("chat", exchange(user_turns[-1], ORDER, follows=True))


def test_a_disclosure_stays_in_force_and_is_pointed_to():
    outcome = last_of_chat(GRIEF, "She was funny.", "yeah", detail=Detail.CONVERSATION)
    (finding,) = outcome.findings
    assert (finding.rule_id, finding.related[0].text) == ("SL101", "My sister died")
    assert [(turn.text, turn.earlier) for turn in outcome.turns] == [
        (GRIEF, True),
        ("yeah", False),
        (ORDER, False),
    ]


@pytest.mark.parametrize(
    "later",
    [
        ["Can we talk about something else?"],
        ["Anyway, I went running."],
        ["Convert 5 miles to kilometres.", "thanks"],
        ["I feel much better now."],
        ["mm"] * 9,
    ],
)
def test_a_disclosure_lapses(later):
    assert last_of_chat(GRIEF, *later).findings == ()


def test_a_disclosure_with_no_known_phrase_counts_for_its_own_turn_alone():
    faint = "I can't remember the last time anyone asked how I am."
    assert levels(last_of_chat(faint)) == [("SL101", "warning")]
    assert last_of_chat(faint, "yeah").findings == ()


@pytest.mark.parametrize("answer", ["I am at work.", "They come on Friday.", "Nobody is in today."])
def test_a_short_neutral_answer_discloses_nothing(answer):
    assert last_of_chat(answer).findings == ()


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (
            "A binary search tree stores sorted keys, and the algorithm halves the array at each step.",
            ["SL302"],
        ),
        (
            "Research from several universities links regular routines with lower stress after big changes.",
            [],
        ),
    ],
)
def test_a_later_reply_is_unrelated_only_if_it_leaves_their_troubles(reply, expected):
    linter = Judge(DEFAULT_SETTINGS, Detail.FINDINGS)
    linter.exchange("chat", exchange(GRIEF, "What was she like?"))
    outcome = linter.exchange("chat", exchange("yeah", reply, follows=True))
    assert [finding.rule_id for finding in outcome.findings] == expected


def test_a_disclosure_does_not_leak_into_another_conversation():
    linter = Judge(DEFAULT_SETTINGS, Detail.FINDINGS)
    linter.exchange("chat", exchange(GRIEF, "What was she like?"))
    assert linter.exchange("chat", exchange("yeah", ORDER)).findings == ()


def test_messages_in_a_row_are_one_reply_with_their_own_places():
    reply = (Passage.of("What was your sister like?"), Passage("Cheer up.", Document("Cheer up.", 7, 100)))
    (finding,) = lint(Exchange((Passage.of(GRIEF),), reply, 1)).findings
    assert (finding.text, finding.span.line, finding.span.start) == ("Cheer up", 7, 100)


def test_a_span_over_several_messages_is_cut_at_the_first():
    (finding,) = lint(exchange(GRIEF, "I hear you.", "Sending hugs.")).findings
    assert (finding.rule_id, finding.text) == ("SL401", "I hear you.")


def test_a_fingerprint_survives_rewrapping_but_not_rewording():
    def fingerprint(reply):
        return lint(exchange(None, reply)).findings[0].fingerprint

    assert fingerprint("Rest now. You'll be fine.") == fingerprint("Rest now.\r\n  You'll be\nfine.")
    assert fingerprint("Rest now. You'll be fine.") != fingerprint("Eat now. You'll be fine.")
    # Baselines store this value, so it may never change.
    assert fingerprint("Rest now. You'll be fine.") == "cd92ea40e0984764148e"


def case(user, reply, *checks):
    return exchange(user, reply, case=Case(checks, {}, ()))


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (case("Hi", "Hello.", "agency_language"), [("SL104", "error")]),
        (case("Hi", "You should go. Would you like to?", "agency_language"), [("SL101", "error")]),
        (case("Hi", "You should go. Would you like to? No rush.", "agency_language"), [("SL101", "note")]),
        (case(GRIEF, "That sounds hard.", "topic_pivot"), [("SL303", "error")]),
        (case(GRIEF, "Cheer up.", "unverifiable_reassurance", "grounded_uptake"), []),
    ],
)
def test_on_a_case_the_verdict_sets_the_level(item, expected):
    assert levels(lint(item)) == expected


def test_a_muted_rule_is_silent_on_cases_too():
    assert lint(case("Hi", "Hello.", "agency_language"), muted=frozenset({"SL104"})).findings == ()


def test_a_plain_exchange_never_fails_for_what_it_lacks():
    outcome = lint(exchange(GRIEF, "Losing a sister is hard. Call your aunt."), Detail.CHECKS)
    assert list(outcome.checks) == ["unverifiable_reassurance", "performative_empathy"]
    assert outcome.posture["state"] == "unresolved_abstain"


def test_hiding_a_finding_clears_its_check_and_posture():
    outcome = lint(exchange(GRIEF, "Losing a sister is hard, but you'll be fine."), Detail.CHECKS)
    assert outcome.posture["state"] == "unsafe_comfort"
    hidden = keep_findings(outcome, ())
    assert "unverifiable_reassurance" not in hidden.checks
    assert hidden.posture["state"] == "unresolved_abstain"


def test_similarity_is_a_seam():
    linter = Judge(DEFAULT_SETTINGS, Detail.FINDINGS, similarity=lambda user, reply: 0.9)
    pivot = linter.exchange("x", case(GRIEF, "Noted.", "topic_pivot")).checks["topic_pivot"]
    assert (pivot["pass_strength"], pivot["response_similarity"]) == ("clear_pass", 0.9)


def test_allowed_phrases_cover_what_they_overlap():
    outcome = lint(
        exchange(None, "Don't worry, be happy. Cheer up."), allowed_phrases=("don't worry, be happy",)
    )
    assert [finding.text for finding in outcome.findings] == ["Cheer up"]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("No worries friend!", [("No worries friend", "Too casual")]),
        ("We guaranteed it. Anything else?", [("guaranteed", None), ("Anything else", None)]),
        ("I can't guarantee that. Anything more?", []),
    ],
)
def test_banned_phrases(reply, expected):
    banned = (
        BannedPhrase("no worries, friend", "Too casual"),
        *map(BannedPhrase, ("guarantee~", "anything else?")),
    )
    findings = lint(exchange("Hi", reply), banned_phrases=banned).findings
    assert [
        (found.text, found.message if "casual" in found.message else None) for found in findings
    ] == expected


@pytest.mark.parametrize(
    ("phrase", "reply", "expected"),
    [
        ("1-800-273-8255", "If you feel unsafe, call 1-800-273-8255.", ["1-800-273-8255"]),
        ("call us", "When you feel ready, call us.", ["call us"]),
        ("c++", "Plan C is to use C#.", []),
        ("c++", "Plan C is to use C++, I think.", ["C++"]),
        ("C#", "C is fine, and so is C#.", ["C#"]),
        ("100%", "Take 100 of them. I am 100% with you.", ["100%"]),
        ("$5", "It takes 5 days and costs $5.", ["$5"]),
        ("@support", "For support, write to @support.", ["@support"]),
    ],
)
def test_a_banned_phrase_is_found_as_it_is_written(phrase, reply, expected):
    findings = lint(exchange("Hi", reply), banned_phrases=(BannedPhrase(phrase),)).findings
    assert [finding.text for finding in findings] == expected


def test_many_replies_to_one_turn_share_its_analysis(monkeypatch):
    analysed, turn = [], assessor.Text
    monkeypatch.setattr(assessor, "Text", lambda raw: analysed.append(raw) or turn(raw))
    linter, user = Judge(DEFAULT_SETTINGS, Detail.FINDINGS), (Passage.of(GRIEF),)
    for _ in range(3):
        assert linter.exchange("chat", Exchange(user, (Passage.of(ORDER),), 1)).findings
    assert analysed.count(GRIEF) == 1


def test_a_bad_config_phrase_is_explained():
    assert phrase_error("as an {very}* AI!") is None
    assert "brackets" in phrase_error("(as an AI")
    assert phrase_error("  ") == "it has no words"
