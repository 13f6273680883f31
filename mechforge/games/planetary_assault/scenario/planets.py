"""A scenario's planet and starting positions, checked; and a planet written out as a scenario has it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mechforge.core.diagnostic import Diagnostic
from mechforge.core.text import counted, did_you_mean, listed, match_key
from mechforge.formats.yaml_file import YamlFile, plain_key
from mechforge.formats.yaml_writer import inline
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.generator import USUAL_WATER, generate
from mechforge.games.planetary_assault.rules.globe import (
    NEIGHBOURS,
    ROW_LENGTHS,
    ROW_NAMES,
    ROW_STARTS,
    hex_name,
    hex_named,
)
from mechforge.games.planetary_assault.rules.placing import starting_places
from mechforge.games.planetary_assault.rules.planet import LETTERS, OCEAN, Planet
from mechforge.games.planetary_assault.rules.space import (
    NADIR,
    ORBIT,
    PIRATE_POINT,
    PLANET,
    ZENITH,
    on_surface,
)
from mechforge.games.planetary_assault.rules.terms import Force
from mechforge.games.planetary_assault.rules.view import World
from mechforge.games.planetary_assault.scenario.model import PlanetEntry, PositionEntry
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.units.counter import Counter

Path = tuple[str | int, ...]
_IN_SPACE = {"planet": PLANET, "zenith": ZENITH, "nadir": NADIR, "piratepoint": PIRATE_POINT}
_KEY = listed(f"`{letter}` for {'ocean' if letter == OCEAN else name}" for letter, name in LETTERS.items())


class PlaceReader:
    """Reads what a scenario says of places. What is wrong is added to `faults`."""

    def __init__(self, file: YamlFile, faults: list[Diagnostic]) -> None:
        self.file = file
        self.faults = faults

    def fault(self, message: str, path: Path, remedy: str) -> None:
        self.faults.append(BAD_SCENARIO(message, self.file.place(*path), remedy))

    def planet(self, entry: PlanetEntry) -> Planet | None:
        """The scenario's planet. It is None if each game has its own, or if it is faulty."""
        before = len(self.faults)
        if entry.map is not None:
            letters = self._letters(entry.map)
            if len(self.faults) > before:
                return None
            planet = Planet(letters)
        elif entry.seed is not None:
            planet = generate(entry.seed, entry.water or USUAL_WATER)
        else:
            return None
        named = {
            key: self._land(planet, getattr(entry, key), ("planet", key))
            for key in ("lakes", "islands", "canals")
        }
        straits = self._straits(planet, entry)
        hexsides = self._hexsides(planet, entry)
        every = [*(at for hexes in named.values() for at in hexes), *straits]
        if twice := sorted({at for at in every if every.count(at) > 1}):
            message = (
                f"{listed(map(hex_name, twice))} cannot be two of a lake, an island, a canal and a strait"
            )
            self.fault(message, ("planet",), "name each hex once")
        kept = {key: [at for at in getattr(planet, key) if at not in every] for key in named}
        planet = replace(
            planet,
            name=entry.name or planet.name,
            lakes=(*kept["lakes"], *named["lakes"]),
            islands=named["islands"],
            canals=(*kept["canals"], *named["canals"]),
            straits=(*(each for each in planet.straits if each[0] not in every), *straits.items()),
            hexsides=hexsides,
        )
        return None if len(self.faults) > before else planet

    def _letters(self, typed: dict[str, str]) -> str:
        """The map's rows as one string, with a letter for each hex's terrain."""
        rows = {name.strip().upper(): "".join(row.lower().split()) for name, row in typed.items()}
        for name in rows:
            if name not in tuple(ROW_NAMES):
                self.fault(
                    f"there is no row `{name}`", ("planet", "map", plain_key(name)), "the rows are A to P"
                )
        if missing := [name for name in ROW_NAMES if name not in rows]:
            self.fault(f"the map has no row {listed(missing, 'or')}", ("planet", "map"), "give rows A to P")
        for name, length in zip(ROW_NAMES, ROW_LENGTHS, strict=True):
            row = rows.get(name, OCEAN * length)
            path = ("planet", "map", plain_key(name))
            if strange := sorted(set(row) - set(LETTERS)):
                self.fault(f"row {name} has `{strange[0]}`, which is no terrain", path, f"write {_KEY}")
            elif len(row) != length:
                message = f"row {name} has {counted(len(row), 'letter')}, and needs {length}"
                self.fault(message, path, "give one letter for each hex")
        return "".join(rows.get(name, "") for name in ROW_NAMES)

    def _hex(self, name: str, path: Path) -> int | None:
        if (at := hex_named(name)) is None:
            row = ROW_NAMES.find(name.strip()[:1].upper() or "?")
            remedy = "write a row from A to P and a number, as in G7"
            if row >= 0 and name.strip()[1:].strip().isdecimal():
                remedy = f"row {ROW_NAMES[row]} runs from 1 to {ROW_LENGTHS[row]}"
            self.fault(f"there is no hex `{name}`", path, remedy)
        return at

    def _land(self, planet: Planet, names: Sequence[str], path: Path) -> tuple[int, ...]:
        """The hexes named, each of which must have land."""
        found = [at for name in names if (at := self._hex(name, path)) is not None]
        for at in found:
            if planet.letters[at] == OCEAN:
                self.fault(f"{hex_name(at)} is an ocean hex", path, "name a hex that has land")
        return tuple(dict.fromkeys(found))

    def _adjoining(self, at: int, others: Sequence[int], path: Path) -> None:
        for other in others:
            if other not in NEIGHBOURS[at]:
                remedy = f"its neighbours are {listed(map(hex_name, sorted(NEIGHBOURS[at])))}"
                self.fault(f"{hex_name(other)} is not next to {hex_name(at)}", path, remedy)

    def _straits(self, planet: Planet, entry: PlanetEntry) -> dict[int, tuple[tuple[int, ...], ...]]:
        """Each strait's hex, with the neighbours that each of its shores touches."""
        found = {}
        for number, strait in enumerate(entry.straits):
            path = ("planet", "straits", number)
            for at in self._land(planet, [strait.hex], (*path, "hex")):
                found[at] = tuple(self._land(planet, shore, (*path, "shores")) for shore in strait.shores)
                touched = [other for shore in found[at] for other in shore]
                self._adjoining(at, touched, (*path, "shores"))
                if len(set(touched)) < len(touched):
                    self.fault("two shores touch the same hex", (*path, "shores"), "name each neighbour once")
        return found

    def _hexsides(self, planet: Planet, entry: PlanetEntry) -> tuple[tuple[int, int, str], ...]:
        found = []
        for number, hexside in enumerate(entry.hexsides):
            path = ("planet", "hexsides", number, "between")
            pair = [at for name in hexside.between for at in self._land(planet, [name], path)]
            if len(pair) == 2:
                self._adjoining(pair[0], pair[1:], path)
                found.append((pair[0], pair[1], str(hexside.crossing)))
        return tuple(found)

    def positions(
        self, entries: Sequence[PositionEntry], force: Force, world: World
    ) -> tuple[tuple[int, int], ...]:
        """Each counter that the scenario places, with its place. The rules must allow it there."""
        placed: dict[int, int] = {}
        for index, entry in enumerate(entries):
            path = ("defender", "positions", index)
            number = self._unit(entry.unit, force, placed, (*path, "unit"))
            place = self._place(entry.at, (*path, "at"))
            if number is None or place is None:
                continue
            counter = force.counters[number]
            kinds = [(at, arms.arm_of(force.counters[other])) for other, at in placed.items()]
            settled = [(at, arm) for at, arm in kinds if arm in arms.SETTLEMENTS]
            if place in starting_places(world, arms.arm_of(counter), settled):
                placed[number] = place
            else:
                message = f"{counter.name} cannot start in {world.system.name(place)}"
                self.fault(message, (*path, "at"), _where_instead(world, counter, place))
        return tuple(placed.items())

    def _unit(self, typed: str, force: Force, placed: dict[int, int], path: Path) -> int | None:
        """The number of the counter that was named. Of several, it is the first with no position yet."""
        matches = [
            number
            for number, counter in enumerate(force.counters)
            if match_key(typed) in (match_key(counter.name), match_key(counter.id), str(number + 1))
        ]
        free = [number for number in matches if number not in placed and number not in force.relief]
        if not matches:
            names = [counter.name for counter in force.counters]
            remedy = did_you_mean(typed, names, "write a counter's name, its ID, or its number in the force")
            self.fault(f"the defender has no counter `{typed}`", path, remedy)
        elif not free:
            why = "has a position already" if matches[0] in placed else "arrives with the relief force"
            self.fault(f"`{typed}` {why}", path, "remove this line")
        return free[0] if free else None

    def _place(self, typed: str, path: Path) -> int | None:
        """A hex, an orbit zone or a point in space, from its name."""
        word = match_key(typed)
        if zone := re.fullmatch(r"(?:orbit|zone|orbitzone)([0-9]{1,4})", word):
            if 1 <= int(zone[1]) <= len(ORBIT):
                return ORBIT[int(zone[1]) - 1]
            self.fault(f"there is no `{typed}`", path, "the orbit zones are 1 to 10")
            return None
        return _IN_SPACE.get(word) or self._hex(typed, path)


