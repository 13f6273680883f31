"""The one check: a design in; a 'Mech and every fault out."""

from dataclasses import dataclass

from mechforge.construction import armor
from mechforge.construction.draft import Draft
from mechforge.construction.features import rules_level
from mechforge.construction.layout import lay_out
from mechforge.construction.mass import masses_kg
from mechforge.construction.mounts import gather
from mechforge.construction.rules import RULES
from mechforge.construction.sizes import Sizes
from mechforge.core.diagnostic import Diagnostic, has_errors
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import Design
from mechforge.units.mech import Mech

_SEVERITIES = ("error", "warning", "note")
MOST_FAULTS = 25
"""Of one rule: more would only bury the other rules' findings."""


@dataclass(frozen=True, slots=True)
class Checked:
    """A design's verdict. An illegal design still has its `mech`, unless nothing can be worked out for it."""

    source: str
    name: str
    mech: Mech | None
    diagnostics: tuple[Diagnostic, ...]

    @property
    def valid(self) -> bool:
        return self.mech is not None and not has_errors(self.diagnostics)


def check(design: Design, ruleset: Ruleset, rules: str | None = None, year: int | None = None) -> Checked:
    """`rules` overrides the design's own."""
    draft = build(design, ruleset, rules or design.rules, year)
    diagnostics = list(design.diagnostics)
    for code, find in RULES:
        for number, fault in enumerate(find(draft)):
            if number == MOST_FAULTS:
                break
            diagnostics.append(code(*fault))
    diagnostics.sort(key=lambda found: (_SEVERITIES.index(found.severity), found.line or 0))
    return Checked(design.file, draft.mech.name, draft.mech if draft.sound else None, tuple(diagnostics))


def build(design: Design, ruleset: Ruleset, rules: str | None, year: int | None = None) -> Draft:
    frame = design.frame
    sizes = Sizes(frame, ruleset)
    layout = lay_out(design, sizes, ruleset.catalogue, rules)
    gathered = gather(layout.slots, sizes)
    structure = armor.structure_points(frame, ruleset)
    front, rear = armor.allocate(design, structure)
    armor_kg = sizes.rounded(max(design.armor_kg or 0, armor.unrounded_kg(frame, front, rear)))
    mech = Mech(
        design.identity,
        frame,
        front,
        rear,
        structure,
        {location: tuple(slots) for location, slots in layout.slots.items()},
        tuple(gathered.mounts),
        masses_kg(sizes, gathered, armor_kg),
        rules_level(frame, gathered),
        rules,
    )
    sound = sizes.rated and frame.tons in armor.legal_tonnages(ruleset) and not design.guessed
    return Draft(
        design, frame, mech, layout, gathered, sizes, ruleset, rules, year, sound, not mech.has("unknown")
    )
