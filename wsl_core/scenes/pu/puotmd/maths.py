"""PUOTMD's algorithm and formulas, with each step's values."""

from wsl_core.core.words import counted, number, percent
from wsl_core.pu.puotmd.details import StepSummary
from wsl_core.runs.run import Run
from wsl_core.scenes.player.layers import Moving
from wsl_core.scenes.player.maths import Masses, Maths, Working

_LINES = (
    "Send each unlabelled row's mass to the labelled positives.",
    r"Settle the prior $\pi$, and with it the first labels $y$.",
    "Until the labels settle:",
    "    fit the classifier $f$ to the labels;",
    r"    label the unlabelled rows again, keeping $\pi$;",
    "    smooth the labels into $q$, along the neighbour graph.",
)
_TERMS = (
    "$T$ is the coupling: $T_{ij}$ is the mass that row $i$ sends to positive $j$.",
    r"$C_{ij}$ is what that costs, and $\eta$ rewards spreading the mass.",
    r"$\pi$ is the share of positives among the $u$ unlabelled rows; $p$ rows are labelled.",
    r"$\sigma$ is the share of its mass that makes a row count as positive.",
    r"$\ell$ is the loss of a margin $y_i f(x_i)$: 0 in a band of half-width $\theta$ around 1.",
    r"$w$ holds the weights of $f$, and $\alpha_i$ is how much row $i$ counts.",
    r"$q^\top L q$ is how much $q$ differs between neighbours.",
    r"$\tau$ and $\lambda$ say how smooth $q$ must be, and how near to $y$.",
)
_TRANSPORT, _PRIOR, _, _MODEL, _LABELS, _SMOOTHING = range(len(_LINES))


def maths(run: Run) -> Maths:
    workings = [_transport(run, frame) for frame in range(run.details.n_iterations)]
    workings += [_check(run)] * run.details.is_checked
    workings += [_prior(run), *(_alternation(run, step) for step in run.details.steps)]
    shares, targets = run.details.largest_shares()
    kept = counted(run.details.n_positive, "unlabelled row")
    by = "largest share" if run.details.starts_from_transport else "cross-fitted score"
    first = f"The {kept} with the highest {by} start as positive."
    later = f"Label steps keep positive the {kept} that score f and smoothed label q favour most."
    masses = Masses(
        Moving(shares, run.details.iteration_of_frame),
        Moving(targets, run.details.iteration_of_frame),
        run.details.coupling.sigma,
        [""] * run.details.prior_frame + [first] * 2 + [later] * (len(run.details.steps) - 1),
    )
    return Maths(_LINES, workings, masses, _TERMS)


def _transport(run: Run, frame: int) -> Working:
    coupling = run.details.coupling
    return Working(
        _TRANSPORT,
        r"$\min_T \; \sum_{ij} T_{ij} C_{ij} + \eta \sum_{ij} T_{ij} (\log T_{ij} - 1)$",
        rf"Here $\eta$ is {number(coupling.eta)}. Every positive must get the same mass, and each "
        "pass of Sinkhorn's method comes closer: "
        f"{number(100 * coupling.marginal_errors[frame], 2)}% is still misplaced.",
    )


def _check(run: Run) -> Working:
    low, high = map(percent, run.details.held_out.interval)
    prior = run.details.coupling.priors[-1]
    return Working(
        _PRIOR,
        r"$P(\text{labelled} \mid x) = \frac{p}{p + \pi u} \, P(\text{positive} \mid x)$",
        "This holds if the marks were made at random, and then the held-out scores fit it for "
        rf"$\pi$ from {low} to {high}. The transport says {percent(prior)}.",
    )


def _prior(run: Run) -> Working:
    formula = {
        "transport": r"$\pi = \frac{1}{u} \, \#\{ i : \max_j u T_{ij} \ge \sigma \}$",
        "cross_fitted": r"$\pi = \frac{P(\text{high score} \mid \text{unlabelled})}"
        r"{P(\text{high score} \mid \text{labelled})}$",
        "held_out": r"$\pi = \operatorname{median}(\pi \mid \text{marks, held-out scores})$",
        "given": r"$\pi$ is given",
    }[run.model.prior_source_]
    n_unlabelled = (~run.details.problem.labelled).sum()
    values = (
        f"That is {percent(run.model.prior_)}, or {run.details.n_positive:,} of "
        f"{counted(n_unlabelled, 'row')}."
    )
    return Working(_PRIOR, formula, values)


def _alternation(run: Run, step: StepSummary) -> Working:
    norm, loss, roughness, mismatch = step.terms
    fit, tie = r"\sum_i \alpha_i \, \ell(y_i f(x_i))", r"\tfrac{\lambda}{2} \|y - q\|^2"
    line, formula, first, second = {
        "model": (_MODEL, r"\min_w \; \tfrac{1}{2} \|w\|^2 + " + fit, norm, loss),
        "labels": (_LABELS, rf"\min_y \; {fit} + {tie}", loss, mismatch),
        "smoothing": (
            _SMOOTHING,
            r"\min_q \; \tfrac{\tau}{2} q^\top L q + " + tie,
            roughness,
            mismatch,
        ),
    }[step.kind]
    values = f"This comes to {number(first)} + {number(second)} = {number(first + second)}."
    return Working(line, f"${formula}$", values)
