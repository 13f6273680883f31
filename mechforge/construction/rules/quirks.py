"""The rule that a design's quirks can be understood."""

from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.units.quirks import quirks_of


@rule("unclear-quirk", "warning")
def quirks_are_known(draft: Draft) -> Faults:
    """Each quirk is one in the `quirks` table, and each weapon quirk names a weapon of the 'Mech. Any other
    is printed as it was typed, and is left out of an MTF file."""
    identity = draft.mech.identity
    if not identity.quirks and not identity.weapon_quirks:
        return
    for unclear in quirks_of(draft.mech, draft.ruleset).unclear:
        yield Fault(unclear.message, draft.at(f"quirk.{unclear.text}", unclear.key), unclear.help)
