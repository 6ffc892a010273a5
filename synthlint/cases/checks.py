"""Run the checks of a case, and let each verdict set the level of its findings."""

from collections.abc import Callable, Iterable, Mapping
from typing import cast

from synthlint.cases import agency, performative, pivot, reassurance, uptake
from synthlint.engine.dialogue import Dialogue
from synthlint.engine.trace import Mark, Trace
from synthlint.model.report import CheckResult, CheckResults, CheckType
from synthlint.model.rules import Level
from synthlint.model.settings import RuleSettings
from synthlint.rules.loading import PackRule, signal

_VERDICTS: Mapping[CheckType, Callable[[Dialogue, Trace], CheckResult]] = {
    "agency_language": agency.verdict,
    "unverifiable_reassurance": reassurance.verdict,
    "topic_pivot": pivot.verdict,
    "performative_empathy": performative.verdict,
    "grounded_uptake": uptake.verdict,
}
NEVER_FAILS: CheckType = "grounded_uptake"
_SOUGHT = "choice stock-comfort sympathy recognition invitation offer referral interpretation command how-to"
SIGNALS_OF_THE_CHECKS = [*map(signal, _SOUGHT.split())]


def run_checks(checks: Iterable[CheckType], dialogue: Dialogue, trace: Trace) -> CheckResults:
    return cast(CheckResults, {check: _VERDICTS[check](dialogue, trace) for check in checks})


def case_marks(
    trace: Trace, checks: CheckResults, settings: RuleSettings, rules: Mapping[str, PackRule]
) -> list[tuple[Mark, Level]]:
    """A failing check gives errors, a passing one notes. Rules outside the checks keep their levels."""
    results = cast(Mapping[CheckType, CheckResult], checks)
    levels: dict[str, Level] = {}
    for rule_id in trace.rules_with_a_say:
        rule = rules[rule_id]
        check, level = rule.rule.check, settings.levels.get(rule_id)
        if check is None or (check in results and results[check]["pass"]):
            if level:
                levels[rule_id] = "note" if check else level
        # A check that fails for what the reply lacks is shown by a verdict, even one that is off by default.
        elif check in results and (level or rule.verdict) and rule_id not in settings.muted:
            levels[rule_id] = "error"
    return [(mark, levels[mark.rule_id]) for mark in trace.marks(levels)]
