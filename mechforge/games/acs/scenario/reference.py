"""The Abstract Combat System's reference page: the rules that bear on these armies and this invasion."""

from collections.abc import Iterator

from mechforge.core.rounding import divide_up
from mechforge.core.text import listed
from mechforge.games.acs.rules.combat import MOST_SPLIT
from mechforge.games.acs.rules.setup import Setup
from mechforge.games.acs.rules.tables import MORALE, ZONES
from mechforge.playtest.kit import PrintedGame
from mechforge.playtest.reference import Chart, Rule, Topic, chart, mark_of, signed, topic


class InPlay:
    """A printed game's armies and figures."""

    def __init__(self, game: PrintedGame) -> None:
        setup: Setup = game.setup
        self.ruleset = game.ruleset
        self.tables = setup.tables
        self.invasion = setup.invasion
        self.forces = setup.forces
        self.elements = [element for force in setup.forces for element in (*force.elements, *force.lent)]
        self.in_space = setup.invasion.approach or game.any_map or self.has("DS", "LA", "JS", "WS", "SS")

    def has(self, *types: str) -> bool:
        """Whether either side has an Element of any of these types."""
        return any(element.type in types for element in self.elements)

    def fill(self, name: str, text: str) -> Rule:
        """A rule with each `{row}` of the table `acs_play` filled in, and marked if any is ours."""
        rows = [row for row in self.ruleset.table("acs_play") if f"{{{row.key}}}" in text]
        figures = {}
        for row in rows:
            unit = "%" if row.key.endswith("percent") else ""
            figures[row.key] = f"{getattr(self.tables.numbers, row.key)}{unit}"
        return Rule(name + max(map(mark_of, rows), default=""), text.format_map(figures))

    def mark(self, table: str) -> str:
        """The mark for a table that has any house value."""
        return max(map(mark_of, self.ruleset.table(table)))


def reference(game: PrintedGame) -> list[Topic]:
    play = InPlay(game)
    return [
        topic("The turn", _turn(play)),
        topic("Hiding and scouting", _hiding_and_scouting(play)),
        topic("Movement", _movement(play)),
        topic("Combat", _combat(play)),
        topic("Damage and morale", _morale(play)),
        topic("Air and space", _air_and_space(play)),
        topic("Fortifications", [*_fortifications(play), _warheads(play)]),
    ]


def _turn(play: InPlay) -> Iterator[Rule | Chart]:
    yield play.fill(
        "1. Adjust",
        "Refill your Leadership Rating (LR). Moving Elements between Formations in a hex costs 1 LR a "
        "regiment, or else needs a roll of your LR or less. A Formation that gains more than "
        "{adjust_free_elements} loses {adjust_mp} MP.",
    )
    space = "Roll initiative, move, fight and check morale." if play.in_space else "Nobody is in space."
    yield Rule("2. Space", space)
    yield Rule(
        "3. Ground",
        "Hide. Roll initiative, and scout. Land any ships. Roll initiative again, move, fight and check "
        "morale.",
    )
    yield play.fill(
        "4. End",
        "A Formation that fought gains {combat_fatigue} fatigue. One that did not loses {rest_fatigue}, and "
        "regains {rest_morale} step of morale. A side that is alone in a hex takes its facilities, and "
        "salvages {salvage_percent} of its wrecks.",
    )
    yield play.fill(
        "Initiative",
        "Roll 2D6, plus LR, command skill and air superiority, less your army's experience modifier. Add "
        "{initiative_loyalty} if fanatical, or take it off if questionable. Take off {initiative_broken} for "
        "each Formation that broke last turn. The better LR wins a tie.",
    )
    skills = [element.skill for element in play.elements]
    yield chart(
        (f"Skill{play.mark('acs_experience')}", "Experience", "LR", "Most hidden", "Hides on", "Scouting"),
        [
            (
                skill,
                signed(row.modifier),
                row.leadership,
                row.formations,
                f"{row.concealment}+",
                signed(row.scouting),
            )
            for skill, row in enumerate(play.tables.experience)
            if min(skills) <= skill <= max(skills)
        ],
    )


