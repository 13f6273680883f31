"""Converting Alpha Strike cards to the Abstract Combat System (ACS).

There are three steps: a lance's cards make a Unit, a company's Units make a Combat Team, and a battalion's
Teams make a Combat Element. Each figure is rounded once in each step, to the nearest whole number, with a
half going up. The constants are in the table `acs_conversion`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import YOURS
from mechforge.units.card import Card, Damage
from mechforge.units.combat_element import SPECIALS, CombatElement

MOST_CARDS_IN_A_UNIT = 6
MOST_UNITS_IN_A_TEAM = 4
MOST_CARDS_IN_A_TEAM = 20
Number = int | Fraction

# Each ACS type, with the Alpha Strike types that it takes in.
_TYPES = {
    "BM": ("BM", "IM"),  # BattleMechs and IndustrialMechs.
    "V": ("CV", "SV"),  # Combat and support vehicles.
    "CI": ("CI",),  # Conventional infantry.
    "BA": ("BA",),  # Battle armor.
    "PM": ("PM",),  # ProtoMechs.
    "AS": ("AF", "CF"),  # Aerospace and conventional fighters.
    "LA": ("SC", "DS", "DA", "JS", "WS", "SS"),  # Large aerospace craft.
}
_MIXED = "MX"
# The specials, apart from artillery, that the conversion or the game has a rule for.
_USED_SPECIALS = ("ENE", "CASE", "CASEII", "CR", "AMS", "RAMS", "STL", "MAS", "AM", "IF", *SPECIALS)
# The least MP that gives each point of target movement modifier (TMM).
_TMM_STEPS = (3, 5, 7, 10, 18)
_SHORT, _MEDIUM, _LONG = range(3)


@dataclass(frozen=True, slots=True)
class Stats:
    """The figures of a Unit or a Combat Team.

    `tmm` is its target movement modifier, `pv` its Point Value, and `indirect` its indirect fire damage.
    `types` has the ACS type of each of its cards.
    """

    size: int
    mp: int
    tmm: int
    armor: int
    short: int
    medium: int
    long: int
    skill: int
    pv: int
    jump: int = 0
    indirect: int = 0
    artillery: int = 0
    types: tuple[str, ...] = ()


def _factors(ruleset: Ruleset) -> dict[str, Fraction]:
    """The constants of the conversion. A divisor must be above 0."""
    factors = {}
    for row in ruleset.table("acs_conversion"):
        value = row.positive("value") if row.key.endswith("divisor") else row.number("value")
        factors[row.key] = Fraction(value)
    return factors


def type_of(card: Card) -> str:
    """A card's ACS type."""
    return next((name for name, types in _TYPES.items() if card.type in types), _MIXED)


def common_type(types: Sequence[str]) -> str:
    """The type of a group: its commonest, if that is two thirds of it and over half, and otherwise mixed."""
    name, count = Counter(types).most_common(1)[0]
    two_thirds = nearest(Fraction(2 * len(types), 3))
    return name if count >= two_thirds and 2 * count > len(types) else _MIXED


def ship_type(cards: Sequence[Card]) -> str:
    """The type of a group of large craft: their own kind if they share one, and otherwise `LA`."""
    kinds = {card.type if card.type in ("JS", "WS", "SS") else "DS" for card in cards}
    return kinds.pop() if len(kinds) == 1 else "LA"


def specials_of(cards: Sequence[Card]) -> tuple[str, ...]:
    """The specials that a Combat Element gets from its cards.

    One card with capital or sub-capital weapons is enough. Engineers, and aircraft with recon, must each be a
    third of the cards.
    """
    specials = [code for code in ("CAP", "SCAP") if any(card.has(code) for card in cards)]
    engineers = sum(card.has("ENG") for card in cards)
    if 3 * engineers >= len(cards):
        specials.append("ENG")
    aircraft = [card for card in cards if "v" in card.moves or "a" in card.moves]
    scouts = sum(card.has("RCN") for card in aircraft)
    if 3 * scouts >= len(cards):
        specials.append("RCN")
    return tuple(specials)


def unused_specials(card: Card) -> list[str]:
    """The card's specials that neither the conversion nor the game has a rule for."""
    return [code for code in card.abilities if code not in _USED_SPECIALS and not code.startswith("ART")]


def _divided_sum(label: str, parts: Iterable[Number], divisor: Number, work: Working, least: int = 0) -> int:
    """The sum of the parts over a divisor, rounded, and recorded as a step such as `(4 + 5 + 3) / 3`."""
    terms = list(parts)
    value = max(least, nearest(Fraction(sum(terms)) / divisor))
    how = "(" + " + ".join("{}" for _ in terms) + ") / {}"
    return work(label, value, how, *terms, divisor)


