"""A BattleTech set-up in words: what is played, what is ignored, and which values are not the book's."""

from mechforge.core.text import listed
from mechforge.games.battletech.rules.edition import EDITIONS
from mechforge.games.battletech.rules.from_design import ignored_under
from mechforge.games.battletech.rules.options import CHARGE, LEVEL_TITLES, PHYSICAL
from mechforge.games.battletech.rules.setup import Setup
from mechforge.playtest.maps import describe_maps


def terms(setup: Setup) -> tuple[str, ...]:
    """The level of the rules, the map, the starting places and the optional rules."""
    options = setup.options
    level = LEVEL_TITLES[options.level]
    if options.level == "expert" and options.physical != PHYSICAL:
        level += f"; physical attacks: {listed(options.physical) or 'none'}"
    attacker, defender = (
        "as placed" if start.posts else f"at the {start.edge} edge" for start in setup.starts
    )
    rules = {
        "clearing woods": options.clearing_woods,
        "fire": options.fire,
        "clubs": options.clubs,
        "variable skills": options.variable_skills,
        "forced withdrawal": options.forced_withdrawal,
    }
    return (
        f"Rules: {level}.",
        describe_maps(setup.maps),
        f"The attacker starts {attacker}, and the defender {defender}. The last side with a 'Mech wins.",
        f"Optional rules: {listed(rule for rule, used in rules.items() if used) or 'none'}.",
    )


def ignored_terrain(setup: Setup) -> set[str]:
    """What is on the maps and has no rule in this game."""
    ignored = {name for board in setup.maps for name in board.ignored}
    if any(terrain.building for board in setup.maps for terrain in board.hexes):
        ignored.add("buildings")
    return ignored


def ignored_by_edition(setup: Setup) -> set[str]:
    """What is on the 'Mechs and has no rule in this edition, though it has in another."""
    edition = EDITIONS[setup.options.edition]
    machines = [machine for force in setup.forces for machine in force.machines]
    return {name for machine in machines for name in ignored_under(edition, machine)}


def house_values(setup: Setup) -> str:
    """The note that names each house value that this set-up uses."""
    edition = EDITIONS[setup.options.edition]
    hexes = {terrain for board in setup.maps for terrain in board.hexes}
    values = ["the cost of rough ground and of water depths 0 and 3"]
    if not edition.weapons.counts_long_moves:
        values.append("+4 to hit a target that moves 10 hexes")
    if any(terrain.road for terrain in hexes):
        values.append("roads and bridges as clear ground")
    if edition.movement.skids and any(terrain.road or terrain.pavement for terrain in hexes):
        values.append("skids without collisions")
    if edition.movement.may_pass_through_friends and any(len(force.fighters) > 1 for force in setup.forces):
        values.append("falling short of a friend's hex")
    if edition.weapons.torpedoes_stay_submerged and any(terrain.water for terrain in hexes):
        values.append("only torpedoes fire under water")
    if not setup.options.turn_limit:
        values.append(f"the limit of {setup.tables.turn_limit} turns")
    return f"house values: {'; '.join(values)}"


def unconfirmed_rules(setup: Setup) -> list[str]:
    """The note that names each rule of this set-up that no source has confirmed, if it has any."""
    options = setup.options
    rules = []
    if EDITIONS[options.edition].physical.height_matters and options.allows(CHARGE):
        rules.append("charges up or down a level")
    has_ammunition = any(machine.bins for force in setup.forces for machine in force.machines)
    if (
        EDITIONS[options.edition].damage.may_dump_ammunition
        and has_ammunition
        and options.level != "training"
    ):
        rules.append("how long it takes to dump ammunition")
    if options.forced_withdrawal:
        rules.append("how a crippled 'Mech withdraws")
    return [f"unconfirmed rules: {'; '.join(rules)}"] if rules else []
