import pytest

from mechforge.engine.match import IllegalChoice, Match
from mechforge.games.alpha_strike.rules.abilities import (
    attach_cards,
    demoralize,
    form_up,
    hand_out_for_the_turn,
)
from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.force import Lance, MechWarriorCard
from mechforge.games.alpha_strike.rules.initiative import roll_initiative
from mechforge.games.alpha_strike.rules.movement import Move
from mechforge.games.alpha_strike.rules.support import BuySupport, Call, buy_support, call_support
from mechforge.games.alpha_strike.rules.turn import movement_phase
from mechforge.units.pilot_abilities import Ability
from tests.games.alpha_strike.tabletop import (
    D6,
    HIT,
    MISS,
    attack,
    attack_roll,
    battle,
    building,
    card,
    duel,
    end_turn,
    hands,
    mech,
    move_refusal,
    rolling,
    setup,
    strip,
    through,
)  # fmt: skip


def run(part, state, *choices, rolls=(), args=()):
    table = rolling(*rolls)
    return through(part(state, table, *args), table, *choices)


def formed(*types, size=4, choices=(), pieces=(), enemies=None, figures=None):
    """Side A in formations of these types, each led by its first unit. A Support one backs the first."""
    units = [mech(4 + 3 * n, 10, figures) for n in range(size * len(types))]
    lances = [
        Lance(kind, kind, (*range(n * size, (n + 1) * size),), n * size, 0) for n, kind in enumerate(types)
    ]
    state = battle(units, enemies or [mech(4, 20)], *pieces, a={"lances": tuple(lances)})
    run(form_up, state, *choices)
    return state


def holders(state, ability):
    return [unit.number for unit in state.units if ability in unit.abilities]


def destroy(state, *numbers):
    for number in numbers:
        state.units[number].fate = "structure gone"
    end_turn(state)


@pytest.mark.rule("AS-SUPPORT")
@pytest.mark.parametrize(
    "purchase",
    [("heavy bombing",) * 3, ("light strike", "light strike", "heavy strike", "thumper", "sniper")],
)
def test_the_books_two_purchases_cost_twelve(purchase):
    assert BuySupport(0, duel(), 12).refusal(purchase) is None
    assert "costs 12 points" in BuySupport(0, duel(), 11).refusal(purchase)


@pytest.mark.rule("AS-SUPPORT")
@pytest.mark.parametrize(("die", "points"), [(2, None), (3, 5), (4, 5), (5, 12), (6, 12)])
def test_support_points_can_be_rolled(die, points):
    agreed, table = setup([card()], [card()], roll_for_support=True), rolling(D6(die))
    decision = Match(buy_support(agreed.battle(), table, agreed.forces), table).decision
    assert (decision and decision.points) == points


@pytest.mark.rule("AS-SUPPORT")
def test_each_piece_of_support_is_used_once_hit_or_miss():
    hand, table = hands(["light strike", "thumper"])[0], rolling(MISS)
    match = Match(call_support(duel(), table, hand), table)
    match.choose(Call("light strike", 1))
    with pytest.raises(IllegalChoice, match="none of that"):
        match.choose(Call("light strike", 1))
    assert match.decision.refusal(Call("thumper", 1))
    match.choose(None)
    assert (match.decision, hand.value) == (None, ["thumper"])


@pytest.mark.rule("AS-STRIKE")
@pytest.mark.parametrize(
    ("kind", "roll", "damage"),
    [("light strike", 5, 1), ("light strike", 4, 0), ("heavy strike", 6, 2), ("heavy strike", 5, 0)],
)
def test_a_strike_takes_no_modifiers_and_needs_no_line_of_sight(kind, roll, damage):
    state = duel(None, None, strip("hill", 5, 7, 6), strip("woods", 10, 20, 2), inches=10)
    run(call_support, state, Call(kind, 1), rolls=[roll], args=hands([kind])[:1])
    assert state.units[1].armor == 5 - damage


