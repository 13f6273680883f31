"""The bot's choices outside movement and combat: forming up, reorganising, deploying, hiding and scouting."""

from mechforge.core.rounding import divide_up
from mechforge.engine.dice import ODDS
from mechforge.games.acs.bot.estimates import SHAKY_MORALE, Estimate, may_be_troops, strength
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
LEAST_HIDING_CHANCE = 0.2
POINTS_PER_LOOK = 4
"""The scouting points that it spends on one enemy Formation."""


def form_up(decision: FormUp) -> tuple[Grouping, ...]:
    """Group loose Elements into Formations.

    Mass wins fights, so Formations are as large as they may be. Slow troops are kept apart from fast
    ones, and so is the artillery of an army that faces a siege.
    """
    army = decision.army
    world = decision.world
    loose = list(decision.loose)
    if army.whole_commands:
        return tuple(fill_formations(army, loose))

    groups = []
    if scout := _choose_scout(army, world, loose):
        groups.append(Grouping((scout.number,), recon=True))
        loose.remove(scout)

    strong_walls = any(fort.kind == STANDARD and fort.level > 1 for fort in world.forts.values())
    faces_siege = army.side == ATTACKER and strong_walls
    kinds: dict[tuple[str, bool, bool], list[Troop]] = {}
    for troop in sorted(loose, key=lambda troop: -troop.element.mp):
        element = troop.element
        is_fast = element.mp >= MOBILE
        is_siege_gun = faces_siege and element.artillery > 0
        kinds.setdefault((arm_of(element), is_fast, is_siege_gun), []).append(troop)
    for alike in kinds.values():
        # Each kind makes as few Formations as it can, of about equal size.
        size = size_in_elements(army, alike)
        formations = divide_up(size, _largest(army, world, alike))
        groups += fill_formations(army, alike, divide_up(size, formations))
    return tuple(groups)


def _choose_scout(army: Army, world: World, loose: list[Troop]) -> Troop | None:
    """The Element to send out as a Recon Formation, if the army can spare one that is worth sending."""
    troops = [troop for troop in loose if arm_of(troop.element) == GROUND]
    if len(troops) < SPARES_A_SCOUT or any(formation.recon for formation in army.formations):
        return None

    def merit(troop: Troop) -> float:
        # Good scouting counts for much, and being cheap to spare for a little.
        return scout_value(troop.element, army.tables) ** 2 / (troop.element.pv + 30)

    best = max(troops, key=merit)
    worth_sending = scout_value(best.element, army.tables) > 1 or world.invasion.facilities
    return best if worth_sending else None


def _largest(army: Army, world: World, alike: list[Troop]) -> int:
    """The most Elements to put in one Formation.

    Where there are places to hold or take it keeps to two regiments, so as to have more Formations. The
    defender's should also fit inside its largest fortification, if that takes a regiment or more.
    """
    most = min(capacity(army), 2 * army.per_regiment) if posts(world) else capacity(army)
    room = max((fort.room for fort in world.forts.values()), default=0) if army.side == DEFENDER else 0
    fits = room // max(troop.element.cards for troop in alike)
    return min(most, fits) if fits >= army.per_regiment else most


def adjust(decision: Adjust) -> Transfer | None:
    """Merge into a stronger Formation any scouts with nothing left to find, or a steady remnant."""
    army = decision.army
    if len(army.formations) < 2:
        return None
    enemy_troops = [enemy for enemy in decision.view.enemy if may_be_troops(enemy)]
    all_found = bool(enemy_troops) and all(enemy.known == FOUGHT and enemy.at for enemy in enemy_troops)
    hosts = [formation for formation in army.formations if formation.fights_on_ground and formation.at]
    hosts.sort(key=strength, reverse=True)
    for source in army.formations:
        is_remnant = 2 * source.armor <= source.full and not source.morale and not source.inside
        should_merge = all_found if source.recon else is_remnant
        if source.arm != GROUND or not should_merge:
            continue
        for host in hosts:
            keeps_up = source.speed >= min(host.speed, MOBILE)
            if not keeps_up or host.inside or host.hidden or strength(host) <= strength(source):
                continue
            transfer = Transfer(source.number, host.number, tuple(troop.number for troop in source.living))
            if not decision.refusal(transfer) and decision.cost(transfer) <= army.pool:
                return transfer
    return None


