"""Alpha Strike's reference page: the rules of its edition that bear on these forces and this table."""

from collections.abc import Iterator

from mechforge.core.text import listed
from mechforge.games.alpha_strike.rules import movement, route, sight, to_hit
from mechforge.games.alpha_strike.rules import unit as unit_rules
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.damage import COLLAPSE_STOREY, CRITICAL_NAMES, MINIMAL_DAMAGE_NEEDS
from mechforge.games.alpha_strike.rules.physical_attacks import (
    HEAVY_SIZE,
    RAM_MODIFIER,
    makes_anti_mech_attacks,
)
from mechforge.games.alpha_strike.rules.profile import LARGE_TARGET
from mechforge.games.alpha_strike.rules.setup import Setup
from mechforge.games.alpha_strike.rules.support import SCATTER_INCHES
from mechforge.games.alpha_strike.rules.unit_tables import Mobility
from mechforge.games.alpha_strike.scenario.reference_abilities import ability_topics
from mechforge.playtest.kit import PrintedGame
from mechforge.playtest.reference import (
    HOUSE,
    Chart,
    Rule,
    Topic,
    chart,
    mark_of,
    signed,
    topic,
)
from mechforge.units.card import MOVE_LOST_TO_MP_HIT

_ALL_TERRAIN = frozenset({"woods", "hill", "water", "rough", "building", "road"})
_CRITICAL_TABLES = {"mech": "'Mech", "vehicle": "Vehicle", "protomech": "ProtoMech"}
_SAME_AS = {"tree": "woods", "rubble": "rough"}


def reference(game: PrintedGame) -> list[Topic]:
    setup: Setup = game.setup
    battle = setup.battle()
    terrain = _ALL_TERRAIN
    if not game.any_map:
        terrain = frozenset(_SAME_AS.get(piece.kind, piece.kind) for piece in setup.pieces)
    if "building" in terrain:
        terrain |= {"rough"}  # A building that falls is rubble.
    return [
        topic("The turn", _turn(battle)),
        topic("Movement and terrain", [*_movement(game, battle, terrain), *_buildings(game, terrain)]),
        topic("Attacks", [*_attacks(battle, terrain), *_physical_attacks(battle)]),
        topic("Damage and heat", [*_damage(battle), *_heat(battle, terrain)]),
        topic("Battlefield Support", _support(setup)),
        *ability_topics(game, battle),
    ]


def _turn(battle: Battle) -> Iterator[Rule]:
    yield Rule("1. Initiative", "Both sides roll 2D6, again on a tie. The higher wins.")
    yield Rule(
        "2. Movement Phase",
        "The sides take turns to move a unit, the loser first. A side with twice as many left to move "
        "moves two at a time, and so on.",
    )
    yield Rule("3. Combat Phase", "The loser attacks with all of its units, and then the winner does.")
    yield Rule("4. End Phase", "Damage and critical hits take effect, and heat changes. Check for victory.")
    if battle.options.forced_withdrawal:
        yield Rule(
            "Forced withdrawal",
            "A unit is crippled if it has no armor and half its structure or less, or has lost all its "
            "Move, or all its medium and long damage. It must then end each move nearer to its home edge, "
            "and leaves there.",
        )