@pytest.mark.rule("AS-BLAST")
@pytest.mark.parametrize(
    ("kind", "needs", "damage"),
    [("light bombing", 5, 1), ("heavy bombing", 7, 2), ("thumper", 7, 1), ("sniper", 8, 2)],
)
def test_a_blast_hurts_every_base_it_touches_and_scatters_on_a_miss(kind, needs, damage):
    # Direction 2 is 60 degrees from north, and a 3 carries it 6": to (29.2, 27).
    state = battle([mech(21.4, 24)], [mech(24, 24), mech(24, 26.7), mech(29.2, 27)])
    run(call_support, state, Call(kind, at=(24, 24)), rolls=[needs], args=hands([kind])[:1])
    assert [unit.taken for unit in state.units] == [damage, damage, 0, 0]
    run(call_support, state, Call(kind, at=(24, 24)), rolls=[needs - 1, D6(2), D6(3)], args=hands([kind])[:1])
    assert [unit.taken for unit in state.units] == [damage, damage, 0, damage]


def carded(cost, *choices, rolls=()):
    own = (MechWarriorCard("Ace", 0, 2, 2, ("Sniper",)), MechWarriorCard("Spare", 0, 0, 3))
    other = (MechWarriorCard("Rival", 0, 4, 2),)
    agreed = setup(
        [mech(2, 2, skill=3)],
        [mech(2, 40), mech(6, 40)],
        a={"mechwarriors": own},
        b={"mechwarriors": other},
        mechwarrior_cost=cost,
    )
    state = agreed.battle()
    run(attach_cards, state, *choices, rolls=rolls, args=[agreed.forces])
    return state


@pytest.mark.rule("AS-PILOTCARD")
def test_a_card_that_improves_skill_three_to_two_improves_an_opposing_four_to_three():
    state = carded(2, 0, 0, 2)
    assert [unit.skill for unit in state.units] == [2, 4, 3]
    assert holders(state, Ability.SNIPER) == [0]


@pytest.mark.rule("AS-PILOTCARD")
@pytest.mark.parametrize(("die", "choices", "skill"), [(1, (), 3), (5, (0, 0, 2), 2), (6, (), 3)])
def test_the_cost_is_half_a_die_and_both_sides_need_a_card_of_it(die, choices, skill):
    assert carded(None, *choices, rolls=[D6(die)]).units[0].skill == skill


@pytest.mark.rule("AS-PILOTCARD")
def test_a_headhunter_gains_initiative_for_a_fallen_leader():
    state = battle(
        [mech(2, 2, abilities=["Headhunter"])], [mech(2, 40), mech(6, 40, card(pv=50)), mech(9, 40)]
    )
    destroy(state, 1)
    assert run(roll_initiative, state, rolls=[7, 7, 5, 6]) == 1
    destroy(state, 2)
    assert run(roll_initiative, state, rolls=[7, 7]) == 0


@pytest.mark.rule("AS-BONUS", "AS-RECON")
def test_a_recon_formation_is_all_aces_while_three_are_not_destroyed():
    state = formed("recon")
    destroy(state, 0)
    assert set(holders(state, Ability.ACE)) >= {1, 2, 3}
    destroy(state, 1)
    assert holders(state, Ability.ACE) == []


@pytest.mark.rule("AS-ACE")
def test_a_maneuvering_ace_pays_nothing_extra_for_woods_but_does_for_rough():
    assert move_refusal(formed("recon", pieces=[strip("woods", 5, 30, 2)]), (7, 20), unit=1) is None
    assert move_refusal(formed("recon", pieces=[strip("rough", 5, 30)]), (7, 15.1), unit=1)
    assert move_refusal(formed("", pieces=[strip("woods", 5, 30, 2)]), (7, 15.1), unit=1)


@pytest.mark.rule("AS-BATTLE", "AS-LUCKY")
def test_a_battle_star_shares_seven_uses_of_lucky():
    state = formed("battle", size=5)
    for use in range(7):
        attack(state, MISS, MISS, unit=use % 2, target=5, choices=[True])
    attack(state, MISS, target=5)
    assert state.sides[0].formations[0].luck == 0


@pytest.mark.rule("AS-LUCKY", "AS-BONUS")
def test_lucky_rerolls_an_attack_once_and_is_lost_with_the_formation():
    state = formed("battle")
    attack(state, MISS, target=4, choices=[False])
    attack(state, MISS, HIT, target=4, choices=[True])
    assert (state.units[4].armor, state.sides[0].formations[0].luck) == (2, 5)
    destroy(state, 1, 2)
    assert not attack(state, MISS, target=4).told("lucky")


