"""The two papers' experiments, as lists of entries and the work of one entry."""

import warnings
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import product
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from wsl_core.core.folds import dealt
from wsl_core.core.progress import Progress, unreported
from wsl_core.data.catalogue import BUNDLED
from wsl_core.data.dataset import Dataset
from wsl_core.data.files.reader import read_data
from wsl_core.data.sources import load_bundled
from wsl_core.data.split import TEST_SHARE, Split
from wsl_core.partial_label.ambiguity import Ambiguity
from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.pu.making import make_positive_unlabelled
from wsl_core.pu.problem import PUProblem
from wsl_core.registry import CEILINGS, contenders
from wsl_core.runs.labelling import Labelling
from wsl_core.runs.method import AS_PUBLISHED, takes
from wsl_core.runs.problem import Problem, Scores
from wsl_core.setups import SETUPS
from wsl_core.studies.experiments.records import Entry
from wsl_core.studies.given import entered
from wsl_core.studies.trial import Trial

CONTROLLED_SETS = ("glass", "ecoli", "dermatology", "vehicle", "segment", "satimage")
REAL_SETS = ("lost", "MSRCv2", "BirdSong", "FG-NET", "Soccer Player", "Yahoo! News")
PU_SETS = (
    "australian", "diabetes", "banknote", "spambase", "musk", "house-votes", "kr-vs-kp", "mushroom",
)  # fmt: skip
GAUSSIANS = "gaussians"
# Its classes are ages, so the paper also counts a near miss as right.
AGES, NEAR_AGE, _YEARS = "FG-NET", "test_within_three_years", 3
PRIORS = (0.3, 0.5, 0.7)
PRIOR_UNKNOWN, PRIOR_GIVEN, AS_GIVEN = "prior unknown", "prior given", "candidates as given"
_SHARES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
_FALSE_CANDIDATES = {f"r = {r}": r for r in (1, 2, 3)}
_PARTNERS = "p = 1, r = 1"
_MOST_UNLABELLED, _LABELLED_FOR_EACH = 1000, 0.4


def _in_their_papers_forms(kind: type[Problem]) -> tuple[str, ...]:
    names = contenders(kind)
    return tuple(name for name in names if name + AS_PUBLISHED not in names)


@dataclass(frozen=True)
class Protocol:
    repeats: int
    rows: int | None
    seed: int
    files: tuple[tuple[str, Path], ...] = ()  # the sets that are not bundled, by name
    own: tuple[tuple[str, type[Any]], ...] = ()  # the user's methods, by name

    name: ClassVar[str]
    kind: ClassVar[type[Problem]]
    sets: ClassVar[tuple[str, ...]]
    methods: ClassVar[tuple[str, ...]]

    @classmethod
    def n_cases(cls, data: str) -> int:
        raise NotImplementedError

    @property
    def entrants(self) -> tuple[str, ...]:
        return (*self.methods, *dict(self.own))

    def entries(self, data: str) -> Iterator[Entry]:
        raise NotImplementedError

    def problem(self, case: Entry) -> Problem:
        raise NotImplementedError

    def work(self, entry: Entry, progress: Progress) -> Scores:
        if entry.method in CEILINGS and entry.data in CONTROLLED_SETS:
            # The ceiling sees no candidates, so one fit serves every setting.
            return _ceiling(self, entry._replace(family=_PARTNERS, varied="ε", value=0))
        return self._trial(entry, progress)

    def dataset(self, name: str) -> Dataset:
        return load_bundled(name) if name in BUNDLED else _read(name, dict(self.files)[name])

    def _trial(self, entry: Entry, progress: Progress) -> Scores:
        problem = _problem(self, entry._replace(method=""))
        prior = entry.value if entry.family == PRIOR_GIVEN else None
        own = dict(self.own).get(entry.method)
        setup = SETUPS[problem.name]({"seed": self.seed + entry.repeat})
        setup = entered(own() if own else entry.method, setup)
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            labelling, scores = Trial(setup, entry.method in CEILINGS, prior).on(problem, progress)
        if entry.data == AGES:
            return scores | {NEAR_AGE: _share_near_in_age(labelling)}
        return scores


