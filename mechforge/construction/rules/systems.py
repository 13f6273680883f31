"""Rules for the fixed systems: the engine, gyro, cockpit, actuators and conversion gear.

1985 rulebook, "Add Control Components" and "Complete The Equipment Tables".
"""

from mechforge.construction.anatomy import ARM_ACTUATORS, FIXED_SYSTEMS, LEG_ACTUATORS, fixed_systems
from mechforge.construction.draft import Draft, Fault, Faults, WrongSlotCount, rule
from mechforge.construction.limits import broken_limits
from mechforge.core.text import counted, listed
from mechforge.units.design import usual_cockpit
from mechforge.units.mech import Frame

# The systems that each rule looks at.
_GROUPS = {
    "engine": ("engine",),
    "gyro": ("gyro",),
    "cockpit": ("life-support", "sensors", "cockpit"),
    "leg": LEG_ACTUATORS,
    "arm": ARM_ACTUATORS,
    "conversion": ("avionics", "landing-gear", "conversion-gear"),
}


def _mismatches(draft: Draft, group: str) -> list[WrongSlotCount]:
    """The systems of a group that fill the wrong number of slots in some location."""
    if draft.wrong_systems is None:
        draft.wrong_systems = _all_mismatches(draft)
    return [wrong for wrong in draft.wrong_systems if wrong.system in _GROUPS[group]]


def _all_mismatches(draft: Draft) -> list[WrongSlotCount]:
    """Compare every location's fixed systems with those that it should have."""
    mismatches = []
    for location, counts in draft.contents.counts.items():
        wanted = fixed_systems(draft.sizes, location)
        for system in sorted(FIXED_SYSTEMS.intersection([*wanted, *counts])):
            has = counts.get(system, 0)
            needs = wanted.count(system)
            if has != needs:
                mismatches.append(WrongSlotCount(location, system, has, needs))
    return mismatches


def _fault(draft: Draft, owner: str, mismatches: list[WrongSlotCount]) -> Faults:
    """One fault that lists all the mismatches, if there are any. `owner` is what needs the slots."""
    if not mismatches or draft.design.guessed:
        return
    parts = []
    for location, system, has, needs in mismatches:
        slots = counted(needs, f"{draft.ruleset.catalogue[system].name} slot")
        parts.append(f"{slots} in the {location.label}, not {has}")
    remedy = "add or remove slots to match, or change the component"
    yield Fault(f"{owner} needs {'; '.join(parts)}", draft.at_location(mismatches[0].location), remedy)


@rule("engine-slots")
def engine_fills_its_slots(draft: Draft) -> Faults:
    """An engine fills as many slots in the center torso and in each side torso as its type needs. One
    rated over 400 fills two more in the center torso.
    """
    if draft.chassis_known and (wrong := _mismatches(draft, "engine")):
        yield from _fault(draft, f"the {draft.frame.rating} {draft.frame.engine.name} engine", wrong)


@rule("gyro-slots")
def gyro_fills_its_slots(draft: Draft) -> Faults:
    """A gyro fills as many slots in the center torso as its type needs."""
    if wrong := _mismatches(draft, "gyro"):
        yield from _fault(draft, f"the {draft.frame.gyro.name} gyro", wrong)


@rule("gyro-type")
def gyro_suits_the_chassis(draft: Draft) -> Faults:
    """Only a 'Mech with an interface cockpit can do without a gyro. A superheavy must have the superheavy
    gyro, and no other 'Mech can have it.
    """
    frame = draft.frame
    at = draft.at("gyro", "tons")
    if frame.gyro.id == "none" and frame.cockpit.id != "interface":
        yield Fault("only a 'Mech with an interface cockpit can do without a gyro", at, "fit a gyro")
    elif draft.chassis_known and frame.superheavy != (frame.gyro.id == "superheavy"):
        wanted = "superheavy" if frame.superheavy else "standard"
        yield Fault(
            f"a {frame.tons}-ton 'Mech cannot take the {frame.gyro.name} gyro", at, f"fit the {wanted} gyro"
        )


@rule("cockpit-slots")
def cockpit_fills_its_slots(draft: Draft) -> Faults:
    """Life support, sensors and the cockpit fill the slots that the cockpit's type gives them."""
    if wrong := _mismatches(draft, "cockpit"):
        yield from _fault(draft, f"the {draft.frame.cockpit.name} cockpit", wrong)


