"""What a beat says: its text, its question and its challenge. static/course/story.js shows them."""

import hashlib
import math
from typing import Any

from markdown_it import MarkdownIt

from wsl_core.lessons.figures import PLAIN, SHARE
from wsl_core.lessons.lesson import Challenge, Question
from wsl_core.lessons.staging import Staging

# A lesson's text stays text, and fetches nothing.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


def story_of(staging: Staging, is_as_written: bool) -> dict[str, Any]:
    """A beat's point and its question are about the run as its author left it."""
    beat = staging.beat
    tokens = _MARKDOWN.parse(staging.filled(beat.text))
    if not is_as_written:
        depth, kept = 0, []
        for token in tokens:
            depth += token.type == "blockquote_open"
            kept += [] if depth else [token]
            depth -= token.type == "blockquote_close"
        tokens = kept
    return {
        "text": _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}),
        "question": _question(staging, beat.question) if beat.question and is_as_written else None,
        "challenge": beat.challenge and _challenge(staging, beat.challenge),
    }


def _question(staging: Staging, question: Question) -> dict[str, Any]:
    first, last = _frame_of(question, staging), staging.frame(staging.beat.step)
    asked = {"ask": staging.filled(question.ask), "kind": question.kind, "frame": first}
    if question.kind == "click":
        if not (rows := staging.changing(max(first, 0), last)):
            raise question.ask.fault("no label changes between the question's step and the beat's.")
        asked |= {"right": rows}
    elif question.kind == "guess":
        assert question.figure is not None
        share, form = staging.figure(question.figure)
        if form != SHARE:
            raise question.figure.fault(
                "only a share, such as `prior` or `labels`, can be guessed."
            )
        asked |= {"share": share, "within": question.within, "truly": staging.said(question.figure)}
    else:
        merits, forms = zip(*map(staging.figure, question.options.values()), strict=True)
        if question.figure is None and set(forms) == {PLAIN}:
            raise question.ask.fault("name the figure that the right answer is `nearest` to.")
        if question.figure is not None:
            merits = tuple(-abs(each - staging.figure(question.figure)[0]) for each in merits)
        right = [place for place, merit in enumerate(merits) if math.isclose(merit, max(merits))]
        asked |= {"options": list(question.options), "right": right}
    # An edited question is asked anew.
    return asked | {"key": hashlib.blake2b(repr([asked, question.ask]).encode()).hexdigest()[:16]}


def _frame_of(question: Question, staging: Staging) -> int:
    """That shows while it is open, or −1 for the rows before any step."""
    if question.step.text == "data" and staging.example is None:
        return -1
    if (first := staging.frame(question.step)) > staging.frame(staging.beat.step):
        raise question.step.fault("a question is asked from a step before the beat's own.")
    # A method that answers in one step would show its outcome at the start.
    tells = (
        staging.frame(question.step, place) == staging.frame(staging.beat.step, place)
        for place in range(len(staging.results))
    )
    return -1 if any(tells) else first


def _challenge(staging: Staging, challenge: Challenge) -> dict[str, Any]:
    (figure, form), (target, _) = map(staging.figure, (challenge.figure, challenge.target))
    if form == SHARE and max(target, challenge.within) > 1:
        raise challenge.target.fault("write a share as a fraction, such as 0.9 for 90%.")
    beyond = {"near": abs(figure - target), "at least": target - figure, "at most": figure - target}
    return {
        "goal": staging.filled(challenge.goal),
        "now": staging.said(challenge.figure, ".1%" if form == SHARE else None),
        "is_met": beyond[challenge.test] <= challenge.within + 1e-9,
    }
