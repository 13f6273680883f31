"""Checking a design: build its 'Mech, run every construction rule, and report all the faults."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mechforge.construction import armor
from mechforge.construction.draft import Draft, findings
from mechforge.construction.features import rules_level
from mechforge.construction.layout import Fitter, Layout, lay_out
from mechforge.construction.mass import masses_kg
from mechforge.construction.mounts import read_slots, slotless_mounts
from mechforge.construction.rules import RULES
from mechforge.construction.sizes import Sizes
from mechforge.core.diagnostic import Diagnostic, has_errors
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.design import Design
from mechforge.units.mech import Mech


@dataclass(frozen=True, slots=True)
class Checked:
    """The result of checking a design.

    An illegal design still has its `design`. That is None only if no figures can be worked out for it.
    `configuration` is the name under which an OmniMech's file lists this design.
    """

    source: str
    name: str
    design: BuiltDesign | None
    diagnostics: tuple[Diagnostic, ...]
    configuration: str = ""

    @property
    def valid(self) -> bool:
        return self.design is not None and not has_errors(self.diagnostics)

    @property
    def mech(self) -> Mech | None:
        """The design, if it is a 'Mech."""
        return self.design if isinstance(self.design, Mech) else None


def check(design: Design, ruleset: Ruleset, rules: str | None = None, year: int | None = None) -> Checked:
    """Check a design against every construction rule. Errors come first, each kind in the order of its lines.

    `rules` is a rules level or `1985`, and overrides the design's own. `year` refuses later inventions.
    """
    return _judge(build(design, ruleset, rules or design.rules, year))


def check_all(
    designs: Sequence[Design], ruleset: Ruleset, rules: str | None = None, year: int | None = None
) -> list[Checked]:
    """Check the designs of one file: a single design, or an OmniMech's configurations around their base.

    A fault of the base is worded alike in every result, so that it is shown once. Any other fault names its
    configuration.
    """
    return judge_all(build_all(designs, ruleset, rules, year))


def build_all(
    designs: Sequence[Design], ruleset: Ruleset, rules: str | None = None, year: int | None = None
) -> list[Draft]:
    """Build the designs of one file. Each of an OmniMech's configurations has the draft of its `base`."""
    base = designs[0].base
    if base is None:
        return [build(design, ruleset, rules or design.rules, year) for design in designs]
    from mechforge.construction.omni_layout import lay_out_configurations

    fitters = [
        Fitter(design, Sizes(design.frame, ruleset), ruleset.catalogue, rules or design.rules)
        for design in (base, *designs)
    ]
    lay_out_configurations(fitters[0], fitters[1:])
    base_draft, *drafts = (
        _weigh(fitter.design, fitter.layout, fitter.sizes, ruleset, fitter.rules, year) for fitter in fitters
    )
    for draft in drafts:
        draft.base = base_draft
    return drafts


def judge_all(drafts: Sequence[Draft]) -> list[Checked]:
    """Run every rule on the drafts that `build_all` gave."""
    base = drafts[0].base
    if base is None:
        return [_judge(draft) for draft in drafts]
    base_faults = _judge(base).diagnostics
    return [attributed(_judge(draft), base_faults, imported=draft.design.imported) for draft in drafts]


def attributed(checked: Checked, base_faults: Sequence[Diagnostic], *, imported: bool = False) -> Checked:
    """A configuration's verdict, in which each finding that its base lacks begins with its name."""
    named = (_attribute(found, checked.configuration, base_faults, imported) for found in checked.diagnostics)
    return replace(checked, diagnostics=tuple(named))


def _attribute(found: Diagnostic, name: str, base_faults: Sequence[Diagnostic], imported: bool) -> Diagnostic:
    if found in base_faults:
        return found
    # An .ssw loadout repeats some of its base, so there the same fault may be found on another line.
    for in_base in base_faults if imported else ():
        if in_base.message == found.message:
            return in_base
    return replace(found, message=f"configuration {name}: {found.message}")


def _judge(draft: Draft) -> Checked:
    """Run every rule on a design that has been built."""
    design = draft.design
    return Checked(
        source=design.file,
        name=draft.mech.name,
        design=draft.mech if draft.chassis_known else None,
        diagnostics=findings(draft, RULES, design.diagnostics),
        configuration=design.configuration,
    )


def build(design: Design, ruleset: Ruleset, rules: str | None, year: int | None = None) -> Draft:
    """Lay out, armor and weigh a design, without judging whether it is legal."""
    sizes = Sizes(design.frame, ruleset)
    return _weigh(design, lay_out(design, sizes, ruleset.catalogue, rules), sizes, ruleset, rules, year)


def _weigh(
    design: Design, layout: Layout, sizes: Sizes, ruleset: Ruleset, rules: str | None, year: int | None
) -> Draft:
    """Armor and weigh a design that has been laid out."""
    frame = design.frame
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
        catalogue=ruleset.catalogue,
        rules=rules,
        year=year,
        chassis_known=sizes.engine_exists
        and frame.tons in armor.legal_tonnages(ruleset)
        and not design.guessed,
        items_known=not mech.has("unknown"),
    )
