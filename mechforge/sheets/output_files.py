"""Rendered pages written to files: one PDF with bookmarks, or a PNG for each page."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from mechforge.formats.outputs import write_output
from mechforge.sheets.engines import Bookmark
from mechforge.sheets.text_metrics import one_line

PNG_DPI = 200
POINTS_PER_INCH = 72
LONGEST_TITLE = 200
"""Of a file or a bookmark, in characters."""

TitlePath = tuple[str, ...]
"""The names of the formations that hold something, and then its own title."""


class RenderedBatch(NamedTuple):
    """A few pages as one or more PDFs. Each bookmark has the number of its page among these, from 0."""

    documents: list[bytes]
    pages: int
    bookmarks: list[tuple[TitlePath, int]]


def outline(bookmarks: Iterable[tuple[TitlePath, int]]) -> Iterator[Bookmark]:
    """A bookmark for the last title of each path, after one for each formation that it is the first of."""
    open_formations: TitlePath = ()
    for path, page in bookmarks:
        formations = path[:-1]
        shared = 0
        for open_name, name in zip(open_formations, formations, strict=False):
            if open_name != name:
                break
            shared += 1
        for depth, title in enumerate(path[shared:], shared + 1):
            yield Bookmark(one_line(title)[:LONGEST_TITLE], depth, page)
        open_formations = formations


def write_joined_pdf(batches: Iterable[RenderedBatch], title: str, path: Path) -> int:
    """Join the batches into one PDF with bookmarks, and give its number of pages."""
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import IndirectObject

    writer = PdfWriter()
    writer.pdf_header = "%PDF-1.7"
    writer.metadata = {"/Title": title, "/Creator": "MechForge"}
    bookmarks: list[tuple[TitlePath, int]] = []
    for batch in batches:
        bookmarks += [(titles, len(writer.pages) + page) for titles, page in batch.bookmarks]
        for document in batch.documents:
            reader = PdfReader(io.BytesIO(document))
            for page in reader.pages:
                writer.add_page(page)
            # The writer would otherwise hold on to every document that it has copied from.
            writer.reset_translation(reader)

    last_page = len(writer.pages) - 1
    parents: list[IndirectObject] = []
    for bookmark in outline(bookmarks):
        del parents[bookmark.depth - 1 :]
        parent = parents[-1] if parents else None
        page_number = min(bookmark.page, last_page)
        parents.append(writer.add_outline_item(title=bookmark.title, page_number=page_number, parent=parent))
    whole = io.BytesIO()
    writer.write(whole)
    write_output(path, whole.getvalue(), "document")
    return len(writer.pages)


def write_pngs(batches: Iterable[RenderedBatch], path: Path) -> tuple[Path, ...]:
    """Write a PNG for each page. One page is `path` itself, and more are `name-1.png` and so on."""
    paths: list[Path] = []
    for batch in batches:
        for document in batch.documents:
            for image in page_images(document, PNG_DPI):
                # Whether the first is numbered is known only when there is a second, or none.
                if not paths:
                    first_image = image
                else:
                    write_output(_numbered(path, len(paths) + 1), image, "document")
                paths.append(_numbered(path, len(paths) + 1))
    if len(paths) == 1:
        paths = [path]
    write_output(paths[0], first_image, "document")
    return tuple(paths)


def _numbered(path: Path, number: int) -> Path:
    return path.with_stem(f"{path.stem}-{number}")


def page_images(pdf: bytes | Path, dpi: float) -> Iterator[bytes]:
    """Each page of a PDF as a PNG."""
    import pypdfium2

    document = pypdfium2.PdfDocument(pdf)
    try:
        for page in document:
            encoded = io.BytesIO()
            page.render(scale=dpi / POINTS_PER_INCH).to_pil().save(encoded, "PNG", dpi=(dpi, dpi))
            yield encoded.getvalue()
    finally:
        document.close()
