import pytest

from tests.browser import PHONE, browsing
from tests.tracker.phone import Phone


@pytest.fixture(scope="module")
def tab():
    with browsing(PHONE) as opened:
        opened.set_default_timeout(10_000)
        yield opened


@pytest.fixture
def phone(tab, tmp_path):
    """A phone that has nothing stored."""
    yield Phone(tab, tmp_path)
    tab.evaluate("localStorage.clear()")
