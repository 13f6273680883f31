"""The registry of games, and what every game in it has in common."""

import subprocess
import sys
from pathlib import Path

import pytest

from mechforge import games
from mechforge.core.diagnostic import Place
from mechforge.formats.yaml_file import YamlFile
from mechforge.playtest.registry import TITLES, find_game
from mechforge.playtest.staging import SideLimits, sides_of
from tests.play.forces import roster, typed

FOLDER = Path(games.__file__).parent
SCENARIO_MODULES = {"model", "forces", "setup_builder", "briefing", "staging", "random_scenario"}


def test_every_games_folder_is_registered():
    assert {path.parent.name.replace("_", "-") for path in FOLDER.glob("*/game.py")} == set(TITLES)


@pytest.mark.parametrize("name", TITLES)
def test_a_game_has_the_same_parts_as_every_other(name):
    game = find_game(name)
    modules = {path.stem for path in (FOLDER / name.replace("-", "_") / "scenario").glob("*.py")}
    assert game.name == name
    assert modules >= SCENARIO_MODULES
    assert ("findings" in modules) == (game.findings is not None)


def test_listing_the_games_loads_none():
    program = (
        "import sys\n"
        "from mechforge.playtest.registry import TITLES, game_name\n"
        "print(TITLES[game_name('Battle Force 2')], 'mechforge.games' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert printed.stdout == "BattleForce 2 False\n"


def test_a_side_is_refused_only_outside_its_limits_and_at_its_own_file(tmp_path):
    reds, blues = (roster(tmp_path, name, typed()) for name in ("Reds", "Blues"))
    _, side = sides_of((reds, blues), find_game("alpha-strike").scenario_model(), YamlFile(""))
    limits = SideLimits(most=3, pieces="units", needs="unit", if_empty="add one")
    assert limits.too_large(side, 3) == limits.empty(side, 1) == []

    (too_large,) = limits.too_large(side, 4)
    (empty,) = limits.empty(side, 0)
    assert (too_large.code, too_large.message) == (
        "force-too-large",
        "side B, Blues, has 4 units; the most is 3",
    )
    assert (empty.code, empty.message) == ("empty-side", "side B, Blues, has no unit")
    assert side.at == Place(str(tmp_path / "Blues.yaml"))
