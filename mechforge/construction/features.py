"""The rules level and the first year of each feature of a chassis."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mechforge.construction.mounts import SlotContents
from mechforge.rulesets.components import Armor, Component, Engine
from mechforge.rulesets.equipment import Level, Tech
from mechforge.units.mech import Frame

UNKNOWN_YEAR = 0
# The level and first year of each body but the biped and the quad, which are always allowed.
_BODIES = {
    "tripod": (Level.ADVANCED, 2590),
    "quadvee": (Level.ADVANCED, 3130),
    "lam": (Level.EXPERIMENTAL, 2680),
}


class Feature(NamedTuple):
    """Something that a chassis has, such as an XL engine or Clan technology.

    `year` is that of its first production or prototype. `key` is the key of a design file that states it.
    `id` is its key in the extinction table, and `tech` is None unless it is of one tech base.
    """

    name: str
    level: Level
    year: int
    key: str
    id: str = ""
    tech: Tech | None = None


@lru_cache(maxsize=256)
def component_feature(part: Component, key: str) -> Feature:
    """An engine, gyro, cockpit or structure. `key` says which."""
    return Feature(f"{part.name} {key}", part.level, part.year, key, f"{key}:{part.id}", part.tech)


@lru_cache(maxsize=256)
def armor_feature(armor: Armor) -> Feature:
    return component_feature(armor, "armor")._replace(key="armor_type")


def large_engine_feature(engine: Engine, key: str) -> Feature:
    name = "an engine rating over 400"
    return Feature(name, Level.EXPERIMENTAL, 2630, key, f"large-engine:{engine.id}", engine.tech)


def tech_features(tech: Tech, mixed: bool) -> Iterator[Feature]:
    """Clan or mixed technology, if a design has either."""
    clan = tech == Tech.CLAN
    if mixed or clan:
        name = "mixed technology" if mixed else "Clan technology"
        yield Feature(name, Level.STANDARD, 2807 if clan else UNKNOWN_YEAR, "tech")


def frame_features(frame: Frame, *, component_armor: bool) -> Iterator[Feature]:
    """Every feature of a 'Mech that has a rules level, apart from its mounted items."""
    yield component_feature(frame.engine, "engine")
    yield component_feature(frame.gyro, "gyro")
    yield component_feature(frame.cockpit, "cockpit")
    yield component_feature(frame.structure, "structure")
    yield from map(armor_feature, dict.fromkeys(frame.armor_types.values()))
    sink = frame.sink
    yield Feature(sink.name, sink.level, sink.year, "heat_sink_type", sink.id, sink.tech)
    if frame.body in _BODIES:
        level, year = _BODIES[frame.body]
        kind = f"bimodal-{frame.body}" if frame.bimodal else frame.body
        body_id = f"chassis:{frame.tech.prefix.lower()}-{kind}"
        yield Feature(f"the {frame.body} body", level, year, "body", body_id)
    if frame.primitive:
        # Its cockpit gives its rules level and its first year.
        yield Feature(
            "primitive construction", Level.INTRODUCTORY, UNKNOWN_YEAR, "cockpit", "chassis:primitive"
        )
    yield from tech_features(frame.tech, frame.mixed)
    if frame.omni:
        yield Feature("OmniMech construction", Level.STANDARD, 2854 if frame.clan else 3052, "omni")
    if frame.tons < 20:
        yield Feature("a weight under 20 tons", Level.STANDARD, UNKNOWN_YEAR, "tons")
    if frame.superheavy:
        yield Feature("a weight over 100 tons", Level.ADVANCED, 2905, "tons")
    if frame.large_engine:
        yield large_engine_feature(frame.engine, "walk")
    if frame.donors:
        yield Feature("FrankenMech construction", Level.EXPERIMENTAL, UNKNOWN_YEAR, "donors")
        for part in dict.fromkeys(donor.structure for donor in frame.donors.values()):
            if part is not frame.structure:
                name = f"{part.name} structure"
                yield Feature(name, part.level, part.year, "donors", f"structure:{part.id}", part.tech)
    if frame.patchwork:
        yield Feature("patchwork armor", Level.EXPERIMENTAL, UNKNOWN_YEAR, "armor_type")
    if frame.full_head_ejection:
        yield Feature("full-head ejection", Level.STANDARD, 3020, "full_head_ejection")
    if frame.heat_sink_kit:
        yield Feature("the heat sink override kit", Level.EXPERIMENTAL, 3134, "heat_sink_kit")
    if frame.fractional:
        yield Feature("fractional accounting", Level.ADVANCED, UNKNOWN_YEAR, "fractional")
    if component_armor:
        yield Feature("component armor", Level.EXPERIMENTAL, 3061, "slots")


def rules_level(frame: Frame, contents: SlotContents) -> Level:
    """The lowest rules level that allows everything on the 'Mech."""
    armored = bool(contents.armored_slots)
    levels = [feature.level for feature in frame_features(frame, component_armor=armored)]
    return max(levels + [mount.item.level for mount in contents.mounts + contents.slotless])
