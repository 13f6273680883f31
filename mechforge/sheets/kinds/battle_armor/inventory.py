"""What each suit of a squad carries: its weapon list, its gear, and a tally of each magazine."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from mechforge.kinds.battle_armor.design import Squad, SuitItem
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.kinds.battle_armor.troopers import pip_tag
from mechforge.sheets.record.inventory import Line, Tally, figures_line
from mechforge.sheets.record.names import bin_name, reminder
from mechforge.sheets.text_metrics import TIMES, signed
from mechforge.units.weapons import is_fired, item_name

_CODES = {"body": "Body", "left arm": "LA", "right arm": "RA", "turret": "TU", "": ""}
# A suit lists one of these for each slot that it fills, but has only one.
_FILL_SEVERAL_SLOTS = "myomer-booster"

Carriers = tuple[int, ...]
"""The troopers who carry an item. It is empty if they all do."""


def _carried(squad: Squad) -> list[tuple[SuitItem, Carriers]]:
    """Each item of a suit, with its carriers. A file may list one item again under every trooper."""
    carriers: dict[object, list[SuitItem]] = {}
    seen: Counter[object] = Counter()
    for mount in squad.mounts:
        likeness = (mount.item, mount.location, mount.support, mount.in_pack, mount.shots)
        seen[likeness, mount.trooper] += 1
        carriers.setdefault((likeness, seen[likeness, mount.trooper], bool(mount.trooper)), []).append(mount)
    carried = []
    for mounts in carriers.values():
        everyone = not mounts[0].trooper or len(mounts) == squad.troopers
        carried.append((mounts[0], () if everyone else tuple(mount.trooper for mount in mounts)))
    return carried


def _name(mount: SuitItem, carriers: Carriers, squad: Squad, more: Iterable[str] = ()) -> str:
    """An item's name, and in brackets whatever sets it apart from the rest of the squad's."""
    marks = []
    if carriers:
        marks.append(f"trooper {'/'.join(map(str, carriers))}")
    if mount.support:
        marks.append("support")
    if mount.in_pack:
        marks.append("pack")
    marks += filter(None, more)
    name = item_name(mount.item, squad.tech)
    return f"{name} ({', '.join(marks)})" if marks else name


def weapon_lines(squad: Squad) -> list[Line]:
    """A line for the like weapons of each location, with the longest range first."""
    fired = [(mount, carriers) for mount, carriers in _carried(squad) if is_fired(mount.item)]
    fired.sort(key=lambda pair: -max(pair[0].item.ranges))
    alike = Counter((mount.item, _name(mount, carriers, squad), mount.location) for mount, carriers in fired)
    return [
        replace(figures_line(name, item), count=count, where=_CODES[location])
        for (item, name, location), count in alike.items()
    ]


def _tallied(names: Iterable[str]) -> str:
    return ", ".join(
        name if count == 1 else f"{name} {TIMES}{count}" for name, count in Counter(names).items()
    )


def _is_burdened(squad: Squad) -> bool:
    """Whether launchers on the body hold it back, as they do any Inner Sphere suit."""
    on_the_body = any(mount.location == "body" for mount in squad.all("missile"))
    return on_the_body and squad.tech == Tech.INNER_SPHERE and (squad.jump_mp > 0 or squad.attacks_mechs)


def gear_notes(squad: Squad, ruleset: Ruleset) -> list[str]:
    """Paragraphs on the manipulators and other gear, the hand weapons, and the weapons' special rules."""
    gear = []
    rules = {}
    for mount, carriers in _carried(squad):
        item = mount.item
        if is_fired(item):
            by_range = f"to hit {'/'.join(map(signed, item.to_hit))} by range" if len(item.to_hit) > 1 else ""
            if note := by_range or reminder(item, ruleset):
                rules[item.name] = note
        elif not item.is_ammunition:
            name = _name(mount, carriers, squad, [reminder(item, ruleset)])
            if _FILL_SEVERAL_SLOTS not in item.flags or name not in gear:
                gear.append(name)
    notes = [f"{name}: {note}." for name, note in rules.items()]
    if _is_burdened(squad):
        notes.append("No jumping or anti-'Mech attacks until the launchers on the body are dropped.")
    if gear:
        notes.append(f"Gear: {_tallied(gear)}.")
    if squad.hand_weapons:
        notes.append(f"Against infantry: {_tallied(weapon.name for weapon in squad.hand_weapons)}.")
    return [" ".join(notes)] if notes else []


def tallies_of(squad: Squad, number: int, marked: Mapping[str, int]) -> list[Tally]:
    """A tally for each magazine, and for each kind of one-shot weapon. The squad fires a shot together."""
    tallies = []
    for magazine, track in squad.magazines.items():
        owner = f"#{magazine.trooper}" if magazine.trooper else ""
        left = magazine.shots - marked.get(track, 0)
        tallies.append(
            Tally(f"{bin_name(magazine.item)} shots", owner, magazine.shots, left, pip_tag(number, track))
        )
    one_shot = Counter(mount.item.name for mount, _ in _carried(squad) if "one-shot" in mount.item.flags)
    tallies += [
        Tally(f"{name} shots", "", count, count, pip_tag(number, name)) for name, count in one_shot.items()
    ]
    return [tally for tally in tallies if tally.full]
