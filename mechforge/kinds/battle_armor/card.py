"""A squad's Alpha Strike card. It is made from the squad's items and those of its first trooper."""

from collections.abc import Iterator
from decimal import Decimal
from math import ceil

from mechforge.convert.alpha_strike.abilities import gear_table, printed_specials
from mechforge.convert.alpha_strike.damage import heat_value, slashed
from mechforge.convert.alpha_strike.infantry_points import infantry_point_value
from mechforge.convert.alpha_strike.parts import INCHES_PER_MP, card_armor, finished, mode_specials
from mechforge.convert.alpha_strike.weapons import LONG, Bands, RatedWeapon, WeaponTable, total
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.battle_armor.design import Squad, SuitItem
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import Card, Damage, movement_modifier

_FULL_MAGAZINE = 10
_HALF = Decimal("0.5")
# The items, by category or flag, that play a part on the card without giving a special of their own.
_COUNTED = (
    "glove",
    "basic-manipulator",
    "battle-claw",
    "anti-personnel-mount",
    "bomb",
    "myomer-booster",
    "mechanical-booster",
    "jump-booster",
)


def to_card(squad: Squad, ruleset: Ruleset, work: Working = UNRECORDED) -> Card:
    """A squad's Alpha Strike card, with its Point Value at Skill 4."""
    items = squad.items_of(1)
    work.section("Body")
    size = work("Size", 1, "for all battle armor")
    move, tmm, specials = _movement(squad, work)
    armor = card_armor(squad.troopers * squad.armor, work)
    structure = work("Structure", 2, "for all battle armor")

    work.section("Weapons of one suit (short / medium / long)")
    weapons = list(_rated_weapons(items, squad, ruleset, work))
    firing = [weapon for weapon in weapons if weapon.mount not in _support_weapons(items)]
    work.section("Damage")
    hitting = ruleset.table("alpha_strike_troopers").nearest(squad.troopers).whole("troop_factor")
    factor = work("Troop factor", hitting + _HALF, "{} for {} troopers, + 0.5", hitting, squad.troopers)
    short, medium, long = _damage(firing, items, factor, work)

    work.section("Specials")
    specials += _damage_specials(firing, factor, work)
    specials += _item_specials(squad, items, weapons, ruleset, work)
    specials += _suit_specials(squad, work)
    card = Card(
        name=squad.name,
        type="BA",
        size=size,
        move=move,
        tmm=tmm,
        armor=armor,
        structure=structure,
        short=short,
        medium=medium,
        long=long,
        specials=tuple(sorted(set(specials))),
    )
    useful = [weapon for weapon in weapons if weapon in firing or weapon.factors.abilities]
    return finished(card, squad, useful, ruleset, work, price=infantry_point_value, counted=_COUNTED)


def _support_weapons(items: list[SuitItem]) -> list[SuitItem]:
    return [mount for mount in items if mount.support]


def _movement(squad: Squad, work: Working) -> tuple[str, int, list[str]]:
    """The Move, the target movement modifier (TMM), and any special for a swim with another TMM."""
    if squad.ground_mp > squad.jump_mp:
        mp, mode = squad.ground_mp, "f"
    else:
        mp, mode = squad.jump_mp, "v" if squad.flies else "j"
    inches = INCHES_PER_MP * mp
    underwater = INCHES_PER_MP * squad.underwater_mp
    move = f'{inches}"{mode}'
    if underwater:
        move += f'/{underwater}"s'
    work("Move", move, 'the better of ground {} and jump {}, at 2" an MP', squad.ground_mp, squad.jump_mp)
    tmm = work("TMM", movement_modifier(inches), 'for {}"', inches)
    return move, tmm, mode_specials(tmm, 0, underwater, work)


def _rated_weapons(
    items: list[SuitItem], squad: Squad, ruleset: Ruleset, work: Working
) -> Iterator[RatedWeapon]:
    table = ruleset.parsed(WeaponTable, squad.tables)
    for mount in items:
        factors = table.get(mount.item.id)
        if factors is None:
            continue
        if mount.support:
            share, reason = Decimal(0), ", but a squad support weapon adds nothing"
        elif factors.one_shot:
            share, reason = Decimal("0.1"), " x 0.1 for one shot"
        elif _is_short_of_missiles(mount, items):
            share, reason = Decimal("0.75"), " x 0.75 for under ten shots"
        else:
            share, reason = Decimal(1), ""
        damage = work(mount.label, _scaled(factors.damage, share), "{}{}", factors.damage, reason)
        yield RatedWeapon(mount, factors, damage, unguided=damage, guided=False)