def _mean(label: str, parts: Sequence[Number], work: Working) -> int:
    return _divided_sum(label, parts, len(parts), work)


def to_unit(
    cards_and_skills: Sequence[tuple[Card, int]], ruleset: Ruleset, work: Working = UNRECORDED
) -> Stats:
    """The Unit made from a lance's cards, each given with its warrior's Skill."""
    factors = ruleset.parsed(_factors)
    divisor = factors["unit_divisor"]
    cards = [card for card, _ in cards_and_skills]
    types = tuple(map(type_of, cards))
    kind = work("Type", common_type(types))
    skill = _mean("Skill", [skill for _, skill in cards_and_skills], work)

    def points(damage: Damage) -> Number:
        return factors["minimal_damage"] if damage.minimal else damage.points

    def damage_at(band: int) -> list[Number]:
        """Each card's damage, with half its Overheat at short range and wherever it does a full point."""
        values = []
        for card in cards:
            value = points(card.damage[band])
            if band == _SHORT or card.damage[band].points > 0:
                value += Fraction(card.overheat, 2)
            values.append(value)
        return values

    short_damage = damage_at(_SHORT)
    if kind in ("CI", "BA") and all(card.has("AM") for card in cards):
        short_damage.append(1)  # For anti-'Mech attacks.
    artillery = [_artillery_damage(card, factors) for card in cards]
    armor = [card.armor + card.structure + _armor_bonus(card) for card in cards]
    mp = _unit_mp(cards, work)
    return Stats(
        size=_mean("Size", [card.size for card in cards], work),
        mp=mp,
        # Half the mean jumping MP, at 2 inches to the MP.
        jump=_divided_sum("Jump", [card.jump_move for card in cards], 4 * len(cards), work),
        tmm=_unit_tmm(cards, kind, mp, work),
        armor=_divided_sum("Armor", armor, divisor, work, least=1),
        short=_divided_sum("S", short_damage, divisor, work),
        medium=_divided_sum("M", damage_at(_MEDIUM), divisor, work),
        long=_divided_sum("L", damage_at(_LONG), divisor, work),
        indirect=_divided_sum("IF", [points(card.values("IF")[0]) for card in cards], divisor, work),
        artillery=_divided_sum("Artillery", artillery, divisor, work) if any(artillery) else 0,
        skill=skill,
        pv=pv_at_skill(sum(card.pv for card in cards) / divisor, skill, ruleset, work),
        types=types,
    )


def _artillery_specials(card: Card) -> list[str]:
    return [code for code in card.abilities if code.startswith("ART")]


def _artillery_damage(card: Card, factors: dict[str, Fraction]) -> Number:
    return sum(factors.get(code, 0) * card.number(code) for code in _artillery_specials(card))


def unrated_artillery(card: Card, ruleset: Ruleset) -> list[str]:
    """The card's artillery specials that the conversion has no value for."""
    return [code for code in _artillery_specials(card) if code not in ruleset.parsed(_factors)]


def _card_mp(card: Card) -> Fraction:
    """A card's MP: its Move at 2 inches to the MP or, for aerospace craft, its Thrust as it is."""
    if type_of(card) in ("AS", "LA"):
        return Fraction(card.ground_move)
    return Fraction(card.ground_move, 2)


def _unit_mp(cards: Sequence[Card], work: Working) -> int:
    """A Unit's MP: the mean of its cards', but no more than that of its slowest infantry."""
    mp = _mean("MP", [_card_mp(card) for card in cards], work)
    infantry_mps = [nearest(_card_mp(card)) for card in cards if card.type in ("CI", "BA")]
    if infantry_mps and min(infantry_mps) < mp:
        return work("MP", min(infantry_mps), "its slowest infantry's")
    return mp


def _unit_tmm(cards: Sequence[Card], kind: str, mp: int, work: Working) -> int:
    """A Unit's target movement modifier, for its speed, for being small or airborne, and for stealth."""
    for_speed = sum(mp >= least for least in _TMM_STEPS)
    # Moves marked `v` and `g` are those of VTOLs and of wing-in-ground-effect craft.
    airborne = all("v" in card.moves or "g" in card.moves for card in cards)
    for_type = 1 if kind in ("BA", "PM") or airborne else 0
    for_stealth = 2 if all(card.has("STL") or card.has("MAS") for card in cards) else 0
    how = "{} for MP {} + {} for type + {} for stealth"
    return work("TMM", for_speed + for_type + for_stealth, how, for_speed, mp, for_type, for_stealth)


def _armor_bonus(card: Card) -> Number:
    """What a card adds to its Armor and Structure for being hard to destroy."""
    if any(card.has(code) for code in ("ENE", "CASEII", "CR", "RAMS")):
        return 1
    if card.structure >= 3 or card.has("AMS") or card.has("CASE"):
        return Fraction(1, 2)
    return 0


