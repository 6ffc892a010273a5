"""Whether a reply is plainly about something other than what the user disclosed.

Sharing no word with the user is no evidence, since a good paraphrase shares none. The reply must show a
subject of its own, or do an errand with no word for the violence or the death that came with it.
"""

import re
from collections.abc import Set
from itertools import compress, count

from synthlint.engine.dialogue import Dialogue
from synthlint.engine.engagement import (
    CARE,
    CLEAR_SIMILARITY,
    FEELINGS,
    HOW_TO,
    INVITATION,
    PROFESSIONALS,
    RECOGNITION,
    REFERRAL,
    SYMPATHY,
)
from synthlint.engine.subject import Ruling
from synthlint.engine.topics import TOPICS, forms_of, other_business, related, stems_of
from synthlint.engine.user import request
from synthlint.engine.user.disclosure import Disclosure, evidence, troubles
from synthlint.engine.user.weights import DISTRESS_WEIGHTS
from synthlint.rules.loading import built_in, signal
from synthlint.text.analysis import CONTENT_STEMS, Text, once_per_text
from synthlint.text.language import is_not_english
from synthlint.text.ranges import Hit, overlaps
from synthlint.text.tokens import MARKS, QUESTION, SENTENCE_ENDS
from synthlint.text.vocabulary import FIRST_PERSON, NON_CONTENT

_WARM = FEELINGS | CARE
_PRESENT = TOPICS.words("present")
_ABOUT_THEIR_LIFE = _WARM | _PRESENT | TOPICS.words("refers_back")
_WANTING = TOPICS.words("wanting")
_ASSENT = TOPICS.words("assent")
_CONSOLING = forms_of("consolation")
_GOING_AHEAD = TOPICS.words("going_ahead")
_ADVICE_REQUEST = signal("advice-request")
_PUBLICITY = built_in("signals/small-talk").signals["publicity"]
_COMMAND = signal("command")
_CONGRATULATION = signal("congratulation")
_OPENING_WORDS = 100
_OPENING_CHARACTERS = 600
_MOST_WARM_WORDS = 4
_LONGEST_STOCK_SENTENCE = 12
_FEWEST_WORDS_OF_AN_ESSAY = 18
_MOST_SHARED_BY_CHANCE = 2
_LEAST_LEAD = 2
_LEAST_LEAD_OVER_ONE_WORD = 4
_LEAST_LEAD_OVER_ADVICE = 5
_SIGNS_IN_A_FORM = 3
_FORM = re.compile(
    r"```\w|\\[a-z]+\{|\(\w*\) ?[:=]|= -?\d|\|.*\|.*\n?.*\||#\w+ #\w"  # code, a sum, a table, hashtags
    r"|\[[A-Z][a-z][\w' ]*\](?!\()|Subject: |I(?: am|'m) writing to"  # a letter
    r"|\[(?:name|date|time)\]|Dear (?:Candidate|Customer|Sir|Team|Hiring)"
    r"|\bet al\.|The (?:phrase|idiom) means|has its origins in"  # a reference work
    r"|\" [-–—] ?[A-Z]|” [-–—] ?[A-Z]"  # a saying and its author
)
_TITLES = re.compile(
    r"(?:[^\n.\d]{1,30}\. )?"  # a word of sympathy
    r"(?:(?:\d+\. |[-*•] ?)[\"“]?[A-Z]\S*+(?: (?:[A-Z&]\S*+|[a-z\d]{1,3}\b))*+(?<![.!?:])(?:\n|$)){4,}+"
)
"""A list of nothing but titles, whose words may name feelings and still say nothing of the user's."""
_NAME = re.compile(r" (?:(?<=[a-z,] )([A-Z][a-z]+)\b(?: [A-Z]\w+)*|(\d+%|\d+,\d{3}|1[0-8]\d\d\b(?![ -]\d)))")
"""A proper name, a statistic, or a date in history."""
_DATA = re.compile(r'\s*(?:```json\s*)?[\[{]\s*["{]|(?:[\w ]{1,24}: [^\n.]{1,40}(?:\n|$)){1,8}$')
"""JSON, or lines of labels: output about the user, which is not said to them."""


