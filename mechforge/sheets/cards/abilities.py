"""The formation bonuses and pilot abilities of a force's cards, for the page that explains its specials."""

from collections.abc import Sequence

from mechforge.sheets.cards.data import CardInForce
from mechforge.units.pilot_abilities import TypedFormation, explained


def bonuses_and_abilities(cards: Sequence[CardInForce]) -> list[tuple[str, str]]:
    """A heading and a text for each bonus and each ability."""
    lances: dict[int, list[CardInForce]] = {}
    for card in cards:
        lances.setdefault(card.fielded.formation_number, []).append(card)
    described = {
        number: TypedFormation(members[0].fielded.formation, members[0].fielded.formation_type, len(members))
        for number, members in lances.items()
    }
    formations = []
    for number, formation in described.items():
        supports = lances[number][0].fielded.supports
        if formation.type:
            formations.append(
                formation._replace(supported=None if supports is None else described.get(supports))
            )
    return list(
        explained(formations, [(_pilot_of(card), card.fielded.unit.pilot.abilities) for card in cards])
    )


def _pilot_of(card: CardInForce) -> str:
    pilot = card.fielded.unit.pilot.name
    return f"{pilot} in {card.fielded.name}" if pilot else card.fielded.name
