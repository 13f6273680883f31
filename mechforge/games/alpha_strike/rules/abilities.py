"""Formation bonuses, MechWarrior cards, and the pilot abilities that are actions of their own."""

from dataclasses import dataclass
from itertools import combinations, islice
from math import ceil

from mechforge.core.text import listed
from mechforge.engine.match import Decision, PickOne, Play, ask
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle, Formation, gap
from mechforge.games.alpha_strike.rules.force import Ability, Force, MechWarriorCard
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.to_hit import bracket_at
from mechforge.games.alpha_strike.rules.unit import Unit

EACH_TURN = (Ability.DEMORALIZER, Ability.SNIPER)
MOST_HEADHUNTING = 3
_BONUSES = {
    "assault": (Ability.DEMORALIZER, 2),
    "command": (Ability.INTUITION, 2),
    "fire": (Ability.SNIPER, 2),
    "striker": (Ability.SPEED_DEMON, 3),
}


@dataclass
class AssignAbility(Decision[tuple[int, ...]]):
    """Give a formation's ability to as many as `count` of `units`."""

    log_name = "AssignAbility"
    choice_type = tuple[int, ...]
    side: int
    battle: Battle
    ability: Ability
    units: list[Unit]
    count: int

    def candidates(self) -> list[tuple[int, ...]]:
        return list(islice(combinations([unit.number for unit in self.units], self.count), 20))

    def refusal(self, choice: tuple[int, ...]) -> str | None:
        eligible = {unit.number for unit in self.units}
        if len(set(choice) & eligible) != len(choice) or len(choice) > self.count:
            return f"choose up to {self.count} of the formation's eligible units"
        return None


@dataclass
class Intimidate(PickOne):
    """The number of the enemy that `unit` tries to intimidate, or None."""

    log_name = "Intimidate"
    side: int
    options: list[int | None]
    battle: Battle
    unit: Unit


@dataclass
class AttachCard(PickOne):
    """Which of `cards`, by its place in the list."""

    log_name = "AttachCard"
    side: int
    options: list[int | None]
    cards: list[MechWarriorCard]


@dataclass
class ImproveSkill(PickOne):
    """The number of the unit whose Skill improves, to balance the other side's MechWarrior card."""

    log_name = "ImproveSkill"
    side: int
    options: list[int | None]
    battle: Battle


def form_up(battle: Battle, table: Table) -> Play[None]:
    """Work out each formation's bonus, and hand out those that last the game."""
    for number, side in enumerate(battle.sides):
        for formation in side.formations:
            if formation.type in _BONUSES:
                formation.ability, formation.places = _BONUSES[formation.type]
            elif formation.type == "recon":
                formation.ability, formation.places = Ability.ACE, len(formation.members)
            elif formation.type == "battle":
                formation.luck = 2 + len(formation.members)
        for formation in side.formations:
            if formation.type == "support" and formation.supports is not None:
                backed = side.formations[formation.supports]
                if backed.type != "support" and backed.intact:
                    formation.ability, formation.luck = backed.ability, ceil(backed.luck / 2)
                    formation.places = 2 if backed.type == "command" else backed.places // 2
        for formation in side.formations:
            if formation.luck and formation.intact:
                table.record(
                    "bonus", f"{formation.name} has {formation.luck} uses of Lucky.", uses=formation.luck
                )
            if formation.ability not in EACH_TURN:
                yield from _assign(battle, table, number, formation)


def hand_out_for_the_turn(battle: Battle, table: Table) -> Play[None]:
    for number, side in enumerate(battle.sides):
        for formation in side.formations:
            if formation.ability in EACH_TURN:
                yield from _assign(battle, table, number, formation)


def _assign(battle: Battle, table: Table, side: int, formation: Formation) -> Play[None]:
    if not formation.ability or not formation.places or not formation.intact:
        return
    barred = formation.commander if formation.type == "command" else None
    units = [unit for unit in formation.members if not unit.gone and unit is not barred]
    if len(units) > formation.places:
        chosen = yield from ask(AssignAbility(side, battle, formation.ability, units, formation.places))
        units = [battle.units[number] for number in chosen]
    formation.holders = units
    if units:
        text = f"{formation.name} gives {formation.ability} to {listed(map(str, units))}."
        table.record("bonus", text, units=[unit.number for unit in units])
    review_bonus(formation)


