"""Forces and scenarios written for tests."""

from pathlib import Path

from mechforge.forces.loading import load_force
from mechforge.library.settings import Settings
from mechforge.playtest.scenarios import load_scenario, stage

LINE = ("Warhammer WHM-6R", "Griffin GRF-1N", "Crusader CRD-3R", "Phoenix Hawk PXH-1")


def typed(name="Trooper", **figures):
    """A roster's entry for a typed-in card."""
    block = {"size": 2, "move": 8, "armor": 3, "structure": 2, "damage": "3/3/1", "pv": 22} | figures
    return f"{{name: {name}, card: {{{', '.join(f'{key}: {value}' for key, value in block.items())}}}}}"


def frail(name="Trooper", **figures):
    """One that falls to the first hit at any range, so that its games are short."""
    return typed(name, **{"armor": 1, "structure": 1, "damage": "3/3/3"} | figures)


def roster_file(folder: Path, name, *units):
    path = folder / f"{name}.yaml"
    path.write_text(
        f"format: 1\nname: {name}\nunits:\n" + "".join(f"  - {u}\n" for u in units), encoding="utf-8"
    )
    return path


def roster(folder, name, *units):
    return load_force([str(roster_file(folder, name, *units))], Settings())


def contest_of(source):
    scenario = load_scenario(source)
    return stage(*scenario.forces(Settings()), scenario=scenario)
