"""BattleForce 2's twelve commands, the printed lists of them, and the limits on a player's own list.

Rulebook: "Command Types", "Command Lists", "Designing Command Lists".
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from mechforge.core.text import listed, match_key
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row

ALPHA_STRIKE = "Alpha Strike!"
AMBUSH = "Ambush"
CAREFUL_AIM = "Careful Aim"
CHARGE = "Charge!"
DEATH_FROM_ABOVE = "Death from Above"
DOUBLETIME = "Doubletime March"
EVASIVE = "Evasive Action"
FALL_BACK = "Fall Back!"
HELLO_HQ = "Hello, HQ?"
JAM = "Jam Transmission"
LUCK = "Luck of the Fox"
STAND_AND_SHOOT = "Stand and Shoot"

COMMANDS = (
    ALPHA_STRIKE,
    AMBUSH,
    CAREFUL_AIM,
    CHARGE,
    DEATH_FROM_ABOVE,
    DOUBLETIME,
    EVASIVE,
    FALL_BACK,
    HELLO_HQ,
    JAM,
    LUCK,
    STAND_AND_SHOOT,
)
HIDDEN = frozenset({AMBUSH, EVASIVE, JAM, LUCK})
"""Commands that stay face-down until something sets them off."""
NEGATIVE = frozenset({HELLO_HQ})
"""Commands that must be given to a unit, and take effect at once."""
SPECIAL = frozenset({AMBUSH, HELLO_HQ, JAM})
"""Commands that sit out a Command Phase after use."""
HALTING = frozenset({HELLO_HQ, STAND_AND_SHOOT})
"""Commands under which a unit cannot move."""
MP_BONUS = {DOUBLETIME: 1, FALL_BACK: 2}
ATTACK_MODIFIER = {CAREFUL_AIM: -1, DOUBLETIME: 1, FALL_BACK: 2, STAND_AND_SHOOT: -2}

SLOTS = 10
"""The number of commands in a list."""
MOST_ALIKE = 3
TABLES = ("command_counters", "battleforce2_command_lists")


def command_named(typed: str) -> str | None:
    """The proper name of a command as a user typed it, or None if there is no such command."""
    return next((name for name in COMMANDS if match_key(name) == match_key(typed)), None)


def printed_lists(ruleset: Ruleset) -> dict[str, tuple[str, ...]]:
    """The book's command lists, by the name of their faction."""
    basic, additional = map(ruleset.table, TABLES)
    # The counters are numbered 1 to 20: first the Inner Sphere's ten, and then the Clans'.
    counters = tuple(_command(basic[number], "command") for number in range(1, 2 * SLOTS + 1))
    lists = {"inner sphere": counters[:SLOTS], "clan": counters[SLOTS:]}
    for row in additional:
        lists[row.key] = tuple(_command(row, column) for column in additional.columns[1:])
    return lists


def _command(row: Row, column: str) -> str:
    name = command_named(row[column])
    if name is None:
        raise row.refusal(column, listed(COMMANDS, "or"))
    return name


def faults(commands: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each way in which a command list of a player's own design is illegal, as a cause and a remedy."""
    if len(commands) != SLOTS:
        yield f"the command list has {len(commands)} commands", f"give it exactly {SLOTS}"
    for name, count in Counter(commands).items():
        if count > MOST_ALIKE:
            yield f"the command list has {name} {count} times", f"keep {MOST_ALIKE} at most"
    if NEGATIVE.isdisjoint(commands):
        yield "the command list has no negative command", f'change one to "{HELLO_HQ}"'
