"""What a force can be built from: the library's designs, or the player's own miniatures."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mechforge.core.diagnostic import InputError
from mechforge.core.files import read_text
from mechforge.core.text import match_key
from mechforge.forces.assembling import assemble
from mechforge.forces.embedded import is_embedded, packed_design
from mechforge.forces.figures import base_battle_value, card_of, element_of
from mechforge.forces.formation_types import Profile
from mechforge.forces.identifying import Finder
from mechforge.forces.loading import load_force
from mechforge.formats.any_text import read_any_text
from mechforge.formats.sources import source_at
from mechforge.kinds.registry import MECH, kind_named, kind_of_card
from mechforge.library.entry import Entry, bare_entry
from mechforge.library.index import UNKNOWN_DESIGN, Library
from mechforge.library.names import chassis_names
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Pilot, Roster, Unit

_OF_THE_MINIATURE = ("design", "chassis", "model", "name", "role", "card", "element")


class Candidate(NamedTuple):
    """A unit for sale. `entry` is its line of a roster; `prices` are in `pv`, `bv` and `points`.

    `kind` is empty for a typed-in card of a type that no kind of unit has. `typed_in` is true of any card.
    `design` is what faction lists know it by, and `weight` is its chance in a draw beside the others.
    A unit that the player keeps has a `pilot` if its skills were chosen.
    """

    entry: dict[str, Any]
    chassis: str
    profile: Profile
    prices: dict[str, float]
    year: int | None
    tech: str
    kind: str
    typed_in: bool = False
    design: Entry | None = None
    weight: float = 1
    pilot: Pilot | None = None

    @property
    def name(self) -> str:
        return self.design.name if self.design else self.chassis


class Stock(NamedTuple):
    """Some miniatures, and the variants that each can stand for."""

    owned: int
    candidates: Sequence[Candidate]


def library_stocks(library: Library, owned: int, kinds: Collection[str] = (MECH,)) -> list[Stock]:
    """Its legal designs of these kinds. Nobody wants to be dealt a forestry machine or a trailer."""
    return [
        Stock(owned, [_listed(entry)])
        for entry in library.entries
        if entry.kind in kinds and (entry.type == "BM" or (entry.kind != MECH and entry.move))
    ]


def own_stocks(collection: str, library: Library) -> list[Stock]:
    """From a roster, a folder of designs, or a text file of names. A chassis alone stands for any variant."""
    path = Path(collection)
    if path.suffix.lower() == ".txt":
        roster = _read_list(path, library)
    else:
        roster = load_force([collection], library.settings, library=library)
    variants: dict[str, list[Candidate]] = {}
    # A miniature is of one kind. Where two kinds share a chassis's name, it is taken to be a 'Mech.
    for entry in sorted(library.entries, key=lambda entry: entry.kind != MECH):
        for chassis in chassis_names(entry.chassis) if entry.valid else ():
            known = variants.setdefault(match_key(chassis), [])
            if not known or known[0].kind == entry.kind:
                known.append(_listed(entry))

    stocks, forgiven = [], set()
    for unit in roster.units:
        unknown = {found for found in unit.diagnostics if found.code == UNKNOWN_DESIGN.name}
        if unknown and match_key(unit.name) in variants:
            stocks.append(Stock(1, variants[match_key(unit.name)]))
            forgiven |= unknown
        elif candidate := candidate_of(unit, library.settings.ruleset):
            stocks.append(Stock(1, [candidate]))
    if faults := [
        found for found in roster.diagnostics if found.severity == "error" and found not in forgiven
    ]:
        raise InputError(*faults)
    return stocks


def _read_list(path: Path, library: Library) -> Roster:
    """A list of miniatures, in which a number before a name is always a count."""
    return assemble(
        read_any_text(read_text(path), str(path), path.stem, Finder(library), numbered=False), library
    )


def _listed(entry: Entry) -> Candidate:
    profile = Profile(entry.size, entry.move, entry.jump, entry.armor, entry.medium, entry.role)
    prices = {"pv": entry.pv, "bv": entry.bv, "points": entry.points / _in_an_element(entry.kind)}
    line = {"design": entry.name}
    return Candidate(line, entry.chassis, profile, prices, entry.year, entry.tech, entry.kind, design=entry)


def _in_an_element(kind: str) -> int:
    """How many units of a kind share the points of one BattleForce 2 element."""
    grouping = kind_named(kind).grouping
    return grouping.most if grouping else 1


def candidate_of(unit: Unit, ruleset: Ruleset) -> Candidate | None:
    """A roster's unit without its warrior or damage. None if it has no card."""
    card = card_of(unit, ruleset)
    element = element_of(unit, ruleset)
    design = unit.design
    if card is None:
        return None
    profile = Profile.of(card)
    known = {"pv": card.pv, "bv": base_battle_value(unit), "points": element.points if element else None}
    prices = {measure: price for measure, price in known.items() if price}
    entry = {key: unit.entry[key] for key in _OF_THE_MINIATURE if key in unit.entry}
    if is_embedded(unit) and (packed := packed_design(unit, ruleset, [])):
        entry["embedded"] = packed.as_entry()
    if unit.picture:
        entry["picture"] = str(unit.picture.absolute())
    if design is None:
        kind = kind_of_card(card.type)
        return Candidate(
            entry, unit.name, profile, prices, None, "", kind.name if kind else "", typed_in=True
        )
    if "points" in prices:
        prices["points"] /= _in_an_element(design.kind)
    own = bare_entry(design, source_at(Path(unit.source)))
    return Candidate(entry, own.chassis, profile, prices, own.year, own.tech, own.kind, design=own)
