"""Two published vehicles. Battle Value 2, cost and card are the Master Unit List's; the rest is by hand."""

from mechforge.kinds.vehicle.battle_value import battle_value
from mechforge.kinds.vehicle.battle_value_1 import battle_value_1
from mechforge.kinds.vehicle.card import to_card
from mechforge.kinds.vehicle.cost import cost
from mechforge.kinds.vehicle.element import to_element
from tests.kinds.vehicle.builder import MANTICORE, RULESET, WARRIOR, blk, built, checked


def tons_by_part(vehicle):
    return {part: mass_kg / 1000 for part, mass_kg in vehicle.masses_kg.items() if mass_kg}


def test_the_manticore_is_legal_and_weighs_60_tons():
    result = checked(**MANTICORE)
    assert result.diagnostics == ()
    tank = result.design
    assert tons_by_part(tank) == {
        "structure": 6,
        "engine": 17.5,
        "controls": 3,
        "heat sinks": 3,
        "armor": 11,
        "turret": 1.5,
        "weapons": 16,
        "ammunition": 2,
    }
    assert (tank.frame.rating, tank.item_slots, tank.free_slots) == (240, 17, 11)
    assert (tank.cruise_mp, tank.flank_mp, tank.crew, tank.total_structure) == (4, 6, 4, 30)


def test_the_warrior_is_legal_and_weighs_21_tons():
    result = checked(**WARRIOR)
    assert result.diagnostics == ()
    vtol = result.design
    assert tons_by_part(vtol) == {
        "structure": 2.5,
        "engine": 3,
        "controls": 1.5,
        "rotor": 2.5,
        "armor": 1.5,
        "weapons": 8,
        "ammunition": 2,
    }
    assert (vtol.frame.rating, vtol.item_slots, vtol.free_slots) == (50, 9, 5)


def test_values():
    tank = built(**MANTICORE)
    vtol = built(**WARRIOR)
    assert (battle_value(tank), battle_value_1(tank, RULESET), cost(tank)) == (993, 619, 2_640_800)
    assert (battle_value(vtol), battle_value_1(vtol, RULESET), cost(vtol)) == (295, 205, 570_350)


def test_the_manticores_card():
    card = to_card(built(**MANTICORE), RULESET)
    assert (card.type, card.size, card.move, card.armor, card.structure) == ("CV", 3, '8"t', 6, 3)
    assert list(map(str, card.damage)) == ["3", "3", "2"]
    assert (card.specials, card.pv) == (("IF1", "SRCH", "TUR(2/3/2,IF1)"), 28)


def test_the_warriors_card():
    card = to_card(built(**WARRIOR), RULESET)
    assert (card.size, card.move, card.armor, card.structure) == (1, '18"v', 1, 2)
    assert list(map(str, card.damage)) == ["1", "1", "0*"]
    assert (card.specials, card.pv) == (("ATMO", "EE", "SRCH"), 15)


def test_elements():
    def figures(design):
        element = to_element(built(**design), RULESET)
        damage = (element.pointblank, element.medium, element.long)
        return element.weight_class, element.mp, element.motive, element.structure, damage, element.points

    assert figures(MANTICORE) == ("heavy", 4, "t", 7, (2, 3, 2), 6)
    assert figures(WARRIOR) == ("light", 9, "v", 1, (1, 1, 0), 2)


def test_the_commands_read_a_vehicle(run, tmp_path):
    path = tmp_path / "manticore.blk"
    path.write_text(blk(**MANTICORE))
    assert run("validate", path).exit_code == 0
    assert "2,640,800" in run("show", path).output
    assert "TUR(2/3/2,IF1)" in run("convert", path, "--to", "alpha-strike", "--explain").output
