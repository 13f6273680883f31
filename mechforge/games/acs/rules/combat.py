"""A round of combat: ranges and tactics, one roll for each Formation, and damage dealt all at once."""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules import picture
from mechforge.games.acs.rules.aerospace import credit_capital
from mechforge.games.acs.rules.army import LONG, MEDIUM, RANGES, SHORT, Army, Formation, Troop, mean
from mechforge.games.acs.rules.battle import Battle, Order, Terms, roll_against
from mechforge.games.acs.rules.contacts import View
from mechforge.games.acs.rules.damage import credit, take_damage
from mechforge.games.acs.rules.force import ATTACKER, DROPSHIPS, FIGHTERS, GROUND
from mechforge.games.acs.rules.forts import bombard, shelter, surface_to_orbit
from mechforge.games.acs.rules.geography import on_ground
from mechforge.games.acs.rules.initiative import stranded
from mechforge.games.acs.rules.tables import Protection
from mechforge.games.acs.rules.world import Fort, World

HEAD_ON, FLANK, REAR = range(3)
_MANEUVERS = ("", ", on the flank", ", from the rear")


class Tactics(NamedTuple):
    """`stance` is the TN spent on offense, or below 0 on defense.

    `split` pairs other foes with the percentage of the fire that each gets. The first foe gets the rest.
    """

    range: int = LONG
    stance: int = 0
    maneuver: int = HEAD_ON
    split: tuple[tuple[int, int], ...] = ()


class Showing(NamedTuple):
    """How a Formation's roll came out: the range of its damage, and percentages added to each way."""

    range: int
    inflicted: int
    received: int


class Blow(NamedTuple):
    """`weights` are what each of `troops` gave to it."""

    source: Formation | Fort
    target: Formation
    points: int
    troops: list[Troop]
    weights: list[int]


def _elements_at(army: Army, at: str) -> int:
    """Its ground troops in the open there."""
    return sum([len(e.living) for e in army.formations if e.at == at and e.arm == GROUND and not e.hidden])


