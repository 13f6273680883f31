"""What a 'Mech is and has, by the terms that the table of limits uses."""

from collections.abc import Iterable
from typing import NamedTuple

from mechforge.rulesets.components import Component
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Frame, Mech, Mount


class Thing(NamedTuple):
    """Something on a 'Mech: a mounted item, or else a component or quirk that the design's `keys` state."""

    name: str
    mount: Mount | None = None
    keys: tuple[str, ...] = ()


class Inventory:
    """`terms` holds every term that fits the 'Mech, and `find` gives the things that some terms name."""

    def __init__(self, mech: Mech, ruleset: Ruleset) -> None:
        self._mech = mech
        self._parts = _parts_by_term(mech.frame)
        self._quirks = _quirks_by_term(mech, ruleset)
        self._bins = _special_bins_by_term(mech)
        self.terms = {*mech.kinds, *self._parts, *self._quirks, *self._bins, *_classes(mech.frame)}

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
        mounts = self._bins.get(term) or self._mech.all(term)
        return [Thing(mount.item.name, mount) for mount in mounts]

    def _part_as_thing(self, prefix: str, part: Component | Equipment) -> Thing:
        if prefix == "sinks":
            return Thing(part.name, keys=("heat_sink_type", "heat_sinks"))
        # Where both tech bases make a component, a limit may concern only one make.
        name = f"Clan {part.name}" if part.id.startswith("clan-") else part.name
        if prefix == "armor":
            keys = (
                ("patchwork", "armor_type", "armor")
                if self._mech.frame.patchwork
                else ("armor_type", "armor")
            )
            return Thing(f"{name} armor", keys=keys)
        if prefix == "structure":
            return Thing(f"{name} structure", keys=("structure",))
        # A design that leaves a component unstated gets the one for its body and structure.
        return Thing(f"the {name} {prefix}", keys=(prefix, "structure", "body"))


def _parts_by_term(frame: Frame) -> dict[str, tuple[Component | Equipment, ...]]:
    """The chassis's components, each under its own id and under `any`."""
    parts: dict[str, tuple[Component | Equipment, ...]] = {}
    for prefix, part in (
        ("engine", frame.engine),
        ("gyro", frame.gyro),
        ("cockpit", frame.cockpit),
        ("structure", frame.structure),
    ):
        parts[f"{prefix}:{part.id}"] = parts[f"{prefix}:any"] = (part,)
    parts[f"sinks:{frame.sink.id}"] = parts["sinks:any"] = (frame.sink,)
    parts["armor:any"] = tuple(dict.fromkeys(frame.armor_types.values()))
    for armor in parts["armor:any"]:
        parts[f"armor:{armor.id}"] = (armor,)
    return parts


def _quirks_by_term(mech: Mech, ruleset: Ruleset) -> dict[str, str]:
    """Each known quirk as the design spells it."""
    return {
        f"quirk:{code}": stated
        for stated in mech.identity.quirks
        for code in ruleset.quirks.codes([stated], mech.frame.tech)
    }


def _special_bins_by_term(mech: Mech) -> dict[str, list[Mount]]:
    """The bins that hold special loads. One that both tech bases make is Clan only on a purely Clan 'Mech."""
    bins: dict[str, list[Mount]] = {}
    for mount in mech.all("ammunition"):
        item = mount.item
        if not item.munition:
            continue
        bins.setdefault(f"load:{item.munition}", []).append(mount)
        if item.tech == Tech.CLAN or (item.tech is None and _is_purely_clan(mech.frame)):
            bins.setdefault(f"clan-load:{item.munition}", []).append(mount)
    return bins


def _is_purely_clan(frame: Frame) -> bool:
    return frame.clan and not frame.mixed


def _classes(frame: Frame) -> list[str]:
    """The terms of `MECH_CLASSES` that fit a chassis."""
    fits = {
        f"mech:{frame.body}": True,
        "mech:battlemech": not frame.industrial,
        "mech:industrial": frame.industrial,
        "mech:omni": frame.omni,
        "mech:primitive": frame.primitive,
        "mech:primitive-industrial": frame.primitive and frame.industrial,
        "mech:superheavy": frame.superheavy,
        "mech:clan": _is_purely_clan(frame),
        "mech:fusion": frame.engine.fusion,
        "mech:reactor": frame.engine.reactor,
        "mech:burns-fuel": not frame.engine.reactor,
        "mech:torso-cockpit": frame.cockpit.in_torso,
        "mech:basic-fire-control": not frame.cockpit.advanced_fire_control,
    }
    return [term for term, it_fits in fits.items() if it_fits]
