"""What is measured of a fit, with and without the truth."""

MEASURES = {
    "test_accuracy": "test accuracy",
    "test_within_three_years": "test rows less than three years off",
    "training_accuracy": "training accuracy",
    "test_average_precision": "test average precision",
    "training_average_precision": "training average precision",
    "test_top_precision": "test precision in the top k",
    "training_top_precision": "training precision in the top k",
    "covering_rate": "covering rate",
    "marks_auc": "AUC of the marks",
    "lee_liu": "Lee–Liu score",
    "prior": "prior",
    "true_prior": "true prior",
    "prior_error": "error of the prior",
    "seconds": "CPU seconds to fit",
}
LOWER_IS_BETTER = ("prior_error", "seconds")
# The scores that need no truth, each with what it is.
LABEL_FREE = {
    "covering_rate": "how often the prediction for a held-out row is one of its candidates",
    "marks_auc": "how often a held-out labelled row ranks above an unlabelled one, wherever the "
    "boundary is put; guessing gives 0.5",
    "lee_liu": "high when a model finds the held-out labelled positives while it calls few other "
    "rows positive; calling every row positive gives 1",
}


def explained(score: str) -> str:
    return f"The {MEASURES[score]} is {LABEL_FREE[score]}."
