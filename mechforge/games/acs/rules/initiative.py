"""Initiative and air superiority. See "Initiative Phase"."""

from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army, Formation, loyalty_of, skill_of
from mechforge.games.acs.rules.battle import Battle, Terms, spelled_out, total
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, FIGHTERS
from mechforge.games.acs.rules.geography import in_space, near_planet
from mechforge.games.acs.rules.numbers import Numbers


def weigh_air_forces(battle: Battle) -> None:
    """Set air superiority from the ratio of aerospace PV. What one side gains, the other loses."""
    attacker, defender = (army.aerospace_pv for army in battle.armies)
    superiority = _air_superiority(battle.numbers, max(attacker, defender), min(attacker, defender))
    if attacker > defender:
        battle.world.air = (superiority, -superiority)
    else:
        battle.world.air = (-superiority, superiority)


def _air_superiority(numbers: Numbers, stronger_pv: int, weaker_pv: int) -> int:
    """The stronger side's air superiority, from odds of two, three or four to one."""
    if not stronger_pv:
        return 0
    if stronger_pv >= 4 * weaker_pv:
        return numbers.air_four_to_one
    if stronger_pv >= 3 * weaker_pv:
        return numbers.air_three_to_one
    if stronger_pv >= 2 * weaker_pv:
        return numbers.air_two_to_one
    return 0


def stranded(formation: Formation) -> bool:
    """Whether a Formation is fighters beyond the inner zone, with no ships to support them."""
    deep = formation.arm == FIGHTERS and in_space(formation.at) and not near_planet(formation.at)
    return deep and not formation.carrier


def modifiers(battle: Battle, army: Army, *, approach: bool) -> Terms:
    """What an army adds to its initiative, in space or on the ground. See "Initiative Modifiers"."""
    numbers = battle.numbers
    troops = [troop for formation in army.formations for troop in formation.living]
    terms = [("leadership", army.leadership), ("command skill", army.force.command_skill)]
    if troops:
        terms.append(("experience", -battle.tables.experience[skill_of(troops)].modifier))
        terms.append(("loyalty", loyalty_of(troops) * numbers.initiative_loyalty))
    terms.append(("broken Formations", -army.broken * numbers.initiative_broken))
    terms.append(("air superiority", max(0, battle.world.air[army.side])))
    if approach:
        terms += _approach_modifiers(battle, army)
    elif _has_home_ground(battle, army):
        terms.append(("home ground", numbers.initiative_infiltrated))
    return terms


def _approach_modifiers(battle: Battle, army: Army) -> Terms:
    """The initiative modifiers that apply only in space. Spies and patrols count on turn 1 alone."""
    terms = []
    if battle.world.turn <= 1:
        if army.side == ATTACKER:
            terms.append(("espionage", battle.invasion.espionage))
        elif any(formation.orders == "patrol" for formation in army.formations):
            terms.append(("patrol", battle.numbers.initiative_patrol))
    terms.append(("pirate point", army.jump_bonus))
    if any(map(stranded, army.formations)):
        terms.append(("stranded fighters", -battle.numbers.stranded))
    return terms


def _has_home_ground(battle: Battle, army: Army) -> bool:
    """Whether an army defends an infiltrated fortification, with enough troops to gain by knowing it."""
    if army.side != DEFENDER:
        return False
    if not any(fort.manned and fort.plan.infiltrated for fort in battle.world.forts.values()):
        return False
    return 100 * army.ground_pv >= battle.numbers.infiltrated_pv_percent * battle.armies[ATTACKER].ground_pv


def roll_initiative(battle: Battle, table: Table, *, approach: bool = False) -> int:
    """Roll initiative, and return the side that wins.

    A tie goes to the better Leadership Rating. If those are equal too, it is rolled again.
    """
    weigh_air_forces(battle)
    bonuses = [modifiers(battle, army, approach=approach) for army in battle.armies]
    while True:
        rolls = [[("rolls", table.roll()), *bonus] for bonus in bonuses]
        attacker, defender = ((total(rolls[army.side]), army.leadership) for army in battle.armies)
        if attacker == defender:
            _log_initiative(battle, table, rolls, winner=None)
            continue
        battle.first = ATTACKER if attacker > defender else DEFENDER
        _log_initiative(battle, table, rolls, winner=battle.first)
        return battle.first


def _log_initiative(battle: Battle, table: Table, rolls: list[Terms], winner: int | None) -> None:
    if not table.listener:
        return
    letters = [army.force.letter for army in battle.armies]
    sums = [
        f"{letter} {spelled_out(roll)}: {total(roll)}" for letter, roll in zip(letters, rolls, strict=True)
    ]
    verdict = "They roll again" if winner is None else f"{letters[winner]} wins"
    text = f"Initiative: {'; '.join(sums)}. {verdict}."
    table.record("initiative", text, totals=[total(roll) for roll in rolls], winner=winner)