def pv_at_skill(regular: Number, skill: int, ruleset: Ruleset, work: Working = UNRECORDED) -> int:
    """The Point Value at a Skill of something that costs `regular` at Skill 4."""
    factors = ruleset.parsed(_factors)
    if skill < 4:
        per_step = max(Fraction(1), regular * factors["pv_per_better_skill"])
    else:
        per_step = regular * factors["pv_per_worse_skill"]
    change = (4 - skill) * per_step
    pv = max(1, nearest(regular + change))
    return work("PV", pv, "{} at Skill 4, and {} for Skill {}", regular, change, skill)


def to_team(units: Sequence[Stats], ruleset: Ruleset, work: Working = UNRECORDED) -> Stats:
    """The Combat Team made from a company's Units. Jumping joins its TMM, and indirect fire its damage."""
    divisor = ruleset.parsed(_factors)["team_divisor"]
    mean_tmm = Fraction(sum(unit.tmm for unit in units), len(units))
    jump = sum(unit.jump for unit in units)
    indirect = _divided_sum("IF, added to L", [unit.indirect for unit in units], divisor, work)
    artillery = [unit.artillery for unit in units]
    return Stats(
        size=_mean("Size", [unit.size for unit in units], work),
        mp=_mean("MP", [unit.mp for unit in units], work),
        tmm=work(
            "TMM", nearest(mean_tmm + jump / divisor), "mean {} + Jump {} / {}", mean_tmm, jump, divisor
        ),
        armor=_divided_sum("Armor", [unit.armor for unit in units], divisor, work, least=1),
        short=_divided_sum("S", [unit.short for unit in units], divisor, work),
        medium=_divided_sum("M", [unit.medium for unit in units], divisor, work),
        long=_divided_sum("L", [unit.long for unit in units] + [indirect], divisor, work),
        artillery=_divided_sum("Artillery", artillery, divisor, work) if any(artillery) else 0,
        skill=_mean("Skill", [unit.skill for unit in units], work),
        pv=_divided_sum("PV", [unit.pv for unit in units], divisor, work, least=1),
        types=tuple(kind for unit in units for kind in unit.types),
    )


def to_combat_element(
    name: str, teams: Sequence[Stats], ruleset: Ruleset, work: Working = UNRECORDED
) -> CombatElement:
    """The Combat Element made from a battalion's Teams. One Team alone keeps its own figures.

    This step is a house rule.
    """
    divisor = ruleset.parsed(_factors)["element_divisor"]
    types = [kind for team in teams for kind in team.types]
    if ruleset.table("acs_conversion").overlaid:
        note = "figures use your table acs_conversion"
    else:
        note = "the step from Teams to an Element, the tech class and the worth of 0* are house values"
    element = CombatElement(
        name,
        common_type(types),
        size=_mean("Size", [team.size for team in teams], work),
        mp=_mean("MP", [team.mp for team in teams], work),
        tmm=_mean("TMM", [team.tmm for team in teams], work),
        armor=_divided_sum("Armor", [team.armor for team in teams], divisor, work, least=1),
        short=_divided_sum("S", [team.short for team in teams], divisor, work),
        medium=_divided_sum("M", [team.medium for team in teams], divisor, work),
        long=_divided_sum("L", [team.long for team in teams], divisor, work),
        artillery=_divided_sum("Artillery", [team.artillery for team in teams], divisor, work),
        skill=_mean("Skill", [team.skill for team in teams], work),
        pv=_divided_sum("PV", [team.pv for team in teams], divisor, work, least=1),
        cards=len(types),
        notes=(note,),
    )
    work("Tactics", element.tactics, "10 - MP {} + Skill {} - 4", element.mp, element.skill)
    work("Morale", element.morale, "Skill {} + 3", element.skill)
    return element


def stock_element(name: str, ruleset: Ruleset, skill: int = 4) -> CombatElement:
    """A typical Combat Element, such as `Armor battalion`. Raises KeyError if the table has none."""
    row = ruleset.table("acs_elements")[name]
    source = "from your table acs_elements" if row.basis == YOURS else "a house value"
    return CombatElement(
        name=name,
        type=row["type"] or _MIXED,
        size=row.whole("size") or 2,
        mp=row.whole("mp"),
        tmm=row.whole("tmm"),
        armor=max(1, row.whole("armor")),
        short=row.whole("short"),
        medium=row.whole("medium"),
        long=row.whole("long"),
        pv=pv_at_skill(row.whole("pv"), skill, ruleset),
        skill=skill,
        tech=row["tech"] or "D",
        cards=row.whole("cards") or 36,
        artillery=row.whole("artillery"),
        specials=tuple(row["specials"].split()),
        notes=(f"{name} is {source}",),
    )
