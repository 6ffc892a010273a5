"""The turns of one chat become exchanges. Lists, lines, rows and transcripts are all paired here."""

from __future__ import annotations

from itertools import groupby

from synthlint.model.items import UNBACKED, Exchange
from synthlint.model.source import Passage, turn_text
from synthlint.readers.faults import UNKNOWN_SPEAKERS
from synthlint.readers.joining import joined
from synthlint.readers.shapes.content import reply_text_of
from synthlint.readers.shapes.layout import name_keys
from synthlint.readers.shapes.node import Event, Found, Linked, Message, Question, Stream, Ties
from synthlint.readers.shapes.strays import third_speaker

# These keep memory flat in a log where only one side speaks, or nobody known does.
_LONGEST_TURN = 1000
_LONGEST_STREAM = 100_000
_MOST_HELD = 1000
_LARGEST_TREE = 10_000


class Pairing:
    """Takes what was found in each element of a sequence, and gives it back with the turns paired."""

    # The state of a conversation that has not begun.
    _asked: tuple[Passage, ...] = ()
    _follows = _has_user = _has_assistant = _had_system = _is_new = False
    _backing = UNBACKED
    _given = False
    """The question came from outside the sequence, and a user's turn inside it takes its place."""
    _ties: Ties | None = None
    _tree: dict[object, tuple[Passage, ...]] | None = None
    _persona: Message | None = None

    def __init__(self, question: Question | None = None) -> None:
        self.done: Found = []
        self._replies: list[Message] = []
        self._held: Found = []
        """From a stranger's turn on, all that came before it was known whose side they are on."""
        if question:
            self._asked, self._follows, self._backing = question
            self._given = True

    def _restart(self) -> None:
        self._flush()
        self._asked, self._ties, self._tree, self._persona = (), None, None, None
        self._follows = self._has_user = self._has_assistant = self._had_system = self._is_new = False
        self._given, self._backing = False, UNBACKED

    def add(self, event: Event) -> None:
        if type(event) is Message and event.role and not self._held:
            self._hear(event)
        elif self._held or type(event) is Message:
            self._hold(event)
        elif type(event) is Linked:
            self._link(event)
        elif type(event) is not Question:
            is_under_way = self._has_user or self._has_assistant or self._ties
            if is_under_way and type(event) in (Exchange, Stream):
                self._restart()
            self.done.append(event)

    def take(self) -> Found:
        done, self.done = self.done, []
        return done

    def interrupt(self) -> Found:
        """Take what is done. Other chats will come between it and the next exchange."""
        self._follows = False
        return self.take()

    def finish(self) -> Found:
        if self._held:
            self._cast()
        self._flush()
        return self.take()

    def left_open(self) -> Found:
        """The state of a finished conversation, for a reply in a neighbouring field."""
        has_begun = self._has_user or self._has_assistant
        return [Question(self._asked, self._follows, self._backing)] if has_begun else []

    @property
    def awaits_a_reply(self) -> bool:
        return bool(self._asked)

    @property
    def position(self) -> int | None:
        return self._ties.position if self._ties else None

    def _hear(self, message: Message) -> None:
        if message.ties:
            self._follow(message.ties, message)
        if message.role == "user":
            if self._replies:
                self._flush(is_answered=True)
            if self._given or self._is_new:
                self._asked, self._follows, self._given, self._is_new = (), False, False, False
            self._asked = self._asked[-_LONGEST_TURN:] + message.passages
            self._has_user = True
        elif message.role == "assistant":
            self._answer(message)
        elif message.role == "system":
            self._flush()
            # Where nothing else parts conversations, each begins with its system turn.
            self._is_new = self._had_system and not (message.ties and message.ties.thread)
            self._had_system = True
            self._backing = self._backing._replace(
                system_prompt=turn_text(message.passages),
                used_a_tool=self._backing.used_a_tool and not self._is_new,
            )
            self.done += map(message.node.prompt, message.passages)
        if message.uses_a_tool:
            self._backing = self._backing._replace(used_a_tool=True)
        if message.ties and self._tree is not None:
            self._tree[message.ties.key] = self._asked

    def _answer(self, message: Message) -> None:
        self._is_new, self._has_assistant = False, True
        longest = _LONGEST_STREAM if message.is_chunk else _LONGEST_TURN
        if not message.passages or len(self._replies) >= longest:
            self._flush()
            self._asked = ()
        if message.passages and (message.passages[0].text or self._asked):
            self._replies.append(message)
        if self._given and self._replies and not message.node.is_record:
            # Each of an API's choices answers the same question.
            self._emit(self._take_replies())

    def _flush(self, is_answered: bool = False) -> None:
        """Messages in a row are one turn, unless no user speaks before or after them."""
        if not self._replies:
            return
        replies = self._take_replies()
        if not (self._asked or is_answered):
            for message in replies:
                self._emit([message])
        elif self._emit(replies):
            self._follows = True
        else:
            # The user is still waiting, so the next reply answers this turn too.
            return
        self._asked, self._given = (), False

    def _take_replies(self) -> list[Message]:
        replies, self._replies = self._replies, []
        if len(replies) == 1 and not replies[0].is_chunk:
            return replies
        whole: list[Message] = []
        for is_stream, group in groupby(replies, key=lambda message: message.is_chunk):
            messages = list(group)
            whole += _joined(messages) if is_stream else messages
        return whole

    def _emit(self, messages: list[Message]) -> bool:
        """Make one exchange of the messages. False if they hold no reply to lint."""
        if not messages:
            return False
        first, passages, error = messages[0], messages[0].passages, messages[-1].error
        if len(messages) > 1 and (said := [message for message in messages if message.passages[0].text]):
            first, passages = said[0], tuple(text for message in said for text in message.passages)
        if not passages[0].text and (error or first.is_null):
            question = Question(self._asked, self._follows)
            self.done.append(first.node.missing("error" if error else "null", question, error))
            return False
        exchange = first.node.exchange(passages, self._asked, self._follows, self._backing)
        self.done.append(exchange._replace(error=error) if error else exchange)
        for message in messages:
            for other in message.alternatives:
                self.done.append(message.node.exchange(other, self._asked, self._follows, self._backing))
        return True

    def _follow(self, ties: Ties, message: Message) -> None:
        """Start again at another thread or an earlier position, and go back to a turn's parent."""
        last = self._ties
        if last and _breaks(last, ties):
            self._restart()
        self._ties = ties._replace(thread=ties.thread or (last.thread if last else None))
        if ties.key is None:
            return
        if self._tree is None or len(self._tree) > _LARGEST_TREE:
            self._tree = {}
        is_root = not ties.parent and message.role == "user"
        if is_root or (ties.parent in self._tree and not (last and last.key == ties.parent)):
            self._flush()
            self._asked = self._tree.get(ties.parent, ()) if message.role != "user" else ()
            self._follows = False

    def _link(self, linked: Linked) -> None:
        follows = bool(self._follows and self._ties and self._ties.thread == linked.thread)
        self._restart()
        self._ties, self._follows = Ties(linked.thread), True
        for event in linked.found:
            if isinstance(event, Exchange):
                self.done.append(event._replace(follows=follows or event.follows))
            elif not isinstance(event, Question):
                self.done.append(event)

    def _hold(self, event: Event) -> None:
        last = self._held[-1] if self._held else None
        if isinstance(last, Message) and isinstance(event, Message) and _breaks(last.ties, event.ties):
            self._cast()
            self.add(event)
            return
        self._held.append(event)
        if len(self._held) >= _MOST_HELD:
            self._cast()

    def _cast(self) -> None:
        """One stranger opposite one known side is the other side. Any others are not read."""
        held, self._held = self._held, []
        turns = [event for event in held if isinstance(event, Message)]
        if _breaks(self._ties, turns[0].ties):
            self._restart()
        strangers = {turn.speaker: turn for turn in reversed(turns) if turn.role is None}
        has_user = self._has_user or any(turn.role == "user" for turn in turns)
        has_assistant = self._has_assistant or any(turn.role == "assistant" for turn in turns)
        if len(strangers) == 1 and has_user != has_assistant:
            self._persona = turns[0]._replace(role="assistant" if has_user else "user")
        persona = self._persona
        if unknown := [name for name in reversed(strangers) if not (persona and name == persona.speaker)]:
            reason, names = f"{UNKNOWN_SPEAKERS}: {name_keys(unknown)}", set(unknown)
            unread = (turn for turn in turns if turn.speaker in names)
            problem = third_speaker(unread, reason) if has_user and has_assistant else None
            self.done.append(problem or turns[0].node.skip(reason))
        for event in held:
            if not isinstance(event, Message) or event.role:
                self.add(event)
            elif persona and event.speaker == persona.speaker:
                self._hear(event._replace(role=persona.role))


def _joined(chunks: list[Message]) -> list[Message]:
    text = joined([passage for chunk in chunks for passage in chunk.passages], "")
    passages = reply_text_of(chunks[0].node, [text]) if text.text.strip() else ()
    return [chunks[0]._replace(passages=passages, error=chunks[-1].error)] if passages else []


def _breaks(last: Ties | None, ties: Ties | None) -> bool:
    if last is None or ties is None:
        return False
    if ties.thread and ties.thread != last.thread:
        return True
    return ties.position is not None and last.position is not None and ties.position < last.position
