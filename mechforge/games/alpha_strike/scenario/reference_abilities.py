"""The special abilities, formation bonuses and pilot abilities on Alpha Strike's reference page."""

from collections.abc import Iterator

from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.force import Force
from mechforge.games.alpha_strike.rules.setup import Setup
from mechforge.games.alpha_strike.rules.specials import printed_codes
from mechforge.games.alpha_strike.rules.support import SCATTER_INCHES
from mechforge.playtest.kit import PrintedGame
from mechforge.playtest.reference import HOUSE, Chart, Rule, Topic, chart, mark_of, signed, topic
from mechforge.units.pilot_abilities import TypedFormation, explained


def ability_topics(game: PrintedGame, battle: Battle) -> list[Topic]:
    return [
        topic("Formations and pilots", _formations_and_pilots(game)),
        topic("Special abilities", [*_specials(game, battle), *_artillery(game, battle)]),
    ]


def _formations_and_pilots(game: PrintedGame) -> list[Rule]:
    setup: Setup = game.setup
    formations: list[TypedFormation] = []
    pilots: list[tuple[str, tuple[str, ...]]] = []
    # A roster alone is staged against itself, so its second side is left out.
    for force in setup.forces[:1] if game.any_map else setup.forces:
        if setup.options.formations:
            formations += _formations(force, "" if game.any_map else f"{force.letter}'s ")
        for number, each in enumerate(force.fighters, 1):
            pilots.append((each.card.name if game.any_map else f"{force.letter}{number}", each.abilities))
        pilots += [(card.name, card.abilities) for card in force.mechwarriors]
    return [Rule(name, text) for name, text in explained(formations, pilots)]


def _formations(force: Force, owner: str) -> Iterator[TypedFormation]:
    """A force's formations that have a bonus. `owner` goes before each name."""
    described = [TypedFormation(owner + each.name, each.type, len(each.members)) for each in force.lances]
    for lance, formation in zip(force.lances, described, strict=True):
        if lance.type:
            yield formation._replace(supported=None if lance.supports is None else described[lance.supports])


def _specials(game: PrintedGame, battle: Battle) -> Iterator[Rule]:
    rules = battle.edition.specials
    table = game.ruleset.table("specials").rows
    codes = {code for unit in battle.units for code in printed_codes(unit.card, rules)}
    for code in sorted(codes & rules.played & table.keys()):
        row = table[code]
        yield Rule(code + ("" if row.yes("checked") else HOUSE), row["meaning"])
    if unplayed := sorted(codes - rules.played):
        yield Rule("Not used in this game", f"{', '.join(unplayed)}.")


def _artillery(game: PrintedGame, battle: Battle) -> Iterator[Rule | Chart]:
    codes = sorted({code for unit in battle.units for code in unit.specials.artillery})
    if not codes:
        return
    yield Rule(
        f"Artillery{HOUSE}",
        "After your attacks, each piece may fire at a point that its unit or a friend sees. Add the unit's "
        f'Skill and movement. A miss scatters 1D6 times {SCATTER_INCHES}", by 1D6 clockwise from north.',
    )
    table = game.ruleset.table("alpha_strike_artillery")
    rows = []
    for code in codes:
        gun = battle.tables.artillery[code]
        damage = f'{gun.damage} within {gun.inches}"'
        if gun.outer_damage:
            damage += f', {gun.outer_damage} within {gun.outer_inches}"'
        reach = f'{gun.range}"' if gun.range else "any"
        aim = (signed(gun.modifier), signed(gun.modifier + gun.spotted_modifier))
        rows.append((gun.name + mark_of(table[code]), reach, *aim, damage))
    yield chart(("Piece", "Range", "To hit", "If spotted", "Damage"), rows)
