"""The first pages of what `print` would make, drawn by the same code, without the slow step to PDF.

Of a player's own templates they show the layouts. The HTML and CSS ones belong to that last step.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mechforge.app.print import Printer, PrintRequest
from mechforge.app.requests import SILENT
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.sheets.large_maps import place_as_svg
from mechforge.sheets.markup import check_folder, to_svg
from mechforge.sheets.options import Job
from mechforge.sheets.plans import Plan
from mechforge.sheets.printing import pages_of
from mechforge.units.force import Roster

if TYPE_CHECKING:
    from mechforge.app.print import Subject
    from mechforge.app.tracker.page import InScenario

MOST_PARTS_COUNTED = 30
"""Only drawing a part tells how many pages it has. So many take about half a second."""


class PagePicture(NamedTuple):
    """One page as SVG. `title` is that of its bookmark, if it has just one."""

    svg: str
    title: str
    rulebook: str


@dataclass
class Preview:
    """The first `pictures` of the `pages` in all the `files`, or else the HTML of each page for a phone.

    Unless it `is_counted`, the parts that were not drawn have been taken as a page each.
    """

    pictures: list[PagePicture] = field(default_factory=list)
    phone_pages: list[str] = field(default_factory=list)
    pages: int = 0
    files: int = 0
    is_counted: bool = True
    diagnostics: list[Diagnostic] = field(default_factory=list)


def preview(workspace: Workspace, subject: "Subject", request: PrintRequest, most_pictures: int) -> Preview:
    """If nothing can be printed, the preview has no files, and its diagnostics say why."""
    previewer = _Previewer(workspace, request, most_pictures)
    try:
        if request.options.templates:
            check_folder(request.options.templates)
        previewer.print(subject)
    except InputError as error:
        return Preview(diagnostics=[*previewer.preview.diagnostics, *error.diagnostics])
    return previewer.preview


class _Previewer(Printer):
    """A printer that keeps pictures in `preview`, and writes no file."""

    def __init__(self, workspace: Workspace, request: PrintRequest, most_pictures: int) -> None:
        super().__init__(workspace, request, SILENT)
        self.most_pictures = most_pictures
        self.preview = Preview(diagnostics=self.printout.diagnostics)

    def planned(self, planned: Plan, job: Job, path: Path) -> None:
        shown = self.preview
        shown.files += 1
        shown.diagnostics += planned.diagnostics
        for part in planned.parts:
            if len(shown.pictures) >= self.most_pictures and len(planned.parts) > MOST_PARTS_COUNTED:
                shown.pages += 1
                shown.is_counted = False
                continue
            for page in pages_of([part], job):
                shown.pages += 1
                if len(shown.pictures) < self.most_pictures:
                    place_as_svg(page)
                    title = page.bookmarks[0][-1] if len(page.bookmarks) == 1 else ""
                    shown.pictures.append(PagePicture(to_svg(page), title, page.rulebook))

    def phone_page(self, roster: Roster, path: Path, scenario: "InScenario | None") -> None:
        from mechforge.app.tracker.page import tracker_page

        page, diagnostics = tracker_page(roster, self.workspace.settings, self.request.options, scenario)
        self.preview.files += 1
        self.preview.phone_pages.append(page)
        self.preview.diagnostics += diagnostics
