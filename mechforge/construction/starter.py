"""The commented design file that `mechforge new` writes for a player to start from."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from mechforge.construction.describe import data_of_a_copy
from mechforge.core.files import bundled
from mechforge.formats.design_file import FORMAT
from mechforge.formats.yaml_writer import inline, write_yaml
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Mech

# These keys describe the design that was copied, and so do not carry over to a new one.
_KEYS_NOT_COPIED = (
    "format",
    "kind",
    "chassis",
    "clan_name",
    "model",
    "rules_level",
    "year",
    "role",
    "source",
    "mul_id",
    "checksum",
    "weapon_quirks",
    "prose",
    "other",
)
# The lines of comment that go above each key.
_COMMENTS = {
    "tons": (
        "Give only your choices. MechForge works out the engine rating, structure and slots.",
        "Most 'Mechs weigh 10 to 100 tons, in steps of 5. The engine rating is tons times walking MP.",
    ),
    "heat_sinks": (
        "Give the total number of heat sinks. With a fusion engine, the first 10 weigh nothing.",
        "MechForge finds slots for the heat sinks and the jump jets.",
    ),
    "armor": (
        "Write `max`, a weight such as `{tons: 10}`, or the points of each location.",
        "A torso takes two numbers, as in `center_torso: [20, 6]` for its front and rear.",
    ),
    "equipment": (
        "List each location's items. Write `Medium Laser x2` for two, and `(rear)` after a rear-facing one.",
        "The command `mechforge equipment` lists every item.",
    ),
}
_OTHER_KEYS = """
# Some other keys:
#   rules: standard
#   tech: clan
#   body: quad
#   engine: XL
#   structure: endo steel
#   armor_type: ferro-fibrous
#   heat_sink_type: double
"""


def _default_design() -> dict[str, Any]:
    """The choices of a plain medium 'Mech, for a player who starts from nothing.

    It weighs exactly 50 tons: structure 5, engine 8.5, gyro 2, cockpit 3, heat sinks 4, jump jets 2, armor
    10, and weapons and ammunition 15.5.
    """
    return {
        "tons": 50,
        "walk": 4,
        "jump": 4,
        "heat_sinks": 14,
        "armor": inline({"tons": 10}),
        "equipment": {
            "head": inline(["Small Laser"]),
            "left_torso": inline(["SRM 6", "SRM 6 Ammo"]),
            "right_torso": inline(["LRM 5", "LRM 5 Ammo"]),
            "left_arm": inline(["Medium Laser"]),
            "right_arm": inline(["PPC"]),
        },
    }


def name_keys(name: str, chassis: str = "", clan_name: str = "") -> dict[str, str]:
    """The keys `chassis` and `model`. A last word with a digit is the model, as in `Anvilback ANV-1`.

    A copy whose name begins with its original's `chassis` keeps that, and its `clan_name`.
    """
    words = name.split()
    for start in (f"{chassis} ({clan_name}) ", f"{chassis} "):
        if chassis and " ".join(words).startswith(start):
            has_both = clan_name and clan_name in start
            kept = {"chassis": chassis, "clan_name": clan_name} if has_both else {"chassis": chassis}
            return kept | {"model": " ".join(words).removeprefix(start)}
    if len(words) > 1 and re.search(r"\d", words[-1]):
        return {"chassis": " ".join(words[:-1]), "model": words[-1]}
    return {"chassis": " ".join(words)}


def starter(name: str, original: Mech | None, ruleset: Ruleset) -> str:
    """The text of a new design file: a copy of `original` under a new name, or else the default design."""
    choices = data_of_a_copy(original, ruleset) if original else _default_design()
    return commented_design(name, choices, _COMMENTS, "design") + _OTHER_KEYS


def commented_design(
    name: str, choices: dict[str, Any], comments: Mapping[str, Sequence[str]], schema: str
) -> str:
    """A design file of any kind under a new name, with lines of comment above some keys.

    `schema` names the JSON Schema by which an editor is to complete it.
    """
    address = (bundled("schemas") / f"{schema}.schema.json").as_uri()
    kind = {"kind": choices["kind"]} if "kind" in choices else {}
    text = f"# yaml-language-server: $schema={address}\n"
    names = name_keys(name, choices.get("chassis", ""), choices.get("clan_name", ""))
    text += write_yaml({"format": FORMAT, **kind, **names})
    for key, value in choices.items():
        if key in _KEYS_NOT_COPIED:
            continue
        if key in comments:
            text += "\n" + "".join(f"# {line}\n" for line in comments[key])
        text += write_yaml({key: value})
    return text
