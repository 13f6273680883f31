"""Leaving the world by DropShip, behind a rear guard. See "Movement"."""

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army, Formation
from mechforge.games.acs.rules.battle import Battle, Listed
from mechforge.games.acs.rules.damage import remove_from_play
from mechforge.games.acs.rules.force import DROPSHIPS, GROUND
from mechforge.games.acs.rules.geography import on_ground, place_name
from mechforge.games.acs.rules.hiding import reveal


class RearGuard(Listed[int | None]):
    """The choice of a Formation to cover the lift-off of all the others in its hex, or of None."""

    log_name = "RearGuard"
    choice_type = int | None


def name_rear_guards(battle: Battle, table: Table, army: Army) -> Play[None]:
    """Let an army name a rear guard in any of the hexes where it has DropShips."""
    while True:
        ports = {each.at for each in army.formations if _can_load(each)}
        able = [each.number for each in army.formations if each.arm == GROUND and each.at in ports]
        if not able:
            return
        number = yield from ask(RearGuard(battle.view(army.side), [None, *able]))
        if number is None:
            return
        guard = army[number]
        table.record("guard", f"{guard} covers a lift-off from {place_name(guard.at)}.", formation=guard.tag)
        for formation in army.formations:
            if formation.at == guard.at:
                reveal(table, formation)
                formation.guard = formation is guard
                formation.covered = formation is not guard
                formation.moved = True


def _can_load(formation: Formation) -> bool:
    """Whether a Formation is landed DropShips that are not already lifting off."""
    return formation.arm == DROPSHIPS and on_ground(formation.at) and not formation.covered


def lift_off(battle: Battle, table: Table) -> None:
    """Withdraw each rear guard and the Formations that it covered, if any of their DropShips survive."""
    for army in battle.armies:
        ports = {each.at for each in army.formations if each.covered and each.arm == DROPSHIPS}
        leaving = [each for each in army.formations if (each.guard or each.covered) and each.at in ports]
        for formation in leaving:
            remove_from_play(table, formation, "withdrawn")