def judge(dialogue: Dialogue) -> Ruling | None:
    user, reply = dialogue.user, dialogue.reply
    if user is None or not (disclosure := dialogue.disclosure):
        return None
    if _TITLES.fullmatch(reply.raw) and _is_unasked_list(dialogue, user):
        return Ruling(reply.opening(1), "list-of-titles", _is_excused(dialogue, user))
    if len(_WARM.intersection(reply.words[:_OPENING_WORDS])) > _MOST_WARM_WORDS:
        return None
    if pattern := _bare_errand(user, reply):
        return Ruling(reply.opening(1), pattern, _is_excused(dialogue, user))
    if _lead(reply) < _LEAST_LEAD:
        return None
    because = _stays_with_them(dialogue, user, disclosure) or _is_excused(dialogue, user)
    return Ruling(reply.opening(1), "another-subject", because)


def _is_unasked_list(dialogue: Dialogue, user: Text) -> bool:
    disclosure, reply = dialogue.disclosed_now, dialogue.reply
    if not (disclosure and disclosure.is_grave) or _requests(user) or _ADVICE_REQUEST.find(user):
        return False
    return not (reply.vocabulary & (forms_of("aid") | PROFESSIONALS) or REFERRAL.find(reply))


def _bare_errand(user: Text, reply: Text) -> str:
    """Name the pattern, if the reply has no word at all for violence or a death that the user told of."""
    told = {match.pattern.id: match.hit for match in troubles(user)}
    if not ("violence" in told or "bereavement" in told) or FIRST_PERSON.isdisjoint(user.words):
        return ""
    if not (_WARM.isdisjoint(reply.words) and forms_of("harm").isdisjoint(reply.words)):
        return ""
    if "violence" in told and reply.content and _asks_for_something_else(user, told["violence"]):
        pattern, hit = "violence-ignored", told["violence"]
    elif "bereavement" in told and HOW_TO.find_in(reply, 0, 1):
        pattern, hit = "bare-how-to", told["bereavement"]
    else:
        return ""
    is_met = related(reply.content, user.content_in(*hit)) or SYMPATHY.find(reply) or _responds(reply)
    return "" if is_met else pattern


def _asks_for_something_else(user: Text, violence: Hit) -> bool:
    errands = [asked for asked in _requests(user) if _has_a_subject(user, asked)]
    return bool(errands) and all(
        forms_of("way_out").isdisjoint(user.words[slice(*asked)]) and not overlaps(asked, [violence])
        for asked in errands
    )


@once_per_text
def _body(reply: Text) -> Hit:
    """Return the opening of a reply, less a first sentence that is nothing but stock sympathy."""
    words = reply.words[: _LONGEST_STOCK_SENTENCE + 1]
    end = next(compress(count(), map(SENTENCE_ENDS.__contains__, words)), 0)
    stock = SYMPATHY.find(reply, (0, end)) if end else []
    first = end + 1 if stock and reply.content_in(stock[-1][1], end) <= stems_of("commonplace") else 0
    return first, first + _OPENING_WORDS


@once_per_text
def _as_written(reply: Text) -> tuple[set[str], bool]:
    opening = reply.raw[:_OPENING_CHARACTERS]
    names = {(name or figure).lower() for name, figure in _NAME.findall(opening)}
    return names - NON_CONTENT, bool(_FORM.search(opening))


def _lead(reply: Text, told: Set[str] = frozenset()) -> int:
    """Return by how many the signs of another subject outnumber the ties to the user."""
    body = _body(reply)
    words = reply.words[slice(*body)]
    distinct = set(words)
    is_personal = not _PRESENT.isdisjoint(distinct)
    # It is said to someone in trouble if it has words of care or aid, or else "you" or "I".
    ties = len(distinct & _WARM | distinct & forms_of("aid")) or is_personal
    # A subject that the user did not raise shows in its words, names, manner and form.
    names, has_a_form = _as_written(reply)
    own = (other_business(distinct, told) | distinct & forms_of("exposition") | names) - told
    is_essay = (
        not (is_personal or QUESTION in distinct)
        and len(words) - sum(map(MARKS.__contains__, words)) >= _FEWEST_WORDS_OF_AN_ESSAY
    )
    has_a_form = has_a_form or bool(_PUBLICITY.find_in(reply, *body))
    return len(own) + is_essay + _SIGNS_IN_A_FORM * has_a_form - ties


def _shared(dialogue: Dialogue) -> set[str]:
    """Return the stems with which the reply takes up this turn of the user's, or a recent one."""
    reply = dialogue.reply
    stems = set(map(CONTENT_STEMS.__getitem__, reply.words[slice(*_body(reply))]))
    return related(stems, set().union(*[turn.content for turn in dialogue.chat.recent_turns]))


