import os
import shutil
import socket
import subprocess
import sysconfig
import time
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import Player

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
NO_GPU = "--disable-gpu"  # without one, Chromium would spend much of its time on imitating it
WINDOW = {"width": 1366, "height": 900}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def chromium():
    """Playwright's launcher, and its options."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        reason = f"No browser on PATH; looked for {', '.join(BROWSERS)}."
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium, {"executable_path": path, "args": [*QUIET, NO_GPU]}


@pytest.fixture(scope="session")
def browser(chromium):
    launcher, options = chromium
    return launcher.launch(**options)


@pytest.fixture(scope="session")
def tab(chromium, server, tmp_path_factory):
    """One for all tests, since a new one would compile Streamlit's scripts again."""
    (launcher, options), folder = chromium, tmp_path_factory.mktemp("profile")
    profile = launcher.launch_persistent_context(folder, base_url=server[0], **options)
    return Player(profile.pages[0])


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    """The installed `disambig` command, started in an empty folder. Yields its address and log."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folder = tmp_path_factory.mktemp("server")
    address, log = f"http://127.0.0.1:{port}", folder / "log"
    command = shutil.which("disambig", path=sysconfig.get_path("scripts"))
    assert command, "Install the project first, as the README says."
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true", "PYTHONUNBUFFERED": "1"}
    with log.open("w") as output:
        process = subprocess.Popen(
            [command, "--port", str(port)],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        wait_until_up(address, process, log)
        yield address, log
    finally:
        process.kill()
        process.wait()


def wait_until_up(address, process, log):
    for _ in range(300):
        try:
            return build_opener(ProxyHandler({})).open(f"{address}/_stcore/health").close()
        except OSError:
            if process.poll() is not None:
                break
            time.sleep(0.2)
    pytest.fail(f"The dashboard did not start:\n{log.read_text()}")


@pytest.fixture
def player(tab, server):
    """The tab as if it were new. Any script error, or request to another host, fails the test."""
    (address, log), page = server, tab.page
    page.context.set_offline(False)
    page.set_viewport_size(WINDOW)
    page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    stored = {"origin": address, "storageTypes": "cookies,local_storage"}
    session = page.context.new_cdp_session(page)
    session.send("Storage.clearDataForOrigin", stored)
    session.send("Page.resetNavigationHistory")
    session.detach()
    page.mouse.move(0, 0)
    for seen in (tab.errors, tab.requests, tab.messages_sent):
        seen.clear()
    yield tab
    page.goto("about:blank")
    page.unroute_all()
    assert tab.errors == []
    assert [url for url in tab.requests if not url.startswith((address, "blob:", "data:"))] == []
    assert "Traceback" not in log.read_text()
