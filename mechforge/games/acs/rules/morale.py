"""Morale, retreat, fatigue and rest. Our copy of the beta has no text for these."""

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import RETREATED, Formation
from mechforge.games.acs.rules.battle import Battle, Listed, Terms, roll_against
from mechforge.games.acs.rules.damage import put_out
from mechforge.games.acs.rules.force import GROUND
from mechforge.games.acs.rules.geography import named, on_ground
from mechforge.games.acs.rules.movement import arrive, may_enter
from mechforge.games.acs.rules.tables import MORALE
from mechforge.games.acs.rules.world import World


class FallBack(Listed[str]):
    """Where a Formation that has broken goes."""

    log_name = "FallBack"
    choice_type = str


def crippled(world: World, formation: Formation) -> bool:
    return 100 * formation.armor <= world.numbers.crippled_percent * formation.full


def morale_terms(world: World, formation: Formation) -> Terms:
    numbers = world.numbers
    return [
        ("Morale", formation.skill + numbers.morale_base),
        ("losses", numbers.morale_crippled_tn * crippled(world, formation)),
    ]


def check_morale(battle: Battle, table: Table) -> Play[None]:
    """Every Formation that has been hurt badly enough rolls, and then those that broke fall back."""
    numbers, broken = battle.numbers, []
    for each in battle.formations:
        if each.out or not each.lost or (each.carrier is not None and not each.at):
            continue
        if 100 * each.lost < numbers.morale_loss_percent * each.full and not crippled(battle.world, each):
            continue
        margin = roll_against(table, "morale", each, "checks morale", morale_terms(battle.world, each))
        if margin >= 0:
            continue
        if each.morale == RETREATED:
            put_out(table, each, "surrendered")
            continue
        each.morale = min(RETREATED, each.morale + 1 + -margin // numbers.morale_step_margin)
        state = "retreats" if each.morale == RETREATED else f"is {MORALE[each.morale]}"
        table.record("shaken", f"{each} {state}.", morale=each.morale)
        if each.morale == RETREATED:
            each.army.breaking += 1
            broken.append(each)
    for each in broken:
        yield from _fall_back(battle, table, each)


def _fall_back(battle: Battle, table: Table, formation: Formation) -> Play[None]:
    """A garrison keeps to its walls, and aircraft to their base. Troops with no way out surrender."""
    at = formation.at
    if formation.out or not at or formation.inside or not formation.speed or formation.covered:
        return
    if formation.guard or (on_ground(at) and formation.arm != GROUND):
        return
    ways = [
        place
        for place in battle.world.geography.steps[at]
        if may_enter(formation, place) and not battle.enemies_at(formation, place)
    ]
    if ways:
        arrive(battle, formation, (yield from ask(FallBack(battle.view(formation.side), ways, formation))))
        table.record("retreat", f"{formation} falls back to {named(formation.at)}.", to=formation.at)
    elif formation.arm == GROUND:
        put_out(table, formation, "surrendered")


def tire_or_rest(battle: Battle, table: Table) -> None:
    numbers = battle.numbers
    for each in battle.formations:
        if each.fought:
            each.fatigue += numbers.combat_fatigue
        elif each.fatigue or each.morale:
            each.fatigue = max(0, each.fatigue - numbers.rest_fatigue)
            each.morale = max(0, each.morale - numbers.rest_morale)
            text = f"{each} rests: it is {MORALE[each.morale]}, with {each.fatigue} Fatigue."
            table.record("rest", text, morale=each.morale, fatigue=each.fatigue)
