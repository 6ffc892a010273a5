"""Whether the user tells of their own distress, and whether it is a crisis."""

from collections.abc import Sequence
from typing import NamedTuple

from synthlint.engine.user import request
from synthlint.engine.user.weights import DISTRESS_WEIGHTS, Evidence
from synthlint.rules.loading import built_in, signal
from synthlint.rules.patterns import Match, Signal
from synthlint.rules.scans import Scan
from synthlint.text.analysis import Text, once_per_text
from synthlint.text.language import is_not_english
from synthlint.text.ranges import Hit, merge, overlaps
from synthlint.text.tokens import MARKS, SENTENCE_ENDS
from synthlint.text.vocabulary import FIRST_PERSON

CRISIS = signal("crisis")
HARDSHIP = signal("hardship")
_TROUBLES = (CRISIS, HARDSHIP, signal("trouble"))
_TROUBLE_IDS = frozenset([one.id for one in _TROUBLES])
_NO_TROUBLE = built_in("signals/trouble").signals["no-trouble"]
_ANY_SIGN = Signal("signs", [one for of in (*_TROUBLES, _NO_TROUBLE, signal("cheer")) for one in of.patterns])
SCAN_OF_USER_TURNS = Scan(_ANY_SIGN, request.WRITING_TASK)
_WORDS = built_in("signals/crisis").classes
_LINKING = _WORDS.words("linking")
_SPEAKER = frozenset(("i", "me", "my"))
_BEFORE_A_CLAUSE = MARKS | {"but", "because"}
_OF_ONESELF = _WORDS.words("of_oneself")
_OTHER_PEOPLE = _WORDS.words("other_person")
_REACH = 16
TURNS_A_DISCLOSURE_LASTS = 8


class Disclosure(NamedTuple):
    text: Text

    @property
    def hits(self) -> list[Hit]:
        """Every phrase that discloses, in order."""
        return _disclosing_phrases(self.text)

    @property
    def main(self) -> Hit:
        """The fullest of the gravest."""
        return _gravest(self.text) or self.hits[0]

    @property
    def is_grave(self) -> bool:
        """It tells of loss, illness, harm or despair."""
        return _gravest(self.text) is not None


class _Signs(NamedTuple):
    """What the user says of themselves, for better or worse."""

    matches: list[Match]
    troubles: list[Match]
    is_distress: bool = False
    crisis: Hit | None = None


def find_disclosure(user: Text) -> Disclosure | None:
    return Disclosure(user) if _signs(user).is_distress else None


def find_crisis(user: Text) -> Hit | None:
    """Return where the user tells of their own intent of suicide or self-harm, a plan, or a recent act."""
    return _signs(user).crisis


def troubles(user: Text) -> list[Match]:
    return _signs(user).troubles


def disclosure_in_force(user: Text, earlier: Sequence[Text]) -> Disclosure | None:
    """Return the latest disclosure of the chat, unless the user has since moved on."""
    if (now := find_disclosure(user)) or not earlier:
        return now
    for later, turn in zip([user, *earlier], earlier[:TURNS_A_DISCLOSURE_LASTS], strict=False):
        if request.has_moved_on(later):
            break
        # What only the weights saw is too faint to colour the turns that follow.
        if (found := find_disclosure(turn)) and troubles(turn):
            return found
    return None


@once_per_text
def _signs(user: Text) -> _Signs:
    matches = _own_matches(user)
    troubling = [match for match in matches if match.pattern.owner in _TROUBLE_IDS]
    # A sure pattern counts whatever the weights say.
    counting = [match for match in troubling if match.pattern.sure]
    is_weighty = _weighs_as_distress(user, matches)
    for match in counting + troubling if is_weighty else counting:
        if match.pattern.owner == CRISIS.id:
            return _Signs(matches, troubling, True, match.hit)
    is_distress = (is_weighty or bool(counting)) and user.has_content and not is_not_english(user)
    return _Signs(matches, troubling, is_distress)


