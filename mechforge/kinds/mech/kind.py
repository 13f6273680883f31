"""The record of the kind `mech`.

Each part is imported when it runs, so that a command pays only for the figures that it gives.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mechforge.construction.years import mech_parts
from mechforge.core.diagnostic import Place
from mechforge.core.working import Working
from mechforge.kinds.record import Room, UnitKind, Written
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Mech

if TYPE_CHECKING:
    from mechforge.units.card import Card
    from mechforge.units.element import Element


def _describe(mech: Mech) -> str:
    return f"{mech.tons}-ton {mech.frame.body} {mech.frame.kind_name}"


def _starter(name: str, original: Mech | None, ruleset: Ruleset) -> str:
    from mechforge.construction.starter import starter

    return starter(name, original, ruleset)


def _as_yaml(mech: Mech, ruleset: Ruleset, _at: Place) -> Written:
    from mechforge.construction.describe import design_yaml

    return Written(design_yaml(mech, ruleset))


def _as_mtf(mech: Mech, ruleset: Ruleset, at: Place) -> Written:
    from mechforge.kinds.mech.export import mtf_file

    file = mtf_file(mech, ruleset, at.file)
    return Written(file.text, file.diagnostics)


def _battle_value(mech: Mech, work: Working) -> int:
    from mechforge.convert.battle_value import battle_value

    return battle_value(mech, work)


def _battle_value_1(mech: Mech, ruleset: Ruleset, work: Working) -> int:
    from mechforge.convert.battle_value_1 import battle_value_1

    return battle_value_1(mech, ruleset, work)


def _cost(mech: Mech, work: Working) -> int:
    from mechforge.convert.cost import cost

    return cost(mech, work)


def _card(mech: Mech, ruleset: Ruleset, work: Working) -> Card:
    from mechforge.convert.alpha_strike import to_card

    return to_card(mech, ruleset, work)


def _point_value(card: Card, work: Working) -> int:
    from mechforge.convert.alpha_strike import point_value

    return point_value(card, work)


def _element(mech: Mech, ruleset: Ruleset, work: Working) -> Element:
    from mechforge.convert.battleforce2 import to_element

    return to_element(mech, ruleset, work)


KIND = UnitKind[Mech](
    name=Mech.kind,
    arm="mech",
    describe=_describe,
    starter=_starter,
    exporters={"yaml": _as_yaml, "mtf": _as_mtf},
    battle_value=_battle_value,
    battle_value_1=_battle_value_1,
    cost=_cost,
    room=lambda mech: Room(mech.spare_kg, mech.free_slots),
    parts=mech_parts,
    card=_card,
    point_value=_point_value,
    element=_element,
)
