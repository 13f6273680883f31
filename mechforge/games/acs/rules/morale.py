"""Morale, retreat, fatigue and rest. These are house rules."""

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import RETREATED, Formation
from mechforge.games.acs.rules.battle import Battle, Listed, Terms, roll_against
from mechforge.games.acs.rules.damage import remove_from_play
from mechforge.games.acs.rules.force import GROUND
from mechforge.games.acs.rules.geography import on_ground, place_name
from mechforge.games.acs.rules.movement import arrive, may_enter
from mechforge.games.acs.rules.tables import MORALE
from mechforge.games.acs.rules.world import World


class FallBack(Listed[str]):
    """The choice of the place to which a broken Formation retreats."""

    log_name = "FallBack"
    choice_type = str


def crippled(world: World, formation: Formation) -> bool:
    """Whether a Formation has so little Armor left that any loss calls for a morale check."""
    return 100 * formation.armor <= world.numbers.crippled_percent * formation.full


def morale_terms(world: World, formation: Formation) -> Terms:
    """The parts of a morale check's target number."""
    numbers = world.numbers
    return [
        ("Morale", formation.skill + numbers.morale_base),
        ("losses", numbers.morale_crippled_tn if crippled(world, formation) else 0),
    ]


def check_morale(battle: Battle, table: Table) -> Play[None]:
    """Roll for every Formation that has been hurt badly enough. Then those that broke fall back."""
    broken = []
    for formation in battle.formations:
        if not _must_check(battle.world, formation):
            continue
        terms = morale_terms(battle.world, formation)
        margin = roll_against(table, "morale", formation, "checks morale", terms)
        if margin >= 0:
            continue
        if formation.morale == RETREATED:
            remove_from_play(table, formation, "surrendered")
            continue
        failed_by = -margin
        steps = 1 + failed_by // battle.numbers.morale_step_margin
        formation.morale = min(RETREATED, formation.morale + steps)
        state = "retreats" if formation.morale == RETREATED else f"is {MORALE[formation.morale]}"
        table.record("shaken", f"{formation} {state}.", morale=formation.morale)
        if formation.morale == RETREATED:
            formation.army.breaking += 1
            broken.append(formation)
    for formation in broken:
        yield from _fall_back(battle, table, formation)


def _must_check(world: World, formation: Formation) -> bool:
    """Whether this round's losses call for a morale check. Troops aboard ship never make one."""
    aboard = formation.carrier is not None and not formation.at
    if formation.out or not formation.lost or aboard:
        return False
    heavy_loss = 100 * formation.lost >= world.numbers.morale_loss_percent * formation.full
    return heavy_loss or crippled(world, formation)


def _fall_back(battle: Battle, table: Table, formation: Formation) -> Play[None]:
    """Move a broken Formation one step, to a place with no enemy. Troops with no way out surrender.

    A garrison stays behind its walls, aircraft stay at their base, and a lift-off goes on.
    """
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
        place = yield from ask(FallBack(battle.view(formation.side), ways, formation))
        arrive(battle, formation, place)
        table.record("retreat", f"{formation} falls back to {place_name(formation.at)}.", to=formation.at)
    elif formation.arm == GROUND:
        remove_from_play(table, formation, "surrendered")


def tire_or_rest(battle: Battle, table: Table) -> None:
    """End a turn: Formations that fought gain fatigue, and the others recover fatigue and morale."""
    numbers = battle.numbers
    for each in battle.formations:
        if each.fought:
            each.fatigue += numbers.combat_fatigue
        elif each.fatigue or each.morale:
            each.fatigue = max(0, each.fatigue - numbers.rest_fatigue)
            each.morale = max(0, each.morale - numbers.rest_morale)
            text = f"{each} rests: it is {MORALE[each.morale]}, with {each.fatigue} Fatigue."
            table.record("rest", text, morale=each.morale, fatigue=each.fatigue)
