"""From a roster as it is listed to a force: finding each design, and giving each unit its warrior."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from mechforge.construction.check import check_all
from mechforge.core.diagnostic import NOWHERE, Code, Diagnostic, InputError, Place
from mechforge.core.text import listed, match_key
from mechforge.forces.embedded import EmbeddedDesigns
from mechforge.forces.identifying import Finder, with_other_type, with_setting
from mechforge.forces.official import made_official
from mechforge.forces.organisation import guess_organisation, organise
from mechforge.forces.saved_damage import damage_of, with_marks
from mechforge.forces.typed_in import role_named, typed_figures
from mechforge.formats.roster_file import MOST_UNITS, FormationEntry, RosterFile, UnitEntry
from mechforge.formats.roster_listing import DEEPEST, NOT_A_ROSTER, Imported, Listing, too_many
from mechforge.formats.sources import names_a_design_file, source_at
from mechforge.formats.yaml_file import KeyPath
from mechforge.kinds.registry import kind_of
from mechforge.library.index import AMBIGUOUS, Library
from mechforge.library.loading import Checked, load_designs
from mechforge.library.settings import Settings
from mechforge.units.force import Formation, Pilot, Roster, Unit

NOT_A_MECH = Code(
    "not-a-mech", "A unit that is no 'Mech has no design that can be read, and so no figures.", "warning"
)
ALLOWED = Code("illegal-allowed", "An illegal design is used because of `--allow-illegal`.", "warning")

GUNNERY = {"green": 5, "regular": 4, "veteran": 3, "elite": 2}
"""The gunnery skill that each word for experience stands for."""


def assemble(listing: Listing, library: Library, at: KeyPath = (), *, may_be_empty: bool = False) -> Roster:
    """The force that a roster lists. Raises InputError if it is too large, or is empty and may not be."""
    if listing.setting.faction_id is not None or listing.setting.era:
        listing = with_setting(listing, library)
    model = listing.model
    file = listing.file
    count = _count(model, 0)
    if count > MOST_UNITS:
        raise too_many(file.place(*at))
    if not count and not may_be_empty:
        raise InputError(
            NOT_A_ROSTER("the roster lists no units", file.place(*at), "add some under `units:`")
        )
    assembler = _Assembler(listing, library)
    listed_top = assembler.formation(model, at, usual_warrior(model))
    top = replace(listed_top, name=model.name or Path(file.file).stem)
    organisation = model.organisation or guess_organisation(top)
    found = [*listing.diagnostics, *assembler.found]
    found += [each for unit in top.all_units for each in unit.diagnostics]
    organised = organise(top, organisation)
    if any(unit.has_marks for unit in top.all_units):
        from mechforge.forces.marked_damage import with_marks_carried

        organised = with_marks_carried(organised, library.settings.ruleset)
        found += [each for unit in organised.all_units for each in unit.diagnostics]
    return Roster(
        name=top.name,
        top=organised,
        organisation=organisation,
        source=file.file,
        diagnostics=tuple(dict.fromkeys(found)),
        year=model.year,
        limits=model.limits.model_dump(exclude_none=True),
        faction=model.faction,
        faction_place=file.place(*at, "faction"),
        states_organisation=bool(model.organisation),
    )


def _count(formation: FormationEntry, depth: int) -> int:
    if depth > DEEPEST:
        return MOST_UNITS + 1
    return sum(unit.count for unit in formation.units) + sum(
        _count(f, depth + 1) for f in formation.formations
    )


def unit_of(checked: Checked, settings: Settings, entry: Mapping[str, Any], at: Place = NOWHERE) -> Unit:
    """A design as a unit. Findings that have no place of their own are put at the roster's line."""
    found = [_placed(each, at) for each in checked.diagnostics if each.code != "spare-tonnage"]
    legal = checked.valid or checked.design is None
    if not legal and settings.allow_illegal:
        found = [replace(each, severity="warning") if each.severity == "error" else each for each in found]
        found.append(ALLOWED(f"`{checked.name}` is illegal, and is used all the same", at))
    design = checked.design if legal or settings.allow_illegal else None
    name, source = checked.name or entry.get("design", ""), checked.source
    unit = Unit(name, design, legal=legal, source=source, diagnostics=tuple(found), entry=entry, place=at)
    return unit if design else replace(unit, illegal_design=checked.design)