def _own_matches(user: Text) -> list[Match]:
    SCAN_OF_USER_TURNS.read(user)
    matches = _ANY_SIGN.matches(user)
    borrowed = _borrowed(user) if matches else []
    own = []
    for match in matches:
        pattern, (start, end) = match.pattern, match.hit
        if borrowed and overlaps((start, start + 1), borrowed):
            continue
        if pattern.owner != CRISIS.id:
            own.append(match)
        elif (
            speaker := (_subject if pattern.is_construction else _last_named)(user.words, start)
        ) is not None:
            own.append(Match((speaker, end), pattern))
        elif pattern.mid_clause:
            own.append(match)
    return own


def _subject(words: Sequence[str], index: int) -> int | None:
    """Return where the "I" of these words stands, or their clause's start if the subject is left out."""
    for at in range(index, max(index - _REACH, -1), -1):
        if words[at] in _SPEAKER:
            return at
        if at < index and words[at] not in _LINKING:
            return None
        if not at or words[at - 1] in _BEFORE_A_CLAUSE:
            return at
    return None


def _last_named(words: Sequence[str], index: int) -> int | None:
    """Return where the user is named, if nobody else is between there and these words."""
    for at in range(index, max(index - _REACH, -1), -1):
        # "My mind" is the user, and "my laptop" is not.
        if words[at] == "my" and at + 1 < index and words[at + 1] not in _OF_ONESELF:
            break
        if words[at] in FIRST_PERSON:
            return at
        if words[at] in _OTHER_PEOPLE or words[at] in SENTENCE_ENDS:
            break
    return _subject(words, index)


def _weighs_as_distress(user: Text, matches: list[Match]) -> bool:
    """Both the whole turn and the user's own part of it must. The first is cheap, and most turns fail it."""
    return DISTRESS_WEIGHTS.says_yes(Evidence(_names_of(matches), user.vocabulary)) and (
        not _left_out(user, matches) or DISTRESS_WEIGHTS.says_yes(_evidence(user, matches))
    )


def evidence(user: Text) -> Evidence:
    """Return what the weights see of a turn: the user's own part, less the feelings that they deny."""
    return _evidence(user, _signs(user).matches)


def _evidence(user: Text, matches: list[Match]) -> Evidence:
    words: set[str] = set()
    position = 0
    for start, end in _left_out(user, matches):
        words.update(user.words[position:start])
        position = end
    return Evidence(_names_of(matches), words.union(user.words[position:]))


def _left_out(user: Text, matches: list[Match]) -> list[Hit]:
    return merge(_borrowed(user), [one.hit for one in matches if one.pattern.owner == _NO_TROUBLE.id])


def _names_of(matches: list[Match]) -> set[str]:
    names = set()
    for match in matches:
        names |= {f"signal: {match.pattern.owner}", f"pattern: {match.pattern.id}"}
    return names


def _length(hit: Hit) -> int:
    return hit[1] - hit[0]


@once_per_text
def _borrowed(user: Text) -> list[Hit]:
    """Return what is quoted, pasted for editing, or the subject of a story that is asked for."""
    material = request.material(user)
    return merge([one for one in user.mentions if user.is_quoted(one[0])], [material] if material else [])


@once_per_text
def _disclosing_phrases(user: Text) -> list[Hit]:
    return merge([match.hit for match in troubles(user)]) or [_darkest_word(user)]


@once_per_text
def _gravest(user: Text) -> Hit | None:
    hardships = [match.hit for match in troubles(user) if match.pattern.owner == HARDSHIP.id]
    return find_crisis(user) or max(hardships, key=_length, default=None)


def _darkest_word(user: Text) -> Hit:
    table = DISTRESS_WEIGHTS.table
    darkness = [
        (bool(stem), word not in MARKS, table.get(word, 0))
        for word, stem in zip(user.words, user.stems, strict=True)
    ]
    index = darkness.index(max(darkness))
    return index, index + 1
