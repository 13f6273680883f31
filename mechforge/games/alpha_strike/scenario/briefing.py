"""An Alpha Strike set-up in words: what is played, and which of its values are not the book's."""

from mechforge.core.text import listed
from mechforge.games.alpha_strike.rules.setup import Setup

_LAYOUTS = {
    "standard": "terrain laid out by the book's rules for each game",
    "groves": "groves of trees laid out for each game",
    "town": "a town laid out for each game",
}
_OBJECTIVES = {
    "pickup": "destroy every enemy",
    "cripple": "cripple or destroy every enemy",
    "random": "one of the six, rolled for each game",
    "own random": "one of the six, rolled for each game",
}


def terms(setup: Setup) -> tuple[str, ...]:
    """The table, the objectives and the optional rules, a sentence each."""
    return (_table(setup), _objectives(setup), _optional_rules(setup))


def _table(setup: Setup) -> str:
    terrain = []
    if setup.pieces:
        terrain.append(f"{len(setup.pieces)} fixed terrain pieces")
    if setup.layout in _LAYOUTS:
        terrain.append(_LAYOUTS[setup.layout])
    return f'Table: {setup.width:g}" by {setup.depth:g}", with {listed(terrain) or "no terrain"}.'


def _objectives(setup: Setup) -> str:
    attacker, defender = (_OBJECTIVES.get(objective, objective) for objective in setup.objectives)
    if attacker == defender:
        return f"Objective: {attacker}."
    return f"Objectives: attacker, {attacker}; defender, {defender}."


def _optional_rules(setup: Setup) -> str:
    options = setup.options
    has_formations = any(lance.type for force in setup.forces for lance in force.lances)
    rules = {
        "forced withdrawal": options.forced_withdrawal,
        "multiple attack rolls": options.multiple_attack_rolls,
        "formation bonuses": options.formations and has_formations,
        "battlefield support": _has_support(setup),
        "MechWarrior cards": options.mechwarrior_cost != 0,
    }
    return f"Optional rules: {listed(rule for rule, used in rules.items() if used) or 'none'}."


def _has_support(setup: Setup) -> bool:
    bought = any(force.support or force.support_points for force in setup.forces)
    return setup.options.roll_for_support or bought


def house_values(setup: Setup) -> str:
    """The note that names each house value that this set-up uses."""
    values = ["a 'Mech's shape for line of sight"]
    if not setup.options.turn_limit:
        values.append(f"the limit of {setup.tables.turn_limit} turns")
    if _has_support(setup):
        values.append(f'the {setup.tables.blast_radius:g}" radius of a blast')
    if {"objective raid", "random", "own random"} & set(setup.objectives):
        values.append("the size of a token")
    return f"house values: {listed(values)}"
