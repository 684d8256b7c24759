import pytest

from wsl_core.ui.solver_page import page


@pytest.fixture(autouse=True)
def no_browser_needs_a_head_start(monkeypatch):
    monkeypatch.setattr(page, "_HEAD_START_SECONDS", 0)
