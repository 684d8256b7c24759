"""`compare` and `sweep`: studies from Python."""

from collections.abc import Mapping, Sequence
from typing import Any

from wsl_core.studies.given import Contender
from wsl_core.studies.plan import Plan
from wsl_core.studies.running import Folder, run
from wsl_core.studies.study import Study


def compare(
    methods: Any,
    data: Any,
    *,
    repeats: int = 5,
    vary: Mapping[str, Sequence[Any]] | None = None,
    folds: bool = True,
    problem: str | None = None,
    prior: float | str | None = None,
    label_free: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    results: Folder | None = None,
    progress: bool = True,
    **settings: Any,
) -> Study:
    """Fit every method to every data set `repeats` times, on the same splits.

    Parameters
    ----------
    methods : a list of names from the Compare page and of unfitted estimators, or a dict that
        names each. A dict of a page's settings, as in its link, is a method too.
    data : a generator's or a bundled set's name, a file, a result of `read_data`, a tuple
        (X, true classes) or (X, weak labels, truth); or a list or a dict of these.
    repeats : the number of folds. Generated data is drawn anew for each repeat.
    vary : for some settings of the methods or of the data, the values to try.
    folds : if false, each repeat is the page's run with the next seed, which holds out 30%.
    problem : "partial labels" or "positive and unlabelled", if methods and data leave it open.
    prior : a share to tell the methods that take one, or "true" for that of each split.
    label_free : also take the scores that need no truth where there is one, at three more fits.
    jobs, scheduler : the processes, by default one a core; or the address of a Dask cluster.
    results : a folder that keeps each finished fit, so that the same call goes on from there.
    progress : whether to show a bar.
    **settings : of the data, named as in a link: `seed=1`, `p=0.5`, `r=1`, `noticed=0.3`.
    """
    plan = Plan.of(
        methods, data, repeats=repeats, vary=vary, folds=folds, problem=problem, prior=prior,
        label_free=label_free, **settings,
    )  # fmt: skip
    return run(plan, jobs, scheduler, results, progress)


def sweep(method: Contender, data: Any, grid: Mapping[str, Sequence[Any]], **options: Any) -> Study:
    """Fit one method at each combination of the values in `grid`.

    `grid` names parameters of the estimator, or settings of the data. The rest is as in `compare`,
    but by default the scores that need no truth are taken too.
    """
    options.setdefault("label_free", True)
    return compare([method], data, vary=grid, **options)
