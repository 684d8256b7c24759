"""Gets a run its second opinion, and tries remedies on it. It needs no page and no true label."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from wsl_core import registry
from wsl_core.core.progress import Progress
from wsl_core.runs.finding import Finding, Remedy
from wsl_core.runs.problem import Problem, Scores
from wsl_core.runs.recorder import record
from wsl_core.runs.unseen import held_out
from wsl_core.runtime.cache import Cache
from wsl_core.runtime.failures import FAILURES
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.studies import second_opinion
from wsl_core.studies.second_opinion import Opinion, Solution


class Examined(NamedTuple):
    solution: Solution
    own_findings: list[Finding]  # by the method's checks
    against_the_truth: Scores  # only ever shown or measured; nothing is decided by it

    def objection(self, opinion: Opinion) -> Finding | None:
        return second_opinion.objection(self.solution, opinion, has_fault=bool(self.own_findings))

    def findings(self, opinion: Opinion | None) -> list[Finding]:
        if opinion is None:
            return self.own_findings
        return second_opinion.standing(self.own_findings, self.objection(opinion))

    def listed(self, opinion: Opinion | None) -> list[Finding]:
        """With the notes."""
        findings = self.findings(opinion)
        return [*findings, *(each for each in self.own_findings if each not in findings)]


class Tried(NamedTuple):
    remedy: Remedy  # with its changes as values of the controls
    before: Scores  # without the truth
    after: Scores


@dataclass(frozen=True)
class Checker:
    cache: Cache  # of runs on any data
    progress: Progress

    def problem(self, setup: Setup) -> Problem:
        return setup.posed(self.cache.about(setup.data))

    def opinion(self, setup: Setup) -> Opinion | None:
        """None for the resolver's own run."""
        if setup.method is (resolver := registry.resolver(setup.problem)):
            return None

        def ask() -> Opinion:
            other = setup.changed({"method": resolver.name, **resolver.defaults()})
            return second_opinion.second_opinion(other, self.problem(other), self.progress)

        return self.cache.about(setup.data).once(Opinion, (setup["seed"], setup.answers), ask)

    def examined(self, setup: Setup, result: Result | None = None) -> Examined:
        """Pass the setup's `result` if it is at hand."""
        cache = self.cache.about(setup.data)
        if setup.answers:
            cache = cache.about(setup.answers)
        return cache.once(Examined, setup.key, lambda: self._examine(setup, result, cache))

    def objection(self, setup: Setup) -> Finding | None:
        opinion = self.opinion(setup)
        return opinion and self.examined(setup).objection(opinion)

    def working_remedy(self, setup: Setup, finding: Finding) -> Tried | None:
        before, opinion = self.examined(setup), self._opinion_if_any(setup)
        for remedy in remedies_to_try(setup, finding):
            changed = setup.changed(remedy.changes)
            try:
                after = self.examined(changed)
            except FAILURES:
                continue
            # A change of the data leaves the opinion about other rows.
            if works(finding, before, after, opinion if changed.data == setup.data else None):
                return Tried(
                    remedy, before.solution.held_out.scores, after.solution.held_out.scores
                )
        return None

    def _opinion_if_any(self, setup: Setup) -> Opinion | None:
        try:
            return self.opinion(setup)
        except FAILURES:
            return None

    def _examine(self, setup: Setup, result: Result | None, cache: Cache) -> Examined:
        method, problem = setup.method, result.run.problem if result else self.problem(setup)
        unseen = held_out(lambda: setup.model(problem), problem, setup["seed"], self.progress)
        if result:
            run, findings = result.run, result.findings
        else:  # nobody will see it, so it needs no scene
            run = record(problem, setup.model(problem), method.watcher, self.progress, cache)
            findings = method.findings(run, self.progress) if method.findings else None
        last = {name: float(series[-1]) for name, series in run.measures.items()}
        return Examined(Solution.of(run.labelling, unseen), findings or [], last)


def works(finding: Finding, before: Examined, after: Examined, opinion: Opinion | None) -> bool:
    """Whether a change clears its finding, and leaves the run no worse in any way that shows."""
    then, now = before.solution.held_out, after.solution.held_out
    known = {each.name for each in before.listed(opinion)} - {finding.name}
    raised = [each for each in after.listed(opinion) if each.name not in known]
    return (
        all(each.is_mild and each.name != finding.name for each in raised)
        and now.beats_chance
        and all(now.scores[name] >= was - then.noise(name) for name, was in then.scores.items())
    )


def remedies_to_try(setup: Setup, finding: Finding) -> list[Remedy]:
    """As values of the controls, and without those that would change nothing."""
    remedies = [Remedy(each.label, setup.values_for(each.changes)) for each in finding.remedies]
    if finding.data_remedy and setup.is_weakened:
        remedies.insert(0, finding.data_remedy)
    if finding.name == second_opinion.NAME:
        remedies += _fresh_starts(setup)
    return [each for each in remedies if setup.changed(each.changes).key != setup.key]


def _fresh_starts(setup: Setup) -> Iterator[Remedy]:
    """The second opinion names no setting as the cause, so these begin from the defaults."""
    usual = setup.method.defaults()
    yield Remedy("Go back to the default settings", usual)
    for label, arguments in setup.method.alternatives:
        changes = setup.values_for(arguments)
        if setup.changed(usual | changes).key == setup.changed(changes).key:
            yield Remedy(label, changes)
        else:
            yield Remedy(f"{label}, and reset the rest", usual | changes)
