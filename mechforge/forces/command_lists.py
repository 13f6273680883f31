"""Choosing a force's BattleForce 2 command list. Sheets and play-tests both ask here, so they agree."""

from mechforge.core.text import match_key
from mechforge.library.factions.directory import Directory
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.command_lists import printed_lists
from mechforge.units.force import Roster

_BY_ORGANISATION = {"inner sphere": "inner sphere", "clan": "clan", "com guard": "comstar"}


def list_called(typed: str, ruleset: Ruleset) -> str | None:
    """The name of the printed list that a word stands for: the list's own, or any name or key of its faction.

    A key such as `FS.DMM` is that of a command within a faction, and has the faction's list.
    """
    directory = Directory((), ruleset)
    spellings = {match_key(typed)}
    for faction in directory.called(typed) or directory.called(typed.partition(".")[0]):
        spellings.update(map(match_key, directory.names_of(faction)))
    for name in printed_lists(ruleset):
        if any(match_key(title + name) in spellings for title in ("", "house", "clan")):
            return name
    return None


def list_of(roster: Roster, ruleset: Ruleset) -> str:
    """The name of a force's list: its faction's if the rulebook has one, or else its organisation's."""
    own = list_called(roster.faction, ruleset) if roster.faction else None
    return own or _BY_ORGANISATION[roster.organisation]


def list_title(name: str) -> str:
    """A list's name as it is printed."""
    return name.title().replace("Comstar", "ComStar")
