"""Rolling attacks, with Lucky rerolls and the optional Multiple Attack Rolls."""

from dataclasses import dataclass

from mechforge.engine.match import Play, YesOrNo, ask
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.aiming import Attack, AttackRoll
from mechforge.games.alpha_strike.rules.attacks import ChooseAttack
from mechforge.games.alpha_strike.rules.battle import Battle, Formation
from mechforge.games.alpha_strike.rules.damage import apply_damage, damage_building, minimal_damage
from mechforge.games.alpha_strike.rules.protection import damage_through
from mechforge.games.alpha_strike.rules.spotting import begin_spotting
from mechforge.games.alpha_strike.rules.to_hit import BEST_ROLL, spelled_out
from mechforge.games.alpha_strike.rules.unit import Unit

MOST_OUTSIDE_HEAT = 2
"""The most heat that enemies' HT attacks can give a unit in one turn."""
FLAK_MARGIN = 2
"""Flak (FLK) damages an airborne target that it misses by this much or less."""


@dataclass
class UseLuck(YesOrNo):
    """Whether to spend a use of Lucky and roll the whole attack again. The second result stands."""

    log_name = "UseLuck"
    side: int
    attack_roll: AttackRoll
    rolls: list[int]
    uses_left: int


def damage_on_a_hit(attack: AttackRoll) -> float:
    """The average damage of an attack that hits. Minimal damage lands half the time."""
    points = _full_damage(attack)
    if attack.guided:
        points += 1
    if attack.intercepted and points > 1:
        points -= 1
    if attack.target:
        points = damage_through(attack.target, points, attack.blow)
    return points / (2 if attack.damage.minimal else 1) + burn_of(attack)


def burn_of(attack: AttackRoll) -> int:
    """The extra damage that an attack's HT value does to a target that has no heat scale."""
    return attack.heat if attack.target and not attack.target.type.heat_scale else 0


def _full_damage(attack: AttackRoll) -> int:
    """The most damage that an attack can deal. Minimal damage counts as 1."""
    return (1 if attack.damage.minimal else attack.damage.points) + attack.extra


def make_attack(battle: Battle, table: Table, decision: ChooseAttack, attack: Attack) -> Play[None]:
    """Carry out the attack that a player has chosen."""
    unit = battle.units[attack.unit]
    attack_rolls = decision.attack_rolls(attack)
    unit.attacked = True
    unit.fired = attack.kind == "weapon"
    unit.overheat = attack.overheat
    if attack.spotter is not None and attack.target is not None:
        spotter = battle.units[attack.spotter]
        begin_spotting(table, spotter, battle.units[attack.target], keeps_attack=attack.spotter_attacks)
    if attack.overheat > unit.card.overheat:
        table.record("warm", f"{unit} overheats only to warm its triple-strength myomer.", unit=unit.number)
    if attack.kind == "hold":
        unit.held_fire = unit.spotting is None  # A spotter that kept its attack still counts as attacking.
        table.record("hold", f"{unit} makes no attack.", unit=unit.number)
    for attack_roll in attack_rolls:
        yield from _resolve(battle, table, unit, attack_roll)


def _resolve(battle: Battle, table: Table, unit: Unit, attack: AttackRoll) -> Play[None]:
    """Roll to hit, and deal the damage. See "Step 4: Roll to Hit" and "Optional: Multiple Attack Rolls"."""
    needed = attack.target_number
    points = _full_damage(attack)
    heat = attack.heat
    roll_for_each_point = battle.options.multiple_attack_rolls and unit.fired
    count = max(points, heat) if roll_for_each_point else 1
    rolls = _roll(table, unit, attack, count)

    reroll_could_help = min(rolls) < needed <= BEST_ROLL
    lucky = _source_of_luck(battle, unit) if reroll_could_help else None
    if lucky and (yield from ask(UseLuck(unit.side, attack, rolls, lucky.luck))):
        lucky.luck -= 1
        table.record("lucky", f"{unit} is Lucky and rolls again ({lucky.luck} left).", unit=unit.number)
        rolls = _roll(table, unit, attack, count)

    hits = [roll >= needed for roll in rolls]
    recoil_on_a_miss, recoil_on_a_hit = attack.recoil
    if not any(hits):
        apply_damage(battle, table, unit, recoil_on_a_miss)
        if attack.flak and needed - rolls[0] <= FLAK_MARGIN:
            _deal_flak(battle, table, unit, attack)
        return
    if roll_for_each_point:
        points = hits[:points].count(True)
        heat = hits[:heat].count(True)
    _deal_damage(battle, table, unit, attack, points, heat, natural_12=BEST_ROLL in rolls)
    apply_damage(battle, table, unit, recoil_on_a_hit)


