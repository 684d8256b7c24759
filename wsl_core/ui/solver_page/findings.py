"""Lists a run's findings. The second opinion and the remedies that work join them when ready."""

from collections.abc import Hashable
from typing import Any

import streamlit as st

from wsl_core import registry
from wsl_core.core import text, words
from wsl_core.core.progress import Progress
from wsl_core.runs.finding import Finding
from wsl_core.runs.problem import Scores
from wsl_core.runtime.job import Job
from wsl_core.runtime.tasks import Finished
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.studies import second_opinion
from wsl_core.studies.checking import Checker, Tried
from wsl_core.studies.measures import MEASURES, explained
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.shell.jobs import drop_job, job_for
from wsl_core.ui.shell.kept import kept_for
from wsl_core.ui.shell.polling import look_again
from wsl_core.ui.solver_page.pinning import pin

_SLOT = "checks"
_REST_SECONDS = 2.0  # the checks would slow a visitor who is still stepping along a slider
_OPINION = ""  # among the checks, whose others are named by the finding that they try to remedy


@st.fragment
def show_findings(
    result: Result, setup: Setup, controls: Controls, has_charts: bool, in_play: str | None
) -> None:
    """Folded and one line high, so that the player stays where it is from run to run."""
    job = _checks(result, setup)
    is_complete = job.is_complete  # first, or the last check could end unseen
    done = {each.task[1]: each for each in job.finished()}
    opinion = done.get(_OPINION)
    findings = own = result.findings or []
    if opinion and not opinion.failure:
        findings = second_opinion.standing(own, opinion.value)
    notes = [each for each in own if each not in findings]
    heading = _heading(findings, notes, _without_findings(opinion, is_complete))
    if in_play:  # the player's caption has the findings at the value that it shows
        at = text.in_markdown(f"{setup.symbol(in_play)} = {setup[in_play]}")
        heading = f":gray-badge[At the sidebar's {at}] {heading}"
    with st.container(key="findings"), st.expander(heading, key="list of findings"):
        for finding in [*findings, *notes]:
            if notes and finding is notes[0]:
                st.caption(
                    "These are only notes, since good runs often have them and a second opinion "
                    "does not object. It can miss a fault, so check them too."
                )
            link = ""
            if has_charts and not in_play and finding.panel:
                link = f" [Show the chart](#panel-{finding.panel})"
            st.markdown(
                f"**{text.in_markdown(finding.title)}.** {text.in_markdown(finding.evidence)}{link}"
            )
            with st.container(horizontal=True, vertical_alignment="center"):
                if finding.name == second_opinion.NAME:
                    _offer_side_by_side(result, setup, controls)
                _show_remedy(finding, done.get(finding.name), controls)
        if opinion and opinion.failure:
            st.caption(text.in_markdown(f"There is no second opinion. {opinion.failure}"))
        if not findings and not notes:
            st.caption("The checks use no true labels, so a run can pass them and still be wrong.")
        st.caption(_terms(setup))
    look_again(_SLOT, is_complete, job.start, after=_REST_SECONDS)


def stop_checking() -> None:
    drop_job(_SLOT)


def _checks(result: Result, setup: Setup) -> Job:
    cache = kept_for(setup.own)

    def work(task: tuple[Hashable, str], progress: Progress) -> Finding | Tried | None:
        checker, name = Checker(cache, progress), task[1]
        examined = checker.examined(setup, result)
        if name == _OPINION:
            return checker.objection(setup)
        findings = (
            [checker.objection(setup)] if name == second_opinion.NAME else examined.own_findings
        )
        finding = next((each for each in findings if each and each.name == name), None)
        return finding and checker.working_remedy(setup, finding)

    names = [each.name for each in result.findings or []]
    if setup.method is not registry.resolver(setup.problem):
        names = [_OPINION, *names, second_opinion.NAME]
    tasks = [(setup.key, name) for name in names]
    # One worker, since each check builds on the one before and none is urgent.
    return job_for(_SLOT, work, tasks, setup.own, workers=1, is_large=setup.is_large)


def _terms(setup: Setup) -> str:
    scores = ["marks_auc", "lee_liu"] if setup.has_marks else ["covering_rate"]
    resolver = (
        "The second opinion is the resolver's: the lab's own method, which weighs several kinds "
        "of model and needs no settings."
    )
    return " ".join([resolver, *map(explained, scores)])


def _heading(findings: list[Finding], notes: list[Finding], otherwise: str) -> str:
    def listed(colour: str, noun: str, found: list[Finding]) -> str:
        titles = text.in_markdown(" · ".join(each.title for each in found))
        return f":{colour}-badge[**{words.counted(len(found), noun)}**] {titles}" if found else ""

    parts = listed("orange", "finding", findings), listed("gray", "note", notes)
    return " ".join(filter(None, parts)) or otherwise


def _without_findings(opinion: Finished | None, is_complete: bool) -> str:
    if opinion is None and not is_complete:
        return "No findings so far: getting a second opinion…"
    if opinion is None or opinion.failure:
        return "No findings, and no second opinion"
    return "No findings: a second opinion does not object, though it can miss a fault"


def _offer_side_by_side(result: Result, setup: Setup, controls: Controls) -> None:
    if st.button("Play them side by side"):
        pin(setup, result)
        controls.change({"method": registry.resolver(setup.problem).name})
        st.rerun()


def _show_remedy(finding: Finding, check: Finished[Any, Tried] | None, controls: Controls) -> None:
    if check is None:
        st.caption("Trying remedies…")
    elif (tried := check.value) is None:
        st.caption(text.in_markdown(f"No remedy was found to help. {finding.advice}"))
    else:
        if st.button(text.in_markdown(tried.remedy.label), key=f"remedy for {finding.name}"):
            controls.change(tried.remedy.changes)
            st.rerun()
        effect = effect_in_words(tried.before, tried.after)
        st.caption(f"Tried: it clears this finding. {effect}", width="content")


def effect_in_words(before: Scores, after: Scores) -> str:
    def change(name: str) -> str:
        then, now = f"{before[name]:.3f}", f"{after[name]:.3f}"
        if then == now:
            return f"stays at {now}"
        if after[name] > before[name]:
            return f"rises from {then} to {now}"
        return f"dips from {then} to {now} (within the noise)"

    effects = " and ".join(f"the {MEASURES[name]} {change(name)}" for name in before)
    return f"On held-out rows, {effects}."
