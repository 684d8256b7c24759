"""Compiles M3PL's loops in processes of their own, while the caller goes on importing.

Compiling holds Python's lock, so a thread would not do. The processes leave their machine code
where numba looks for it. This module must not import scikit-learn, which would take as long again.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from wsl_core.core.compiled import can_be_compiled_ahead
from wsl_core.core.margins import class_margins
from wsl_core.partial_label.m3pl.fast.assignment import _assign, can_meet
from wsl_core.partial_label.m3pl.fast.svm import CrammerSinger, _descend


def _label_step() -> None:
    can_meet(np.ones((2, 2), bool), np.array([1, 1]))


def _model_step() -> None:
    class_margins(CrammerSinger(np.eye(2), 2, seed=0)(np.array([0, 1]), 1.0).scores)


# What calls a part's loops, and the last of them to be compiled.
_PARTS = {"labels": (_label_step, _assign), "model": (_model_step, _descend)}


@contextmanager
def compiling() -> Iterator[None]:
    """On leaving, the loops are loaded. If a process has failed, its part is compiled here."""
    beside_the_package = Path(__file__).parents[__name__.count(".")]
    processes = [
        subprocess.Popen([sys.executable, "-m", __name__, part], cwd=beside_the_package)
        for part, (_, loop) in _PARTS.items()
        if can_be_compiled_ahead(loop)
    ]
    yield
    for process in processes:
        process.wait()
    for call, _ in _PARTS.values():
        call()


if __name__ == "__main__":
    gc.disable()  # the process is short, and collecting would be a good part of it
    _PARTS[sys.argv[1]][0]()
    os._exit(0)  # as would tidying up; the machine code is on disk
