"""What a result says of the special abilities in a fight: which do nothing, and which rest on memory."""

from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.networks import NETWORK_CODES
from mechforge.games.alpha_strike.rules.specials import printed_codes


def no_effect(battle: Battle) -> tuple[str, ...]:
    """The specials that by the rules do nothing in this fight, each with the reason: `SRCH (no darkness)`."""
    rules = battle.edition.specials
    codes = {code for unit in battle.units for code in printed_codes(unit.card, rules)}
    reasons = {code: reason for code, reason in rules.no_effect.items() if code in codes}

    networked = [unit for unit in battle.units if unit.number in battle.networks]
    for code in NETWORK_CODES & rules.played & codes:
        # A Nova that is alone is still an ECM suite.
        if code != "NOVA" and not any(code in unit.specials for unit in networked):
            reasons[code] = "no network"
    if "FLK" in rules.played & codes and all(unit.mobility.flight == "none" for unit in battle.units):
        reasons["FLK"] = "nothing flies"
    with_umu = [unit for unit in battle.units if "UMU" in unit.specials]
    if with_umu and not any(unit.type.is_infantry for unit in with_umu):
        reasons["UMU"] = "no deep water"
    return tuple(f"{code} ({reason})" for code, reason in sorted(reasons.items()))


def unconfirmed_notes(battle: Battle) -> list[str]:
    """A note for each unconfirmed rule of a special ability that could bear on this fight."""
    notes = []
    if any(unit.specials.artillery for unit in battle.units):
        notes.append("the rules and most of the figures for artillery on the table are unconfirmed")
    if any(unit.most_overheat > unit.card.overheat for unit in battle.units):
        notes.append("how a unit with TSM and no Overheat Value warms itself is unconfirmed")
    return notes
