"""What is shown of one unit of a force when it is opened: its card, and what it may be changed to."""

import os
from dataclasses import replace
from typing import NamedTuple

from mechforge.app.browsing import Catalog
from mechforge.app.pictures import force_card_pictures
from mechforge.app.workspace import Workspace
from mechforge.forces.embedded import is_embedded
from mechforge.forces.organisation import LANCE
from mechforge.formats.sources import names_a_design_file
from mechforge.library.entry import Entry
from mechforge.units.card import ROLES
from mechforge.units.force import Formation, Roster, Unit


class UnitDetails(NamedTuple):
    """`variants` are the library's designs of its chassis.

    Its design is the library's of the name `in_library`, or is in the file `own_file`, or is neither.
    """

    cards: list[str]
    variants: list[Entry]
    roles: tuple[str, ...]
    in_library: str
    own_file: str


def unit_details(workspace: Workspace, catalog: Catalog, roster: Roster, unit: Unit) -> UnitDetails:
    lance = next(formation for formation in roster.top.walk() if unit in formation.units)
    alone = replace(roster, top=Formation(lance.name, lance.level, units=(unit,), rank=LANCE))
    design = unit.design or unit.illegal_design
    written = unit.entry.get("design", "")
    own_file = os.path.normpath(written) if design and names_a_design_file(written) else ""
    in_library = design.name if design and not (own_file or is_embedded(unit)) else ""
    variants = []
    if design and in_library:
        chassis = design.identity.full_chassis
        variants = [
            each.entry for each in catalog.units if each.entry.chassis == chassis and each.entry.valid
        ]
    return UnitDetails(force_card_pictures(alone, workspace.settings), variants, ROLES, in_library, own_file)
