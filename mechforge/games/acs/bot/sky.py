"""The bot's aerospace: the approach, landings, drops, air strikes and fire from orbit."""

from mechforge.engine.dice import ODDS
from mechforge.games.acs.bot.appraisal import STRENGTH_PER_PV, TINY, Appraisal, may_be_troops, strength
from mechforge.games.acs.bot.staff import muster_point, posts
from mechforge.games.acs.rules.aerospace import Drop, FireFromOrbit, Land, Sortie, drop_terms, falls
from mechforge.games.acs.rules.army import Formation
from mechforge.games.acs.rules.battle import total
from mechforge.games.acs.rules.contacts import Contact, View
from mechforge.games.acs.rules.deployment import SURFACE, Station
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, DROPSHIPS, FIGHTERS, JUMPSHIPS
from mechforge.games.acs.rules.forts import NuclearStrike, nuclear_damage
from mechforge.games.acs.rules.geography import CENTRAL, in_space, near_planet, on_ground
from mechforge.games.acs.rules.movement import BOMBARD, JUMP, STAY, March, Move, may_attack

FAIR_ODDS = 0.8


def station(decision: Station) -> str:
    """The fleet arrives together. Fighters wait above the planet, unless they would be swept away."""
    formation, options = decision.formation, decision.options
    if SURFACE in options:
        own = sum(strength(each) for each in decision.army.formations if each.arm == FIGHTERS)
        if formation.arm != FIGHTERS or own < 0.12 * STRENGTH_PER_PV * decision.view.unmet_pv[1]:
            return SURFACE
    together = [each.at for each in decision.army.formations if each.at in options]
    if formation.arm == JUMPSHIPS and decision.side == DEFENDER:
        return options[-1]
    return together[0] if together else options[0]


def _carries_troops(formation: Formation) -> bool:
    return any(not each.at for each in formation.army.aboard(formation))


def _best_fight(view: View, formation: Formation, targets: list[Contact]) -> Contact | None:
    sense, own = Appraisal(view), strength(formation)
    wing = sum(
        strength(e)
        for e in view.army.formations
        if e.at == formation.at and not e.moved and e.arm == formation.arm
    )

    def loaded(target: Contact) -> bool:
        return target.arm in ("", DROPSHIPS) and in_space(target.at) and view.army.side == DEFENDER

    def odds(target: Contact) -> float:
        """Ships that may be full of troops are worth a risk, once they are about to land."""
        risk = 2 if loaded(target) and target.at == CENTRAL else 1
        return (own + 0.8 * wing + sense.already_on(target)) / sense.enemy(target) * risk

    def worth(target: Contact) -> float:
        """Transports first, and then enemies whom the troops are fighting. A faster one will slip away."""
        prize = 1 + loaded(target) * (1 + 2 * bool(target.arm))
        supporting = may_be_troops(target) and sense.already_on(target)
        elusive = target.figures and target.figures.mp > formation.mp + 1 and in_space(target.at)
        return min(odds(target), 3) * prize * (2 if supporting else 0.3 if elusive else 1)

    return max((target for target in targets if odds(target) >= FAIR_ODDS), key=worth, default=None)


def voyage(decision: March) -> Move:
    formation, view, world = decision.formation, decision.view, decision.world
    reach = {
        at: path for at, path in decision.reach(view.enemy_places).items() if not falls(world, formation, at)
    }
    invaded = any(on_ground(each.at) for each in view.enemy) and decision.side == DEFENDER
    if formation.arm == JUMPSHIPS or not reach:
        return STAY
    if formation.arm == FIGHTERS and not formation.carrier and invaded:
        return Move(reach.get(CENTRAL, ()))
    ferrying = formation.arm == DROPSHIPS and (_carries_troops(formation) or decision.side == ATTACKER)
    if not ferrying and may_attack(formation) and formation.morale < 3:
        targets = [each for each in view.enemy if each.at in reach]
        if decision.side == ATTACKER and formation.arm == FIGHTERS and formation.carrier:
            targets = [each for each in targets if each.at == formation.at]
        if target := _best_fight(view, formation, targets):
            return Move(reach[target.at], target.number)
    if formation.arm == FIGHTERS:
        return STAY
    goals = (CENTRAL,) if ferrying else world.geography.sectors["I"]
    if formation.at in goals:
        return STAY
    to_planet = world.geography.routes(CENTRAL)
    if formation.at[0] == "P" and not ferrying and decision.side == DEFENDER and decision.jumps():
        return Move((world.geography.sectors["O"][0],), action=JUMP)
    best = min(reach, key=lambda at: (to_planet[at][0], at in view.enemy_places))
    return Move(reach[best])


