"""The Technical Readout of a design of any kind that has one."""

from mechforge.app.technical_readout import technical_readout
from mechforge.app.technical_text import (
    ARMOR_HEADINGS,
    HOUSE_NOTE,
    METERS_IN_A_HEX,
    labelled,
    made,
    origin_lines,
    paragraphs,
    prose_blocks,
    speed,
    whole_text,
)
from mechforge.app.text_table import table_lines
from mechforge.core.working import UNRECORDED
from mechforge.kinds.record import Specification
from mechforge.kinds.registry import kind_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign, tech_label
from mechforge.units.mech import Mech


def technical_readout_of(design: BuiltDesign, legal: bool, ruleset: Ruleset) -> str | None:
    """The whole text, or None for a kind of unit that has no Technical Readout."""
    if isinstance(design, Mech):
        return technical_readout(design, legal, ruleset)
    kind = kind_of(design)
    if kind.specification is None:
        return None
    stated = kind.specification(design, ruleset)
    summary = {
        "Type": f"{design.identity.chassis}, {stated.type_name}",
        "Technology Base": f"{tech_label(design)}, {design.level.label}",
        "Tonnage": design.tons,
        "Role": design.identity.role,
        "Battle Value": f"{kind.battle_value(design, UNRECORDED):,}",
    }
    notes = labelled(stated.notes)
    if any(mount.item.basis != "published" for mount in design.mounts):
        notes.append(HOUSE_NOTE)
    item_headings = ("Weapons and Ammo", "Location", "Heat Each", "Tons")
    blocks = [
        paragraphs(_description(design, stated, kind.cost(design, UNRECORDED) if kind.cost else None)),
        *prose_blocks(design.identity),
        paragraphs(labelled(summary)),
        table_lines([("Equipment", "", "Mass"), *stated.masses, ("Total", "", design.tons)], right=[2]),
        table_lines([*ARMOR_HEADINGS, *stated.armor_points], right=[1, 2]),
        table_lines([item_headings, *stated.items], right=[2, 3]) if stated.items else [],
        paragraphs(notes),
    ]
    return whole_text(design.name, legal, blocks)


def _description(design: BuiltDesign, stated: Specification, cost: int | None) -> list[str]:
    identity = design.identity
    lines = labelled(
        {
            "Mass": f"{design.tons} tons",
            "Movement Type": stated.movement_type,
            "Power Plant": made(identity, "engine", stated.power_plant),
            "Cruising Speed": speed(stated.cruise_mp, stated.cruise_mp),
            "Maximum Speed": speed(stated.flank_mp, stated.boosted_flank_mp),
            "Jump Capacity": f"{stated.jump_mp * METERS_IN_A_HEX} meters" if stated.jump_mp else "",
            "Armor": made(identity, "armor", stated.armor),
        }
    )
    lines += ["Armament:", *(f"    {line}" for line in stated.armament or ["None"])]
    return lines + origin_lines(identity, cost)