def _where_instead(world: World, counter: Counter, place: int) -> str:
    """The remedy for a counter that cannot start in a place."""
    arm = arms.arm_of(counter)
    if arm in arms.SETTLEMENTS and place in world.surface.land:
        spacing = world.terms.spacing
        return (
            f"keep settlements {spacing} hexes apart"
            if spacing
            else "a hex takes one city, and one base or fortress"
        )
    if arm in arms.AEROSPACE:
        return "start it on the planet, or in orbit unless this is a raid"
    in_space = {arms.STATION: "in orbit", arms.JUMPSHIP: "at the zenith or nadir", arms.WARSHIP: "in space"}
    wanted = in_space.get(arm) or ("in a hex with water" if arm == arms.NAVAL else "in a hex with land")
    return f"start it {wanted}" + (
        f"; that one is {world.surface.terrain[place]}" if on_surface(place) else ""
    )


def planet_entry(planet: Planet) -> dict[str, Any]:
    """A planet as a scenario's `planet:`, with its rows spaced so that the hexes line up as on the globe."""
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString

    rows = {}
    for name, start, length in zip(ROW_NAMES, ROW_STARTS, ROW_LENGTHS, strict=False):
        row = planet.letters[start : start + length]
        width = max(1, length // 5)
        faces = (row[first : first + width].center(5) for first in range(0, length, width))
        rows[name] = DoubleQuotedScalarString(" ".join(faces).rstrip())
    straits = [
        inline({"hex": hex_name(at), "shores": [list(map(hex_name, shore)) for shore in shores]})
        for at, shores in planet.straits
    ]
    named = {key: inline(list(map(hex_name, getattr(planet, key)))) for key in ("lakes", "islands", "canals")}
    return {
        key: value
        for key, value in ({"name": planet.name, "map": rows} | named | {"straits": straits}).items()
        if value
    }