@pytest.mark.rule("AS-LUCKY", "AS-MULTI")
def test_with_multiple_rolls_lucky_rerolls_them_all_and_the_second_result_stands():
    state = battle([mech(24, 2, abilities=["Lucky 2"])], [mech(24, 6)], multiple_attack_rolls=True)
    attack(state, HIT, HIT, MISS, MISS, HIT, MISS, choices=[True])
    assert (state.units[1].armor, state.units[0].luck) == (4, 1)


@pytest.mark.rule("AS-COMMAND")
def test_a_command_formation_gives_intuition_to_two_who_are_not_its_commander():
    assert holders(formed("command", choices=[(1, 3)]), Ability.INTUITION) == [1, 3]
    for refused in (0, 1), (1, 2, 3):
        with pytest.raises(IllegalChoice):
            formed("command", choices=[refused])


@pytest.mark.rule("AS-REROLL")
def test_a_commander_rerolls_initiative_every_second_turn_and_the_new_roll_stands():
    state = formed("command", choices=[(1, 2)])
    assert run(roll_initiative, state, True, rolls=[9, 8, 3]) == 1
    end_turn(state)
    assert run(roll_initiative, state, rolls=[3, 8]) == 1
    end_turn(state)
    assert run(roll_initiative, state, True, rolls=[3, 8, 9]) == 0
    end_turn(state)
    destroy(state, 0)
    assert run(roll_initiative, state, rolls=[3, 8]) == 1


def intuitive_turn(state, winner, *rolls):
    """A Movement Phase in which all stand still, and Combat Intuition fires whenever it may."""
    for unit in state.units:
        unit.begin_turn()
    table = rolling(*rolls)
    match = Match(movement_phase(state, table, winner), table)
    while decision := match.decision:
        unit = decision.units[0]
        stand = Move(unit.number, "standstill", (unit.spot.at,), unit.facing)
        match.choose(stand if type(decision).__name__ == "ChooseMove" else Attack(0, "weapon", 1))
    return len(table.told("attack"))


@pytest.mark.rule("AS-INTUITION")
def test_combat_intuition_needs_the_initiative_and_rests_for_two_turns():
    state = battle([mech(24, 2, abilities=["combat intuition"])], [mech(24, 6)])
    assert intuitive_turn(state, 1) == 0
    attacks = []
    for _ in range(4):
        attacks.append(intuitive_turn(state, 0, MISS))
        assert state.units[0].attacked == attacks[-1]
        end_turn(state)
    assert attacks == [1, 0, 0, 1]


@pytest.mark.rule("AS-INTUITION")
def test_damage_from_combat_intuition_takes_effect_at_once():
    state = battle([mech(24, 2, card("9/9/9"), abilities=["Combat Intuition"])], [mech(24, 6), mech(2, 40)])
    intuitive_turn(state, 0, HIT)
    assert state.units[1].gone


@pytest.mark.rule("AS-ASSAULT", "AS-FIRE")
@pytest.mark.parametrize(("kind", "ability"), [("assault", Ability.DEMORALIZER), ("fire", Ability.SNIPER)])
def test_assault_and_fire_formations_pick_two_anew_each_turn(kind, ability):
    state = formed(kind)
    for chosen in (0, 1), (2, 3), (1,):
        run(hand_out_for_the_turn, state, chosen)
        assert holders(state, ability) == list(chosen)
    with pytest.raises(IllegalChoice):
        run(hand_out_for_the_turn, state, (0, 1, 2))


@pytest.mark.rule("AS-SNIPER")
@pytest.mark.parametrize(("y", "modifier"), [(6, 0), (20, 1), (40, 2)])
def test_a_sniper_halves_range_modifiers(y, modifier):
    assert (
        attack_roll(battle([mech(24, 2, abilities=["Sniper"])], [mech(24, y)])).target_number == 6 + modifier
    )


