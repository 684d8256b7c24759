"""`--audit N`: write the drawn rows to a sheet or, once that is there, report on its answers."""

import shlex
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from wsl_core.audit import wording
from wsl_core.audit.draw import Assessment, Draw
from wsl_core.audit.measuring import Found
from wsl_core.audit.report import report
from wsl_core.audit.sheet import n_lines, read_sheet_of, sheet_of
from wsl_core.cli.messages import say
from wsl_core.cli.output import check_destination, write, write_text
from wsl_core.cli.reading import naming
from wsl_core.core.words import counted
from wsl_core.data.files.sheet import listed
from wsl_core.runs.labelling import Labelling
from wsl_core.setups.setup import Setup


def check_audit_files(arguments: Namespace, inputs: list[Path]) -> None:
    """Before the fit. Nothing may be written over a sheet, which can hold days of work."""
    sheet, page = _paths(arguments)
    if arguments.output and arguments.output.resolve() in (sheet.resolve(), page.resolve()):
        raise ValueError(f"The output would overwrite the audit's {arguments.output}.")
    if arguments.answers and arguments.answers.resolve() == sheet.resolve():
        raise ValueError(
            "An audit cannot judge labels that learnt from its own answers. Leave out --answers "
            "to report on it, or --audit to learn from it. To audit the new labels, name another "
            "--audit-sheet."
        )
    if sheet.exists():
        check_destination(arguments.output, [sheet])
    check_destination(page if sheet.exists() else sheet, [*inputs, sheet])


def audit(arguments: Namespace, setup: Setup, labelling: Labelling) -> None:
    (sheet, page), split = _paths(arguments), labelling.problem.split
    assessment = Assessment.of(labelling, replace(setup, answers=()).posed())
    draw = Draw.of(assessment, setup.method.name, arguments.audit, arguments.seed)
    size = min(arguments.audit, len(draw.rows))
    if not sheet.exists():
        write(sheet_of(draw, size, {}, split), sheet, arguments.same_dialect)
        classes = "yes or no" if draw.seeks_positives else f"one of {listed(split.class_names)}"
        say(
            f"Drew {counted(size, 'row')} to check, into {sheet}. From the top down, fill its "
            f"column 'answer' with {classes}, or ? if you cannot tell. Then run this command again."
        )
        return
    with naming(sheet, {}):
        found = Found(draw, read_sheet_of(draw, size, sheet, split))
    say(f"Audit: {found.n_answered} of {size} rows in {sheet} are answered.")
    say(wording.headline(found), *wording.details(found))
    longer = sheet.with_name(f"{sheet.stem}-{size}{'.xlsx' if sheet.suffix == '.xlsx' else '.csv'}")
    if n_lines(sheet) < size:
        if not longer.exists():
            write(sheet_of(draw, size, found.answers, split), longer, arguments.same_dialect)
        say(f"That sheet lacks some drawn rows. To go on, use --audit-sheet {_word(longer)}.")
    if not found.n_checked:
        return
    write_text(report(found, size, arguments.file.name), page)
    say(f"Wrote the report to {page}.")
    say(wording.more_rows(found, (found.interval[1] - found.interval[0]) / 2))
    prior = f"--prior {found.share:.3g} " if setup.method.takes("prior") else ""
    flags = "--audit and --audit-sheet" if arguments.audit_sheet else "--audit"
    if arguments.answers:  # the command takes one file of answers
        say(f"To improve the labels, add the sheet's answers to {arguments.answers}.")
        say(f"Then put {prior}in place of {flags}." if prior else f"Then leave out {flags}.")
    else:
        say(f"To improve the labels, put {prior}--answers {_word(sheet)} in place of {flags}.")


def _paths(arguments: Namespace) -> tuple[Path, Path]:
    """Of the sheet and of the report."""
    beside: Path = arguments.output or Path(arguments.file.name)
    suffix = ".xlsx" if beside.suffix.lower() == ".xlsx" else ".csv"
    sheet: Path = arguments.audit_sheet or beside.with_name(f"{beside.stem}-audit{suffix}")
    return sheet, sheet.with_suffix(".html")


def _word(path: Path) -> str:
    return shlex.quote(str(path))