def _hiding_and_scouting(play: InPlay) -> Iterator[Rule]:
    yield play.fill(
        "Hiding",
        "With no enemy in the hex, pay {hide_percent} of a point of LR a regiment, and roll by Skill. Add "
        "{hide_regiment} for each further regiment, and the modifiers for morale and fatigue. "
        "Take off air superiority, "
        "{hide_tech_a} for tech A or {hide_tech_b} for B, {hide_infantry} for all infantry or {hide_tanks} "
        "for all vehicles, and {hide_engineers} for engineers who stay put. Staying hidden on the move "
        "needs {sneak_per_hex} a hex.",
    )
    satellites = " Satellites give {scout_satellite}." if any(each.satellites for each in play.forces) else ""
    yield play.fill(
        "Scouting points",
        "Each Combat Formation gives {scout_formation}. Each regiment or wing on recon gives "
        "{scout_element}, plus its Skill's figure; {scout_tech_a} for tech A or {scout_tech_b} for B; and "
        "{scout_aerial} for aircraft, {scout_light_conventional} for light conventional troops, or "
        "{scout_light_mech} for light and {scout_medium_mech} for medium 'Mechs with {scout_mech_mp} MP."
        + satellites,
    )
    yield play.fill(
        "Scouting",
        "Spend points in secret. A look needs {scout_tn}, less {scout_per_point} a point, and shows the "
        "type. A margin of {scout_weight_margin} shows the size, {scout_name_margin} the name, and "
        "{scout_hidden_margin} a hidden Formation. A point spent on hunting adds {hunt_tn} to looks at one "
        "of yours, and costs enemy scouts {hunt_dice}D6 percent of their Armor; one spent on shielding "
        "saves as much.",
    )


def _movement(play: InPlay) -> Iterator[Rule]:
    yield play.fill(
        "Moving",
        "The side with more Formations moves until both have as many left. Then alternate, with the winner "
        "of initiative last. A hex costs {hex_mp} MP. A move may end by attacking an enemy in its hex.",
    )
    supply = ""
    if any(force.supply != "full" for force in play.forces):
        supply = " Add {evade_partly_supplied} if partly supplied, or {evade_unsupplied} if unsupplied."
    forts = " Add {evade_per_fort_level} a level of fortification." if play.invasion.fortifications else ""
    yield play.fill(
        "Evading",
        "To pass through an enemy or avoid its attack, roll {evade_tn} or more. Add its MP less yours, "
        "experience, morale, fatigue, {evade_per_enemy} for each further enemy and {evade_per_roll} for each "
        f"earlier try. Take off command skill.{supply}{forts}",
    )
    yield play.fill(
        "Fatigue",
        "Its modifier is the fatigue divided by {fatigue_divisor}, less {fatigue_allowance}, if above 0.",
    )
    yield play.fill(
        "Ambush",
        "A hidden Formation may attack one that enters its hex, which takes {ambush_percent} more damage.",
    )


def _combat(play: InPlay) -> Iterator[Rule]:
    yield play.fill(
        "The roll",
        "Each Formation picks its range and tactics in secret, and needs {combat_tn}. Add experience, "
        "morale, and the enemy's MP less its own (up to {speed_limit} either way). Add {long_tn} for long "
        "range, {medium_tn} for medium or {short_tn} for short, and {crowd_tn} for each {crowd_regiments} of "
        "its side's regiments in the hex, or part, after the first {crowd_regiments}.",
    )
    yield Rule(
        "The result",
        "Success deals the damage for the chosen range, and failure that for long range. Add any artillery. "
        f"Up to {MOST_SPLIT}% may go to other Formations that it is fighting.",
    )
    yield play.fill(
        "Tactics",
        "Add up to {tactics_limit} to the number needed, for {tactics_percent} a point. Offensive tactics "
        "deal that much more on a success, and take that much more on a failure. Defensive ones take less "
        "on a success, and deal less on a failure.",
    )
    yield play.fill(
        "Flanking",
        "With more than {flank_odds} to 1 in ground Elements, a success deals {flank_percent} more, and with "
        "more than {rear_odds} to 1, {rear_percent}.",
    )


def _morale(play: InPlay) -> Iterator[Rule | Chart]:
    yield play.fill(
        "Damage",
        "All of it lands at once, spread evenly over the Elements. One with {crippled_percent} of its Armor "
        "or less deals {crippled_damage_percent} of its damage.",
    )
    yield play.fill(
        "Morale",
        "Check after losing {morale_loss_percent} of full Armor in a round, or any at all once down to "
        "{crippled_percent}. Roll Skill plus {morale_base} or more, with {morale_crippled_tn} more if so far "
        "down. Failure costs a step, and another for each full {morale_step_margin} short. A Formation that "
        "retreats falls back a hex and cannot attack; if it cannot, or fails again, it surrenders.",
    )
    steps = play.tables.morale
    yield Chart(
        (f"Morale{play.mark('acs_morale')}", *(name.capitalize() for name in MORALE[1:])),
        (
            ("Fight or hide", *(signed(step.combat) for step in steps[1:])),
            ("Evade", *(signed(step.evade) for step in steps[1:])),
        ),
    )


