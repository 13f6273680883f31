"""`mechforge force`."""

from pathlib import Path
from typing import Any

import click

from mechforge.cli.options import force_option, format_option, jobs_option, with_settings
from mechforge.library.settings import Settings

_BUDGET = click.IntRange(1, 10**7)
_MEASURES = {
    "alpha-strike": "pv",
    "battletech": "bv",
    "battleforce2": "points",
    "planetary-assault": "points",
}
_USUAL = {"pv": 250, "bv": 6000, "points": 200}
_TYPES = ("assault", "battle", "command", "fire", "recon", "striker", "cavalry", "support")


def _words(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


@click.command("force")
@click.option(
    "--game",
    type=_words(*_MEASURES),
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
    type=_words(*_TYPES),
    multiple=True,
    help="The type of every formation; or, given several times, of one each.",
)
@click.option(
    "--units", type=click.IntRange(1, 200), metavar="N", help="How many units.  [default: by budget]"
)
@click.option(
    "--year", "in_year", type=click.IntRange(1900, 9999), metavar="YEAR", help="Take nothing newer."
)
@click.option(
    "--tech",
    type=_words("inner-sphere", "clan", "mixed", "any"),
    help="The tech base to take.  [default: the organisation's; any with --from]",
)
@click.option(
    "--organisation",
    "--organization",
    type=_words("inner-sphere", "clan", "com-guard"),
    help="Lances, Stars or Level IIs.  [default: by --tech]",
)
@click.option("--skill", type=click.IntRange(0, 7), metavar="N", help="Gunnery skill.  [default: 4; Clan 3]")
@click.option(
    "--from",
    "collection",
    metavar="LIST",
    help="Your miniatures: a text file of names, a roster or a folder.  [default: the whole library]",
)
@click.option(
    "--role", type=_words("attacker", "defender"), help="Planetary Assault: which side.  [default: attacker]"
)
@click.option(
    "--scenario",
    type=_words("assault", "raid", "extraction", "last-stand", "battle"),
    help="Planetary Assault: whose limits it keeps to.  [default: assault]",
)
@click.option(
    "--quality",
    type=_words("green", "regular", "veteran", "elite"),
    help="Planetary Assault: of every fighting unit but the garrisons.  [default: mixed]",
)
@click.option("--name", default="", help="What to call the force.")
@click.option("--seed", type=click.IntRange(0), metavar="S", help="Repeats a force.  [default: at random]")
@click.option(
    "--output", "-o", type=click.Path(path_type=Path), help="Save it as a .yaml, .csv or .mul roster."
)
@format_option("table", "json", "yaml", "csv", "mul")
@force_option
@jobs_option
@with_settings
def command(settings: Settings, output: Path | None, output_format: str, force: bool, **wishes: Any) -> None:
    """Build a legal force to a budget, from the library or from your own miniatures."""
    import secrets

    from mechforge.cli import console, force_output
    from mechforge.core.rounding import figure
    from mechforge.forces.builder.order import MEASURES, Order, build_force
    from mechforge.forces.totals import totals
    from mechforge.library.index import Library

    game = wishes.pop("game")
    own = _MEASURES.get(game, "pv")
    budgets = [(amount, measure) for measure in MEASURES if (amount := wishes.pop(measure))]
    budgets = budgets or [(_USUAL[own], own)]
    if len(budgets) > 1:
        raise click.UsageError("Give only one of --pv, --bv and --points.")
    if game and budgets[0][1] != own:
        raise click.UsageError(f"A {game} force is bought with --{own}.")
    if output and not force_output.format_of(output):
        raise click.BadParameter("end it with .yaml, .csv or .mul", param_hint="--output")
    if len(wishes["name"]) > 200:
        raise click.UsageError("Give a --name of at most 200 characters.")
    wishes["seed"] = secrets.randbelow(10_000) if wishes["seed"] is None else wishes["seed"]
    if game == "planetary-assault":
        from mechforge.cli.force_counters import buy_counters

        buy_counters(budgets[0][0], wishes, settings, output, output_format, force)
        return
    for key in "role", "scenario", "quality":
        if wishes.pop(key):
            raise click.UsageError(f"--{key} is for --game planetary-assault.")
    wishes["types"] = tuple("striker" if kind == "cavalry" else kind for kind in wishes["types"])
    if set(wishes["types"]) == {"support"}:
        raise click.UsageError("A Support formation backs another: give --type again for that one.")
    if len(wishes["types"]) > 30:
        raise click.UsageError("Give --type at most 30 times.")
    wishes["year"] = wishes.pop("in_year")
    wishes["organisation"] = wishes["organisation"] and wishes["organisation"].replace("-", " ")
    library = Library(settings, wishes.pop("jobs"), console.progress)

    order = Order(*budgets[0], **wishes)
    roster = build_force(order, library)
    if output:
        force_output.save_roster(roster, settings, force_output.format_of(output), output, force)
    if output_format in ("table", "json"):
        force_output.print_roster(roster, settings, output_format)
    else:
        force_output.save_roster(roster, settings, output_format, None, force)
    spent = figure(getattr(totals(roster, settings.ruleset), order.measure))
    console.notice(
        f"Spent {spent} of {order.budget:,} {MEASURES[order.measure]}. --seed {order.seed} repeats it."
    )
