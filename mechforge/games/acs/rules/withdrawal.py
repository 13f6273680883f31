"""Leaving the world by DropShip, behind a rear guard."""

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army
from mechforge.games.acs.rules.battle import Battle, Listed
from mechforge.games.acs.rules.damage import put_out
from mechforge.games.acs.rules.force import DROPSHIPS, GROUND
from mechforge.games.acs.rules.geography import named, on_ground
from mechforge.games.acs.rules.hiding import reveal


class RearGuard(Listed[int | None]):
    """Name a Formation to cover the lift-off of all that are in its hex, or stop."""

    log_name = "RearGuard"
    choice_type = int | None


def name_rear_guards(battle: Battle, table: Table, army: Army) -> Play[None]:
    while ports := {
        e.at for e in army.formations if e.arm == DROPSHIPS and on_ground(e.at) and not e.covered
    }:
        able = [each.number for each in army.formations if each.arm == GROUND and each.at in ports]
        if not able or (number := (yield from ask(RearGuard(battle.view(army.side), [None, *able])))) is None:
            return
        guard = army[number]
        table.record("guard", f"{guard} covers a lift-off from {named(guard.at)}.", formation=guard.tag)
        for each in army.formations:
            if each.at == guard.at:
                reveal(table, each)
                each.guard, each.covered, each.moved = each is guard, each is not guard, True


def lift_off(battle: Battle, table: Table) -> None:
    """What is left of the rear guard and those it covered goes, if any of their DropShips are left."""
    for army in battle.armies:
        ports = {each.at for each in army.formations if each.covered and each.arm == DROPSHIPS}
        for each in [e for e in army.formations if (e.guard or e.covered) and e.at in ports]:
            put_out(table, each, "withdrawn")