def review_bonus(formation: Formation) -> None:
    """A formation's members keep its ability while three of them are not destroyed."""
    if formation.ability:
        holders = formation.holders if formation.intact else []
        for unit in formation.members:
            abilities = unit.own_abilities | ({formation.ability} if unit in holders else set())
            if abilities != unit.abilities:
                unit.abilities = abilities
                if formation.ability is Ability.SPEED_DEMON:
                    unit.settle()


def attach_cards(battle: Battle, table: Table, forces: tuple[Force, Force]) -> Play[None]:
    """One MechWarrior card a side, both of one cost. Each side is then repaid the Skill the other gained."""
    cost = battle.options.mechwarrior_cost
    if cost is None:
        roll = table.roll(1)
        cost = roll // 2
        table.record(
            "card cost", f"A roll of {roll} sets the cost of MechWarrior cards at {cost}.", roll=roll
        )
    hands = [[card for card in force.mechwarriors if card.cost == cost] for force in forces]
    if not cost or not all(hands):
        return
    gained, carded = [], []
    for side, cards in enumerate(hands):
        card = cards[(yield from ask(AttachCard(side, [*range(len(cards))], cards))) or 0]
        unit = battle.sides[side].units[card.unit]
        gained.append(unit.skill - card.skill)
        carded.append(unit)
        unit.skill = card.skill
        unit.learn(card.abilities)
        unit.settle()
        table.record("card", f"{card.name} takes {unit}, at Skill {card.skill}.", unit=unit.number)
    for side in (0, 1):
        if (owed := gained[1 - side]) > 0:
            units = [unit for unit in battle.sides[side].units if unit not in carded] or [carded[side]]
            number = yield from ask(ImproveSkill(side, [unit.number for unit in units], battle))
            unit = battle.units[number or 0]
            unit.skill = max(0, unit.skill - owed)
            table.record(
                "balance", f"To balance that, {unit} improves to Skill {unit.skill}.", unit=unit.number
            )


def headhunting(battle: Battle, side: int) -> int:
    """A Headhunter's Initiative bonus: 1 for each enemy command unit that is destroyed or crippled."""
    if not any(Ability.HEADHUNTER in unit.abilities for unit in battle.sides[side].active):
        return 0
    enemy = battle.sides[1 - side]
    groups = [formation.members for formation in enemy.formations] or [enemy.units]
    leaders = [each.commander for each in enemy.formations if each.type == "command" and each.commander] or [
        max(members, key=lambda unit: unit.card.pv_at(unit.skill)) for members in groups
    ]
    return min(MOST_HEADHUNTING, sum(bool(unit.fate) or unit.crippled for unit in leaders))


def demoralize(battle: Battle, table: Table, side: int) -> Play[None]:
    """Each Demoralizer may try an enemy in sight within medium range. It does not use up the attack."""
    for unit in battle.sides[side].active:
        if Ability.DEMORALIZER not in unit.abilities or not unit.can_act:
            continue
        options: list[int | None] = [
            enemy.number
            for enemy in battle.on_table(1 - side)
            if bracket_at(gap(unit.spot.at, enemy.spot.at)) in (0, 1)
            and not sight(battle.terrain, unit.spot, enemy.spot).blocked
        ]
        if (
            options
            and (number := (yield from ask(Intimidate(side, [None, *options], battle, unit)))) is not None
        ):
            target, needed, roll = battle.units[number], 8 + unit.skill - unit.card.size, table.roll()
            if roll >= needed:
                target.will_fear |= {unit.number}
            text = (
                f"{unit} tries to intimidate {target}: needs {needed} (8, Skill +{unit.skill}, "
                f"Size -{unit.card.size}), rolls {roll}: {'it works' if roll >= needed else 'it fails'}."
            )
            table.record("intimidate", text, unit=unit.number, needed=needed, roll=roll)
