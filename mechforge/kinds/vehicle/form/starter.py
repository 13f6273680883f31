"""The commented design file that `mechforge new --kind vehicle` writes."""

from mechforge.construction.starter import commented_design
from mechforge.formats.design_keys import Data
from mechforge.formats.yaml_writer import inline
from mechforge.kinds.vehicle.form.writer import stated_keys
from mechforge.kinds.vehicle.vehicle import Vehicle
from mechforge.rulesets.ruleset import Ruleset

# The lines of comment that go above each key.
_COMMENTS = {
    "motive": (
        "Give only your choices. MechForge works out the engine rating, heat sinks, turret weight and slots.",
        "The motive type is tracked, wheeled, hover, VTOL, WiGE, naval, hydrofoil or submarine.",
    ),
    "armor": (
        "Write `max`, a weight such as `{tons: 10}`, or the points of each location, as in",
        "`{front: 40, sides: 30, rear: 20, turret: 40}`. A VTOL has a `rotor` too.",
    ),
    "equipment": (
        "List each location's items: turret, front, right, left, sides, rear or body. Ammunition goes in the",
        "body. Write `Machine Gun x2` for two. The command `mechforge equipment` lists every item.",
    ),
}
_OTHER_KEYS = """
# Some other keys:
#   rules: standard
#   tech: clan
#   engine: combustion
#   armor_type: ferro-fibrous
#   troop_space: 3
#   cargo_bays: 2
"""


def _default_design() -> Data:
    """The choices of a plain medium tank, for a player who starts from nothing.

    It weighs exactly 50 tons: structure 5, engine 13, controls 2.5, armor 9, turret 1.5, weapons 16 and
    ammunition 3.
    """
    return {
        "kind": Vehicle.kind,
        "motive": "tracked",
        "tons": 50,
        "cruise": 4,
        "armor": inline({"tons": 9}),
        "equipment": {
            "turret": inline(["AC/10", "Medium Laser x2"]),
            "front": inline(["SRM 4"]),
            "body": inline(["AC/10 Ammo x2", "SRM 4 Ammo"]),
        },
    }


def starter(name: str, original: Vehicle | None, ruleset: Ruleset) -> str:
    """The text of a new design file: a copy of `original` under a new name, or else the default design."""
    choices = stated_keys(original, ruleset) if original else _default_design()
    return commented_design(name, choices, _COMMENTS, "vehicle") + _OTHER_KEYS
