"""Concealing a Formation, and keeping it concealed."""

from fractions import Fraction

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army, Formation
from mechforge.games.acs.rules.battle import Battle, Listed, Terms, roll_against
from mechforge.games.acs.rules.force import FIGHTERS, GROUND
from mechforge.games.acs.rules.geography import named
from mechforge.games.acs.rules.world import World


class Conceal(Listed[int | None]):
    """Try to hide one more Formation, or stop."""

    log_name = "Conceal"
    choice_type = int | None


def hiding_cost(world: World, formation: Formation) -> Fraction:
    return Fraction(formation.regiments * world.numbers.hide_percent, 100)


def weariness(world: World, formation: Formation) -> int:
    return max(0, formation.fatigue // world.numbers.fatigue_divisor - world.numbers.fatigue_allowance)


def concealment(world: World, formation: Formation) -> Terms:
    """The TN to hide, without the help of engineers."""
    numbers = world.numbers
    tech = max(troop.element.tech for troop in formation.living)
    return [
        ("experience", world.tables.experience[formation.skill].concealment),
        ("technology", -{"A": numbers.hide_tech_a, "B": numbers.hide_tech_b}.get(tech, 0)),
        ("air superiority", -world.air[formation.side]),
        ("infantry", -numbers.hide_infantry * formation.all_of("CI", "BA")),
        ("tanks", -numbers.hide_tanks * formation.all_of("V")),
        ("morale", world.tables.morale[formation.morale].combat),
        ("fatigue", weariness(world, formation)),
        ("size", numbers.hide_regiment * (formation.regiments - 1)),
    ]


def roll_to_hide(battle: Battle, table: Table, formation: Formation, what: str = "tries to hide") -> bool:
    """Engineers help if they are needed and the Formation has not moved, and it then stays where it is."""
    able = not formation.travelled and any(troop.element.has("ENG") for troop in formation.living)
    engineers = battle.numbers.hide_engineers * able
    terms = [*concealment(battle.world, formation), ("engineers", -engineers)]
    margin = roll_against(table, "hide", formation, what, terms)
    formation.dug_in = formation.dug_in or 0 <= margin < engineers
    return margin >= 0


def may_hide(battle: Battle, formation: Formation) -> bool:
    """Troops and fighters may before they are placed on the combat map, and troops at any turn's start."""
    army = formation.army
    if (
        formation.hidden
        or formation.tried_hiding
        or formation.recon
        or formation.carrier
        or formation.waiting
    ):
        return False
    if formation.at:
        if formation.arm != GROUND or battle.enemies_at(formation, formation.at):
            return False
    elif formation.arm not in (GROUND, FIGHTERS):
        return False
    concealed = sum([each.hidden for each in army.formations])
    return concealed < army.most_formations and hiding_cost(battle.world, formation) <= army.pool


def try_hiding(battle: Battle, table: Table, formation: Formation) -> None:
    formation.army.pool -= hiding_cost(battle.world, formation)
    formation.tried_hiding = True
    formation.hidden = roll_to_hide(battle, table, formation)


def conceal_formations(battle: Battle, table: Table, army: Army) -> Play[None]:
    while able := [formation.number for formation in army.formations if may_hide(battle, formation)]:
        if (number := (yield from ask(Conceal(battle.view(army.side), [None, *able])))) is None:
            return
        try_hiding(battle, table, army[number])


def reveal(table: Table, formation: Formation) -> None:
    if formation.hidden:
        formation.hidden = False
        table.record(
            "revealed", f"{formation} is revealed in {named(formation.at)}.", formation=formation.tag
        )


def sneaking(world: World, hexes: int) -> Terms:
    return [("distance", world.numbers.sneak_per_hex * hexes)]


def flush_out(battle: Battle, table: Table) -> None:
    """A hidden Formation with enemy troops in its hex must roll to stay hidden."""
    for each in battle.formations:
        if not each.hidden or not any(enemy.arm == GROUND for enemy in battle.enemies_at(each, each.at)):
            continue
        if not roll_to_hide(battle, table, each, "lies low"):
            reveal(table, each)
