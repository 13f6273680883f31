import pytest

from mechforge.forces.loading import load_force
from mechforge.library.settings import Settings


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "guards.yaml"
    path.write_text("name: Guards\nfaction: House Davion\nyear: 3028\nunits: [Atlas AS7-D]\n")
    return path


@pytest.mark.parametrize("ending", ["yaml", "csv"])
def test_a_rosters_faction_is_written_and_read_back(run, roster, ending):
    copy = roster.with_name(f"copy.{ending}")
    assert run("convert", roster, "--to", ending, "-o", copy).exit_code == 0
    assert load_force([str(copy)], Settings()).faction == "House Davion"


def test_a_mul_says_that_it_cannot_keep_the_faction(run, roster):
    result = run("convert", roster, "--to", "mul", "-o", roster.with_suffix(".mul"))
    assert "no place for a faction" in result.output
