"""A round of combat: ranges and tactics, one roll for each Formation, and damage dealt all at once.

See "Combat Resolution". TN is the target number of a 2D6 roll.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules import picture
from mechforge.games.acs.rules.aerospace import credit_capital
from mechforge.games.acs.rules.army import LONG, MEDIUM, RANGES, SHORT, Army, Formation, Troop, divide_nearest
from mechforge.games.acs.rules.battle import Battle, Order, Terms, roll_against
from mechforge.games.acs.rules.contacts import View
from mechforge.games.acs.rules.damage import credit, take_damage
from mechforge.games.acs.rules.force import ATTACKER, DROPSHIPS, FIGHTERS, GROUND
from mechforge.games.acs.rules.forts import bombard, protection_of, surface_to_orbit
from mechforge.games.acs.rules.geography import on_ground
from mechforge.games.acs.rules.initiative import stranded
from mechforge.games.acs.rules.tables import Protection
from mechforge.games.acs.rules.world import Fort, World

HEAD_ON, FLANK, REAR = range(3)
_MANEUVERS = ("", ", on the flank", ", from the rear")
MOST_SPLIT = 50
"""The percentage of its fire that a Formation may turn away from its first opponent."""
DAMAGE_SCALE = 100**4
"""One point of damage in `damage_dealt`, which multiplies hundredths of a point by three percentages."""


class Tactics(NamedTuple):
    """How a Formation fights this round.

    `stance` is the TN that it adds for offensive tactics or, if below 0, for defensive ones. `split` pairs
    other foes with the percentage of its fire that each gets. The first foe gets the rest.
    """

    range: int = LONG
    stance: int = 0
    maneuver: int = HEAD_ON
    split: tuple[tuple[int, int], ...] = ()


class CombatResult(NamedTuple):
    """The result of a Formation's combat roll.

    `range` is the range whose damage it deals. `inflicted` and `received` are percentages that are added
    to the damage that it deals and takes.
    """

    range: int
    inflicted: int
    received: int


class PendingDamage(NamedTuple):
    """Damage that has been worked out but not yet dealt. `weights` gives each of the `troops`' share."""

    source: Formation | Fort
    target: Formation
    points: int
    troops: list[Troop]
    weights: list[int]


def _elements_at(army: Army, at: str) -> int:
    """How many Elements of ground troops an army has in a hex, apart from hidden ones."""
    count = 0
    for formation in army.formations:
        if formation.at == at and formation.arm == GROUND and not formation.hidden:
            count += len(formation.living)
    return count