def _without_figures(unit: Unit, motive: str, reason: str) -> Unit:
    """A unit that is no 'Mech, and whose design cannot be had. It may be of a kind that we do not read."""
    remedy = "add its .blk file to the library, or type its figures in under `card:` or `element:`"
    warning = NOT_A_MECH(f"`{unit.name}` ({motive}) has no figures: {reason}", unit.place, remedy)
    return replace(unit, diagnostics=(warning,))


def _placed(found: Diagnostic, at: Place) -> Diagnostic:
    return found if found.file else replace(found, file=at.file, line=at.line, column=at.column)


def usual_warrior(model: RosterFile) -> Pilot:
    """A warrior of whom nothing is said. The Alpha Strike rulebook starts Clan warriors at Skill 3."""
    return Pilot(gunnery=3, piloting=4) if model.organisation == "clan" else Pilot()


def warrior_of(given: FormationEntry | UnitEntry, usual: Pilot) -> Pilot:
    """The `usual` warrior with an entry's own skills. Unless stated, piloting is one more than gunnery."""
    stated = (given.gunnery, GUNNERY.get(given.experience or ""), given.skill)
    gunnery = next((skill for skill in stated if skill is not None), None)
    if gunnery is not None:
        usual = Pilot(gunnery=gunnery, piloting=min(8, gunnery + 1), skill=given.skill)
    return usual if given.piloting is None else replace(usual, piloting=given.piloting)


def _design_wanted(given: UnitEntry) -> tuple[str, str]:
    """The design or chassis that an entry asks for, if any, and the same with its model."""
    typed = given.card or given.element or given.counter or given.combat_element
    wanted = given.design or given.chassis or ("" if typed else given.name)
    if names_a_design_file(wanted) or given.design.endswith(f" {given.model}"):
        return wanted, wanted
    return wanted, f"{wanted} {given.model}".strip()


