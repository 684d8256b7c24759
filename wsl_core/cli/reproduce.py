"""`disambig reproduce`: run a paper's experiment, and set its claims beside the results."""

import hashlib
import os
from argparse import Namespace
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from wsl_core.cli.messages import progress_shown, say
from wsl_core.cli.methods import find_unambiguous, plain
from wsl_core.data.catalogue import BUNDLED, DATA_DIR_VARIABLE
from wsl_core.data.files.formats import SUFFIXES
from wsl_core.export.table_text import as_markdown
from wsl_core.runs.method import AS_PUBLISHED
from wsl_core.runs.own_method import digest_of_source
from wsl_core.studies.experiments.claims import claims_table
from wsl_core.studies.experiments.protocols import GAUSSIANS, PROTOCOLS, Protocol
from wsl_core.studies.experiments.records import Entry, as_table
from wsl_core.studies.experiments.results_file import ResultsFile
from wsl_core.studies.running import resumed
from wsl_core.studies.study import Study, failures

_REPEATS = 10
_QUICK_REPEATS, _QUICK_ROWS, _QUICK_VALUE = 2, 100, 0.5
_QUICK_SETS = {"partial-label": ["dermatology"], "pu": [GAUSSIANS, "house-votes"]}


def reproduce(arguments: Namespace) -> None:
    kind, is_quick = PROTOCOLS[arguments.experiment], arguments.quick
    usual_sets = _QUICK_SETS[kind.name] if is_quick else kind.sets
    specs = [spec for each in arguments.methods for spec in each.split(",")]
    own = dict(_own(spec, kind) for spec in specs if ":" in spec)
    ours = _chosen([spec for spec in specs if ":" not in spec], kind.methods, "method")
    methods = [*ours, *own] or kind.methods
    sets, files = _available(_chosen(arguments.sets, kind.sets, "set") or usual_sets, arguments)
    settings = {
        "repeats": arguments.repeats or (_QUICK_REPEATS if is_quick else _REPEATS),
        "rows": arguments.rows or (_QUICK_ROWS if is_quick else None),
        "seed": arguments.seed,
    }
    protocol = kind(**settings, files=tuple(files.items()), own=tuple(own.items()))
    entries = [
        entry
        for data in sets
        for entry in protocol.entries(data)
        if entry.method in methods and (not is_quick or entry.value in (0, _QUICK_VALUE))
    ]
    settings = {"experiment": kind.name, **settings, "release": version("disambiguation-lab")}
    if own:  # so that a method that was edited starts another file
        settings["own"] = ", ".join(f"{name} {digest_of_source(own[name])}" for name in own)
    digests = dict.fromkeys(sets, "") | {name: _digest(protocol, name) for name in files}
    file = ResultsFile(arguments.out, settings, digests)
    _run(protocol, entries, file, arguments)
    wanted = set(entries)
    table = as_table(record for record in file.records() if record.entry in wanted)
    say(*failures(table))
    print(as_markdown(claims_table(kind.name, table, protocol.repeats)))
    if own and table["test_accuracy"].notna().any():
        print(f"\nTest accuracy, over all settings:\n\n{as_markdown(Study(table).table())}")
    say(f"The results are in {file.path}. The dashboard's Compare page opens that file.")


def _run(protocol: Protocol, entries: list[Entry], file: ResultsFile, arguments: Namespace) -> None:
    tasks = {entry: entry for entry in entries}
    kept, others = resumed(protocol.work, tasks, file, arguments.jobs, arguments.scheduler)
    say(f"{len(entries):,} fits, of which {len(kept):,} are already in {file.path}.")
    with progress_shown() as report:
        for count, each in enumerate(others, start=len(kept) + 1):
            doing = f"{count:,} of {len(entries):,} fits; now on {each.task.data}"
            report(count / len(entries), doing)


def _own(spec: str, kind: type[Protocol]) -> tuple[str, type]:
    if (method := find_unambiguous(spec).get(kind.kind)) is None:
        raise ValueError(f"{spec} is not a method for {kind.kind.name}.")
    return method.name, method.estimator


def _chosen(given: list[str], offered: Sequence[str], noun: str) -> list[str]:
    """In a paper's experiment, its method's bare name means the published form."""
    by_key = {plain(s): name for name in offered for s in (name, name.removesuffix(AS_PUBLISHED))}
    names = [name for each in given for name in each.split(",")]
    if unknown := [name for name in names if plain(name) not in by_key]:
        raise ValueError(f"There is no {noun} {unknown[0]!r}. There are: {', '.join(offered)}.")
    return list(dict.fromkeys(by_key[plain(name)] for name in names))


def _available(sets: Sequence[str], arguments: Namespace) -> tuple[list[str], dict[str, Path]]:
    """The sets that can be run, and the files of those that are not bundled."""
    folder = arguments.data_dir or os.environ.get(DATA_DIR_VARIABLE)
    paths = sorted(Path(folder).rglob("*")) if folder else []
    paths.sort(key=lambda path: -len(path.parts))  # so that the nearest of a name is taken
    in_folder = {
        plain(path.name.split(".")[0]): path
        for path in paths
        if path.suffix[1:].lower() in SUFFIXES
    }
    outside = [name for name in sets if name not in (*BUNDLED, GAUSSIANS)]
    files = {name: in_folder[plain(name)] for name in outside if plain(name) in in_folder}
    missing = [name for name in outside if name not in files]
    if missing:
        problem = f"The data folder (--data-dir) has no file named for: {', '.join(missing)}."
        if arguments.sets:
            raise ValueError(problem)
        say(f"{problem} Going on without.")
    return [name for name in sets if name not in missing], files


def _digest(protocol: Protocol, name: str) -> str:
    path = dict(protocol.files)[name]
    try:
        protocol.dataset(name)  # its faults should not wait for its turn
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    return hashlib.blake2b(path.read_bytes(), digest_size=8).hexdigest()
