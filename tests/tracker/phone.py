"""Using a force's tracker as a player would."""

from pathlib import Path

import mechforge
from mechforge.forces.loading import load_force
from mechforge.library.index import Library
from mechforge.library.settings import Settings


def read_roster(path):
    settings = Settings()
    return load_force([str(path)], settings, 1, Library(settings))


class Phone:
    """A browser tab, and a folder for rosters and their pages. Pieces are numbered from 0, cards first."""

    def __init__(self, tab, folder):
        self.tab = tab
        self.folder = folder

    def open(self, roster, name="force", **options):
        """Print a roster's text, and open its page. Returns the roster's path."""
        path = self.folder / f"{name}.yaml"
        path.write_text(roster, encoding="utf-8")
        printout = mechforge.print_sheets(
            path, output=self.folder / f"{name}.html", sheet="tracker", **options
        )
        self.visit(printout["files"][0])
        return path

    def visit(self, page):
        self.tab.goto(Path(page).as_uri())

    def press(self, *buttons):
        for name in buttons:
            self.tab.get_by_role("button", name=name, exact=True).click()

    def piece(self, number):
        return self.tab.locator(f"#piece-{number}")

    def tap(self, number, *boxes):
        self.piece(number).locator("details").evaluate("details => details.open = true")
        for label in boxes:
            self.piece(number).locator(f'button[aria-label="{label}"]').click()

    def shows(self, number, figures):
        """The text of these figures, whose names have spaces between."""
        piece = self.piece(number)
        return [piece.locator(f'[data-figure="{name}"]').text_content() for name in figures.split()]

    def left(self, number, track="armor"):
        return int(self.piece(number).locator(f'[data-left="{track}"]').text_content())

    def state(self, number):
        return self.piece(number).locator(".state").text_content()

    def save(self):
        """Download the roster into a folder of its own, and return its path."""
        self.press("Save")
        with self.tab.expect_download() as download:
            self.press("Download")
        path = self.folder / "downloads" / "phone" / download.value.suggested_filename
        download.value.save_as(path)
        self.press("Close")
        return path