def land(decision: Land) -> str | None:
    formation, hexes = decision.formation, [at for at in decision.options if at]
    view, own = decision.view, decision.army.formations
    if formation.arm == FIGHTERS:
        if formation.carrier or not any(on_ground(each.at) for each in view.enemy):
            return None
        return next((at for at in posts(decision.world) if at in hexes), hexes[0])
    passengers = [each for each in decision.army.aboard(formation) if not each.at]
    if passengers:
        return muster_point(view, max(passengers, key=strength), hexes)
    stranded = [each.at for each in own if each.fights_on_ground and each.at in hexes]
    return stranded[0] if stranded and Appraisal(view).beaten else None


def drop(decision: Drop) -> Move:
    """On the weakest enemy: under orders whatever the odds, and otherwise only if they are good."""
    formation, view, world = decision.formation, decision.view, decision.world
    sense = Appraisal(view)

    def promise(move: Move) -> float:
        target = view.contact(move.target)
        assert target
        landing = ODDS[total(drop_terms(world, formation, len(view.enemies_at(target.at))))]
        fort = world.fort(target.at)
        return (
            landing
            * strength(formation)
            / sense.against(target)
            / (2 if fort and fort.plan.surface_to_orbit else 1)
        )

    best = max((move for move in decision.options if move != STAY), key=promise)
    return best if formation.orders == "drop" or promise(best) > 1.2 else STAY


def sortie(decision: Sortie) -> Move:
    formation, view = decision.formation, decision.view
    strikes = {move.target: move for move in decision.options if move.target}
    targets = (
        [each for each in view.enemy if each.number in strikes]
        if formation.morale < 3 and strength(formation) > TINY
        else []
    )
    if target := _best_fight(view, formation, targets):
        return strikes[target.number]
    overrun = any(each.at == formation.at and may_be_troops(each) for each in view.enemy)
    bases = [move for move in decision.options if move.path and not near_planet(move.path[0])]
    return bases[0] if overrun and bases else STAY


def fire_from_orbit(decision: FireFromOrbit) -> Move:
    """At the strongest enemy that it can hurt, or at walls that may shelter one. Batteries put it off."""
    view, world, ships = decision.view, decision.world, decision.formation
    sense = Appraisal(view)

    def worth(move: Move) -> float:
        target = view.contact(move.target)
        at = target.at if target else move.path[0] if move.path else ""
        fort = world.fort(at)
        if fort and 3 * fort.plan.surface_to_orbit * world.numbers.surface_to_orbit > ships.armor:
            return -1
        if move.action == BOMBARD and fort:
            garrison = sum(sense.theirs[each.number] for each in view.enemies_at(at) if each.inside)
            garrison += 0.5 * sum(sense.theirs[each.number] for each in view.enemies_at(""))
            return (
                garrison * fort.protection.ground / 60 * world.numbers.standard_fort_armor / fort.level_armor
            )
        if not target:
            return 0
        cut = fort.protection.orbital if fort and target.inside else 0
        return sense.theirs[target.number] * (1 - cut / 100) * (1 if may_be_troops(target) else 0.3)

    return max(decision.options, key=worth)


def nuclear_strike(decision: NuclearStrike) -> tuple[str, str] | None:
    """The smallest weapon that does the most to the strongest walls."""
    world = decision.world

    def worth(strike: tuple[str, str]) -> tuple[float, int]:
        fort = world.forts[strike[1]]
        damage = nuclear_damage(world, strike[0], fort)
        return min(fort.level, damage / fort.level_armor) * fort.protection.ground, -damage

    best = max(filter(None, decision.options), key=worth)
    return best if worth(best)[0] > 0 else None
