"""A visitor's own file gets the resolver by every route, unless they picked a method."""

import pytest

from tests.samples import ignoring_fit_warnings
from tests.tables import candidate_table, csv, marked_table
from tests.ui.app import PAGES, loading, opened
from wsl_core.ui.controls import settings_file

FIRST = {"pl": "M3PL", "pu": "PUOTMD"}
TABLES = {"pl": candidate_table(), "pu": marked_table()}

pytestmark = [ignoring_fit_warnings, pytest.mark.parametrize("page", PAGES)]


def upload(page):
    return {"upload": ("mine.csv", csv(TABLES[page]).encode())}


def pick(app, key, value):
    return app.selectbox(key).set_value(value).run()


def method_of(app, page):
    method = app.session_state[f"{page}:last good run"].setup.method.name
    assert not app.exception and method == app.selectbox(f"{page}_method").value
    return method


def test_choosing_upload_before_uploading(page):
    app = pick(opened(page), f"{page}_data", "upload")
    app.session_state["upload"] = upload(page)["upload"]
    assert method_of(app.run(), page) == "Resolver"


def test_a_file_that_came_from_another_page_and_then_generated_data_again(page):
    app = pick(opened(page, upload(page)), f"{page}_data", "upload")
    assert method_of(app, page) == "Resolver"
    assert method_of(pick(app, f"{page}_data", "moons"), page) == FIRST[page]


def test_a_file_that_was_chosen_on_a_page_without_the_menu(page):
    app = opened(page, upload(page))
    memory = app.session_state[f"{page}:memory"]
    memory.loading = memory.shown | {"data": "upload"}
    memory.loaded.clear()
    assert method_of(app.run(), page) == "Resolver"


def test_a_file_in_the_data_folder(page, tmp_path, monkeypatch):
    (tmp_path / "mine.csv").write_text(csv(TABLES[page]), encoding="utf-8")
    monkeypatch.setenv("DISAMBIG_DATA_DIR", str(tmp_path))
    assert method_of(opened(page, data="file: mine.csv"), page) == "Resolver"


def test_a_method_that_was_picked_stays_whatever_the_data(page):
    app = opened(page, upload(page), data="upload")
    assert method_of(app, page) == "Resolver"
    pick(app, f"{page}_method", FIRST[page])
    for data in ("moons", "upload"):
        assert method_of(pick(app, f"{page}_data", data), page) == FIRST[page]


def test_a_link_picks_a_method_by_its_name_or_by_its_settings(page):
    named = pick(opened(page, upload(page), method=FIRST[page]), f"{page}_data", "upload")
    set_up = opened(page, upload(page), data="upload", published=1)
    assert method_of(named, page) == method_of(set_up, page) == FIRST[page]


def test_a_settings_file_keeps_its_method(page):
    app = loading(
        page, settings_file.dumps(PAGES[page], {"data": "upload", "method": FIRST[page]}).encode()
    )
    app.session_state["upload"] = upload(page)["upload"]
    assert method_of(app.run(), page) == FIRST[page]
