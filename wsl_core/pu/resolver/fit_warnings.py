"""What a fit of the resolver tells its user to be wary of."""

from wsl_core.core.fit_warnings import FitWarning
from wsl_core.core.learners.fit_warnings import CHANCE_GAIN, NoSignalWarning
from wsl_core.core.words import counted
from wsl_core.pu.classifier import FEW_POSITIVES, FewPositivesWarning
from wsl_core.pu.held_out.evidence import Evidence
from wsl_core.pu.held_out.statement import HOW_TO_FIND_OUT, WHY_AT_LEAST, LowerBoundWarning
from wsl_core.pu.resolver.algorithm import ResolvedMarks


class UpperBoundWarning(FitWarning):
    """The marks bound the prior only from above."""


class GiveawayWarning(FitWarning):
    """A column tells who was marked, so the fit left it out."""


def about(outcome: ResolvedMarks, evidence: Evidence, prior_is_known: bool) -> list[Warning]:
    due: list[Warning] = []
    estimate = outcome.estimate
    n_marked = round(outcome.ranking.committee.counts[evidence.marked].sum())
    if outcome.left_out:
        names = [f"feature {n}" if isinstance(n, int) else f"“{n}”" for n in outcome.left_out]
        due.append(
            GiveawayWarning(
                f"Left out {', '.join(names)}, which told which rows are marked, not which are "
                "positive: the other columns point to many more positives."
            )
        )
    if outcome.ranking.gain < CHANCE_GAIN:
        due.append(
            NoSignalWarning(
                "On rows that they never saw, the learners tell the marked rows from the others "
                "no better than chance. The features say little about the class, too few rows are "
                "marked, or nearly all rows are positive. Take the result as a guess."
            )
        )
    elif estimate.is_lower_bound:
        due.append(LowerBoundWarning(f"{WHY_AT_LEAST} {HOW_TO_FIND_OUT}"))
    elif estimate.is_upper_bound:
        due.append(
            UpperBoundWarning(
                "No group of rows is clearly all positive, so the marks set no lower limit to the "
                "number of positives. Trust the order of the rows more than their probabilities. "
                "Giving the prior, or answers for some of the highest rows, would settle it."
            )
        )
    if n_marked < FEW_POSITIVES and not prior_is_known:
        due.append(
            FewPositivesWarning(
                f"With only {counted(n_marked, 'separate labelled positive')}, the prior, its "
                "interval and the probabilities are rough."
            )
        )
    return due
