"""The kinds of sheet that can be printed. This is the one place where a sheet is registered.

It imports no drawing code, so that the command line can list the sheets and still start quickly.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Sheet:
    """One kind of sheet."""

    name: str
    """What `--sheet` calls it. Its pages are rendered by the template `NAME.html`."""

    title: str
    """What a list of printed files calls it."""

    module: str
    """The module that draws it, which has the functions `plan_roster` and `plan_blank`."""

    game: str = ""
    """The game that it is played with, if it has one."""

    build_stem: str | None = None
    """The name of its file in a folder made by `build`, without the ending. None if `build` leaves it out."""


SHEETS = {
    sheet.name: sheet
    for sheet in (
        Sheet(
            name="record",
            title="Record sheets",
            module="mechforge.sheets.record_sheets",
            game="battletech",
            build_stem="record-sheets",
        ),
        Sheet(
            name="card",
            title="Alpha Strike cards",
            module="mechforge.sheets.cards.sheet",
            game="alpha-strike",
            build_stem="alpha-strike-cards",
        ),
        Sheet(
            name="battleforce2",
            title="BattleForce 2",
            module="mechforge.sheets.battleforce2.sheet",
            game="battleforce2",
            build_stem="battleforce2-sheets",
        ),
        Sheet(
            name="planetary-assault",
            title="Planetary Assault",
            module="mechforge.sheets.planetary_assault.sheet",
            game="planetary-assault",
            build_stem="planetary-assault-sheets",
        ),
        Sheet(
            name="acs",
            title="Abstract Combat System",
            module="mechforge.sheets.acs.sheet",
            game="acs",
            build_stem="acs-sheets",
        ),
        Sheet(
            name="roster",
            title="Roster",
            module="mechforge.sheets.summary",
            build_stem="force-summary",
        ),
        Sheet(
            name="training",
            title="Training sheets",
            module="mechforge.sheets.record.training",
            game="battletech",
        ),
    )
}
"""By name, in the order in which they are offered."""

DEFAULT_SHEET = "record"
REFERENCE = "reference"
"""A game's reference page. It is not one of SHEETS, since it is made from a game that is ready to play."""
TRACKER = "tracker"
"""The page for a phone. It is not drawn on paper and needs the games' rules, so `app/tracker/` makes it."""
SHEET_CHOICES = (*SHEETS, REFERENCE, TRACKER)

MECH_BODIES = ("biped", "quad", "tripod")
OTHER_BODIES = dict.fromkeys(
    ("tracked", "wheeled", "hover", "wige", "vtol", "naval", "hydrofoil", "submarine"), "vehicle"
)
"""The other blank record sheets, each with the module in `sheets/kinds/` that has its `draw_blank`."""