def _deal_flak(battle: Battle, table: Table, unit: Unit, attack: AttackRoll) -> None:
    """Deal the FLK value of an attack that has just missed an airborne target."""
    if target := attack.target:
        table.record("flak", f"The miss is near enough for flak to strike {target}.", unit=target.number)
        points = minimal_damage(table) if attack.flak.minimal else attack.flak.points
        apply_damage(battle, table, target, points, unit, blow=attack.blow._replace(kind="flak"))


def _source_of_luck(battle: Battle, unit: Unit) -> Unit | Formation | None:
    """Whose Lucky the unit would spend. Its formation's goes first, since that can be lost."""
    for formation in battle.sides[unit.side].formations:
        if formation.luck and unit in formation.members and formation.intact:
            return formation
    return unit if unit.luck else None


def _roll(table: Table, unit: Unit, attack: AttackRoll, count: int) -> list[int]:
    """Make `count` rolls of 2D6 for an attack, and log them."""
    rolls = [table.roll() for _ in range(count)]
    if table.listener:
        needed = attack.target_number
        hits = sum(roll >= needed for roll in rolls)
        mark = Mark("hit" if hits else "miss", (unit.spot.at, attack.at))
        text = _describe(unit, attack, rolls, hits)
        table.record("attack", text, mark, unit=unit.number, needed=needed, rolls=rolls, hits=hits)
    return rolls


def _describe(unit: Unit, attack: AttackRoll, rolls: list[int], hits: int) -> str:
    """An attack's line in the log."""
    target = attack.target or f"building {(attack.building or 0) + 1}"
    text = f'{unit} {attack.name} {target} at {max(0.0, attack.inches):.1f}"'
    overheat = attack.extra
    if attack.from_behind:
        text += " from behind"
        overheat -= 1
    if overheat:
        text += f", overheating by {unit.overheat}"

    result = "a hit" if hits else "a miss"
    if len(rolls) > 1:
        result = f"{hits} of {len(rolls)} hit"
    rolled = ", ".join(map(str, rolls))
    return (
        f"{text}: needs {attack.target_number} ({spelled_out(attack.modifiers)}), rolls {rolled}: {result}."
    )


def _deal_damage(
    battle: Battle, table: Table, unit: Unit, attack: AttackRoll, points: int, heat: int, *, natural_12: bool
) -> None:
    """Apply the damage and heat of an attack that hit. See "Step 5: Determine and Apply Damage"."""
    if attack.damage.minimal and points and not minimal_damage(table):
        points = 0
    if attack.building is not None:
        damage_building(battle, table, attack.building, points, unit)
        return
    target = attack.target
    if target is None:
        return
    if attack.guided and points:
        points += 1
        table.record("beacon", f"The Narc beacon on {target} adds 1 damage.", unit=target.number)
    if attack.intercepted and points > 1:
        points -= 1
        table.record("ams", f"The anti-missile system of {target} stops 1 damage.", unit=target.number)
    criticals = attack.criticals + 1 if natural_12 else attack.criticals
    burn = 0 if target.type.heat_scale else heat
    if burn:
        text = f"{target} has no heat scale, so it takes {burn} heat as damage."
        table.record("burn", text, unit=target.number, points=burn)
    apply_damage(battle, table, target, points, unit, criticals=criticals, blow=attack.blow, burn=burn)

    heat = min(heat - burn, MOST_OUTSIDE_HEAT - target.outside_heat)
    if heat and not target.fate:
        target.outside_heat += heat
        table.record("burn", f"{target} will gain {heat} heat.", unit=target.number, heat=heat)
