"""`mechforge force`."""

from pathlib import Path
from typing import Any

import click

from mechforge.app.requests import (
    FORCE_CHOICES,
    FORCE_LIMITS,
    FORCE_MEASURES,
    ROSTER_FORMATS,
    STANDARD_OUTPUT,
)
from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.force_output import show_at_scale, show_summary
from mechforge.cli.options import (
    era_option,
    force_option,
    format_option,
    jobs_option,
    official_option,
    rating_option,
    salvage_option,
    with_standard_input,
    with_workspace,
)
from mechforge.core.rounding import figure

_BUDGET = click.IntRange(*FORCE_LIMITS["budget"])


def _words(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


@click.command("force")
@click.option(
    "--game",
    type=_words(*FORCE_MEASURES),
    help="The game to build for, which sets the kind of budget.  [default: by the budget]",
)
@click.option("--pv", type=_BUDGET, metavar="N", help="A budget in Alpha Strike Point Value.  [default: 250]")
@click.option("--bv", type=_BUDGET, metavar="N", help="A budget in Battle Value.")
@click.option(
    "--points", type=_BUDGET, metavar="N", help="A budget in BattleForce 2 or Planetary Assault points."
)
@click.option(
    "--type",
    "--formation",
    "types",
    type=_words(*FORCE_CHOICES["types"]),
    multiple=True,
    help="The type of every formation; or, given several times, of one each.",
)
@click.option(
    "--kind",
    "kinds",
    type=_words(*FORCE_CHOICES["kinds"]),
    multiple=True,
    help="A kind of unit to buy formations of. May repeat.  [default: mech; all with --from]",
)
@click.option(
    "--units",
    type=click.IntRange(*FORCE_LIMITS["units"]),
    metavar="N",
    help="How many units.  [default: by budget]",
)
@click.option(
    "--faction",
    metavar="FACTION",
    help="Take only what it fields, by rarity: a key or a name, such as FS or Davion; or none.",
)
@click.option(
    "--year",
    "in_year",
    type=click.IntRange(*FORCE_LIMITS["year"]),
    metavar="YEAR",
    help="Take only what is in service then.",
)
@era_option
@rating_option
@salvage_option
@click.option(
    "--tech",
    type=_words(*FORCE_CHOICES["tech"]),
    help="The tech base to take.  [default: the organisation's; any with --from or --faction]",
)
@click.option(
    "--organisation",
    "--organization",
    type=_words(*FORCE_CHOICES["organisation"]),
    help="Lances, Stars or Level IIs.  [default: by --faction or --tech]",
)
@click.option(
    "--skill",
    type=click.IntRange(*FORCE_LIMITS["skill"]),
    metavar="N",
    help="Gunnery skill.  [default: 4; Clan 3]",
)
@click.option(
    "--from",
    "collection",
    metavar="LIST",
    help="Your miniatures: a text file of names, a roster or a folder.  [default: the whole library]",
)
@click.option(
    "--keep",
    multiple=True,
    metavar="INPUT",
    callback=with_standard_input,
    help="Units that you have chosen: a design, roster, link or list. The rest are bought. May repeat.",
)
@click.option(
    "--fit-skills/--no-fit-skills",
    default=None,
    help="Set skills to land on the budget.  [default: with --keep, unless --skill is given]",
)
@click.option(
    "--role", type=_words(*FORCE_CHOICES["role"]), help="Planetary Assault: which side.  [default: attacker]"
)
@click.option(
    "--scenario",
    type=_words(*FORCE_CHOICES["scenario"]),
    help="Planetary Assault: whose limits it keeps to.  [default: assault]",
)
@click.option(
    "--quality",
    type=_words(*FORCE_CHOICES["quality"]),
    help="Planetary Assault: of every fighting unit but the garrisons.  [default: mixed]",
)
@click.option("--name", default="", help="What to call the force.")
@click.option("--seed", type=click.IntRange(0), metavar="S", help="Repeats a force.  [default: at random]")
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="Save it as a .yaml, .csv or .mul roster; - prints the roster.",
)
@format_option("table", "json", *ROSTER_FORMATS)
@force_option
@jobs_option
@official_option
@with_workspace
def command(
    workspace: Workspace, in_year: int | None, output_format: str, force: bool, **wishes: Any
) -> None:
    """Build a legal force to a budget, from the library or from your own miniatures."""
    from mechforge.app import force as use_case
    from mechforge.app.force_summary import ForceSummary

    text_format = output_format if output_format in ROSTER_FORMATS else None
    if wishes["output"] == STANDARD_OUTPUT:
        wishes["output"] = None
        if output_format == "table":
            text_format = "yaml"
    request = use_case.ForceRequest(year=in_year, overwrite=force, text_format=text_format, **wishes)
    bought = use_case.force(workspace, request, console.feedback())
    if text_format:
        console.write([bought.text])
    elif output_format == "json":
        console.write_rows(bought.force.rows(), "json")
    elif isinstance(bought.force, ForceSummary):
        show_summary(bought.force)
    else:
        show_at_scale(bought.force)
    if bought.drawn_from:
        console.notice(f"Drawn from {bought.drawn_from}.")
    spent = f"Spent {figure(bought.spent)} of {bought.budget:,} {bought.measure}"
    if bought.relief_force:
        spent += ", half of them for the relief force"
    console.notice(f"{spent}. --seed {bought.seed} repeats it.")