def worth_of(world: World, at: str) -> float:
    """What a hex is worth to hold, for its facilities and its fortification."""
    fort = world.fort(at)
    facility_space = sum(facility.space for facility in world.invasion.facilities if facility.at == at)
    worth = facility_space / world.numbers.garrison_cards
    if fort:
        worth += fort.protection.ground / 20  # Each 20% of protection counts as much as one garrison's space.
    return worth


def posts(world: World) -> list[str]:
    """The hexes that have a facility or a fortification, from the most valuable."""
    return sorted({*world.holders, *world.forts}, key=lambda at: (-worth_of(world, at), at))


def gathering_hex(view: View, formation: Formation, hexes: list[str]) -> str:
    """The best of these hexes in which to deploy or land.

    Being with friends matters most. Fast troops also like room from the enemy, and all like to be near
    the most valuable post, or else the middle of the map.
    """
    geography = view.world.geography
    estimate = Estimate(view)
    enemies = estimate.enemy_hexes()
    friends = {friend.at for friend in estimate.troops}
    goal = next(iter(posts(view.world)), geography.hexes[0])

    def merit(at: str) -> float:
        score = 3 if at in friends else 0
        if formation.speed >= MOBILE:
            # More than two hexes of room is of no further use.
            score += min([2, *(geography.apart(at, enemy) for enemy in enemies)])
        return score - 0.4 * geography.apart(at, goal)

    return max(hexes, key=merit)


def deploy(decision: Deploy) -> str:
    """The hex in which a Formation starts.

    The defender puts fast troops in the best fortification that has room, sends slow ones to the least
    valuable post that has no guard, and gathers the rest at the most valuable post.
    """
    formation = decision.formation
    world = decision.world
    held = [at for at in posts(world) if at in decision.options] if decision.side == DEFENDER else []
    if not held:
        return gathering_hex(decision.view, formation, decision.options)
    troops = [friend for friend in decision.army.formations if friend.arm == GROUND]
    for at in held:
        fort = world.fort(at)
        garrison = sum(friend.cards for friend in troops if friend.at == at and friend.inside)
        if fort and formation.speed >= MOBILE and garrison + formation.cards <= fort.room:
            return at
    unguarded = [at for at in held if all(friend.at != at for friend in troops)]
    suits_guard_duty = formation.arm == GROUND and formation.speed < MOBILE and len(troops) > 1
    return unguarded[-1] if suits_guard_duty and unguarded else held[0]


def conceal(decision: Conceal) -> int | None:
    """The Formation that tries to hide, if any: one that guards a facility, or one that needs a rest."""
    world = decision.world
    army = decision.army
    for number in decision.options:
        if not number or army[number].arm != GROUND:
            continue
        formation = army[number]
        # One that is not yet deployed will be sent to a facility, if there is any.
        at_facility = world.holders.get(formation.at) == DEFENDER if formation.at else bool(world.holders)
        guarding = army.side == DEFENDER and at_facility
        resting = formation.morale >= SHAKY_MORALE and len(army.formations) > 1
        if (guarding or resting) and ODDS[total(concealment(world, formation))] > LEAST_HIDING_CHANCE:
            return number
    return None


def scout(decision: Scout) -> Reconnaissance:
    """Spend the turn's scouting points.

    It looks first at the Formations that it knows least about. What is left shields its own scouts, or is
    split between that and hunting the enemy's.
    """
    view = decision.view
    points = decision.points
    numbers = decision.world.numbers
    unknown = [enemy for enemy in view.enemy if enemy.at and enemy.known < WEIGHT]
    unknown.sort(key=lambda enemy: not may_be_troops(enemy))  # Troops come first.
    hidden = [enemy for enemy in view.enemy if not enemy.at]

    # A great enough success reveals hidden enemies. If a 9 would do it, every point goes on one look.
    needed = numbers.scout_tn + numbers.scout_hidden_margin - numbers.scout_per_point * points
    if hidden and needed < 10:
        target = (unknown or hidden)[0]
        return Reconnaissance(looks=((target.number, points),))

    looks = []
    for enemy in unknown:
        spent = min(points, POINTS_PER_LOOK)
        if spent:
            looks.append((enemy.number, spent))
            points -= spent
    shields = 0
    if scouts(decision.army):
        shields = points // 2 if view.enemy_recon else points
    # The hunters screen a Formation that is on the map and still has something to hide.
    screened = max(decision.army.formations, key=lambda each: (bool(each.at), each.known < FOUGHT))
    hunts = (screened.number,) * (points - shields)
    return Reconnaissance(tuple(looks), hunts, shields)