def _is_short_of_missiles(launcher: SuitItem, items: list[SuitItem]) -> bool:
    if launcher.item.category != "missile":
        return False
    same_family = [mount for mount in items if mount.item.ammo == launcher.item.ammo]
    launchers = sum(1 for mount in same_family if mount.item.is_weapon)
    return sum(mount.shots for mount in same_family) < _FULL_MAGAZINE * launchers


def _scaled(bands: Bands, factor: Decimal) -> Bands:
    short, medium, long = bands
    return short * factor, medium * factor, long * factor


def _damage(
    weapons: list[RatedWeapon], items: list[SuitItem], factor: Decimal, work: Working
) -> list[Damage]:
    short, medium, long = total([weapon.damage for weapon in weapons])
    flags = [flag for mount in items for flag in mount.item.flags]
    if "glove" in flags:
        short += work("Hand weapon", Decimal("0.1"), "at short range, for an armored glove")
    elif "anti-personnel-mount" in flags:
        short += work("Hand weapon", Decimal("0.05"), "at short range, for an anti-personnel mount")
    claws = Decimal(flags.count("vibro")) / 10
    how = "{} x {} + {} for vibro-claws, rounded up" if claws else "{} x {}, rounded up"
    return [
        work("Short", _rounded_up(short * factor + claws), how, short, factor, claws),
        work("Medium", _rounded_up(medium * factor), "{} x {}, rounded up", medium, factor),
        work("Long", _rounded_up(long * factor), "{} x {}, rounded up", long, factor),
    ]


def _rounded_up(raw: Decimal) -> Damage:
    """Anything under a half is minimal damage. A 'Mech's 0.45 would be rounded up to a half first."""
    return Damage(minimal=True) if 0 < raw < _HALF else Damage(ceil(raw))


def _to_nearest(raw: Decimal) -> Damage:
    return Damage(minimal=True) if 0 < raw < _HALF else Damage(nearest(raw))


def _damage_specials(weapons: list[RatedWeapon], factor: Decimal, work: Working) -> Iterator[str]:
    """IF, FLK and HT."""
    indirect = total([weapon.damage for weapon in weapons if weapon.factors.indirect])[LONG]
    if indirect:
        yield work("IF", f"IF{_to_nearest(indirect * factor)}", "{} x {} at long range", indirect, factor)
    flak = total([weapon.damage for weapon in weapons if "flak" in weapon.mount.item.flags])
    if any(flak):
        values = [_to_nearest(raw * factor) for raw in flak]
        yield work("FLK", f"FLK{slashed(values)}", "{} x {}", flak, factor)
    heat = total([weapon.factors.heat_damage for weapon in weapons])
    values = [heat_value(raw * factor) for raw in heat]
    if any(values):
        yield work("HT", f"HT{slashed(values)}", "{} heat inflicted x {}", heat, factor)


def _item_specials(
    squad: Squad, items: list[SuitItem], weapons: list[RatedWeapon], ruleset: Ruleset, work: Working
) -> list[str]:
    gear = ruleset.parsed(gear_table, squad.tables)
    sources = [(weapon.mount.item, weapon.factors.abilities) for weapon in weapons]
    sources += [(mount.item, gear[mount.item.id].abilities) for mount in items if mount.item.id in gear]
    codes = [work(code, code, "from {}", item.name) for item, abilities in sources for code in abilities]
    specials = printed_specials(codes)

    headquarters = int(sum(gear[mount.item.id].mhq for mount in items if mount.item.id in gear))
    if headquarters:
        specials.append(work("MHQ", f"MHQ{headquarters}", "from its C3 system"))
    racks = sum(1 for mount in items if "bomb" in mount.item.flags)
    bombs = nearest(Decimal(racks * squad.troopers) / 5)
    if bombs:
        specials.append(work("BOMB", f"BOMB{bombs}", "{} racks x {} troopers / 5", racks, squad.troopers))
    return specials


def _suit_specials(squad: Squad, work: Working) -> Iterator[str]:
    yield work("CAR", f"CAR{squad.troopers}", "one for each trooper")
    if squad.attacks_mechs:
        yield work("AM", "AM", "its class and manipulators allow anti-'Mech attacks")
    # Magnetic clamps give XMEC, which takes the place of MEC.
    if squad.mechanized and not squad.has("clamp"):
        yield work("MEC", "MEC", "its class and manipulators let it ride an OmniMech")
    if squad.flies:
        yield work("ATMO", "ATMO", "it flies")
    if squad.underwater_mp:
        yield work("UMU", "UMU", "it swims")
    for code in squad.armor_type.abilities:
        yield work(code, code, "from {} armor", squad.armor_type.name)
