"""The record of the kind `mech`.

Each part is imported when it runs, so that a command pays only for the figures that it gives.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mechforge.construction.years import mech_parts
from mechforge.core.working import Working
from mechforge.kinds.record import Room, UnitKind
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
    battle_value=_battle_value,
    battle_value_1=_battle_value_1,
    cost=_cost,
    room=lambda mech: Room(mech.spare_kg, mech.free_slots),
    parts=mech_parts,
    card=_card,
    point_value=_point_value,
    element=_element,
)
