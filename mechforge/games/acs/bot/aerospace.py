"""The bot's aerospace forces: the approach, landings, drops, air strikes and fire from orbit."""

from mechforge.engine.dice import ODDS
from mechforge.games.acs.bot.estimates import (
    LEAST_STRENGTH,
    STRENGTH_PER_PV,
    Estimate,
    may_be_troops,
    strength,
)
from mechforge.games.acs.bot.organising import gathering_hex, posts
from mechforge.games.acs.rules.aerospace import Drop, FireFromOrbit, Land, Sortie, drop_terms, falls
from mechforge.games.acs.rules.army import Formation
from mechforge.games.acs.rules.battle import total
from mechforge.games.acs.rules.contacts import Contact, View
from mechforge.games.acs.rules.deployment import SURFACE, Station
from mechforge.games.acs.rules.force import DEFENDER, DROPSHIPS, FIGHTERS, JUMPSHIPS
from mechforge.games.acs.rules.forts import NuclearStrike, nuclear_damage
from mechforge.games.acs.rules.geography import CENTRAL, in_space, near_planet, on_ground
from mechforge.games.acs.rules.movement import BOMBARD, JUMP, STAY, March, Move, may_attack

FAIR_ODDS = 0.8
"""The least odds at which aerospace Formations attack."""
ENOUGH_ODDS = 3
"""Odds better than these make a target no more attractive."""
LIKELY_HELP = 0.8
"""How much of the strength of the friends who could join a fight is counted on."""
ODDS_TO_WAIT_IN_ORBIT = 0.12
"""Fighters start in space only if they have this share of the strength of the enemy's aerospace."""
ODDS_TO_DROP = 1.2
BROKEN_MORALE = 3
"""A Formation that has lost this many steps of morale starts no fight."""


def station(decision: Station) -> str:
    """Where an aerospace Formation starts.

    The fleet keeps together. Those that may start on the surface do, except for fighters that are strong
    enough to meet the enemy above the planet.
    """
    formation = decision.formation
    options = decision.options
    friends = decision.army.formations
    if SURFACE in options:
        fighters = sum(strength(friend) for friend in friends if friend.arm == FIGHTERS)
        _, enemy_aerospace_pv = decision.view.unmet_pv
        if (
            formation.arm != FIGHTERS
            or fighters < ODDS_TO_WAIT_IN_ORBIT * STRENGTH_PER_PV * enemy_aerospace_pv
        ):
            return SURFACE
    if formation.arm == JUMPSHIPS and decision.side == DEFENDER:
        return options[-1]
    return next((friend.at for friend in friends if friend.at in options), options[0])


def _carries_troops(formation: Formation) -> bool:
    """Whether any of a Formation's passengers has yet to be put on the map."""
    return any(not each.at for each in formation.army.aboard(formation))


def _best_fight(view: View, formation: Formation, targets: list[Contact]) -> Contact | None:
    """The most attractive of the targets that an aerospace Formation can attack at fair odds, if any."""
    estimate = Estimate(view)
    beside = [friend for friend in view.army.formations if friend.at == formation.at]
    yet_to_move = sum(
        strength(friend) for friend in beside if not friend.moved and friend.arm == formation.arm
    )
    own = strength(formation) + LIKELY_HELP * yet_to_move

    def may_carry_invaders(target: Contact) -> bool:
        return target.arm in ("", DROPSHIPS) and in_space(target.at) and view.army.side == DEFENDER

    def odds(target: Contact) -> float:
        true_odds = (own + estimate.already_on(target)) / estimate.enemy(target)
        # Ships that may be full of troops are worth a risk, once they are about to land.
        about_to_land = may_carry_invaders(target) and target.at == CENTRAL
        return 2 * true_odds if about_to_land else true_odds

    def worth(target: Contact) -> float:
        value = min(odds(target), ENOUGH_ODDS)
        if may_carry_invaders(target):
            value *= 4 if target.arm == DROPSHIPS else 2
        if may_be_troops(target) and estimate.already_on(target):
            value *= 2  # The strike supports the side's own troops.
        elif target.figures and target.figures.mp > formation.mp + 1 and in_space(target.at):
            value *= 0.3  # A much faster enemy will slip away.
        return value

    return max((target for target in targets if odds(target) >= FAIR_ODDS), key=worth, default=None)


def move_in_space(decision: March) -> Move:
    """An aerospace Formation's move: transports make for the planet, and the others look for a fight."""
    formation = decision.formation
    view = decision.view
    world = decision.world
    defending = decision.side == DEFENDER
    paths = decision.reach(view.enemy_places)
    reach = {at: path for at, path in paths.items() if not falls(world, formation, at)}
    if formation.arm == JUMPSHIPS or not reach:
        return STAY
    invaded = defending and any(on_ground(enemy.at) for enemy in view.enemy)
    if formation.arm == FIGHTERS and not formation.carrier and invaded:
        return Move(reach.get(CENTRAL, ()))

    ferrying = formation.arm == DROPSHIPS and (_carries_troops(formation) or not defending)
    if not ferrying and may_attack(formation) and formation.morale < BROKEN_MORALE:
        targets = [enemy for enemy in view.enemy if enemy.at in reach]
        if not defending and formation.arm == FIGHTERS and formation.carrier:
            # An invader's fighters stay with the ships that carry them.
            targets = [enemy for enemy in targets if enemy.at == formation.at]
        if target := _best_fight(view, formation, targets):
            return Move(reach[target.at], target.number)
    if formation.arm == FIGHTERS:
        return STAY

    # A sector's name starts with the letter of its zone: Inner, Middle, Outer or Peripheral.
    goals = (CENTRAL,) if ferrying else world.geography.sectors["I"]
    if formation.at in goals:
        return STAY
    if formation.at.startswith("P") and defending and not ferrying and decision.jumps():
        return Move((world.geography.sectors["O"][0],), action=JUMP)
    to_planet = world.geography.routes(CENTRAL)
    nearest = min(reach, key=lambda at: (to_planet[at][0], at in view.enemy_places))
    return Move(reach[nearest])


