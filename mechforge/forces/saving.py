"""A force as the files of a YAML, CSV or .mul roster."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from mechforge.construction.describe import design_yaml
from mechforge.core.diagnostic import Code, Diagnostic
from mechforge.core.text import file_name, listed
from mechforge.forces.rows import roster_rows
from mechforge.forces.scales import mechs
from mechforge.forces.totals import networks
from mechforge.formats.roster_writer import Data, write_roster_csv, write_roster_yaml
from mechforge.formats.sources import DESIGN_SUFFIXES
from mechforge.library.export import export
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster, Unit

NOT_KEPT = Code(
    "not-kept", "The format that a roster is written in has no place for something in it.", "warning"
)

_FIGURES = {
    "tons": "Tons",
    "base_bv": "Base BV",
    "bv": "BV",
    "base_pv": "Base PV",
    "pv": "PV",
    "points": "Points",
}
_NOT_IN_MUL = ("card", "element", "counter", "combat_element", "picture", "role")


@dataclass
class Saved:
    """The roster's text, the design files that it needs beside it, and what the format could not hold."""

    text: str = ""
    designs: dict[Path, str] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)


def saved(roster: Roster, ruleset: Ruleset, file_format: str, path: Path | None = None) -> Saved:
    """A force as a roster's text. `path` is where it will be, since it names design files from there."""
    result = Saved()
    folder = path.parent if path else Path()
    written: dict[str, Path] = {}
    taken: set[str] = set()

    def reference(unit: Unit) -> Data:
        entry = unit.entry
        naming = {key: entry[key] for key in ("design", "chassis", "model") if key in entry}
        if naming.get("design", "").lower().endswith(DESIGN_SUFFIXES):
            naming["design"] = _relative(Path(entry["design"]), folder)
        elif unit.mech and path and _embedded(unit):
            text = design_yaml(unit.mech, ruleset)
            if text not in written:
                written[text] = free_path(folder / f"{path.stem} designs", unit.mech.name, "yaml", taken)
                result.designs[written[text]] = text
            naming = {"design": _relative(written[text], folder)}
        elif unit.mech:
            naming = {"design": unit.mech.name}
        return naming | ({"picture": _relative(unit.picture, folder)} if unit.picture else {})

    if file_format == "mul":
        from mechforge.formats.mul_writer import write_mul

        result.text = write_mul(roster, list(networks(roster)), ruleset.catalogue)
        result.diagnostics += _not_in_mul(roster)
    elif file_format == "csv":
        pairs = zip(roster.units, roster_rows(roster, ruleset), strict=True)
        figures = {unit: {title: row[key] for key, title in _FIGURES.items()} for unit, row in pairs}
        result.text = write_roster_csv(roster, reference, figures)
    else:
        result.text = write_roster_yaml(roster, reference)
    if (not path or file_format == "mul") and any(map(_embedded, roster.units)):
        remedy = "`--to yaml -o DIR` and `--to mtf -o DIR` write them out"
        result.diagnostics.append(NOT_KEPT("the designs within the force's file are only named", help=remedy))
    return result


def _embedded(unit: Unit) -> bool:
    """Whether the unit's design stands within its force's own file, as in a Skunk Werks .force."""
    return bool(unit.mech) and unit.source == unit.place.file


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # Windows has no path from one drive to another.
        return path.absolute().as_posix()


def free_path(folder: Path, name: str, suffix: str, taken: set[str]) -> Path:
    """A path that is not yet `taken`, so that two things of one name get two files, whatever their case."""
    stem = file_name(name)
    free = f"{stem}.{suffix}"
    number = 1
    while free.casefold() in taken:
        number += 1
        free = f"{stem} ({number}).{suffix}"
    taken.add(free.casefold())
    return folder / free


def saved_designs(roster: Roster, settings: Settings, folder: Path, taken: set[str]) -> Saved:
    """Each of the force's designs once, as an MTF file."""
    force = mechs(roster)
    result = Saved(diagnostics=list(force.diagnostics))
    for mech, unit in {unit.mech: unit for unit in force.pieces if unit.mech}.items():
        exported = export(Checked(unit.source, mech.name, mech, ()), settings, form="mtf")
        if exported.text and exported.text not in result.designs.values():
            result.designs[free_path(folder, mech.name, "mtf", taken)] = exported.text
            result.diagnostics += exported.diagnostics
    return result


def _not_in_mul(roster: Roster) -> list[Diagnostic]:
    remedy = "keep a YAML or CSV copy too"
    found = [
        NOT_KEPT(f"a .mul has no place for the {listed(keys)} of `{unit.name}`", unit.place, remedy)
        for unit in roster.units
        if (keys := [f"`{key}`" for key in _NOT_IN_MUL if key in unit.entry])
    ]
    stated = {
        "formation types": any(formation.type for formation in roster.top.walk()),
        "loyalty": any(formation.loyalty for formation in roster.top.walk()),
        "a Skill apart from gunnery": any(
            u.pilot.alpha_strike_skill != u.pilot.gunnery for u in roster.units
        ),
        "a year or limits": roster.year or roster.limits,
    }
    if lost := [what for what, present in stated.items() if present]:
        found.append(NOT_KEPT(f"a .mul has no place for {listed(lost, 'or')}", help=remedy))
    return list(dict.fromkeys(found))
