"""The twelve commands, the printed lists of them, and what a list of one's own must be."""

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
NEGATIVE = frozenset({HELLO_HQ})
SPECIAL = frozenset({AMBUSH, HELLO_HQ, JAM})
HALTING = frozenset({HELLO_HQ, STAND_AND_SHOOT})
MP_BONUS = {DOUBLETIME: 1, FALL_BACK: 2}
ATTACK_MODIFIER = {CAREFUL_AIM: -1, DOUBLETIME: 1, FALL_BACK: 2, STAND_AND_SHOOT: -2}

SLOTS = 10
MOST_ALIKE = 3
TABLES = ("command_counters", "battleforce2_command_lists")


def command_named(typed: str) -> str | None:
    return next((name for name in COMMANDS if match_key(name) == match_key(typed)), None)


def printed_lists(ruleset: Ruleset) -> dict[str, tuple[str, ...]]:
    basic, more = map(ruleset.table, TABLES)
    counters = tuple(_command(basic[number], "command") for number in range(1, 2 * SLOTS + 1))
    return {"inner sphere": counters[:SLOTS], "clan": counters[SLOTS:]} | {
        row.key: tuple(_command(row, column) for column in more.columns[1:]) for row in more
    }


def _command(row: Row, column: str) -> str:
    if not (name := command_named(row[column])):
        raise row.refusal(column, listed(COMMANDS, "or"))
    return name


def faults(commands: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each cause and remedy for which a list of a player's own design is illegal."""
    if len(commands) != SLOTS:
        yield f"the command list has {len(commands)} commands", f"give it exactly {SLOTS}"
    for name, count in Counter(commands).items():
        if count > MOST_ALIKE:
            yield f"the command list has {name} {count} times", f"keep {MOST_ALIKE} at most"
    if NEGATIVE.isdisjoint(commands):
        yield "the command list has no negative command", f'change one to "{HELLO_HQ}"'
