"""The parts of a force's page that change, as HTML. Only the tab that is open is made."""

from mechforge.app.force_editor.at_scale import SCALE_TITLES, scale_view
from mechforge.app.force_editor.offers import CHOICES, era_choices
from mechforge.app.force_editor.unit_details import UnitDetails, unit_details
from mechforge.app.force_editor.view import ForceView, force_view
from mechforge.app.pictures import force_card_pictures
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic
from mechforge.units.force import Roster
from mechforge.workbench.bench import Bench
from mechforge.workbench.pages import fragment
from mechforge.workbench.screens.force.address import View

MOST_CARDS_DRAWN = 48
"""A larger force's cards are seen one at a time, or printed."""


def force_regions(
    bench: Bench, workspace: Workspace, roster: Roster, view: View, *, editable: bool
) -> dict[str, str]:
    force = force_view(workspace, roster)

    def part(name: str, **values: object) -> str:
        return fragment(bench, f"force/{name}.html", force=force, view=view, editable=editable, **values)

    regions = {"editor-title": part("title"), "force-totals": part("totals")}
    if view.tab in SCALE_TITLES:
        scale = scale_view(
            workspace,
            roster,
            view.tab,
            hexes=bool(view.hexes),
            by=view.by or "class",
            large_scale=bool(view.large),
        )
        has_cards = view.tab == "alpha-strike" and len(roster.units) <= MOST_CARDS_DRAWN
        cards = force_card_pictures(roster, workspace.settings, hexes=bool(view.hexes)) if has_cards else []
        regions[f"scale-{view.tab}"] = part("scale", scale=scale, cards=cards, most_cards=MOST_CARDS_DRAWN)
    elif view.tab != "export" and not (editable and view.tab == "yaml"):
        details = _details(bench, workspace, force, view.opened)
        regions["force-units"] = part("formations", details=details, choices=CHOICES)
        if editable:
            regions["force-setting"] = part("setting", choices=CHOICES, eras=era_choices(workspace, roster))
            regions["add-to"] = part("add_to")
    if editable:
        regions["yaml-findings"] = _yaml_findings(bench, force.findings, roster.source)
    return regions


def unreadable_regions(bench: Bench, file: str, findings: list[Diagnostic]) -> dict[str, str]:
    """For a text that gives no force. Only the totals are left of the last one that did."""
    message = fragment(bench, "force/unreadable.html", found=findings, file=file)
    regions = dict.fromkeys(("force-units", *(f"scale-{scale}" for scale in SCALE_TITLES)), message)
    regions |= dict.fromkeys(("force-setting", "add-to"), "")
    return regions | {
        "editor-title": "This force cannot be read",
        "yaml-findings": _yaml_findings(bench, findings, file, is_unread=True),
    }


def _yaml_findings(bench: Bench, findings: list[Diagnostic], file: str, *, is_unread: bool = False) -> str:
    return fragment(bench, "force/yaml_findings.html", found=findings, file=file, is_unread=is_unread)


def _details(bench: Bench, workspace: Workspace, force: ForceView, place: str) -> UnitDetails | None:
    for shown in force.top.all_units:
        if shown.reference.place == place:
            return unit_details(workspace, bench.browser.catalog(workspace), force.roster, shown.unit)
    return None
