"""How a run of the partial-label resolver is shown."""

from wsl_core.core import words
from wsl_core.scenes.charts import belief_panels, label_panels
from wsl_core.scenes.partial_label.view import PartialLabelView
from wsl_core.scenes.player.layers import Moving
from wsl_core.scenes.player.maths import Maths, Working
from wsl_core.scenes.player.scene import Panel, StageMark

_LINES = (
    "Share each row $i$ among its candidates $S_i$.",
    "For a few rounds:",
    "    score each row by learners that never saw it, and blend them;",
    "    weigh each row's scores against its candidates.",
    "Check how sure the probabilities may be.",
)
_TERMS = (
    "$Q_{iy}$ is the probability that row $i$ has class $y$, and $y_i$ is its label.",
    "$P_{iy}$ is that probability, judged by the row's features alone.",
    "$F_l$ holds learner $l$'s scores, $w_l$ is its weight, and $b$ is an offset.",
    "$L_{iy}$ is the chance of row $i$'s candidates if its class is $y$.",
)
_CROWD_LINES = (
    "Share each row $i$ among the classes as its votes are.",
    "For a few rounds:",
    "    fit each annotator's confusion table to the shares;",
    "    weigh each row's answers by those tables.",
    "Check how sure the probabilities may be.",
)
_CROWD_TERMS = (
    _TERMS[0],
    "$P_{iy}$ is the share of all rows that have class $y$.",
    "$L_{iy}$ is the chance of row $i$'s answers if its class is $y$.",
)


class ResolverView(PartialLabelView):
    def panels(self) -> list[Panel | None]:
        run = self.run
        return [
            self.points(),
            self.wheel(),
            self.annotators(),
            belief_panels.probabilities(run, self.styles()),
            self.accuracy(),
            belief_panels.errors(run),
            belief_panels.calibration(run),
            belief_panels.learners(run),
            self.raster(),
            label_panels.confusion(run),
            label_panels.class_sizes(run, self.styles()),
        ]

    def stages(self) -> list[StageMark]:
        _, *rounds = super().stages()
        named = (
            StageMark(each.frame, f"Round {n} of {len(rounds)}") for n, each in enumerate(rounds, 1)
        )
        return [StageMark(0, "Start"), *named]

    def maths(self) -> Maths:
        workings = [self._working(frame) for frame in range(self.run.n_frames)]
        if not self.run.plane.n_features:
            return Maths(_CROWD_LINES, workings, terms=_CROWD_TERMS)
        return Maths(_LINES, workings, terms=_TERMS)

    def row_measures(self) -> dict[str, Moving]:
        return belief_panels.row_measures(self.run)

    def _working(self, frame: int) -> Working:
        kind, _, _, objective = self.run.frames[frame][:4]
        noise = words.percent(self.run.details.steps[frame]["noise_rate"])
        errors = words.counted(round(self.run.details.expected_errors[frame]), "wrong label")
        start = r"$Q_{iy} = \frac{1}{|S_i|}$  for each candidate $y \in S_i$"
        if self.problem.crowd is not None:
            start = r"$Q_{iy} \propto$  the trusted votes for $y$"
        return {
            "start": Working(0, start, f"Expect {errors}."),
            "model": Working(
                2,
                r"$\max_w \; \sum_i \log \sum_y P_{iy} L_{iy}$  with "
                r"$P = \operatorname{softmax}(\sum_l w_l F_l + b)$",
                f"For the average row, this comes to {words.number(objective)}.",
            ),
            "label": Working(
                3,
                r"$Q_{iy} \propto P_{iy} L_{iy}$",
                f"About {noise} of rows seem not to list their class.",
            ),
        }.get(kind, Working(4, r"$\text{errors} = \sum_i (1 - Q_{i y_i})$", f"Expect {errors}."))
