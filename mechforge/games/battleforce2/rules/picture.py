"""A battle as a scene to draw. It shows everything, as a replay should."""

from collections.abc import Iterator

from mechforge.engine.hex_scene import hex_area, hex_mark, hex_scene, spot
from mechforge.engine.scene import Area, Figure, Gauge, Scene
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER
from mechforge.games.battleforce2.rules.objectives import bearer
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.games.battleforce2.rules.victory import points

_POSITIONS = {"roof": "on a roof", "inside": "in a building", "high": "flying high", "air": "airborne"}


def picture(battle: Battle) -> Scene:
    """The map, the units and the score at this moment."""
    board = battle.ground.board
    # Side A is listed first, whether it attacks or defends.
    units = sorted(battle.all_units(), key=lambda unit: unit.label[0])
    shown = [unit for unit in units if unit.where in ("map", "building")]
    holder = bearer(battle)
    target_hex = (holder.carrier or holder).at if holder else battle.public.extraction_target.at
    marks = [hex_mark(board, "token", (target_hex,), 0.6, "!")] if target_hex else []
    scores = sorted(
        f"{battle.letter(side)}: {points(battle, side):g} points" for side in (ATTACKER, DEFENDER)
    )
    figures = [_figure(battle, unit, [each for each in shown if each.at == unit.at]) for unit in units]
    return hex_scene(board, figures, _areas(battle), marks, "; ".join(scores))


def _areas(battle: Battle) -> Iterator[Area]:
    """The hexes with ice, smoke, fire, mines or an objective."""
    ground = battle.ground
    board = ground.board
    for at in sorted(ground.ice):
        yield hex_area(board, at, "ice")._replace(colour="#e4f3fa")
    for kind, hexes in (("smoke", ground.smoke), ("fire", ground.burning), ("mines", battle.mines)):
        for at in sorted(hexes):
            yield hex_area(board, at, kind, about=kind)
    for objective in battle.public.objectives:
        if objective.removed:
            continue
        if objective.headquarters:
            owner = battle.letter(1 - objective.taker)
            label = f"{owner} HQ"
            about = f"headquarters of {owner}"
        else:
            label = battle.letter(objective.taker)
            about = f"objective of {label}"
        if objective.face_up:
            about += ", occupied"
        yield hex_area(board, objective.at, "objective", label, about)


def _figure(battle: Battle, unit: Unit, sharing: list[Unit]) -> Figure:
    """One unit's counter. `sharing` has all the units that are drawn in its hex."""
    point = None
    radius = 1.0
    if unit in sharing:
        point, radius = spot(battle.ground.board, unit.at, sharing.index(unit), len(sharing))
    undamaged = [member.element for member in unit.members]
    gauges = (
        Gauge("elements", len(unit.alive), len(undamaged)),
        Gauge("armor", sum(each.armor for each in unit.alive), sum(each.armor for each in undamaged)),
        Gauge(
            "structure", sum(each.structure for each in unit.alive), sum(each.structure for each in undamaged)
        ),
    )
    status = unit.fate or ", ".join(_states(battle, unit))
    return Figure(
        unit.label, unit.name, point, 60 * unit.facing, radius, gauges, status, unit.where == "gone"
    )


def _states(battle: Battle, unit: Unit) -> Iterator[str]:
    """Each thing worth saying about a unit that is still in play."""
    if unit.where == "support":
        yield f"box {unit.box} behind {battle.letter(unit.end)}"
    if unit.carrier:
        yield f"aboard {unit.carrier.label}"
    if unit.is_command_unit:
        yield "command unit"
    if unit.position:
        yield _POSITIONS.get(unit.position, unit.position)
    if unit.hidden:
        yield "hidden"
    elif not unit.identified:
        yield "unidentified"
    if unit.morale:
        yield unit.morale
    yield from sorted(unit.active_commands)
    if command := battle.command_on(unit):
        yield f"holds {command}"
    if heat := max((member.heat for member in unit.alive), default=0):
        yield "shut down" if any(member.shut_down for member in unit.alive) else f"heat {heat}"
