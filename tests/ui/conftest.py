import pytest

from wsl_core import registry
from wsl_core.cli.methods import request


@pytest.fixture
def own():
    """As though the command had been given three methods, until `undo`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "_METHODS", {k: list(v) for k, v in registry._METHODS.items()})
        patch.setattr(registry, "requested", {})
        for name in ("Centroids", "Averages", "Breaks"):
            request(f"tests.outsiders:{name}")
        yield patch
