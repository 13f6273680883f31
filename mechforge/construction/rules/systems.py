"""The slots of the engine, gyro, cockpit and actuators."""

from mechforge.construction.anatomy import ARM_ACTUATORS, LEG_ACTUATORS, fixed_systems
from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.core.location import Location
from mechforge.core.text import counted, listed
from mechforge.units.design import usual_cockpit

_GROUPS = {
    "engine": ("engine",),
    "gyro": ("gyro",),
    "cockpit": ("life-support", "sensors", "cockpit"),
    "leg": LEG_ACTUATORS,
    "arm": ARM_ACTUATORS,
    "conversion": ("avionics", "landing-gear", "conversion-gear"),
}
_SYSTEMS = frozenset(system for group in _GROUPS.values() for system in group)


def _mismatches(draft: Draft, group: str) -> list[tuple[Location, str, int, int]]:
    """Each location and system of a group with the wrong number of slots: what it has, and what it needs."""
    if draft.wrong_systems is None:
        draft.wrong_systems = []
        for location, counts in draft.gathered.counts.items():
            wanted = fixed_systems(draft.sizes, location)
            for system in sorted(_SYSTEMS.intersection([*wanted, *counts])):
                if counts.get(system, 0) != wanted.count(system):
                    draft.wrong_systems.append(
                        (location, system, counts.get(system, 0), wanted.count(system))
                    )
    return [wrong for wrong in draft.wrong_systems if wrong[1] in _GROUPS[group]]


def _fault(draft: Draft, owner: str, wrong: list[tuple[Location, str, int, int]]) -> Faults:
    if wrong and not draft.design.guessed:
        parts = [
            f"{counted(needs, f'{draft.ruleset.catalogue[system].name} slot')} in the "
            f"{location.label}, not {has}"
            for location, system, has, needs in wrong
        ]
        remedy = "add or remove slots to match, or change the component"
        yield Fault(f"{owner} needs {'; '.join(parts)}", draft.at_location(wrong[0][0]), remedy)


@rule("engine-slots")
def engine_fills_its_slots(draft: Draft) -> Faults:
    """An engine fills its type's slots in the center torso, two more above rating 400, and in each side."""
    if draft.sound and (wrong := _mismatches(draft, "engine")):
        yield from _fault(draft, f"the {draft.frame.rating} {draft.frame.engine.name} engine", wrong)


@rule("gyro-slots")
def gyro_fills_its_slots(draft: Draft) -> Faults:
    """A gyro fills its type's slots in the center torso."""
    if wrong := _mismatches(draft, "gyro"):
        yield from _fault(draft, f"the {draft.frame.gyro.name} gyro", wrong)


@rule("gyro-type")
def gyro_suits_the_chassis(draft: Draft) -> Faults:
    """Only an interface cockpit can do without a gyro. Superheavies, and no others, take the superheavy
    gyro."""
    frame, at = draft.frame, draft.at("gyro", "tons")
    if frame.gyro.id == "none" and frame.cockpit.id != "interface":
        yield Fault("only a 'Mech with an interface cockpit can do without a gyro", at, "fit a gyro")
    elif draft.sound and frame.superheavy != (frame.gyro.id == "superheavy"):
        wanted = "superheavy" if frame.superheavy else "standard"
        yield Fault(
            f"a {frame.tons}-ton 'Mech cannot take the {frame.gyro.name} gyro", at, f"fit the {wanted} gyro"
        )


@rule("cockpit-slots")
def cockpit_fills_its_slots(draft: Draft) -> Faults:
    """Life support, sensors and the cockpit fill the slots that the cockpit's type gives them."""
    if wrong := _mismatches(draft, "cockpit"):
        yield from _fault(draft, f"the {draft.frame.cockpit.name} cockpit", wrong)


@rule("cockpit-type", "warning")
def cockpit_suits_the_chassis(draft: Draft) -> Faults:
    """Tripods, QuadVees and superheavies have cockpits of their own. This is advice: a published superheavy
    has the standard one."""
    frame = draft.frame
    usual = usual_cockpit(frame.body, frame.tons)
    made_for = frame.cockpit.chassis
    if draft.sound and made_for != usual and (made_for != "standard" or not frame.industrial):
        yield Fault(
            f"a {frame.tons}-ton {frame.body} does not usually take the {frame.cockpit.name} cockpit",
            draft.at("cockpit", "body"),
            f"fit the {draft.ruleset.cockpits[usual].name} cockpit",
        )


@rule("leg-actuators")
def legs_are_whole(draft: Draft) -> Faults:
    """Each leg has a hip and upper leg, lower leg and foot actuators; nothing else has any."""
    if wrong := _mismatches(draft, "leg"):
        yield from _fault(draft, f"a {draft.frame.body}", wrong)


@rule("arm-actuators")
def arms_are_jointed(draft: Draft) -> Faults:
    """Each arm has a shoulder and an upper arm actuator. The rest are optional, but a hand needs a lower
    arm."""
    wrong = [
        (location, system, has, needs)
        for location, system, has, needs in _mismatches(draft, "arm")
        if has
        or system in ARM_ACTUATORS[:2]
        or (system == "lower-arm-actuator" and draft.count(location, "hand-actuator"))
    ]
    yield from _fault(draft, f"a {draft.frame.body} with these arms", wrong)


@rule("conversion-slots")
def conversion_gear_is_in_place(draft: Draft) -> Faults:
    """A LAM has avionics in the head and side torsos and landing gear in each torso. A QuadVee has conversion
    gear, and tracks or wheels, in each leg."""
    frame = draft.frame
    if wrong := _mismatches(draft, "conversion"):
        yield from _fault(draft, f"a {frame.body}", wrong)
    motive = ("tracks", "clan-quadvee-wheels")
    if frame.body == "quadvee" and sum(map(draft.mech.has, motive)) != 1:
        names = listed((draft.ruleset.catalogue[item].name for item in motive), "or")
        yield Fault(f"a QuadVee needs either {names}", draft.at("motive", "body"), "put one kind in each leg")
