"""`mechforge force --game planetary-assault`: a force of counters, bought from the unit table."""

from pathlib import Path
from typing import Any

import click

from mechforge.cli import console, force_output
from mechforge.engine.dice import stream
from mechforge.forces.rows import rows
from mechforge.forces.scales import counters
from mechforge.formats.results import json_array
from mechforge.games.planetary_assault.rules.terms import ASSAULT, LAST_STAND
from mechforge.games.planetary_assault.scenario.force_builder import Purchase, bought_roster
from mechforge.games.planetary_assault.scenario.model import MOST_POINTS
from mechforge.library.settings import Settings

GAME = "planetary-assault"
_FOR_DESIGNS = {"types": "type", "units": "units", "in_year": "year", "skill": "skill", "collection": "from"}


def buy_counters(
    points: int, wishes: dict[str, Any], settings: Settings, output: Path | None, form: str, force: bool
) -> None:
    for key, flag in _FOR_DESIGNS.items():
        if wishes[key] not in (None, ()):
            remedy = "give --scenario or --quality, or build 'Mechs without --game and convert them"
            raise click.UsageError(f"--{flag} does not apply to Planetary Assault's counters: {remedy}.")
    sides = {wishes["tech"], wishes["organisation"]} - {None}
    if len(sides) > 1 or sides - {"inner-sphere", "clan"}:
        raise click.UsageError("Planetary Assault's counters are inner-sphere or clan.")
    if points > MOST_POINTS:
        raise click.BadParameter(f"a force of counters has at most {MOST_POINTS:,}", param_hint="--points")
    if "mul" in (form, output and force_output.format_of(output)):
        raise click.UsageError("A .mul file holds no counters: save the force as .yaml or .csv.")

    role, kind = wishes["role"] or "attacker", (wishes["scenario"] or ASSAULT).replace("-", " ")
    order = Purchase(points, role, kind, "clan" in sides, wishes["quality"])
    name = wishes["name"] or ("Invaders" if role == "attacker" else "Garrison")
    roster, text = bought_roster(name, order, settings, stream(wishes["seed"], 0, "force"))
    bought = counters(roster, settings.ruleset)

    def save(kind_of_file: str, path: Path | None) -> None:
        if kind_of_file == "yaml":
            force_output.write_files({path or force_output.STANDARD_OUTPUT: text}, force)
        else:
            force_output.save_roster(roster, settings, kind_of_file, path, force)

    if output:
        save(force_output.format_of(output), output)
    if form == "table":
        force_output.print_scale(bought, roster, settings, GAME, hexes=False, explain=False)
    elif form == "json":
        console.write(json_array(rows(roster, settings.ruleset, GAME)))
    else:
        save(form, None)
    relieved = (kind, role) == (LAST_STAND, "defender")
    spent, most = sum(counter.points for counter in bought.pieces), points * (1 + relieved)
    share = ", half of them for the relief force" * relieved
    console.notice(f"Spent {spent:,} of {most:,} points{share}. --seed {wishes['seed']} repeats it.")