@pytest.mark.rule("AS-DEMORALIZER")
@pytest.mark.parametrize(("roll", "after"), [(8, (8, 1, 9)), (7, (10, 2, 8))])
def test_intimidation_needs_eight_plus_skill_less_size_and_lasts_the_next_turn(roll, after):
    state = battle([mech(24, 2, card(size=4), abilities=["Demoralizer"]), mech(28, 2)], [mech(24, 20)])
    target = state.units[2]
    run(demoralize, state, 2, rolls=[roll], args=[0])
    assert (target.move, state.units[0].attacked) == (10, False)
    end_turn(state)
    assert (target.move, target.tmm, attack_roll(state, unit=2, target=0).target_number) == after
    assert attack_roll(state, unit=2, target=1).target_number == 8
    end_turn(state)
    assert (target.move, target.tmm) == (10, 2)


@pytest.mark.rule("AS-DEMORALIZER")
def test_intimidation_reaches_medium_range_in_sight_and_leaves_two_inches_of_move():
    enemies = [mech(24, 27, card(move='3"')), mech(26, 28), mech(2, 8)]
    state = battle([mech(24, 2, abilities=["Demoralizer"])], enemies, building(5, 8))
    table = rolling(HIT)
    match = Match(demoralize(state, table, 0), table)
    assert match.decision.candidates() == [None, 1]
    match.choose(1)
    end_turn(state)
    assert (state.units[1].move, state.units[1].tmm) == (2, 0)


@pytest.mark.rule("AS-STRIKER", "AS-SPEED")
def test_three_strikers_gain_two_inches_on_the_ground_before_sprinting_but_no_tmm():
    state = formed("striker", choices=[(0, 1, 3)], figures=card(move='12"j'))
    assert [unit.move for unit in state.units[:4]] == [14, 14, 12, 14]
    assert (state.units[0].allowance("sprint"), state.units[0].jump, state.units[0].tmm) == (21, 12, 2)


@pytest.mark.rule("AS-BACKUP")
@pytest.mark.parametrize(
    ("backed", "choices", "ability", "supporters"),
    [
        ("recon", [(4, 5)], Ability.ACE, [4, 5]),
        ("striker", [(0, 1, 2), (6,)], Ability.SPEED_DEMON, [6]),
        ("command", [(1, 2), (4, 7)], Ability.INTUITION, [4, 7]),
    ],
)
def test_a_support_formation_has_half_of_anothers_bonus_and_keeps_it_when_that_falls(
    backed, choices, ability, supporters
):
    state = formed(backed, "support", choices=choices)
    assert state.sides[0].formations[1].most_holders == len(supporters)
    destroy(state, 0, 1)
    assert holders(state, ability) == supporters
    assert run(roll_initiative, state, rolls=[3, 8]) == 1


@pytest.mark.rule("AS-BACKUP")
def test_supporting_a_battle_star_gives_half_its_luck_rounded_up():
    assert [each.luck for each in formed("battle", "support", size=5).sides[0].formations] == [7, 4]


@pytest.mark.rule("AS-SUPPORT", "AS-STRIKE")
def test_support_fixed_by_a_scenario_is_not_bought_again_and_a_twelve_rolls_a_critical():
    agreed = setup([card()], [card()], a={"support_points": 5, "support": ("light strike",)})
    own, other = run(buy_support, agreed.battle(), args=[agreed.forces])
    assert (own.value, other.value) == (["light strike"], [])
    state = duel()
    run(call_support, state, Call("light strike", 1), rolls=[12, 4], args=[own])
    assert state.units[1].hits == {"fire control": 1}


@pytest.mark.rule("AS-PILOTCARD")
def test_a_headhunters_bonus_stops_at_three():
    lances = tuple(Lance("", "", (number,)) for number in range(5))
    enemies = [mech(2 + 3 * number, 40) for number in range(5)]
    state = battle([mech(2, 2, abilities=["Headhunter"])], enemies, b={"lances": lances})
    destroy(state, 1, 2, 3, 4)
    assert run(roll_initiative, state, rolls=[4, 7, 4, 6]) == 0


@pytest.mark.rule("AS-DEMORALIZER")
def test_intimidation_shortens_a_jump_too():
    state = battle([mech(24, 2, abilities=["Demoralizer"])], [mech(24, 20, card(move='10"j'))])
    run(demoralize, state, 1, rolls=[HIT], args=[0])
    end_turn(state)
    assert (state.units[1].jump, state.units[1].jump_tmm) == (8, 2)
