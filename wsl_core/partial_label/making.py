"""Makes a partial-label problem, by hiding a table's true classes among false candidates."""

from dataclasses import replace
from typing import Any

import numpy as np

from wsl_core.core import validation
from wsl_core.data.sources import dataset_of, full_labels, source_of
from wsl_core.data.split import Fold, Split, hold_out, in_folds
from wsl_core.partial_label.ambiguity import RULES, Ambiguity, without_labels, without_the_truth
from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.partial_label.simulated_crowd import Crowd

NO_CROWD, ANSWERS_ALONE = "no", "answers alone"
CROWDS = NO_CROWD, "with features", ANSWERS_ALONE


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
    crowd: str = NO_CROWD,
    annotators: int = Crowd.annotators,
    per_row: int = Crowd.per_row,
    skill: float = Crowd.skill,
    careless: float = Crowd.careless,
    shared: float = Crowd.shared,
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

    With `crowd="with features"`, `per_row` of some `annotators` answer each row instead, and the
    result has their `annotations`. `skill` is a careful one's usual share of right answers,
    `careless` the share of them who never look, and `shared` the share of rows that mislead most.
    `crowd="answers alone"` also drops the features, and so holds no row out.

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
    validation.check_choice("crowd", crowd, CROWDS)
    validation.check_count("r", r)
    validation.check_count("rows", rows)
    for_table, for_split, for_candidates, for_faults = np.random.default_rng(seed).spawn(4)
    dataset = dataset_of(source_of(data, y, classes, overlap, imbalance), rows, for_table)
    if dataset.candidates is not None:
        split = Split.whole(dataset)
        # Without features, nothing can be said of a held-out row.
        if fold is not None and split.X.shape[1]:
            split = Split.of(dataset, *in_folds(dataset, fold, for_split))
        return PartialLabelProblem(split, dataset.candidates[split.rows])
    truth = full_labels(dataset, "partial labels")
    if crowd == ANSWERS_ALONE:
        split = Split.whole(replace(dataset, features=dataset.features.iloc[:, :0], columns=None))
    else:
        parts = (
            in_folds(dataset, fold, for_split) if fold is not None else hold_out(truth, for_split)
        )
        split = Split.of(dataset, *parts)
    if crowd != NO_CROWD:
        people = Crowd(annotators, per_row, skill, careless, shared)
        return _answered_by(people, split, for_candidates)
    candidates = Ambiguity(rule, p, r, epsilon).candidates(
        split.X, truth[split.rows], len(dataset.class_names), for_candidates
    )
    candidates = without_the_truth(candidates, truth[split.rows], missing, for_faults)
    return PartialLabelProblem(split, without_labels(candidates, unlabelled, for_faults))


def _answered_by(crowd: Crowd, split: Split, rng: np.random.Generator) -> PartialLabelProblem:
    assert split.truth is not None
    classes = np.array(split.dataset.classes or split.class_names, dtype=object)
    answers = crowd.answers(split.truth, len(classes), rng)
    candidates = np.zeros((len(split.rows), len(classes)), dtype=bool)
    candidates[answers["row"], answers["label"]] = True
    answers = answers.assign(row=split.rows[answers["row"]], label=classes[answers["label"]])
    dataset = replace(split.dataset, annotations=answers)
    return PartialLabelProblem(replace(split, dataset=dataset), candidates)
