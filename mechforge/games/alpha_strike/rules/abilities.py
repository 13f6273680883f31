"""Formation bonuses, MechWarrior cards, and the pilot abilities that are actions of their own."""

from dataclasses import dataclass
from itertools import combinations, islice

from mechforge.core.text import listed
from mechforge.engine.match import Decision, PickOne, Play, ask
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle, Formation, Side, gap
from mechforge.games.alpha_strike.rules.force import Force, MechWarriorCard
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.to_hit import MEDIUM_BRACKET, SHORT_BRACKET, bracket_at
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.pilot_abilities import (
    EACH_TURN,
    INTIMIDATION_TARGET_NUMBER,
    MOST_HEADHUNTER_BONUS,
    Ability,
    bonus_of,
    supporting_bonus,
)

MOST_CANDIDATES = 20
"""How many ways to hand out an ability are offered to a bot. The others are legal too."""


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
        numbers = [unit.number for unit in self.units]
        return list(islice(combinations(numbers, self.count), MOST_CANDIDATES))

    def refusal(self, choice: tuple[int, ...]) -> str | None:
        eligible = {unit.number for unit in self.units}
        if len(set(choice) & eligible) != len(choice) or len(choice) > self.count:
            return f"choose up to {self.count} of the formation's eligible units"
        return None


@dataclass
class Intimidate(PickOne):
    """The choice of an enemy for a Demoralizer to intimidate: its number, or None for no attempt."""

    log_name = "Intimidate"
    side: int
    options: list[int | None]
    battle: Battle
    unit: Unit


@dataclass
class AttachCard(PickOne):
    """The choice of a side's MechWarrior card, by its place in `cards`."""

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
    """Work out each formation's bonus, and hand out those that last the game. See "Formation Types"."""
    for number, side in enumerate(battle.sides):
        for formation in side.formations:
            _set_bonus(formation)
        # A Support formation copies another's bonus, so it waits until all of those are known.
        for formation in side.formations:
            if formation.type == "support" and formation.supports is not None:
                _copy_bonus(formation, side.formations[formation.supports])
        for formation in side.formations:
            if formation.luck and formation.intact:
                text = f"{formation.name} has {formation.luck} uses of Lucky."
                table.record("bonus", text, uses=formation.luck)
            if formation.ability not in EACH_TURN:
                yield from _assign(battle, table, number, formation)


def _set_bonus(formation: Formation) -> None:
    formation.ability, formation.most_holders, formation.luck = bonus_of(
        formation.type, len(formation.members)
    )


def _copy_bonus(support: Formation, supported: Formation) -> None:
    """Give a Support formation half the bonus of the one that it supports, or two Combat Intuitions."""
    if supported.type == "support" or not supported.intact:
        return
    bonus = supporting_bonus(supported.type, len(supported.members))
    support.ability, support.most_holders, support.luck = bonus


def hand_out_for_the_turn(battle: Battle, table: Table) -> Play[None]:
    """Hand out the formation abilities that last for one turn."""
    for number, side in enumerate(battle.sides):
        for formation in side.formations:
            if formation.ability in EACH_TURN:
                yield from _assign(battle, table, number, formation)


def _assign(battle: Battle, table: Table, side: int, formation: Formation) -> Play[None]:
    """Give a formation's ability to its members. The player chooses if there is not enough for all."""
    if not formation.ability or not formation.most_holders or not formation.intact:
        return
    commander = formation.commander if formation.type == "command" else None
    units = [unit for unit in formation.members if not unit.gone and unit is not commander]
    if len(units) > formation.most_holders:
        chosen = yield from ask(AssignAbility(side, battle, formation.ability, units, formation.most_holders))
        units = [battle.units[number] for number in chosen]
    formation.holders = units
    if units:
        text = f"{formation.name} gives {formation.ability} to {listed(map(str, units))}."
        table.record("bonus", text, units=[unit.number for unit in units])
    review_bonus(formation)


def review_bonus(formation: Formation) -> None:
    """Bring the members' abilities up to date. They keep the bonus while three are not destroyed."""
    if not formation.ability:
        return
    holders = formation.holders if formation.intact else []
    for unit in formation.members:
        abilities = set(unit.own_abilities)
        if unit in holders:
            abilities.add(formation.ability)
        if abilities != unit.abilities:
            unit.abilities = abilities
            if formation.ability is Ability.SPEED_DEMON:
                unit.apply_effects()


