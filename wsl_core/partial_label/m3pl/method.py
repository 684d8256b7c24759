"""M3PL's settings, and its entries in the registry."""

from functools import partial

from wsl_core.core.kernels import KERNELS
from wsl_core.core.settings import (
    AUTO,
    COLUMNS,
    SOLVER,
    Choice,
    LogSlider,
    Setting,
    Slider,
    Values,
    as_in_the_paper,
)
from wsl_core.partial_label.m3pl.estimator import M3PL, QUOTA_POLICIES
from wsl_core.partial_label.m3pl.findings import ALTERNATIVES, findings
from wsl_core.partial_label.m3pl.starts import STARTS
from wsl_core.partial_label.m3pl.tuning.published_search import PublishedM3PL
from wsl_core.partial_label.m3pl.tuning.search import M3PLCV
from wsl_core.partial_label.m3pl.watch import watch
from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.runs.method import Method

_ANNEALING, _BEYOND = "Annealing and solver", "Beyond the paper"


def _kernel(values: Values, problem: PartialLabelProblem | None = None) -> str:
    """auto is M3PL's own default, except in the plane."""
    if values["kernel"] != AUTO:
        return values["kernel"]
    return "rbf" if values[COLUMNS] <= 2 else "linear"


def _proportions(values: Values, problem: PartialLabelProblem) -> list[int] | None:
    if values["shares"] != "known":
        return None
    if (counts := problem.split.class_counts) is None:
        raise ValueError("Known class shares need the truth of every row. Choose estimated.")
    return counts.tolist()


_SETTINGS = (
    as_in_the_paper(
        "The paper starts from random labels, and holds every class to its quota. The defaults "
        "start from a fit to the candidates, and release the quotas at the end."
    ),
    Setting("kernel", Choice(
        "Kernel", (AUTO, *KERNELS), AUTO,
        "Straight boundaries, or curved ones from a Gaussian (rbf) or a laplacian kernel. "
        "The laplacian often does better on tables of measurements. "
        "auto is rbf for two features, and linear for more.",
    ), derive=_kernel),
    Setting("c_max", LogSlider(
        "Final weight of the loss, C_max", (1e-3, 100), AUTO,
        "Higher fits the labels more closely. auto is 0.1 for linear and otherwise 1.",
    ), "C_max", auto=lambda model: model._schedule()[-1]),
    Setting("gamma", LogSlider(
        "Kernel sharpness, γ", (1e-5, 100), AUTO,
        "Higher lets boundaries bend more tightly. auto is 1 / the number of features.",
    ), applies=lambda values: _kernel(values) != "linear", auto=lambda model: model._kernel.gamma),
    Setting("c_start", LogSlider(
        "First C", (1e-7, 100), AUTO,
        "auto is C_max / 100,000. At C_max or above there is no annealing.",
    ), "C_start", _ANNEALING, auto=lambda model: model._schedule()[0]),
    Setting("growth", LogSlider(
        "Growth of C, Δ", (0.1, 10), "0.5", "Each stage multiplies C by 1 + Δ.",
    ), group=_ANNEALING),
    Setting("tol", LogSlider(
        "Tolerance, δ", (1e-6, 0.1), "0.0001",
        "A stage ends when a round lowers the objective by less than this share.",
    ), group=_ANNEALING),
    Setting("max_iter", Slider(
        "Most rounds in a stage", (1, 100, 1), 50, "A round is one model step and one label step.",
    ), group=_ANNEALING),
    Setting("solver", SOLVER, group=_ANNEALING),
    Setting("start", Choice(
        "First labels", STARTS, "averaged",
        "random is the paper's. averaged starts from a ridge fit to all candidates alike.",
    ), group=_BEYOND),
    Setting("quotas", Choice(
        "Class quotas", QUOTA_POLICIES, "released",
        "fixed is the paper's. released drops them after annealing. none never has them.",
    ), group=_BEYOND),
    Setting("shares", Choice(
        "Class shares for the quotas", ("estimated", "known"), "estimated",
        "estimated counts the candidates, as the paper does. known uses the true shares.",
    ), "proportions", _BEYOND, lambda values: values["quotas"] != "none", _proportions),
)  # fmt: skip

PUBLISHED = Method(
    "M3PL",
    M3PL,
    "Takes turns between fitting an SVM and choosing the labels, and trusts them more as it goes.",
    _SETTINGS,
    watch,
    findings,
    search=lambda values, seed: M3PLCV(random_state=seed),
    view="wsl_core.scenes.partial_label.m3pl.view:M3PLView",
    usual_sweep="c_max",
    variants={
        "M3PL": M3PL,
        "M3PL kernel": partial(M3PL, kernel="rbf"),
        "M3PL as published": PublishedM3PL,
        "M3PL kernel as published": partial(PublishedM3PL, kernel="rbf"),
    },
    alternatives=ALTERNATIVES,
)
SELF_TUNING = Method("M3PLCV", M3PLCV, "M3PL, with settings that it first chooses for itself.")
