"""Wars of every kind, made up from a seed."""

from dataclasses import replace
from random import Random

from mechforge.convert.acs import stock_element
from mechforge.games.acs.rules.force import Facility, Force, Fortification, Invasion, Plan
from mechforge.games.acs.rules.setup import Setup
from mechforge.rulesets.ruleset import load_ruleset
from mechforge.units.combat_element import Member
from tests.games.acs.wars import tables


def _element(chance, like):
    element = stock_element(like, load_ruleset(), chance.randint(0, 7))
    members = tuple(Member(f"Unit {n}", chance.randint(1, 18), 30) for n in range(element.cards))
    return replace(
        element,
        command=chance.choice("XY"),
        loyalty=chance.choice(("questionable", "reliable", "fanatical")),
        mp=chance.choice((element.mp,) * 5 + (0, 1)),
        members=chance.choice((members, ())),
    )


def _force(chance, letter, most):
    stock = list(load_ruleset().table("acs_elements").rows)
    likes = ["Medium 'Mech battalion", *chance.choices(stock, k=chance.randrange(most))]
    elements = tuple(_element(chance, like) for like in likes)
    orders = chance.choice(("", "transport", "drop") if letter == "A" else ("", "defend"))
    ships = stock_element("DropShip squadron", load_ruleset())
    return Force(
        letter * 3,
        letter,
        (replace(elements[0], loyalty="fanatical", command="Z"), *elements[1:]),
        chance.choice(list(tables().organisations)),
        (Plan("First", (0,), orders=orders),),
        satellites=chance.random() < 0.5,
        lent=() if any(each.type == "DS" for each in elements) else (ships, ships),
    )


def made_up_war(seed, most=8):
    chance = Random(seed)
    forts = tuple(
        Fortification(
            f"H{number}",
            kind := chance.choice(("standard", "capital", "castle brian")),
            chance.randint(1, 4 if kind == "standard" else 5),
            chance.randint(0, 3),
            chance.randint(0, 2) * (kind != "standard"),
            chance.random() < 0.3,
            chance.random() < 0.3,
        )
        for number in range(1, chance.randint(1, 3))
    )
    facilities = tuple(
        Facility(f"H{n}", "minor industry", 132) for n in chance.sample(range(1, 8), chance.randrange(3))
    )
    invasion = Invasion(
        approach=chance.random() < 0.5,
        rings=chance.randint(1, 3),
        fortifications=forts,
        facilities=facilities,
        air_bases=chance.choice(((), ("H1",))),
        take_facilities=bool(facilities) and chance.random() < 0.5,
        jump=chance.choice("POM"),
        in_system_jumps=chance.random() < 0.5,
        transit_days=chance.choice((None, None, 2, 19)),
        nuclear_weapons=tuple(chance.choices(list(tables().nuclear), k=chance.randrange(3))),
        whole_commands=chance.random() < 0.2,
        turn_limit=chance.randint(1, 10),
    )
    return Setup((_force(chance, "A", most), _force(chance, "B", most)), tables(), invasion)
