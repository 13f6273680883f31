"""What a designer wants from BattleTech games: why a 'Mech dies, how hot it runs, and which weapons pay."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mechforge.games.battletech.rules.unit import (
    AMMUNITION,
    CENTER_TORSO,
    ENGINE,
    FLOODED,
    FORCED_OFF,
    HEAD,
    WARRIOR,
    WEAPON_BLAST,
    WITHDREW,
)
from mechforge.playtest.contest import Contest
from mechforge.playtest.findings import Cell, Column, Finding
from mechforge.playtest.tally import Tally, UnitTally
from mechforge.units.mech import Mech

MOST_TERMINAL_MECHS = 12
MOST_TERMINAL_WEAPONS = 48
_FATES = {
    "ammunition": ("Ammunition", (AMMUNITION,)),
    "head": ("Head", (HEAD,)),
    "engine": ("Engine", (ENGINE,)),
    "center_torso": ("Center torso", (CENTER_TORSO,)),
    "warrior": ("Warrior", (WARRIOR,)),
    "other": ("Other", (WEAPON_BLAST, FLOODED, FORCED_OFF)),
}
_WHO = (Column("tag", "Unit"), Column("name", "'Mech"))


class Battery(NamedTuple):
    """All of a design's weapons of one name. `tons` includes their ammunition and what is fitted to them."""

    name: str
    number: int
    tons: float
    limited: bool


def batteries(mech: Mech) -> tuple[Battery, ...]:
    """A design's weapons, grouped by name. Weapons that share ammunition share its weight."""
    mounts = [mount for mount in (*mech.weapons, *mech.all("melee")) if "mg-array" not in mount.item.flags]
    feeding = Counter(mount.item.ammo for mount in mounts)
    kilograms: dict[str, list[float]] = {}
    for mount in mounts:
        family = mount.item.ammo
        ammunition = sum(each.mass_kg for each in mech.all("ammunition") if each.item.ammo == family)
        own = mount.mass_kg + (mount.addon.mass_kg if mount.addon else 0)
        kilograms.setdefault(mount.item.name, []).append(own + ammunition / feeding[family])
    limited = {mount.item.name for mount in mounts if mount.item.ammo}
    return tuple(
        Battery(name, len(each), sum(each) / 1000, name in limited) for name, each in kilograms.items()
    )


def findings(contest: Contest, tally: Tally) -> Iterator[Finding]:
    """Three tables: each 'Mech's deaths, its heat, and its weapons."""
    mechs = list(tally.by_unit(contest))
    games = tally.games
    long = len(mechs) > MOST_TERMINAL_MECHS
    causes = dict(_FATES)
    if any(totals.fates[WITHDREW] for _, _, _, totals in mechs):
        causes["withdrew"] = ("Withdrew", (WITHDREW,))
    yield Finding(
        "deaths",
        "Why it dies",
        (
            *_WHO,
            Column("lost", "Lost", ".0%", bar=True),
            *(Column(key, heading, ".0%") for key, (heading, _) in causes.items()),
            Column("falls", "Falls", ".1f"),
        ),
        [(mech.tag, mech.name, *_deaths(totals, games, causes)) for _, _, mech, totals in mechs],
        "Causes are shares of its losses. An explosion that guts a 'Mech counts as the cause; Other is an "
        "exploding weapon, or being forced off the map. Falls are for each game.",
        long,
    )
    yield Finding(
        "heat",
        "How hot it runs",
        (
            *_WHO,
            Column("mean", "Mean", ".1f", bar=True),
            Column("peak", "Peak", ".1f"),
            Column("slowed", "Slowed", ".0%"),
            Column("aim_spoiled", "Aim spoiled", ".0%"),
            Column("shutdowns", "Shutdowns", ".2f"),
            Column("cook_offs", "Cook-offs", ".2f"),
        ),
        [
            (mech.tag, mech.name, *_heat(totals.counts, games))
            for _, _, mech, totals in mechs
            if totals.counts["heat phases"]
        ],
        "Heat at the end of a turn, and a game's highest. Slowed and Aim spoiled are shares of its turns; "
        "the rest are for each game. The bot holds fire to stay cool, so heat also shows as idle weapons.",
        long,
    )
    rows = [
        (mech.tag, *row)
        for side, place, mech, totals in mechs
        for row in _weapons(totals.counts, contest.details[side][place], games)
    ]
    yield Finding(
        "weapons",
        "Which weapons earn their tons",
        (
            _WHO[0],
            Column("weapon", "Weapon"),
            Column("number", "No.", ","),
            Column("tons", "Tons", ".1f"),
            Column("shots", "Shots", ".1f"),
            Column("hit_rate", "Hit", ".0%"),
            Column("damage", "Damage", ".1f"),
            Column("damage_per_ton", "Damage per ton", ".1f", bar=True),
            Column("damage_per_heat", "Damage per heat", ".1f"),
            Column("ran_dry", "Ran dry", ".0%"),
        ),
        rows,
        "Shots and damage are for each game. Tons include ammunition and fire control, not heat sinks. "
        "Ran dry is the share of games in which it fired the last of a kind of ammunition.",
        len(rows) > MOST_TERMINAL_WEAPONS,
    )


def _deaths(tally: UnitTally, games: int, causes: dict[str, tuple[str, tuple[str, ...]]]) -> list[Cell]:
    lost = tally.fates.total()
    shares = [
        sum(tally.fates[fate] for fate in fates) / lost if lost else None for _, fates in causes.values()
    ]
    return [lost / games, *shares, tally.counts["falls"] / games]


def _heat(counts: Counter[str], games: int) -> list[Cell]:
    turns = counts["heat phases"]
    return [
        counts["heat"] / turns,
        counts["peak heat"] / games,
        counts["slowed"] / turns,
        counts["aim spoiled"] / turns,
        counts["shutdowns"] / games,
        counts["cook-offs"] / games,
    ]


def _weapons(counts: Counter[str], own: tuple[Battery, ...], games: int) -> Iterator[list[Cell]]:
    """A row for each of a 'Mech's weapons, the best for its weight first, and then its physical attacks."""
    mounted = {battery.name for battery in own}
    used = sorted(key.removeprefix("shots:") for key in counts if key.startswith("shots:"))
    ranked = sorted(own, key=lambda battery: -counts[f"damage:{battery.name}"] / (battery.tons or 1))
    unmounted = [Battery(name, number=0, tons=0, limited=False) for name in used if name not in mounted]
    for name, number, tons, limited in (*ranked, *unmounted):
        shots, damage, heat = (counts[f"{kind}:{name}"] for kind in ("shots", "damage", "heat"))
        yield [
            name,
            number or None,
            tons or None,
            shots / games,
            counts[f"hits:{name}"] / shots if shots else None,
            damage / games,
            damage / games / tons if tons else None,
            damage / heat if heat else None,
            counts[f"dry:{name}"] / games if limited else None,
        ]
