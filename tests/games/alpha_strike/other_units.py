"""Cards of the types that are not BattleMechs, and small modern battles with them."""

from functools import partial

from tests.games.alpha_strike.tabletop import battle, card, duel, mech

modern = partial(battle, edition="modern")
modern_duel = partial(duel, edition="modern")


def vehicle(move='10"t', *specials, damage="3/3/2", **others):
    return card(damage, *specials, move=move, **{"type": "CV"} | others)


def suits(*specials, move='6"j', damage="2/1/0", **others):
    figures = {"type": "BA", "size": 1, "armor": 1, "structure": 2, "pv": 15} | others
    return card(damage, *specials, move=move, **figures)


def platoon(*specials, move='4"f', **others):
    return suits(*specials, move=move, **{"type": "CI", "pv": 8} | others)


def protomech(*specials, move='10"', **others):
    return card("2/2/0", *specials, move=move, type="PM", size=1, **others)


def alone(figures, *pieces):
    """One unit at (24, 10) that has yet to move, with its only enemy far away."""
    state = modern([mech(24, 10, figures)], [mech(2, 46)], *pieces)
    state.units[0].mode = None
    return state
