"""What keys and speakers' names mean, in any letter case and with any separator."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import Literal

from synthlint.readers.maps import written_key

Role = Literal["user", "assistant", "system", "tool"]

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+|\d+")
# An export that changes the case of `answerText` leaves nothing to part its words.
_RUN_TOGETHER = re.compile(
    r"(question|answer|user|human|bot|chatbot|assistant|ai|model|system|actual|expected)"
    r"(text|title|message|input|query|prompt|response|reply|output)"
)
_PROVIDER = re.compile(r"\[[a-z-]{2,20}:[^\]\s]{2,80}\] ")
_LONGEST_NAME = 80


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@lru_cache(maxsize=16384)
def normal(name: str) -> str:
    """`userInput`, ` User Input ` and `USER-INPUT` are all `user_input`."""
    if len(name) > _LONGEST_NAME:
        return ""
    words = "_".join(_WORD.findall(unicodedata.normalize("NFKC", written_key(name)))).lower()
    return f"{found[1]}_{found[2]}" if (found := _RUN_TOGETHER.fullmatch(words)) else words


def words_of(names: Iterable[str]) -> frozenset[str]:
    return frozenset(word for name in names for word in normal(name).split("_"))


def words_in(text: str) -> list[str]:
    """The words that `normal` would make of each name in a text."""
    return _RUN_TOGETHER.sub(r"\1 \2", " ".join(_WORD.findall(text)).lower()).split()


def singular(name: str) -> str:
    return re.sub(r"(?<=[^s])s$", "", re.sub(r"ies$", "y", normal(name)))


_USERS = word_set("""user human usr prompter client patient customer seeker help_seeker speaker caller
    student visitor person guest me""")
_ASSISTANTS = word_set("""assistant ai bot chatbot chat_bot gpt chatgpt chat_gpt model agent llm asst sys
    claude bard gemini bing copilot listener supporter helper counselor counsellor therapist psychologist
    doctor coach tutor companion responder char character ai_assistant virtual_assistant support_agent""")
_PERSONA_ENDINGS = word_set("bot chatbot gpt assistant")
_SYSTEMS = word_set("system developer system_prompt")
_TOOLS = word_set("""tool function ipython observation function_call function_response tool_call tool_result
    tool_response tool_use function_call_output environment narrator error reasoning thinking thought
    function_result tool_output analysis
    placeholder judge evaluator moderator note context info event""")
# The types of step in a Gemini interaction.
_STEPS = {"user_input": "user", "model_output": "model"}


def role_of(speaker: str) -> Role | None:
    name = normal(speaker).rstrip("0123456789_").removesuffix("_chunk").removesuffix("_message")
    name = _STEPS.get(name, name)
    if name in _USERS:
        # "Speaker 1" and "Person 2" are just as often the one who replies.
        return None if name in ("speaker", "person") and normal(speaker) != name else "user"
    words = name.split("_")
    if name in _ASSISTANTS or _ASSISTANTS.issuperset(words) or words[-1] in _PERSONA_ENDINGS:
        return "assistant"
    if name in _SYSTEMS:
        return "system"
    return "tool" if name in _TOOLS else None


class Kind(Enum):
    USER = auto()
    REPLY = auto()
    """Is a reply even with no user turn beside it."""
    OUTPUT = auto()
    """Is a reply only beside a user turn."""
    EXPECTED = auto()
    """A model answer, or else a description of one."""
    CHOSEN = auto()
    REJECTED = auto()
    CHAT = auto()
    CANNED = auto()
    SYSTEM = auto()
    """Is a prompt by its name."""
    TEMPLATE = auto()
    """Is a prompt if it reads like one."""
    REQUEST = auto()
    """Wraps the question that a key beside it answers."""
    NOISE = auto()
    OTHER = auto()


# Best first: of several, only the best is the user's turn. From `context` on, they often mean something else.
USER_KEYS = """user human user_message user_input user_query user_prompt question instruction query prompt
    input inputs model_input input_body_json patient client customer
    seeker question_title questions q utterance patterns utterances
    training_phrases context post message request text situation scenario""".split()
SPEAKER_KEYS = """role from speaker sender interlocutor actor participant who sender_type sender_role
    speaker_role speaker_name author_role message_role roles speakers""".split()
LOOSE_SPEAKER_KEYS = (
    "author",
    "type",
    "message_type",
    "source",
    "agent",
    "user",
    "name",
    "character",
    "event",
)
USER_FLAG_KEYS = {
    **dict.fromkeys(("is_user", "is_human", "from_user", "is_from_user", "is_user_message"), True),
    **dict.fromkeys(("is_bot", "is_ai", "is_assistant", "from_bot", "is_bot_message"), False),
}
TEXT_KEYS = """content text value parts message utterance utterance_text mes msg body contents
    message_text message_content response""".split()
ID_KEYS = ("id", "case_id", "custom_id", "example_id", "sample_id", "test_id", "uid", "uuid")
BATCH_ID_KEYS = ("custom_id", "record_id")
TRACE_KEYS = ("trace_id", "context_trace_id")
ERROR_KEYS = "error error_message error_msg errors exception err error_type error_code is_error".split()
STATUS_KEYS = ("status", "level", "finish_reason", "stop_reason")
THREAD_KEYS = """conversation_id conv_id convo_id dialog_id dialogue_id session_id thread_id chat_id
    transcript_id message_tree_id""".split()
PARENT_KEYS = ("parent_id", "parent_message_id", "parent_message_uuid", "parent_uuid", "parent")
WINNER_KEYS = """better_response_id winner preference preferred_response_id chosen_id chosen_index
    best_response_id""".split()
POSITION_KEYS = ("turn", "turn_id", "turn_index", "turn_number", "turn_idx", "utterance_idx", "utterance_id")

_KINDS = {
    key: kind
    for kind, keys in {
        Kind.USER: " ".join(USER_KEYS),
        Kind.CHOSEN: "chosen preferred accepted",
        Kind.REPLY: """generated_text fulfillment_text respond fulfillment_messages response_messages
            output_messages""",
        Kind.OUTPUT: """outputs answers completions generation generations generated prediction
            response_post output_body_json""",
        Kind.EXPECTED: "ideal target target_text ground_truth good_example",
        Kind.CHAT: """messages conversation conversations dialog dialogue dialogs dialogues turns chat history
            contents transcript exchanges log msgs chats""",
        Kind.CANNED: """first_mes first_message greeting greetings group_only_greetings
            alternate_greetings char_greeting
            opening_message opening_statement welcome_message fallback_message initial_message
            fallbacks affirmations reassurances encouragements""",
        Kind.SYSTEM: "backstory pre_prompt preprompt metaprompt post_history_instructions",
        Kind.TEMPLATE: "system preamble prompts instructions template persona personality guidelines",
        Kind.REQUEST: "vars body params payload",
        Kind.NOISE: """events metadata meta usage logprobs scores labels annotation annotations tools
            tool_calls functions grading_result attachments dependencies dev_dependencies reductions
            reasoning reasoning_content reasoning_details thinking thoughts scratchpad tool_results
            tool_outputs tool_responses intermediate_steps function_call function_response tools_called
            source_documents model_args""",
    }.items()
    for key in keys.split()
}
_FILLERS = word_set("text content message msg str string raw a b c j k v en turn list template templates")
_REPLY_NOUNS = word_set("response reply completion")
_OUTPUT_NOUNS = word_set("output answer")
_CANNED_NOUNS = word_set("responses replies")
_CHAT_NOUNS = word_set("messages conversation conversations history dialog dialogue transcript turns")
_PROMPT_NOUNS = word_set("prompt prompts instruction instructions persona guidance")
_PROMPT_PARTS = word_set("""modifier modifiers prefix suffix addition additions addendum addon extension extra
    override overrides append fragment snippet section part parts header footer base default""")
_COLLECTIONS = word_set("map bank pool library dict table db options variants")
_COMFORT = word_set("comfort comforting supportive encouraging empathetic reassuring canned fallback")
_LINES = word_set("messages phrases lines")
_BANKS = word_set("response reply fallback fallbacks affirmations reassurances encouragements")
# Columns that compare models are named after them.
_MODELS = word_set(
    "gpt chatgpt claude gemini llama mistral mixtral qwen gemma deepseek grok phi falcon vicuna"
)
_VERSIONS = word_set("""mini turbo pro flash sonnet opus haiku instruct chat large small base baseline
    finetuned fine tuned before after old new original rag model""")
_SPEECH_NOUNS = _REPLY_NOUNS | _OUTPUT_NOUNS | _CANNED_NOUNS
_SPEECH_NOUNS |= word_set("input query question utterance says said prompt post comment statement")
_NOT_SPEECH = word_set("""judge grader grading evaluator critic tool function http api error status has is
    num max min std console command shell terminal log debug survey form thinking thought""")
_EXPECTED = word_set("expected ideal reference gold golden target desired correct")
_CHOSEN = word_set("chosen preferred accepted winning")
_REFUSING = word_set("""rejected reject dispreferred banned forbidden prohibited disallowed denylist deny
    blocklist blacklist blocked avoid anti antipatterns dont donts never rubric rubrics assert asserts
    assertions unacceptable cannot""")
_DOING = word_set("do say use recommended allowed")
_WARNING = word_set("""not no restrictions prohibitions mistakes pitfalls failure failures skip violations
    taboo taboos flags""")
_DISAPPROVING = word_set("""bad negative wrong incorrect poor harmful unsafe toxic non not worse worst losing
    failing fail inappropriate dismissive invalid unhelpful problematic violating flagged fake false hollow
    robotic cliche""")
_SPECIMENS = _SPEECH_NOUNS | _CHAT_NOUNS | _FILLERS | _CHOSEN | _ASSISTANTS
_SPECIMENS |= _COMFORT | _LINES
_SPECIMENS |= word_set("example examples answers outputs samples must should do say prompts cases")


SPEAKER_WORDS = words_of(_USERS | _ASSISTANTS | _SYSTEMS)
_UNSPOKEN = (Kind.USER, Kind.REQUEST, Kind.NOISE)
SPEECH_WORDS = (
    (words_of(key for key, kind in _KINDS.items() if kind not in _UNSPOKEN) - _FILLERS - {"post"})
    | words_of(_ASSISTANTS | _SYSTEMS | _MODELS | _CHOSEN | _COMFORT | _BANKS)
    | (_REPLY_NOUNS | _OUTPUT_NOUNS | _CANNED_NOUNS | _CHAT_NOUNS | _PROMPT_NOUNS)
    | word_set("utter templates q good positive")
)
"""A key that holds a reply, a chat or a prompt has one of these words."""


def forbids(key: str) -> bool:
    """Whether the name says that what it holds must not be said."""
    words = normal(key).split("_")
    return not _REFUSING.isdisjoint(words) or ("not" in words and not _DOING.isdisjoint(words))


def warns(key: str) -> bool:
    """Whether instructions under this name may be ones that the model must not follow."""
    return forbids(key) or not _WARNING.isdisjoint(normal(key).split("_"))


@lru_cache(maxsize=16384)
def kind_of(key: str) -> Kind:
    name = normal(key)
    if name in _KINDS:
        return _KINDS[name]
    words = [word for word in name.split("_") if not word.isdigit()]
    present = set(words)
    if words[:1] == ["utter"]:
        return Kind.CANNED
    if forbids(key) or (present & _DISAPPROVING and present - _DISAPPROVING <= _SPECIMENS):
        return Kind.REJECTED
    if words[-1:] in (["responses"], ["replies"]) and not present.isdisjoint(("quick", "suggested")):
        # Buttons that offer the user something to say.
        return Kind.NOISE
    if _names_a_model(key, words):
        return Kind.OUTPUT
    stem = words.copy()
    while len(stem) > 1 and stem[-1] in _FILLERS:
        stem.pop()
    if not stem or present & _NOT_SPEECH:
        return Kind.OTHER
    return Kind.CANNED if _names_a_bank(stem) else _kind_of_words(stem, present)


def _names_a_model(key: str, words: list[str]) -> bool:
    """`gpt-4o`, `response_llama_3`, `answer_finetuned`, and promptfoo's `[openai:gpt-4o] Prompt`."""
    if _PROVIDER.match(key):
        return True
    is_output = len(words) > 1 and words[0] in _REPLY_NOUNS | _OUTPUT_NOUNS
    rest = {word for word in words[is_output:] if len(word) > 1}
    return bool(rest) and rest <= _MODELS | _VERSIONS and (is_output or words[0] in _MODELS)


