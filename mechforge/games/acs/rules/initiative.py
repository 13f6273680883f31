"""Initiative and air superiority."""

from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army, Formation, loyalty_of, skill_of
from mechforge.games.acs.rules.battle import Battle, Terms, total, worked
from mechforge.games.acs.rules.force import DEFENDER, FIGHTERS
from mechforge.games.acs.rules.geography import in_space, near_planet


def weigh_air_forces(battle: Battle) -> None:
    first, second = (army.aerospace_pv for army in battle.armies)
    more, less, numbers = max(first, second), min(first, second), battle.numbers
    steps = (4, numbers.air_four_to_one), (3, numbers.air_three_to_one), (2, numbers.air_two_to_one)
    edge = next((edge for odds, edge in steps if more >= odds * less), 0) if more else 0
    battle.world.air = (edge, -edge) if first > second else (-edge, edge)


def stranded(formation: Formation) -> bool:
    """Whether it is fighters beyond the inner zone with no ships to support them."""
    deep = formation.arm == FIGHTERS and in_space(formation.at) and not near_planet(formation.at)
    return deep and not formation.carrier


def modifiers(battle: Battle, army: Army, *, approach: bool) -> Terms:
    numbers, world = battle.numbers, battle.world
    troops = [troop for formation in army.formations for troop in formation.living]
    terms = [("leadership", army.leadership), ("command skill", army.force.command_skill)]
    if troops:
        terms.append(("experience", -battle.tables.experience[skill_of(troops)].modifier))
        terms.append(("loyalty", loyalty_of(troops) * numbers.initiative_loyalty))
    terms.append(("broken Formations", -army.broken * numbers.initiative_broken))
    terms.append(("air superiority", max(0, world.air[army.side])))
    if approach:
        if world.turn <= 1 and army.side == DEFENDER:
            patrol = any(formation.orders == "patrol" for formation in army.formations)
            terms.append(("patrol", patrol * numbers.initiative_patrol))
        elif world.turn <= 1:
            terms.append(("espionage", battle.invasion.espionage))
        terms.append(("pirate point", army.jump_bonus))
        terms.append(("stranded fighters", -numbers.stranded * any(map(stranded, army.formations))))
    elif army.side == DEFENDER and any(
        fort.manned and fort.plan.infiltrated for fort in world.forts.values()
    ):
        holding = 100 * army.ground_pv >= numbers.infiltrated_pv_percent * battle.armies[0].ground_pv
        terms.append(("home ground", holding * numbers.initiative_infiltrated))
    return terms


def roll_initiative(battle: Battle, table: Table, *, approach: bool = False) -> int:
    """The side that wins. A tie goes to the better Leadership Rating, or else is rolled again."""
    weigh_air_forces(battle)
    bonuses = [modifiers(battle, army, approach=approach) for army in battle.armies]
    while True:
        rolls = [[("rolls", table.roll()), *bonus] for bonus in bonuses]
        first, second = ((total(rolls[army.side]), army.leadership) for army in battle.armies)
        winner = None if first == second else int(second > first)
        if table.listener:
            letters = [army.force.letter for army in battle.armies]
            sums = (
                f"{letter} {worked(roll)}: {total(roll)}" for letter, roll in zip(letters, rolls, strict=True)
            )
            verdict = "They roll again" if winner is None else f"{letters[winner]} wins"
            text = f"Initiative: {'; '.join(sums)}. {verdict}."
            table.record("initiative", text, totals=[first[0], second[0]], winner=winner)
        if winner is not None:
            battle.first = winner
            return winner
