"""The whole card: movement, armor and structure, and the parts that the other modules work out."""

from dataclasses import replace
from decimal import Decimal

from mechforge.convert.alpha_strike.abilities import abilities, gear_table, turret
from mechforge.convert.alpha_strike.damage import firepower
from mechforge.convert.alpha_strike.points import point_value
from mechforge.convert.alpha_strike.roles import suggested_role
from mechforge.convert.alpha_strike.weapons import Armed, arm
from mechforge.convert.battle_value import AES, hardened_legs
from mechforge.convert.provenance import overlay_notes
from mechforge.core.location import ARMS
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.text import listed, match_key
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import ROLES, Card, movement_modifier
from mechforge.units.element import weight_value
from mechforge.units.mech import Mech

_ROLES = {match_key(role): role for role in ROLES}
_COUNTED_ELSEWHERE = frozenset(
    {
        *(
            "ammunition",
            "heat-sink",
            "jump-jet",
            "masc",
            "supercharger",
            "partial-wing",
            "targeting-computer",
        ),
        *("is-mechanical-jump-booster", "modular-armor", "case", "case-ii", "artemis", "apollo", "capacitor"),
        *("cargo", "cargo-container", "communications-equipment", "turret", "environmental-sealing"),
    }
)


def to_card(mech: Mech, ruleset: Ruleset, work: Working = UNRECORDED) -> Card:
    work.section("Body")
    size = work("Size", weight_value(mech.tons), "{} tons", mech.tons)
    jump_mp = _jump_mp(mech)
    move, tmm, specials = _movement(mech, jump_mp, work)
    armor, structure = _armor(mech, work), _structure(mech, ruleset, work)
    work.section("Weapons (short / medium / long)")
    armed = arm(mech, ruleset, work)
    power = firepower(mech, armed, jump_mp, work)
    specials += [
        *power.specials,
        *abilities(mech, armed, jump_mp, ruleset, work),
        *turret(mech, armed, power.scales, work),
    ]
    kind = "IM" if mech.frame.industrial else "BM"
    card = Card(
        mech.name,
        kind,
        size,
        move,
        tmm,
        armor,
        structure,
        *power.damage,
        power.overheat,
        tuple(sorted(specials)),
    )
    notes = overlay_notes(ruleset, "alpha_strike")
    if estimated := {weapon.mount.item.name: None for weapon in armed if weapon.factors.basis == "estimate"}:
        notes.append(f"damage is an estimate: no published factors for {listed(estimated)}")
    role = _ROLES.get(match_key(mech.identity.role), mech.identity.role)
    if not role:
        notes.append("the role is suggested by a fitted rule; set `role` in the design to choose another")
    pv = point_value(card, work)
    return replace(
        card,
        pv=pv,
        role=role or suggested_role(card),
        ignored=_ignored(mech, armed, ruleset),
        notes=tuple(notes),
    )


def _jump_mp(mech: Mech) -> int:
    if not mech.jets:
        return mech.frame.booster_mp
    if mech.has("is-large-shield"):
        return 0
    return max(0, mech.jets + mech.wing_mp - mech.has("modular-armor") - mech.has("is-medium-shield"))


def _movement(mech: Mech, jump_mp: int, work: Working) -> tuple[str, int, list[str]]:
    frame = mech.frame
    boost = Decimal(4 + mech.has("masc") + mech.has("supercharger")) / 4
    drag = (
        hardened_legs(mech)
        + mech.has("modular-armor")
        + (mech.has("is-medium-shield") or mech.has("is-large-shield"))
    )
    ground, jump, underwater = (
        2 * max(0, nearest(frame.walk_mp * boost) - drag),
        2 * jump_mp,
        2 * mech.underwater_mp,
    )
    if frame.body == "quadvee":
        move = f'{ground}"q{"w" if frame.wheeled else "t"}' + f'/{jump}"j' * bool(jump)
    else:
        move = f'{ground}"' + ("" if not jump else "j" if jump == ground else f'/{jump}"j')
    move += f'/{underwater}"s' * bool(underwater)
    how = (
        "walk {0}"
        + " x {1} boosted" * (boost != 1)
        + " - {2} for its load" * bool(drag)
        + ", jump {3}" * bool(jump)
    )
    work("Move", move, how + ', at 2" an MP', frame.walk_mp, boost, drag, jump_mp)
    tmm = work("TMM", movement_modifier(ground), 'for {}"', ground)
    specials = []
    for code, inches in (("JMP", jump), ("SUB", underwater)):
        if inches and (steps := movement_modifier(inches) - tmm):
            specials.append(
                work(code, f"{code}{'S' if steps > 0 else 'W'}{abs(steps)}", 'the TMM of {}" differs', inches)
            )
    return move, tmm, specials


def _armor(mech: Mech, work: Working) -> int:
    frame = mech.frame
    if frame.armor_type:
        points = mech.total_armor * frame.armor_type.row.number("alpha_strike_factor")
    else:
        kinds = frame.armor_types.items()
        weighted = (
            (mech.armor[at] + mech.rear_armor.get(at, 0)) * k.row.number("alpha_strike_factor")
            for at, k in kinds
        )
        points = sum(weighted, Decimal(0))
    points += 10 * len(mech.all("modular-armor"))
    return work("Armor", nearest(points / 30), "{} points, weighted by type, / 30, rounded", points)


def _structure(mech: Mech, ruleset: Ruleset, work: Working) -> int:
    frame = mech.frame
    table = ruleset.table("alpha_strike_structure")
    column = frame.engine.row.choice(
        "alpha_strike_large" if frame.large_engine else "alpha_strike", *table.columns[1:]
    )
    plain = table.nearest(frame.tons).whole(column)
    value = {"reinforced": 2 * plain, "composite": divide_up(plain, 2)}.get(frame.structure.id, plain)
    return work(
        "Structure",
        value,
        "{} tons, {} engine, {} structure",
        frame.tons,
        frame.engine.name,
        frame.structure.name,
    )


def _ignored(mech: Mech, armed: list[Armed], ruleset: Ruleset) -> tuple[str, ...]:
    """The items that change nothing on the card."""
    gear = ruleset.parsed(gear_table)
    used = {
        w.mount.item.id for w in armed if any(w.damage) or w.factors.abilities or w.factors.heat_damage[0]
    }
    used.update(("tracks", "clan-quadvee-wheels") if mech.frame.body == "quadvee" else ())
    used.update(mount.item.id for mount in mech.all(AES) if mount.location in ARMS)
    names = (
        item.name
        for item in {mount.item.id: mount.item for mount in mech.mounts}.values()
        if item.id not in used
        and item.id not in gear
        and _COUNTED_ELSEWHERE.isdisjoint((item.id, item.category, *item.flags))
    )
    return tuple(dict.fromkeys(names))
