"""The record sheet of conventional infantry. `templates/sheets/infantry.xml` lays out each platoon."""

from mechforge.sheets.kinds.infantry.sheet import draw, share_pages

__all__ = ["draw", "share_pages"]
