"""Rules for heat sinks and jump jets.

1985 rulebook, "Add Extra Heat Sinks" and "Determine Jump Capability".
"""

from mechforge.construction.anatomy import sinks_in_engine
from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.core.text import counted


@rule("too-few-heat-sinks")
def free_sinks_are_kept(draft: Draft) -> Faults:
    """A 'Mech has at least the heat sinks that come with its engine. A fusion engine comes with 10."""
    frame = draft.frame
    free = frame.engine.free_sinks
    if frame.heat_sinks < free and not draft.design.guessed:
        message = (
            f"there are {frame.heat_sinks} heat sinks, but a {frame.engine.name} engine comes with {free}"
        )
        yield Fault(
            message, draft.at("heat_sinks"), f"make it {free} or more; the first {free} weigh nothing"
        )


@rule("heat-sink-slots")
def sinks_fill_their_slots(draft: Draft) -> Faults:
    """The engine holds one heat sink, or two compact ones, for each full 25 points of its rating. Under the
    1985 rules it holds none. The other heat sinks take critical slots. Only an OmniMech may put a heat sink
    in a slot while its engine has room."""
    frame = draft.frame
    if not draft.chassis_known or not draft.items_known or frame.heat_sinks < frame.engine.free_sinks:
        return
    in_slots = draft.mech.slotted_sinks
    fewest = max(0, frame.heat_sinks - sinks_in_engine(frame, draft.rules))
    most = frame.heat_sinks if frame.omni else fewest
    if fewest <= in_slots <= most:
        return
    if in_slots < fewest:
        remedy = f"add {fewest - in_slots} to the slots"
    else:
        remedy = f"remove {in_slots - most} from the slots"
    yield Fault(
        f"the engine holds {frame.heat_sinks - fewest} of the {counted(frame.heat_sinks, 'heat sink')}, "
        f"so the slots must hold {fewest}, but they hold {in_slots}",
        draft.at("heat_sinks"),
        f"{remedy}, or change the total",
    )


@rule("heat-sink-kind")
def sinks_are_of_one_kind(draft: Draft) -> Faults:
    """All of a 'Mech's heat sinks are of one kind. Inner Sphere and Clan double heat sinks may be mixed, and
    prototype heat sinks may be added to any kind."""
    if draft.design.guessed:
        return
    kind = draft.frame.sink.name.split()[0]  # Such as "Single" or "Double".
    for mount in draft.mech.all("heat-sink"):
        if not mount.item.name.startswith(kind) and "prototype" not in mount.item.flags:
            message = (
                f"the heat sinks are {kind.lower()}, but the {mount.location.label} has a {mount.item.name}"
            )
            yield Fault(message, draft.at_mount(mount), "make them all one kind")
            return


@rule("too-many-jump-jets")
def jump_is_within_speed(draft: Draft) -> Faults:
    """A 'Mech has no more jump jets than its walking MP. With improved jump jets, the limit is its running
    MP. Underwater maneuvering units (UMUs) are limited to the walking MP too."""
    mech = draft.mech
    frame = draft.frame
    if mech.has("improved"):
        pace = "running"
        limit = frame.run_mp
    else:
        pace = "walking"
        limit = frame.walk_mp
    if mech.jets > limit and frame.walk_mp:
        message = f"there are {mech.jets} jump jets, but a {pace} MP of {limit} allows only {limit}"
        remedy = f"remove {counted(mech.jets - limit, 'jump jet')}, or raise the walking MP"
        yield Fault(message, draft.at("jump", "walk"), remedy)
    umus = mech.underwater_mp
    if umus > frame.walk_mp > 0:
        message = f"there are {umus} UMUs, but a walking MP of {frame.walk_mp} allows only {frame.walk_mp}"
        remedy = f"remove {counted(umus - frame.walk_mp, 'UMU')}, or raise the walking MP"
        yield Fault(message, draft.at_mount(mech.all("umu")[frame.walk_mp]), remedy)


@rule("mixed-jump-gear")
def jump_gear_is_of_one_kind(draft: Draft) -> Faults:
    """A 'Mech cannot have both improved and ordinary jump jets, both jump jets and underwater maneuvering
    units (UMUs), or both a partial wing and jump boosters."""
    mech = draft.mech
    improved = mech.all("improved")
    ordinary = [jet for jet in mech.all("jump-jet") if jet not in improved]
    for first, second in (
        (improved, ordinary),
        (mech.all("jump-jet"), mech.all("umu")),
        (mech.all("partial-wing"), mech.all("is-mechanical-jump-booster")),
    ):
        if first and second:
            fewer = min(first, second, key=len)  # The rarer kind is the likelier mistake.
            message = f"{first[0].item.name} and {second[0].item.name} cannot be on the same 'Mech"
            yield Fault(message, draft.at_mount(fewer[0]), "keep only one kind")


@rule("jump-mismatch", "warning")
def jump_matches_jets(draft: Draft) -> Faults:
    """The jumping MP that a file states should be what its equipment gives. If they differ, MechForge goes by
    the equipment."""
    if not draft.items_known or "jump" not in draft.design.places:
        return
    mech = draft.mech
    stated = draft.design.jump_mp
    # Files differ on whether the figure allows for wings, shields, boosters and UMUs, so any will do.
    acceptable = (
        len(mech.all("jump-jet")),
        mech.jets,
        mech.jet_mp,
        mech.jump_mp,
        mech.underwater_mp or mech.jets,
    )
    if stated not in acceptable:
        message = f"the file says jump {stated}, but its equipment gives {mech.jump_mp}, which is used"
        yield Fault(message, draft.at("jump"), "correct the figure or the jump jets")
