"""A fighter's record sheet. `templates/sheets/fighter.xml` lays it out."""

from mechforge.sheets.kinds.fighter.sheet import draw, share_pages

__all__ = ["draw", "share_pages"]
