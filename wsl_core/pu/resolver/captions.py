"""A sentence on each step."""

from wsl_core.core.words import counted, percent
from wsl_core.pu.held_out.prior import Estimate

START = "The labelled rows are positive. Any other row could be either."
MODEL = "Models that never saw a row score how much it looks like the labelled ones."


def prior(estimate: Estimate, is_known: bool) -> str:
    share, (low, high) = percent(estimate.prior), map(percent, estimate.interval)
    if is_known:
        return f"The share of positives among the unlabelled rows was given as {share}."
    if estimate.is_upper_bound:
        return (
            f"At most {high} of the unlabelled rows are positive. No group of rows is clearly all "
            f"positive, so the data sets no lower limit; {share} is a best guess."
        )
    return (
        f"The scores are best explained if about {share} of the unlabelled rows are positive, "
        f"and they allow {low} to {high}."
    )


def label(n_found: int) -> str:
    return (
        "That share turns the scores into probabilities, which are over a half for "
        f"{counted(n_found, 'unlabelled row')}."
    )


def second_round(expected_errors: float) -> str:
    return (
        "The models learn once more, now from those probabilities. Expect about "
        f"{counted(round(expected_errors), 'wrong label')}."
    )
