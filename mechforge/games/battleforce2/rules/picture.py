"""A battle as a scene to draw. It shows everything, as a replay should."""

from collections.abc import Iterator

from mechforge.engine.hex_scene import hex_area, hex_mark, hex_scene, spot
from mechforge.engine.scene import Area, Figure, Gauge, Scene
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.objectives import bearer
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.games.battleforce2.rules.victory import points

_POSITIONS = {"roof": "on a roof", "inside": "in a building", "high": "flying high", "air": "airborne"}


def picture(battle: Battle) -> Scene:
    board = battle.ground.board
    units = sorted((*battle.units[0], *battle.units[1]), key=lambda unit: unit.label[0])
    shown = [unit for unit in units if unit.where in ("map", "building")]
    holder, extraction_target = bearer(battle), battle.public.extraction_target.at
    lies = (holder.carrier or holder).at if holder else extraction_target
    marks = [hex_mark(board, "token", (lies,), 0.6, "!")] if lies else []
    scores = sorted(f"{battle.letter(side)}: {points(battle, side):g} points" for side in (0, 1))
    figures = [_figure(battle, unit, [each for each in shown if each.at == unit.at]) for unit in units]
    return hex_scene(board, figures, _areas(battle), marks, "; ".join(scores))


def _areas(battle: Battle) -> Iterator[Area]:
    ground, board = battle.ground, battle.ground.board
    yield from (hex_area(board, at, "ice")._replace(colour="#e4f3fa") for at in sorted(ground.ice))
    for kind, hexes in (("smoke", ground.smoke), ("fire", ground.burning), ("mines", battle.mines)):
        yield from (hex_area(board, at, kind, about=kind) for at in sorted(hexes))
    for each in battle.public.objectives:
        if not each.removed:
            owner = battle.letter(each.taker ^ each.headquarters)
            kind = "headquarters" if each.headquarters else "objective"
            about = f"{kind} of {owner}{', occupied' * each.face_up}"
            yield hex_area(board, each.at, "objective", f"{owner}{' HQ' * each.headquarters}", about)


def _figure(battle: Battle, unit: Unit, sharing: list[Unit]) -> Figure:
    point, radius = None, 1.0
    if unit in sharing:
        point, radius = spot(battle.ground.board, unit.at, sharing.index(unit), len(sharing))
    whole = [member.element for member in unit.members]
    gauges = (
        Gauge("elements", len(unit.alive), len(whole)),
        Gauge("armor", sum(each.armor for each in unit.alive), sum(each.armor for each in whole)),
        Gauge("structure", sum(each.structure for each in unit.alive), sum(each.structure for each in whole)),
    )
    status = unit.fate or ", ".join(filter(None, _states(battle, unit)))
    return Figure(
        unit.label, unit.name, point, 60 * unit.facing, radius, gauges, status, unit.where == "gone"
    )


def _states(battle: Battle, unit: Unit) -> Iterator[str]:
    if unit.where == "support":
        yield f"box {unit.box} behind {battle.letter(unit.end)}"
    if unit.carrier:
        yield f"aboard {unit.carrier.label}"
    yield "command unit" * unit.is_command_unit
    yield _POSITIONS.get(unit.position, unit.position)
    yield "hidden" if unit.hidden else "" if unit.identified else "unidentified"
    yield unit.morale
    yield from sorted(unit.active_commands)
    if command := battle.command_on(unit):
        yield f"holds {command}"
    if heat := max((member.heat for member in unit.alive), default=0):
        yield "shut down" if any(member.shut_down for member in unit.alive) else f"heat {heat}"
