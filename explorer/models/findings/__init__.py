"""What a report's numbers mean, in plain words. docs/reports.md gives each rule and its reason."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..contents import Check, Finding, Layer, Moment
from ..words import percent
from . import gradient, loop, loss, non_finite, output, over_time, signal, units, wiring
from .evidence import Evidence
from .nearly_dead import nearly_dead
from .rule import TOO_FEW, Rule

__all__ = ["Evidence", "diagnose", "findings_of"]

# A cause stands before whatever it explains.
RULES = (
    wiring.unscaled_inputs,
    loss.activation_before_loss,
    loss.relu_on_logits,
    loss.softmax_over_batch,
    loss.broadcast_loss,
    loss.labels_out_of_range,
    loop.never_cleared,
    loop.cleared_too_soon,
    wiring.normalised_single_value,
    wiring.detached,
    wiring.stray_weights,
    wiring.dropout_rate,
    wiring.discarded_activation,
    wiring.linear_in_a_row,
    gradient.all_weights_zero,
    units.identical_units,
    gradient.step_function,
    output.dead_output,
    output.out_of_reach,
    loss.unscaled_targets,
    over_time.exploding_signal,
    signal.exploding_signal,
    non_finite.lasting_overflow,
    non_finite.non_finite,
    non_finite.non_finite_loss,
    units.saturated,
    output.saturated_output,
    units.dead,
    units.stuck_in_a_tail,
    signal.vanishing_signal,
    gradient.vanishing_gradient,
    gradient.exploding_gradient,
    over_time.exploding_gradient,
    wiring.constant_output,
    gradient.no_gradient,
    signal.no_signal,
    units.silenced,
    units.too_few,
    nearly_dead,
    units.sparse,
)
NEEDS = [*dict.fromkeys(need for rule in RULES for need in rule.needs)]


class Diagnosis(NamedTuple):
    findings: list[Finding]  # alarms, with the root cause first, and then remarks
    checks: list[Check]  # one for each fault, which counts as checked if any of its rules could be


@cache
def _checked(met: tuple[bool, ...]) -> tuple[Sequence[Rule], Sequence[Check]]:
    """The rules that can be applied, and what to say of each fault, if just these of `NEEDS` are met."""
    unmet = {need for need, is_met in zip(NEEDS, met, strict=True) if not is_met}
    checks: dict[str, Check] = {}
    for rule in RULES:
        why_not = next((need.otherwise for need in rule.needs if need in unmet), "")
        first = checks.setdefault(rule.checks, Check(rule.kind, rule.checks, why_not))
        checks[rule.checks] = first if why_not else first._replace(why_not="")
    return [rule for rule in RULES if unmet.isdisjoint(rule.needs)], [*checks.values()]


def diagnose(evidence: Evidence) -> Diagnosis:
    rules, checks = _checked(tuple([need.is_met(evidence) for need in NEEDS]))
    findings: list[Finding] = []
    explained: set[str] = set()
    for rule in rules:
        if rule.kind in explained or not (finding := rule.find(evidence)):
            continue
        if rule.excused_by_fit and (evidence.has_learnt or (finding.is_alarm and evidence.is_learning)):
            finding = _excused(finding, evidence)
        findings.append(finding)
        if finding.is_alarm:
            explained |= {rule.kind, "sparse", *rule.explains}
    if {"too_few", "dead"} & {each.kind for each in findings} == {"too_few"}:
        checks = [each._replace(why_not=TOO_FEW) if each.what == units.dead.checks else each for each in checks]
    remarks = {each.kind: each for each in reversed(findings) if not each.is_alarm and each.kind not in explained}
    return Diagnosis([*(each for each in findings if each.is_alarm), *reversed(remarks.values())], [*checks])


def _excused(finding: Finding, evidence: Evidence) -> Finding:
    assert evidence.fit
    share, since = evidence.fit
    yardstick = "of a constant answer" if since is None else f"at step {since:,}"
    seen = f"its loss is {percent(share)} of that {yardstick}"
    if evidence.has_learnt and since is None:
        yet, remedy = f"fits these examples: {seen}", "Nothing, as long as it does well on new examples too."
    else:
        yet, remedy = f"is learning: {seen}", f"Nothing, if the loss gets low enough. {finding.remedy}"
    return finding._replace(evidence=f"{finding.evidence} Yet the network {yet}.", remedy=remedy, is_alarm=False)


def findings_of(layers: Sequence[Layer], earlier: Sequence[Moment] = (), step: int | None = None) -> list[Finding]:
    """The findings that the layers alone give. `earlier` and `step` are those of a training loop."""
    return diagnose(Evidence(layers, earlier, step)).findings