def _movement(game: PrintedGame, battle: Battle, terrain: frozenset[str]) -> Iterator[Rule | Chart]:
    text = (
        f'A unit may go up to its Move, and face any way. It can always go {movement.MINIMUM_MOVE}". Under '
        f'{movement.STANDSTILL}" is standing still. A sprint is {unit_rules.SPRINT_FACTOR:g} times its Move, '
        "rounded up, with no attack."
    )
    if any(unit.card.jump_move for unit in battle.units):
        text += " A jump (j) is straight, and ignores terrain that is no higher than the jump Move."
    yield Rule("Moving", text)

    table = game.ruleset.table("alpha_strike_movement").rows
    ways = {unit.mobility.name: unit.mobility for unit in battle.units}
    rows = []
    for name, way in ways.items():
        title = {"vtol": "VTOL", "wige": "WiGE", "protomech": "ProtoMech"}.get(name, name.capitalize())
        title = "'Mech" if name == "'Mech" else title + mark_of(table[name])
        rows.append((title, *_costs(way, terrain)))
    yield chart(("Extra for each inch", "Clear", "Woods", "Rough", "Water", "Up or down", "Steepest"), rows)
    if "road" in terrain:
        bonuses = [f'{way.road_bonus}" if {name}' for name, way in ways.items() if way.road_bonus]
        bonus = f" A unit that keeps to one gains {listed(bonuses)}." if bonuses else ""
        yield Rule("Roads", f"They are clear ground{HOUSE}.{bonus}")
    figures = battle.tables.units.figures
    if any(way.flight != "none" for way in ways.values()):
        text = f"A flyer whose Move falls to 0 crashes, for {figures.crash_damage} damage."
        if any(way.flight == "low" for way in ways.values()):
            text += (
                f' A WiGE lands if it moves under {figures.least_flight}"{HOUSE}, and pays '
                f'{figures.takeoff_cost}"{HOUSE} to take off.'
            )
        yield Rule("Flying", text)
    if any(unit.profile.bulk or unit.profile.rides for unit in battle.units):
        yield Rule(
            "Transports",
            f'Infantry pays {figures.mount_cost}" to mount a unit that it touches, which has yet to move and '
            "cannot then sprint. It dismounts with half its Move, and may attack. Those inside are lost with "
            f"the carrier; a rider takes its carrier's hit on {figures.rider_hit_on}+ with 1D6.",
        )


def _costs(way: Mobility, terrain: frozenset[str]) -> list[str]:
    """One row of the movement table. A cell is empty if the table has none of that terrain."""

    def cost(inches: int | None) -> str:
        if way.flight == "free":
            return "flies over"
        return "barred" if inches is None else f'{inches}"'

    water = {"wades": route.WADING_COST, "skims": 0, "no": None}[way.water]
    climbs = bool(terrain & {"hill", "water", "building"}) or way.flight == "free"
    return [
        cost(way.clear) if way.clear else "",
        cost(way.woods) if "woods" in terrain else "",
        cost(way.rough) if "rough" in terrain else "",
        cost(water) if "water" in terrain else "",
        f'{way.climb}"' if climbs else "",
        f'{way.steepest}"' if climbs and way.flight != "free" else "",
    ]


def _buildings(game: PrintedGame, terrain: frozenset[str]) -> Iterator[Rule | Chart]:
    if "building" not in terrain:
        return
    setup: Setup = game.setup
    on_the_table = {piece.type for piece in setup.pieces}
    yield chart(
        ("Building", "Extra Move", "Usual CF", "Roof bears Size", "Collapse"),
        [
            (name.capitalize(), f'{each.move_cost}"', each.cf, each.capacity, each.collapse)
            for name, each in setup.tables.buildings.items()
            if name in on_the_table or game.any_map
        ],
    )
    yield Rule(
        "Buildings",
        "They are immobile targets, and take 1 damage for each inch walked through them. One falls into "
        "rough rubble when its Construction Factor (CF) is gone or its roof is overloaded. Units inside take "
        f'the collapse damage for each {COLLAPSE_STOREY}" of height, and those on top 1 more.',
    )


def _attacks(battle: Battle, terrain: frozenset[str]) -> Iterator[Rule | Chart]:
    rolls = "2D6 for each point of damage" if battle.options.multiple_attack_rolls else "2D6"
    yield Rule(
        "Attacking",
        f"A unit attacks one target that it can see, outside the {to_hit.REAR_ARC}° arc behind it. Roll "
        f"{rolls}: it hits on its Skill plus these modifiers, or more.",
    )
    yield chart(("Modifier", "To hit"), _modifiers(battle, terrain))
    text = "A target cannot be seen if two thirds of it are hidden."
    if "woods" in terrain:
        text += f' {sight.BLOCKING_WOODS}" of woods block sight.'
    yield Rule("Sight", text)