def land(decision: Land) -> str | None:
    """The hex in which a Formation lands, or None to stay in space.

    Fighters with no carrier land once the enemy has. Ships land to unload, or to fetch a beaten army.
    """
    formation = decision.formation
    view = decision.view
    hexes = [at for at in decision.options if at]
    if formation.arm == FIGHTERS:
        if formation.carrier or not any(on_ground(enemy.at) for enemy in view.enemy):
            return None
        return next((at for at in posts(decision.world) if at in hexes), hexes[0])
    passengers = [passenger for passenger in decision.army.aboard(formation) if not passenger.at]
    if passengers:
        return gathering_hex(view, max(passengers, key=strength), hexes)
    stranded = [each.at for each in decision.army.formations if each.fights_on_ground and each.at in hexes]
    return stranded[0] if stranded and Estimate(view).beaten else None


def drop(decision: Drop) -> Move:
    """A combat drop on the weakest enemy. Unless its orders are to drop, it waits for good odds."""
    formation = decision.formation
    view = decision.view
    world = decision.world
    estimate = Estimate(view)

    def odds(move: Move) -> float:
        target = view.contact(move.target)
        assert target
        landing_chance = ODDS[total(drop_terms(world, formation, len(view.enemies_at(target.at))))]
        value = landing_chance * strength(formation) / estimate.against(target)
        fort = world.fort(target.at)
        # Surface-to-orbit weapons make the drop far more dangerous.
        return value / 2 if fort and fort.plan.surface_to_orbit else value

    best = max((move for move in decision.options if move != STAY), key=odds)
    return best if formation.orders == "drop" or odds(best) > ODDS_TO_DROP else STAY


def sortie(decision: Sortie) -> Move:
    """An air strike at fair odds, or else a move to another base if enemy troops have reached this one."""
    formation = decision.formation
    view = decision.view
    if formation.morale < BROKEN_MORALE and strength(formation) > LEAST_STRENGTH:
        strikes = {move.target: move for move in decision.options if move.target}
        targets = [enemy for enemy in view.enemy if enemy.number in strikes]
        if target := _best_fight(view, formation, targets):
            return strikes[target.number]
    overrun = any(enemy.at == formation.at and may_be_troops(enemy) for enemy in view.enemy)
    bases = [move for move in decision.options if move.path and not near_planet(move.path[0])]
    return bases[0] if overrun and bases else STAY


def fire_from_orbit(decision: FireFromOrbit) -> Move:
    """Fire at the strongest enemy that the ships can hurt, or at walls that may shelter one."""
    estimate = Estimate(decision.view)
    return max(decision.options, key=lambda move: _orbital_fire_worth(decision, estimate, move))


def _orbital_fire_worth(decision: FireFromOrbit, estimate: Estimate, move: Move) -> float:
    """What one choice of orbital fire is worth. Holding fire is worth 0."""
    view = decision.view
    world = decision.world
    target = view.contact(move.target)
    if target:
        at = target.at
    elif move.path:
        at = move.path[0]
    else:
        return 0
    fort = world.fort(at)
    if fort:
        return_fire = fort.plan.surface_to_orbit * world.numbers.surface_to_orbit
        if 3 * return_fire > decision.formation.armor:
            return -1  # Each answering volley would take over a third of the ships' Armor.

    if move.action == BOMBARD and fort:
        garrison = sum(estimate.theirs[enemy.number] for enemy in view.enemies_at(at) if enemy.inside)
        # Half of the hidden enemies are taken to be inside too.
        garrison += 0.5 * sum(estimate.theirs[enemy.number] for enemy in view.enemies_at(""))
        # Walls are worth more to break the better they protect, and the thinner they are.
        return garrison * fort.protection.ground / 60 * world.numbers.standard_fort_armor / fort.level_armor
    if not target:
        return 0
    percent_stopped = fort.protection.orbital if fort and target.inside else 0
    worth = estimate.theirs[target.number] * (1 - percent_stopped / 100)
    return worth if may_be_troops(target) else 0.3 * worth


def nuclear_strike(decision: NuclearStrike) -> tuple[str, str] | None:
    """The weapon and hex that do the most harm to the best walls. Of equals, it takes the smallest weapon."""
    world = decision.world

    def worth(strike: tuple[str, str]) -> tuple[float, int]:
        weapon, at = strike
        fort = world.forts[at]
        damage = nuclear_damage(world, weapon, fort)
        levels_destroyed = min(fort.level, damage / fort.level_armor)
        return levels_destroyed * fort.protection.ground, -damage

    best = max((strike for strike in decision.options if strike), key=worth)
    harm, _ = worth(best)
    return best if harm > 0 else None
