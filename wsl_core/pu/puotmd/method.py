"""PUOTMD's settings, and its entries in the registry."""

from functools import partial

from wsl_core.core.settings import (
    AUTO,
    SOLVER,
    Choice,
    LogSlider,
    Setting,
    Slider,
    Values,
    as_in_the_paper,
)
from wsl_core.pu.puotmd.estimator import KERNELS, PUOTMD
from wsl_core.pu.puotmd.findings import ALTERNATIVES, findings
from wsl_core.pu.puotmd.transport import COSTS
from wsl_core.pu.puotmd.tuning.published_search import TunedPUOTMD
from wsl_core.pu.puotmd.tuning.search import PUOTMDCV
from wsl_core.pu.puotmd.watch import watch
from wsl_core.runs.method import Method

_CLASSIFIER, _GRAPH, _TRANSPORT = "Classifier", "Neighbour graph", "Transport and solver"
_SPELLING = {"cross-fitted": "cross_fitted"}


def _is_given(values: Values) -> bool:
    return values["prior"] == "given"


def _search(values: Values, seed: int) -> PUOTMDCV:
    return PUOTMDCV(values["given_prior"] if _is_given(values) else None, random_state=seed)


_SETTINGS = (
    as_in_the_paper(
        "The paper always takes the transport's prior. The defaults check it on held-out rows, "
        "and take their estimate if it fails."
    ),
    Setting("prior", Choice(
        "Prior from", ("checked", "transport", "cross-fitted", "given"), "checked",
        "transport is the paper's estimate. checked keeps that if held-out rows support it, or if "
        "you set η or σ, and otherwise takes theirs. cross-fitted does without the transport. "
        "given lets you set it by hand.",
        folded=True, meanings=_SPELLING, otherwise="given",
    )),
    Setting("given_prior", Slider(
        "Given prior", (0.0, 1.0, 0.01), 0.5,
        "This share of the unlabelled rows is called positive.",
    ), "prior", applies=_is_given),
    Setting("eta", LogSlider(
        "Entropy of the transport, η", (1e-4, 1), AUTO,
        "Higher spreads each row's mass more evenly, so fewer rows pass σ. "
        "auto lowers it until 80% of the labelled positives would pass.",
    ), auto=lambda model: model.eta_),
    Setting("sigma", LogSlider(
        "Threshold, σ", (1e-3, 1), AUTO,
        "A row whose largest coefficient reaches σ is a candidate positive. "
        "auto is 10 / the number of labelled positives.",
    ), auto=lambda model: model.sigma_),
    Setting("kernel", Choice(
        "Kernel", KERNELS, "rbf",
        "A straight boundary, or a curved one from a Gaussian (RBF) kernel.",
    )),
    Setting("kernel_width", LogSlider(
        "Kernel width", (1e-3, 100), AUTO,
        "In median squared distances; lower lets the boundary bend more. "
        "auto is 1, or what cross-fitting chose.",
    ), group=_CLASSIFIER, applies=lambda values: values["kernel"] == "rbf",
       auto=lambda model: model._auto_width),
    Setting("theta", Slider(
        "Half-width of the band, θ", (0.0, 0.95, 0.05), 0.2,
        "Margins between 1 − θ and 1 + θ have no loss.",
    ), group=_CLASSIFIER),
    Setting("mu", Slider(
        "Weight above the band, μ", (0.0, 1.0, 0.05), 0.4,
        "What too large a margin costs, relative to one too small.",
    ), group=_CLASSIFIER),
    Setting("alpha_labelled", LogSlider(
        "Weight of labelled rows, α_P", (1e-3, 1000), AUTO,
        "Higher fits them more closely. auto is 0.3, or what cross-fitting chose.",
    ), group=_CLASSIFIER, auto=lambda model: model._auto_alpha),
    Setting("alpha_unlabelled", LogSlider(
        "Weight of unlabelled rows, α_U", (1e-3, 1000), AUTO,
        "Too high memorises their first labels. auto is 0.3, or what cross-fitting chose.",
    ), group=_CLASSIFIER, auto=lambda model: model._auto_alpha),
    Setting("max_iter", Slider(
        "Most rounds", (1, 100, 1), 15,
        "A round is a model step, a label step and a smoothing step.",
    ), group=_CLASSIFIER),
    Setting("neighbours", Slider(
        "Neighbours", (1, 50, 1), 10, "How many near rows each row is joined to.",
    ), "n_neighbors", _GRAPH),
    Setting("tau", LogSlider(
        "Smoothness, τ", (1e-3, 1000), "0.1",
        "How strongly neighbours pull the smoothed labels together.",
    ), group=_GRAPH),
    Setting("lam", LogSlider(
        "Tie to the labels, λ", (1e-3, 1000), "0.1",
        "How strongly the labels and their smoothed copy pull on each other.",
    ), group=_GRAPH),
    Setting("start", Choice(
        "First labels from", (AUTO, "transport", "cross-fitted"), AUTO,
        "What ranks the unlabelled rows at first. auto is the transport, unless the prior is "
        "cross-fitted or the check finds fault with the transport.",
        folded=True, meanings=_SPELLING,
    ), group=_TRANSPORT),
    Setting("cost", Choice(
        "Transport cost", COSTS, "distance",
        "distance is 1 − similarity. printed is the similarity itself, as in the paper.",
    ), group=_TRANSPORT),
    Setting("sinkhorn_max_iter", Slider(
        "Most Sinkhorn iterations", (1, 10_000, 1), 2000, "A small η needs many.",
    ), group=_TRANSPORT),
    Setting("solver", SOLVER, group=_TRANSPORT),
)  # fmt: skip

PUBLISHED = Method(
    "PUOTMD",
    PUOTMD,
    "Estimates by optimal transport how many positives are hidden, then fits a classifier to "
    "find them.",
    _SETTINGS,
    watch,
    findings,
    search=_search,
    view="wsl_core.scenes.pu.puotmd.view:PUOTMDView",
    usual_sweep="eta",
    variants={
        "PUOTMD": PUOTMD,
        "PUOTMD as published": PUOTMD.as_published,
        "PUOTMD tuned": TunedPUOTMD,
        "PUOTMD printed cost": partial(PUOTMD.as_published, cost="printed"),
    },
    alternatives=ALTERNATIVES,
)
SELF_TUNING = Method(
    "PUOTMDCV", PUOTMDCV, "PUOTMD, with a prior and settings that it first chooses for itself."
)
