"""Makes a partial-label problem, by hiding a table's true classes among false candidates."""

from typing import Any

import numpy as np

from wsl_core.core import validation
from wsl_core.data.sources import dataset_of, full_labels, source_of
from wsl_core.data.split import Fold, Split, hold_out, in_folds
from wsl_core.partial_label.ambiguity import RULES, Ambiguity, without_labels, without_the_truth
from wsl_core.partial_label.problem import PartialLabelProblem


def make_partial_labels(
    data: Any,
    y: Any = None,
    *,
    p: float = 0.7,
    r: int = 1,
    rule: str = "random",
    epsilon: float = 0.5,
    missing: float = 0,
    unlabelled: float = 0,
    rows: int = 600,
    classes: int = 2,
    overlap: float = 0.3,
    imbalance: float = 1,
    fold: Fold | None = None,
    seed: int = 0,
) -> PartialLabelProblem:
    """Hold 30% of `data` out, and give a share `p` of the rest `r` false candidates by `rule`.

    A share `missing` then loses its true class, and a share `unlabelled` lists every class.
    `fold=(0, 5)` holds out the first of five folds in place of the 30%.

    `data` is the name of a generator or a bundled set, a fully labelled file from `read_data`, or
    rows X whose true classes are `y`. `rows`, `classes`, `overlap` and `imbalance` apply to a
    generator. The result has standardised `X` and the weak labels `y` to fit on, their `truth`,
    and `X_test` with the true `y_test`.
    """
    validation.check_between("p", p, 0, 1)
    validation.check_between("epsilon", epsilon, 0, 1)
    validation.check_between("missing", missing, 0, 1)
    validation.check_between("unlabelled", unlabelled, 0, 1)
    validation.check_choice("rule", rule, RULES)
    validation.check_count("r", r)
    validation.check_count("rows", rows)
    for_table, for_split, for_candidates, for_faults = np.random.default_rng(seed).spawn(4)
    dataset = dataset_of(source_of(data, y, classes, overlap, imbalance), rows, for_table)
    if dataset.candidates is not None:
        split = (
            Split.of(dataset, *in_folds(dataset, fold, for_split)) if fold else Split.whole(dataset)
        )
        return PartialLabelProblem(split, dataset.candidates[split.rows])
    truth = full_labels(dataset, "partial labels")
    parts = in_folds(dataset, fold, for_split) if fold else hold_out(truth, for_split)
    split = Split.of(dataset, *parts)
    candidates = Ambiguity(rule, p, r, epsilon).candidates(
        split.X, truth[split.rows], len(dataset.class_names), for_candidates
    )
    candidates = without_the_truth(candidates, truth[split.rows], missing, for_faults)
    return PartialLabelProblem(split, without_labels(candidates, unlabelled, for_faults))
