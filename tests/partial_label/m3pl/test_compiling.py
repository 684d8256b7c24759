import os
import subprocess
import sys

SCRIPT = """
import sys
from wsl_core.partial_label.m3pl.fast import compiling
from wsl_core.core import margins
from wsl_core.core.compiled import can_be_compiled_ahead

loops = compiling._assign, compiling._descend, margins._fill
print(all(map(can_be_compiled_ahead, loops)), "sklearn" in sys.modules)
with compiling.compiling():
    from wsl_core.scenes.result import Result
    from wsl_core.setups.partial_label import PartialLabelSetup
Result.of(PartialLabelSetup({}))
print(any(map(can_be_compiled_ahead, loops)), sum(len(each.stats.cache_misses) for each in loops))
"""


def test_other_processes_compile_all_that_the_default_run_needs(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment, text=True)
    assert said.split() == ["True", "False", "False", "0"]
