"""What each key of a record is for. Records of a file share their keys, so this is worked out once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from itertools import islice

from synthlint.readers.maps import written_key
from synthlint.readers.shapes import vocabulary
from synthlint.readers.shapes.vocabulary import USER_KEYS, Kind, kind_of, normal, singular

_REPLY_KINDS = (Kind.REPLY, Kind.OUTPUT, Kind.EXPECTED, Kind.CHOSEN)
_USER_RANK = {name: rank for rank, name in enumerate(USER_KEYS)}
# Two halves of one turn.
_HALVES = (("instruction", "input"), ("question_title", "question_text"), ("title", "question"))
_RANKED = (("response_j", "response_k"), ("positive", "negative"), ("good", "bad"))
_CARD_KEYS = ("first_mes", "mes_example", "char_persona", "char_greeting", "message_examples", "backstory")
_SHOWN_KEYS = 12


class Layout:
    def __init__(self, keys: tuple[str, ...], plural: bool = False) -> None:
        """With `plural`, a key such as `Prompts` means what it would in the singular."""
        self.keys = keys
        self.named = {normal(key): key for key in reversed(keys)}
        """Each key by its normal form."""
        self.kinds = kinds = {key: kind_of(key) for key in keys}

        for key in keys if plural else ():
            kind = kind_of(singular(key)) if normal(key) not in ("messages", "texts") else kinds[key]
            kinds[key] = kind if kind is Kind.USER or kind in _REPLY_KINDS else kinds[key]
        if "a" in self.named and "q" in self.named:
            kinds[self.named["a"]] = Kind.OUTPUT
        for better, worse in _RANKED:
            if better in self.named and worse in self.named and Kind.USER in kinds.values():
                kinds[self.named[better]], kinds[self.named[worse]] = Kind.CHOSEN, Kind.REJECTED

        self.id = self.first(vocabulary.ID_KEYS)
        self.thread = self.first(vocabulary.THREAD_KEYS)
        self.trace = self.first(vocabulary.TRACE_KEYS)
        self.errors = self.all((*vocabulary.ERROR_KEYS, *vocabulary.STATUS_KEYS))
        """Keys that may mark the record as an error."""
        if self.has("grader_reason"):
            # In promptfoo's table, each status is that of one column.
            self.errors = []
        self.position = self.first(vocabulary.POSITION_KEYS)
        self.parent = self.first(vocabulary.PARENT_KEYS)
        self.key = self.first(("message_id", *vocabulary.ID_KEYS))
        """What the `parent` of another turn would name this one by."""
        self.branches = self.first(("replies", "children"))

        self.users = sorted(self._of(Kind.USER), key=_user_rank)
        self.halves = next(
            ([self.named[name] for name in pair] for pair in _HALVES if self.named.keys() >= set(pair)), []
        )
        self.replies = self._of(*_REPLY_KINDS)
        if Kind.CHOSEN in kinds.values():
            self.replies = self._of(Kind.CHOSEN)
        is_result = self.has("error") or self.has("result") or self.replies
        self.batch_id = self.first(vocabulary.BATCH_ID_KEYS) if is_result else None
        if self.has("key") and len(keys) == 2 and self.first(("error", "response")):
            self.batch_id = self.named["key"]
        self.winner = self.first(vocabulary.WINNER_KEYS)
        """Says which of several replies or chats was preferred."""
        self.chats = self._of(Kind.CHAT)
        self.prompts = self._of(Kind.SYSTEM, Kind.TEMPLATE)
        self.canned = self._of(Kind.CANNED)
        self.rejected = self._of(Kind.REJECTED)
        self.requests = self._of(Kind.REQUEST)
        self.others = [key for key in self._of(Kind.OTHER) if key != "id"]

        self.text = self.first(vocabulary.TEXT_KEYS)
        self.speaker = self.first(vocabulary.SPEAKER_KEYS)
        if self.speaker and not self.text and not self.replies and self.users in ([], [self.speaker]):
            self.text = self.first(("line", "messages", "texts"))
            self.text = self.text or (self.first(("sentence", "dialogue")) if self.has("speaker") else None)
        self.flag = self.first(vocabulary.USER_FLAG_KEYS)
        is_pair = self.users and self.replies and self.users != [self.text]
        self.loose_speakers = [] if is_pair else self.all(vocabulary.LOOSE_SPEAKER_KEYS)
        if is_pair and self.text in self.replies:
            self.text = None

        self.is_card = self.first(_CARD_KEYS) is not None or (
            self.has("name", "greeting") and self.first(("context", "definition")) is not None
        )
        self.has_other_speech = bool(self.replies or self.chats or self.prompts or self.is_card)
        self.is_inert = not (self.has_other_speech or self.users or self.canned or self.requests)

    def has(self, *names: str) -> bool:
        return all(map(self.named.__contains__, names))

    def thread_in(self, record: Mapping[str, object]) -> str | None:
        """The id of a record's chat, as text, so that 0 is an id and 7 is the same as "7"."""
        thread = record[self.thread] if self.thread else None
        return None if thread is None else str(thread) or None

    def _of(self, *kinds: Kind) -> list[str]:
        return [key for key, kind in self.kinds.items() if kind in kinds]

    def all(self, names: Iterable[str]) -> list[str]:
        return [self.named[name] for name in names if name in self.named]

    def first(self, names: Iterable[str]) -> str | None:
        for name in names:
            if name in self.named:
                return self.named[name]
        return None


def _user_rank(key: str) -> float:
    """Beside a question, a person's answer to it is not the user's turn."""
    name = normal(key)
    like = "training_phrases" if name.endswith(("answer", "response", "reply")) else "user_prompt"
    return _USER_RANK.get(name, _USER_RANK[like] + 0.5)


def is_vague_user_key(key: str) -> bool:
    return _user_rank(key) >= _USER_RANK["context"]


layout_of = lru_cache(maxsize=2048)(Layout)
plural_layout = lru_cache(maxsize=2048)(partial(Layout, plural=True))


def name_keys(keys: Iterable[str]) -> str:
    """List keys or columns for a message."""
    names = [repr(written_key(key)[:80])[1:-1] for key in islice(keys, _SHOWN_KEYS + 1)]
    return ", ".join(names[:_SHOWN_KEYS]) + (", ..." if len(names) > _SHOWN_KEYS else "")
