"""The resolver's entry in the registry."""

from wsl_core.core.settings import Choice, Setting, Slider
from wsl_core.pu.marks import read_marks
from wsl_core.pu.resolver.estimator import PUResolver
from wsl_core.runs.beliefs import watch_beliefs
from wsl_core.runs.method import Method

_SETTINGS = (
    Setting("resolver_prior", Choice(
        "Prior", ("estimated", "given"), "estimated",
        "The share of positives among the unlabelled rows. Give it if you know it.",
        meanings={"estimated": None}, otherwise="given",
    ), "prior"),
    Setting("resolver_given_prior", Slider(
        "Given prior", (0.0, 1.0, 0.01), 0.1, "The share of unlabelled rows taken to be positive.",
    ), "prior", applies=lambda values: values["resolver_prior"] == "given"),
)  # fmt: skip

RESOLVER = Method(
    "Resolver",
    PUResolver,
    "Judges each row by models that never saw it, and says how many positives may be hidden.",
    _SETTINGS,
    watcher=watch_beliefs,
    view="wsl_core.scenes.pu.resolver:ResolverView",
    read_labels=read_marks,
)
