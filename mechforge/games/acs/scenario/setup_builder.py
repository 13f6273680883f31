"""An Abstract Combat System scenario's entries as a set-up, with every fault found before any game starts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from mechforge.core.diagnostic import Code, Diagnostic, InputError
from mechforge.core.rounding import divide_up, figure
from mechforge.core.text import counted, did_you_mean, listed, match_key
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.acs.rules import deployment
from mechforge.games.acs.rules.aerospace import drop_fault
from mechforge.games.acs.rules.army import Army, Formation
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.force import (
    ATTACKER,
    DEFENDER,
    FIGHTERS,
    GROUND,
    Facility,
    Force,
    Fortification,
    Invasion,
    Plan,
    arm_of,
)
from mechforge.games.acs.rules.forming import by_command, formation_fault
from mechforge.games.acs.rules.geography import geography_of, on_ground, place_name
from mechforge.games.acs.rules.setup import Setup
from mechforge.games.acs.rules.tables import Tables
from mechforge.games.acs.rules.world import STANDARD, World
from mechforge.games.acs.scenario.model import AcsScenario, FacilityEntry, FormationPlan
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.playtest.staging import ROLES

BAD_FORMATION = Code(
    "bad-formation", "An Abstract Combat System Formation is too large, or is otherwise illegal."
)
_ORDERS = (("assault", "transport", "drop"), ("defend", "assault", "patrol"))
_DOCTRINES = {"inferior": -1, "ordinary": 0, "superior": 1}
_JUMP_ZONES = {"standard": "P", "outer": "O", "middle": "M"}
_WARHEAD_NICKNAMES = {"santaana": "typeiii", "peacemaker": "typeiv"}
Key = str | int


class SetupBuilder:
    """Reads a scenario's entries. What is wrong is gathered in `faults`, so that all is reported at once."""

    def __init__(self, scenario: AcsScenario, file: YamlFile, tables: Tables) -> None:
        self.scenario = scenario
        self.file = file
        self.tables = tables
        self.sides = (scenario.attacker, scenario.defender)
        self.hexes = geography_of(scenario.world.rings, tables.zones, tables.numbers.hex_mp).hexes
        self.faults: list[Diagnostic] = []

    def setup(self, forces: tuple[Force, Force]) -> Setup:
        """The set-up. Raises InputError with the scenario's faults, in the order of their lines."""
        first, second = (self._force(side, forces[side]) for side in (ATTACKER, DEFENDER))
        setup = Setup((first, second), self.tables, self._invasion())
        if not self.faults:
            battle = setup.battle()
            self._check_space(battle.world)
            for army in battle.armies:
                self._check_army(battle, army)
        if self.faults:
            raise InputError(*sorted(dict.fromkeys(self.faults), key=lambda fault: fault.line or 0))
        return setup

    def _fault(self, message: str, remedy: str, *path: Key, code: Code = BAD_SCENARIO) -> None:
        self.faults.append(code(message, self.file.place(*path), remedy))

    def _hex(self, at: str, *path: Key) -> str:
        if at not in self.hexes:
            self._fault(
                f"the map has no {place_name(at)}", f"write a number from 1 to {len(self.hexes)}", *path
            )
        return at

    def _invasion(self) -> Invasion:
        """The world, the attacker's arrival and the optional rules."""
        scenario = self.scenario
        world = scenario.world
        options = scenario.options
        # Two forces with no scenario fight on the ground.
        approach = scenario.approach and bool(self.file.file)
        if scenario.objective == "take the facilities" and not world.facilities:
            self._fault("there are no facilities to take", "list some under `world:`", "objective")
        for key, used in (
            ("jump_point", scenario.attacker.jump_point != "standard"),
            ("espionage", scenario.attacker.espionage),
        ):
            if used and not approach:
                self._fault(
                    f"`{key}` counts only on the approach", "remove it, or play the approach", "attacker", key
                )
        return Invasion(
            approach=approach,
            rings=world.rings,
            fortifications=tuple(self._fortifications()),
            facilities=tuple(self._facility(number, entry) for number, entry in enumerate(world.facilities)),
            air_bases=tuple(
                self._hex(at, "world", "air_bases", number) for number, at in enumerate(world.air_bases)
            ),
            take_facilities=scenario.objective == "take the facilities",
            jump=_JUMP_ZONES[scenario.attacker.jump_point],
            in_system_jumps=options.in_system_jumps,
            transit_days=world.transit_days,
            espionage=scenario.attacker.espionage,
            nuclear_weapons=tuple(
                self._warhead(number, typed) for number, typed in enumerate(scenario.attacker.nuclear_weapons)
            ),
            largest_formation=options.largest_formation,
            whole_commands=options.base_scale == "regiment",
            turn_limit=options.turn_limit,
        )

    def _warhead(self, number: int, typed: str) -> str:
        names = {match_key(name): name for name in self.tables.nuclear}
        wanted = _WARHEAD_NICKNAMES.get(match_key(typed), match_key(typed))
        if wanted not in names:
            remedy = f"write {listed(names.values(), 'or')}"
            self._fault(f"there is no weapon called `{typed}`", remedy, "attacker", "nuclear_weapons", number)
        return names.get(wanted, typed)

    def _fortifications(self) -> Iterator[Fortification]:
        """The world's fortifications, each checked against the tables."""
        walled = set()
        for number, entry in enumerate(self.scenario.world.fortifications):
            path = ("world", "fortifications", number)
            if self._hex(entry.hex, *path, "hex") in walled:
                self._fault(f"{place_name(entry.hex)} already has a fortification", "keep one", *path, "hex")
            walled.add(entry.hex)
            top = 0
            while f"{entry.type} {top + 1}" in self.tables.fortifications:
                top += 1
            if entry.level > top:
                message = f"a {entry.type} fortification has no level {entry.level}"
                self._fault(message, f"write 1 to {top}", *path, "level")
            if entry.weapons and str(entry.weapons) not in self.tables.fort_weapons:
                remedy = f"write {listed(self.tables.fort_weapons, 'or')}"
                self._fault(f"there are no weapons of grade {entry.weapons}", remedy, *path, "weapons")
            if entry.surface_to_orbit and entry.type == STANDARD:
                message = "a standard fortification cannot mount surface-to-orbit weapons"
                self._fault(message, "make it `capital` or `castle brian`", *path, "surface_to_orbit")
            yield Fortification(
                at=entry.hex,
                kind=entry.type,
                level=entry.level,
                weapons=entry.weapons,
                surface_to_orbit=entry.surface_to_orbit,
                sabotaged=entry.sabotaged,
                infiltrated=entry.infiltrated,
            )

    def _facility(self, number: int, entry: FacilityEntry) -> Facility:
        """A facility, with the space that it would fill inside a fortification."""
        path = ("world", "facilities", number)
        numbers = self.tables.numbers
        if entry.type == "supply depot":
            points = entry.supply_points or numbers.depot_points
            space = divide_up(points * numbers.garrison_cards, numbers.depot_points)
        else:
            regiments = numbers.major_facility if entry.type.startswith("major") else numbers.minor_facility
            space = regiments * numbers.garrison_cards
            if entry.supply_points:
                self._fault("only a supply depot has supply points", "remove them", *path, "supply_points")
        if entry.inside and all(fort.hex != entry.hex for fort in self.scenario.world.fortifications):
            self._fault(
                f"{place_name(entry.hex)} has no fortification to be inside", "add one", *path, "inside"
            )
        return Facility(self._hex(entry.hex, *path, "hex"), entry.type, space, entry.inside)

    def _check_space(self, world: World) -> None:
        """Each fortification must have room for the facilities inside it."""
        for number, fort in enumerate(world.forts.values()):
            holds = self.tables.fortifications[f"{fort.kind} {fort.plan.level}"].garrison
            if (filled := fort.filled / world.numbers.garrison_cards) > holds:
                room = counted(holds, "regiment")
                message = f"{fort} has room for {room}, and its facilities fill {figure(filled)}"
                self._fault(
                    message, "put some outside, or raise its level", "world", "fortifications", number
                )

    def _force(self, side: int, force: Force) -> Force:
        """An army with the scenario's Formations, mercenaries and qualities of command."""
        entry = self.sides[side]
        role = ROLES[side]
        elements = force.elements
        if entry.technology:
            elements = tuple(replace(element, tech=entry.technology) for element in elements)
        hired: set[int] = set()
        for line, typed in enumerate(entry.mercenaries):
            if typed == "all":
                hired.update(range(len(elements)))
            else:
                hired.update(self._named(typed, force, role, "mercenaries", line))
        taken: set[int] = set()
        return replace(
            force,
            elements=elements,
            plans=tuple(
                self._plan(side, force, line, plan, taken) for line, plan in enumerate(entry.formations)
            ),
            mercenaries=tuple(sorted(hired)),
            leadership=entry.leadership,
            doctrine=_DOCTRINES[entry.doctrine],
            command_skill=entry.command_skill,
            supply=entry.supply,
            satellites=entry.satellites,
        )

    def _named(self, typed: str, force: Force, *path: Key) -> list[int]:
        """The Elements with that number or name, or else those of the command with that name."""
        wanted = match_key(typed)
        numbered = list(enumerate(force.elements))
        found = [
            n for n, each in numbered if wanted in (match_key(each.name), match_key(each.command + each.name))
        ]
        commands = list(dict.fromkeys(force.elements[n].command for n in found))
        if len(commands) > 1:
            remedy = f"say which, as in `{commands[0]} / {typed}`"
            self._fault(f"{listed(commands)} each have an Element called `{typed}`", remedy, *path)
            return []
        found = found or [n for n, each in numbered if wanted == match_key(each.command)]
        found = found or [n for n, _ in numbered if wanted in (str(n + 1), f"{force.letter.lower()}{n + 1}")]
        if not found:
            names = [name for each in force.elements for name in (each.name, each.command) if name]
            remedy = did_you_mean(typed, names, "`mechforge convert ROSTER --to acs` lists them")
            self._fault(f"the {path[0]} has no Element or command `{typed}`", remedy, *path)
        return found

    def _plan(self, side: int, force: Force, line: int, plan: FormationPlan, taken: set[int]) -> Plan:
        """A Formation that the scenario fixes. Its Elements are added to `taken`."""
        path = (ROLES[side], "formations", line)
        wanted: list[tuple[str, tuple[Key, ...]]] = [
            (typed, (*path, "elements", place)) for place, typed in enumerate(plan.elements)
        ]
        if not wanted and plan.name:
            wanted = [(plan.name, (*path, "name"))]
        if not wanted:
            self._fault("the Formation has no Element", "list its `elements`", *path, code=BAD_FORMATION)
        numbers: list[int] = []
        for typed, at in wanted:
            found = self._named(typed, force, *at)
            if found and taken.issuperset(found):
                remedy = "an Element is in one Formation; tell those of one name apart by their numbers"
                self._fault(f"`{typed}` is already in a Formation", remedy, *at, code=BAD_FORMATION)
            numbers += [number for number in found if number not in taken]
            taken.update(found)
        if plan.orders and plan.orders not in _ORDERS[side]:
            message = f"the {ROLES[side]} cannot give `{plan.orders}` orders"
            self._fault(message, f"write {listed(_ORDERS[side], 'or')}", *path, "orders")
        return Plan(
            name=plan.name,
            elements=tuple(numbers),
            recon=plan.recon,
            orders=plan.orders or "",
            at=plan.at or "",
            carrier=self._carrier(side, plan.carrier, *path, "carrier") if plan.carrier else 0,
            hidden=plan.hidden,
        )

    def _carrier(self, side: int, typed: str, *path: Key) -> int:
        """The number of the side's Formation with that name, counting from 1. It is 0 if there is none."""
        names = [plan.name for plan in self.sides[side].formations]
        for number, name in enumerate(names, 1):
            if match_key(name) == match_key(typed):
                return number
        remedy = did_you_mean(typed, filter(None, names), "list the ships as a Formation with that name")
        self._fault(f"there is no Formation called `{typed}`", remedy, *path)
        return 0

    def _check_army(self, battle: Battle, army: Army) -> None:
        """Form the scenario's Formations in a trial battle, and note whatever the rules refuse."""
        role = ROLES[army.side]
        plans = army.force.plans
        before = len(self.faults)
        for line, plan in enumerate(plans):
            troops = [army.troops[number] for number in plan.elements]
            if fault := formation_fault(army, troops, plan.recon):
                message = f"{f'`{plan.name}`' if plan.name else 'this'} cannot be a Formation: {fault}"
                remedy = "divide it" if fault.startswith(("it has", "it mixes")) else "change it"
                self._fault(message, remedy, role, "formations", line, code=BAD_FORMATION)
            army.add(troops, plan.name, recon=plan.recon).orders = plan.orders
        planned = {number for plan in plans for number in plan.elements}
        loose = [troop for troop in army.troops if troop.number not in planned]
        if not army.standing and not any(arm_of(troop.element) == GROUND for troop in loose):
            message = f"all the {role}'s ground troops are on recon"
            self._fault(message, "leave some in a Combat Formation", role, "formations", code=BAD_FORMATION)
        for command in by_command(loose) if army.whole_commands and len(self.faults) == before else ():
            if fault := formation_fault(army, command, False):
                message = f"{command[0].element.command} cannot be one Formation: {fault}"
                self._fault(message, "raise `largest_formation`", "options", "base_scale", code=BAD_FORMATION)
        if len(self.faults) > before:
            return
        formations = list(army.formations)
        for troop in loose:
            army.add([troop])
        for line, (formation, plan) in enumerate(zip(formations, plans, strict=True)):
            for key, message, remedy in self._misplaced(battle, formation, plan):
                self._fault(
                    f"{formation.name} {message}", remedy, role, "formations", line, key, code=BAD_FORMATION
                )

    def _misplaced(self, battle: Battle, formation: Formation, plan: Plan) -> Iterator[tuple[str, str, str]]:
        """What is wrong with a Formation's orders, carrier or start: the key, the cause and the remedy."""
        world = battle.world
        aboard = deployment.starts_aboard(world, formation)
        if plan.orders == "drop" and (fault := drop_fault(world, formation)):
            yield "orders", f"cannot drop: {fault}", "change it, or its orders"
        if plan.orders == "patrol" and (formation.arm == GROUND or not world.invasion.approach):
            yield "orders", "cannot patrol: that is for aerospace, on the approach", "change its orders"
        if plan.carrier:
            ships = formation.army[plan.carrier]
            if not aboard:
                yield (
                    "carrier",
                    "does not start aboard ship",
                    "only the attacker's troops and fighters do, on the approach or to drop",
                )
            elif not deployment.may_carry(world, ships, formation):
                yield "carrier", f"cannot be carried by {ships.name}", "name a Formation of DropShips"
            else:
                formation.carrier = ships
        off_map = aboard or deployment.in_the_recon_column(formation)
        if plan.hidden and (
            off_map or formation.arm not in (GROUND, FIGHTERS) or (plan.at and not on_ground(plan.at))
        ):
            yield "hidden", "cannot hide: only troops and fighters that start in a hex can", "remove `hidden`"
        if plan.at and off_map:
            remedy = "remove `at`"
            if aboard and world.invasion.approach:
                remedy += ", or add `approach: false`"
            yield (
                "at",
                f"starts {'aboard ship' if aboard else 'spread out on recon'}, in no place of its own",
                remedy,
            )
        elif plan.at:
            yield from self._bad_start(battle, formation, plan.at)

    def _bad_start(self, battle: Battle, formation: Formation, at: str) -> Iterator[tuple[str, str, str]]:
        """The fault, if a Formation cannot start in a place. If it can, it is put there."""
        world = battle.world
        places = []
        if deployment.may_start_on_the_ground(world, formation):
            places = deployment.starting_hexes(battle.view(formation.side), formation)
        if formation.arm != GROUND and (world.invasion.approach or not places):
            places += deployment.starting_sectors(world, formation, world.invasion.jump)
        if at in places:
            formation.at = at
            return
        why = ", where the enemy is" if on_ground(at) and battle.enemies_at(formation, at) else ""
        yield (
            "at",
            f"cannot start in {place_name(at)}{why}",
            f"it can start in {listed(_spans(places), 'or')}",
        )


def _spans(places: list[str]) -> Iterator[str]:
    """Places in words, with each unbroken run joined up: `hexes 1 to 4`, `sector M8`."""
    for _, run in groupby(enumerate(places), lambda each: (each[1][0], int(each[1][1:]) - each[0])):
        first, *rest = (place for _, place in run)
        if not rest:
            yield place_name(first)
        else:
            yield (
                f"hexes {first[1:]} to {rest[-1][1:]}"
                if on_ground(first)
                else f"sectors {first} to {rest[-1]}"
            )
