"""Hidden units: where they may hide, and what finds them.

Rulebook: "Hidden Units".
"""

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.field import Field
from mechforge.games.battleforce2.rules.ground import OPEN
from mechforge.games.battleforce2.rules.missions import HIDE_AND_SEEK
from mechforge.games.battleforce2.rules.sight import MEDIUM_RANGE, jammed
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit
from mechforge.units.hexmap import Hex


def may_hide(field: Field, unit: Unit, at: Hex) -> bool:
    """Whether a unit may hide in a hex. 'Mechs cannot hide in the open, and in Hide and Seek nothing can."""
    needs_cover = field.mission.name == HIDE_AND_SEEK or "mech" in unit.movement_type.motives
    return unit.kind not in AEROSPACE and not (needs_cover and field.ground.kind[at] in OPEN)


def hide(battle: Battle, unit: Unit) -> None:
    unit.hidden = True
    unit.identified = False
    unit.jamming = False
    unit.show()
    battle.count(unit.side, "units hidden")


def reveal(battle: Battle, unit: Unit) -> None:
    """End a unit's hiding. Its counter goes on the map, but face-down."""
    unit.hidden = False
    battle.record("revealed", f"{unit.label} is revealed.", unit=unit.label)


def cut_short(battle: Battle, unit: Unit, path: tuple[Hex, ...]) -> tuple[Hex, ...]:
    """A path as far as the first hidden enemy on it. VTOLs fly over, and a jump's path is its landing hex."""
    if unit.vtol:
        return path
    hidden_in = {other.at for other in battle.on_map(1 - unit.side) if other.hidden}
    for number, at in enumerate(path, 1):
        if at in hidden_in:
            return path[:number]
    return path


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
        if hexes <= 1:
            close.append(other)
    return close
