"""A battle as a scene to draw."""

from mechforge.engine.hex_scene import hex_area, hex_mark, hex_scene, spot
from mechforge.engine.scene import Figure, Gauge, Part, Scene
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.tables import MOST_HEAT
from mechforge.games.battletech.rules.unit import DEADLY_WOUNDS, FORCED_OFF, WITHDREW, Unit
from mechforge.units.hexmap import HexMap


def picture(battle: Battle) -> Scene:
    """The battle as it now stands: the map, its fire, smoke and fallen limbs, and every 'Mech."""
    board = battle.ground.board
    over = [
        hex_area(board, at, "smoke") for at in sorted(battle.smoke) if at in board and at not in battle.fires
    ]
    over += [hex_area(board, at, "fire") for at in battle.fires]
    limbs = [hex_mark(board, "token", (at,), label="limb") for at in battle.limbs]
    figures = sorted((_figure(board, unit) for unit in battle.units), key=lambda figure: figure.tag[0])
    return hex_scene(board, figures, over=over, marks=limbs)


def _figure(board: HexMap, unit: Unit) -> Figure:
    """One 'Mech as it is drawn, with its gauges. One that is off the map is listed but has no position."""
    sections = unit.machine.sections
    armor = sum(unit.armor.values()) + sum(unit.rear_armor.values())
    gauges = (
        Gauge("armor", armor, sum(section.armor + section.rear_armor for section in sections)),
        Gauge("structure", sum(unit.structure.values()), sum(section.structure for section in sections)),
        Gauge("heat", unit.heat, MOST_HEAT),
        Gauge("wounds", min(unit.wounds, DEADLY_WOUNDS), DEADLY_WOUNDS),
    )
    on_map = unit.at in board and unit.fate not in (FORCED_OFF, WITHDREW)
    point, radius = spot(board, unit.at if on_map else (1, 1))  # Any hex gives the radius.
    position = point if on_map else None
    degrees = 60 * unit.facing
    status = unit.fate or _status(unit)
    return Figure(
        unit.tag, unit.name, position, degrees, radius, gauges, status, bool(unit.fate), _parts(unit)
    )


def _parts(unit: Unit) -> tuple[Part, ...]:
    """The armor and structure of each location, and the armor on each torso's back."""
    parts = []
    for section in unit.machine.sections:
        location = section.location
        armor = unit.armor[location]
        parts.append(Part(location.code, armor, section.armor, unit.structure[location], section.structure))
        if location in unit.rear_armor:
            parts.append(Part(f"{location.code} rear", unit.rear_armor[location], section.rear_armor))
    return tuple(parts)


def _status(unit: Unit) -> str:
    """What is unusual about a 'Mech in play, such as `prone, gyro hit, no left arm`."""
    states = {
        "prone": unit.prone,
        "shut down": unit.shutdown,
        "unconscious": unit.unconscious_since is not None,
        "twisted right": unit.twist > 0,
        "twisted left": unit.twist < 0,
        "arms flipped": unit.arms_flipped,
        "dumping ammunition": bool(unit.dumping),
        "gyro hit": unit.condition.gyro_damaged,
        "engine hit": unit.condition.engine_heat > 0,
        "withdrawing": unit.withdrawing,
        "has a club": unit.club,
        "stealth on": unit.stealth_on,
    }
    for section in unit.machine.sections:
        states[f"no {section.location.label}"] = section.location in unit.lost
        states[f"{section.location.label} flooded"] = section.location in unit.flooded - unit.lost
    return ", ".join(state for state, holds in states.items() if holds)
