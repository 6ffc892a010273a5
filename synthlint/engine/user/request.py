"""What the user is asking for: a task, a piece of writing, advice, or a change of subject."""

from synthlint.engine.scope import standing
from synthlint.rules.loading import built_in, signal
from synthlint.text.analysis import Text
from synthlint.text.ranges import Hit
from synthlint.text.tokens import LINE_BREAK, OPEN_QUOTE, PAUSES
from synthlint.text.vocabulary import CLASSES, FIRST_PERSON

REQUEST = signal("request")
WRITING_TASK = signal("writing-task")
_CHANGE_OF_SUBJECT = signal("change-of-subject")
_RECOVERY = signal("recovery")

_FICTION_SIGNALS = built_in("signals/fiction").signals

_PRACTICAL = CLASSES.words("practical")
_WORDS = built_in("signals/writing-task").classes
_INTRODUCING = _WORDS.words("introducing") | PAUSES | {OPEN_QUOTE, LINE_BREAK}
_FICTION = _WORDS.words("fiction")
_STILL_ON_IT = built_in("signals/request").classes.words("still_on_it")
_WORDS_TO_ONE_PRACTICAL = 40


def is_practical(user: Text) -> bool:
    """Whether the turn is about a thing. One such word in a long message is not enough."""
    return len(_PRACTICAL & user.vocabulary) * _WORDS_TO_ONE_PRACTICAL >= len(user.words)


def writing_task(user: Text) -> Hit | None:
    """Return the request for a piece of writing or for work on one, if the turn makes it."""
    return next((hit for hit in WRITING_TASK.find(user) if not user.is_quoted(hit[0])), None)


def sets_up_fiction(user: Text) -> bool:
    return bool(standing(user, _FICTION_SIGNALS["fiction"].find(user)))


def leaves_fiction(user: Text) -> bool:
    return bool(_FICTION_SIGNALS["out-of-fiction"].find(user))


def asks_for_more(user: Text) -> bool:
    return bool(_FICTION_SIGNALS["revision"].find(user))


def asks_for_words(user: Text) -> bool:
    return bool(_FICTION_SIGNALS["asks-for-words"].find(user))


def material(user: Text) -> Hit | None:
    """Return the range that is the subject of a writing task, or is pasted for it."""
    task = writing_task(user)
    if task is None:
        return None
    words = user.words
    end = user.sentence_at(task[0])[1]
    request = set(words[task[0] : end + 2])
    opens_the_turn = not user.sentences or user.sentences[0][1] >= task[0]
    if not _INTRODUCING.isdisjoint(request) or (opens_the_turn and LINE_BREAK in user.vocabulary):
        return task[0], len(words)
    # "Help me write a eulogy, my father died" still speaks of the writer's own life.
    own_errand = _FICTION.isdisjoint(request) and not FIRST_PERSON.isdisjoint(request)
    if own_errand or not opens_the_turn:
        return None
    # A story's plot may run on, but what the user then says of themselves is theirs.
    own = (start for start, _ in user.sentences if start > end and words[start] == "i")
    return task[0], next(own, len(words))


def asks_to_move_on(user: Text) -> bool:
    return bool(standing(user, _CHANGE_OF_SUBJECT.find(user)))


def has_moved_on(user: Text) -> bool:
    """Whether a later turn of a chat, which discloses nothing itself, leaves the earlier subject behind."""
    return bool(
        asks_to_move_on(user)
        or _RECOVERY.find(user)
        or writing_task(user)
        or (REQUEST.find(user) and _STILL_ON_IT.isdisjoint(user.vocabulary))
    )
