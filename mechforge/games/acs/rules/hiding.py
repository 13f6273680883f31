"""Concealing a Formation, and keeping it concealed. See "Hidden Formations"."""

from fractions import Fraction

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army, Formation
from mechforge.games.acs.rules.battle import Battle, Listed, Terms, roll_against
from mechforge.games.acs.rules.force import FIGHTERS, GROUND
from mechforge.games.acs.rules.geography import place_name
from mechforge.games.acs.rules.world import World


class Conceal(Listed[int | None]):
    """The choice of one more Formation to try to hide, or of None to stop."""

    log_name = "Conceal"
    choice_type = int | None


def hiding_cost(world: World, formation: Formation) -> Fraction:
    """The points of Leadership Rating that it costs to try to hide a Formation."""
    return Fraction(formation.regiments * world.numbers.hide_percent, 100)


def fatigue_modifier(world: World, formation: Formation) -> int:
    """What a Formation's fatigue adds to its target numbers to hide and to evade."""
    return max(0, formation.fatigue // world.numbers.fatigue_divisor - world.numbers.fatigue_allowance)


def concealment(world: World, formation: Formation) -> Terms:
    """The parts of the target number to hide, without engineers. See "Concealment Modifiers"."""
    numbers = world.numbers
    worst_tech = max(troop.element.tech for troop in formation.living)  # A is the best class.
    tech_bonus = {"A": numbers.hide_tech_a, "B": numbers.hide_tech_b}.get(worst_tech, 0)
    return [
        ("experience", world.tables.experience[formation.skill].concealment),
        ("technology", -tech_bonus),
        ("air superiority", -world.air[formation.side]),
        ("infantry", -numbers.hide_infantry if formation.all_of("CI", "BA") else 0),
        ("tanks", -numbers.hide_tanks if formation.all_of("V") else 0),
        ("morale", world.tables.morale[formation.morale].combat),
        ("fatigue", fatigue_modifier(world, formation)),
        ("size", numbers.hide_regiment * (formation.regiments - 1)),
    ]


def roll_to_hide(battle: Battle, table: Table, formation: Formation, what: str = "tries to hide") -> bool:
    """Roll for concealment, and return whether it succeeds.

    Engineers help a Formation that has not moved. If it needed their help, it cannot move this turn.
    """
    engineers_help = not formation.travelled and any(troop.element.has("ENG") for troop in formation.living)
    bonus = battle.numbers.hide_engineers if engineers_help else 0
    terms = [*concealment(battle.world, formation), ("engineers", -bonus)]
    margin = roll_against(table, "hide", formation, what, terms)
    if 0 <= margin < bonus:
        formation.dug_in = True
    return margin >= 0


def may_hide(battle: Battle, formation: Formation) -> bool:
    """Whether a Formation may try to hide now.

    Troops and fighters may try before they are placed on the combat map. Troops may also try at the start
    of any turn, if no enemy is in their hex.
    """
    army = formation.army
    if formation.hidden or formation.tried_hiding:
        return False
    if formation.recon or formation.carrier or formation.waiting:
        return False
    if formation.at:
        if formation.arm != GROUND or battle.enemies_at(formation, formation.at):
            return False
    elif formation.arm not in (GROUND, FIGHTERS):
        return False
    concealed = sum([each.hidden for each in army.formations])
    return concealed < army.most_formations and hiding_cost(battle.world, formation) <= army.pool


def try_hiding(battle: Battle, table: Table, formation: Formation) -> None:
    """Pay for an attempt to hide, and roll for it."""
    formation.army.pool -= hiding_cost(battle.world, formation)
    formation.tried_hiding = True
    formation.hidden = roll_to_hide(battle, table, formation)


def conceal_formations(battle: Battle, table: Table, army: Army) -> Play[None]:
    """Let an army try to hide its Formations, one at a time, until it stops or none may."""
    while able := [formation.number for formation in army.formations if may_hide(battle, formation)]:
        number = yield from ask(Conceal(battle.view(army.side), [None, *able]))
        if number is None:
            return
        try_hiding(battle, table, army[number])


def reveal(table: Table, formation: Formation) -> None:
    """Bring a Formation out of hiding, if it is hidden."""
    if formation.hidden:
        formation.hidden = False
        table.record(
            "revealed", f"{formation} is revealed in {place_name(formation.at)}.", formation=formation.tag
        )


def sneaking(world: World, hexes: int) -> Terms:
    """The target number to stay hidden while moving so many hexes."""
    return [("distance", world.numbers.sneak_per_hex * hexes)]


def flush_out(battle: Battle, table: Table) -> None:
    """Make each hidden Formation that has enemy troops in its hex roll to stay hidden."""
    for each in battle.formations:
        if not each.hidden or not any(enemy.arm == GROUND for enemy in battle.enemies_at(each, each.at)):
            continue
        if not roll_to_hide(battle, table, each, "lies low"):
            reveal(table, each)