@rule("cockpit-for-chassis")
def cockpit_is_allowed(draft: Draft) -> Faults:
    """Tripods and QuadVees have cockpits of their own, which no other body can take. Only a superheavy has a
    superheavy cockpit. Only an IndustrialMech has an industrial cockpit, and it cannot have a small, dual or
    interface cockpit or a piloting pod.
    """
    yield from broken_limits(draft, "cockpit-for-chassis")
    frame = draft.frame
    usual = usual_cockpit(frame.body, frame.tons)
    # A LAM's own rule is narrower.
    if frame.cockpit.chassis in (usual, "") or frame.body == "lam" or not draft.chassis_known:
        return
    if not _has_a_lighter_mechs_cockpit(frame):
        yield _cockpit_fault(draft, "cannot take")


@rule("cockpit-type", "warning")
def cockpit_suits_the_weight(draft: Draft) -> Faults:
    """A superheavy should have a superheavy cockpit. An ordinary one is only a warning, because one published
    superheavy has the standard cockpit.
    """
    if draft.chassis_known and _has_a_lighter_mechs_cockpit(draft.frame):
        yield _cockpit_fault(draft, "does not usually take")


def _has_a_lighter_mechs_cockpit(frame: Frame) -> bool:
    """Whether a superheavy has a cockpit that is made for its body at 100 tons or less."""
    if not frame.superheavy or frame.body == "quadvee":
        return False
    return frame.cockpit.chassis == usual_cockpit(frame.body, tons=100)


def _cockpit_fault(draft: Draft, verb: str) -> Fault:
    frame = draft.frame
    usual = draft.ruleset.cockpits[usual_cockpit(frame.body, frame.tons, frame.industrial)]
    message = f"a {frame.tons}-ton {frame.body} {verb} the {frame.cockpit.name} cockpit"
    return Fault(message, draft.at("cockpit", "body"), f"fit the {usual.name} cockpit")


@rule("leg-actuators")
def legs_have_their_actuators(draft: Draft) -> Faults:
    """Each leg has a hip and an upper leg, a lower leg and a foot actuator. No other location has any of
    these.
    """
    if wrong := _mismatches(draft, "leg"):
        yield from _fault(draft, f"a {draft.frame.body}", wrong)


@rule("arm-actuators")
def arms_have_their_actuators(draft: Draft) -> Faults:
    """Each arm has a shoulder and an upper arm actuator. The lower arm and hand actuators are optional, but
    an arm with a hand needs a lower arm."""
    wrong = [mismatch for mismatch in _mismatches(draft, "arm") if not _may_be_left_out(draft, mismatch)]
    yield from _fault(draft, f"a {draft.frame.body} with these arms", wrong)


def _may_be_left_out(draft: Draft, mismatch: WrongSlotCount) -> bool:
    """Whether the mismatch is only that an arm lacks an optional actuator."""
    if mismatch.has:
        return False
    if mismatch.system == "lower-arm-actuator":
        return not draft.count(mismatch.location, "hand-actuator")
    return mismatch.system == "hand-actuator"


@rule("conversion-slots")
def conversion_gear_is_in_place(draft: Draft) -> Faults:
    """A Land-Air 'Mech (LAM) has avionics in its head and side torsos, and landing gear in each torso. A
    QuadVee has conversion gear, and either tracks or wheels as its `motive` says, in each leg.
    """
    frame = draft.frame
    if wrong := _mismatches(draft, "conversion"):
        yield from _fault(draft, f"a {frame.body}", wrong)
    if frame.body != "quadvee":
        return
    motive = ("tracks", "clan-quadvee-wheels")
    at = draft.at("motive", "body")
    if sum(map(draft.mech.has, motive)) != 1:
        names = listed((draft.ruleset.catalogue[item].name for item in motive), "or")
        yield Fault(
            f"a QuadVee needs either {names}", at, "put one kind in each leg, and make `motive` match"
        )
    elif frame.wheeled == draft.mech.has("tracks"):
        stated, fitted = ("wheels", "tracks") if frame.wheeled else ("tracks", "wheels")
        message = f"this QuadVee's `motive` is {stated}, but its legs have {fitted}"
        yield Fault(message, at, f"make `motive` {fitted}, or put {stated} in each leg")