def crowding(world: World, formation: Formation) -> int:
    """What is added to a Formation's TN because too many of its side's regiments share its hex."""
    if formation.arm != GROUND:
        return 0
    regiments = divide_up(_elements_at(formation.army, formation.at), formation.army.per_regiment)
    return world.numbers.crowd_tn * ((regiments - 1) // world.numbers.crowd_regiments)


def outguns(formation: Formation, enemy_is_capital: bool) -> bool:
    """Whether it has capital weapons in space against a foe that has none."""
    return not on_ground(formation.at) and formation.capital and not enemy_is_capital


class Engage(Order[Tactics]):
    """The choice of range and tactics against `formation.foes`, which the enemy does not see.

    `terms` are the parts of the TN that do not depend on the choice. `maneuver` is the best that the odds
    allow: head on, flank or rear. With `capital` weapons the range is short, at no cost.
    """

    log_name = "Engage"
    choice_type = Tactics

    def __init__(self, view: View, formation: Formation, terms: Terms, maneuver: int, capital: bool) -> None:
        super().__init__(view)
        self.formation = formation
        self.terms = terms
        self.maneuver = maneuver
        self.capital = capital
        numbers = self.world.numbers
        by_range = {SHORT: numbers.short_tn, MEDIUM: numbers.medium_tn, LONG: numbers.long_tn}
        self.range_tn = {SHORT: 0} if capital else by_range
        self.stances = range(-numbers.tactics_limit, numbers.tactics_limit + 1)

    def candidates(self) -> list[Tactics]:
        """Every range, stance and maneuver, with its fire undivided or shared evenly among its other foes."""
        others = self.formation.foes[1:]
        splits: list[tuple[tuple[int, int], ...]] = [()]
        if 0 < len(others) <= MOST_SPLIT:
            splits.append(tuple((number, MOST_SPLIT // len(others)) for number in others))
        return [
            Tactics(band, stance, maneuver, split)
            for band in self.range_tn
            for stance in self.stances
            for maneuver in range(self.maneuver + 1)
            for split in splits
        ]

    def refusal(self, choice: Tactics) -> str | None:
        if choice.range not in self.range_tn or choice.stance not in self.stances:
            return "that range or those tactics cannot be used"
        if not HEAD_ON <= choice.maneuver <= self.maneuver:
            return "it does not outnumber the enemy enough for a flank or rear attack"
        if not choice.split:
            return None
        others, shares = zip(*choice.split, strict=True)
        if len(set(others)) < len(others) or not set(others) <= set(self.formation.foes[1:]):
            return "fire can only be divided among the other Formations that it is fighting"
        if min(shares) <= 0 or sum(shares) > MOST_SPLIT:
            return "its first opponent must get at least half of its fire, and each other target some"
        return None

    def target_terms(self, choice: Tactics) -> Terms:
        """The parts of the combat roll's TN with these tactics."""
        return [*self.terms, ("range", self.range_tn[choice.range]), ("tactics", abs(choice.stance))]

    def result(self, choice: Tactics, success: bool) -> CombatResult:
        """What these tactics bring if the roll succeeds, or if it fails.

        A Formation that fails does not close the range. Failed offensive tactics add to the damage that it
        takes, and failed defensive tactics take from the damage that it deals.
        """
        numbers = self.world.numbers
        offensive = choice.stance > 0
        stake = abs(choice.stance) * numbers.tactics_percent
        received = self.formation.drop_damage
        if self.formation.ambushed:
            received += numbers.ambush_percent
        if not success:
            band = SHORT if self.capital else LONG
            if offensive:
                return CombatResult(band, 0, received + stake)
            return CombatResult(band, -stake, received)
        inflicted = (0, numbers.flank_percent, numbers.rear_percent)[choice.maneuver]
        if offensive:
            return CombatResult(choice.range, inflicted + stake, received)
        return CombatResult(choice.range, inflicted, received - stake)


def _engagement(battle: Battle, formation: Formation) -> Engage:
    """The decision that a Formation faces, with the modifiers for fighting its first foe."""
    world = battle.world
    numbers = battle.numbers
    foe = battle.enemy(formation, formation.foes[0])
    capital = outguns(formation, foe.capital)
    speed = 0 if capital else max(-numbers.speed_limit, min(numbers.speed_limit, foe.mp - formation.mp))
    terms = [
        ("base", numbers.capital_tn if capital else numbers.combat_tn),
        ("experience", world.tables.experience[formation.skill].modifier),
        ("speed", speed),
        ("morale", world.tables.morale[formation.morale].combat),
        ("crowding", crowding(world, formation)),
        ("drop", formation.drop_tn),
        ("caught unloading", numbers.opportunity_tn if formation.caught else 0),
        ("on recon", numbers.scout_engaged_tn if formation.recon else 0),
        ("stranded", numbers.stranded if stranded(formation) else 0),
    ]
    maneuver = _best_maneuver(world, formation, foe)
    return Engage(battle.view(formation.side), formation, terms, maneuver, capital)


def _best_maneuver(world: World, formation: Formation, foe: Formation) -> int:
    """Head on, flank or rear: one step further for each of the two odds that its side passes in the hex."""
    if formation.arm != GROUND or foe.arm != GROUND:
        return HEAD_ON
    ours = _elements_at(formation.army, formation.at)
    theirs = _elements_at(foe.army, formation.at)
    maneuver = HEAD_ON
    for odds in (world.numbers.flank_odds, world.numbers.rear_odds):
        if ours > odds * theirs:
            maneuver += 1
    return maneuver


def percent_through(added: int, protection: int) -> int:
    """The percentage of damage that gets through, after an `added` percentage and a fortification's.

    Nothing gets through a `protection` of 100, whatever is added.
    """
    return 0 if protection >= 100 else max(0, 100 + added - protection)


def damage_dealt(
    world: World, source: Formation, result: CombatResult, received: int, walls: Protection, share: int
) -> int:
    """What `share` percent of a Formation's fire does to a target behind `walls`, times `DAMAGE_SCALE`.

    `received` is the percentage that the target's own roll adds.
    """
    against_direct_fire = walls.air if source.arm == FIGHTERS else walls.ground
    direct = source.fire[result.range] * percent_through(received, against_direct_fire)
    artillery = source.artillery * percent_through(received, walls.air)
    inflicted = percent_through(result.inflicted, protection_of(world, source).attack)
    return (direct + artillery) * inflicted * share


def _hits_by(
    battle: Battle, source: Formation, tactics: Tactics, results: dict[Formation, CombatResult]
) -> list[PendingDamage]:
    """The damage that one Formation deals to each of its targets."""
    result = results[source]
    elements = [troop.element for troop in source.living]
    weights = [(each.short, each.medium, each.long)[result.range] + each.artillery for each in elements]
    first_share = 100 - sum([share for _, share in tactics.split])
    hits = []
    for number, share in ((source.foes[0], first_share), *tactics.split):
        target = battle.enemy(source, number)
        walls = protection_of(battle.world, target)
        points = damage_dealt(battle.world, source, result, results[target].received, walls, share)
        divisor = DAMAGE_SCALE
        if source.arm == DROPSHIPS and on_ground(source.at) and not target.airborne:
            divisor *= 2  # Landed DropShips deal half damage to targets on the ground.
        if source.covered:
            divisor *= 2  # So does anything that is lifting off behind a rear guard.
        hits.append(PendingDamage(source, target, divide_nearest(points, divisor), source.living, weights))
    return hits


def _free_attacks(battle: Battle, table: Table, fighting: list[Formation]) -> None:
    """Fire capital weapons, before the round, at foes that have none. See "Aerospace Combat Rules"."""
    shots = []  # All the damage is worked out before any is dealt.
    for ships in fighting:
        foe = battle.enemy(ships, ships.foes[0])
        if ships.capital_fire and outguns(ships, foe.capital):
            shots.append((ships, foe, divide_nearest(ships.capital_fire, 100)))
    terms = [("base", battle.numbers.free_attack_tn)]
    for ships, foe, points in shots:
        if roll_against(table, "capital", ships, f"fires capital weapons at {foe.tag}", terms) >= 0:
            dealt, kills = take_damage(battle, table, foe, points, ships)
            credit_capital(ships, dealt, kills)


def _fort_fire(
    battle: Battle, table: Table, orders: dict[Formation, Tactics], results: dict[Formation, CombatResult]
) -> Iterator[PendingDamage]:
    """The damage that each armed fortification deals to the strongest attacker in its hex.

    It prefers one that is fighting, and on a hit fires at the range that this Formation chose. See
    "Fortifications in Combat".
    """
    for fort in battle.world.forts.values():
        if not fort.manned or not fort.plan.weapons or fort.plan.infiltrated or fort.impregnable:
            continue
        here = [each for each in battle.armies[ATTACKER].formations if each.at == fort.at and not each.hidden]
        if not here:
            continue
        target = max(here, key=lambda each: (each in orders, each.pv))
        target.fought = True
        crew = battle.tables.experience[battle.numbers.fort_skill].modifier
        terms = [("base", battle.numbers.combat_tn), ("experience", crew)]
        hit = roll_against(table, "fort", f"The {fort.title}", f"fires on {target.tag}", terms) >= 0
        band = orders[target].range if hit and target in orders else LONG
        received = results[target].received if target in results else 0
        guns = battle.tables.fort_weapons[str(fort.plan.weapons)]
        points = divide_nearest(guns[band] * percent_through(received, protection=0), 100)
        yield PendingDamage(fort, target, points, troops=[], weights=[])


def _still_fighting(battle: Battle, formations: list[Formation]) -> list[Formation]:
    """Drop the foes that have left play, and return the Formations that still have any."""
    for each in formations:
        each.foes = [foe.number for foe in battle.foes(each)]
    return [each for each in formations if each.foes and not each.out]


def _described(tactics: Tactics) -> str:
    text = f"fights at {RANGES[tactics.range]} range"
    if tactics.stance > 0:
        text += ", offensive tactics"
    elif tactics.stance < 0:
        text += ", defensive tactics"
    return text + _MANEUVERS[tactics.maneuver]


def combat_round(battle: Battle, table: Table, *, forts: bool) -> Play[None]:
    """Fight every engagement. With `forts`, fortifications fire and are bombarded too."""
    fighting = _still_fighting(battle, battle.formations)
    for formation in fighting:
        formation.fought = True
        formation.bombarding = ""  # Artillery cannot bombard while it is attacked.
    if any(formation.capital_fire for formation in fighting):
        _free_attacks(battle, table, fighting)
        fighting = _still_fighting(battle, fighting)

    # Every Formation chooses before any rolls.
    decisions = [_engagement(battle, formation) for formation in fighting]
    orders = {}
    for decision in decisions:
        orders[decision.formation] = yield from ask(decision)
    results = {}
    for decision in decisions:
        formation = decision.formation
        tactics = orders[formation]
        margin = roll_against(table, "combat", formation, _described(tactics), decision.target_terms(tactics))
        results[formation] = decision.result(tactics, success=margin >= 0)

    hits = []
    for formation, tactics in orders.items():
        hits += _hits_by(battle, formation, tactics, results)
    if not forts or not battle.world.forts:
        _deal(battle, table, hits)
        return

    hits += _fort_fire(battle, table, orders, results)
    # Artillery bombards at the strength that it had before this round's damage.
    bombardments = [
        (guns, divide_nearest(guns.artillery, 100)) for guns in battle.formations if guns.bombarding
    ]
    _deal(battle, table, hits)
    for guns, points in bombardments:
        guns.fought = True
        bombard(battle, table, battle.world.forts[guns.bombarding], points, guns)
    for formation in fighting:
        if formation.arm != GROUND:
            surface_to_orbit(battle, table, battle.world.fort(formation.at), formation)


def _deal(battle: Battle, table: Table, hits: list[PendingDamage]) -> None:
    """Apply the round's damage, and credit the Elements that dealt it."""
    for hit in hits:
        marks = [picture.burst(battle.world, hit.target.at)] if table.listener and hit.points else []
        dealt, kills = take_damage(battle, table, hit.target, hit.points, hit.source, *marks)
        credit(hit.troops, hit.weights, dealt, kills)