def crowding(world: World, formation: Formation) -> int:
    if formation.arm != GROUND:
        return 0
    regiments = divide_up(_elements_at(formation.army, formation.at), formation.army.per_regiment)
    return world.numbers.crowd_tn * ((regiments - 1) // world.numbers.crowd_regiments)


def outguns(formation: Formation, enemy_is_capital: bool) -> bool:
    """Whether it has capital weapons in space against a foe that has none."""
    return not on_ground(formation.at) and formation.capital and not enemy_is_capital


class Engage(Order[Tactics]):
    """Choose range and tactics against `formation.foes`, unseen by the enemy.

    `terms` are the parts of the TN that do not depend on the choice. `maneuver` is the best that the odds
    allow. With `capital` weapons the range is short, at no cost.
    """

    log_name = "Engage"
    choice_type = Tactics

    def __init__(self, view: View, formation: Formation, terms: Terms, maneuver: int, capital: bool) -> None:
        super().__init__(view)
        self.formation, self.terms, self.maneuver, self.capital = formation, terms, maneuver, capital
        numbers = self.world.numbers
        by_range = {SHORT: numbers.short_tn, MEDIUM: numbers.medium_tn, LONG: numbers.long_tn}
        self.range_tn = {SHORT: 0} if capital else by_range
        self.stances = range(-numbers.tactics_limit, numbers.tactics_limit + 1)

    def candidates(self) -> list[Tactics]:
        others = self.formation.foes[1:]
        splits = [(), tuple((number, 50 // len(others)) for number in others[:50] if len(others) <= 50)]
        return [
            Tactics(band, stance, maneuver, split)
            for band in self.range_tn
            for stance in self.stances
            for maneuver in range(self.maneuver + 1)
            for split in dict.fromkeys(splits)
        ]

    def refusal(self, choice: Tactics) -> str | None:
        if choice.range not in self.range_tn or choice.stance not in self.stances:
            return "that range or those tactics cannot be used"
        if not HEAD_ON <= choice.maneuver <= self.maneuver:
            return "it does not outnumber the enemy enough for that"
        if not choice.split:
            return None
        others, shares = zip(*choice.split, strict=True)
        if len(set(others)) < len(others) or not set(others) <= set(self.formation.foes[1:]):
            return "fire can only be divided among the other Formations that it is fighting"
        return None if min(shares) > 0 and sum(shares) <= 50 else "its first opponent must get at least half"

    def target_terms(self, choice: Tactics) -> Terms:
        return [*self.terms, ("range", self.range_tn[choice.range]), ("tactics", abs(choice.stance))]

    def showing(self, choice: Tactics, success: bool) -> Showing:
        """One that fails does not close the range, and suffers what its tactics would have gained."""
        numbers, formation = self.world.numbers, self.formation
        stake = abs(choice.stance) * numbers.tactics_percent
        received = formation.drop_damage + numbers.ambush_percent * formation.ambushed
        if not success:
            band = SHORT if self.capital else LONG
            return (
                Showing(band, 0, received + stake) if choice.stance > 0 else Showing(band, -stake, received)
            )
        inflicted = (0, numbers.flank_percent, numbers.rear_percent)[choice.maneuver]
        if choice.stance > 0:
            return Showing(choice.range, inflicted + stake, received)
        return Showing(choice.range, inflicted, received - stake)


def _engagement(battle: Battle, formation: Formation) -> Engage:
    world, numbers, foe = battle.world, battle.numbers, battle.enemy(formation, formation.foes[0])
    capital = outguns(formation, foe.capital)
    speed = 0 if capital else max(-numbers.speed_limit, min(numbers.speed_limit, foe.mp - formation.mp))
    terms = [
        ("base", numbers.capital_tn if capital else numbers.combat_tn),
        ("experience", world.tables.experience[formation.skill].modifier),
        ("speed", speed),
        ("morale", world.tables.morale[formation.morale].combat),
        ("crowding", crowding(world, formation)),
        ("drop", formation.drop_tn),
        ("caught unloading", numbers.opportunity_tn * formation.caught),
        ("on recon", numbers.scout_engaged_tn * formation.recon),
        ("stranded", numbers.stranded * stranded(formation)),
    ]
    maneuver = HEAD_ON
    if formation.arm == foe.arm == GROUND:
        ours, theirs = (_elements_at(army, formation.at) for army in (formation.army, foe.army))
        maneuver = (ours > numbers.flank_odds * theirs) + (ours > numbers.rear_odds * theirs)
    return Engage(battle.view(formation.side), formation, terms, maneuver, capital)


def through(percent: int, cut: int) -> int:
    """The percentage of damage left by some modifiers and a fortification's cut. 100% is immunity."""
    return 0 if cut >= 100 else max(0, 100 + percent - cut)


def damage_dealt(
    world: World, source: Formation, showing: Showing, received: int, walls: Protection, share: int
) -> int:
    """What `share` percent of its fire does to a target behind `walls`, times 100**4."""
    direct = source.fire[showing.range] * through(
        received, walls.air if source.arm == FIGHTERS else walls.ground
    )
    shelled = source.artillery * through(received, walls.air)
    inflicted = through(showing.inflicted, shelter(world, source).attack)
    return (direct + shelled) * inflicted * share


def _blows(
    battle: Battle, source: Formation, tactics: Tactics, showings: dict[Formation, Showing]
) -> list[Blow]:
    showing, blows = showings[source], []
    elements = [troop.element for troop in source.living]
    weights = [(each.short, each.medium, each.long)[showing.range] + each.artillery for each in elements]
    first = (source.foes[0], 100 - sum([share for _, share in tactics.split]))
    for number, share in first, *tactics.split:
        target = battle.enemy(source, number)
        walls = shelter(battle.world, target)
        points = damage_dealt(battle.world, source, showing, showings[target].received, walls, share)
        landed = source.arm == DROPSHIPS and on_ground(source.at) and not target.airborne
        divisor = 100**4 * (1 + landed) * (1 + source.covered)
        blows.append(Blow(source, target, mean(points, divisor), source.living, weights))
    return blows


def _free_attacks(battle: Battle, table: Table, fighting: list[Formation]) -> None:
    shots = [
        (each, foe, mean(each.capital_fire, 100))
        for each in fighting
        if each.capital_fire and outguns(each, (foe := battle.enemy(each, each.foes[0])).capital)
    ]
    for ships, foe, points in shots:
        terms = [("base", battle.numbers.free_attack_tn)]
        if roll_against(table, "capital", ships, f"fires capital weapons at {foe.tag}", terms) >= 0:
            credit_capital(ships, *take_damage(battle, table, foe, points, ships))


def _fort_fire(
    battle: Battle, table: Table, orders: dict[Formation, Tactics], showings: dict[Formation, Showing]
) -> Iterator[Blow]:
    """Each armed fortification fires on the strongest attacker in its hex, at the range that this chose."""
    for fort in battle.world.forts.values():
        if not fort.manned or not fort.plan.weapons or fort.plan.infiltrated or fort.impregnable:
            continue
        here = [each for each in battle.armies[ATTACKER].formations if each.at == fort.at and not each.hidden]
        if target := max(here, key=lambda each: (each in orders, each.pv), default=None):
            crew = battle.tables.experience[battle.numbers.fort_skill].modifier
            terms = [("base", battle.numbers.combat_tn), ("experience", crew)]
            name = f"The {fort.title}"
            hit = roll_against(table, "fort", name, f"fires on {target.tag}", terms) >= 0
            band = orders[target].range if hit and target in orders else LONG
            received = through(showings[target].received if target in showings else 0, 0)
            target.fought = True
            guns = battle.tables.fort_weapons[str(fort.plan.weapons)]
            yield Blow(fort, target, mean(guns[band] * received, 100), [], [])


def _still_fighting(battle: Battle, formations: list[Formation]) -> list[Formation]:
    for each in formations:
        each.foes = [foe.number for foe in battle.foes(each)]
    return [each for each in formations if each.foes and not each.out]


def _described(tactics: Tactics) -> str:
    stance = f", {'offensive' if tactics.stance > 0 else 'defensive'} tactics" * bool(tactics.stance)
    return f"fights at {RANGES[tactics.range]} range{stance}{_MANEUVERS[tactics.maneuver]}"


def combat_round(battle: Battle, table: Table, *, forts: bool) -> Play[None]:
    """Fight every engagement. With `forts`, fortifications fire and are bombarded too."""
    fighting = _still_fighting(battle, battle.formations)
    for each in fighting:
        each.fought, each.bombarding = True, ""
    if any(each.capital_fire for each in fighting):
        _free_attacks(battle, table, fighting)
        fighting = _still_fighting(battle, fighting)
    decisions = [_engagement(battle, each) for each in fighting]
    orders, showings = {}, {}
    for decision in decisions:
        orders[decision.formation] = yield from ask(decision)
    for decision, (each, tactics) in zip(decisions, orders.items(), strict=True):
        margin = roll_against(table, "combat", each, _described(tactics), decision.target_terms(tactics))
        showings[each] = decision.showing(tactics, margin >= 0)

    blows = [blow for each, tactics in orders.items() for blow in _blows(battle, each, tactics, showings)]
    forts = forts and bool(battle.world.forts)
    blows += _fort_fire(battle, table, orders, showings) if forts else ()
    sieges = [(each, mean(each.artillery, 100)) for each in battle.formations if forts and each.bombarding]
    for source, target, points, troops, weights in blows:
        marks = [picture.burst(battle.world, target.at)] if table.listener and points else []
        credit(troops, weights, *take_damage(battle, table, target, points, source, *marks))
    for each, points in sieges:
        each.fought = True
        bombard(battle, table, battle.world.forts[each.bombarding], points, each)
    for each in fighting if forts else ():
        if each.arm != GROUND:
            surface_to_orbit(battle, table, battle.world.fort(each.at), each)