class PartialLabelProtocol(Protocol):
    """`repeats` folds. `rows` samples the UCI sets."""

    name, kind, sets = "partial-label", PartialLabelProblem, CONTROLLED_SETS + REAL_SETS
    methods = _in_their_papers_forms(PartialLabelProblem)

    @classmethod
    def n_cases(cls, data: str) -> int:
        return len(_ambiguities(data))

    def entries(self, data: str) -> Iterator[Entry]:
        for setting, fold, method in product(
            _ambiguities(data), range(self.repeats), self.entrants
        ):
            yield Entry(data, *setting, fold, method)

    def problem(self, case: Entry) -> PartialLabelProblem:
        dataset = self.dataset(case.data)
        assert dataset.true_labels is not None
        rows = np.random.default_rng(self.seed).permutation(len(dataset.true_labels))
        candidates = dataset.candidates
        if candidates is None:
            rows, ambiguity = rows[: self.rows], Ambiguity("partner", 1.0, 1, case.value)
            if case.family != _PARTNERS:
                ambiguity = Ambiguity("random", case.value, _FALSE_CANDIDATES[case.family])
            rng = np.random.default_rng([self.seed, zlib.crc32(repr(case[:4]).encode())])
            candidates = ambiguity.candidates(
                dataset.X, dataset.true_labels, len(dataset.class_names), rng
            )
        if self.repeats > len(rows):
            raise ValueError(f"{case.data} has too few rows for {self.repeats} folds.")
        split = Split.of(dataset, *list(dealt(rows, self.repeats))[case.repeat])
        return PartialLabelProblem(split, candidates[split.rows])


class PUProtocol(Protocol):
    """`repeats` splits of 7:3. `rows` lowers the most unlabelled rows, and the labelled in step."""

    name, kind, sets = "pu", PUProblem, (GAUSSIANS, *PU_SETS)
    methods = _in_their_papers_forms(PUProblem)

    @classmethod
    def n_cases(cls, data: str) -> int:
        """With the prior unknown, or with it given: no claim mixes the two."""
        return len(PRIORS)

    def entries(self, data: str) -> Iterator[Entry]:
        makers = contenders(PUProblem) | dict(self.own)
        given = [name for name in self.entrants if takes(makers[name], "prior") or name in CEILINGS]
        # A method that would only borrow another's estimate of the prior is not run without one.
        borrowing = [name for name in given if getattr(makers[name], "takes_prior", False)]
        unknown = [name for name in self.entrants if name not in (*borrowing, *CEILINGS)]
        for prior, repeat in product(PRIORS, range(self.repeats)):
            for family, methods in [(PRIOR_UNKNOWN, unknown), (PRIOR_GIVEN, given)]:
                yield from (Entry(data, family, "prior", prior, repeat, each) for each in methods)

    def problem(self, case: Entry) -> Problem:
        unlabelled, seed = self.rows or _MOST_UNLABELLED, self.seed + case.repeat
        labelled = round(_LABELLED_FOR_EACH * unlabelled)
        draw = partial(make_positive_unlabelled, prior=case.value, unlabelled=unlabelled, seed=seed)
        if case.data == GAUSSIANS:
            return draw(GAUSSIANS, labelled=labelled)
        dataset = self.dataset(case.data)
        positive = BUNDLED[case.data].positive if case.data in BUNDLED else "1"
        if positive not in dataset.class_names:
            raise ValueError(f"The file of {case.data} needs a class named {positive}.")
        positives = (1 - TEST_SHARE) * np.sum(
            dataset.true_labels == dataset.class_names.index(positive)
        )
        labelled = min(labelled, int(positives // 3))
        return draw(dataset, positive=positive, labelled=labelled)


PROTOCOLS = {each.name: each for each in (PartialLabelProtocol, PUProtocol)}


def _ambiguities(data: str) -> list[tuple[str, str, float]]:
    if data in REAL_SETS:
        return [(AS_GIVEN, "", 0.0)]
    families = [*((family, "p") for family in _FALSE_CANDIDATES), (_PARTNERS, "ε")]
    return [(*family, share) for family, share in product(families, _SHARES)]


def _share_near_in_age(labelling: Labelling) -> float:
    problem = labelling.problem
    assert problem.X_test is not None
    predicted = labelling.scores_of(problem.X_test).argmax(axis=1)
    dataset = problem.split.dataset
    ages = np.array([*dataset.class_names, *dataset.other_true_classes], dtype=float)
    return float(np.mean(np.abs(ages[predicted] - ages[problem.split.test_truth]) < _YEARS))


@lru_cache(maxsize=2)
def _read(name: str, path: Path) -> Dataset:
    dataset = read_data(path, task="partial" if name in REAL_SETS else "full")
    if not dataset.knows_every_truth:
        raise ValueError("An experiment needs the true class of every row.")
    if name in REAL_SETS and dataset.candidates is None:
        raise ValueError(f"The experiment needs {name}'s own candidates, and found none.")
    return replace(dataset, columns=None)  # standardised plainly, as the bundled sets are


@lru_cache(maxsize=4)
def _problem(protocol: Protocol, case: Entry) -> Problem:
    return protocol.problem(case)


@lru_cache(maxsize=256)
def _ceiling(protocol: Protocol, entry: Entry) -> Scores:
    return protocol._trial(entry, unreported)
