"""Hidden units: where they may lie, and what finds them."""

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.field import Field
from mechforge.games.battleforce2.rules.ground import OPEN
from mechforge.games.battleforce2.rules.missions import HIDE_AND_SEEK
from mechforge.games.battleforce2.rules.sight import MEDIUM_RANGE, jammed
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit
from mechforge.units.hexmap import Hex


def may_hide(field: Field, unit: Unit, at: Hex) -> bool:
    """'Mechs cannot hide in the open, and in Hide and Seek nothing can."""
    needs_cover = field.mission.name == HIDE_AND_SEEK or "mech" in unit.movement_type.motives
    return unit.kind not in AEROSPACE and not (needs_cover and field.ground.kind[at] in OPEN)


def hide(battle: Battle, unit: Unit) -> None:
    unit.hidden, unit.identified, unit.jamming = True, False, False
    unit.show()
    battle.count(unit.side, "units hidden")


def reveal(battle: Battle, unit: Unit) -> None:
    """Its counter goes on the map face-down."""
    unit.hidden = False
    battle.record("revealed", f"{unit.label} is revealed.", unit=unit.label)


def cut_short(battle: Battle, unit: Unit, path: tuple[Hex, ...]) -> tuple[Hex, ...]:
    """A path as far as the first hidden enemy on it. VTOLs fly over, and a jump's path is its landing hex."""
    lurking = {other.at for other in battle.on_map(1 - unit.side) if other.hidden}
    stop = next((place for place, at in enumerate(path) if at in lurking), None)
    return path if stop is None or unit.vtol else path[: stop + 1]


def discover(battle: Battle, unit: Unit) -> list[Unit]:
    """Reveal what a unit finds where it has stopped. Returns those near enough to spring a surprise."""
    close = []
    for other in battle.units[1 - unit.side]:
        if not other.hidden or other.where != unit.where:
            continue
        if unit.where == "support":
            if (other.end, other.box) == (unit.end, unit.box):
                reveal(battle, other)
            continue
        hexes = distance(unit.at, other.at)
        probed = (
            "prb" in unit.has and hexes <= MEDIUM_RANGE and not jammed(battle, unit.side, unit.at, other.at)
        )
        if hexes <= 1 or probed:
            reveal(battle, other)
            close += [other] * (hexes <= 1)
    return close
