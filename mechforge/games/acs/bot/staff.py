"""The bot's staff work: forming up, reorganising, deploying, hiding and scouting."""

from mechforge.core.rounding import divide_up
from mechforge.engine.dice import ODDS
from mechforge.games.acs.bot.appraisal import Appraisal, may_be_troops, strength
from mechforge.games.acs.rules.army import Army, Formation, Troop
from mechforge.games.acs.rules.battle import total
from mechforge.games.acs.rules.contacts import FOUGHT, WEIGHT, View
from mechforge.games.acs.rules.deployment import Deploy
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, GROUND, arm_of
from mechforge.games.acs.rules.forming import (
    Adjust,
    FormUp,
    Grouping,
    Transfer,
    capacity,
    fill_formations,
    size_in_elements,
)
from mechforge.games.acs.rules.hiding import Conceal, concealment
from mechforge.games.acs.rules.scouting import Reconnaissance, Scout, scout_value, scouts
from mechforge.games.acs.rules.world import STANDARD, World

MOBILE = 3
"""The MP of troops that are fit to lead an attack."""
SPARES_A_SCOUT = 9
"""An army with this many ground Elements sends its best scout out."""


def form_up(decision: FormUp) -> tuple[Grouping, ...]:
    """Mass wins fights, so Formations are as large as may be, with the slow troops kept apart."""
    army, world, loose = decision.army, decision.world, list(decision.loose)
    if army.whole_commands:
        return tuple(fill_formations(army, loose))
    groups = []
    troops = [troop for troop in loose if arm_of(troop.element) == GROUND]
    if len(troops) >= SPARES_A_SCOUT and not any(each.recon for each in army.formations):
        scout = max(
            troops, key=lambda troop: scout_value(troop.element, army.tables) ** 2 / (troop.element.pv + 30)
        )
        if scout_value(scout.element, army.tables) > 1 or world.invasion.facilities:
            groups.append(Grouping((scout.number,), recon=True))
            loose.remove(scout)
    siege = army.side == ATTACKER and any(
        fort.kind == STANDARD and fort.level > 1 for fort in world.forts.values()
    )
    classes: dict[tuple[str, bool, bool], list[Troop]] = {}
    for troop in sorted(loose, key=lambda troop: -troop.element.mp):
        each = troop.element
        classes.setdefault((arm_of(each), each.mp >= MOBILE, siege and each.artillery > 0), []).append(troop)
    for alike in classes.values():
        size = size_in_elements(army, alike)
        groups += fill_formations(army, alike, divide_up(size, divide_up(size, _largest(army, world, alike))))
    return tuple(groups)


def _largest(army: Army, world: World, alike: list[Troop]) -> int:
    """Ground to be held or taken calls for more Formations, and the defender's should fit in its walls."""
    most = min(capacity(army), 2 * army.per_regiment) if posts(world) else capacity(army)
    room = max((fort.room for fort in world.forts.values()), default=0) if army.side == DEFENDER else 0
    fits = room // max(troop.element.cards for troop in alike)
    return min(most, fits) if fits >= army.per_regiment else most


def adjust(decision: Adjust) -> Transfer | None:
    """Scouts with nothing left to find rejoin the line, and so do remnants that are steady."""
    army = decision.army
    if len(army.formations) < 2:
        return None
    enemy = decision.view.enemy
    all_met = any(map(may_be_troops, enemy)) and all(
        e.known == FOUGHT and e.at for e in enemy if may_be_troops(e)
    )
    hosts = sorted((e for e in army.formations if e.fights_on_ground and e.at), key=strength, reverse=True)
    for source in army.formations:
        remnant = 2 * source.armor <= source.full and not source.morale and not source.inside
        if source.arm != GROUND or not (all_met if source.recon else remnant):
            continue
        for host in hosts:
            transfer = Transfer(source.number, host.number, tuple([troop.number for troop in source.living]))
            fits = (
                source.speed >= min(host.speed, MOBILE)
                and not (host.inside or host.hidden)
                and strength(host) > strength(source)
            )
            if fits and not decision.refusal(transfer) and decision.cost(transfer) <= army.pool:
                return transfer
    return None


def worth_of(world: World, at: str) -> float:
    """What a hex is worth to hold."""
    fort = world.fort(at)
    facilities = sum(each.space for each in world.invasion.facilities if each.at == at)
    return facilities / world.numbers.garrison_cards + (fort.protection.ground / 20 if fort else 0)


def posts(world: World) -> list[str]:
    return sorted({*world.holders, *world.forts}, key=lambda at: (-worth_of(world, at), at))


def muster_point(view: View, formation: Formation, hexes: list[str]) -> str:
    """Beside friends, and out of the way of slow enemies, or else near what is to be fought for."""
    geography, sense = view.world.geography, Appraisal(view)
    enemies, goals = sense.enemy_hexes(), posts(view.world)[:1] or [geography.hexes[0]]
    friends = {each.at for each in sense.troops}

    def merit(at: str) -> float:
        room = min([geography.apart(at, enemy) for enemy in enemies], default=2)
        return (
            3 * (at in friends)
            + min(room, 2) * (formation.speed >= MOBILE)
            - 0.4 * geography.apart(at, goals[0])
        )

    return max(hexes, key=merit)


def deploy(decision: Deploy) -> str:
    formation, world = decision.formation, decision.world
    held = [at for at in posts(world) if at in decision.options] if decision.side == DEFENDER else []
    if not held:
        return muster_point(decision.view, formation, decision.options)
    own = [each for each in decision.army.formations if each.arm == GROUND]
    for at in held:
        fort, garrison = world.fort(at), sum(each.cards for each in own if each.at == at and each.inside)
        if fort and formation.speed >= MOBILE and garrison + formation.cards <= fort.room:
            return at
    unguarded = [at for at in held if all(each.at != at for each in own)]
    picket = formation.arm == GROUND and formation.speed < MOBILE and len(own) > 1
    return unguarded[-1] if picket and unguarded else held[0]


def conceal(decision: Conceal) -> int | None:
    """Hiding pays where the enemy has to come, and for troops that need a rest."""
    world, army = decision.world, decision.army
    for number in filter(None, decision.options):
        formation = army[number]
        guarding = army.side == DEFENDER and (
            world.holders.get(formation.at) == DEFENDER if formation.at else bool(world.holders)
        )
        resting = formation.morale > 1 and len(army.formations) > 1
        if (
            (guarding or resting)
            and formation.arm == GROUND
            and ODDS[total(concealment(world, formation))] > 0.2
        ):
            return number
    return None


def scout(decision: Scout) -> Reconnaissance:
    """Size up the counters that are least known, and then hunt the enemy's scouts or shield its own."""
    view, points, numbers = decision.view, decision.points, decision.world.numbers
    unknown = sorted((e for e in view.enemy if e.at and e.known < WEIGHT), key=lambda e: not may_be_troops(e))
    hidden = [each.number for each in view.enemy if not each.at]
    looks: dict[int, int] = {}
    if hidden and numbers.scout_per_point * points > numbers.scout_tn + numbers.scout_hidden_margin - 10:
        return Reconnaissance((((unknown[0].number if unknown else hidden[0]), points),))
    for each in unknown:
        if spent := min(points, 4):
            looks[each.number], points = spent, points - spent
    shields = points // 2 if view.enemy_recon else points
    shields *= bool(scouts(decision.army))
    screened = max(decision.army.formations, key=lambda each: (bool(each.at), each.known < FOUGHT))
    return Reconnaissance(tuple(looks.items()), (screened.number,) * (points - shields), shields)
