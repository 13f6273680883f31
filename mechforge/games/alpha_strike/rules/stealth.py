"""Switching stealth armor on and off."""

from dataclasses import dataclass

from mechforge.engine.match import Play, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.unit import Unit


@dataclass
class UseStealth(YesOrNo):
    """Whether a unit's stealth armor is on next turn. While it is, the unit counts as inside enemy ECM."""

    log_name = "UseStealth"
    side: int
    battle: Battle
    unit: Unit


def switch_stealth(battle: Battle, table: Table) -> Play[None]:
    """In the End Phase, let each unit whose stealth armor jams it switch that armor on or off."""
    for unit in battle.units:
        if unit.profile.stealth_jams and unit.entered and not unit.gone:
            is_on = yield from ask(UseStealth(unit.side, battle, unit))
            if is_on != unit.stealth:
                unit.stealth = is_on
                text = f"{unit} switches its stealth armor {'on' if is_on else 'off'}."
                table.record("stealth", text, unit=unit.number, on=is_on)
