"""What a design is and has, by the terms that the table of limits uses."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from mechforge.rulesets.components import Component, Engine
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.mech import Frame, Mech
from mechforge.units.mounted import Mounted


class Thing(NamedTuple):
    """Something on a unit: a mounted item, or else a component or quirk that the design's `keys` state."""

    name: str
    mount: Mounted | None = None
    keys: tuple[str, ...] = ()


class Inventory:
    """`terms` holds every term that fits a design, and `find` gives the things that some terms name.

    `components` has the chassis's components by their prefix, such as `engine`. `classes` are those of
    `MECH_CLASSES` that fit it.
    """

    def __init__(
        self,
        design: BuiltDesign,
        components: Mapping[str, Sequence[Component | Equipment]],
        classes: Iterable[str],
        ruleset: Ruleset,
    ) -> None:
        self._design = design
        self._parts = _parts_by_term(components)
        self._quirks = _quirks_by_term(design, ruleset)
        self._bins = _special_bins_by_term(design)
        self.terms = {*design.kinds, *self._parts, *self._quirks, *self._bins, *classes}

    def find(self, terms: Iterable[str]) -> list[Thing]:
        """The things that any of these terms names, each once."""
        things = [thing for term in terms if term in self.terms for thing in self._named_by(term)]
        return list(dict.fromkeys(things))

    def _named_by(self, term: str) -> list[Thing]:
        if term in self._parts:
            prefix, _, _ = term.partition(":")
            return [self._part_as_thing(prefix, part) for part in self._parts[term]]
        if term in self._quirks:
            quirk = self._quirks[term]
            return [Thing(f"the quirk `{quirk}`", keys=(f"quirk.{quirk}", "quirks", "cockpit"))]
        mounts = self._bins.get(term) or self._design.all(term)
        return [Thing(mount.item.name, mount) for mount in mounts]

    def _part_as_thing(self, prefix: str, part: Component | Equipment) -> Thing:
        if prefix == "sinks":
            return Thing(part.name, keys=("heat_sink_type", "heat_sinks"))
        # Where both tech bases make a component, a limit may concern only one make.
        name = f"Clan {part.name}" if part.id.startswith("clan-") else part.name
        if prefix == "armor":
            patchwork = ("patchwork",) if len(self._parts["armor:any"]) > 1 else ()
            return Thing(f"{name} armor", keys=(*patchwork, "armor_type", "armor"))
        if prefix == "structure":
            return Thing(f"{name} structure", keys=("structure",))
        # A design that leaves a component unstated gets the one for its body and structure.
        return Thing(f"the {name} {prefix}", keys=(prefix, "structure", "body"))


def mech_inventory(mech: Mech, ruleset: Ruleset) -> Inventory:
    frame = mech.frame
    components: dict[str, Sequence[Component | Equipment]] = {
        "engine": [frame.engine],
        "gyro": [frame.gyro],
        "cockpit": [frame.cockpit],
        "structure": [frame.structure],
        "sinks": [frame.sink],
        "armor": list(dict.fromkeys(frame.armor_types.values())),
    }
    return Inventory(mech, components, _mech_classes(frame) + common_classes(mech, frame.engine), ruleset)


def _parts_by_term(
    components: Mapping[str, Sequence[Component | Equipment]],
) -> dict[str, Sequence[Component | Equipment]]:
    """The chassis's components, each under its own id and under `any`."""
    by_term = {}
    for prefix, parts in components.items():
        by_term[f"{prefix}:any"] = parts
        for part in parts:
            by_term[f"{prefix}:{part.id}"] = (part,)
    return by_term


def _quirks_by_term(design: BuiltDesign, ruleset: Ruleset) -> dict[str, str]:
    """Each known quirk as the design spells it."""
    return {
        f"quirk:{code}": stated
        for stated in design.identity.quirks
        for code in ruleset.quirks.codes([stated], design.tech)
    }


def _special_bins_by_term(design: BuiltDesign) -> dict[str, list[Mounted]]:
    """The bins that hold special loads. One that both tech bases make is Clan only on a purely Clan unit."""
    bins: dict[str, list[Mounted]] = {}
    for mount in design.all("ammunition"):
        item = mount.item
        if not item.munition:
            continue
        bins.setdefault(f"load:{item.munition}", []).append(mount)
        if item.tech == Tech.CLAN or (item.tech is None and _is_purely_clan(design)):
            bins.setdefault(f"clan-load:{item.munition}", []).append(mount)
    return bins


def _is_purely_clan(design: BuiltDesign) -> bool:
    return design.tech == Tech.CLAN and not design.mixed


def common_classes(design: BuiltDesign, engine: Engine | None) -> list[str]:
    """The terms of `MECH_CLASSES` that can fit a unit of any kind, and fit this one."""
    fits = {
        "mech:omni": design.omni,
        "mech:clan": _is_purely_clan(design),
        "mech:fusion": engine and engine.fusion,
        "mech:reactor": engine and engine.reactor,
        "mech:burns-fuel": engine and not engine.reactor,
    }
    return [term for term, it_fits in fits.items() if it_fits]


def _mech_classes(frame: Frame) -> list[str]:
    """The terms of `MECH_CLASSES` that only a 'Mech can fit, and that fit this chassis."""
    fits = {
        f"mech:{frame.body}": True,
        "mech:battlemech": not frame.industrial,
        "mech:industrial": frame.industrial,
        "mech:primitive": frame.primitive,
        "mech:primitive-industrial": frame.primitive and frame.industrial,
        "mech:superheavy": frame.superheavy,
        "mech:torso-cockpit": frame.cockpit.in_torso,
        "mech:basic-fire-control": not frame.cockpit.advanced_fire_control,
    }
    return [term for term, it_fits in fits.items() if it_fits]
