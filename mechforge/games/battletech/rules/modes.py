"""The ways in which a catalogue weapon can be fired, given the ammunition aboard."""

from collections.abc import Iterator, Sequence

from mechforge.games.battletech.rules.machine import Bands, Mode
from mechforge.rulesets.equipment import Equipment

MUNITIONS = ("artemis", "artemis-v", "narc", "armor-piercing", "precision", "inferno")
"""Those that are played. Any other is fired as plain ammunition."""
ARTILLERY_SIGHT, ARTILLERY_TO_HIT, ARTILLERY_GROUP = 17, 4, 5
RIFLE_LOSS = 3
_EFFECTS = {
    "is-plasma-rifle": "plasma",
    "clan-plasma-cannon": "plasma cannon",
    "is-heavy-gauss-rifle": "recoil",
    "is-improved-heavy-gauss-rifle": "recoil",
}


def load_of(bin_: Equipment) -> str:
    """Bins with the same load feed the same modes."""
    return " ".join(filter(None, (bin_.ammo, bin_.variant.replace("half", ""), bin_.munition)))


def shot_blast(bin_: Equipment, weapon: Equipment) -> int:
    """The damage of one shot when it explodes."""
    if weapon.category == "missile":
        return max(_bands(bin_.damage or weapon.damage)) * max(1, weapon.rack)
    return max(_bands(weapon.damage))


def modes_of(weapon: Equipment, bins: Sequence[Equipment]) -> tuple[Mode, ...]:
    short, medium, long = weapon.ranges
    plain = Mode(
        "",
        weapon.heat,
        _bands(weapon.damage),
        (short, max(short, medium), max(short, medium, long)),
        weapon.min_range,
        _bands(weapon.to_hit),
        rack=weapon.rack,
        group=weapon.cluster,
        effect="beacon" if "narc" in weapon.flags else _EFFECTS.get(weapon.id, ""),
    )
    plain = _adjusted(plain, weapon)
    loads = {load_of(each): each for each in bins if each.ammo == weapon.ammo}
    loaded = [_loaded(plain, weapon, each) for each in loads.values()] if weapon.ammo else [plain]
    return tuple(mode for each in loaded for mode in _rates(each, weapon))


def _bands(values: tuple[int, ...] | str) -> Bands:
    if isinstance(values, str) or not values:
        return 0, 0, 0
    return values[0], values[min(1, len(values) - 1)], values[-1]


def shifted(bands: Bands, by: int) -> Bands:
    return bands[0] + by, bands[1] + by, bands[2] + by


def _adjusted(mode: Mode, weapon: Equipment) -> Mode:
    flags = weapon.flags
    if "range-in-mapsheets" in flags:
        sight = (ARTILLERY_SIGHT,) * 3
        mode = mode._replace(ranges=sight, to_hit=shifted(mode.to_hit, ARTILLERY_TO_HIT))
    if "area-effect" in flags:
        return mode._replace(group=ARTILLERY_GROUP)
    if "hag" in flags:
        return mode._replace(cluster=(2, 0, -2))
    if "atm" in flags:
        return mode._replace(guidance=2)
    if "rifle" in flags:
        return mode._replace(damage=shifted(mode.damage, -min(RIFLE_LOSS, *mode.damage)))
    return mode


def _loaded(mode: Mode, weapon: Equipment, bin_: Equipment) -> Mode:
    mode = mode._replace(name=load_of(bin_).removeprefix(bin_.ammo).strip(), ammo=load_of(bin_))
    if bin_.damage:
        mode = mode._replace(damage=_bands(bin_.damage))
    if bin_.ranges[2]:
        mode = mode._replace(ranges=bin_.ranges, min_range=bin_.min_range)
    if bin_.to_hit:
        mode = mode._replace(to_hit=shifted(mode.to_hit, bin_.to_hit[0]))
    if "lbx" in weapon.flags and bin_.variant != "cluster":
        mode = mode._replace(rack=0, group=0)
    if bin_.variant == "srm":
        mode = mode._replace(group=mode.damage[0])
    if bin_.munition == "armor-piercing":
        mode = mode._replace(to_hit=shifted(mode.to_hit, 1))
    return mode._replace(effect=bin_.munition) if bin_.munition in MUNITIONS else mode


def _rates(mode: Mode, weapon: Equipment) -> Iterator[Mode]:
    """Two or three shots jam on a 2, four or five on a 3, and six on a 4."""
    most = 2 if "ultra" in weapon.flags else 6 if "rotary" in weapon.flags else 1
    yield mode._replace(rack=0) if most > 1 else mode
    for shots in range(2, most + 1):
        yield mode._replace(
            name=f"{shots} shots", heat=mode.heat * shots, rounds=shots, rack=shots, jam=shots // 2 + 1
        )
