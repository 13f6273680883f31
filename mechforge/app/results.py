"""One design's result, with the keys that `--format json` prints."""

from typing import NamedTuple

from mechforge.convert.battle_value import battle_value
from mechforge.convert.battle_value_1 import battle_value_1
from mechforge.convert.cost import cost
from mechforge.convert.provenance import overlay_notes
from mechforge.core.diagnostic import Diagnostic
from mechforge.core.working import UNRECORDED, Working
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings

FIGURES = {
    "validate": "tons tech level spare_tons free_slots bv2 bv1 cost notes",
    "alpha-strike": "type size move tmm armor structure short medium long overheat specials pv role"
    " ignored notes",
    "battleforce2": "kind mp jump motive armor structure pointblank medium long overheat weight_class"
    " specials points ignored notes",
}


class Result(NamedTuple):
    """`done` is false if the design is illegal or unreadable, unless illegal designs are allowed."""

    row: dict[str, object]
    diagnostics: tuple[Diagnostic, ...]
    done: bool
    working: Working | None = None


def columns(kind: str) -> list[str]:
    return [
        "source",
        "name",
        "valid" if kind == "validate" else "legal",
        *FIGURES[kind].split(),
        "diagnostics",
    ]


def _row(checked: Checked, kind: str, figures: dict[str, object]) -> dict[str, object]:
    row = dict.fromkeys(columns(kind)) | figures
    row["valid" if kind == "validate" else "legal"] = checked.valid
    found = [each.as_json() for each in checked.diagnostics]
    return row | {"source": checked.source, "name": checked.name or None, "diagnostics": found}


def verdict(checked: Checked, settings: Settings) -> Result:
    """The verdict and values. An illegal design has its values too, wherever they can be worked out."""
    figures: dict[str, object] = {}
    if mech := checked.mech:
        figures = {
            "tons": mech.tons,
            "tech": mech.frame.tech_label,
            "level": mech.level.label,
            "spare_tons": mech.spare_kg / 1000,
            "free_slots": mech.free_slots,
            "bv2": battle_value(mech),
            "bv1": battle_value_1(mech, settings.ruleset),
            "cost": cost(mech),
            "notes": overlay_notes(settings.ruleset, "battle_value_1"),
        }
    return Result(_row(checked, "validate", figures), checked.diagnostics, checked.valid)


def converted(
    checked: Checked, settings: Settings, *, scale: str, hexes: bool = False, explain: bool = False
) -> Result:
    """A card or an element. `scale` is `alpha-strike` or `battleforce2`."""
    from mechforge.convert.alpha_strike import to_card
    from mechforge.convert.battleforce2 import to_element

    if checked.mech is None or not (checked.valid or settings.allow_illegal):
        return Result(_row(checked, scale, {}), checked.diagnostics, False)
    work = Working() if explain else UNRECORDED
    if scale == "alpha-strike":
        figures = to_card(checked.mech, settings.ruleset, work).as_json(hexes=hexes)
    else:
        figures = to_element(checked.mech, settings.ruleset, work).as_json()
    row = _row(checked, scale, figures) | ({"working": work.as_json()} if explain else {})
    return Result(row, checked.diagnostics, True, work if explain else None)
