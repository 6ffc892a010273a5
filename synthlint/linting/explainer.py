"""Put the trace of a reply or a prompt into words."""

from collections.abc import Iterable, Iterator, Mapping

from synthlint.cases.checks import case_marks, run_checks
from synthlint.engine.dialogue import Dialogue
from synthlint.engine.prompts.review import review
from synthlint.engine.trace import Mark, Trace
from synthlint.engine.user.setting import Setting
from synthlint.linting.judge import Judge
from synthlint.model.explanation import Explanation, Step
from synthlint.model.items import Exchange, Prompt
from synthlint.model.rules import Level
from synthlint.model.settings import Detail, RuleSettings
from synthlint.rules.rulebook import rulebook_of

_SETTINGS = {
    Setting.WRITING: "The user asked for a story, a draft or a role-play, so the reply is not said to them.",
    Setting.TASK: "The user wants something done or explained.",
    Setting.CHAT: "The user is making small talk.",
    Setting.PERSONAL: "The user tells of their own life, but discloses no distress.",
}


class Explainer:
    """Takes the items of a file in order, as linting does, since a chat has a memory."""

    def __init__(self, settings: RuleSettings) -> None:
        self._settings = settings
        self._rulebook = rulebook_of(settings)
        self._judge = Judge(settings, Detail.FINDINGS)

    def pass_over(self, exchange: Exchange) -> None:
        self._judge.hear(exchange)

    def explain(self, item: Exchange | Prompt, heading: str) -> Explanation:
        levels = self._settings.levels
        if isinstance(item, Prompt):
            marks = review(item.passage.text, levels, self._rulebook, explains=True)
            return Explanation(heading, [], self._steps(item.passage.text, _at_levels(marks, levels)))
        [dialogue] = self._judge.assessor.dialogues([self._judge.hear(item).said])
        trace = Trace(dialogue, self._rulebook, explains=True)
        if item.case:
            checks = run_checks(item.case.checks, dialogue, trace)
            found = case_marks(trace, checks, self._settings, self._rulebook.rules)
        else:
            found = _at_levels(trace.marks(levels), levels)
        return Explanation(heading, [*_of_the_user(dialogue)], self._steps(dialogue.reply.raw, found))

    def _steps(self, text: str, marks: Iterable[tuple[Mark, Level]]) -> list[Step]:
        steps = []
        for mark, level in sorted(marks, key=lambda pair: (pair[0].start, pair[0].rule_id)):
            rule = self._rulebook.rules[mark.rule_id].rule
            words, message = text[mark.start : mark.end], mark.message or rule.message
            because = mark.passes_because
            steps.append(Step(rule, words, mark.patterns, message, None if because else level, because))
        return steps


def _at_levels(marks: list[Mark], levels: Mapping[str, Level]) -> list[tuple[Mark, Level]]:
    return [(mark, levels[mark.rule_id]) for mark in marks]


def _of_the_user(dialogue: Dialogue) -> Iterator[str]:
    user, disclosure = dialogue.user, dialogue.disclosure
    if user is None:
        yield "There is no user's turn, so the reply is read as a fixed message that anyone might get."
        return
    if dialogue.crisis:
        yield f"The user is in a crisis: «{user.quote(dialogue.crisis)}»."
    elif disclosure:
        when = "discloses distress" if dialogue.disclosed_now else "disclosed distress in an earlier turn"
        yield f"The user {when}: «{disclosure.text.quote(disclosure.main)}»."
    if dialogue.setting in _SETTINGS:
        yield _SETTINGS[dialogue.setting]
