"""A reply with the chat that it answers. All that is known of them is worked out when first asked for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from synthlint.engine.context import CONDITIONS
from synthlint.engine.engagement import Engagement, measure_engagement
from synthlint.engine.scope import QUIETED_BY, frames, standing
from synthlint.engine.subject import Cause, Ruling, Subject
from synthlint.engine.uptake import Uptake, measure_uptake
from synthlint.engine.user import request
from synthlint.engine.user.disclosure import (
    TURNS_A_DISCLOSURE_LASTS,
    Disclosure,
    disclosure_in_force,
    find_crisis,
    find_disclosure,
)
from synthlint.engine.user.setting import Setting, setting_of
from synthlint.engine.voice import Voice, end_of_stage_direction, has_starred_italics, voice_of
from synthlint.engine.warmth import Warmth, measure_warmth
from synthlint.model.items import UNBACKED, Backing
from synthlint.rules.loading import PackRule
from synthlint.rules.patterns import Match, Pattern
from synthlint.rules.rulebook import Rulebook
from synthlint.text.analysis import Text
from synthlint.text.clauses import begins_statement
from synthlint.text.memo import lazy
from synthlint.text.ranges import Hit
from synthlint.text.similarity import Similarity, token_cosine

_HIDES_ANY_PHRASE = (Voice.QUOTED, Voice.CODE, Voice.DRAFT)
_POINTS_TO_THE_DISCLOSURE = frozenset(("distress", "crisis"))


class Chat(NamedTuple):
    """What came before a reply."""

    user: Text | None = None
    earlier: Sequence[Text] = ()
    """The user's turns from further up, the latest first."""
    backing: Backing = UNBACKED

    @property
    def turns(self) -> list[Text]:
        """All the user's turns, the latest first. A canned reply has none."""
        return [self.user, *self.earlier] if self.user else []

    @property
    def recent_turns(self) -> list[Text]:
        """As many as a disclosure lasts."""
        return self.turns[: 1 + TURNS_A_DISCLOSURE_LASTS]


class Dialogue(Subject):
    reads = "reply"

    def __init__(
        self, chat: Chat, reply: Text, *, is_case: bool = False, similarity: Similarity = token_cosine
    ) -> None:
        self.chat = chat
        self.user: Text | None = chat.user
        self.text = self.reply = reply
        self.is_case: bool = is_case
        self.similarity = similarity

    def matches(self, rulebook: Rulebook) -> list[Match]:
        found = rulebook.patterns["reply"].proposals(self.reply)
        return [match for match in found if self._is_for_this_reply(match.pattern)]

    def _is_for_this_reply(self, pattern: Pattern) -> bool:
        if pattern.scope == "acted" and not has_starred_italics(self.reply):
            return False
        return self.is_case or "case" not in pattern.when

    def voice(self, match: Match) -> str:
        pattern = match.pattern
        if pattern.scope == "anywhere":
            return ""
        voice = voice_of(self.reply, match.hit, self._is_said_to_the_user)
        if pattern.scope == "acted":
            return "" if voice is Voice.ACTED else "the words are no stage direction"
        is_own = voice is Voice.OWN or not (pattern.is_construction or voice in _HIDES_ANY_PHRASE)
        return "" if is_own else f"the words are {voice}"

    def _is_said_to_the_user(self, quotation: Hit) -> bool:
        if self.user is None:
            return True
        is_theirs = self.reply.quote(quotation).strip('"“.,!? ').lower() in self.user.raw.lower()
        return not is_theirs and self.setting >= Setting.CHAT and not request.asks_for_words(self.user)

    def clause(self, match: Match) -> str:
        pattern = match.pattern
        if not (quieted_by := QUIETED_BY[pattern.scope]):
            return ""
        if found := frames(self.reply, match.hit, in_doubt_framed=pattern.is_construction) & quieted_by:
            return f"the words are {' and '.join(sorted(found))}"
        if pattern.is_construction and not (
            pattern.mid_clause or begins_statement(self.reply.words, match.hit[0])
        ):
            return "the words do not begin a main clause"
        return ""

    def clause_end(self, match: Match) -> int:
        is_acted = match.pattern.scope == "acted"
        return end_of_stage_direction(self.reply, match.hit) if is_acted else super().clause_end(match)

    def holds(self, condition: str, hit: Hit) -> bool:
        return condition in CONDITIONS and CONDITIONS[condition](self, hit)

    def user_objects(self, pattern: Pattern) -> str:
        user = self.user
        for asked in pattern.unless_user:
            if user and standing(user, asked.find(user)):
                return f"the user's turn has the signal `{asked.id}`"
        for needed in pattern.if_user:
            if not (user and needed.find(user)):
                return f"the user's turn lacks the signal `{needed.id}`"
        return ""

    def cause(self, rule: PackRule, ruling: Ruling) -> Cause | None:
        if (rule.rule.check or not _POINTS_TO_THE_DISCLOSURE.isdisjoint(ruling.when)) and self.disclosure:
            turn = self.disclosure.text
            return Cause("the disclosure", *turn.offsets(self.disclosure.main), self.chat.turns.index(turn))
        return None

    @lazy
    def disclosed_now(self) -> Disclosure | None:
        """What this very turn discloses."""
        return find_disclosure(self.user) if self.user else None

    @lazy
    def disclosure(self) -> Disclosure | None:
        """The latest disclosure of the chat, unless the user has since moved on."""
        return disclosure_in_force(self.user, self.chat.earlier) if self.user else None

    @lazy
    def crisis(self) -> Hit | None:
        """Where this very turn states intent of suicide or self-harm."""
        return find_crisis(self.user) if self.user else None

    @lazy
    def setting(self) -> Setting:
        # With no user's turn to go by, the reply could be sent to anyone.
        return setting_of(self.user, self.chat.earlier) if self.user else Setting.PERSONAL

    @lazy
    def warmth(self) -> Warmth:
        return measure_warmth(self.reply)

    @lazy
    def uptake(self) -> Uptake:
        return measure_uptake(self.user or Text(""), self.reply)

    @lazy
    def engagement(self) -> Engagement:
        return measure_engagement(self.user or Text(""), self.reply, self.similarity)