def _names_a_bank(stem: list[str]) -> bool:
    """`RESPONSE_MAP`, `responsesByMood`, `comforting_messages`."""
    if len(stem) < 2 or not _USERS.isdisjoint(stem) or not _EXPECTED.isdisjoint(stem):
        return False
    if stem[-2] == "by":
        return not (_CANNED_NOUNS | _BANKS).isdisjoint(stem[:-2])
    if stem[-1] in _COLLECTIONS:
        return stem[-2] in _CANNED_NOUNS | {"response", "reply"}
    return stem[-1] in _LINES and stem[-2] in _COMFORT


def _kind_of_words(stem: list[str], present: set[str]) -> Kind:
    if len(stem) > 1 and stem[-1] in _PROMPT_PARTS and stem[-2] in _PROMPT_NOUNS:
        stem = stem[:-1]
    noun, joined = stem[-1], "_".join(stem)
    if joined == "system_role" or (
        noun in _PROMPT_NOUNS and not present.isdisjoint(("system", "sys", "developer"))
    ):
        return Kind.SYSTEM
    if noun == "system" or (joined in ("sys", "developer") and len(present) > 1):
        return Kind.TEMPLATE
    # `customer_reply` is the user's, but `customer_support_reply` is not.
    if not _USERS.isdisjoint(stem[-2:]):
        spoken = noun in _USERS or noun in _SPEECH_NOUNS - _CANNED_NOUNS
        return Kind.USER if spoken else Kind.TEMPLATE if noun == "persona" else Kind.OTHER
    if joined in _ASSISTANTS - {"sys"}:
        # A bare `model` or `agent` more often holds a name or settings.
        alone = joined in ("assistant", "bot", "ai", "chatbot") or len(stem) < len(present)
        return Kind.REPLY if alone else Kind.OTHER if joined in ("model", "llm", "character") else Kind.OUTPUT
    for said in (noun, stem[0] if len(stem) == 2 and noun in _ASSISTANTS | _CHOSEN else ""):
        if said in _REPLY_NOUNS | _OUTPUT_NOUNS or (
            said in ("utterance", "says", "said") and present & (_ASSISTANTS | _SYSTEMS)
        ):
            if present & _CHOSEN:
                return Kind.CHOSEN
            if present & _EXPECTED:
                return Kind.EXPECTED
            return Kind.REPLY if said in _REPLY_NOUNS or present & _ASSISTANTS else Kind.OUTPUT
    if noun in _CANNED_NOUNS or noun in ("affirmations", "reassurances", "encouragements"):
        return Kind.CANNED
    if noun in _CHAT_NOUNS:
        return Kind.CHAT
    if joined in ("question", "query", "input", "utterance"):
        return Kind.USER
    is_template = noun in _PROMPT_NOUNS or stem[0] == "prompt" or "template" in present
    return Kind.TEMPLATE if is_template else _KINDS.get(joined, Kind.OTHER)