def _modifiers(battle: Battle, terrain: frozenset[str]) -> Iterator[tuple[str, str]]:
    units = battle.units
    ranges = f'Range: short to {to_hit.SHORT}", medium to {to_hit.MEDIUM}", long to {to_hit.LONG}"'
    yield ranges, ", ".join(signed(bracket * to_hit.PER_BRACKET) for bracket in range(3))
    not_infantry = " (not infantry)" if any(unit.type.is_infantry for unit in units) else ""
    yield f"Attacker stood still{not_infantry}", signed(to_hit.ATTACKER_MOVEMENT["standstill"])
    jumpers = any(unit.card.jump_move for unit in units)
    if jumpers:
        yield f"Attacker jumped{not_infantry}", signed(to_hit.ATTACKER_MOVEMENT["jump"])
    yield "Target moved on the ground or flew", "its TMM"
    if jumpers:
        yield "Target jumped", "its TMM +1"
    yield "Target is immobile", signed(to_hit.IMMOBILE)
    for name, number in {unit.type.name: unit.type.target_modifier for unit in units}.items():
        if number:
            yield f"Target's type is {name}", signed(number)
    if any(unit.mobility.flight != "none" for unit in units):
        yield "Target is airborne", signed(to_hit.AIRBORNE_TARGET)
    if any(unit.profile.size_modifier for unit in units):
        yield "Target is large", signed(LARGE_TARGET)
    if "woods" in terrain:
        yield f'Target is in woods, or behind any past the first {sight.FREE_WOODS}"', signed(1)
    if terrain & {"hill", "building", "water"}:
        who = "Target" if all(unit.type.partial_cover for unit in units) else f"Target 'Mech{HOUSE}"
        yield f"{who} is over a third hidden{', or in water' if 'water' in terrain else ''}", signed(1)
    if any(unit.type.heat_scale for unit in units):
        yield "Attacker's heat (weapons only)", "+1 each"


def _physical_attacks(battle: Battle) -> Iterator[Rule]:
    allowed = {attack for unit in battle.units for attack in unit.type.physical_attacks}
    if "standard" in allowed:
        yield Rule(
            "Physical attack",
            'In place of firing, strike within 1" for damage equal to Size. Range, heat and fire control '
            "hits do not count.",
        )
    if "charge" in allowed:
        yield Rule(
            "Charge",
            f"Move into contact with a unit that has moved, and roll at {signed(RAM_MODIFIER)}. It does Size "
            f"plus half the TMM. On a hit the attacker takes half its TMM, and 1 more from Size "
            f"{HEAVY_SIZE} or more.",
        )
    if any("death from above" in unit.type.physical_attacks and unit.card.jump_move for unit in battle.units):
        total = RAM_MODIFIER + to_hit.ATTACKER_MOVEMENT["jump"]
        yield Rule(
            "Death from Above",
            f"Jump into contact, and roll at {signed(total)} in all, ignoring terrain. It does 1 more than a "
            "Charge, and a critical roll. The attacker takes its own Size, and 1 more on a miss.",
        )
    if climbers := {unit.type for unit in battle.units if makes_anti_mech_attacks(unit)}:
        numbers = listed(f"{signed(each.anti_mech_modifier)} for {each.name}" for each in sorted(climbers))
        escort = signed(battle.tables.units.figures.escort_modifier)
        yield Rule(
            "Anti-'Mech attack",
            f"In contact, roll at {numbers}; {escort} if the target carries battle armor. It does short "
            f"damage and a critical roll{HOUSE}.",
        )


