import shutil

import pytest

from tests.browser import BROWSER
from tests.workbench.served import PATIENCE, Served, visiting


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory, indexed_home):
    home = shutil.copytree(indexed_home, tmp_path_factory.mktemp("served") / "home")
    with Served(tmp_path_factory.mktemp("My 'Mechs"), home) as served:
        yield served


@pytest.fixture
def served(_shared_server):
    """A workbench on an empty folder. A test that changes its settings, or stops it, starts its own."""
    for path in _shared_server.folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    return _shared_server


@pytest.fixture(scope="module")
def browser():
    """Other tests start a Playwright of their own, which they cannot do while this one runs."""
    if not BROWSER:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def tab(browser, served):
    with visiting(browser, served) as tab:
        yield tab
