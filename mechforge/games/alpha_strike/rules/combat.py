"""Rolling attacks, with Lucky rerolls and the optional Multiple Attack Rolls."""

from dataclasses import dataclass

from mechforge.engine.match import Play, YesOrNo, ask
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.attacks import Attack, Blow, ChooseAttack
from mechforge.games.alpha_strike.rules.battle import Battle, Formation
from mechforge.games.alpha_strike.rules.damage import apply_damage, damage_building, minimal_damage
from mechforge.games.alpha_strike.rules.to_hit import spelled_out
from mechforge.games.alpha_strike.rules.unit import Unit

MOST_OUTSIDE_HEAT = 2


@dataclass
class UseLuck(YesOrNo):
    """Roll the whole attack again? The second result stands."""

    log_name = "UseLuck"
    side: int
    blow: Blow
    rolls: list[int]
    uses_left: int


def damage_on_a_hit(blow: Blow) -> float:
    """On average, since minimal damage lands half the time."""
    points = (blow.damage.points or blow.damage.minimal) + blow.extra
    if blow.intercepted and points > 1:
        points -= 1
    return points / (2 if blow.damage.minimal else 1)


def make_attack(battle: Battle, table: Table, decision: ChooseAttack, attack: Attack) -> Play[None]:
    unit = battle.units[attack.unit]
    unit.attacked, unit.fired, unit.overheat = True, attack.kind == "weapon", attack.overheat
    if attack.kind == "hold":
        table.record("hold", f"{unit} makes no attack.", unit=unit.number)
    for blow in decision.blows(attack):
        yield from _resolve(battle, table, unit, blow)


def _resolve(battle: Battle, table: Table, unit: Unit, blow: Blow) -> Play[None]:
    needed = blow.target_number
    full = (blow.damage.points or blow.damage.minimal) + blow.extra
    by_the_point = battle.options.multiple_attack_rolls and unit.fired
    count = max(full, blow.heat) if by_the_point else 1
    rolls = _roll(table, unit, blow, count)
    luck = _luck(battle, unit) if min(rolls) < needed <= 12 else None
    if luck and (yield from ask(UseLuck(unit.side, blow, rolls, luck.luck))):
        luck.luck -= 1
        table.record("lucky", f"{unit} is Lucky and rolls again ({luck.luck} left).", unit=unit.number)
        rolls = _roll(table, unit, blow, count)

    hits = [roll >= needed for roll in rolls]
    if any(hits):
        points = sum(hits[:full]) if by_the_point else full
        heat = sum(hits[: blow.heat]) if by_the_point else blow.heat
        _land(battle, table, unit, blow, points, heat, 12 in rolls)
    apply_damage(battle, table, unit, blow.recoil[any(hits)])


def _luck(battle: Battle, unit: Unit) -> Unit | Formation | None:
    """Whose Lucky the unit would spend: its formation's first, since that can be lost."""
    for formation in battle.sides[unit.side].formations:
        if formation.luck and unit in formation.members and formation.intact:
            return formation
    return unit if unit.luck else None


def _roll(table: Table, unit: Unit, blow: Blow, count: int) -> list[int]:
    rolls = [table.roll() for _ in range(count)]
    if table.listener:
        needed = blow.target_number
        hits = sum(roll >= needed for roll in rolls)
        whom = blow.target or f"building {(blow.building or 0) + 1}"
        text = f'{unit} {blow.name} {whom} at {max(0.0, blow.inches):.1f}"'
        text += " from behind" * blow.from_behind
        if blow.extra > blow.from_behind:
            text += f", overheating by {unit.overheat}"
        result = f"{hits} of {count} hit" if count > 1 else "a hit" if hits else "a miss"
        text += (
            f": needs {needed} ({spelled_out(blow.modifiers)}), rolls {', '.join(map(str, rolls))}: {result}."
        )
        mark = Mark("hit" if hits else "miss", (unit.spot.at, blow.at))
        table.record("attack", text, mark, unit=unit.number, needed=needed, rolls=rolls, hits=hits)
    return rolls


def _land(battle: Battle, table: Table, unit: Unit, blow: Blow, points: int, heat: int, twelve: bool) -> None:
    if blow.damage.minimal and points and not minimal_damage(table):
        points = 0
    if blow.building is not None:
        damage_building(battle, table, blow.building, points, unit)
    elif target := blow.target:
        if blow.intercepted and points > 1:
            points -= 1
            table.record("ams", f"The anti-missile system of {target} stops 1 damage.", unit=target.number)
        apply_damage(battle, table, target, points, unit, criticals=twelve + blow.criticals)
        if not target.fate and (added := min(heat, MOST_OUTSIDE_HEAT - target.outside_heat)):
            target.outside_heat += added
            table.record("burn", f"{target} will gain {added} heat.", unit=target.number, heat=added)