class _Assembler:
    """Makes a roster's entries into formations and units, loading each design once."""

    def __init__(self, listing: Listing, library: Library) -> None:
        self.listing = listing
        self.library = library
        self.settings = library.settings
        self.with_piloting: list[KeyPath] = []
        self.folder = Path(listing.file.file).parent
        self.designs: dict[tuple[str, str, bool], Checked | InputError] = {}
        self.embedded = EmbeddedDesigns(self.settings)
        self.finder = Finder(library)
        self.found: list[Diagnostic] = []

    def formation(
        self, given: FormationEntry, at: KeyPath, usual: Pilot, percent_lost: float = 0
    ) -> Formation:
        """`usual` and `percent_lost` are the defaults that it has from the formations above it."""
        if given.percent_lost is not None:
            percent_lost = given.percent_lost
        usual = warrior_of(given, usual)
        if given.piloting is not None:
            self.with_piloting.append(at)
        units = [
            u
            for n, entry in enumerate(given.units)
            for u in self.units(entry, (*at, "units", n), usual, percent_lost)
        ]
        inner = [
            self.formation(each, (*at, "formations", n), usual, percent_lost)
            for n, each in enumerate(given.formations)
        ]
        formation = Formation(
            given.name,
            given.level,
            given.type or "",
            tuple(units),
            tuple(inner),
            given.supports,
            given.loyalty or "",
            place=self.listing.file.place(*at),
            listed_at=at,
        )
        if other_type := self.listing.other_types.get(at):
            return with_other_type(formation, other_type, self.settings.ruleset, self.found)
        return formation

    def units(self, given: UnitEntry, path: KeyPath, usual: Pilot, percent_lost: float) -> list[Unit]:
        """The first of several alike takes the warrior's name and the command."""
        at, imported = self.listing.file.place(*path), self.listing.imported.get(path, Imported())
        if imported.clues:
            given = self.finder.identified(given, imported.clues, at, self.found)
        unit = self.with_design(given, imported, at)
        wanted, name = _design_wanted(given)
        if wanted:
            is_named = not (names_a_design_file(wanted) or given.embedded or imported.design)
            unit = made_official(unit, name, self.library, by_name=is_named)
        pilot = replace(
            warrior_of(given, usual), name=given.pilot, abilities=given.abilities, hits=given.hits
        )
        if unit.design and given.piloting is None and not self.states_piloting(path):
            usual_second = kind_of(unit.design).skills.usual(unit.design)
            pilot = pilot if usual_second is None else replace(pilot, piloting=usual_second)
        found = list(unit.diagnostics)
        picture = self.path(given.picture) if given.picture else None
        unit = replace(unit, pilot=pilot, commander=given.commander, network=given.network, picture=picture)
        if given.role:
            unit = replace(unit, entry={**unit.entry, "role": role_named(given.role, at, found)})
        unit = typed_figures(unit, given, self.settings.ruleset, found)
        damage = damage_of(unit, given, imported, self.settings.ruleset, found)
        unit = replace(unit, damage=damage, diagnostics=tuple(found), entity=imported.entity, listed_at=path)
        unit = with_marks(unit, given, percent_lost)
        if given.count == 1:
            return [unit]
        other = replace(unit, pilot=replace(pilot, name=""), commander=False)
        return [unit, *(replace(other) for _ in range(given.count - 1))]

    def states_piloting(self, path: KeyPath) -> bool:
        """Whether any formation that holds the unit at this path gives a piloting skill."""
        return any(path[: len(formation)] == formation for formation in self.with_piloting)

    def path(self, written: str) -> Path:
        return self.folder / written.replace("\\", "/")

    def with_design(self, given: UnitEntry, imported: Imported, at: Place) -> Unit:
        entry = given.model_dump(mode="json", exclude_defaults=True)
        typed = given.card or given.element or given.counter or given.combat_element
        wanted, full = _design_wanted(given)
        in_file = names_a_design_file(wanted)
        bare = Unit(given.name or full, entry=entry, place=at)
        if (given.motive and typed) or not wanted:
            return bare

        if given.embedded:
            embedded = self.embedded.load(given.embedded, bare.name, at)
            if given.motive and embedded.design is None:
                return _without_figures(bare, given.motive, embedded.diagnostics[0].message)
            unit = unit_of(embedded, self.settings, entry, at)
            return replace(unit, name=given.name or unit.name)

        if in_file:
            entry["design"] = str(self.path(wanted).absolute())
        # A design within the file is this unit's alone, whatever its name.
        key = (wanted, given.model, bool(imported.design))
        if imported.design or key not in self.designs:
            try:
                self.designs[key] = self.design(full, given.model, in_file, imported)
            except InputError as error:
                self.designs[key] = error
        checked = self.designs[key]
        if isinstance(checked, InputError) and given.motive:
            return _without_figures(bare, given.motive, checked.diagnostics[0].message)
        if isinstance(checked, InputError):
            # Figures that are typed in stand in for a design that the library lacks.
            found = [_placed(each, at) for each in checked.diagnostics]
            if typed:
                outcome = "so the figures that are given for it are used"
                found = [replace(f, severity="warning", message=f"{f.message}, {outcome}") for f in found]
            return replace(bare, diagnostics=tuple(found))
        unit = unit_of(checked, self.settings, entry, at)
        return replace(unit, name=given.name or (unit.name if checked.design else full))

    def design(self, name: str, model: str, in_file: bool, imported: Imported) -> Checked:
        if imported.design:
            from mechforge.formats.ssw import designs_in

            ruleset, rules, year = self.settings.ruleset, self.settings.rules, self.settings.year
            designs = check_all(designs_in(imported.design, ruleset), ruleset, rules, year)
        elif in_file:
            designs = load_designs(source_at(self.path(name)), self.settings, self.library.find_design)
        else:
            return self.library.load(name)
        if len(designs) == 1:
            return designs[0]
        models = {each.design.identity.model: each for each in designs if each.design}
        # A loadout's letter alone will do for its whole model.
        letters = {match_key(own.rpartition(" ")[2]): each for own, each in models.items()}
        if found := (letters | {match_key(own): each for own, each in models.items()}).get(match_key(model)):
            return found
        message = f"`{name}` holds {len(designs)} loadouts" + (f", and none is `{model}`" if model else "")
        raise InputError(AMBIGUOUS(message, help=f"add `model:` and one of {listed(models, 'or')}"))
