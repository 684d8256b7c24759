import os

import pytest
from hypothesis import settings

# The same examples on every run, and no deadline, since the first one waits for compilation.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")

# Inherited by the two test processes, whose threads would otherwise fight over the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """All browser tests go to one process, so that they share one server."""
    for item in items:
        if {"chromium", "firefox"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group("browser"))