def _damage(battle: Battle) -> Iterator[Rule | Chart]:
    text = "A hit does the damage for its range, and 1 more from behind. Mark armor, then structure."
    if any(damage.minimal for unit in battle.units for damage in unit.card.damage):
        text += f" 0* does 1 on {MINIMAL_DAMAGE_NEEDS}+ with 1D6."
    yield Rule("Damage", text)
    types = sorted({unit.type for unit in battle.units if unit.type.critical_rolls})
    if not types:
        return
    text = "Roll once for damage to structure, and once for a to-hit roll of 12."
    for each in types:
        if each.critical_rolls > 1:
            text += f" Each {each.name} rolls {each.critical_rolls} times{HOUSE}."
    yield Rule("Critical hits", f"{text} A hit that has nothing left to take does 1 damage.")
    by_name = {"mech": battle.tables.critical_hits, **battle.tables.units.critical_hits}
    in_use = {each.critical_table for each in types}
    tables = {title: by_name[name] for name, title in _CRITICAL_TABLES.items() if name in in_use}
    rows = [(roll, *(CRITICAL_NAMES[each[roll]] for each in tables.values())) for roll in range(2, 13)]
    yield chart(("2D6", *tables), rows)
    yield Rule("Effects", " ".join(_critical_effects(set(tables))))
    if "Vehicle" in tables:
        yield _motive_hits(battle)


def _critical_effects(tables: set[str]) -> Iterator[str]:
    yield "Ammo: destroyed, unless it has CASE, CASEII or ENE."
    if "'Mech" in tables:
        yield "A 'Mech's engine: 1 heat whenever it fires; a second destroys it."
    if "Vehicle" in tables:
        yield "A vehicle's engine: halve Move, TMM and damage; a second destroys it."
        yield "Crew stunned: next turn it is immobile, and cannot attack."
    yield f"Fire control: {signed(to_hit.PER_FIRE_CONTROL_HIT)} to hit with weapons."
    yield "Weapon: 1 less damage at every range."
    if tables - {"Vehicle"}:
        yield f'MP: halve Move and TMM, losing at least {MOVE_LOST_TO_MP_HIT}" and 1.'


def _motive_hits(battle: Battle) -> Rule:
    figures = battle.tables.units.figures
    ways = {unit.mobility for unit in battle.units if unit.type.arm == "vehicle"}
    added = sorted({f"{way.name} {signed(way.motive_modifier)}" for way in ways if way.motive_modifier})
    modifiers = f" ({', '.join(added)})" if added else ""
    return Rule(
        "Motive hits",
        f'Roll 2D6{modifiers} whenever a vehicle is damaged. From {figures.motive_slows_on} it loses 2" and '
        f"1 TMM, from {figures.motive_halves_on} half of both, and from {figures.motive_stops_on} it is "
        "immobile.",
    )


def _heat(battle: Battle, terrain: frozenset[str]) -> Iterator[Rule]:
    if any(unit.type.heat_scale for unit in battle.units):
        water = " Water takes off 1." if "water" in terrain else ""
        yield Rule(
            "Heat",
            "Before rolling, a 'Mech may add up to its OV to short or medium damage, for as much heat. Each "
            f'point costs {unit_rules.MOVE_LOST_PER_HEAT}" of ground Move, and from '
            f"{unit_rules.HEAT_THAT_LOWERS_TMM} it loses 1 TMM. At {unit_rules.SHUTDOWN} (S) it is shut down "
            f"and immobile for a turn. A turn without firing clears all heat.{water}",
        )


def _support(setup: Setup) -> Iterator[Rule | Chart]:
    if not setup.options.roll_for_support and not any(force.support_points for force in setup.forces):
        return
    yield chart(
        ("Support", "Cost", "Hits on", "Damage", "Strikes"),
        [
            (
                name.capitalize(),
                each.cost,
                f"{each.target_number}+",
                each.damage,
                "an area" if each.area else "a unit",
            )
            for name, each in setup.tables.support.items()
        ],
    )
    yield Rule(
        "Calling it",
        "Each is used once, after your own attacks. An area is all within "
        f'{setup.tables.blast_radius:g}"{HOUSE} of a point. If it misses, it scatters: 1D6 for the way, '
        f"clockwise from north{HOUSE}, and 1D6 times {SCATTER_INCHES} for the inches.",
    )
