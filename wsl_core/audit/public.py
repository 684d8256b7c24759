"""An audit of any fitted model, from Python."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from wsl_core.audit.draw import Assessment, Draw
from wsl_core.audit.measuring import Found
from wsl_core.audit.report import report
from wsl_core.core import validation
from wsl_core.data.answers_file import ANOTHER_CLASS, CANNOT_TELL, OTHER_ANSWERS
from wsl_core.data.files.spelling import class_key
from wsl_core.pu.marks import read_marks
from wsl_core.runs.report import Report


class Audit:
    """Draws rows for a person to check, and estimates from the answers how good the labels are.

    The model decides only where to look, so the interval holds however wrong the model is. The
    audit judges the labels as they stand now, even if the model is fitted again.

    Parameters
    ----------
    model : any fitted method, for partial labels or for marks.
    size : how many rows to draw. A larger audit with the same seed begins with the same rows.
    X : the training rows. A model with no `transduction_` needs them. For one that gives no
        probabilities they show the close calls, which makes the interval narrower.
    marks : for a method of your own that learnt from marks, those marks.
    random_state : seeds the draw.

    Attributes
    ----------
    rows : positions in X, in the order to check them. Rows whose `answers` the model was given
        are never among them.
    """

    def __init__(
        self,
        model: Any,
        size: int = 100,
        *,
        X: Any = None,
        marks: Any = None,
        random_state: int | np.random.Generator | np.random.RandomState | None = None,
    ) -> None:
        validation.check_count("size", size)
        if isinstance(random_state, np.random.RandomState):
            random_state = random_state.randint(2**31 - 1)
        self._classes, assessment = _assessment(model, X, marks)
        self._draw = Draw.of(assessment, type(model).__name__, size, random_state)
        self.rows = np.array(self._draw.rows[:size])
        self._spellings = {"": None, "?": CANNOT_TELL, OTHER_ANSWERS[CANNOT_TELL]: CANNOT_TELL} | {
            class_key(str(each)): label for label, each in enumerate(self._classes)
        }

    def estimate(self, answers: Mapping[int, Any]) -> Found:
        """From the true classes by the row's position. None stands for "cannot tell".

        Only drawn rows count. As in a sheet, "?" is "cannot tell" too, and NaN or "" is no answer.
        A class that the model does not know makes the row's label wrong.
        """
        if not hasattr(answers, "items"):
            raise ValueError("answers must say their rows: give dict(zip(audit.rows, answers)).")
        drawn = set(self.rows.tolist())
        labels = {int(row): self._label(each) for row, each in answers.items() if row in drawn}
        if len(answers) and not labels:
            raise ValueError("No answer is for a drawn row. Their keys must be among audit.rows.")
        return Found(self._draw, {row: n for row, n in labels.items() if n is not None})

    def report(self, answers: Mapping[int, Any], title: str = "your data") -> str:
        """One self-contained page of HTML, to hand to someone else."""
        return report(self.estimate(answers), len(self.rows), title)

    def _label(self, answer: Any) -> int | None:
        if answer is None:
            return CANNOT_TELL
        if pd.isna(answer):
            return None
        if answer in self._classes:
            return self._classes.index(answer)
        # The right class in another type or spelling, such as 1.0 for "1", is no wrong label.
        if (key := class_key(str(answer))) in self._spellings:
            return self._spellings[key]
        if self._draw.seeks_positives:
            raise ValueError(f"The answer {answer!r} is none of the classes: {self._classes}.")
        return ANOTHER_CLASS


def _assessment(model: Any, X: Any, marks: Any) -> tuple[list[Any], Assessment]:
    name, said = type(model).__name__, Report.of(model)
    if (named := said.transduction) is None:
        if X is None:
            raise ValueError(f"{name} has no transduction_. Fit it, or give its rows as X=.")
        named = model.predict(X)
    marks = said.marks if marks is None else marks
    if marks is None and said.prior is not None:
        raise ValueError(f"{name} does not say which rows were marked. Give them as marks=.")
    marked = None if marks is None else read_marks(marks)
    if marked is None:
        classes = pd.Index(np.unique(named) if said.classes is None else said.classes)
        labels = classes.get_indexer(named)
    else:
        classes, labels = pd.Index([0, 1]), (np.asarray(named) == 1).astype(np.intp)
        validation.check_same_length(labels, "marks", len(marked))
    own = np.arange(len(labels)), labels
    confidence = margins = None
    if said.label_distributions is not None:
        confidence = np.asarray(said.label_distributions)[own]
    elif X is not None and hasattr(model, "decision_function"):
        scores = np.array(model.decision_function(X), dtype=float)
        validation.check_same_length(scores, "transduction_", len(labels))
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        of_label, scores[own] = scores[own], -np.inf
        margins = of_label - scores.max(axis=1)
    return classes.tolist(), Assessment(
        labels, confidence, margins, marked, list(said.answered), said
    )