def attach_cards(battle: Battle, table: Table, forces: tuple[Force, Force]) -> Play[None]:
    """Attach one MechWarrior card to each side, both of the same cost.

    Each side then improves a unit's Skill by as much as the other gained. See "MechWarrior Cards".
    """
    cost = _card_cost(battle, table)
    hands = [[card for card in force.mechwarriors if card.cost == cost] for force in forces]
    if not cost or not all(hands):
        return
    skill_gained = []
    with_cards = []
    for side, cards in enumerate(hands):
        chosen = yield from ask(AttachCard(side, list(range(len(cards))), cards))
        card = cards[chosen or 0]
        unit = battle.sides[side].units[card.unit]
        skill_gained.append(unit.skill - card.skill)
        with_cards.append(unit)
        unit.skill = card.skill
        unit.learn(card.abilities)
        unit.apply_effects()
        table.record("card", f"{card.name} takes {unit}, at Skill {card.skill}.", unit=unit.number)
    for side in (0, 1):
        owed = skill_gained[1 - side]
        if owed > 0:
            yield from _balance_skill(battle, table, with_cards[side], owed)


def _card_cost(battle: Battle, table: Table) -> int:
    """The cost of this game's MechWarrior cards: the agreed one, or half of 1D6, rounded down."""
    if battle.options.mechwarrior_cost is not None:
        return battle.options.mechwarrior_cost
    roll = table.roll(1)
    cost = roll // 2
    table.record("card cost", f"A roll of {roll} sets the cost of MechWarrior cards at {cost}.", roll=roll)
    return cost


def _balance_skill(battle: Battle, table: Table, with_card: Unit, owed: int) -> Play[None]:
    """Improve the Skill of one of a side's units. The one with the card is eligible only if it is alone."""
    side = with_card.side
    units = [unit for unit in battle.sides[side].units if unit is not with_card] or [with_card]
    number = yield from ask(ImproveSkill(side, [unit.number for unit in units], battle))
    unit = battle.units[number or 0]
    unit.skill = max(0, unit.skill - owed)
    table.record("balance", f"To balance that, {unit} improves to Skill {unit.skill}.", unit=unit.number)


def headhunting(battle: Battle, side: int) -> int:
    """A Headhunter's Initiative bonus: 1 for each enemy command unit that is destroyed or crippled."""
    if not any(Ability.HEADHUNTER in unit.abilities for unit in battle.sides[side].active):
        return 0
    beaten = [unit for unit in _command_units(battle.sides[1 - side]) if unit.fate or unit.crippled]
    return min(MOST_HEADHUNTER_BONUS, len(beaten))


def _command_units(side: Side) -> list[Unit]:
    """The commanders of a side's Command formations, or else each formation's unit of the highest PV."""
    commanders = [each.commander for each in side.formations if each.type == "command" and each.commander]
    if commanders:
        return commanders
    groups = [formation.members for formation in side.formations] or [side.units]
    return [max(members, key=lambda unit: unit.card.pv_at(unit.skill)) for members in groups]


def demoralize(battle: Battle, table: Table, side: int) -> Play[None]:
    """Let each Demoralizer try to intimidate an enemy that it can see within medium range.

    The attempt does not use up the unit's attack. See "Demoralizer".
    """
    for unit in battle.sides[side].active:
        if Ability.DEMORALIZER not in unit.abilities or not unit.can_act:
            continue
        targets = [
            enemy.number for enemy in battle.on_table(1 - side) if _can_intimidate(battle, unit, enemy)
        ]
        if not targets:
            continue
        number = yield from ask(Intimidate(side, [None, *targets], battle, unit))
        if number is not None:
            _intimidate(table, unit, battle.units[number])


def _can_intimidate(battle: Battle, unit: Unit, enemy: Unit) -> bool:
    in_range = bracket_at(gap(unit.spot.at, enemy.spot.at)) in (SHORT_BRACKET, MEDIUM_BRACKET)
    return in_range and not sight(battle.terrain, unit.spot, enemy.spot).blocked


def _intimidate(table: Table, unit: Unit, target: Unit) -> None:
    needed = INTIMIDATION_TARGET_NUMBER + unit.skill - unit.card.size
    roll = table.roll()
    if roll >= needed:
        target.feared_next_turn |= {unit.number}
    working = f"{INTIMIDATION_TARGET_NUMBER}, Skill +{unit.skill}, Size -{unit.card.size}"
    result = "it works" if roll >= needed else "it fails"
    text = f"{unit} tries to intimidate {target}: needs {needed} ({working}), rolls {roll}: {result}."
    table.record("intimidate", text, unit=unit.number, needed=needed, roll=roll)