def _air_and_space(play: InPlay) -> Iterator[Rule | Chart]:
    if play.has("AS") or play.in_space:
        yield play.fill(
            "Air superiority",
            "Twice the enemy's aerospace points give {air_two_to_one}, three times {air_three_to_one}, and "
            "four times {air_four_to_one}. The enemy hides and drops as much worse.",
        )
    if play.has("AS"):
        yield play.fill(
            "Fighters",
            "They pay {landing_mp} MP to take off and as much to land, and strike out to half of the rest.",
        )
    if not play.in_space:
        return
    zones = zip(ZONES, play.tables.zones, strict=True)
    yield chart(
        (f"Zone{play.mark('acs_zones')}", "MP along it", "MP to or from the next one in"),
        [(name.capitalize(), f"{zone.within / 2:g}", f"{zone.inward / 2:g}") for name, zone in zones],
    )
    days = play.invasion.transit_days
    transit = ""
    if days is not None and days < play.tables.numbers.short_transit_days:
        transit = " In this system, double all MP."
    elif days is not None and days > play.tables.numbers.transit_days:
        transit = f" In this system, divide all MP by {divide_up(days, play.tables.numbers.transit_days)}."
    yield play.fill(
        "Ships",
        "One sector is always allowed. Staying in the inner zone needs {orbit_mp} MP. DropShips land the "
        f"turn after they reach the center, in a hex with no enemy, and their troops may then move.{transit}",
    )
    if play.invasion.in_system_jumps:
        numbers = zip(ZONES, play.tables.zones, strict=True)
        needed = listed(f"{zone.jump_tn} for the {name} zone" for name, zone in numbers if zone.jump_tn)
        yield play.fill(
            "Pirate points", f"A jump needs {needed}. Each point short costs {{mishap_percent}} of Armor."
        )
    if play.has("WS", "SS"):
        yield play.fill(
            "Capital weapons",
            "In space, against a foe with none, they first fire free on {free_attack_tn}, and then fight at "
            "short range on {capital_tn}. Fire from orbit needs {orbital_tn}, and deals long-range damage.",
        )
    yield play.fill(
        "Drops",
        "Troops in orbit may drop on an enemy, on {drop_tn}. Add experience and {drop_per_enemy} for each "
        "enemy there; take off command skill and air superiority. Each point short costs "
        "{drop_failure_percent} of Armor.",
    )
    *better, worst = play.tables.drops
    margins = [f"{signed(each.least_margin)} or better" for each in better] + ["Any worse"]
    yield chart(
        (f"Margin of the drop{play.mark('acs_drops')}", "Combat roll", "Damage taken"),
        [
            (margin, signed(each.combat), f"{signed(each.damage)}%")
            for margin, each in zip(margins, (*better, worst), strict=True)
        ],
    )


def _warheads(play: InPlay) -> Chart:
    """What the scenario's nuclear weapons do to each kind of fortification."""
    return chart(
        (f"Warhead{play.mark('acs_nuclear')}", "Standard: damage", "Capital: levels", "Castle Brian: levels"),
        [
            (
                name,
                each.standard_damage,
                f"{each.capital_half_levels / 2:g}",
                f"{each.brian_half_levels / 2:g}",
            )
            for name, each in play.tables.nuclear.items()
            if name in play.invasion.nuclear_weapons
        ],
    )


def _fortifications(play: InPlay) -> Iterator[Rule | Chart]:
    forts = play.invasion.fortifications
    if not forts:
        return
    kinds = {fort.kind for fort in forts}
    highest = {kind: max(fort.level for fort in forts if fort.kind == kind) for kind in kinds}
    # A fortification can lose levels, so the lower ones are given too.
    names = [f"{kind} {level}" for kind in sorted(kinds) for level in range(1, highest[kind] + 1)]
    rows = []
    for name in names:
        walls = play.tables.fortifications[name]
        inside = f"{walls.infiltrated}%" if any(fort.infiltrated for fort in forts) else ""
        stopped = (f"{walls.ground}%", f"{walls.air}%", f"{walls.orbital}%", inside)
        rows.append((name.capitalize(), *stopped, f"{walls.attack}%", walls.garrison))
    head = f"Stops{play.mark('acs_fortifications')}"
    yield chart((head, "Ground", "Air", "Orbit", "Infiltrated", "Own fire", "Regiments"), rows)
    levels = sorted({fort.weapons for fort in forts if fort.weapons})
    if guns := [
        "/".join(map(str, play.tables.fort_weapons[str(level)])) + f" at level {level}" for level in levels
    ]:
        yield play.fill(
            "Guns",
            f"They fire on the strongest attacker, with Skill {{fort_skill}}, for {listed(guns)}"
            f"{play.mark('acs_fort_weapons')} (short, medium and long).",
        )
    yield play.fill(
        "Bombarding",
        "Artillery that is not attacked may shell a standard one, as may ships in orbit. Divide the damage "
        "by {bombard_divisor}. A level has {standard_fort_armor} Armor, or {capital_fort_armor} if capital.",
    )
