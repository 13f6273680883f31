"""A weapon's name and figures, as record sheets and readouts give them, whatever unit carries it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset

_HEAT_OF_ADDON = {"capacitor": 5, "pulse-module": 2, "insulator": -1}


class Load(NamedTuple):
    """A weapon with one kind of round. `figures` is the weapon with that round's damage and ranges.

    `variant` is that of the round's bins, such as `cluster`. It is empty for the standard round.
    """

    variant: str
    figures: Equipment

    @property
    def label(self) -> str:
        return self.variant.upper() if len(self.variant) <= 3 else self.variant


def item_name(item: Equipment, tech: Tech, size_kg: int = 0) -> str:
    """An item's name, with its tech base if that is not the unit's, and † for unpublished figures."""
    name = item.name
    if item.tech and item.tech != tech and item.category not in ("armor", "structure"):
        name += f" [{item.tech.prefix}]"
    if size_kg:
        name += f" ({size_kg / 1000:g} t)"
    return name if item.basis == "published" else f"{name}†"


def facing_mark(*, rear: bool, turret: bool) -> str:
    """What follows the name or location of a weapon that fires to the rear or is in a turret."""
    if rear:
        return " (R)"
    return " (T)" if turret else ""


def is_fired(item: Equipment) -> bool:
    """Whether the item is aimed at a target, as a weapon or TAG is. A machine gun array only links others."""
    return (item.is_weapon and "mg-array" not in item.flags) or bool(
        item.ranges[0] and not item.is_ammunition
    )


def is_rapid(item: Equipment) -> bool:
    """Whether the weapon can fire more than one shot in a turn."""
    return "ultra" in item.flags or "rotary" in item.flags


def is_streak(item: Equipment) -> bool:
    """Whether every missile hits. A prototype's do not, nor do those of an iATM that fires indirectly."""
    return "streak" in item.flags and "prototype" not in item.flags


def firing_heat(item: Equipment, addon: Equipment | None) -> int:
    """The heat of firing a weapon for a turn, at its fastest rate and with any capacitor charged."""
    heat = item.volley_heat
    extra = sum(_HEAT_OF_ADDON.get(flag, 0) for flag in addon.flags) if addon else 0
    # An insulator never brings a laser's heat below 1.
    return max(min(heat, 1), heat + extra)


def heat_text(item: Equipment) -> str:
    """A weapon's heat as a table gives it: `3`, or `1/shot`."""
    return f"{item.heat}/shot" if is_rapid(item) else str(item.heat)


def damage_text(item: Equipment, dash: str) -> str:
    """A weapon's damage as a table gives it: `5`, `2/msl` or `25/20/10`, or the dash if it does none."""
    values = item.damage if isinstance(item.damage, tuple) else ()
    damage = "/".join(map(str, values)) if any(values) else dash
    if is_rapid(item):
        return f"{damage}/shot"
    if item.rack:
        return f"{damage}/msl" if item.category == "missile" else f"{damage}/pellet"
    return damage


def loads_of(item: Equipment, bins: Sequence[Equipment], ruleset: Ruleset) -> list[Load]:
    """The weapon with its standard round, then with each kind of round that has figures of its own.

    A rare round is left out unless it is among the `bins` aboard.
    """
    standard = replace(item, rack=0) if "lbx" in item.flags else item  # A slug is a single shot.
    loads = [Load("", standard)]
    for variant, ammunition in ruleset.parsed(_rounds).get(item.ammo, {}).items():
        if "rare" in ammunition.flags and ammunition not in bins:
            continue
        reach = ammunition if any(ammunition.ranges) else item
        loaded = replace(
            item,
            damage=ammunition.damage,
            to_hit=ammunition.to_hit,
            cluster=2 if variant == "srm" else item.cluster,
            flags=item.flags | ({"flak": ""} if "lbx" in item.flags else {}),
            min_range=reach.min_range,
            ranges=reach.ranges,
        )
        if _in_play(loaded) == _in_play(standard):
            loads[0] = Load(variant, loaded)  # The standard round has a name, as an MML's LRMs do.
        else:
            loads.append(Load(variant, loaded))
    return loads


def _in_play(item: Equipment) -> tuple[object, ...]:
    """The figures in which one kind of round can differ from another."""
    return (item.damage, item.rack, item.cluster, item.to_hit_by_range, item.min_range, item.ranges)


def _rounds(ruleset: Ruleset) -> dict[str, dict[str, Equipment]]:
    """By ammunition family, the kinds of round that have figures of their own."""
    rounds: dict[str, dict[str, Equipment]] = defaultdict(dict)
    for item in ruleset.catalogue:
        if item.is_ammunition and item.variant and item.damage:
            rounds[item.ammo].setdefault(item.variant, item)
    return dict(rounds)
