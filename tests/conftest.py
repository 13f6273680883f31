import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from mechforge.cli import main
from mechforge.library.index import Library
from mechforge.library.settings import Settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def indexed_home(tmp_path_factory):
    """No test reads or writes the user's own settings, library or cache."""
    home = tmp_path_factory.mktemp("indexed")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MECHFORGE_HOME", str(home))
        for name in ("MECHFORGE_LIBRARY", "MECHFORGE_PAPER"):
            patch.delenv(name, raising=False)
        assert Library(Settings()).entries
        yield home


@pytest.fixture(autouse=True)
def home(indexed_home, monkeypatch):
    """A home of this test's own, in which the bundled designs are already indexed."""
    with TemporaryDirectory() as own:
        shutil.copytree(indexed_home, own, dirs_exist_ok=True)
        monkeypatch.setenv("MECHFORGE_HOME", own)
        yield Path(own)


@pytest.fixture
def run():
    """`run("validate", path)` gives click's result. A traceback fails the test."""
    return lambda *words: CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
