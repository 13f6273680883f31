"""Writes the JSON Schemas and the reference pages from the code: `make reference`."""

import json
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import mechforge
from mechforge.construction.rules import RULES
from mechforge.core.diagnostic import Code
from mechforge.formats.design_file import ConfigurationFile, DesignFile, DonorFile, ItemFile
from mechforge.formats.map_file import MapFile
from mechforge.formats.roster_file import RosterFile
from mechforge.kinds.vehicle.form.keys import BayFile, VehicleConfigurationFile, VehicleFile, VehicleItemFile
from mechforge.kinds.vehicle.rules import RULES as VEHICLE_RULES
from mechforge.playtest.registry import GAMES, find_game
from mechforge.rulesets.table import TABLES, load_table

ROOT = Path(__file__).parents[1]
SECTIONS = {
    "core": "Files",
    "formats": "Files",
    "rulesets": "Files",
    "kinds": "Other kinds of unit",
    "library": "Libraries",
    "forces": "Rosters",
    "sheets": "Printing",
    "app": "Commands",
}
ELSEWHERE = "Play-testing"


def models():
    scenarios = {f"scenario-{game}": find_game(game).scenario_model for game in GAMES}
    return {"design": DesignFile, "vehicle": VehicleFile, "roster": RosterFile, "map": MapFile} | scenarios


def schema(model):
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | model.model_json_schema()


def codes():
    """Every kind of finding but the construction rules, with the module that declares it."""
    found = {}
    for module in pkgutil.walk_packages(mechforge.__path__, "mechforge."):
        if not module.name.endswith("__main__"):
            imported = import_module(module.name)
            source = Path(imported.__file__).read_text("utf-8")
            for name in re.findall(r"^(\w+) = Code\(", source, re.M):
                found[module.name, name] = getattr(imported, name)
    assert all(isinstance(code, Code) for code in found.values())
    return found


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    text = ("| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |\n" for line in lines)
    return "".join(text).replace("| --- " * len(headings) + "|", "|---" * len(headings) + "|")


def diagnostics():
    sections = {"Construction rules": [rule.code for rule in RULES]}
    sections["Construction rules of vehicles"] = [rule.code for rule in VEHICLE_RULES]
    sections |= {title: [] for title in (*SECTIONS.values(), ELSEWHERE)}
    for (module, _), code in codes().items():
        sections[SECTIONS.get(module.split(".")[1], ELSEWHERE)].append(code)
    return "\n".join(
        f"## {title}\n\n"
        + table(
            ["Code", "Severity", "Rule" if title.startswith("Construction rules") else "Meaning"],
            sorted([f"`{code.name}`", code.severity, code.meaning] for code in found),
        )
        for title, found in sections.items()
    )


def keys(model, leaving_out=()):
    def default(field):
        value = field.default
        return f"`{value}`" if value and isinstance(value, str) else ""

    fields = {name: field for name, field in model.model_fields.items() if name not in leaving_out}
    rows = [[f"`{name}`", field.description, default(field)] for name, field in fields.items()]
    return table(["Key", "Says", "Default"], rows)


def design_keys():
    return (
        f"{keys(DesignFile, ConfigurationFile.model_fields)}\n"
        f"A design also takes these, and so does each configuration of an OmniMech:\n\n"
        f"{keys(ConfigurationFile)}\n"
        f"An item written in full takes these:\n\n{keys(ItemFile)}\n"
        f"A FrankenMech's donor takes these:\n\n{keys(DonorFile)}"
    )


def vehicle_keys():
    return (
        f"{keys(VehicleFile, VehicleConfigurationFile.model_fields)}\n"
        f"A design also takes these, and so does each configuration of an OmniVehicle:\n\n"
        f"{keys(VehicleConfigurationFile)}\n"
        f"An item written in full takes these:\n\n{keys(VehicleItemFile)}\n"
        f"Troop space or a cargo bay written in full takes these:\n\n{keys(BayFile)}"
    )


def tables():
    def row(path):
        about = re.search(r"^# about: (.*)", path.read_text("utf-8"), re.M)
        loaded = load_table(path.stem)
        bases = ", ".join(sorted({each.basis for each in loaded}))
        return [f"`{path.stem}`", about[1] if about else "", bases]

    return table(["Table", "Holds", "Basis"], [row(path) for path in sorted(TABLES.glob("*.csv"))])


def generated():
    """The text that each file should have. A page keeps whatever stands outside its two marks."""
    files = {
        ROOT / "schemas" / f"{name}.schema.json": json.dumps(schema(model), indent=1) + "\n"
        for name, model in models().items()
    }
    for name, make in {
        "diagnostics": diagnostics,
        "designs": design_keys,
        "vehicles": vehicle_keys,
        "tables": tables,
    }.items():
        path = ROOT / "docs" / f"{name}.md"
        before, start, _, end, after = re.split(r"(<!-- (?:generated|end).*-->\n)", path.read_text("utf-8"))
        files[path] = f"{before}{start}\n{make()}\n{end}{after}"
    return files


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, "utf-8", newline="\n")
