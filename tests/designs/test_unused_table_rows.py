"""Rows of the tables are read when a design needs them, but a user's own are always checked."""

import pytest

from mechforge.convert.alpha_strike.weapons import WeaponTable
from mechforge.core.diagnostic import InputError
from mechforge.rulesets.ruleset import Ruleset


def test_a_mistake_in_an_item_that_nothing_uses_is_reported(tmp_path):
    (tmp_path / "equipment.csv").write_text("id,heat\nsingle-heat-sink,warm\n")
    with pytest.raises(InputError, match="warm"):
        Ruleset(tmp_path).catalogue.find("Medium Laser", "Inner Sphere")


def test_a_mistake_in_the_factors_of_a_weapon_that_nothing_uses_is_reported(tmp_path):
    weapon = next(iter(Ruleset().table("alpha_strike_weapons"))).key
    (tmp_path / "alpha_strike_weapons.csv").write_text(f"id,damage\n{weapon},1/2\n")
    with pytest.raises(InputError, match="1/2"):
        WeaponTable(Ruleset(tmp_path), ())
