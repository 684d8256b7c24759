"""Opens the results of `disambig reproduce`."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from wsl_core.core import text, words
from wsl_core.core.settings import Choice
from wsl_core.runtime.cache import Cache
from wsl_core.studies.experiments import results_file
from wsl_core.studies.experiments.claims import claims_table
from wsl_core.studies.experiments.protocols import PROTOCOLS
from wsl_core.studies.experiments.records import as_study, as_table
from wsl_core.ui.compare.report import draw_table_controls, show_report, show_table
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.shell.kept import last_made, shared

_SCOPE = Choice(
    "Claims and wins count", ("this set", "every set"), "this set",
    "The papers make most of their claims over several sets together.",
)  # fmt: skip


def show_experiment(controls: Controls) -> None:
    files = {path.name.split(".")[0]: path for path in sorted(results_file.OURS.glob("*.gz"))}
    saved = sorted(Path("results").glob("*.jsonl"))
    files |= {path.as_posix(): path for path in saved if not path.match(f"{results_file.STUDY}-*")}
    with st.sidebar:
        help = "Our own runs of the two papers' protocols, and those in the folder results/."
        name = controls.choice("Results", "results", list(files), next(iter(files)), help)
        help = "A file that `disambig reproduce` wrote."
        upload = st.file_uploader("Or your own results", ["jsonl", "gz"], help=help)
        if upload:
            st.caption("Your file is shown. Remove it to see the results in the menu.")
    try:
        content = upload.getvalue() if upload else files[name].read_bytes()
        # An upload stays in its visitor's session.
        cache = last_made("own results", upload.file_id, Cache) if upload else shared
        kept = cache.about(sha256(content).digest())
        with st.spinner("Reading the results"):
            settings, table, n_damaged = kept.once(tuple, (), lambda: _opened(content))
    except (ValueError, OSError) as error:
        st.error(text.in_markdown(f"{upload.name if upload else name}: {error}"))
        return
    if n_damaged:
        st.warning(f"{words.counted(n_damaged, 'line')} could not be read. The rest is shown.")
    facts = [f"{key}: {value}" for key, value in settings.items() if value is not None]
    st.caption(text.in_markdown(" · ".join([words.counted(len(table), "fit"), *facts])))
    if table.empty:
        return
    with st.sidebar:
        of_set = _narrowed(controls, table, "Data set", "data", "One of those that were run.")
        trials = _narrowed(controls, of_set, "Setting", "family", "What stays fixed along a curve.")
        only = of_set["data"].iloc[0] if controls.show("scope", _SCOPE) == "this set" else None
        every = table["method"].unique().tolist()
        help = "The curves and the tables keep to these."
        methods = controls.several("Methods", "shown", every, help, hint="all") or every
    scope = "every set in the file" if only is None else text.in_markdown(only)
    with st.spinner("Judging the claims"):
        claims = kept.once(pd.DataFrame, only, lambda: _claims(settings, table, only))
    if len(claims):
        with st.expander("The paper's claims", key="claims"):
            st.caption(f"Judged on {scope}.")
            show_table(claims, f"claims on {'every set' if only is None else only}")
    st.markdown(f"#### {text.in_markdown(', '.join(trials.iloc[0][['data', 'family']]))}")
    tables = draw_table_controls(controls, methods)
    shown, tested = (
        as_study(each[each["method"].isin(methods)])
        for each in (trials, table if only is None else of_set)
    )
    # The papers do not correct their tests, so neither do their experiments.
    show_report(shown, tables, tested, f"all settings of {scope}", is_corrected=False)


def _narrowed(
    controls: Controls, table: pd.DataFrame, label: str, by: str, help: str
) -> pd.DataFrame:
    names = table[by].unique().tolist()
    return table[table[by] == controls.choice(label, by, names, names[0], help)]


def _opened(content: bytes) -> tuple[dict[str, Any], pd.DataFrame, int]:
    settings, records, n_damaged = results_file.loads(content)
    if settings.get("experiment") == results_file.STUDY:
        raise ValueError(
            "This file keeps the fits of `compare` or `sweep`, and not a paper's experiment. "
            "For its tables, make the same call again in Python."
        )
    return settings, as_table(records), n_damaged


def _claims(settings: dict[str, Any], table: pd.DataFrame, only: str | None) -> pd.DataFrame:
    experiment, repeats = str(settings.get("experiment")), settings.get("repeats")
    if experiment not in PROTOCOLS or type(repeats) is not int:
        return pd.DataFrame()
    return claims_table(experiment, table, repeats, only)
