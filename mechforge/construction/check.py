"""Checking a design: build its 'Mech, run every construction rule, and report all the faults."""

from dataclasses import dataclass

from mechforge.construction import armor
from mechforge.construction.draft import Draft
from mechforge.construction.features import rules_level
from mechforge.construction.layout import lay_out
from mechforge.construction.mass import masses_kg
from mechforge.construction.mounts import read_slots, slotless_mounts
from mechforge.construction.rules import RULES
from mechforge.construction.sizes import Sizes
from mechforge.core.diagnostic import Diagnostic, has_errors
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import Design
from mechforge.units.mech import Mech

_SEVERITIES = ("error", "warning", "note")
MOST_FAULTS = 25
"""The most faults that one rule reports. More would only bury the other rules' findings."""


@dataclass(frozen=True, slots=True)
class Checked:
    """The result of checking a design.

    An illegal design still has its `mech`. That is None only if no figures can be worked out for it.
    """

    source: str
    name: str
    mech: Mech | None
    diagnostics: tuple[Diagnostic, ...]

    @property
    def valid(self) -> bool:
        return self.mech is not None and not has_errors(self.diagnostics)


def check(design: Design, ruleset: Ruleset, rules: str | None = None, year: int | None = None) -> Checked:
    """Check a design against every construction rule. Errors come first, each kind in the order of its lines.

    `rules` is a rules level or `1985`, and overrides the design's own. `year` refuses later inventions.
    """
    draft = build(design, ruleset, rules or design.rules, year)
    diagnostics = list(design.diagnostics)
    for code, find_faults in RULES:
        for number, fault in enumerate(find_faults(draft)):
            if number == MOST_FAULTS:
                break
            diagnostics.append(code(*fault))
    diagnostics.sort(key=lambda found: (_SEVERITIES.index(found.severity), found.line or 0))
    return Checked(
        source=design.file,
        name=draft.mech.name,
        mech=draft.mech if draft.chassis_known else None,
        diagnostics=tuple(diagnostics),
    )


def build(design: Design, ruleset: Ruleset, rules: str | None, year: int | None = None) -> Draft:
    """Lay out, armor and weigh a design, without judging whether it is legal."""
    frame = design.frame
    sizes = Sizes(frame, ruleset)
    layout = lay_out(design, sizes, ruleset.catalogue, rules)
    contents = read_slots(layout.slots, sizes)
    contents.slotless = slotless_mounts((entry.slot for entry in design.equipment), sizes)
    structure = armor.structure_points(frame, ruleset)
    front, rear = armor.allocate(design, structure)
    # Armor that is bought weighs its full amount, even if some of it is not placed.
    armor_kg = sizes.rounded(max(design.armor_kg or 0, armor.unrounded_kg(frame, front, rear)))
    mech = Mech(
        identity=design.identity,
        frame=frame,
        armor=front,
        rear_armor=rear,
        structure=structure,
        slots={location: tuple(slots) for location, slots in layout.slots.items()},
        mounts=tuple(contents.mounts),
        slotless=tuple(contents.slotless),
        masses_kg=masses_kg(sizes, contents, armor_kg),
        level=rules_level(frame, contents),
        rules=rules,
    )
    return Draft(
        design=design,
        frame=frame,
        mech=mech,
        layout=layout,
        contents=contents,
        sizes=sizes,
        ruleset=ruleset,
        rules=rules,
        year=year,
        chassis_known=sizes.engine_exists
        and frame.tons in armor.legal_tonnages(ruleset)
        and not design.guessed,
        items_known=not mech.has("unknown"),
    )
