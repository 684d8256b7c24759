"""The questions that charts answer. The player has a tab for each that a run has charts on."""

from wsl_core.scenes.player.scene import Topic

WHEEL = Topic("Wheel", "Which class is each row heading for?")
ORDER = Topic("Order", WHEEL.question)
SCORES = Topic("Scores", "Which way does each row lean?")
ANNOTATORS = Topic("Annotators", "Whose answers can be trusted, and who adds nothing?")
ASSIGNMENT = Topic("Assignment", "Which rows change their label, and when?")
COUPLING = Topic("Coupling", "Which labelled positives does each unlabelled row resemble?")
PRIOR = Topic("Prior", "What share of the unlabelled rows is positive?")
SIZES = Topic("Sizes", "How many rows does each class get?")
MARGINS = Topic("Margins", "How firmly does the model hold each label?")
ACCURACY = Topic("Accuracy", "Are the labels right?")
PROGRESS = Topic("Progress", "Is the method still improving?")
