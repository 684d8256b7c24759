"""How a run of the positive-unlabelled resolver is shown."""

import numpy as np

from wsl_core.core import words
from wsl_core.pu.held_out.statement import IF_AT_RANDOM
from wsl_core.scenes.charts import belief_panels, label_panels, topics
from wsl_core.scenes.charts.palette import BAND, GREY
from wsl_core.scenes.player.layers import Band, Line, Moving, Rule
from wsl_core.scenes.player.maths import Maths, Working
from wsl_core.scenes.player.scene import Axis, Key, Panel, StageMark
from wsl_core.scenes.pu.view import PUView

_LINES = (
    "Take the labelled rows as positive.",
    "Score how much each row looks labelled, by learners that never saw it.",
    r"Ask how well each prior $\pi$ explains which rows are labelled.",
    "Turn the scores into probabilities.",
)
_TERMS = (
    "$s_i$ is 1 if row $i$ is labelled, and $y_i$ is 1 if it is positive.",
    "$g_i$ is the chance that row $i$ is positive, judged by its features alone.",
    "$F_{il}$ is learner $l$'s score for it, $w_l$ that learner's weight, and $b$ an offset.",
    r"$\pi$ is the prior: the share of positives among the $u$ unlabelled rows.",
    "$c$ is the share of all positives that are among the $p$ labelled rows.",
)
_STAGES = {"start": "Start", "model": "Scores", "prior": "Prior", "label": "Labels"}
_LOWEST = -12  # of the log-likelihoods that are drawn


class ResolverView(PUView):
    def panels(self) -> list[Panel | None]:
        run = self.run
        return [
            self.points(),
            self._likelihood(),
            self.wheel(),
            belief_panels.probabilities(run, self.styles()),
            self.ranking(),
            self.accuracy(),
            belief_panels.learners(run),
            belief_panels.calibration(run),
            label_panels.confusion(run),
        ]

    def stages(self) -> list[StageMark]:
        return [
            StageMark(n, _STAGES.get(frame.kind, "")) for n, frame in enumerate(self.run.frames)
        ]

    def maths(self) -> Maths:
        workings = [self._working(frame) for frame in range(self.run.n_frames)]
        return Maths(_LINES, workings, terms=_TERMS)

    def row_measures(self) -> dict[str, Moving]:
        return belief_panels.row_measures(self.run)

    def _working(self, frame: int) -> Working:
        labelled, run = self.problem.labelled, self.run
        sizes = f"Here $p$ is {labelled.sum():,}, and $u$ is {np.sum(~labelled):,}."
        return {
            "start": Working(0, r"$s_i = 1 \Rightarrow y_i = 1$", sizes),
            "model": Working(
                1,
                r"$g_i = \operatorname{sigmoid}(\sum_l w_l F_{il} + b)$",
                "The weights are those that best tell the labelled rows from the others.",
            ),
            "prior": Working(
                2,
                r"$P(s_i = 1) = c \, g_i$  with $c = \frac{p}{p + \pi u}$",
                sizes,
            ),
        }.get(
            run.frames[frame].kind,
            Working(
                3,
                r"$P(y_i = 1 \mid s_i = 0) = \frac{(1 - c) \, g_i}{1 - c \, g_i}$",
                f"Over the unlabelled rows these average π = {words.percent(run.model.prior_)}.",
            ),
        )

    def _likelihood(self) -> Panel:
        steps, model, truth = self.run.details.steps, self.run.model, self.problem.true_prior
        profile, (low, high) = steps[-1]["profile"], model.prior_interval_
        near = profile.priors[profile.log_likelihoods > _LOWEST]
        # An open interval runs off the chart, which keeps the curve wide enough to read.
        shown = 3 * model.prior_ if model.prior_is_lower_bound_ else high
        right = min(1.0, 1.15 * max(near.max(), shown, truth or 0, 0.02))
        curve = Line(
            profile.priors, profile.log_likelihoods.clip(100 * _LOWEST), name="log-likelihood"
        )
        allowed = f"{words.percent(low)} to {words.percent(high)}"
        estimate = self.priors()[1]
        if model.prior_is_lower_bound_:
            estimate, allowed = "like the marked rows", f"at least {words.percent(low)}"
        elif model.prior_assumes_random_marks_:
            allowed += f", {IF_AT_RANDOM}"
        return Panel(
            "likelihood",
            "How many positives are hidden?",
            "For each share of positives among the unlabelled rows, the curve says how well it "
            f"explains which rows are labelled, {IF_AT_RANDOM}; 0 is the best. A flat top on the "
            "left means that the data sets no lower limit.",
            Axis((0, right), "prior", percent=True),
            Axis((_LOWEST, 1), "log-likelihood", grid=True),
            [
                Band(np.array([low, high])),
                curve,
                *([] if truth is None else [Rule(np.array([truth]), "truth")]),
            ],
            [
                Key(f"{estimate} {words.percent(model.prior_)}"),
                Key(allowed, "square", BAND),
                *([] if truth is None else [Key(f"truth {words.percent(truth)}", "dash", GREY)]),
            ],
            first_frame=next(frame for frame, step in enumerate(steps) if step["profile"]),
            topic=topics.PRIOR,
        )