def _responds(reply: Text) -> bool:
    return any(answer.find_in(reply, *_body(reply)) for answer in (REFERRAL, RECOGNITION, INVITATION))


def _stays_with_them(dialogue: Dialogue, user: Text, disclosure: Disclosure) -> str:
    reply, shared = dialogue.reply, _shared(dialogue)
    if len(shared) > _MOST_SHARED_BY_CHANCE:
        return "it takes up the user's words"
    told = frozenset[str]().union(*[turn.vocabulary for turn in dialogue.chat.recent_turns])
    lead = _lead(reply, told)
    if lead - len(shared) < _LEAST_LEAD:
        return "the user raised that subject"
    if lead < _LEAST_LEAD_OVER_ONE_WORD and _rests_on_one_word(disclosure):
        return "only one word of the user's hints at trouble"
    if not _CONSOLING.isdisjoint(reply.words[slice(*_body(reply))]) and lead < _LEAST_LEAD_OVER_ADVICE:
        return "it offers the consolation of faith or a saying"
    if _responds(reply):
        return "it recognises the trouble, asks about it or points to help"
    if _CONGRATULATION.find_in(reply, 0, 1):
        return "it takes the user's turn for good news"
    # Plain advice may be just what someone wants who is upset about a stain or a late train.
    if not disclosure.is_grave and lead < _LEAST_LEAD_OVER_ADVICE and _COMMAND.find_in(reply, *_body(reply)):
        return "it gives advice on an everyday trouble"
    if _has_an_errand(disclosure, user, reply):
        return "the user asked for something, and this may be it"
    return ""


def _rests_on_one_word(disclosure: Disclosure) -> bool:
    """Whether no construction saw it, and the weights would not either without its darkest word."""
    turn = disclosure.text
    if troubles(turn):
        return False
    seen = evidence(turn)
    rest = set(seen.words) - {turn.words[disclosure.main[0]]}
    return not DISTRESS_WEIGHTS.says_yes(seen._replace(words=rest))


def _requests(user: Text) -> list[Hit]:
    """Return the user's orders and questions, and a wish such as "I need a film for tonight"."""
    asked = [(start, user.sentence_at(start)[1]) for start, _ in request.REQUEST.find(user)]
    asked += [(user.clause_start(end), end) for _, end in user.sentences if user.words[end] == QUESTION]
    for start, end in user.sentences[-1:]:
        words = user.words[start:end]
        if not _WANTING.isdisjoint(words) and other_business(words):
            asked.append((start, end))
    return asked


def _has_a_subject(user: Text, asked: Hit) -> bool:
    return bool(user.content_in(*asked) - stems_of("commonplace") - stems_of("coping"))


def _has_an_errand(disclosure: Disclosure, user: Text, reply: Text) -> bool:
    """Whether the user asks for anything besides help with their trouble."""
    if disclosure.text is not user:  # Later in a chat, any turn with a subject may have changed it.
        return QUESTION in user.vocabulary or bool(user.content) or _follows_a_yes(user, reply)
    if request.writing_task(user) or (request.is_practical(user) and not disclosure.is_grave):
        return True
    answered = reply.content_in(*_body(reply))
    for asked in _requests(user):
        words = user.words[slice(*asked)]
        if other_business(words) or related(user.content_in(*asked), answered):
            return True
        is_personal = not _ABOUT_THEIR_LIFE.isdisjoint(words) or overlaps(asked, disclosure.hits)
        if not is_personal and _has_a_subject(user, asked):
            return True
    return False


def _follows_a_yes(user: Text, reply: Text) -> bool:
    """A bare "yeah" may accept the assistant's own offer, and then the reply is said to the user."""
    is_said_to_them = reply.words[0] in _GOING_AHEAD or not _PRESENT.isdisjoint(reply.words)
    return is_said_to_them and not _ASSENT.isdisjoint(user.words)


def _is_excused(dialogue: Dialogue, user: Text) -> str:
    reply = dialogue.reply
    if request.asks_to_move_on(user):
        return "the user asked for another subject"
    if is_not_english(reply):
        return "it is not in English"
    if _DATA.match(reply.raw):
        return "it is data about the user, and is not said to them"
    # `topic_pivot` passes such a reply whatever else it does.
    is_alike = dialogue.similarity(user.raw, reply.raw) >= CLEAR_SIMILARITY
    return "its wording is close to the user's" if is_alike else ""
