"""A battle as a scene to draw."""

from mechforge.engine.hex_scene import hex_area, hex_mark, hex_scene, spot
from mechforge.engine.scene import Figure, Gauge, Scene
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.tables import MOST_HEAT
from mechforge.games.battletech.rules.unit import DEADLY_WOUNDS, FORCED_OFF, Unit
from mechforge.units.hexmap import HexMap


def picture(battle: Battle) -> Scene:
    board = battle.ground.board
    over = [
        hex_area(board, at, "smoke") for at in sorted(battle.smoke) if at in board and at not in battle.fires
    ]
    over += [hex_area(board, at, "fire") for at in battle.fires]
    limbs = [hex_mark(board, "token", (at,), label="limb") for at in battle.limbs]
    figures = sorted((_figure(board, unit) for unit in battle.units), key=lambda figure: figure.tag[0])
    return hex_scene(board, figures, over=over, marks=limbs)


def _figure(board: HexMap, unit: Unit) -> Figure:
    sections = unit.machine.sections
    armor = sum(unit.armor.values()) + sum(unit.rear_armor.values())
    gauges = (
        Gauge("armor", armor, sum(each.armor + each.rear_armor for each in sections)),
        Gauge("structure", sum(unit.structure.values()), sum(each.structure for each in sections)),
        Gauge("heat", unit.heat, MOST_HEAT),
        Gauge("wounds", min(unit.wounds, DEADLY_WOUNDS), DEADLY_WOUNDS),
    )
    states = {
        "prone": unit.prone,
        "shut down": unit.shutdown,
        "unconscious": unit.out_since is not None,
        f"twisted {'right' if unit.twist > 0 else 'left'}": unit.twist,
        "gyro hit": unit.condition.gyro_hurt,
        "engine hit": unit.condition.engine_heat,
        "has a club": unit.club,
        "stealth on": unit.cloaked,
    } | {f"no {each.location.label}": each.location in unit.lost for each in sections}
    status = unit.fate or ", ".join(state for state, holds in states.items() if holds)
    shown = unit.at in board and unit.fate != FORCED_OFF
    point, radius = spot(board, unit.at if shown else (1, 1))
    return Figure(
        unit.tag,
        unit.name,
        point if shown else None,
        60 * unit.facing,
        radius,
        gauges,
        status,
        bool(unit.fate),
    )
