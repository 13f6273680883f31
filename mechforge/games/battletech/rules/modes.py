"""The ways in which a catalogue weapon can be fired, given the ammunition aboard."""

from collections.abc import Iterator, Sequence

from mechforge.games.battletech.rules.machine import Bands, Mode
from mechforge.rulesets.equipment import Equipment

MUNITIONS = ("artemis", "artemis-v", "narc", "armor-piercing", "precision", "inferno")
"""The kinds of special ammunition that are played. Any other is fired as standard ammunition."""
VARIANTS = ("", "half", "slug", "cluster", "lrm", "srm", "er", "he", "homing")
"""The kinds of round that are played by their figures, or whose weapon's own rule names what is not."""

# Artillery is played as direct fire only.
ARTILLERY_LEAST_RANGE = 7
ARTILLERY_RANGE = 17
ARTILLERY_TO_HIT = 4
ARTILLERY_GROUP = 5

RIFLE_LOSS = 3
"""How much less damage a rifle, the forerunner of the autocannon, does to a 'Mech."""
_EFFECTS = {
    "is-plasma-rifle": "plasma",
    "is-light-plasma-rifle": "light plasma",
    "is-heavy-plasma-rifle": "heavy plasma",
    "clan-plasma-cannon": "plasma cannon",
    "is-heavy-gauss-rifle": "recoil",
    "is-improved-heavy-gauss-rifle": "recoil",
}


def load_of(ammunition: Equipment) -> str:
    """The name of what a bin holds. Bins with the same load feed the same modes, half-ton bins included."""
    words = (ammunition.ammo, ammunition.variant.replace("half", ""), ammunition.munition)
    return " ".join(word for word in words if word)


def explosion_per_shot(ammunition: Equipment, weapon: Equipment) -> int:
    """The damage that one shot does when it explodes in its bin."""
    if weapon.category == "missile":
        damage_per_missile = max(_bands(ammunition.damage or weapon.damage))
        return damage_per_missile * max(1, weapon.rack)
    return max(_bands(weapon.damage))


def modes_of(weapon: Equipment, bins: Sequence[Equipment]) -> tuple[Mode, ...]:
    """A weapon's firing modes: one for each rate of fire with each kind of its ammunition in `bins`."""
    short, medium, long = weapon.ranges
    plain = Mode(
        name="",
        heat=weapon.heat,
        damage=_bands(weapon.damage),
        ranges=(short, max(short, medium), max(short, medium, long)),
        min_range=weapon.min_range,
        to_hit=_bands(weapon.to_hit),
        rack=weapon.rack,
        group=weapon.cluster,
        effect="beacon" if "narc" in weapon.flags else _EFFECTS.get(weapon.id, ""),
        indirect="indirect" in weapon.flags and "mortar" not in weapon.flags,
    )
    plain = _with_special_rules(plain, weapon)
    if not weapon.ammo:
        return tuple(_rates_of_fire(plain, weapon))
    loads = {load_of(ammunition): ammunition for ammunition in bins if ammunition.ammo == weapon.ammo}
    modes: list[Mode] = []
    for ammunition in loads.values():
        modes.extend(_rates_of_fire(_loaded(plain, weapon, ammunition), weapon))
    return tuple(modes)


def _bands(values: tuple[int, ...] | str) -> Bands:
    """The catalogue's one, two or three figures, as one for each range band. A formula counts as 0."""
    if isinstance(values, str) or not values:
        return 0, 0, 0
    return values[0], values[min(1, len(values) - 1)], values[-1]


def shifted(bands: Bands, by: int) -> Bands:
    """The figures with the same amount added to each."""
    return bands[0] + by, bands[1] + by, bands[2] + by


def _with_special_rules(mode: Mode, weapon: Equipment) -> Mode:
    """A mode with the rules for artillery, hyper-assault Gauss rifles, ATMs and rifles applied."""
    flags = weapon.flags
    if "range-in-mapsheets" in flags:
        ranges = (ARTILLERY_RANGE, ARTILLERY_RANGE, ARTILLERY_RANGE)
        mode = mode._replace(ranges=ranges, to_hit=shifted(mode.to_hit, ARTILLERY_TO_HIT), artillery=True)
    if "area-effect" in flags:
        return mode._replace(group=ARTILLERY_GROUP)
    if "hag" in flags:
        return mode._replace(cluster=(2, 0, -2))
    if "atm" in flags:
        return mode._replace(guidance=2)  # Artemis IV is built in.
    if "rifle" in flags:
        loss = min(RIFLE_LOSS, *mode.damage)
        return mode._replace(damage=shifted(mode.damage, -loss))
    return mode


def _loaded(mode: Mode, weapon: Equipment, ammunition: Equipment) -> Mode:
    """A mode as it is with one kind of ammunition."""
    load = load_of(ammunition)
    mode = mode._replace(name=load.removeprefix(ammunition.ammo).strip(), ammo=load)
    if ammunition.damage:
        mode = mode._replace(damage=_bands(ammunition.damage))
    if ammunition.ranges[2]:
        mode = mode._replace(ranges=ammunition.ranges, min_range=ammunition.min_range)
    if ammunition.to_hit:
        mode = mode._replace(to_hit=shifted(mode.to_hit, ammunition.to_hit[0]))
    if "lbx" in weapon.flags and ammunition.variant != "cluster":
        mode = mode._replace(rack=0, group=0)  # A slug is a single shot.
    if ammunition.variant == "srm":
        # Each missile rolls its own location.
        mode = mode._replace(group=mode.damage[0], indirect=False)
    if ammunition.munition == "armor-piercing":
        mode = mode._replace(to_hit=shifted(mode.to_hit, 1))
    if ammunition.munition in MUNITIONS:
        mode = mode._replace(effect=ammunition.munition)
    return mode


def _rates_of_fire(mode: Mode, weapon: Equipment) -> Iterator[Mode]:
    """A mode at each of the weapon's rates of fire. Only Ultra and rotary autocannons have several.

    Two or three shots jam on a 2, four or five on a 3 or less, and six on a 4 or less.
    """
    if "ultra" in weapon.flags:
        most_shots = 2
    elif "rotary" in weapon.flags:
        most_shots = 6
    else:
        yield mode
        return
    yield mode._replace(rack=0)
    for shots in range(2, most_shots + 1):
        yield mode._replace(
            name=f"{shots} shots", heat=mode.heat * shots, rounds=shots, rack=shots, jam=shots // 2 + 1
        )
