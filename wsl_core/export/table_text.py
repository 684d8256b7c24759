"""A table of results as CSV, LaTeX or Markdown."""

import codecs
import unicodedata
from math import ceil

import pandas as pd

from wsl_core.data.files.writing import Cells, Dialect, csv_chunks

_LETTERS_A_LINE = 78  # of an article, in the table's size
# Unicode spells lambda without its b, and TeX has no omicron.
_GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδζηθικλμνξπρστυφχψω"
}
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "[": "{[}", "*": "{*}", "\n": " "}
    | {"±": r"$\pm$", "ε": r"$\varepsilon$", "–": "--", "−": "$-$", "≤": r"$\le$", "≥": r"$\ge$"}
    | {letter: f"$\\{name}$" for letter, name in _GREEK.items()}
    | {letter: f"$\\{_GREEK[letter.lower()].title()}$" for letter in "ΓΔΘΛΞΠΣΦΨΩ"}
)


def csv_file(cells: Cells, dialect: Dialect | None = None) -> bytes:
    # Without the byte order mark, Excel misreads accents and signs such as ±.
    return b"".join([codecs.BOM_UTF8, *csv_chunks(cells, dialect)])


def as_csv(table: pd.DataFrame) -> bytes:
    return csv_file(_cells(table))


def as_latex(table: pd.DataFrame) -> str:
    """A tabular that needs no package. Columns that would not fit a page go on below."""
    cells = [[cell.translate(_LATEX) for cell in row] for row in _cells(table).rows()]
    cells[0] = [_stacked(heading) for heading in cells[0]]
    width = _columns_that_fit(table)
    lines = [r"{\footnotesize\setlength{\tabcolsep}{3pt}", rf"\begin{{tabular}}{{l{'r' * width}}}"]
    for start in range(1, table.shape[1], width):
        header, *rows = (" & ".join([row[0], *row[start:][:width]]) + r" \\" for row in cells)
        lines += [r"\hline", header, r"\hline", *rows]
    return "\n".join([*lines, r"\hline", r"\end{tabular}}", ""])


def _columns_that_fit(table: pd.DataFrame) -> int:
    """Beside the first, in blocks that are about equally full."""
    first, *others = (
        max(map(len, [*str(heading).split(", "), *map(str, cells)]))
        for heading, cells in table.items()
    )
    n_blocks = ceil(len(others) / max(1, (_LETTERS_A_LINE - first) // (max(others) + 1)))
    return ceil(len(others) / n_blocks)


def _stacked(heading: str) -> str:
    parts = heading.split(", ")
    return heading if len(parts) == 1 else r"\shortstack[r]{" + r"\\".join(parts) + "}"


def as_markdown(table: pd.DataFrame) -> str:
    header, *rows = _cells(table).rows()
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _cells(table: pd.DataFrame) -> Cells:
    columns = [["" if pd.isna(c) else str(c) for c in column] for _, column in table.items()]
    return Cells(list(table.columns), columns)
